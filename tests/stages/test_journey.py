from itertools import pairwise
from typing import get_args

import pytest

from blockdrop.bot.pace import at_rate
from blockdrop.play.mode import Place
from blockdrop.stages.journey import CHAPTERS, JOURNEY, open_stages
from blockdrop.stages.playing import check_playable, figures_of, solved, stars_for
from blockdrop.stages.twists import TWISTS
from tests.support.stages import played
from tools.bench.journey import attempt

STAGES = JOURNEY.stages
# Strength, luck and pace. The weaker go first, as they think faster. The last is a very fast person's pace.
PLAYERS = [(4, 0, None), (5, 0, None), (3, 0, None), (6, 0, None), (6, 0, at_rate(3.5))]


def test_there_are_sixty_and_more_through_every_landscape_each_of_which_ends_in_a_match():
    assert len({each.id for each in STAGES}) == len({each.name for each in STAGES}) == len(STAGES) == 64
    assert sorted(each.place for each in CHAPTERS) == sorted(get_args(Place))
    rivals = [each.stages[-1].rivals[0].strength for each in CHAPTERS]
    assert rivals == sorted(rivals) and (rivals[0], rivals[-1]) == (1, 6)


def test_no_two_neighbours_have_the_same_goal():
    assert [(one.id, other.id) for one, other in pairwise(STAGES) if one.goal == other.goal] == []


def test_the_controls_are_taught_one_at_a_time_before_the_first_match():
    taught = [each.teaches for each in CHAPTERS[0].stages if each.teaches != "nothing"]
    assert list(dict.fromkeys(taught)) == ["hard_drop", "move", "turn", "soft_drop", "hold"]
    assert all(not each.hold for each in STAGES[: [each.teaches for each in STAGES].index("hold")])


@pytest.mark.parametrize("stage", [*STAGES, *TWISTS], ids=lambda each: each.name)
def test_its_three_stars_can_be_had(stage):
    check_playable(stage)
    games = (
        [figures_of(solved(stage).contest)] if stage.solution else (attempt(stage, *each) for each in PLAYERS)
    )
    assert any(stars_for(stage, game) == 3 for game in games)


@pytest.mark.parametrize("stage", STAGES[1:], ids=lambda each: each.id)
def test_only_the_first_is_cleared_by_dropping_each_piece_where_it_appears(stage):
    contest = played(stage, *["hard_drop", 500] * 60).contest
    assert (contest.is_over, figures_of(contest)) == (True, None)


def opened(stars):
    return [number for number, is_open in enumerate(open_stages([*stars, *[0] * 64][:64]), 1) if is_open]


def test_one_stage_can_be_skipped_but_not_two():
    assert opened([]) == [1, 2]
    assert opened([0, 1]) == [1, 2, 3]
    assert opened([3, 0, 3, 3, 0]) == [1, 2, 3, 4, 5]


def test_stars_open_the_next_landscape_even_past_a_match_that_was_lost():
    assert opened([1] * 8) == [*range(1, 9)]
    assert opened([2, 2, *[1] * 5, 0]) == [*range(1, 11)]
    assert opened([3] * 6) == [*range(1, 9)]


def test_two_stars_on_seven_stages_in_eight_open_the_whole_way():
    assert opened(([2] * 7 + [0]) * 8) == [*range(1, 65)]
