"""Whatever a player brings in, by link, picker, drop or paste: tell what it is, and open it.

A refusal names its cause, and changes nothing.
"""

import re
from collections.abc import Callable
from typing import TYPE_CHECKING

from blockdrop.app.links import link_in, read_link
from blockdrop.app.screens import routes
from blockdrop.replay.codec import decoding
from blockdrop.replay.envelope import BACKUP, REPLAY, opens_as, too_large

if TYPE_CHECKING:
    from blockdrop.app.app import App

_LONGEST_MESSAGE = 2000  # that a challenge is looked for in
_FUMEN_WITHIN = 4_000_000  # characters; searching all of a stray video would freeze the page
_ESCAPE = r"%(?:25)*([0-9A-Fa-f]{2})"  # a link inside a link is encoded more than once

Opener = Callable[["App", str], None]


class Arrivals:
    """Links and files come at any moment. One that would cut an import short waits for it to end."""

    def __init__(self, app: "App") -> None:
        self._app = app
        self.waiting: list[tuple[Opener, str]] = []

    def link(self, fragment: str) -> None:
        self._arrive(open_link, fragment)

    def text(self, text: str) -> None:
        self._arrive(open_text, text)

    def open_waiting(self) -> None:
        app = self._app
        while self.waiting and self._can(self.waiting[0][0]):
            if app.screen.problem:  # which the next screen would take away unread
                app.out.send("toast", app.screen.problem)
            self._arrive(*self.waiting.pop(0))

    def _arrive(self, opener: Opener, text: str) -> None:
        self._app.interrupt()
        if self._can(opener):
            opener(self._app, text)
        elif (opener, text) not in self.waiting:
            self.waiting.append((opener, text))
            self._app.out.send("toast", "That will open when this has finished.")

    def _can(self, opener: Opener) -> bool:
        screen = self._app.screen
        return screen.takes_links if opener is open_link else screen.takes_files


def offer_large_file(app: "App", start: str, size: int) -> None:
    """Only a replay or a backup can be so large, so any other file is refused unread."""
    kind = BACKUP if opens_as(BACKUP, start) else REPLAY
    if opens_as(kind, start) and size <= kind.most_bytes * 2:  # as UTF-16, a character takes two
        app.out.send("read_large_file")
    else:
        app.interrupt()
        app.complain(str(too_large(kind)))


def open_link(app: "App", fragment: str) -> None:
    fragment = fragment.removeprefix("#")
    if fragment.startswith(("replay=", "replay%")):
        app.out.send("forget_link")
        open_replay(app, fragment)
    elif fragment:
        app.go_home()
        _start_linked_game(app, _unescaped(fragment).rstrip(".)]"))


def open_replay(app: "App", text: str) -> None:
    app.run("Reading the replay", decoding(text), lambda replay: routes.viewer(app, replay))


def open_text(app: "App", text: str, otherwise: Opener = open_replay) -> None:
    """`otherwise` gets what is of no known kind, to say what it lacks."""
    if opens_as(BACKUP, text):
        from blockdrop.app.backups import open_backup

        open_backup(app, text)
    elif opens_as(REPLAY, text):
        open_replay(app, text)
    elif _holds_fumen(text):
        routes.fumen(app, text)
    elif len(text) < _LONGEST_MESSAGE and (link := link_in(_unescaped(text))):
        _start_linked_game(app, link)
    else:
        otherwise(app, text)


def _holds_fumen(text: str) -> bool:
    from blockdrop.fumen.links import fumens_in  # late, as the page starts without it

    return bool(fumens_in(text[:_FUMEN_WITHIN]))


def _unescaped(text: str) -> str:
    if "%" not in text:
        return text
    return re.sub(_ESCAPE, lambda match: chr(int(match[1], 16)), text.replace("\n", ""))


def _start_linked_game(app: "App", fragment: str) -> None:
    try:
        choice, seed = read_link(fragment)
    except ValueError as error:
        app.complain(f"That link doesn't start a game: {error}.")
    else:
        routes.play(app, choice, seed)
