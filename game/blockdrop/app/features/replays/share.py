"""Ways to hand a game on: its replay, its seed, and its boards as a fumen."""

from functools import partial

from blockdrop import fumen
from blockdrop.app import games
from blockdrop.app.links import same_pieces
from blockdrop.app.player.choice import choice_of
from blockdrop.app.screen import App, Screen
from blockdrop.app.ui.nodes import Node, el
from blockdrop.app.ui.widgets import button, section, sending_row, text_box
from blockdrop.base.errors import PlayerError
from blockdrop.base.jobs import Job, stage
from blockdrop.core.board import Board
from blockdrop.fumen import codec as fumen_codec
from blockdrop.modes import MODES
from blockdrop.replay.codec import FILE_ENDING, encoding, link_to
from blockdrop.replay.playback import locks
from blockdrop.replay.replay import Replay
from blockdrop.text import _, arranged


class ShareScreen(Screen):
    name = "share"

    def __init__(self, app: App, replay: Replay, seat: int | None, code: str) -> None:
        super().__init__(app)
        self._replay, self._seat = replay, replay.setup.lead if seat is None else seat
        self._link = code and link_to(code, app.host.site_url)
        self._fumen = ""

    def view(self) -> Node:
        boards = section(
            _("The boards"),
            text_box("fumen", _("Fumen"), self._fumen) if self._fumen else None,
            button("copy-as-a-fumen", _("Copy as a fumen"), self._copy_fumen, "", "copy"),
        )
        return self.page(_("Share"), self._the_replay() if self._link else None, self._same_pieces(), boards)

    def _the_replay(self) -> Node:
        if self.app.host.site_url:
            line, copy = _("The link holds the whole game."), _("Copy the link")
            box = text_box("replay-link", _("Replay link"), self._link)
        else:
            line = _("The code holds the whole game. A friend pastes it into their own copy of the game.")
            box, copy = text_box("replay-code", _("Replay code"), self._link), _("Copy the code")
        send = self.app.out.send
        share = partial(send.share, arranged("{link}", link=self._link)) if self.app.host.shares else None
        ways = sending_row(share, copy, partial(send.copy, self._link), self._save)
        return section(_("The replay"), el("p.note", line), box, ways)

    def _same_pieces(self) -> Node | None:
        """A link has no room for a position, a stage, a script or a room's players."""
        setup = self._replay.setup
        if setup.has_position or setup.is_online or setup.script or setup.mode.key not in MODES:
            return None
        link = same_pieces(setup, self.app.host.site_url)
        play = partial(games.start, self.app, choice_of(setup), setup.seed)
        return section(
            _("The same pieces"),
            el("p.note.selectable", link, translate="no"),
            el(
                ".row",
                button(
                    "copy-the-seed", _("Copy the seed"), partial(self.app.out.send.copy, link), "", "copy"
                ),
                button("play-this-seed", _("Play this seed"), play, "", "play"),
            ),
        )

    def _save(self) -> None:
        replay = self._replay
        mode = replay.setup.mode
        name = f"{mode.key}-{self.app.host.file_date(replay.played_at, mode)}{FILE_ENDING}"
        self.app.run(
            _("Packing the replay"),
            encoding(replay),
            lambda data: self.app.out.send.save_file(name, data.decode()),
        )

    def _copy_fumen(self) -> None:
        def copy(fumen: str) -> None:
            self._fumen = fumen
            self.app.out.send.copy(fumen)

        self.app.run(_("Writing the fumen"), _as_fumen(self._replay, self._seat), copy)


def _as_fumen(replay: Replay, seat: int) -> Job[str]:
    """A page for each piece. A fumen has 23 rows, so what stands higher is left out."""
    pages = []
    for lock in (yield from stage(locks(replay, seat), 0, 0.5)):
        piece = lock.piece
        fits = all(y < fumen.HEIGHT for _x, y in piece.cells)
        board = Board.of_rows(lock.board.rows[: fumen.HEIGHT]).picture()
        pages.append(fumen.Page(board, piece=fumen.Piece(piece.letter, piece.cells) if fits else None))
    if not pages:
        raise PlayerError(_("No piece was placed in this game, so there is no board to export."))
    return (yield from stage(fumen_codec.encoding(pages), 0.5, 1))
