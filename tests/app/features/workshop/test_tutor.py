"""Put it in my code: in any order, any number of times, and in code that the player has changed."""

import ast
from functools import reduce
from itertools import product

import pytest

from blockdrop import Game
from blockdrop.base.errors import PlayerError
from blockdrop.workshop.tutorial import STEPS, solution
from tests.app.features.workshop.test_workshop import bots_in, marked_line, workshop
from tests.support.own_bots import function_of

FIRST, LAST = solution(0), solution(len(STEPS))


def after(numbers, source=FIRST):
    return reduce(lambda code, number: STEPS[number - 1].made_in(code), numbers, source)


def plays(source):
    game = Game(seed=1)
    game.play(function_of(source)(game))
    return game.state()["pieces"] == 1


def test_the_steps_run_in_any_order_and_end_in_the_same_code():
    for source in {after(order) for length in (1, 2, 3, 4) for order in product((1, 2, 3, 4), repeat=length)}:
        assert plays(source) and after((4, 3, 2, 1), source) == LAST


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("12 * holes", "7.5*holes  # less"),
        ("10 * placement.attack", "placement.attack"),
        ("holes", "gaps"),
        ("range(9)", "range(8)"),
        ("tops", "columns"),
        ("(hold=True)", "( hold = True )"),
        ("    ", "\t"),
        ("    return rating\n", "    return -rating\n"),
    ],
)
def test_a_step_is_not_added_again_to_code_that_has_tuned_it(old, new):
    tuned = LAST.replace(old, new)
    assert tuned != LAST and after((1, 2, 3, 4), tuned) == tuned


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("    ", "  "),
        ("    ", "\t"),
        ("return rating", "return rating  # done"),
        ("    rating = 0\n", "    rating = 0\n    if placement.lines == 9:\n        return rating\n"),
        ("def rate(", "# holes += 1\n# game.placements()\ndef rate("),
    ],
)
def test_a_step_finds_its_place_however_the_code_is_laid_out(old, new):
    assert ast.dump(ast.parse(after([4], FIRST.replace(old, new)))) == ast.dump(
        ast.parse(LAST.replace(old, new))
    )


def test_the_first_step_goes_above_a_later_one_that_was_typed_in_first():
    typed = FIRST.replace("    return rating\n", STEPS[1].edits[0].new)
    assert after([1], typed) == solution(2)


@pytest.mark.parametrize(
    ("source", "line"),
    [
        (solution(1).replace("tops", "columns"), "tops = heights"),
        (FIRST.replace("placement)", "p)").replace("placement.", "p."), "def rate"),
    ],
)
def test_a_step_that_would_use_a_missing_name_is_refused(source, line):
    with pytest.raises(PlayerError, match=line):
        after([2], source)


def test_a_step_has_a_button_to_undo_it_until_the_code_changes():
    visit = workshop("# Mine\n" + FIRST).use("guide", value=2).use("take-the-step", "undo")
    assert bots_in(visit)[0].source == "# Mine\n" + FIRST
    assert "It is in your code" not in visit.text() and marked_line(visit) is None
    assert "Undo" not in visit.use("take-the-step").use("code", value=LAST).text()
