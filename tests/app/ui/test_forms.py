"""A form saves what was typed, however it is left, or says why not."""

import pytest

from tests.support.visit import Visit

DAS, ARR = "slide-delay-das-exact", "slide-interval-arr-exact"


def handling():
    return Visit().use("settings", "handling")


def saved(visit):
    return visit.app.settings.own_handling("guideline")


@pytest.mark.parametrize(
    "leave",
    [
        lambda visit: visit.tap("Escape"),
        lambda visit: visit.use("back"),
        lambda visit: visit.use("try"),
        lambda visit: visit.use("rules", value="modern"),
        lambda visit: visit.send("typed", ARR, "2"),
        lambda visit: visit.send("back"),
        lambda visit: visit.send("interrupt"),
        lambda visit: visit.send("link", "seed=1"),
    ],
)
def test_a_draft_is_kept_however_its_field_is_left(leave):
    visit = handling()
    for text in ("1", "12", "120"):
        visit.send("typed", DAS, text)
    assert saved(visit) == {}
    leave(visit)
    assert saved(visit) == {"das": 120}


def test_a_late_commit_leaves_the_next_field_s_draft_alone():
    visit = handling()
    visit.send("typed", DAS, "120")
    visit.send("typed", ARR, "2")
    assert not visit.send("commit", DAS)
    assert saved(visit) == {"das": 120}


def test_a_queue_and_a_hold_are_kept_by_escape():
    visit = Visit().use("train", "practice", "menu")
    visit.send("typed", "queue", "zso")
    visit.send("typed", "held", "i")
    game = visit.tap("Escape").state
    assert (game["screen"], game["piece"], game["next"][:2], game["hold"]) == ("practice", "Z", "SO", "I")


@pytest.mark.parametrize("text", ["0", "", "1.5", "-3", "²", "9" * 5000])
def test_a_refusal_stays_beside_its_field_until_that_is_set(text):
    visit = handling().type(DAS, text).type(ARR, "20").use("keep-the-charge")
    (field,) = (each for each in visit.attributes() if "aria-describedby" in each)
    assert (field["id"], "das" in saved(visit)) == (DAS, False)
    assert "from 1 to 1000" in visit.text()
    assert "from 1 to 1000" not in visit.use("slide-delay-das", value=90).text()


def test_a_refusal_is_told_when_its_screen_goes():
    visit = handling()
    visit.send("typed", DAS, "0")
    assert "from 1 to 1000" in visit.tap("Escape").kept["toast"]
    assert "from 1 to 1000" not in visit.use("handling").text()


def test_a_key_that_is_refused_leaves_it_listening():
    visit = Visit().use("settings", "controls", "add-hold").tap("ControlLeft", "Tab")
    assert "Choose another key" in visit.text()
    assert visit.tap("KeyJ").app.settings.bindings["keys"].action("KeyJ") == "hold"
    assert "Choose another key" not in visit.text()


def test_a_preset_or_a_reset_of_the_handling_can_be_undone():
    visit = handling().type(DAS, "83").use("competitive-preset", "reset-to-the-defaults")
    assert saved(visit.use("reset-to-the-defaults")) == {}
    assert saved(visit.use("rules", value="modern").use("undo")) == {"das": 83}
    assert "Undo" not in visit.text()


def test_a_reset_of_the_bindings_can_be_undone_until_they_change_again():
    visit = Visit().use("settings", "controls", "add-hold").tap("KeyJ").use("reset-to-the-defaults", "undo")
    assert visit.app.settings.bindings["keys"].action("KeyJ") == "hold"
    visit.use("reset-to-the-defaults", "hold-KeyC")
    assert "undo" not in [each.get("id") for each in visit.attributes()]
