"""Custom rules are set up, named, kept and sent."""

import pytest

from blockdrop.app.features.custom_rules.kept_rules import KEPT_RULES
from blockdrop.modes.custom import Custom
from tests.support.browser_storage import Tab
from tests.support.manglings import MANGLINGS
from tests.support.saved_games import export
from tests.support.visit import Visit, playing

TEXT_MANGLINGS = [name for name, mangle in MANGLINGS.items() if isinstance(mangle("x"), str)]
AWKWARD_NAME = "50% & <b>é 雪=#1 %41."


def editor(**facts):
    return Visit(**facts).use("mode", value="custom").use("custom-set-up")


def kept_names(store):
    visit = editor(store=store)
    labels = [each["aria-label"] for each in visit.attributes() if each.get("id", "").startswith("delete-")]
    return [label.removeprefix("Delete ") for label in labels]


def mode_of(visit):
    return visit.app.screen.contest.setup.mode


def test_what_is_set_up_is_played_and_remembered():
    visit = (
        editor().use("goal", value="rows").type("rows-exact", "7").use("hold").use("gravity", value="instant")
    )
    expected = Custom(rows=7, hold=False, gravity="instant")
    assert mode_of(visit.use("play")) == mode_of(Visit(store=visit.store).use("play")) == expected


def test_a_number_out_of_range_is_refused_and_changes_nothing():
    visit = editor().type("lock_delay-exact", "99")
    assert "from 100 to 5000" in visit.text()
    assert visit.app.choice.current.mode == Custom()


def test_keeping_needs_a_name_and_asks_before_it_replaces():
    visit = editor().use("keep")
    assert "name first" in visit.kept["toast"]
    visit.type("name", "Fog").use("invisible", "keep", "hold", "keep")
    assert visit.screen == "question"
    assert mode_of(visit.use("cancel", "kept-0", "play")) == Custom(name="Fog", invisible=True)
    editor(store=visit.store).use("hold", "keep", "replace").type("name", "Mist").use("keep")
    assert kept_names(visit.store) == ["Fog", "Mist"]
    editor(store=visit.store).use("delete-0", "delete-it")
    assert kept_names(visit.store) == ["Mist"]


def test_each_kept_one_has_a_best_of_its_own():
    visit = editor().type("name", "Plain").use("keep").type("name", "Bare").use("hold", "keep", "play")
    score = visit.wait_for("playing").top_out().state["score"]
    text = editor(store=visit.store).text()
    assert f"Plain Guideline · No best yet Bare Guideline · Best {score}" in text
    assert Visit(store=visit.store).best("custom") == str(score)


@pytest.mark.parametrize("mangling", TEXT_MANGLINGS)
def test_a_link_as_people_send_it_gives_the_same_rules_and_name(mangling):
    visit = editor(site_url="https://example.org/g/").type("name", AWKWARD_NAME).use("deal", value="chance")
    friend = Visit()
    friend.send("opened", MANGLINGS[mangling](visit.use("copy-the-rules").kept["copy"]))
    assert mode_of(friend) == Custom(name=AWKWARD_NAME, deal="chance")


def test_a_friend_s_rules_can_be_kept_from_the_results():
    visit = playing("mode=custom&name=Theirs&previews=1").top_out().use("keep-these-rules", "keep")
    assert kept_names(visit.store) == ["Theirs"]


def test_a_backup_adds_its_kept_rules_to_those_here():
    there, here = (editor().type("name", name).use("keep") for name in ("There", "Here"))
    visit = Visit(store=here.store)
    visit.send("opened", export(Tab(there.store)))
    visit.wait(200).wait_for("menu")
    assert kept_names(here.store) == ["There", "Here"]


def test_the_stage_shows_only_what_the_rules_allow():
    visit = playing("mode=custom&hold=false&previews=0&invisible=true", touch=True).tap("Space").wait(500)
    assert "hold" not in [each.get("data-action") for each in visit.attributes("thumbs")]
    assert {slots for _well, _which, _pieces, slots, *_rest in visit.sent("previews")} == {0}
    assert not any(rows for _index, rows, _pieces in visit.sent("stack"))
    assert visit.top_out().sent("stack")[-1][1]


def test_rules_kept_by_a_later_release_stay_and_spoil_no_others():
    visit = editor().type("name", "Mine").use("keep")
    later = {"mode": "custom", "rules": "modern", "options": {"name": "Windy", "wind": 3}}
    visit.app.saves.documents.write(KEPT_RULES, {"later": later})
    editor(store=visit.store).type("name", "Also").use("keep")
    assert kept_names(visit.store) == ["Mine", "Also"]
    assert any('"wind":3' in text for text in visit.store.everything.values())


def test_a_kept_set_changes_the_rules_of_no_other_mode():
    visit = editor().type("name", "Fast").use("rules", value="modern").use("keep")
    visit.use("rules", value="simple").use("kept-0", "back")
    rules = {key: each.rules for key, each in Visit(store=visit.store).app.choice.by_mode.items()}
    assert (rules["custom"], rules["sprint"], rules["endless"]) == ("modern", "guideline", "simple")
    visit.use("custom-rules", value="simple").use("mode", value="sprint").use("rules", value="modern")
    assert visit.app.choice.by_mode["custom"].rules == "simple"


def test_a_name_that_is_too_long_stays_to_be_shortened():
    visit = editor().type("name", "x" * 31)
    assert "A name has at most 30 characters. That one has 31." in visit.text()
    assert [each["value"] for each in visit.attributes() if each.get("id") == "name"] == ["x" * 31]


def test_one_click_keeps_a_set_under_its_new_name():
    visit = editor().type("name", "Fog").use("keep")
    visit.send("typed", "name", "Mist")
    assert not [each for each in visit.attributes() if each.get("id") == "keep" and "aria-disabled" in each]
    assert kept_names(visit.use("keep").store) == ["Fog", "Mist"]
