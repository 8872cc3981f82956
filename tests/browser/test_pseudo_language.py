"""The page is given a catalog with no English letter. Any English left is a text that can't be translated."""

import json

import pytest

from tests.browser.driving import screen_of
from tests.browser.tour import FUMEN_COMMENT, PASSING_SCREENS, screens_in_the_source, tour
from tests.support.pseudo_language import english_in, pseudo_catalog

EMPTY_CATALOG = '<script type="application/json" id="catalog">{}</script>'

# Everything that is read or heard, however briefly. The logo, links, code and licences stay as they are.
COLLECT = """() => {
    const VERBATIM = "script, style, noscript, textarea, pre, code-editor, .wordmark, .selectable";
    const SPOKEN = ["aria-label", "aria-valuetext", "aria-description", "title", "placeholder", "alt"];
    const found = (window.texts = new Set());
    const collect = () => {
        found.add(document.title);
        for (const each of document.body.querySelectorAll(":not(.wordmark)")) {
            for (const name of SPOKEN) found.add(each.getAttribute(name) ?? "");
            if (each.closest(VERBATIM)) continue;
            for (const node of each.childNodes) if (node instanceof Text) found.add(node.data);
        }
    };
    collect();
    const everything = { subtree: true, childList: true, characterData: true, attributeFilter: SPOKEN };
    new MutationObserver(collect).observe(document.body, everything);
}"""


@pytest.fixture
def open_in(open_game, site, tmp_path):
    def open_in(catalog, **device):
        html = (site / "index.html").read_text("utf-8")
        assert html.count(EMPTY_CATALOG) == 1
        copy = tmp_path / "index.html"
        copy.write_text(
            html.replace(EMPTY_CATALOG, EMPTY_CATALOG.replace("{}", json.dumps(catalog))), "utf-8"
        )
        page = open_game(url=copy.as_uri(), reduced_motion="reduce", **device)
        page.evaluate(COLLECT)
        return page

    return open_in


def english_seen(page):
    return {text for text in page.evaluate("[...texts]") if english_in(text.replace(FUMEN_COMMENT, ""))}


@pytest.mark.parametrize("touch", [False, True], ids=["keys", "touch"])
def test_no_screen_has_plain_english(open_in, touch):
    page = open_in(pseudo_catalog(), has_touch=touch)
    seen = {screen_of(page) for _stop in tour(page, touch=touch)}
    assert english_seen(page) == set()
    assert screens_in_the_source() - PASSING_SCREENS <= seen


def test_a_text_of_python_s_or_of_the_page_s_would_be_noticed(open_in):
    missing = {"Play", "The well"}
    page = open_in({key: text for key, text in pseudo_catalog().items() if key not in missing})
    assert english_seen(page) == missing
