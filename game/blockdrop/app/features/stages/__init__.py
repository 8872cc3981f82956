"""Stages: the journey, the lessons, and packs that players make, send and finish."""

from typing import TYPE_CHECKING, Any

from blockdrop.app import words
from blockdrop.app.features import Feature, is_sent_as
from blockdrop.app.screen import App
from blockdrop.app.ui.nodes import Node
from blockdrop.app.ui.widgets import Action
from blockdrop.modes.stage import Stage
from blockdrop.play.setup import Setup
from blockdrop.replay.envelope import PACK, RECEIPT, opens_as
from blockdrop.replay.replay import Replay
from blockdrop.saves.documents import Document
from blockdrop.stages import is_a_packs_file

if TYPE_CHECKING:
    from blockdrop.fumen import Page


def show_journey(app: App) -> None:
    from blockdrop.app.features.stages.journey import JourneyScreen

    app.run(words.OPENING, app.saves.settled(), lambda done: app.push(JourneyScreen(app)))


def show_lessons(app: App, first: str = "") -> None:
    """Given a lesson's id, it starts that one."""
    from blockdrop.app.features.stages.lists import open_lessons

    app.run(words.OPENING, app.saves.settled(), lambda done: open_lessons(app, first))


def show_packs(app: App) -> None:
    from blockdrop.app.features.stages.lists import PacksScreen

    app.run(words.OPENING, app.saves.settled(), lambda done: app.push(PacksScreen(app)))


def make_from(app: App, position: Setup) -> None:
    """A new stage of the player's own, in the editor."""
    from blockdrop.app.features.stages.lists import open_new_pack
    from blockdrop.stages.positions import stage_at

    app.run(words.OPENING, app.saves.settled(), lambda done: open_new_pack(app, stage_at(position)))


def play_fumen(app: App, pages: "list[Page]") -> None:
    from blockdrop.app.features.stages.lists import open_pack
    from blockdrop.stages.positions import pack_of

    open_pack(app, pack_of(pages), starts=True)


def lessons_solved(app: App) -> tuple[int, int]:
    """And how many there are."""
    from blockdrop.app.features.stages.stored import Stars
    from blockdrop.stages.lessons import LESSONS

    return sum(map(bool, Stars(app).of_pack(LESSONS))), len(LESSONS.stages)


def locked_looks(app: App) -> dict[str, int]:
    """The styles of block that are yet to be earned, with the stars that each takes."""
    from blockdrop.app.features.stages.stored import Stars

    return Stars(app).locked_looks()


def twist_stars(twist: Stage, result: int) -> Node:
    """`result` is that of its Custom game: points, or ms."""
    from blockdrop.app.features.stages.pictures import star_row
    from blockdrop.stages.playing import Figures, measured, stars_for

    game = Figures(0, result, result)
    return star_row(stars_for(twist, game if measured(twist, game) >= twist.count else None))


def _open_link(app: App, fragment: str) -> bool:
    if is_claimed := fragment.startswith(("pack=", "pack%")):
        app.keep_link("pack", until_used=True)
        _open_file(app, f"#pack={fragment}", "")
    return is_claimed


def _open_file(app: App, text: str, file_name: str) -> bool:
    if (is_a_file := is_a_packs_file(text, file_name)) or is_sent_as(PACK, text):
        from blockdrop.app.features.stages.lists import open_pack
        from blockdrop.stages.packs import reading_code, reading_file

        open_pack(app, reading_file(text) if is_a_file else reading_code(text))
    elif opens_as(RECEIPT, text):
        from blockdrop.app.features.stages.sharing import open_receipt

        open_receipt(app, text)
    else:
        return False
    return True


def _show_results(app: App, replay: Replay, delete: Action | None) -> bool:
    if is_claimed := isinstance(replay.setup.mode, Stage):
        from blockdrop.app.features.stages.play import show_replayed

        show_replayed(app, replay)
    return is_claimed


def _documents() -> list[Document[Any]]:
    from blockdrop.app.features.stages.stored import BESTS, PACKS

    return [BESTS, PACKS]


FEATURE = Feature(
    documents=_documents, open_link=_open_link, open_file=_open_file, show_results=_show_results
)
