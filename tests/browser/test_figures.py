"""A worker writes the figures beside the well. They look as their text would, and that text stays true."""

import pytest
from playwright.sync_api import expect

from tests.browser.driving import NO_WORKERS, press, run, start, store_settings, until
from tests.browser.pixels import ink_on
from tools.instruments import HELD_CLOCK, instruments

IS_OFFSCREEN = "document.querySelector('#stats.offscreen canvas')"
CLOCK = "#stats > :last-child dd"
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
    page.evaluate("stats.classList.remove('offscreen')")
    picture = page.locator(CLOCK).screenshot()
    page.evaluate("stats.classList.add('offscreen')")
    return list(picture)


def looks_like(page, picture, tries=20):
    """The worker draws in its own time, so this looks again."""
    shots = (list(page.locator(CLOCK).screenshot()) for _ in range(tries))
    return any(page.evaluate(DIFFERENCE, [picture, shot]) < 0.01 for shot in shots)


@pytest.mark.parametrize(
    ("ratio", "locale", "time"), [(1, "en", "12.1"), (1.5, "fr", "12,1"), (2, "ja", "12.1")]
)
def test_a_figure_looks_as_its_text_does_which_a_screen_reader_finds(open_game, ratio, locale, time):
    size = {"width": 1280, "height": 800}
    page = open_game(init_script=HELD_CLOCK, device_scale_factor=ratio, locale=locale, viewport=size)
    start(page, "mode=sprint&seed=1")
    until(page, IS_OFFSCREEN)
    run(page, 12_100 - page.evaluate("blockdrop.state().time_ms"), 50)
    expect(page.locator(CLOCK)).to_contain_text(time)
    assert time in page.locator("#stats").aria_snapshot()
    earlier = picture_of_the_text(page)
    assert looks_like(page, earlier)

    run(page, 700, 50)
    expect(page.locator(CLOCK)).not_to_contain_text(time)
    assert looks_like(page, picture_of_the_text(page))
    assert not looks_like(page, earlier, tries=1)

    page.emulate_media(color_scheme="dark")
    page.set_viewport_size(size | {"height": 600})
    until(page, "document.documentElement.dataset.theme === 'dark' && well.offsetHeight < 600")
    assert looks_like(page, picture_of_the_text(page))


def test_the_clock_ticks_without_a_frame(open_game):
    page = open_game(init_script=HELD_CLOCK + instruments("activity"))
    start(page, "mode=sprint&seed=1")
    until(page, IS_OFFSCREEN)
    run(page, 100, 5)
    frames, ink = page.evaluate(f"[activity.frames, {ink_on(f'{CLOCK} canvas')}]")
    run(page, 600, 5)  # before the piece first falls
    until(page, f"{ink_on(f'{CLOCK} canvas')} !== {ink}")
    assert page.evaluate("activity.frames") == frames


def test_in_forced_colours_the_text_itself_is_shown(page):
    start(page, "mode=sprint&seed=1")
    until(page, IS_OFFSCREEN)
    page.emulate_media(forced_colors="active")
    until(page, f"!{IS_OFFSCREEN}")
    page.emulate_media(forced_colors="none")
    until(page, IS_OFFSCREEN)


def test_with_no_worker_the_figures_are_text_and_up_to_date(open_game):
    page = open_game(init_script=HELD_CLOCK + NO_WORKERS)
    store_settings(page, figures={"sprint": ["pieces"]})
    start(page, "mode=sprint&seed=1")
    press(page, "hard_drop")
    assert (page.text_content("#stats dd"), page.is_visible("#stats canvas")) == ("1", False)
