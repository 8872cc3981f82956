"""The menu, links, whole games to a win and a loss, and how the stage fits its window."""

import pytest
from playwright.sync_api import expect

from blockdrop import Game
from blockdrop.app.input.carry_over import DOUBLE_MS
from tests.browser.driving import (
    COUNTDOWN_MS,
    best_on_the_menu,
    chosen_mode,
    click,
    focused,
    follow_link,
    play_tidily,
    press,
    run,
    screen_of,
    see_results,
    stack_up,
    start,
    until,
    wait_for,
)
from tools.instruments import HELD_CLOCK

HOLD_BACK_PYTHON = """
const mayStart = new Promise((go) => (window.letPythonStart = go));
for (const name of ["instantiate", "instantiateStreaming", "compile", "compileStreaming"]) {
  const real = WebAssembly[name];
  WebAssembly[name] = (...given) => mayStart.then(() => real(...given));
}
"""


def offered(page):
    rules = page.locator(".rules [aria-checked=true] >> visible=true")
    return chosen_mode(page).text_content(), rules.text_content()


def test_a_first_visit_offers_marathon_with_simple_endless_one_step_away(page):
    assert offered(page) == ("Marathon", "Guideline")
    press(page, "ArrowLeft")
    assert offered(page) == ("Endless", "Simple")
    expect(page.get_by_text("Short and friendly").first).to_be_visible()
    game = press(page, "ArrowUp", "ArrowUp", "ArrowUp", "ArrowDown", "Enter")
    assert (game["screen"], game["level"]) == ("countdown", 3)
    assert run(page, COUNTDOWN_MS)["screen"] == "playing"


def test_the_menu_works_by_mouse_and_keys_carry_on_from_there(page):
    click(page, "#mode-sprint", "[data-value=modern]")
    assert offered(page) == ("Sprint", "Modern")
    click(page, "#mode-marathon", "[aria-label='Next Starting level']")
    press(page, "ArrowUp")
    assert press(page, "Enter")["level"] == 3
    press(page, "KeyP")
    expect(page.get_by_text("Marathon · Modern")).to_be_visible()


def test_arrows_and_enter_work_again_after_a_game(page):
    press(page, "Enter", "Escape", "ArrowDown", "ArrowDown", "Enter", "ArrowRight")
    assert offered(page) == ("Sprint", "Guideline")
    assert press(page, "Enter")["screen"] == "countdown"


def test_the_menu_answers_while_loading_and_the_choice_is_remembered(open_game):
    page = open_game(wait=False, init_script=HELD_CLOCK + HOLD_BACK_PYTHON)
    expect(page.locator("#play")).to_be_focused(timeout=60_000)
    for key in ("ArrowLeft", "ArrowUp", "ArrowUp"):
        page.keyboard.press(key)
    click(page, "[data-value=modern]")
    assert offered(page) == ("Endless", "Modern")
    press(page, "Enter", "Enter")
    expect(page.locator("#progress")).to_be_visible()
    page.evaluate("letPythonStart()")
    assert wait_for(page, "countdown")["level"] == 3
    press(page, "KeyP")
    expect(page.get_by_text("Endless · Modern")).to_be_visible()

    page.reload()
    assert offered(page) == ("Endless", "Modern")
    expect(page.locator("#endless-level")).to_have_text("3")


def test_a_link_starts_its_game(open_game):
    page = open_game("rules=simple&mode=endless&seed=7&level=3", init_script=HELD_CLOCK)
    assert run(page, COUNTDOWN_MS) == Game("simple", "endless", 7, 3).state() | {"screen": "playing"}
    assert start(page, "seed=7") == Game(seed=7).state() | {"screen": "playing"}


def test_a_bad_link_gets_the_menu_and_a_message_naming_the_parameter(page):
    links = {
        "rules=classic": "rules",
        "mode=golf": "mode",
        "seed=-1": "seed",
        "seed=4294967296": "seed",
        "seed=1.5": "seed",
        "level=16": "level",
        "level=": "level",
        "mode=dig&dig_rows=11": "dig_rows",
        "mode=versus&strength=9": "strength",
        "speed=3": "speed",
        "seed=1&seed=2": "seed",
        "mode=<b>bold</b>": "<b>bold</b>",
    }
    for link, named in links.items():
        assert follow_link(page, link)["screen"] == "menu"
        expect(page.locator(".problem")).to_contain_text(named)
    assert press(page, "Enter")["screen"] == "countdown"


def test_a_sprint_is_won_recorded_and_raced_against(page):
    click(page, "#mode-sprint", "[data-value=modern]", "#play")
    run(page, COUNTDOWN_MS + 700)
    expect(page.locator("#goal")).to_contain_text("40")
    assert play_tidily(page)["status"] == "won"
    assert press(page, "hard_drop", "Enter")["screen"] == "ending", "a hurried key doesn't skip the results"
    see_results(page)
    expect(page.locator(".headline")).to_have_text("0:00.700")
    expect(page.locator(".ribbon")).to_have_text("Personal best")
    click(page, "#all-the-figures")
    for figure in ("Pieces a second", "Keys a piece", "Attack a minute", "Best combo", "Extra presses"):
        expect(page.locator(".columns .figures")).to_contain_text(figure)
    page.focus("#play-again")

    press(page, "Enter")
    run(page, COUNTDOWN_MS + 900)
    assert play_tidily(page, 10)["lines"] > 0
    run(page, 0)
    expect(page.locator("#goal .split")).to_contain_text("+")
    press(page, "Escape")
    click(page, "#quit-to-menu")
    expect(best_on_the_menu(page)).to_have_text("0:00.700")
    click(page, "#records", "button.entry", "#replay")
    assert run(page, 800)["status"] == "won"


