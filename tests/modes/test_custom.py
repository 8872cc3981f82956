import pytest

from blockdrop import Game
from blockdrop.modes.custom import Custom
from blockdrop.play.setup import Setup
from blockdrop.replay.recording import Recording
from blockdrop.saves.tables import table_of
from tests.support import stacker
from tests.support.browser_storage import BrowserStorage, Tab
from tests.support.saved_games import add
from tests.support.steps import at, play
from tests.support.whole_games import golden_ending, round_trip

GAP = "XXXX..XXXX"
EVERYTHING = {
    "name": "Zoë's: 100% 🌧",
    "goal": "rows",
    "rows": 5,
    "gravity": 2,
    "lock_delay": 900,
    "previews": 1,
    "hold": False,
    "deal": "chance",
    "garbage": 9,
    "backfire": 50,
    "cheese": 2,
    "apm": 10,
    "messiness": 30,
    "invisible": True,
}


def custom(**arguments):
    return Game("modern", "custom", **arguments)


def recorded(seed=1, **options):
    return stacker.play(Recording(Setup("modern", Custom(**options), seed), played_at=seed), 60)


@pytest.mark.parametrize(("gravity", "row"), [(0, 19), (1, 19), (5, 18), (60, 7), ("instant", 0)])
def test_gravity_is_in_rows_a_second(gravity, row):
    play(custom(gravity=gravity, queue="O"), 200, at(4, row))


def test_with_no_gravity_a_piece_falls_only_by_soft_drop_and_still_locks():
    play(custom(gravity=0, queue="O"), 10**9, at(4, 19), "+soft_drop", 2000, {"pieces": 1})


@pytest.mark.parametrize("delay", [100, 5000])
def test_lock_delay(delay):
    play(custom(gravity="instant", lock_delay=delay), delay - 1, {"pieces": 0}, 1, {"pieces": 1})


@pytest.mark.parametrize(("previews", "shown"), [(0, ""), (2, "IJ"), (5, "IJLOS")])
def test_previews(previews, shown):
    play(custom(previews=previews, queue="TIJLOSZ"), {"next": shown})


def test_hold_can_be_taken_away_between_pieces_too():
    play(custom(queue="TI"), "hold", {"piece": "I", "hold": "T"})
    game = Game("guideline", "custom", hold=False, queue="TI")
    play(game, "hold", {"piece": "T"}, "hard_drop", "hold", 100, {"piece": "I", "hold": None})


def test_only_bags_always_have_one_of_each():
    def first_six(deal, seed):
        state = custom(deal=deal, seed=seed).state()
        return state["piece"] + state["next"]

    assert all(len(set(first_six("bags", seed))) == 6 for seed in range(40))
    by_chance = [first_six("chance", seed) for seed in range(40)]
    assert sum(len(set(letters)) < 6 for letters in by_chance) > 30
    assert set("".join(by_chance)) == set("IJLOSTZ")


def test_garbage_rises_at_a_steady_rate():
    game = custom(garbage=2, gravity=0)
    assert [len(play(game, ms).state()["board"]) for ms in (1999, 1, 18_000)] == [0, 1, 10]
    play(custom(gravity=0), 10**6, {"board": []})


def test_an_invisible_stack_is_only_hidden_on_the_page():
    assert (Custom().hides_stack, Custom(invisible=True).hides_stack) == (False, True)
    assert play(custom(invisible=True), "hard_drop").state() == play(custom(), "hard_drop").state()


def test_goals():
    well = {"board": [GAP] * 12, "queue": "O" * 6}
    play(custom(rows=3, **well), "hard_drop", {"status": "playing"}, "hard_drop", {"status": "won"})
    play(custom(seconds=10), 60_000, {"status": "won", "time_ms": 10_000})
    play(custom(goal="time", gravity=0), 10**6, {"status": "won", "time_ms": 120_000})
    play(custom(**well), "hard_drop*6", {"status": "playing", "lines": 12, "level": 1})


@pytest.mark.parametrize(
    ("options", "figure"),
    [({"rows": 4}, "time_ms"), ({"seconds": 10}, "score"), ({}, "score"), ({"garbage": 1}, "time_ms")],
    ids=str,
)
def test_the_goal_decides_what_ranks(options, figure):
    entry = add(Tab(BrowserStorage()), recorded(**options)).entry
    assert (entry.result, entry.table.lowest_first) == (getattr(entry.summary, figure), "rows" in options)


def test_each_set_of_rules_has_its_own_best_whatever_it_is_called():
    store = BrowserStorage()
    games = recorded(1, rows=2, name="Mine"), recorded(2, rows=3), recorded(3, rows=2, name="Yours")
    mine, other, yours = (add(Tab(store), game).entry for game in games)
    tab = Tab(store)
    tab.history.follow(table_of(Setup("modern", Custom(rows=2))))
    assert {entry.id for entry in tab.settle().records.top(mine.table)} == {mine.id, yours.id}
    assert (mine.table.name, other.table.name) == tuple(f"custom/modern/goal=rows/rows={n}" for n in (2, 3))


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"name": "a" * 31}, "name must be one line of at most 30 characters"),
        ({"goal": "points"}, "goal must be one of none, rows, time"),
        ({"rows": 0}, "rows must be a whole number from 1 to 1000"),
        ({"seconds": 9}, "seconds must be a whole number from 10 to 3600"),
        ({"gravity": True}, "gravity must be one of 0, 1, 2, 3, 5, 10, 20, 30, 60, instant"),
        ({"lock_delay": 99}, "lock_delay must be a whole number from 100 to 5000"),
        ({"previews": 6}, "previews must be a whole number from 0 to 5"),
        ({"hold": "T"}, "hold must be one of True, False"),
        ({"deal": "bag"}, "deal must be one of bags, chance"),
        ({"garbage": -1}, "garbage must be a whole number from 0 to 60"),
        ({"backfire": 201}, "backfire must be a whole number from 0 to 200"),
        ({"cheese": 16}, "cheese must be a whole number from 0 to 15"),
        ({"apm": 1.5}, "apm must be a whole number from 0 to 200"),
        ({"messiness": 5}, "messiness must be one of auto, 0, 10, 20"),
        ({"invisible": 1}, "invisible must be one of True, False"),
        ({"goal": "time", "rows": 10}, "rows only goes with goal=rows"),
        ({"speed": 3}, "custom has no option speed: it takes name, goal, rows, seconds, gravity"),
    ],
)
def test_a_bad_option_is_named_with_what_is_allowed(options, message):
    with pytest.raises(ValueError, match=f"^{message}"):
        custom(**options)


def test_its_replay_has_every_option(tmp_path, capsys):
    rows, statistics = round_trip(recorded(**EVERYTHING), tmp_path, capsys)
    assert (rows["Result"], statistics["options"]) == ("won", EVERYTHING)
    assert all(f"{name}={value!r}" in rows["Options"] for name, value in EVERYTHING.items())


def test_its_golden_replay_ends_as_it_did(capsys):
    assert golden_ending("custom", capsys) == ("won", 25730, 2936, 15, 37)
