import subprocess
import sys
from pathlib import Path

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env

from blockdrop import Game
from blockdrop.gym import ID

pytestmark = pytest.mark.filterwarnings("error")


@pytest.mark.parametrize(
    "arguments", [{}, {"rules": "modern", "mode": "dig"}, {"mode": "custom", "previews": 0}]
)
def test_it_passes_gymnasium_s_own_check(arguments):
    check_env(gymnasium.make(ID, **arguments).unwrapped)


def test_every_action_in_the_mask_places_the_piece_where_its_number_says():
    env = gymnasium.make(ID, queue="TI")
    _, info = env.reset(seed=1)
    actions = np.flatnonzero(info["action_mask"])
    assert len(actions) == 34 + 17
    for action in actions:
        hold, _turns, row, column = np.unravel_index(action, (2, 4, 24, 10))
        env.reset(seed=1)
        seen, *_, info = env.step(action)
        rows, columns = np.nonzero(seen["board"][::-1])
        assert (len(rows), rows.min(), columns.min(), info["was_masked"]) == (4, row, column, False)
        assert seen["pieces"][1] == ("IJLOSTZ".index("T") + 1 if hold else 0)


@pytest.mark.parametrize("mode", ["marathon", "master"])
def test_the_mask_the_placements_and_the_step_agree_and_a_shape_has_one_number(mode):
    env = gymnasium.make(ID, mode=mode).unwrapped
    env.action_space.seed(1)
    _, info = env.reset(seed=1)
    for _ in range(150):
        assert set(np.flatnonzero(info["action_mask"])) == set(env.placements)
        for action, each in env.placements.items():
            hold, turns, row, column = np.unravel_index(action, (2, 4, 24, 10))
            assert (hold, row, column) == (each.hold, min(y for _, y in each.cells), each.cells[0][0])
            assert turns < {"O": 1, "I": 2, "S": 2, "Z": 2}.get(each.letter, 4)
        action = env.action_space.sample(info["action_mask"])
        chosen = env.placements[action]
        *_, ended, _, info = env.step(action)
        (lock,) = [each for each in env.game.events() if each["type"] == "lock"]
        assert (tuple(map(tuple, lock["cells"])), lock["spin"]) == (chosen.cells, chosen.spin)
        if ended:
            _, info = env.reset()


def test_the_reward_is_the_rows_cleared_and_a_spin_is_taken():
    env = gymnasium.make(ID, board=["XXXX......", "XXX...XXXX", "XXXX.XXXXX"], queue="T")
    env.reset()
    _, reward, ended, _, info = env.step(np.ravel_multi_index((0, 2, 0, 3), (2, 4, 24, 10)))
    assert (reward, ended) == (2, False) and info["score"] >= 1200


def test_masked_actions_drop_the_pieces_of_the_seed_s_game_until_it_is_lost():
    env, game = gymnasium.make(ID, rules="modern"), Game("modern", seed=5)
    _, info = env.reset(seed=5)
    ended = False
    while not ended:
        *_, ended, _, info = env.step(np.flatnonzero(info["action_mask"] == 0)[0])
        game.press("hard_drop")
        game.release("hard_drop")
        assert info["was_masked"] and env.unwrapped.game.state()["board"] == game.state()["board"]
    assert info["status"] == "lost" and not info["action_mask"].any()


def test_nothing_else_needs_gymnasium():
    program = "import blockdrop.cli; blockdrop.cli.build_parser(); print('fine'); import blockdrop.gym"
    done = subprocess.run(
        [sys.executable, "-S", "-c", program],
        cwd=Path(__file__).parents[1] / "game",
        capture_output=True,
        text=True,
    )
    assert done.stdout == "fine\n" and 'pip install ".[gym]"' in done.stderr


def stepped(env, most):
    """The infos of up to so many steps, each to the lowest place that covers no hole."""

    def cost(placement):
        columns = ["".join(row[x] for row in placement.board).lstrip(".") for x in range(10)]
        return 12 * sum(column.count(".") for column in columns) + sum(y for _x, y in placement.cells)

    env.reset(seed=1)
    infos, ended = [], False
    while len(infos) < most and not ended:
        places = env.unwrapped.placements
        *_, ended, _, info = env.step(min(places, key=lambda action: cost(places[action])))
        infos.append(info)
    return infos


@pytest.mark.parametrize("rules", ["simple", "guideline", "modern"])
@pytest.mark.parametrize(("pace", "ms"), [({}, 435), ({"pps": 5}, 200), ({"pps": 0.5}, 2000)])
def test_a_step_takes_game_time_at_the_stated_pace(rules, pace, ms):
    infos = stepped(gymnasium.make(ID, rules=rules, queue="OOOOO", **pace), 4)
    assert [each["time_ms"] for each in infos] == [ms, 2 * ms, 3 * ms, 4 * ms]


def test_the_clock_runs_out():
    infos = stepped(gymnasium.make(ID, rules="modern", mode="custom", seconds=10), 300)
    assert (len(infos), infos[-1]["status"], infos[-1]["time_ms"]) == (23, "won", 10_000)


def test_the_floor_rises():
    env = gymnasium.make(ID, rules="modern", mode="survival")
    stepped(env, 40)
    assert [each["rows"] for each in env.unwrapped.game.events() if each["type"] == "garbage"] == [1, 1]


@pytest.mark.parametrize(
    "game", [{"mode": "master"}, {"level": 15}, {"mode": "custom", "gravity": 60, "lock_delay": 100}]
)
def test_a_slow_step_under_fast_gravity_places_one_piece_where_it_was_told(game):
    env = gymnasium.make(ID, rules="modern", pps=0.1, **game).unwrapped
    env.reset(seed=2)
    for number in range(8):
        action = list(env.placements)[number * 5 % len(env.placements)]
        chosen = env.placements[action]
        env.step(action)
        (lock,) = [each for each in env.game.events() if each["type"] == "lock"]
        assert (tuple(map(tuple, lock["cells"])), lock["spin"]) == (chosen.cells, chosen.spin)


@pytest.mark.parametrize("pps", [0, 51, "2", None, float("nan")])
def test_a_bad_pace_is_named(pps):
    with pytest.raises(ValueError, match="pps must be"):
        gymnasium.make(ID, pps=pps)


def test_action_masks_picks_entries_and_the_mask_in_info_suits_sample():
    env = gymnasium.make(ID).unwrapped
    _, info = env.reset(seed=1)
    values = np.ones(env.action_space.n)
    values[~env.action_masks()] = 0
    assert set(np.flatnonzero(values)) == set(env.placements)
    assert env.action_space.sample(info["action_mask"]) in env.placements
