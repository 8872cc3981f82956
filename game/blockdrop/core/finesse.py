"""Finesse: the fewest presses that take a piece from its spawn to a place that it can be dropped from.

A tap, a slide to the wall and a turn cost one press each; drops are free. The ways are found by search on an
empty board, one piece of one rule set at a time, when first asked for.
"""

from blockdrop.core.board import Board
from blockdrop.core.kicks import TURNS, KickCache, kick
from blockdrop.core.pieces import LETTERS, OUTLINES, WIDTH, Cells, Piece, spawn
from blockdrop.core.rules import RuleSet

Keys = tuple[str, ...]

_TAPS = {"left": -1, "right": 1}
_SLIDES = {"slide_left": -1, "slide_right": 1}
_KEYS = (*_TAPS, *_SLIDES, *TURNS)  # among equally short ways, the search prefers this order

_ways: KickCache[str, dict[int, Keys]] = KickCache()  # by letter


def shortest_keys(rules: RuleSet, cells: Cells, letter: str) -> Keys:
    """The presses that put the piece above `cells`, at whatever height those are."""
    floor = min(y for _, y in cells)
    keys = _ways_of(rules, letter).get(sum(1 << (y - floor) * WIDTH + x for x, y in cells))
    if keys is None:
        raise ValueError(f"cells must be those of the piece {letter} inside the well, not {cells}")
    return keys


def extra_presses(rules: RuleSet, board: Board, piece: Piece, presses: int) -> int:
    """How many of the `presses` that locked `piece` on `board` were needless.

    Presses count as needless only if the shortest keys and a drop would reach the same cells on this board.
    So tucks, spins and detours around the stack are never faults.
    """
    keys = _ways_of(rules, piece.letter)[_footprint(piece)]
    if presses <= len(keys):
        return 0
    moved = board.entering(spawn(piece.letter))
    if moved is None:
        return 0
    for key in keys:
        moved = _after(key, moved, board, rules)
    return presses - len(keys) if board.dropped(moved).cells == piece.cells else 0


def prepare(rules: RuleSet) -> None:
    """Searches one more letter's keys ahead of time, so that its first lock causes no pause."""
    known = _ways.of(rules.kicks)
    if letter := next((each for each in LETTERS if each not in known), None):
        _ways_of(rules, letter)


def _ways_of(rules: RuleSet, letter: str) -> dict[int, Keys]:
    known = _ways.of(rules.kicks)
    if letter not in known:
        known[letter] = _search(rules, letter)
    return known[letter]


def _search(rules: RuleSet, letter: str) -> dict[int, Keys]:
    board, start = Board(), spawn(letter)
    frontier: list[tuple[Piece, Keys]] = [(start, ())]
    seen = {(start.state, start.x)}
    ways: dict[int, Keys] = {}
    for piece, keys in frontier:
        ways.setdefault(_footprint(piece), keys)
        for key in _KEYS:
            moved = _after(key, piece, board, rules)
            if (moved.state, moved.x) not in seen:
                seen.add((moved.state, moved.x))
                frontier.append((moved, (*keys, key)))
    return ways


def _after(key: str, piece: Piece, board: Board, rules: RuleSet) -> Piece:
    if key in TURNS:
        kicked = kick(board, piece, TURNS[key], rules.kicks)
        return kicked.piece if kicked else piece
    direction = _TAPS.get(key) or _SLIDES[key]
    while board.fits(moved := piece.moved(direction, 0)):
        piece = moved
        if key in _TAPS:
            break
    return piece


def _footprint(piece: Piece) -> int:
    """The piece's cells as board bits, were it lying on the floor."""
    outline = OUTLINES[piece.letter][piece.state]
    return outline.bits << piece.x + outline.left
