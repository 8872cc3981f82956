"""Fumens in and out: stepping through the pages of one, and writing the practice board as one."""

from functools import partial
from typing import Any

from blockdrop.app.features import practice, stages
from blockdrop.app.screen import App, Screen
from blockdrop.app.stage.scene import PieceView, Scene, View
from blockdrop.app.ui.nodes import Node, el
from blockdrop.app.ui.widgets import back_button, button, track
from blockdrop.base.jobs import finish
from blockdrop.core.board import Board
from blockdrop.core.queue import SHOWN
from blockdrop.fumen import Page, quiz_comment, quiz_of
from blockdrop.fumen.codec import decoding_first, encoding
from blockdrop.fumen.comments import options_of, with_in_play
from blockdrop.fumen.links import fumens_in
from blockdrop.fumen.page import board_with_piece
from blockdrop.play.engine import Engine
from blockdrop.play.setup import MAX_QUEUE, Setup
from blockdrop.text import Text, _
from blockdrop.train.practice import Practice

_LONGEST_QUIZ = 4000  # pieces; a comment holds little more


def as_fumen(board: Practice) -> str:
    comment = quiz_comment(board.engine.hold, board.known_queue[:_LONGEST_QUIZ])
    return finish(encoding([Page(board.engine.playfield.board.picture(), comment)]))


def open_fumen(app: App, text: str, *, as_a_pack: bool = False) -> None:
    """`as_a_pack` starts one of several pages as its first stage. Its pages are still there, under that."""
    fumens = fumens_in(text)

    def show(pages: list[Page]) -> None:
        app.push(FumenScreen(app, pages))
        if as_a_pack and len(pages) > 1:
            stages.play_fumen(app, pages)
        if len({each.parts[0] for each in fumens if each.parts}) > 1:  # a link may repeat its own label
            app.out.send.toast(_("There is more than one fumen here. This is the first that can be read."))

    app.run(_("Reading the fumen"), decoding_first(fumens), show)


class FumenScreen(Screen):
    name = "fumen"
    layout = "tool"
    first_focus = "next-page"

    def __init__(self, app: App, pages: list[Page]) -> None:
        super().__init__(app)
        self._pages = pages
        self._index = 0

    def _turn_to(self, number: int) -> None:
        self._index = min(max(number, 1), len(self._pages)) - 1

    def _hold_and_queue(self) -> tuple[str | None, str]:
        """From the page's quiz comment, or else from the pieces of this page and those after it."""
        page = self._pages[self._index]
        if quiz := quiz_of(page.comment):
            return with_in_play(*quiz, page.piece.letter) if page.piece else quiz
        later = self._pages[self._index : self._index + MAX_QUEUE]
        return None, "".join(each.piece.letter for each in later if each.piece and each.lock)

    def _hold_and_next(self) -> tuple[str | None, str]:
        piece, (hold, queue) = self._pages[self._index].piece, self._hold_and_queue()
        return hold, queue.removeprefix(piece.letter if piece else "")[:SHOWN]

    def _play(self) -> None:
        """The page's piece is dealt if it is part of a queue. Otherwise it is locked, as for the solver."""
        page, (hold, queue) = self._pages[self._index], self._hold_and_queue()
        board, pattern = Board.of_picture(page.board), ""
        if not quiz_of(page.comment):
            pattern = options_of(page).pattern
            is_alone = sum([bool(each.piece and each.lock) for each in self._pages]) == 1
            if page.piece and page.lock and (is_alone or pattern):
                board, queue = Board.of_picture(board_with_piece(page)).cleared(), ""
        setup = Setup(
            self.app.choice.current.rules,
            seed=self.app.host.draw_seed(),
            board=tuple(board.picture()),
            queue=queue,
            hold=hold,
            gravity=False,
            auto_lock=False,
        )
        practice.show_board(self.app, setup, pattern=pattern)

    def scene(self) -> Scene:
        page, (hold, upcoming) = self._pages[self._index], self._hold_and_next()
        rows, piece = Board.of_picture(page.board).rows, PieceView(*page.piece) if page.piece else None
        stats = ((_("Page"), f"{self._index + 1}/{len(self._pages)}"),)
        return (
            View(rows=rows, piece=piece, hold=hold, has_hold=hold is not None, next=upcoming, stats=stats),
        )

    def state(self) -> dict[str, Any]:
        page, (hold, upcoming) = self._pages[self._index], self._hold_and_next()
        letter, cells = page.piece or (None, ())
        shown = {"board": page.board, "piece": letter, "hold": hold, "next": upcoming}
        return Engine(Setup()).state() | shown | {"cells": [list(cell) for cell in cells], "ghost": []}

    def view(self) -> Node:
        number, count = self._index + 1, len(self._pages)
        comment = self._pages[self._index].comment
        scrubber = el(".scrubber", track("page", _("Page"), (1, count), number, self._turn_to))

        play_all = partial(stages.play_fumen, self.app, self._pages)
        as_a_pack = button("play-as-a-pack", _("Play each page as a stage"), play_all, "", "map")

        def turn(id: str, label: Text, symbol: str, key: str, to: int) -> Node:
            on = partial(self._turn_to, to)
            return button(id, label, on, "square", symbol, enabled=1 <= to <= count, data_keys=key)

        return el(
            ".dock",
            el("h1.roomy", _("Fumen")),
            el("p.fumen-comment", None if quiz_of(comment) else comment, role="status"),
            scrubber if count > 2 else None,
            el(
                ".row",
                back_button(self.escape),
                turn("previous-page", _("Previous page"), "previous", "ArrowLeft", number - 1),
                turn("next-page", _("Next page"), "next", "ArrowRight", number + 1),
                button("play-from-here", _("Play from here"), self._play, "primary"),
            ),
            el(".row", as_a_pack) if count > 1 else None,
        )
