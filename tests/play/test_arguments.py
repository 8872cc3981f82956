import copy
import json

import pytest

from blockdrop import Game, Handling
from blockdrop.play.seats import Seat, bot
from blockdrop.play.setup import Setup

BAD_GAME = {
    "rules": (["classic", "", None, 1, ["simple"]], "simple, guideline, modern"),
    "mode": (["Sprint", None, {}], "endless, marathon, sprint, ultra"),
    "seed": ([-1, 2**32, 1.0, "7", True, None, 10**5000], "0 to 4294967295"),
    "level": ([0, 16, 2.5, True], "1 to 15"),
    "board": (
        ["XXXX..XXXX", 5, ["X."], ["X" * 10], ["XXXX#.XXXX"], ["xxxx..xxxx"], [None], ["." * 10] * 41],
        "rows",
    ),
    "queue": (["TIQ", "t", "T I", ["T"], 0, "T" * 10_001], "IJLOSTZ"),
    "handling": ([{"das": 100}, (100, 0), 0], "a Handling"),
    "dig_rows": ([0, 11, 10.0], "10, 18, 100"),
}
BAD_HANDLING = {
    "das": ([0, 1001, 1.5, True, "100"], "1 to 1000"),
    "arr": ([-1, 501, float("nan")], "0 to 500"),
    "soft_drop": ([-1, 501, None], "0 to 500"),
    "das_cut": ([-1, 501, None], "0 to 500"),
    "drop_guard": ([-1, 501, None], "0 to 500"),
    "keep_charge": ([1, None, "yes"], "True, False"),
    "drop_before_slide": ([0], "True, False"),
}


@pytest.mark.parametrize("name", BAD_GAME | BAD_HANDLING)
def test_a_bad_argument_is_named_in_a_short_message_with_what_is_allowed(name):
    make, (values, allowed) = (Game, BAD_GAME[name]) if name in BAD_GAME else (Handling, BAD_HANDLING[name])
    for value in values:
        with pytest.raises(ValueError, match=f"^{name} must be .*{allowed}") as raised:
            make(**{name: value})
        assert len(str(raised.value)) < 140
        assert (raised.type, raised.value.args) == (ValueError, (str(raised.value),))


def test_a_mode_that_has_no_use_for_a_level_or_for_rows_to_dig_still_checks_them():
    assert Game(mode="ultra", level=9, dig_rows=18).state() == Game(mode="ultra").state()
    for name in ("level", "dig_rows"):
        with pytest.raises(ValueError, match=f"^{name} must be"):
            Game(mode="ultra", **{name: 99})


def test_an_option_of_no_mode_is_refused_and_so_is_a_mode_that_needs_a_date():
    with pytest.raises(ValueError, match=r"^dig has no option depth: it takes dig_rows$"):
        Game(mode="dig", depth=3)
    with pytest.raises(ValueError, match=r"^mode must be"):
        Game("modern", "daily")


def test_a_changed_handling_is_checked_like_a_new_one():
    assert Handling(das=90)._replace(arr=0) == copy.deepcopy(Handling(90, 0))
    with pytest.raises(ValueError, match=r"^das must be"):
        Handling()._replace(das=0)


@pytest.mark.parametrize("field", [{"hold": "X"}, {"hold": ""}, {"gravity": 1}, {"auto_lock": None}])
def test_the_rest_of_a_setup_is_checked(field):
    with pytest.raises(ValueError, match=f"^{next(iter(field))} must be"):
        Setup(**field).checked()


@pytest.mark.parametrize(
    ("seats", "name"),
    [
        ((bot(0),), "strength"),
        ((Seat("bot", strength=7),), "strength"),
        ((Seat(strength=3),), "strength"),
        ((Seat("cat"),), "kind"),
        ((Seat(name="two\nlines"),), "name"),
        ((), "the number of seats"),
        ((Seat(), Seat()), "the number of seats"),
    ],
)
def test_the_seats_are_checked(seats, name):
    with pytest.raises(ValueError, match=f"^{name} must be"):
        Setup(seats=seats).checked()


@pytest.mark.parametrize(
    ("method", "name", "values"),
    [
        ("press", "action", ["up", "", None, ["left"]]),
        ("release", "action", ["LEFT", 0]),
        ("tick", "ms", [-1, 16.7, 16.0, "16", None, True]),
    ],
)
def test_a_bad_call_changes_nothing(method, name, values):
    game = Game()
    for value in values:
        with pytest.raises(ValueError, match=f"^{name} must be"):
            getattr(game, method)(value)
    assert game.state() == Game().state()


def test_the_limits_themselves_are_allowed():
    for handling in (Handling(1, 0, 0), Handling(1000, 500, 500, 500, 500)):
        game = Game(seed=2**32 - 1, level=15, board=["." * 10] * 40, queue="T" * 10_000, handling=handling)
        game.tick(0)
        game.tick(10**30)
        assert game.state()["status"] == "lost"


def test_the_defaults():
    assert Game().state() == Game("guideline", "marathon", 0, 1, [], "", Handling()).state()


def test_the_state_is_plain_json_and_the_callers_own():
    rows = ["XXXX..XXXX"]
    game = Game(board=rows)
    state, text = game.state(), json.dumps(game.state())
    assert json.loads(text) == state
    for changed in (rows, state["board"], state["cells"][0], state["ghost"]):
        changed.clear()
    assert json.dumps(game.state()) == text


def test_a_copy_plays_on_by_itself():
    game = Game()
    twin = copy.copy(game)
    twin.press("hard_drop")
    assert (game.state(), twin.state()["pieces"]) == (Game().state(), 1)
