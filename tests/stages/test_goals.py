import pytest

from blockdrop.base.jobs import finish
from blockdrop.modes.stage import Stage
from blockdrop.replay.codec import decode, encode
from blockdrop.replay.playback import resume
from blockdrop.stages.playing import Figures, figures_of, setup_of, star_task, stars_for, task_of
from tests.support.stages import GAP, ONE_DROP, played

DROP = ("hard_drop", 500)


def stage(**fields):
    return Stage(**{"gravity": 0, "queue": "O" * 10} | fields)


def test_a_gem_moves_with_its_row_when_rows_clear_under_it_and_when_they_rise():
    rescue = stage(goal="rescue", board=["*.........", GAP, GAP], garbage=2)
    game = played(rescue, *DROP)
    assert game.contest.lead_well.playfield.marked == ((0, 0),)
    assert played(rescue, 2000, game=game).contest.lead_well.playfield.marked == ((0, 1),)


def test_a_rescue_is_won_with_its_last_gem_and_not_its_last_row():
    rescue = stage(goal="rescue", board=["*XXX..XXXX", GAP, "XXXX..XXX*", GAP, GAP, GAP])
    assert played(rescue, *DROP).contest.status == "playing"
    assert played(rescue, *DROP * 3).contest.status == "won"


def test_a_shape_is_won_when_filled_and_lost_as_soon_as_the_pieces_cannot_be_enough():
    shape = stage(goal="shape", board=["....??...."] * 4, queue="OO", deal="nothing")
    assert played(shape, *DROP * 2).contest.status == "won"
    state = played(shape, "left", *DROP).contest.state()
    assert (state["status"], state["pieces"]) == ("lost", 1)


def test_a_cell_of_a_shape_counts_even_if_its_row_clears():
    assert played(stage(goal="shape", board=["XXXX??XXXX"] * 2, pieces=1), *DROP).contest.status == "won"


def test_only_grey_rows_count_for_digging():
    board = ["IIII..IIII", "IIII..IIII"]
    assert played(stage(goal="grey-rows", count=2, board=[*board, GAP, GAP]), *DROP).contest.status == "won"
    assert played(stage(goal="grey-rows", board=[*board, "XXXXXXXXX."]), *DROP).contest.status == "playing"


@pytest.mark.parametrize(("limit", "steps"), [({"pieces": 2}, DROP * 2), ({"seconds": 3}, [3000])])
def test_a_limit_loses_the_game_just_as_it_is_reached(limit, steps):
    limited = stage(count=9, **limit)
    assert played(limited, *steps[: len(steps) // 2], 2499).contest.status == "playing"
    assert played(limited, *steps).contest.status == "lost"


def test_the_last_piece_may_win():
    assert played(stage(count=2, pieces=1, board=[GAP] * 2), *DROP).contest.status == "won"


def test_a_game_for_points_goes_on_to_its_limit_or_third_star_and_counts_even_if_it_tops_out():
    points = stage(goal="score", count=30, seconds=60, stars="score", two_stars=60, three_stars=9000)
    assert played(points, *DROP).contest.status == "playing"
    assert stars_for(points, figures_of(played(points, *DROP, 60_000).contest)) == 1
    assert stars_for(points, figures_of(played(points, *DROP * 30).contest)) == 2
    assert figures_of(played(points, 60_000).contest) is None
    assert played(points.setting("three_stars", 65), *DROP * 2).contest.status == "won"


@pytest.mark.parametrize(("seconds", "stars"), [(4, 0), (5, 1), (11, 2), (20, 3)])
def test_lasting_longer_earns_more_stars(seconds, stars):
    flood = stage(goal="survive", count=5, stars="seconds", two_stars=10, three_stars=20, rules="simple")
    contest = played(flood, 1000 * seconds, *["hard_drop", 1] * 30).contest
    assert (contest.is_over, stars_for(flood, figures_of(contest))) == (True, stars)


def test_a_star_is_earned_on_its_mark_as_the_clock_shows_it():
    timed = stage(stars="seconds", two_stars=60, three_stars=30)
    assert [stars_for(timed, Figures(1, ms, 0)) for ms in (30_999, 31_000, 61_000)] == [3, 2, 1]
    assert str(star_task(timed, 3)) == "Finish within 0:30."


def test_only_the_opponent_has_the_burden_and_one_round_decides():
    match = stage(goal="beat", opponent=3, burden=5, queue="")
    contest = played(match).contest
    assert [well.playfield.board.height for well in contest.wells] == [0, 5]
    assert (str(task_of(match)), played(match, *DROP * 30).contest.status) == ("Beat Rivet.", "lost")


def test_a_pattern_deals_the_same_each_try_unless_the_seed_is_0():
    fixed, free = (stage(queue="T,*p3", deal="nothing", seed=seed) for seed in (5, 0))
    assert len({setup_of(fixed, seed).queue for seed in range(9)}) == 1
    queues = {setup_of(free, seed).queue for seed in range(9)}
    assert len(queues) > 4 and {(each[0], len(each)) for each in queues} == {("T", 4)}


def test_its_replay_carries_the_stage_but_not_the_answer():
    game = played(ONE_DROP.setting("hint", "Drop it").setting("solution", "left right"), *DROP)
    replay = decode(encode(game.replay()))
    assert replay.setup.mode == ONE_DROP
    assert finish(resume(replay)).contest.state() == game.contest.state()