def test_a_won_marathon_offers_to_keep_going(page):
    start(page, "rules=modern&mode=marathon&level=15&seed=1")
    assert play_tidily(page)["status"] == "won"
    won = see_results(page)
    assert focused(page) == "keep-going"
    press(page, "Enter")
    game = run(page, COUNTDOWN_MS)
    assert (game["screen"], game["level"], game["board"]) == ("playing", 16, won["board"])
    assert stack_up(page)["status"] == "lost"
    see_results(page)
    expect(page.locator("#keep-going")).to_have_count(0)
    click(page, "#menu", "#records", "#list-recent")
    expect(page.locator("button.entry")).to_have_count(1)


def test_a_lost_game_shows_its_results_and_plays_again(page):
    press(page, "Enter")
    run(page, COUNTDOWN_MS)
    lost = stack_up(page)
    see_results(page)
    expect(page.locator("#panel h1")).to_have_text("Topped out")
    expect(page.locator(".headline")).to_have_text(f"{lost['score']:,}")
    expect(page.locator("#announcer")).to_contain_text("Topped out")
    game = press(page, "Enter")
    assert (game["screen"], game["pieces"]) == ("countdown", 0)


def test_a_chosen_seed_sets_no_best_and_the_daily_game_repeats(page):
    start(page, "seed=1")
    stack_up(page)
    see_results(page)
    click(page, "#menu")
    expect(best_on_the_menu(page)).to_have_text("–")
    daily = click(page, "#mode-daily", "#play")
    assert press(page, "KeyR") == daily == follow_link(page, "mode=daily")


def test_the_help_scores_the_chosen_rules_and_scrolls_by_arrows(page):
    page.set_viewport_size({"width": 500, "height": 400})
    click(page, "#how-to-play")
    expect(page.get_by_role("rowheader", name="T-spin Mini")).to_have_count(2)  # points, and attack
    press(page, *["ArrowDown"] * 3)
    assert page.evaluate("document.getElementById('panel').scrollTop") > 0
    press(page, "Escape")
    click(page, "[data-value=simple]", "#how-to-play")
    expect(page.get_by_role("rowheader", name="T-spin Mini")).to_have_count(0)


def test_every_screen_opens_and_closes_by_keyboard_alone(page):
    def enter(*controls):
        for control in controls:
            for _ in range(30):
                if focused(page) == control:
                    break
                page.keyboard.press("Tab")
            assert focused(page) == control
            assert page.evaluate("getComputedStyle(document.activeElement).outlineStyle") != "none"
            run(page, DOUBLE_MS)
            press(page, "Enter")
        return screen_of(page)

    def there_and_back(**screens):
        origin = screen_of(page)
        for screen, control in screens.items():
            assert enter(control) == screen
            assert press(page, "Escape")["screen"] == origin
            assert focused(page) == ("play" if origin == "menu" else control)

    there_and_back(help="how-to-play", records="records")
    enter("records")
    there_and_back(**{"import": "import"})
    enter("back", "settings")
    there_and_back(**{name: name for name in ("handling", "controls", "touch", "look", "sound", "language")})
    enter("back", "train")
    there_and_back(lessons="lessons", finesse="finesse", watch="watch-the-bot")
    assert enter("practice", "menu", "leave", "back", "play") == "countdown"
    run(page, COUNTDOWN_MS)
    stack_up(page)
    see_results(page)
    there_and_back(replay="replay", review="review", share="share")
    assert enter("menu") == "menu"


STAGE = """() => {
    const box = (element) => element.getBoundingClientRect().toJSON();
    const shown = [...document.querySelectorAll("#stage canvas")].filter((each) => each.offsetWidth);
    const live = document.querySelector("#well .live");
    const size = live.width / 10;
    const pen = live.getContext("2d");
    const isPainted = (x, y) =>
      pen.getImageData((x + 0.5) * size, live.height - (y + 0.5) * size, 1, 1).data[3] > 200;
    const cells = [];
    for (let x = 0; x < 10; x++) for (let y = 0; y < 22; y++) if (isPainted(x, y)) cells.push([x, y]);
    return {
      canvases: shown.map((each) => [box(each), each.width, each.height]),
      parts: [...document.querySelectorAll("#well, #stats, #goal, #stage button")].map(box),
      well: box(document.getElementById("well")),
      live: box(live),
      cells,
    };
}"""
IS_SHARP = """([box, ...pixels]) =>
    [box.width, box.height].every((px, side) => Math.abs(px * devicePixelRatio - pixels[side]) <= 0.1)"""


@pytest.mark.parametrize("ratio", [1.1, 2.625])
def test_the_well_is_sharp_spans_ten_columns_and_fits_any_window(open_game, ratio):
    page = open_game(init_script=HELD_CLOCK, device_scale_factor=ratio)
    game = start(page)
    until(page, "window.offscreenIsUp")
    for width, height in ((1281, 799), (333, 901), (1500, 341), (501, 499), (280, 420)):
        page.set_viewport_size({"width": width, "height": height})
        until(page, f"innerWidth === {width}")
        page.evaluate("dispatchEvent(new Event('resize'))")
        until(page, f"({STAGE})().canvases.every({IS_SHARP})")  # the worker sizes its own in its own time
        stage = page.evaluate(STAGE)
        assert stage["cells"] == game["cells"]
        assert stage["well"] == pytest.approx(stage["live"], abs=0.2)
        for box in stage["parts"] + [box for box, *_ in stage["canvases"]]:
            assert 0 <= box["left"] <= box["right"] <= width, (width, height, box)
            assert 0 <= box["top"] <= box["bottom"] <= height, (width, height, box)
