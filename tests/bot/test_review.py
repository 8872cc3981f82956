import random
import re
from itertools import pairwise

import pytest

from blockdrop.base.jobs import finish
from blockdrop.bot.faults import fault_of
from blockdrop.bot.hint import suggest
from blockdrop.bot.played_pieces import played_pieces
from blockdrop.bot.player import play
from blockdrop.bot.position import Move, observe
from blockdrop.bot.review import MOST_MISTAKES, health, review
from blockdrop.core.board import Board
from blockdrop.core.scoring import Chain
from blockdrop.play.engine import Engine
from blockdrop.play.placements import placements
from blockdrop.replay.playback import load, locks
from blockdrop.replay.recording import Recording
from blockdrop.train.practice import setup_at
from tests.support.blunders import game_with_blunders, holes
from tests.support.setups import setup_of


def reason(*arguments):
    fault = fault_of(*arguments)
    return fault and fault.words


def test_planted_blunders_are_listed_and_the_untouched_game_is_clean():
    setup = setup_of("modern", "sprint", seed=11)
    replay, planted = game_with_blunders(setup, 36, (6, 18, 30))
    assert [mistake.piece_number for mistake in finish(review(replay)).mistakes] == planted == [6, 18, 30]
    assert finish(review(game_with_blunders(setup, 36, ())[0])).mistakes == []


@pytest.mark.parametrize(("rules", "mode"), [("guideline", "versus"), ("modern", "ultra"), ("simple", "dig")])
def test_each_mistake_describes_its_moment(rules, mode):
    replay = play(setup_of(rules, mode, seed=1, strength=3, played_by=1), max_pieces=70).replay()
    result, locked, playback = finish(review(replay)), finish(locks(replay)), finish(load(replay))
    assert [time for time, _ in result.health] == [lock.time for lock in locked]
    assert 0 < len(result.mistakes) <= MOST_MISTAKES
    assert result.mistakes == sorted(result.mistakes)
    for mistake in result.mistakes:
        lock = locked[mistake.piece_number - 1]
        assert (mistake.played.board, mistake.played.move.cells) == (lock.board, lock.piece.cells)
        playback.seek(mistake.time)
        again = Engine(setup_at(mistake.well).checked())
        for key in ("board", "piece", "hold", "next"):
            assert again.state()[key] == playback.contest.state()[key]
        if mistake.better[0].holds:
            again.press("hold")
        assert mistake.better[0].move.cells in [each.cells for each in placements(again)]


def test_the_better_move_is_the_one_that_a_hint_would_have_given():
    mistakes = finish(review(play(setup_of("modern", "ultra", played_by=1), max_pieces=40).replay())).mistakes
    assert len(mistakes) == MOST_MISTAKES
    for mistake in mistakes:
        assert finish(suggest(mistake.well)).cells == mistake.better[0].move.cells


def test_progress_only_rises():
    progress = list(review(play(setup_of("modern", "sprint", played_by=1), max_pieces=15).replay()))
    assert progress == sorted(progress)
    assert (progress[0], round(progress[-1], 1)) == (0, 1)


def test_a_game_with_no_locks_has_an_empty_review():
    replay = Recording(setup_of()).replay()
    assert finish(review(replay)) == (replay, 0, [], [], [])


def test_health_falls_with_holes_and_height():
    flat, holed = ["XXXXXXXXX."] * 3, ["XXXXXXXXX.", "X.X.XXXXX.", "XXXXXX.XX."]
    pictures = ([], flat * 2, holed * 2, holed * 5, flat * 7)
    values = [health(Board.of_picture(picture)) for picture in pictures]
    assert all(better > worse for better, worse in pairwise(values))
    assert (values[0], values[-1]) == (100, 0)


# What each reason claims, checked cell by cell rather than with the bot's bitboards.


def columns(board):
    return ["".join(row[x] for row in board.rows).rstrip(".") for x in range(10)]


def heights(board):
    return [len(column) for column in columns(board)]


def blocks_over_holes(board):
    return sum(len(column.partition(".")[2].replace(".", "")) for column in columns(board))


def deep_gaps(board):
    walled = [99, *heights(board), 99]
    return sum(min(walled[x - 1], walled[x + 1]) - walled[x] >= 3 for x in range(1, 11))


def roughness(board):
    return sum(abs(a - b) for a, b in pairwise(heights(board)))


def allows_double(board):
    options = placements(Engine(setup_of("modern", board=tuple(board.picture()), queue="T")))
    return any(
        each.spin == "full" and len(board.painted(each.cells, "T").full_rows()) == 2 for each in options
    )


