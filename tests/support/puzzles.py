"""Solves a lesson by trying everything, with or without some technique."""

from collections import deque
from types import SimpleNamespace

from blockdrop.core.board import Board
from blockdrop.core.kicks import TURNS, kick
from blockdrop.core.pieces import spawn
from blockdrop.core.rules import RULE_SETS
from blockdrop.core.scoring import Chain
from blockdrop.core.spins import spin_of

MOVES, QUARTER_TURNS = ("left", "right"), ("rotate_cw", "rotate_ccw")
EVERYTHING = (*QUARTER_TURNS, *MOVES)


def landings(board, letter, in_the_air, on_the_ground):
    """{(cells, spin): taps}, for the actions allowed before and after a soft drop."""
    rules, start = RULE_SETS["guideline"], (spawn(letter).moved(0, -1), None, False)
    paths, waiting, found = {start: ()}, deque([start]), {}
    while waiting:
        piece, spin, lowered = here = waiting.popleft()
        landed = board.dropped(piece)
        found.setdefault((landed.cells, spin if landed == piece else None), " ".join(paths[here]))
        steps = [("soft_drop", (landed, None, True))] if landed != piece else []
        for action in on_the_ground if lowered else in_the_air:
            if action in MOVES:
                if board.fits(moved := piece.moved(1 if action == "right" else -1, 0)):
                    steps.append((action, (moved, None, lowered)))
            elif kicked := kick(board, piece, TURNS[action], rules.kicks):
                steps.append((action, (kicked.piece, spin_of(board, kicked, rules.spins), lowered)))
        for action, there in steps:
            if there not in paths:
                paths[there] = (*paths[here], action)
                waiting.append(there)
    return found


def is_met(lesson, clears):
    goal, well = lesson.to_win(), SimpleNamespace(lines=0, progress=0)
    for clear in clears:
        well.last_clear, well.lines = clear, well.lines + clear.rows
        well.progress = goal.progress(well)
    return goal.is_reached(well)


def solutions(lesson, *, hold=True, in_the_air=EVERYTHING, on_the_ground=EVERYTHING):
    """Yields each as (the taps of every piece, the clears)."""
    start = Board.of_picture(lesson.rows)
    rows_wanted, combo = (lesson.count * (lesson.goal == goal) for goal in ("rows", "combo"))

    def hopeless(board, clears, pieces):
        rows = sum(clear.rows for clear in clears)
        run = clears[-1].combo + 1 if clears[-1].rows else 0
        to_fill = sorted(row.count(".") for row in board.rows)[: max(rows_wanted - rows, 0)]
        return (
            run + len(pieces) <= combo
            or sum(to_fill) > 4 * len(pieces)
            or (
                lesson.goal == "perfect-clears"
                and board.height * 10 - board.bits.bit_count() > 4 * len(pieces)
            )
        )

    def search(board, chain, pieces, taps, clears):
        # With hold, either of the first two pieces can be played, and the other then comes first.
        for index in range(min(len(pieces), 1 + hold)):
            letter, rest = pieces[index], pieces[:index] + pieces[index + 1 :]
            for (cells, spin), keys in landings(board, letter, in_the_air, on_the_ground).items():
                filled = board.painted(cells, letter)
                after = filled.cleared()
                clear, chained = RULE_SETS["guideline"].judge(
                    chain, letter, len(filled.full_rows()), spin, emptied=not after.rows
                )
                played = (*taps, f"{letter}: {keys}"), (*clears, clear)
                if is_met(lesson, played[1]):
                    yield played
                elif rest and not hopeless(after, played[1], rest):
                    yield from search(after, chained, rest, *played)

    return search(start, Chain(), lesson.queue, (), ())
