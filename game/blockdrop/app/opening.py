"""Whatever a player brings in, by link, picker, drop or paste: find the feature that claims it.

A refusal names its cause, and changes nothing.
"""

from collections.abc import Callable
from functools import partial
from typing import Literal

from blockdrop.app import features, games, late_modules
from blockdrop.app.dialogs import WorkingScreen
from blockdrop.app.features import LONGEST_MESSAGE, replays
from blockdrop.app.links import has_parameters, link_in, read_link, without_tracking
from blockdrop.app.screen import App
from blockdrop.base.errors import PlayerError
from blockdrop.replay.envelope import BACKUP, REPLAY, opens_as, too_large
from blockdrop.text import _

Kind = Literal["link", "file"]  # what is pasted counts as a file


def open_link(app: App, fragment: str) -> None:
    fragment = without_tracking(fragment.removeprefix("#")).lstrip("&")
    is_claimed = any(feature.open_link(app, fragment) for feature in features.declared())
    if not is_claimed and has_parameters(fragment):
        app.home()
        _start_linked_game(app, fragment)


def open_text(
    app: App, text: str, file_name: str = "", expected: Callable[[App, str], None] = replays.open_replay
) -> None:
    """A text of no known kind goes to the `expected` reader, which says what is wrong with it."""
    if any(feature.open_file(app, text, file_name) for feature in features.declared()):
        return
    if len(text) < LONGEST_MESSAGE and (link := link_in(text)):
        _start_linked_game(app, link)
    else:
        expected(app, text)


def _start_linked_game(app: App, fragment: str) -> None:
    try:
        choice, seed = read_link(fragment)
    except PlayerError as error:
        app.complain(_("That link doesn't start a game: {cause}.", cause=error.text))
    else:
        games.start(app, choice, seed)


class Arrivals:
    """Links and files come at any moment. One that would cut an import short waits for it to end."""

    def __init__(self, app: App) -> None:
        self._app = app
        self.waiting: list[tuple[Kind, str, str]] = []

    def link(self, fragment: str) -> None:
        if fragment:  # most visits have none, and reading one compiles patterns
            self._arrive("link", fragment)

    def file(self, text: str, name: str = "") -> None:
        self._arrive("file", text, name)

    def large_file(self, start: str, size: int) -> None:
        """Only a replay or a backup can be so large, so any other file is refused unread."""
        kind = BACKUP if opens_as(BACKUP, start) else REPLAY
        if opens_as(kind, start) and size <= kind.most_bytes * 2:  # in UTF-16, a character takes two bytes
            self._app.out.send.read_large_file()
        else:
            self._app.interrupt()
            self._app.complain(too_large(kind).text)

    def open_waiting(self) -> None:
        while self.waiting and self._can_open(self.waiting[0][0]):
            if problem := self._app.screen.problem:  # the next screen would hide it before it was read
                self._app.out.send.toast(problem)
            self._arrive(*self.waiting.pop(0))

    def _arrive(self, kind: Kind, text: str, name: str = "") -> None:
        self._app.interrupt()
        if not self._can_open(kind):
            self._wait(kind, text, name)
        elif (kind == "link" and late_modules.is_early_link(text)) or late_modules.have_arrived():
            self._open(kind, text, name)
        else:
            if kind == "link":
                self._app.keep_link(WorkingScreen.name)
            late_modules.wait(self._app, partial(self._open, kind, text, name))

    def _open(self, kind: Kind, text: str, name: str) -> None:
        if kind == "link":
            self._app.link_changed()  # it may have been kept only for the wait
            open_link(self._app, text)
        else:
            open_text(self._app, text, name)

    def _wait(self, kind: Kind, text: str, name: str) -> None:
        if (kind, text, name) not in self.waiting:
            self.waiting.append((kind, text, name))
            self._app.out.send.toast(_("That will open when this has finished."))

    def _can_open(self, kind: Kind) -> bool:
        screen = self._app.screen
        return screen.takes_links if kind == "link" else screen.takes_files
