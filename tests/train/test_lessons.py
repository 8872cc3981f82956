import re
from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from blockdrop import Handling
from blockdrop.core.scoring import Clear
from blockdrop.play.engine import ACTIONS
from blockdrop.play.events import Locked, Pressed
from blockdrop.play.setup import Setup
from blockdrop.train.lessons import LESSONS, LessonAttempt, Objective
from tests.support.puzzles import MOVES, solutions
from tests.support.steps import play

BY_ID = {lesson.id: lesson for lesson in LESSONS}
every_lesson = pytest.mark.parametrize("lesson", LESSONS, ids=BY_ID)

# What is taken away to show that a lesson needs its technique.
NO_LAST_TURN = {"on_the_ground": MOVES}
WITHOUT = {
    "move": {"in_the_air": (), "on_the_ground": ()},
    "turn": {"in_the_air": MOVES, "on_the_ground": MOVES},
    "hold": {"hold": False},
    "tuck": {"on_the_ground": ()},
    "twist": NO_LAST_TURN,
    "t-spin-single": NO_LAST_TURN,
    "t-spin-double": NO_LAST_TURN,
    "build-a-slot": NO_LAST_TURN,
    "t-spin-triple": NO_LAST_TURN,
    "back-to-back": NO_LAST_TURN,
}
# These teach a result, so the same rows cleared in another way must not do.
SAME_ROWS = {"quad": 4, "combo": 3, "perfect-clear": 3}


def locks(board):
    return [event for event in board.take_events() if isinstance(event, Locked)]


def test_ids_never_change_because_players_store_them():
    assert " ".join(lesson.id for lesson in LESSONS) == (
        "move turn quad hold tuck twist t-spin-single t-spin-double build-a-slot t-spin-triple combo "
        "back-to-back perfect-clear"
    )
    assert WITHOUT.keys() | SAME_ROWS.keys() == BY_ID.keys()


@every_lesson
def test_it_is_a_valid_game_in_whole_sentences_that_name_no_key(lesson):
    Setup(board=lesson.board, queue=lesson.queue).checked()
    task, hint = str(lesson.task), str(lesson.hint)
    assert task.endswith(".") and hint.endswith(".")
    assert not re.search(r"\b(key|press|space|shift|arrow|button|tap)", task + hint, re.I)


@every_lesson
def test_a_player_solves_it_with_the_solution(lesson):
    attempt = LessonAttempt(lesson)
    for taps in lesson.solution:
        assert attempt.outcome is None
        play(attempt, *taps.replace("soft_drop", "soft_drop*20").split(), "hard_drop", 400)
    assert (attempt.outcome, attempt.showing_solution) == ("solved", False)


@every_lesson
@pytest.mark.parametrize("handling", [Handling(), Handling(1, 0, 0, 500, 500, True, True)])
def test_the_solution_plays_itself_at_a_watchable_pace(lesson, handling):
    attempt = play(LessonAttempt(lesson, handling), "+left", "+soft_drop", 50, "hard_drop")
    attempt.show_solution()
    attempt.take_events()
    while attempt.outcome is None and attempt.engine.time < 15_000:
        play(attempt, 16, "right")
    assert (attempt.outcome, attempt.showing_solution) == ("solved", True)
    taps = [e.time for e in attempt.take_events() if isinstance(e, Pressed) and e.action != "soft_drop"]
    assert all(later - earlier >= 250 for earlier, later in pairwise(taps))


def test_the_solution_is_the_same_in_one_long_step():
    slow, fast = LessonAttempt(BY_ID["back-to-back"]), LessonAttempt(BY_ID["back-to-back"])
    slow.show_solution()
    fast.show_solution()
    assert play(slow, *[10] * 1000).take_events() == play(fast, 10_000).take_events()


@every_lesson
def test_just_dropping_fails(lesson):
    assert play(LessonAttempt(lesson), *["hard_drop", 400] * len(lesson.queue)).outcome == "failed"


@pytest.mark.parametrize("name", WITHOUT)
def test_it_cannot_be_solved_without_its_technique(name):
    assert next(solutions(BY_ID[name]), None)
    assert next(solutions(BY_ID[name], **WITHOUT[name]), None) is None


@pytest.mark.parametrize("name", SAME_ROWS)
def test_clearing_rows_any_old_way_is_not_enough(name):
    lesson = BY_ID[name]
    ways = solutions(lesson._replace(goal=Objective(rows=SAME_ROWS[name] - 1)), on_the_ground=())
    assert any(not lesson.goal.is_met_by(clears) for _, clears in ways)


def test_the_slot_has_to_be_built():
    assert next(solutions(BY_ID["build-a-slot"]._replace(queue="T")), None) is None


def test_a_goal_wants_everything_in_one_clear():
    goal = Objective(rows=5, clear="Quad", back_to_back=True)
    assert goal.is_met_by([Clear(1, "full"), Clear(4, None, True)])
    assert not goal.is_met_by([Clear(4), Clear(1, "full", True)])
    assert not goal.is_met_by([Clear(4, None, True)])


def test_the_preview_shows_only_the_lessons_pieces():
    attempt = LessonAttempt(BY_ID["combo"])
    seen = [attempt.preview]
    for step in ("hold", "hard_drop", 400, "hard_drop", 400, "hard_drop", 400):
        seen.append(play(attempt, step).pieces_left)
    assert seen == ["SZL", "ZL", "ZL", "L", "L", "", "T", ""]
    play(attempt, "hold", {"piece": "T", "hold": None})


def test_after_the_outcome_nothing_plays_until_a_restart():
    attempt = play(LessonAttempt(BY_ID["move"]), "hard_drop", 5000, "hard_drop", {"piece": None, "pieces": 1})
    attempt.restart()
    play(attempt, {"piece": "O", "board": list(attempt.lesson.board)}, 60_000, "right*3", "hard_drop")
    assert attempt.outcome == "solved"


def test_a_restart_stops_the_solution():
    attempt = LessonAttempt(BY_ID["move"])
    attempt.show_solution()
    attempt.advance(1000)
    attempt.restart()
    play(attempt, 10_000, {"pieces": 0}, "right*3", "hard_drop")
    assert (attempt.outcome, attempt.showing_solution) == ("solved", False)


def test_topping_out_fails():
    tower = BY_ID["combo"]._replace(board=("...XXXX...",) * 19)
    assert play(LessonAttempt(tower), "hard_drop", 400).outcome == "failed"


@settings(max_examples=60)
@given(
    st.sampled_from(LESSONS), st.lists(st.sampled_from([*ACTIONS, "hold", "hard_drop", 60, 400]), max_size=40)
)
def test_no_other_piece_can_ever_be_played(lesson, steps):
    attempt, played = LessonAttempt(lesson), ""
    for step in steps:
        state = play(attempt, step).engine.state()
        played += "".join(lock.piece.letter for lock in locks(attempt))
        in_view = (state["piece"] or "") + (state["hold"] or "") + attempt.pieces_left
        assert sorted(played + in_view) == sorted(lesson.queue)
