"""Why one move is worse than another, in a plain sentence, and what kind of mistake that is."""

from typing import Literal, NamedTuple

from blockdrop.bot.bitboard import LEFT_WALL, NOT_RIGHT, RIGHT_WALL, quad_column, ready_rows
from blockdrop.bot.position import Move, Position
from blockdrop.core.board import Board
from blockdrop.core.pieces import VISIBLE_ROWS, WIDTH, spawn
from blockdrop.core.placements import resting_places
from blockdrop.core.reach import COLUMNS, shadow
from blockdrop.core.scoring import Clear
from blockdrop.text import Text, _, ngettext

# These are stored, so they never change.
Kind = Literal["holes", "missed_clear", "chain", "blocked", "surface", "height"]
KIND_TITLES: dict[Kind, Text] = {
    "holes": _("Making or burying holes"),
    "missed_clear": _("Missing a clear"),
    "chain": _("Breaking the chain"),
    "blocked": _("Losing a Quad column or a T slot"),
    "surface": _("A rough surface"),
    "height": _("Stacking too high"),
}


class Fault(NamedTuple):
    kind: Kind
    words: Text


_Check = tuple[object, Kind, Text | None]  # whether it holds, and what it then comes to

_LEAST_COLUMN_ROWS = 2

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
}


def _missed(clear: Clear) -> Text | None:
    if clear.spin and clear.letter != "T":
        return _("This move misses a spin with the {piece}.", piece=clear.letter)
    return _MISSED.get(clear.name)


class _Facts(NamedTuple):
    """Measurements of the board that a move leaves."""

    clear: Clear
    keeps_chain: bool
    height: int
    holes: int  # empty cells under a block
    cover: int  # blocks above a hole
    has_slot: bool  # for a T-spin Double
    blocks_column: bool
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
    row, column = quad_column(shadow(position.board.bits))
    had_column = ready_rows(position.board.bits, row, column) >= _LEAST_COLUMN_ROWS
    cover = 0
    for each in COLUMNS:
        if lowest := holes & each & -(holes & each):
            cover += ((bits & each) >> lowest.bit_length()).bit_count()
    return _Facts(
        clear,
        chain.streak > 0,
        board.height,
        holes.bit_count(),
        cover,
        _allows_double(board, position),
        had_column and bool((holes & COLUMNS[column]) >> row * WIDTH),
        sum(bool(gaps & gaps >> 2 * WIDTH & each) for each in COLUMNS),
        ((covered ^ covered >> 1) & NOT_RIGHT).bit_count(),
    )


def fault_of(
    position: Position, played_move: Move, better_move: Move, is_fight: bool = False
) -> Fault | None:
    """Why the played move is worse, by the most important difference. None if there is no clear one.

    A surge matters only in a fight. When to release one is the player's call, so only harm to the board is
    held against a move that does.
    """
    played, better = _facts(position, played_move), _facts(position, better_move)
    before = position.board.bits
    holes = played.holes - (shadow(before) ^ before).bit_count()
    special = better.clear.is_difficult
    more_holes = played.holes > better.holes
    missed = _missed(better.clear)
    streak, charge = position.chain.streak, position.mobility.rules.attack.charge
    breaks_chain = streak > 0 and better.keeps_chain > played.keeps_chain
    stacks_out: _Check = (
        played.height > VISIBLE_ROWS >= better.height,
        "height",
        _("This move stacks above the top of the well."),
    )
    covers_holes: _Check = (
        more_holes and (holes > 1 or (holes == 1 and not played.has_slot)),
        "holes",
        # Translators: it makes them, by covering empty cells.
        ngettext("This move covers {count} hole.", "This move covers {count} holes.", holes),
    )
    if is_fight and played.clear.surge and not better.clear.surge:
        return _first_true(stacks_out, covers_holes)
    return _first_true(
        stacks_out,
        (
            better.clear.perfect and not played.clear.perfect,
            "missed_clear",
            _("This move misses a perfect clear."),
        ),
        (
            is_fight and breaks_chain and not charge(streak) and charge(streak + 1),
            "chain",
            # Translators: a long back-to-back chain holds a charge, which its end releases as a surge.
            _("This move breaks the chain one clear short of its charge."),
        ),
        (
            special and better.clear.attack > played.clear.attack and better.clear.name != played.clear.name,
            "missed_clear",
            missed,
        ),
        # Translators: the column that is kept open for a Quad.
        (
            played.blocks_column and not better.blocks_column,
            "blocked",
            _("This move blocks the Quad column."),
        ),
        covers_holes,
        (
            is_fight and better.clear.surge and not played.clear.surge,
            "missed_clear",
            _("This move misses the moment for a surge."),
        ),
        (
            better.has_slot and not played.has_slot and not played.clear.spin,
            "blocked",
            _("This move misses a slot for a T-spin Double."),
        ),
        (
            more_holes and holes <= 0,
            "holes",
            _("This move leaves a hole that could have been filled or opened."),
        ),
        (
            played.cover > better.cover and not more_holes,
            "holes",
            _("This move leaves more blocks above a hole."),
        ),
        (breaks_chain, "chain", _("This move breaks the back-to-back chain.")),
        (played.shafts > max(better.shafts, 1), "surface", _("This move leaves more deep, narrow gaps.")),
        (better.clear.rows > played.clear.rows == 0, "missed_clear", missed),
        (played.height >= better.height + 2, "height", _("This move stacks higher.")),
        (played.steps >= better.steps + 3, "surface", _("This move leaves a rougher surface.")),
    )


def _first_true(*checks: _Check) -> Fault | None:
    found = (Fault(kind, words) if words else None for is_true, kind, words in checks if is_true)
    return next(found, None)
