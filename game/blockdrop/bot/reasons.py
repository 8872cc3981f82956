"""Why one move is worse than another, in plain words. Each reason is a fact about the two boards."""

from typing import NamedTuple

from blockdrop.bot.bitboard import LEFT_WALL, NOT_RIGHT, RIGHT_WALL, ready_rows, well
from blockdrop.bot.position import Move, Position
from blockdrop.core.board import Board
from blockdrop.core.pieces import VISIBLE_ROWS, WIDTH, spawn
from blockdrop.core.placements import resting_places
from blockdrop.core.reach import COLUMNS, shadow
from blockdrop.core.scoring import Clear
from blockdrop.text import Text, _, ngettext

_LEAST_WELL_ROWS = 2

# By the clear's name. Each is a whole sentence, as the words around a name depend on it in other languages.
_MISSED = {
    "Single": _("This move misses a Single."),
    "Double": _("This move misses a Double."),
    "Triple": _("This move misses a Triple."),
    "Quad": _("This move misses a Quad."),
    "T-spin Single": _("This move misses a T-spin Single."),
    "T-spin Double": _("This move misses a T-spin Double."),
    "T-spin Triple": _("This move misses a T-spin Triple."),
    "T-spin Mini Single": _("This move misses a T-spin Mini Single."),
    "T-spin Mini Double": _("This move misses a T-spin Mini Double."),
    "T-spin Mini Triple": _("This move misses a T-spin Mini Triple."),
}


class _Facts(NamedTuple):
    """Measurements of the board that a move leaves."""

    clear: Clear
    keeps_chain: bool
    height: int
    holes: int  # empty cells under a block
    cover: int  # blocks above a hole
    has_slot: bool  # for a T-spin Double
    blocks_well: bool
    shafts: int  # columns at least three lower than both neighbours
    steps: int  # the differences in height between neighbouring columns, added up


def _allows_double(board: Board, position: Position) -> bool:
    start = board.entering(spawn("T"))
    places = resting_places(position.reach(board.bits, start), "T") if start else []
    return any(spin == "full" and len(board.painted(t.cells, "T").full_rows()) == 2 for t, spin in places)


def _facts(position: Position, move: Move) -> _Facts:
    board, clear, chain = position.outcome(move)
    bits, covered = board.bits, shadow(board.bits)
    holes = covered ^ bits
    gaps = (covered << 1 | LEFT_WALL) & (covered >> 1 | RIGHT_WALL) & ~covered
    row, column = well(shadow(position.board.bits))
    had_well = ready_rows(position.board.bits, row, column) >= _LEAST_WELL_ROWS
    cover = 0
    for each in COLUMNS:
        if lowest := holes & each & -(holes & each):
            cover += ((bits & each) >> lowest.bit_length()).bit_count()
    return _Facts(
        clear,
        chain.difficult,
        board.height,
        holes.bit_count(),
        cover,
        _allows_double(board, position),
        had_well and bool((holes & COLUMNS[column]) >> row * WIDTH),
        sum(bool(gaps & gaps >> 2 * WIDTH & each) for each in COLUMNS),
        ((covered ^ covered >> 1) & NOT_RIGHT).bit_count(),
    )


def reason(position: Position, played_move: Move, better_move: Move) -> Text | None:
    """Why the played move is worse, by the most important difference. None if there is no clear one."""
    played, better = _facts(position, played_move), _facts(position, better_move)
    before = position.board.bits
    holes = played.holes - (shadow(before) ^ before).bit_count()
    attack = position.mobility.rules.attack
    special = better.clear.is_difficult
    more_holes = played.holes > better.holes
    missed = _MISSED.get(better.clear.name)
    reasons = (
        (played.height > VISIBLE_ROWS >= better.height, _("This move stacks above the top of the well.")),
        (better.clear.perfect and not played.clear.perfect, _("This move misses a perfect clear.")),
        (
            special
            and attack.of(better.clear) > attack.of(played.clear)
            and better.clear.name != played.clear.name,
            missed,
        ),
        # Translators: this well is the column that is kept open for a Quad.
        (played.blocks_well and not better.blocks_well, _("This move blocks the well.")),
        (
            more_holes and (holes > 1 or (holes == 1 and not played.has_slot)),
            # Translators: it makes them, by covering empty cells.
            ngettext("This move covers {count} hole.", "This move covers {count} holes.", holes),
        ),
        (
            better.has_slot and not played.has_slot and not played.clear.spin,
            _("This move misses a slot for a T-spin Double."),
        ),
        (more_holes and holes <= 0, _("This move leaves a hole that could have been filled or opened.")),
        (played.cover > better.cover and not more_holes, _("This move leaves more blocks above a hole.")),
        (
            position.chain.difficult and better.keeps_chain > played.keeps_chain,
            _("This move breaks the back-to-back chain."),
        ),
        (played.shafts > max(better.shafts, 1), _("This move leaves more deep, narrow gaps.")),
        (better.clear.rows > played.clear.rows == 0, missed),
        (played.height >= better.height + 2, _("This move stacks higher.")),
        (played.steps >= better.steps + 3, _("This move leaves a rougher surface.")),
    )
    return next((words for is_true, words in reasons if is_true), None)
