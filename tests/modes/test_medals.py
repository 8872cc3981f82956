import pytest

from blockdrop.app.medals import earned_by
from blockdrop.core.rules import RULE_SETS
from blockdrop.modes import MODES
from blockdrop.play.medals import BRONZE, DIAMOND, GOLD, NO_MEDAL, PLATINUM, RUBY, SILVER
from blockdrop.play.rankings import Outcome
from blockdrop.saves.tables import variants
from blockdrop.stages.twists import TWISTS


def test_every_ranked_mode_but_custom_has_three_medals_and_sprint_has_six():
    counts = {key: len(kind().medal_targets("modern")) for key, kind in MODES.items()}
    assert {key: count for key, count in counts.items() if count != 3} == {"zen": 0, "custom": 0, "sprint": 6}


@pytest.mark.parametrize("rules", RULE_SETS)
def test_only_a_sprint_of_forty_rows_has_marks_beyond_gold(rules):
    earned = [
        earned_by(MODES["sprint"](), rules, ms) for ms in (60_001, 60_000, 45_001, 45_000, 30_001, 30_000)
    ]
    assert earned == [GOLD, PLATINUM, PLATINUM, RUBY, RUBY, DIAMOND]
    others = MODES["sprint"](rows=20), MODES["sprint"](rows=100), MODES["daily"]()
    assert {earned_by(mode, rules, 1000) for mode in others} == {GOLD}


@pytest.mark.parametrize("key", sorted(MODES.keys() - {"zen", "custom", "versus", "battle"}))
def test_each_medal_is_earned_at_its_target_and_not_just_short_of_it(key):
    for mode in variants(MODES[key]):
        worse = 1 if mode.to_win().ranking.lowest_first else -1
        for rules in RULE_SETS:
            results = [target.result for target in mode.medal_targets(rules)[:GOLD]]
            assert [earned_by(mode, rules, each) for each in results] == [BRONZE, SILVER, GOLD]
            assert [earned_by(mode, rules, each + worse) for each in results] == [NO_MEDAL, BRONZE, SILVER]
            assert earned_by(mode, rules, None) == NO_MEDAL


@pytest.mark.parametrize("key", ["versus", "battle"])
def test_a_match_goes_by_whom_you_beat_however_long_it_took(key):
    medals = [earned_by(mode, "modern", 10**9) for mode in variants(MODES[key])]
    assert medals == [BRONZE, BRONZE, SILVER, GOLD, GOLD, GOLD]


def test_master_goes_by_the_grade_however_late_it_came():
    mode = MODES["master"]()
    results = [
        mode.to_win().ranking.result(Outcome("lost", 0, 0, grade, 10**7)) for grade in (0, 1, 3, 4, 6, 7)
    ]
    assert [earned_by(mode, "modern", each) for each in results] == [0, 1, 1, 2, 2, 3]


def test_the_twists_keep_their_tables_since_streaks_are_read_from_them():
    assert [each.custom.table(each.rules).removeprefix("custom/guideline/") for each in TWISTS] == [
        "goal=time/hold=False",
        "goal=time/previews=0",
        "goal=time/deal=chance",
        "garbage=2",
        "goal=time/gravity=20/lock_delay=1000",
        "goal=time/seconds=60/invisible=True",
        "goal=time/seconds=60/gravity=0",
    ]
