import re
from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from blockdrop.play.engine import ACTIONS
from blockdrop.play.events import Locked, Pressed
from blockdrop.stages.lessons import LESSONS
from blockdrop.stages.playing import check_playable, figures_of, solved, stars_for, task_of
from tests.support.puzzles import MOVES, is_met, solutions
from tests.support.stages import played, taps_of

BY_ID = {lesson.id: lesson for lesson in LESSONS.stages}
every_lesson = pytest.mark.parametrize("lesson", LESSONS.stages, ids=BY_ID)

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


def test_ids_never_change_because_players_store_them():
    assert " ".join(BY_ID) == (
        "move turn quad hold tuck twist t-spin-single t-spin-double build-a-slot t-spin-triple combo "
        "back-to-back perfect-clear"
    )
    assert WITHOUT.keys() | SAME_ROWS.keys() == BY_ID.keys()


@every_lesson
def test_it_is_a_valid_game_in_whole_sentences_that_name_no_key(lesson):
    check_playable(lesson)
    task = str(task_of(lesson)) + lesson.words
    assert task.endswith(".") and lesson.hint.endswith(".")
    assert not re.search(r"\b(key|press|space|shift|arrow|button|tap)", task + lesson.hint, re.I)


@every_lesson
def test_a_player_solves_it_with_the_solution_and_no_sooner(lesson):
    *all_but_the_drop, _drop, _wait = taps_of(lesson.solution)
    game = played(lesson, *all_but_the_drop)
    assert game.contest.status == "playing"
    assert stars_for(lesson, figures_of(played(lesson, "hard_drop", game=game).contest)) == 3


@every_lesson
def test_the_solution_plays_itself_at_a_watchable_pace(lesson):
    contest = solved(lesson).contest
    assert contest.status == "won" and contest.time < 15_000
    taps = [e.time for e in contest.take_events()[0] if isinstance(e, Pressed) and e.action != "soft_drop"]
    assert all(later - earlier >= 250 for earlier, later in pairwise(taps))


@every_lesson
def test_just_dropping_fails(lesson):
    assert played(lesson, *["hard_drop", 400] * len(lesson.queue)).contest.status == "lost"


@pytest.mark.parametrize("name", WITHOUT)
def test_it_cannot_be_solved_without_its_technique(name):
    assert next(solutions(BY_ID[name]), None)
    assert next(solutions(BY_ID[name], **WITHOUT[name]), None) is None


@pytest.mark.parametrize("name", SAME_ROWS)
def test_clearing_rows_any_old_way_is_not_enough(name):
    lesson = BY_ID[name]
    ways = solutions(lesson.setting("goal", "rows").setting("count", SAME_ROWS[name] - 1), on_the_ground=())
    assert any(not is_met(lesson, clears) for _, clears in ways)


def test_the_slot_has_to_be_built():
    assert next(solutions(BY_ID["build-a-slot"].setting("queue", "T")), None) is None


def test_the_preview_shows_only_the_lessons_pieces_and_the_last_comes_out_of_hold():
    lesson = BY_ID["combo"]
    game = played(lesson)
    seen = [game.contest.lead_well.upcoming]
    for step in ("hold", "hard_drop", 400, "hard_drop", 400, "hard_drop", 400):
        seen.append(played(lesson, step, game=game).contest.lead_well.upcoming)
    assert seen == ["SZL", "ZL", "ZL", "L", "L", "", "", ""]
    state = played(lesson, "hold", game=game).contest.state()
    assert (state["piece"], state["hold"]) == ("T", None)


def test_nothing_falls_or_locks_by_itself():
    state = played(BY_ID["move"], *["soft_drop"] * 20, 60_000).contest.state()
    assert (state["status"], state["pieces"]) == ("playing", 0)


def test_topping_out_fails():
    tower = BY_ID["combo"].setting("board", ["...XXXX..."] * 19)
    assert played(tower, "hard_drop", 400).contest.status == "lost"


@settings(max_examples=60)
@given(
    st.sampled_from(LESSONS.stages),
    st.lists(st.sampled_from([*ACTIONS, "hold", "hard_drop", 60, 400]), max_size=40),
)
def test_no_other_piece_can_ever_be_played(lesson, steps):
    game, locked = played(lesson), ""
    for step in steps:
        state = played(lesson, step, game=game).contest.state()
        locked += "".join(each.piece.letter for each in game.take_events()[0] if isinstance(each, Locked))
        in_view = (state["piece"] or "") + (state["hold"] or "") + state["next"]
        assert sorted(locked + in_view) == sorted(lesson.queue)
