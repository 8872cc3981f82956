"""What was played in a release opens whole in this page, while the old tab is still open and in use."""

import shutil

import pytest
from playwright.sync_api import expect

from tests.browser.driving import click, play_tidily, press, start, until
from tests.browser.stores import stored
from tests.browser.visits import another_tab, lose_a_game, top_ten, until_moved
from tests.support.releases import release
from tools.instruments import HELD_CLOCK
from tools.releases import RELEASES

pytestmark = pytest.mark.release

ZEN = "rules=modern&mode=zen"


@pytest.fixture
def update(open_game, site, tmp_path):
    """Opens a release. What it returns beside that page opens this build at the same address."""
    file = tmp_path / "index.html"

    def update(commit):
        shutil.copy(release(commit), file)
        old = open_game(url=file.as_uri(), init_script=HELD_CLOCK)

        def new_tab():
            shutil.copy(site / "index.html", file)
            return another_tab(old)

        return old, new_tab

    return update


def set_look(page, *controls):
    page.bring_to_front()
    click(page, "#settings", "#look", *controls, "#back", "#back")


def clear_rows_in_zen(page):
    page.bring_to_front()
    start(page, ZEN)
    game = play_tidily(page, 12)
    press(page, "Escape")
    click(page, "#quit-to-menu", "#menu")
    assert game["lines"] > 0
    return game


def has_look(page, **look):
    for name, value in look.items():
        expect(page.locator("html")).to_have_attribute(f"data-{name}", value)


@pytest.mark.parametrize("commit", RELEASES)
def test_settings_and_games_open_whole_and_the_old_tab_costs_nothing(update, commit):
    old, new_tab = update(commit)
    scores = [lose_a_game(old)]
    set_look(old, "#theme-dark")
    click(old, "#settings", "#handling", "#competitive-preset", "#back", "#back")

    new = new_tab()
    has_look(new, theme="dark")
    set_look(new, "#colours-original")
    click(new, "#mode-zen")
    set_look(old, "#patterns")
    scores.append(lose_a_game(old, "left"))
    until_moved(old)
    has_look(old, theme="dark")
    has_look(new, theme="dark", patterns="true", palette="original")

    page = new_tab()
    has_look(page, theme="dark", patterns="true", palette="original")
    expect(page.locator("#mode-zen")).to_have_attribute("aria-checked", "true")
    click(page, "#mode-marathon")
    assert top_ten(page) == sorted(scores)
    click(page, "#settings", "#handling")
    expect(page.locator("#slide-interval-arr-exact")).to_have_value("0")
    assert not [key for key in stored(page) if key.startswith("aside:")]


def test_zen_practice_bots_kept_rules_and_names_open_whole_and_go_on_in_both_tabs(update):
    old, new_tab = update(RELEASES[1])
    rows = clear_rows_in_zen(old)["lines"]
    click(old, "#mode-custom", "#custom-set-up")
    old.fill("#name", "Fog")
    old.keyboard.press("Tab")
    click(old, "#keep", "#back", "#friends", "#two-players")
    old.fill("#name-0", "Ann")
    old.keyboard.press("Tab")
    click(old, "#back", "#back", "#train", "#practice")
    board = press(old, "left", "hard_drop")["board"]
    click(old, "#menu", "#leave", "#workshop")
    old.fill("#code", "# mine")

    new = new_tab()
    rows += clear_rows_in_zen(new)["lines"]
    old.bring_to_front()
    old.fill("#code", "# mine, and more")
    click(old, "#back", "#back")
    latest = clear_rows_in_zen(old)

    for page in (new, new_tab()):
        page.bring_to_front()
        expect(page.locator("#mode-zen .best")).to_have_text(f"{rows + latest['lines']} rows")
    click(page, "#custom-set-up")
    expect(page.locator("#kept-0")).to_contain_text("Fog")
    click(page, "#back", "#friends", "#two-players")
    expect(page.locator("#name-0")).to_have_value("Ann")
    click(page, "#back", "#back", "#train", "#workshop")
    until(page, "document.getElementById('code')?.value === '# mine, and more'")
    assert click(page, "#back", "#practice")["board"] == board
