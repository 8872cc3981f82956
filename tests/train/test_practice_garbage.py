"""Garbage training on the practice board."""

import json
import random
from pathlib import Path

import pytest

from blockdrop.app.features.practice.saved_boards import BOARDS, reopened, worth_saving
from blockdrop.base.jobs import finish
from blockdrop.bot.hint import suggest
from blockdrop.play.placements import placements
from blockdrop.saves.edits import fingerprint
from blockdrop.saves.small_store import SHAPE_ERRORS
from blockdrop.train.practice import Practice
from tests.support.setups import setup_of
from tests.support.steps import play
from tests.support.visit import Visit

FIXTURES = Path(__file__).parents[1] / "fixtures"
EVERYTHING = {"backfire": 70, "cheese": 4, "apm": 90, "messiness": 30}


def training(board=(), queue="", rules="league", **options):
    practice = Practice(
        setup_of(rules=rules, board=tuple(board), queue=queue, gravity=False, auto_lock=False)
    )
    for name, value in options.items():
        practice.set_garbage(name, value)
    return practice


def standing(board):
    """With every time counted from now."""
    engine = board.engine
    playfield = engine.playfield.shifted(-engine.time)
    meter = [(rows, hole, max(0, ready_in)) for rows, hole, ready_in in playfield.incoming.attacks]
    counts = playfield.attack, playfield.sent, playfield.floor.dug, playfield.chain, playfield.started_at
    return playfield.board, engine.queue, engine.hold, meter, playfield.trainer, counts


def move(board, choice=0):
    ways = sorted(placements(board.engine), key=lambda way: (-way.lines, len(way.board), way.cells))
    return play(board, *ways[choice].actions)


def grey_rows(board):
    return sum("X" in row for row in board.engine.state()["board"])


def stored_and_reopened(board):
    boards, present = worth_saving(board)
    return reopened(BOARDS.read("key", json.loads(json.dumps(boards[present].stored()))))


@pytest.mark.parametrize("rules", ["guideline", "league"])
def test_undo_and_redo_put_back_each_turn_as_it_was_left(rules):
    board, rng, turns = training(rules=rules, **EVERYTHING), random.Random(1), []
    for _ in range(8):
        turns.append(standing(play(board, rng.randrange(400, 1500))))
        move(board)
    turns.append(standing(play(board, 777)))
    assert any(meter for _, _, _, meter, *_ in turns)
    for turn in reversed(turns[:-1]):
        board.undo()
        assert standing(board) == turn
    for turn in turns[1:]:
        board.redo()
        assert standing(board) == turn


def test_play_after_an_undo_is_what_it_would_have_been():
    straight, undone = training(**EVERYTHING), training(**EVERYTHING)
    for _ in range(10):
        move(play(straight, 900))
        play(move(play(undone, 900), choice=-1), 5000).undo()
        assert standing(move(undone)) == standing(straight)
    assert straight.engine.playfield.incoming.risen > 0


def test_a_burst_that_is_due_at_a_lock_comes_once_after_its_undo():
    board = training(apm=60)
    board.set_auto_lock(True)
    rows = board.engine.playfield.trainer.burst_rows
    play(board, rows * 1000 - 500, "soft_drop*20", 500, {"pieces": 1}).undo()
    assert play(board, 1).engine.playfield.incoming.rows() == rows


def test_a_hold_an_edit_and_a_change_of_rules_keep_the_meter_and_the_clock():
    board = play(training(apm=120, messiness=50), 5000)
    timed = standing(board)[3:5]
    for change in (lambda: play(board, "hold"), board.mirror, lambda: board.set_rules("modern"), board.undo):
        change()
        assert standing(board)[3:5] == timed
        assert board.engine.rules.garbage.messiness == 50


def test_retry_starts_the_same_garbage_again_and_clear_starts_other():
    board = training(**EVERYTHING)
    start = standing(board)
    move(play(board, 9000)).put_back()
    assert standing(board) == start
    play(board, 9000).clear_board()
    assert (grey_rows(board), board.engine.playfield.incoming.rows()) == (4, 0)
    assert standing(board)[0] != start[0]


def test_a_slider_that_is_dragged_makes_one_step():
    board = training(["JJJJ......"])
    for height in (1, 9, 15, 3):
        board.set_garbage("cheese", height)
    assert (grey_rows(board), len(board.history()[0])) == (3, 2)
    board.set_garbage("cheese", 0)
    assert (board.engine.state()["board"], board.can_undo) == (["JJJJ......"], False)


def test_a_kept_position_is_opened_under_the_same_training():
    board = training(cheese=2, apm=30)
    board.load(["JJJJ......"], "T")
    assert (grey_rows(board), board.mode.apm, board.engine.state()["board"][0]) == (2, 30, "JJJJ......")


def test_a_reopened_board_plays_on_as_it_would_have():
    board = training(**EVERYTHING)
    for _ in range(7):
        twin = stored_and_reopened(board)
        assert standing(move(play(twin, 1100))) == standing(move(play(board, 1100)))


def test_a_reopened_board_keeps_the_length_of_its_chain():
    board = training(["JJJJJJJJJ."] * 16, "I" * 9)
    for _ in range(4):
        move(board)
    assert stored_and_reopened(board).engine.playfield.chain == board.engine.playfield.chain == (4, 4)


def test_the_menu_sets_it_and_a_reload_keeps_it_and_retry_returns_to_its_start():
    visit = Visit().use("train", "practice", "menu").use("cheese", value=5).use("apm", value=60).use("resume")
    start = visit.state["board"]
    assert len(start) == 5 and "APM" in visit.text("stats") and "Burst in" in visit.text("goal")
    visit.wait(8000).tap("Space").wait(200).tap("Space").wait(200)
    again = Visit(store=visit.store).use("train", "practice")
    assert again.state["board"] == visit.state["board"] and len(again.state["board"]) > 8
    assert again.use("retry").state["board"] == start
    assert again.app.screen.board.mode.changes == {"cheese": 5, "apm": 60}


def test_a_board_from_a_release_keeps_its_key():
    stored = json.loads((FIXTURES / "practice-2.json").read_text())["boards"][0]
    assert BOARDS.read("key", stored).entry() == (fingerprint([*stored.values()]), stored)


def test_the_stored_form_opens():
    board = reopened(BOARDS.read("key", json.loads((FIXTURES / "practice-board-3.json").read_text())))
    playfield = board.engine.playfield
    assert board.mode.changes == EVERYTHING
    assert (playfield.chain, playfield.attack, playfield.incoming.rows(), playfield.due_at) == (
        (3, 3),
        19,
        2,
        2566,
    )


@pytest.mark.parametrize("junk", [None, -1, 2**60, 1.5, "?", True, [[]], [[0, 0, 0]]], ids=repr)
def test_damaged_garbage_is_refused(junk):
    board = json.loads((FIXTURES / "practice-board-3.json").read_text())
    for name in board["garbage"]:
        with pytest.raises((ValueError, *SHAPE_ERRORS)):
            BOARDS.read("key", board | {"garbage": board["garbage"] | {name: junk}})


@pytest.mark.parametrize(("options", "perfect_in"), [({}, 2), ({"cheese": 2}, 0), ({"apm": 60}, 0)])
def test_hint_promises_no_perfect_clear_that_garbage_would_spoil(options, perfect_in):
    board = play(training(["XXXXXX...."] * 2, "OO", **options), 8000)
    assert finish(suggest(board.engine)).perfect_in == perfect_in
