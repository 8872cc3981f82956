"""TETR.IO's handling and garbage, to the tenth of a frame. Seed 1 deals O, J, I, L, S, T and Z."""

import json
import math

import pytest

from blockdrop.base.jobs import finish
from blockdrop.core.attack import ONE
from blockdrop.core.rules import EVERY_RULE_SET
from blockdrop.core.scoring import Chain
from blockdrop.play.events import GarbageRose, Locked
from blockdrop.tetrio.match import reading
from blockdrop.tetrio.options import RampsByFrame, ms_of, options_of
from tests.support.tetrio_files import FIRST_SEASON, LEAGUE, Keys, match_of, stacked


def outcomes(keys, kind=Locked):
    keys.options |= FIRST_SEASON
    side = finish(reading(json.dumps(match_of((keys, keys, 0))))).rounds[0].sides[0]
    return [each for each in side.outcomes if type(each) is kind]


def columns(keys):
    return [min(x for x, _y in each.piece.cells) for each in outcomes(keys)]


@pytest.mark.parametrize(("held", "column"), [(9.9, 3), (10, 2), (11.9, 2), (12, 1), (30, 0)])
def test_a_slide_starts_and_repeats_on_the_tenth(held, column):
    assert columns(Keys().down("moveLeft").wait(held).tap("hardDrop")) == [column]


@pytest.mark.parametrize(("cut_at", "column"), [(3.4, 2), (3.2, 3)])
def test_ten_frames_whose_parts_add_up_to_less_in_floating_point_are_not_yet_a_charge(cut_at, column):
    keys = Keys().wait(0.1).down("moveLeft").wait(cut_at).up("hold").wait(10 - cut_at)
    assert columns(keys.tap("hardDrop")) == [column]


def test_a_hoisted_key_starts_charged():
    assert columns(Keys(handling={"arr": 0}).down("moveLeft", hoisted=True).wait(0.1).tap("hardDrop")) == [0]


@pytest.mark.parametrize(("dcd", "column"), [(0, 0), (3, 3)])
def test_a_blocked_slide_is_cut_for_the_next_piece(dcd, column):
    keys = Keys(handling={"arr": 0, "dcd": dcd}).down("moveLeft").wait(20).tap("hardDrop", "hardDrop")
    assert columns(keys) == [0, column]


@pytest.mark.parametrize(("cancel", "column"), [(False, 0), (True, 1)])
def test_the_older_key_keeps_its_charge_unless_that_is_cancelled(cancel, column):
    keys = Keys(handling={"arr": 0, "cancel": cancel}).down("moveLeft").wait(20).tap("moveRight", "hardDrop")
    assert columns(keys) == [column]


@pytest.mark.parametrize(("safelock", "pieces"), [(True, 1), (False, 2)])
def test_a_piece_locks_after_thirty_frames_and_the_next_is_safe_for_seven(safelock, pieces):
    locked = outcomes(
        Keys(handling={"sdf": 41, "safelock": safelock}).down("softDrop").wait(35).tap("hardDrop")
    )
    assert (len(locked), locked[0].time) == (pieces, ms_of(309))


def test_fifteen_moves_on_the_ground_lock_a_piece():
    keys = Keys(handling={"sdf": 41}).tap("softDrop", *["moveLeft", "moveRight"] * 7)
    assert (len(outcomes(keys)), len(outcomes(keys.tap("rotateCW")))) == (0, 1)


def test_gravity_alone_brings_a_piece_down():
    assert [each.time for each in outcomes(Keys().wait(1100))] == [ms_of(10 * (2 + 20 * 50 + 31) - 1)]


@pytest.mark.parametrize(("frames", "rows"), [(19.9, []), (20, [3])])
def test_garbage_travels_from_its_confirmation(frames, rows):
    keys = Keys().attack(3).wait(15).confirm().wait(frames).tap("hardDrop")
    assert [each.rows for each in outcomes(keys, GarbageRose)] == rows


@pytest.mark.parametrize("has_crossed", [True, False])
def test_attacks_that_cross_cancel(has_crossed):
    keys = stacked(3, 60)
    sent = keys.figures["sent"]
    keys.attack(sent + 2, seen=0 if has_crossed else 99).confirm().wait(30).tap("hardDrop")
    assert 0 < sent <= 6
    assert [each.rows for each in outcomes(keys, GarbageRose)] == [2 if has_crossed else sent + 2]


def test_the_multiplier_grows_once_a_frame():
    ramps = RampsByFrame()
    for frame in (10_799, 10_800, 10_801, 12_300):
        each_tenth = {ramps.multiplier(ms_of(10 * frame + tenth)) for tenth in range(10)}
        assert each_tenth == {ONE + max(0, frame - 10_800) * 8000 // 60}


def test_a_room_s_own_surge_and_bonuses_are_followed():
    def attacks(**changed):
        rules = options_of({"version": 19, "seed": 1, **LEAGUE, **changed}, 0, is_match=True).rules
        clears = [("I", 1, {}), ("I", 4, {"dug": 1}), ("I", 1, {"emptied": True})]
        return [rules.judge(Chain(0, 6), *clear, None, **more)[0].attack for *clear, more in clears]

    assert attacks() == [5, 6, 6]
    assert attacks(b2bcharge_base=0, garbagespecialbonus=False, allclear_b2b=0) == [2, 5, 7]


def test_the_first_season_s_attack_is_its_formula():
    rules = EVERY_RULE_SET["first_season"]
    for streak in range(200):
        x = math.log(1 + 0.8 * streak)
        bonus = streak and math.floor(1 + x) + (streak > 1) * (1 + x % 1) / 3
        for combo in range(20):
            clear, _chain = rules.judge(Chain(combo, streak), "T", 2, "full")
            assert clear.attacks == (math.floor((4 + bonus) * (1 + combo / 4)),)
    clear, chain = rules.judge(Chain(2, 9), "I", 1, None, emptied=True, dug=1)
    assert (clear.attacks, chain) == ((1, 10), Chain(3, 0))
