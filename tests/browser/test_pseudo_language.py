"""The page is built with made-up languages, each one file. They show what no real one may happen to."""

import re

import pytest

from tests.app.features.practice.samples import FUMEN_COMMENT
from tests.app.features.stages.samples import LONG_WORDS
from tests.browser.driving import screen_of
from tests.browser.fitting import misfits_on_the_tour
from tests.browser.tour import tour
from tests.support.pseudo_language import disguised, english_in, lengthened, write_pseudo_catalog
from tests.support.ways import PASSING_SCREENS, screens_in_the_source
from tools.build_site import build_site
from tools.languages.catalogs import own_name

DISGUISED, PATCHY, LONG = "pl", "it", "fi"
MISSING = {"Play", "The well"}
# In the files that the tour opens. A tiny well shows the first two letters of a name.
PLAYERS_WORDS = f"{FUMEN_COMMENT}|Wolfgang Amadeus Mozart junior|Zoë|^(Wo|Zo)$"
PLAYERS_WORDS += f"|{LONG_WORDS}"
PLAYERS_WORDS += "|kickset = |irs = hold|ControlLeft"  # what a file of TETR.IO's calls them

# Everything that is read or heard, however briefly. The logo, links, file names, code and licences
# stay as they are.
COLLECT = """() => {
    const VERBATIM =
        "script, style, noscript, textarea, pre, code-editor, .wordmark, .selectable, #unsaved-name";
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


@pytest.fixture(scope="module")
def url(tmp_path_factory):
    folder = tmp_path_factory.mktemp("pseudo")
    write_pseudo_catalog(folder / f"{DISGUISED}.po", disguised)
    write_pseudo_catalog(folder / f"{PATCHY}.po", lambda text: "" if text in MISSING else disguised(text))
    write_pseudo_catalog(folder / f"{LONG}.po", lengthened)
    build_site(folder, "", None, locales=folder)
    return (folder / "index.html").as_uri()


@pytest.fixture
def open_in(open_game, url):
    def open_in(tag, **device):
        page = open_game(url=url, locale=tag, reduced_motion="reduce", **device)
        page.evaluate(COLLECT)
        return page

    return open_in


def english_seen(page):
    texts = set(page.evaluate("[...texts]")) - set(map(own_name, ["en", DISGUISED, PATCHY, LONG]))
    return {text for text in texts if english_in(re.sub(PLAYERS_WORDS, "", text))}


@pytest.mark.parametrize("touch", [False, True], ids=["keys", "touch"])
def test_no_screen_has_plain_english(open_in, touch):
    page = open_in(DISGUISED, has_touch=touch)
    seen = {screen_of(page) for _stop in tour(page, touch=touch)}
    assert english_seen(page) == set()
    assert screens_in_the_source() - PASSING_SCREENS <= seen


def test_a_text_of_python_s_or_of_the_page_s_would_be_noticed(open_in):
    assert english_seen(open_in(PATCHY)) == MISSING


def test_every_screen_fits_a_small_phone_in_a_long_language(open_game, url):
    assert misfits_on_the_tour(open_game, LONG, url=url) == []
