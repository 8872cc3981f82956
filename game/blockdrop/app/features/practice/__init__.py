"""The practice board, with its undo, paint and hints, and fumens to step through or play from."""

from typing import TYPE_CHECKING, Any

from blockdrop.app.features import LONGEST_MESSAGE, Feature, records
from blockdrop.app.screen import App
from blockdrop.core.scoring import NO_CHAIN, Chain
from blockdrop.play.setup import Setup
from blockdrop.saves.documents import Document

if TYPE_CHECKING:
    from blockdrop.bot.hint import Advice
    from blockdrop.play.garbage_script import Script

_FUMEN_WITHIN = 4_000_000  # characters; searching all of a stray video would freeze the page


def show_board(
    app: App,
    setup: Setup | None = None,
    advice: "Advice | None" = None,
    pattern: str = "",
    chain: Chain = NO_CHAIN,
    script: "Script | None" = None,
) -> None:
    """On a new board, from which Undo leads to the last. With no setup, on the board as it was left.

    Hint gives the moves of the `advice`, where they apply. A game that it goes on from brings its `chain`,
    and a `script` of its garbage.
    """
    from blockdrop.app.features.practice.screen import PracticeScreen

    app.push(board_screen := PracticeScreen(app, setup, advice, chain, script))
    if pattern:
        board_screen.board.set_queue(pattern)


def ask_for_fumen(app: App) -> None:
    records.show_import(app, _open_fumen)


def _open_fumen(app: App, text: str) -> None:
    from blockdrop.app.features.practice.fumen import open_fumen

    open_fumen(app, text)


def _open_link(app: App, fragment: str) -> bool:
    if is_claimed := fragment.startswith(("fumen=", "fumen%")):
        from blockdrop.app.features.practice.fumen import open_fumen

        app.keep_link("fumen")
        open_fumen(app, fragment, as_a_pack=True)
    return is_claimed


def _open_file(app: App, text: str, file_name: str) -> bool:
    from blockdrop.app.features.practice.fumen import open_fumen
    from blockdrop.fumen.links import fumens_in

    if is_claimed := bool(fumens_in(text[:_FUMEN_WITHIN])):
        open_fumen(app, text, as_a_pack="#fumen=" in text[:LONGEST_MESSAGE])
    return is_claimed


def _documents() -> list[Document[Any]]:
    from blockdrop.app.features.practice.saved_boards import BOARDS, POSITIONS, PRACTICE

    return [PRACTICE, BOARDS, POSITIONS]


FEATURE = Feature(documents=_documents, open_link=_open_link, open_file=_open_file)
