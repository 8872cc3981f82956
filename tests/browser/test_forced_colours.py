"""In a contrast theme of Windows, by the pixels. Every screen's styles are held by test_every_screen.py."""

import base64

import pytest

from tests.browser.driving import click, start, until

# The share of a picture that stands out from the page's background.
STANDING_OUT = """async (png) => {
    const picture = await createImageBitmap(new Blob([Uint8Array.from(atob(png), (c) => c.charCodeAt(0))]));
    const pen = new OffscreenCanvas(picture.width, picture.height).getContext("2d");
    pen.drawImage(picture, 0, 0);
    const { data } = pen.getImageData(0, 0, picture.width, picture.height);
    const back = getComputedStyle(document.documentElement).backgroundColor.match(/\\d+/g).slice(0, 3);
    let count = 0;
    for (let at = 0; at < data.length; at += 4) {
        count += back.some((part, n) => Math.abs(part - data[at + n]) > 90);
    }
    return count / (data.length / 4);
}"""


def standing_out(page, selector):
    """Of its middle, since a border alone shows nothing."""
    x, y, width, height = map(page.locator(selector).first.bounding_box().get, ("x", "y", "width", "height"))
    middle = {"x": x + width / 4, "y": y + height / 4, "width": width / 2, "height": height / 2}
    png = page.screenshot(clip=middle)
    return page.evaluate(STANDING_OUT, base64.b64encode(png).decode())


@pytest.mark.parametrize(("system", "chosen"), [("dark", "light"), ("light", "dark")])
def test_the_title_sliders_and_meter_show_whatever_theme_was_chosen(page, system, chosen):
    page.emulate_media(forced_colors="active", color_scheme=system, reduced_motion="reduce")
    shares = {"title": standing_out(page, ".wordmark i")}
    click(page, "#settings", "#look", f"#theme-{chosen}", "#back", "#sound")
    shares["slider"] = standing_out(page, "input[type=range]")
    start(page, "mode=versus&seed=1")
    page.evaluate("document.querySelector('#well .meter i').style.scale = '1 1'")
    shares["meter"] = standing_out(page, "#well .meter")
    assert [name for name, share in shares.items() if share < 0.1] == []
    until(page, f"document.documentElement.dataset.theme === '{system}'")

    page.emulate_media(forced_colors="none")
    until(page, f"document.documentElement.dataset.theme === '{chosen}'")
