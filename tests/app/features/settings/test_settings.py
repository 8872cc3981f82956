import json
from pathlib import Path

import pytest

from blockdrop import Handling
from blockdrop.app.features.training.progress import TrainingProgress
from blockdrop.app.player.options import OPTIONS
from tests.support.browser_storage import BrowserStorage
from tests.support.visit import Visit, playing

DOCUMENTS = json.loads((Path(__file__).parents[3] / "fixtures" / "documents-1.json").read_text())


def store_with(documents):
    store = BrowserStorage()
    store.items = {f"blockdrop:{name}": json.dumps(document) for name, document in documents.items()}
    return store


def test_the_documents_of_version_1_open_whole():
    visit = Visit(store=store_with(DOCUMENTS))
    app, stored = visit.app, DOCUMENTS["settings"]["data"]
    assert {name: app.settings[name] for name in OPTIONS.keys() & stored.keys()} == {
        name: value for name, value in stored.items() if not isinstance(value, dict)
    }
    assert app.settings.handling("modern", "keys") == Handling(83, 0, 0, 17, 50, True, True)
    assert (app.settings.bindings["keys"].action("KeyJ"), app.settings.bindings["pad"].action("axis3-")) == (
        "left",
        "hold",
    )
    assert (app.choice.current.mode.key, app.choice.current.rules) == ("dig", "modern")
    assert [app.choice.by_mode[key].mode.values for key in ("marathon", "endless", "dig", "versus")] == [
        {"level": 7},
        {"level": 7},
        {"dig_rows": 18},
        {"strength": 4},
    ]
    assert (TrainingProgress(app.saves).solved, TrainingProgress(app.saves).misses) == (
        ["move", "quad"],
        {"TR0": 3},
    )
    assert visit.sent("toast") == []


@pytest.mark.parametrize(
    "damage",
    [
        {"theme": "<b>"},
        {"previews": True},
        {"handling": {"modern": {"das": 0}}},
        {"keys": {"left": "KeyJ"}},
        {"pad": 3},
    ],
)
def test_a_damaged_setting_is_named_once_and_spoils_no_other(damage):
    visit = Visit(
        store=store_with(DOCUMENTS | {"settings": {"version": 1, "data": {"grid": False} | damage}})
    )
    assert "damaged" in visit.kept["toast"]
    assert (visit.app.settings["theme"], visit.app.choice.current.mode.key) == ("system", "dig")
    later = Visit(store=visit.store)
    assert (later.app.settings["grid"], later.sent("toast")) == (False, [])


def slides(visit):
    settings = Visit(store=visit.store).app.settings
    return [settings.handling(rules, "keys")[:2] for rules in ("guideline", "modern", "simple")]


def test_handling_holds_under_every_rule_set():
    visit = Visit().use("settings", "handling", "competitive-preset")
    assert slides(visit) == [(100, 0)] * 3
    assert slides(visit.use("rules", value="modern").use("slide-delay-das", value=90)) == [(90, 0)] * 3
    assert visit.use("reset-to-the-defaults").app.settings.handling("simple", "keys") == Handling()


def test_handling_can_be_parted_and_joined_again_and_that_undone():
    visit = Visit().use("settings", "handling").use("slide-delay-das", value=90).use("shared")
    visit.use("rules", value="modern").use("competitive-preset")
    assert slides(visit) == [(90, None), (100, 0), (90, None)]
    assert slides(visit.use("slide-delay-das", value=80).use("shared")) == [(80, 0)] * 3
    assert slides(visit.use("undo")) == [(90, None), (80, 0), (90, None)]
    later = Visit(store=visit.use("shared").store).use("settings", "handling").use("rules", value="modern")
    assert slides(later.use("shared")) == [(90, None), (80, 0), (90, None)]


def test_a_typed_number_out_of_range_is_refused_by_name():
    visit = Visit().use("settings", "handling").type("slide-interval-arr-exact", "501")
    assert "Slide interval (ARR) takes a whole number from 0 to 500" in visit.text()
    assert visit.app.settings.own_handling("guideline") == {}


def test_the_well_beside_the_settings_uses_them_at_once():
    visit = (
        Visit()
        .use("settings", "handling")
        .use("slide-delay-das", value=20)
        .use("slide-interval-arr", value=0)
    )
    visit.use("try").down("ArrowLeft")
    assert visit.wait(60).column == 0
    assert visit.tap("Escape").screen == "handling"
    assert visit.tap("Escape").screen == "settings"


def test_a_clash_is_shown_on_both_actions_and_a_reset_ends_it():
    visit = Visit().use("settings", "controls", "add-hold").tap("KeyZ")
    assert "Z is also set for Hold" in visit.text()
    assert "Z does Turn counterclockwise instead" in visit.text()
    assert "Clash" not in visit.use("reset-to-the-defaults").text()


def test_the_help_shows_the_bindings_of_the_moment():
    visit = Visit().use("settings", "controls", "hard_drop-Space", "add-hard_drop").tap("KeyV")
    assert "Hard drop V " in visit.use("back", "back", "how-to-play").text()


def test_blocked_storage_is_mentioned_once_and_never_over_the_well():
    visit = playing(store=BrowserStorage(capacity=0)).tap("Space", "Space")
    assert visit.sent("toast") == []
    visit.top_out().use("play-again").wait_for("playing").top_out()
    assert ["blocking storage" in text for (text,) in visit.sent("toast")] == [True]


def test_another_tab_s_settings_are_picked_up():
    here = Visit()
    Visit(store=here.store).tap("KeyM")
    here.send("stored_elsewhere", "blockdrop:settings")
    assert here.kept["volumes"]["muted"] is True


def test_league_has_the_handling_of_modern_until_it_is_given_its_own():
    visit = Visit()
    settings = visit.app.settings
    settings.set_handlings({"modern": {"arr": 0}})
    assert (settings.own_handling("league"), settings.own_handling("guideline")) == ({"arr": 0}, {})
    settings.set_handling("league", {})
    reopened = Visit(store=visit.store).app.settings
    assert (reopened.own_handling("league"), reopened.own_handling("modern")) == ({}, {"arr": 0})


def test_league_still_follows_modern_once_the_handlings_are_parted():
    visit = (
        Visit().use("settings", "handling", "shared").use("rules", value="modern").use("competitive-preset")
    )
    assert visit.app.settings.own_handling("league") == visit.app.settings.own_handling("modern") != {}


def test_restart_on_a_fault_is_off_until_it_is_set_under_handling():
    visit = Visit()
    assert visit.app.settings["restart_on_fault"] is False
    visit.use("settings", "handling", "restart-on-fault")
    assert Visit(store=visit.store).app.settings["restart_on_fault"] is True
