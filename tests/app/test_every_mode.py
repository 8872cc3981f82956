"""What a mode gets for being in the registry."""

import pytest

from blockdrop.app.links import link_to, read_link
from blockdrop.app.player.choice import GameChoice
from blockdrop.base.options import Choice, Name, Switch
from blockdrop.modes import MODES, undated_modes
from blockdrop.text import _, catalog
from tests.support.pseudo_language import english_in, pseudo_language
from tests.support.visit import Visit

OPTIONS = [(key, name) for key, mode in MODES.items() for name in mode.options]


def another_value(option):
    if isinstance(option, Choice):
        return list(option.choices)[-1]
    if isinstance(option, Switch):
        return not option.default
    return "Mine" if isinstance(option, Name) else option.span[1]


def to_the_results(visit):
    """A game that forgives a top-out is stopped instead."""
    visit.wait_for("playing")
    if not visit.app.screen.contest.setup.mode.forgives_top_out:
        while visit.state["status"] == "playing":
            visit.tap("Space").wait(120)
        return visit.wait_for("results")
    return visit.tap("Space").wait(600).tap("Space", "Escape").use("quit-to-menu").wait_for("results")


@pytest.mark.parametrize("key", MODES)
def test_it_is_played_from_the_menu_then_replayed_reviewed_and_shared(key):
    visit = Visit().use("mode", value=key).use("play")
    assert visit.app.screen.contest.setup.mode == MODES[key]()
    ending = to_the_results(visit).state
    assert str(MODES[key].title) in visit.text()
    assert visit.use("review").wait_for("review").use("back").screen == "results"
    code = visit.use("share").wait_for("share").use("copy").kept["copy"]
    friend = Visit(f"#replay={code}").wait_for("replay").use("position", value=500)
    assert friend.state == ending | {"screen": "replay"}


@pytest.mark.parametrize("key", MODES)
def test_it_has_no_text_that_cannot_be_translated(key, monkeypatch):
    monkeypatch.setattr(catalog, "in_use", pseudo_language())
    visit = Visit().use("mode", value=key)
    texts = [visit.use("records").text(), visit.use("back", "play").wait_for("playing").text("goal")]
    texts += [visit.text("stats"), to_the_results(visit).text(), visit.text("well-note")]
    texts += [visit.use("menu", "records").text(), *[said for (said,) in visit.sent("announce")]]
    assert english_in(" ".join(texts)) == []


@pytest.mark.parametrize("key", undated_modes())
def test_the_bot_can_be_watched_at_it(key):
    visit = Visit().use("train", "watch-the-bot").use("mode", value=key).use("watch").wait(4000)
    assert (visit.app.screen.contest.setup.mode.key, visit.state["pieces"] > 2) == (key, True)
    assert not any(name.startswith(("save:", "position-")) for name in visit.store.everything)


@pytest.mark.parametrize("key", MODES)
def test_the_help_explains_it(key):
    assert str(MODES[key].about) in Visit().use("how-to-play").text()


@pytest.mark.parametrize(("key", "name"), OPTIONS)
def test_each_option_goes_by_link_and_is_remembered_by_the_menu(key, name):
    choice = GameChoice(MODES[key](**{name: another_value(MODES[key].options[name])}), "modern")
    assert read_link(link_to(choice, "", 5).removeprefix("#")) == (choice, 5)
    visit = Visit()
    visit.app.choice.choose(choice)
    assert Visit(store=visit.store).use("play").app.screen.contest.setup.mode == choice.mode


@pytest.mark.parametrize(("key", "name"), OPTIONS)
def test_a_bad_option_in_a_link_is_named_with_what_is_allowed(key, name):
    visit = Visit(f"#mode={key}&{name}={'9' * 31}")
    assert visit.screen == "menu"
    assert f"{name} must be " in visit.text()


def test_with_too_many_options_for_the_menu_it_still_shows_the_ranked_one(monkeypatch):
    class Fussy(MODES["dig"]):
        fog = Switch(_("Fog"), False)

    monkeypatch.setitem(MODES, "dig", Fussy)
    visit = Visit().use("mode", value="dig")
    assert "Dig 10" in visit.text()
    assert "Your rules" not in visit.text()
    assert "Your rules" in visit.use("mode", value="custom").text()
