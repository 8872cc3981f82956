import json
from pathlib import Path

import pytest

from blockdrop import Game
from blockdrop.app.features.custom_rules.kept_rules import KeptRules
from blockdrop.modes import MODES
from blockdrop.stages.twists import twist_on
from blockdrop.text import catalog
from tests.support.careers import TODAY, Career
from tests.support.languages import TAGS, VisitInLanguages, language

RELEASED = json.loads((Path(__file__).parents[1] / "fixtures" / "language-1.json").read_text())["settings"]
SLOTS = ["screen", "stats", "goal", "guide", "plate", "well-note", "thumbs", "stage-buttons"]

pytestmark = pytest.mark.usefixtures("back_to_english")


def words(tag, message):
    return language(tag).translations[message]


def choose_in_the_pause(visit, tag):
    return visit.tap("Escape").use("settings", "language").use(f"language-{tag}").use("back", "back")


def test_a_choice_shows_at_once_is_kept_and_can_be_left_to_the_browser_again():
    visit = VisitInLanguages(browsers="fr").use("settings", "language").use("language-ja")
    assert words("ja", "Language") in visit.text()
    assert "Deutsch" in visit.text() and "日本語" in visit.use("back").text()
    again = VisitInLanguages(store=visit.store, browsers="fr")
    assert words("ja", "Play") in again.text()
    assert words("fr", "Language") in again.use("settings", "language").use("language-system").text()


def test_the_released_setting_opens_and_one_from_a_later_release_spoils_nothing():
    visit = VisitInLanguages(store=Career().document("settings", RELEASED["data"]).store)
    assert words("pt-BR", "Play") in visit.text()
    later = Career().document("settings", RELEASED["data"] | {"language": "tlh"})
    visit = VisitInLanguages(store=later.store).use("settings", "language")
    assert (visit.kept["look"]["theme"], visit.sent("toast")) == ("light", [])
    assert [each["id"] for each in visit.attributes() if each.get("aria-pressed") == "true"] == [
        "language-system"
    ]


@pytest.mark.parametrize("link", [*[f"mode={key}" for key in MODES], "mode=sprint&players=2"])
def test_after_a_change_in_mid_game_the_page_is_as_if_it_had_begun_so(link):
    def shown(first):
        visit = VisitInLanguages(link, browsers=first, touch=True).wait_for("playing").wait(300).tap("Space")
        pause = choose_in_the_pause(visit, "de").text()
        visit.use("resume")
        slots = [(visit.text(slot), visit.attributes(slot)) for slot in SLOTS]
        others = {part: nodes for part, nodes in visit.kept.items() if isinstance(part, tuple)}
        return pause, slots, others, visit.state

    assert shown("ja") == shown("de")


def test_what_is_stored_and_sent_is_the_same_in_every_language(monkeypatch):
    monkeypatch.setattr("tests.support.visit.draw_id", lambda: "0123456789")

    def left_by(tag):
        visit = VisitInLanguages(browsers=tag).use("todays-twist").wait_for("playing").top_out()
        assert str(twist_on(TODAY).heading) in visit.text()
        visit.use("share").wait_for("share").use("copy", "save-as-a-file")
        return visit.store.everything, visit.sent("copy"), visit.sent("save_file"), visit.state

    english = left_by("en")
    for tag in TAGS:
        assert left_by(tag) == english


def test_a_twist_is_kept_under_the_name_that_the_player_saw():
    visit = VisitInLanguages(browsers="es").use("todays-twist").wait_for("playing").top_out()
    visit.use("menu", "records").use("list", value="recent").wait(100)
    visit.use(next(each["id"] for each in visit.attributes() if each.get("class") == "entry")).wait_for(
        "results"
    )
    visit.use("keep-these-rules", "keep")
    assert [each.mode.given_name for each in KeptRules(visit.app.saves).of("custom")] == [
        str(twist_on(TODAY).heading)
    ]


def test_the_python_api_stays_in_english():
    with pytest.raises(ValueError) as english:
        Game("modern", "custom", name="x" * 5000)
    catalog.use(language("de"))
    with pytest.raises(ValueError) as german:
        Game("modern", "custom", name="x" * 5000)
    assert str(german.value) == str(english.value)


@pytest.mark.parametrize("tag", TAGS)
@pytest.mark.parametrize("typed", ["7,5", "7.5", "７．５", "7,5 {unit}"])
def test_a_typed_number_may_have_either_decimal_mark_and_the_unit_as_it_is_shown(tag, typed):
    visit = VisitInLanguages(browsers=tag).use("settings", "handling").use("units", value="frames")
    visit.type("slide-delay-das-exact", typed.format(unit=words(tag, "frames\x04f")))
    (shown,) = [each["value"] for each in visit.attributes() if each.get("id") == "slide-delay-das-exact"]
    assert shown == f"7{language(tag).decimal_mark}5"
    assert f"125 {words(tag, 'ms')}" in visit.text()


@pytest.mark.parametrize(("tag", "first_day", "blanks"), [("de", "Mon", 4), ("ja", "Sun", 5)])
def test_the_calendar_s_week_starts_on_the_language_s_day(tag, first_day, blanks):
    visit = VisitInLanguages(browsers=tag).use("today").wait_for("today")
    nodes = [node for node in visit._walk("screen") if isinstance(node, list)]
    assert next(node[2] for node in nodes if node[0] == "th") == words(tag, f"weekday\x04{first_day}")
    assert [len(node) > 2 for node in nodes if node[0] == "td"].index(
        True
    ) == blanks  # the first was a Friday
