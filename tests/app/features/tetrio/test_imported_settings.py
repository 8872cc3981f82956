"""A TETR.IO settings file: what is shown, what accepting does, and that it then feels the same."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from blockdrop import Handling
from blockdrop.app.player.controls import DEFAULT_BINDINGS
from blockdrop.base.jobs import finish
from blockdrop.play.engine import Engine
from blockdrop.play.events import Locked
from blockdrop.tetrio.config import read_config
from blockdrop.tetrio.file import ACTIONS
from blockdrop.tetrio.match import reading
from tests.support.imports import ids
from tests.support.setups import setup_of
from tests.support.tetrio_files import Keys, settings_text, solo_of
from tests.support.visit import Visit, playing


def opened(text, visit=None):
    visit = visit or Visit()
    visit.send("opened", text, "config.ttc")
    return visit


def keys_of(visit):
    return visit.app.settings.bindings["keys"].controls


def test_it_shows_what_would_change_and_changes_nothing_until_accepted():
    visit = opened(settings_text())
    for row in ("Slide delay (DAS) 18 f 6.6 f", "Soft drop 6.7 × 20 ×", "Move left ← J"):
        assert row in visit.text()
    assert "Hard drop" not in visit.text()
    assert (keys_of(visit.use("cancel")), visit.app.settings.handlings) == (DEFAULT_BINDINGS["keys"], {})


def test_accepting_sets_every_rule_set_and_the_keys():
    visit = Visit()
    visit.app.settings.set_handlings({"modern": {"das": 70}})
    opened(settings_text(), visit).use("accept")
    expected = Handling(110, 0, 17, 33, 117, False, True, 20, True, True, "resume")
    assert {visit.app.settings.handling(rules, "keys") for rules in ("simple", "modern", "league")} == {
        expected
    }
    assert visit.app.settings.handlings["modern"] == {"das": 70}
    game = playing(store=visit.store)
    game.down("KeyJ")
    assert game.wait(112).column == 0
    assert "Nothing here would change" in opened(settings_text(), visit).text() and not ids(visit, "accept")


@pytest.mark.parametrize(
    ("style", "left", "turn"), [("guideline", "ArrowLeft", "KeyZ"), ("wasd", "KeyA", "ArrowLeft")]
)
def test_a_preset_s_keys_are_known_without_the_file(style, left, turn):
    keys = keys_of(opened(settings_text(style)).use("accept"))
    assert (keys["left"][0], keys["rotate_ccw"][0]) == (left, turn)
    assert len(every := [key for bound in keys.values() for key in bound]) == len(set(every))


def test_no_action_is_left_without_a_key_and_what_is_left_out_is_named():
    theirs = {"rotateCW": ["KEYI", "KEYP"], "rotateCCW": ["CONTROLLEFT"], "hold": ["KEYZ", "GAMEPAD_4"]}
    visit = opened(settings_text(keys=theirs, irs="hold", turbo=1))
    assert "here: ControlLeft, GAMEPAD_4." in visit.text() and "lacks: turbo, irs = hold." in visit.text()
    keys = keys_of(visit.use("accept"))
    assert (keys["rotate_cw"], keys["hold"], all(keys.values())) == (["KeyI", "KeyP"], ["KeyZ"], True)
    assert len(every := [key for bound in keys.values() for key in bound]) == len(set(every))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (settings_text()[:-9], "damaged or cut short"),
        (settings_text(das="slow"), "das = slow"),
        (settings_text(arr=-1), "arr = -1"),
        (settings_text(keys={"hold": [7]}), "damaged"),
        (settings_text(padding=" " * 500_000), "limit is 500 KB"),
    ],
    ids=lambda each: each[:20],
)
def test_a_bad_file_is_refused_with_its_cause(text, cause):
    visit = opened(text)
    assert (visit.screen, cause in visit.text(), visit.app.settings.handlings) == ("menu", True, {})


# Keys change every fourth frame, and a slide is due two frames from that, so no rounding can matter.
@given(
    st.fixed_dictionaries(
        {"das": st.sampled_from([6, 10]), "dcd": st.sampled_from([0, 2, 6]), "cancel": st.booleans()}
    ),
    st.lists(
        st.sampled_from(["moveLeft", "moveRight", "moveLeft", "moveRight", "hardDrop", "", ""]), max_size=30
    ),
)
def test_the_same_keys_put_the_pieces_where_they_go_there(handling, toggled):
    handling |= {"arr": 0}
    ours = read_config(json.dumps({"handling": handling})).handling
    engine = Engine(setup_of("league", queue="OJILSTZTOLJSIZ", handling=ours))
    keys, down = Keys(handling=handling), set()
    for key in [*toggled, "hardDrop"]:
        engine.advance_to(round(keys.wait(4).tenths * 5 / 3))
        if key and engine.playfield.pieces < 5:
            (keys.up if key in down else keys.down)(key)
            (engine.release if key in down else engine.press)(ACTIONS[key])
            down ^= {key}
    theirs = finish(reading(json.dumps(solo_of(keys)))).rounds[0].sides[0].outcomes
    assert [each.piece for each in engine.events if type(each) is Locked] == [each.piece for each in theirs]
