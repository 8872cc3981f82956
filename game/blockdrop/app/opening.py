"""Whatever a player brings in, by link, picker, drop or paste: tell what it is, and open it.

A refusal names its cause, and changes nothing.
"""

from collections.abc import Callable
from typing import TYPE_CHECKING, Protocol

from blockdrop.app.games import Games
from blockdrop.app.links import has_parameters, link_in, read_link, without_tracking
from blockdrop.app.navigator import Navigator
from blockdrop.app.page.outbox import Outbox
from blockdrop.base.errors import PlayerError
from blockdrop.replay.codec import decoding
from blockdrop.replay.envelope import BACKUP, BOT, CHALLENGE, REPLAY, opens_as, too_large
from blockdrop.text import _

if TYPE_CHECKING:
    from blockdrop.fumen import Page

_LONGEST_MESSAGE = 2000  # that a link is looked for in
_CHALLENGE_LINK = f"#{CHALLENGE.name}="
_BOT_LINK = f"#{BOT.name}="
_CHOOSE_WITHIN = 200_000  # characters
_FUMEN_WITHIN = 4_000_000  # characters; searching all of a stray video would freeze the page


class KeepLink(Protocol):
    def __call__(self, screen_name: str, *, until_used: bool = False) -> None: ...


class Opener:
    def __init__(
        self,
        go: Navigator,
        out: Outbox,
        games: Games,
        open_backup: Callable[[str], None],
        open_challenge: Callable[[str], None],
        open_bot: Callable[[str, str | None], None],
    ) -> None:
        self._go, self._out, self._games = go, out, games
        self._open_backup, self._open_challenge, self._open_bot = open_backup, open_challenge, open_bot

    def open_link(self, fragment: str, keep_link: KeepLink) -> None:
        fragment = without_tracking(fragment.removeprefix("#")).lstrip("&")
        if fragment.startswith(("replay=", "replay%")):
            keep_link("replay")
            self._open_replay(fragment)
        elif fragment.startswith(("bot=", "bot%")):
            keep_link("workshop", until_used=True)  # after an edit, it would add the first version again
            self._open_bot(f"#{fragment}", None)
        elif fragment and (
            CHALLENGE.name.startswith(fragment[: len(CHALLENGE.name)]) or opens_as(CHALLENGE, fragment)
        ):
            keep_link("challenge")
            is_cut_before_the_code = len(fragment) < len(_CHALLENGE_LINK)
            self._open_challenge(_CHALLENGE_LINK if is_cut_before_the_code else f"#{fragment}")
        elif has_parameters(fragment):
            self._go.home()
            self._start_linked_game(fragment)

    def open_text(self, text: str, file_name: str = "", *, expects_fumen: bool = False) -> None:
        """A text of no known kind goes to the reader that the player expects, which says what it lacks."""
        if _is_python(text, file_name):  # first, as its code may quote a fumen or a link
            self._open_bot(text, file_name)
        elif opens_as(BOT, text) or _BOT_LINK in text[:_LONGEST_MESSAGE]:
            self._open_bot(text, None)
        elif opens_as(BACKUP, text):
            self._open_backup(text)
        elif opens_as(REPLAY, text):
            self._open_replay(text)
        elif opens_as(CHALLENGE, text) or _CHALLENGE_LINK in text[:_LONGEST_MESSAGE]:
            self._open_challenge(text)
        elif _holds_fumen(text):
            self._open_fumen(text)
        elif len(text) < _LONGEST_MESSAGE and (link := link_in(text)):
            self._start_linked_game(link)
        elif expects_fumen:
            self._open_fumen(text)
        else:
            self._open_replay(text)

    def offer_large_file(self, start: str, size: int) -> None:
        """Only a replay or a backup can be so large, so any other file is refused unread."""
        kind = BACKUP if opens_as(BACKUP, start) else REPLAY
        if opens_as(kind, start) and size <= kind.most_bytes * 2:  # in UTF-16, a character takes two bytes
            self._out.send.read_large_file()
        else:
            self._go.interrupt()
            self._go.complain(too_large(kind).text)

    def _open_replay(self, text: str) -> None:
        self._go.run(_("Reading the replay"), decoding(text), self._go.open_replay)

    def _open_fumen(self, text: str) -> None:
        from blockdrop.fumen.codec import decoding_first
        from blockdrop.fumen.links import fumens_in

        fumens = fumens_in(text)

        def show(pages: "list[Page]") -> None:
            self._go.fumen(pages)
            if len({each.parts[0] for each in fumens if each.parts}) > 1:  # a link may repeat its own label
                self._out.send.toast(
                    _("There is more than one fumen here. This is the first that can be read.")
                )

        self._go.run(_("Reading the fumen"), decoding_first(fumens), show)

    def _start_linked_game(self, fragment: str) -> None:
        try:
            choice, seed = read_link(fragment)
        except PlayerError as error:
            self._go.complain(_("That link doesn't start a game: {cause}.", cause=error.text))
        else:
            self._games.play(choice, seed)


def _is_python(text: str, file_name: str) -> bool:
    return file_name.lower().endswith((".py", ".py.txt")) or "def choose(" in text[:_CHOOSE_WITHIN]


def _holds_fumen(text: str) -> bool:
    from blockdrop.fumen.links import fumens_in  # late, as the page starts without it

    return bool(fumens_in(text[:_FUMEN_WITHIN]))
