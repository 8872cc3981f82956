"""Every language fits a small phone, and has the letters that it needs."""

import os
import unicodedata

import pytest

from tests.browser.fitting import misfits_on_the_tour
from tests.support.languages import TAGS, language
from tools.languages.catalogs import own_name

# A letter that the font has is as wide whichever font stands behind it.
LACKING = """(letters) => {
    const pen = new OffscreenCanvas(1, 1).getContext("2d");
    const width = (letter, font) => Object.assign(pen, { font: `100px ${font}` }).measureText(letter).width;
    return [...letters].filter((each) => width(each, "Outfit, monospace") !== width(each, "Outfit, serif"));
}"""
IS_DRAWN = """(letter) => {
    const drawn = (text) => {
        const pen = new OffscreenCanvas(20, 20).getContext("2d");
        pen.fillText(text, 0, 15);
        return String(pen.getImageData(0, 0, 20, 20).data);
    };
    return drawn(letter) !== drawn("\\u0378"); // which is no letter, in any font
}"""


@pytest.mark.release
@pytest.mark.parametrize("tag", TAGS)
def test_every_screen_fits_a_small_phone(open_game, page, tag):
    if not page.evaluate(IS_DRAWN, own_name(tag)[0]):
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"this machine has no font for {tag}")
    assert misfits_on_the_tour(open_game, tag) == []


def test_the_game_s_font_has_every_latin_letter_and_quote_of_the_catalogs(page):
    written = {each for tag in TAGS for each in f"{own_name(tag)}{language(tag).translations}"}
    latin = {
        each for each in written if unicodedata.name(each, "").startswith("LATIN") or each in "¿¡«»„“”‚‘’"
    }
    assert set("ñçßã«„") <= latin
    page.evaluate("document.fonts.ready.then(() => {})")
    assert page.evaluate(LACKING, "".join(sorted(latin)) + "œŒЖ") == ["Ж"]
