"""Stepping through a fumen's pages."""

from functools import partial
from typing import TYPE_CHECKING, Any

from blockdrop.app.screens import routes
from blockdrop.app.screens.screen import Screen
from blockdrop.app.stage.scene import PieceView, Scene, WellView
from blockdrop.app.ui.nodes import Node, el
from blockdrop.app.ui.widgets import button, track
from blockdrop.core.board import Board
from blockdrop.core.queue import SHOWN
from blockdrop.fumen import Page, quiz_of
from blockdrop.fumen.codec import decoding_first
from blockdrop.fumen.links import fumens_in
from blockdrop.fumen.quiz import with_in_play
from blockdrop.play.engine import Engine
from blockdrop.play.setup import MAX_QUEUE, Setup

if TYPE_CHECKING:
    from blockdrop.app.app import App


def open_fumen(app: "App", text: str) -> None:
    fumens = fumens_in(text)

    def show(pages: list[Page]) -> None:
        app.push(FumenScreen(app, pages))
        if len({each.parts[0] for each in fumens if each.parts}) > 1:  # a link may repeat its own label
            app.out.send("toast", "There is more than one fumen here. This is the first that can be read.")

    app.run("Reading the fumen", decoding_first(fumens), show)


class FumenScreen(Screen):
    name = "fumen"
    layout = "tool"
    first_focus = "next-page"

    def __init__(self, app: "App", pages: list[Page]) -> None:
        super().__init__(app)
        self._pages = pages
        self._index = 0

    def _turn_to(self, number: int) -> None:
        self._index = min(max(number, 1), len(self._pages)) - 1

    def _hold_and_queue(self) -> tuple[str | None, str]:
        """A quiz's, or else the pieces of this page and those after it."""
        page = self._pages[self._index]
        if quiz := quiz_of(page.comment):
            return with_in_play(*quiz, page.piece.letter) if page.piece else quiz
        later = self._pages[self._index : self._index + MAX_QUEUE]
        return None, "".join(each.piece.letter for each in later if each.piece and each.lock)

    def _hold_and_next(self) -> tuple[str | None, str]:
        piece, (hold, queue) = self._pages[self._index].piece, self._hold_and_queue()
        return hold, queue.removeprefix(piece.letter if piece else "")[:SHOWN]

    def _play(self) -> None:
        app, (hold, queue) = self.app, self._hold_and_queue()
        board = tuple(self._pages[self._index].board)
        seed = app.host.draw_seed()
        setup = Setup(
            app.choice.rule_set,
            seed=seed,
            board=board,
            queue=queue,
            hold=hold,
            gravity=False,
            auto_lock=False,
        )
        routes.practice(app, setup)

    def scene(self) -> Scene:
        page, (hold, upcoming) = self._pages[self._index], self._hold_and_next()
        well = WellView(Board.of_picture(page.board).rows, PieceView(*page.piece) if page.piece else None)
        stats = (("Page", f"{self._index + 1}/{len(self._pages)}"),)
        return Scene((well,), hold, False, upcoming, stats, has_hold=hold is not None)

    def state(self) -> dict[str, Any]:
        page, (hold, upcoming) = self._pages[self._index], self._hold_and_next()
        letter, cells = page.piece or (None, ())
        shown = {"board": page.board, "piece": letter, "hold": hold, "next": upcoming}
        return Engine(Setup()).state() | shown | {"cells": [list(cell) for cell in cells], "ghost": []}

    def view(self) -> Node:
        number, count = self._index + 1, len(self._pages)
        comment = self._pages[self._index].comment
        return el(
            ".dock",
            el("h1.roomy", "Fumen"),
            el("p.comment", None if quiz_of(comment) else comment, role="status"),
            el(".scrubber", track("Page", (1, count), number, self._turn_to)) if count > 2 else None,
            el(
                ".row",
                button("Back", self.escape, "square", "back"),
                button(
                    "Previous page",
                    partial(self._turn_to, number - 1),
                    "square",
                    "previous",
                    enabled=number > 1,
                    data_keys="ArrowLeft",
                ),
                button(
                    "Next page",
                    partial(self._turn_to, number + 1),
                    "square",
                    "next",
                    enabled=number < count,
                    data_keys="ArrowRight",
                ),
                button("Play from here", self._play, "primary"),
            ),
        )