def is_true(words, position, played_move, better_move):
    before = position.board
    played, clear, chain = position.outcome(played_move)
    better, better_clear, better_chain = position.outcome(better_move)
    well = heights(before).index(min(heights(before)))
    if covered := re.fullmatch(r"covers (\d+) holes?", words):
        count = int(covered[1])
        return holes(played) - holes(before) == count and holes(played) > holes(better)
    if words == "misses a perfect clear":
        return played.rows and not better.rows
    if words.startswith("misses a ") and "slot" not in words:
        return words == f"misses a {better_clear.name}" and clear.name != better_clear.name
    return {
        "stacks above the top of the well": lambda: played.height > 20 >= better.height,
        "blocks the Quad column": lambda: (
            well in [x for x, _ in played_move.cells] and heights(played)[well] > heights(better)[well]
        ),
        "misses a slot for a T-spin Double": lambda: allows_double(better) and not allows_double(played),
        "leaves a hole that could have been filled or opened": lambda: (
            holes(better) < holes(played) <= holes(before)
        ),
        "leaves more blocks above a hole": lambda: blocks_over_holes(played) > blocks_over_holes(better),
        "breaks the back-to-back chain": lambda: (
            position.chain.streak and better_chain.streak and not chain.streak
        ),
        "leaves more deep, narrow gaps": lambda: deep_gaps(played) > deep_gaps(better),
        "stacks higher": lambda: played.height > better.height,
        "leaves a rougher surface": lambda: roughness(played) > roughness(better),
    }[words]()


def test_every_reason_is_true_of_its_two_boards():
    chance, given = random.Random(1), set()
    for mode, strength in (("ultra", 4), ("ultra", 1), ("dig", 2)):
        replay = play(setup_of("modern", mode, seed=2, played_by=strength), max_pieces=120).replay()
        for turn in filter(None, played_pieces(replay, 0)):
            position = turn.position
            engine = Engine(
                setup_of("modern", board=tuple(position.board.picture()), queue=turn.played.letter)
            )
            moves = [Move(each.piece, each.spin) for each in placements(engine)]
            for other in chance.sample(moves, min(8, len(moves))):
                for played, better in ((other, turn.played), (turn.played, other)):
                    if sentence := reason(position, played, better):
                        words = re.fullmatch(r"This move (.*)\.", str(sentence))[1]
                        assert is_true(words, position, played, better), (
                            words,
                            position.board.picture(),
                            played,
                            better,
                        )
                        given.add(words)
    assert {"covers 1 hole", "blocks the Quad column", "misses a T-spin Double"} <= given
    assert len(given) >= 14


def test_a_move_is_never_worse_than_itself():
    engine = Engine(setup_of(board=("XXXX......", "XXX...XXX.", "XXXX.XXXX."), queue="T"))
    moves = [Move(each.piece, each.spin) for each in placements(engine)]
    assert {reason(observe(engine), move, move) for move in moves} == {None}


# Under league

S_SLOT = ("XXXX..XXXX", "XXX..XXXXX", "XXXXXXXX.X")
QUAD_WELL = ("XXXXXX....", *["XXXXXXXXX."] * 4)  # an I may lie in the top row, or stand in the well


def league_moves(board, letter, streak=0):
    """The position, and a move for each name of a clear that leaves the fewest holes."""
    engine = Engine(setup_of("league", board=board, queue=letter))
    position = observe(engine)._replace(chain=Chain(0, streak))
    moves = [Move(each.piece, each.spin) for each in placements(engine)]
    moves.sort(key=lambda move: -holes(position.outcome(move)[0]))
    return position, {position.outcome(move)[1].name: move for move in moves}


def test_a_missed_spin_is_named_by_its_own_piece():
    position, moves = league_moves(S_SLOT, "S")
    assert str(reason(position, moves[""], moves["S-spin Double"])) == "This move misses a spin with the S."


@pytest.mark.parametrize(
    ("streak", "is_fight", "words"),
    [
        (3, True, "This move misses a Quad."),
        (4, True, "This move breaks the chain one clear short of its charge."),
        (4, False, "This move misses a Quad."),
        (5, True, "None"),
        (9, True, "None"),
    ],
)
def test_in_a_fight_a_chain_is_kept_until_it_is_charged_and_may_then_be_released(streak, is_fight, words):
    position, moves = league_moves(QUAD_WELL, "I", streak)
    assert str(reason(position, moves["Single"], moves["Quad"], is_fight)) == words


def test_a_surge_is_missed_only_in_a_fight():
    position, moves = league_moves(("XXXXXX....", "X.XXXXXXXX"), "I", 6)
    reasons = [str(reason(position, moves[""], moves["Single"], is_fight)) for is_fight in (True, False)]
    assert reasons[0] == "This move misses the moment for a surge." != reasons[1]
