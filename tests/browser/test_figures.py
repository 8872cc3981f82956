"""A worker writes the clock beside the well. It looks as its text would, and that text stays true."""

import pytest
from playwright.sync_api import expect

from tests.browser.driving import NO_WORKERS, press, run, stack_up, start, until
from tests.browser.pixels import ink_on
from tools.instruments import HELD_CLOCK, instruments

IS_OFFSCREEN = "document.querySelector('#stats .offscreen')"
CLOCK = "#stats > :last-child dd"
NO_FONT = """
window.File = class extends File {
  constructor(parts, ...rest) {
    super(["delete self.FontFace;", ...parts], ...rest);
  }
};
"""
# Its own width and the one that it has on the screen, at each frame that shows it.
NOTE_THE_CANVAS_WHEN_SHOWN = """() => {
    const canvas = document.querySelector("#stats canvas");
    window.widths = [];
    setInterval(() => {
        const isShown = canvas.checkVisibility({ opacityProperty: true });
        if (isShown && canvas.offsetWidth > 1) widths.push([canvas.width, canvas.offsetWidth]);
    });
}"""
# Of two pictures: the share of the ink that has none within a CSS pixel of it in the other.
DIFFERENCE = """async (pictures) => {
    const inks = await Promise.all(pictures.map(async (bytes) => {
        const picture = await createImageBitmap(new Blob([new Uint8Array(bytes)]));
        const { width, height } = picture, pen = new OffscreenCanvas(width, height).getContext("2d");
        pen.drawImage(picture, 0, 0);
        const greens = pen.getImageData(0, 0, width, height).data.filter((_, at) => at % 4 === 1);
        const isInk = (at) => Math.abs(greens[at] - greens[0]) > 110;
        return [...greens.keys()].filter(isInk).map((at) => [at % width, Math.floor(at / width)]);
    }));
    const reach = Math.ceil(devicePixelRatio);
    const isNear = ([x, y], [a, b]) => Math.abs(x - a) <= reach && Math.abs(y - b) <= reach;
    const strays = (ink, other) => ink.filter((one) => !other.some((each) => isNear(one, each))).length;
    return (strays(inks[0], inks[1]) + strays(inks[1], inks[0])) / inks[0].length;
}"""


def picture_of_the_text(page):
    box = page.wait_for_selector("#stats .offscreen")
    box.evaluate("(box) => box.classList.remove('offscreen')")
    picture = page.locator(CLOCK).screenshot()
    box.evaluate("(box) => box.classList.add('offscreen')")
    return list(picture)


def looks_like(page, picture, tries=20):
    """The worker draws in its own time, so this looks again."""
    shots = (list(page.locator(CLOCK).screenshot()) for _ in range(tries))
    return any(page.evaluate(DIFFERENCE, [picture, shot]) < 0.01 for shot in shots)


def start_sprint(page):
    """It stands at one second, and the worker has the clock."""
    start(page, "mode=sprint&seed=1")
    until(page, "window.offscreenIsUp")
    run(page, 1000)
    until(page, IS_OFFSCREEN)


def drop_after(page, ms):
    """A lock sends the clock as it stands. At nine tenths, the worker has no tick to go on to."""
    run(page, ms)
    press(page, "hard_drop")
    run(page, 20)


@pytest.mark.parametrize(
    ("ratio", "locale", "time"), [(1, "en", "12.9"), (1.5, "fr", "12,9"), (2, "ja", "12.9")]
)
def test_the_clock_looks_as_its_text_does_which_a_screen_reader_finds(open_game, ratio, locale, time):
    page = open_game(init_script=HELD_CLOCK, device_scale_factor=ratio, locale=locale)
    start_sprint(page)
    drop_after(page, 11_910)
    assert time in page.locator("#stats").aria_snapshot()
    earlier = picture_of_the_text(page)
    assert looks_like(page, earlier)

    drop_after(page, 5000)
    assert looks_like(page, picture_of_the_text(page))
    assert not looks_like(page, earlier, tries=1)

    height = page.evaluate("well.offsetHeight")
    page.emulate_media(color_scheme="dark")
    page.set_viewport_size({"width": 1280, "height": 600})
    until(page, f"document.documentElement.dataset.theme === 'dark' && well.offsetHeight < {height}")
    assert looks_like(page, picture_of_the_text(page))


def test_the_clock_ticks_while_the_page_does_nothing_and_stops_with_the_game(open_game):
    page = open_game(init_script=HELD_CLOCK)
    start_sprint(page)
    drop_after(page, 910)
    nine_tenths = picture_of_the_text(page)
    assert page.text_content(CLOCK) == "0:01.9"

    start_sprint(page)
    assert looks_like(page, nine_tenths, tries=60)  # the page's own clock is held at 0:01.0
    stack_up(page)
    run(page, 20)
    page.wait_for_timeout(300)  # in which it would tick again
    assert not page.text_content(CLOCK).endswith("9")
    assert looks_like(page, picture_of_the_text(page))


def test_the_text_shows_from_a_pause_until_the_worker_has_drawn_again(open_game):
    page = open_game(init_script=HELD_CLOCK)
    start_sprint(page)
    press(page, "Escape")
    page.evaluate(NOTE_THE_CANVAS_WHEN_SHOWN)
    press(page, "Escape")
    until(page, "window.widths?.length")
    assert page.evaluate("widths.every(([own, shown]) => own === shown)")


def test_the_text_catches_up_with_the_ticks_before_it_stands_in(page):
    start_sprint(page)
    run(page, 450, 50)
    page.evaluate("dispatchEvent(new Event('lookchange'))")
    assert page.text_content(CLOCK) == "0:01.4"


def test_in_forced_colours_the_text_itself_is_shown(page):
    start_sprint(page)
    page.emulate_media(forced_colors="active")
    until(page, f"!{IS_OFFSCREEN}")
    page.emulate_media(forced_colors="none")
    until(page, "!matchMedia('(forced-colors: active)').matches")
    run(page, 1000)
    until(page, IS_OFFSCREEN)


def test_with_no_worker_the_clock_ticks_as_text(open_game):
    page = open_game(init_script=HELD_CLOCK + NO_WORKERS)
    start(page, "mode=sprint&seed=1")
    run(page, 1350, 10)
    page.wait_for_timeout(300)  # its timer rings by the real clock too, and must not run ahead
    expect(page.locator(CLOCK)).to_have_text("0:01.3")
    assert not page.is_visible("#stats canvas")


def test_a_worker_that_cannot_load_the_font_still_draws_the_effects(open_game):
    page = open_game(init_script=HELD_CLOCK + instruments("held_effects") + "holdEffects(50);" + NO_FONT)
    start(page, "mode=sprint&seed=1")
    until(page, "window.offscreenIsUp")
    run(page, 1000)
    press(page, "hard_drop")
    until(page, ink_on("#well .effects"))
    assert not page.is_visible("#stats canvas")
