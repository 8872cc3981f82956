"""The page finds the player's language before Python is up, and changes it at once."""

import json
import re

import pytest
from playwright.sync_api import expect

from tests.browser.driving import click, focused, press, until, wait_for
from tests.browser.starting import GAME, drop_a_piece
from tests.support.languages import TAGS, language
from tests.support.own_bots import LOWEST
from tests.support.site_server import SiteServer

SHARED_PARTS = ["language-decoder-0", "language-early-0", "language-keys-0"]
NO_PYTHON = "delete window.WebAssembly;"
# Every text and language that the page has had by the time of a frame.
NOTE_WHAT_IS_PAINTED = """
window.painted = new Set();
(function look() {
  const words = document.querySelector("#play")?.textContent;
  if (words) painted.add(`${document.documentElement.lang} ${words}`);
  requestAnimationFrame(look);
})();
"""
NOTE_WHAT_IS_UNPACKED = """
window.unpacked = new Set();
const { getAttribute } = Element.prototype;
Element.prototype.getAttribute = function (name) {
  if (this.id.startsWith("language-") && this.localName === "data") unpacked.add(this.id);
  return getAttribute.call(this, name);
};
"""
ALL_THE_WORDS = """() => [...document.querySelectorAll("#app, #app *")].flatMap((each) =>
    [each.ariaLabel, ...[...each.childNodes].map((node) => node.nodeValue)]).filter(Boolean)"""


def words(tag, message):
    return language(tag).translations.get(message, message)


def asking_for(*tags):
    return (
        f"Object.defineProperty(navigator, 'languages', {{ value: {json.dumps(tags)}, configurable: true }});"
    )


def expect_language(page, tag):
    expect(page.locator("html")).to_have_attribute("lang", tag)


@pytest.fixture
def html(site):
    return (site / "index.html").read_bytes()


@pytest.fixture
def copy_of(tmp_path):
    def copy_of(content):
        (tmp_path / "index.html").write_bytes(content)
        return (tmp_path / "index.html").as_uri()

    return copy_of


@pytest.mark.parametrize(
    ("asked", "tag"),
    [
        (["es-MX"], "es"),
        (["pt-PT", "en"], "pt-BR"),
        (["zh-CN"], "zh-Hans"),
        (["zh-TW", "zh", "ja"], "ja"),
        (["zh-HK", "zh-CN", "zh", "en-US", "en"], "zh-Hans"),
        (["it", "en-GB", "de"], "en"),
        (["en-US@posix", "", "KO-kr"], "ko"),
        ([], "en"),
    ],
)
def test_a_failed_start_is_told_in_the_nearest_language(open_game, asked, tag):
    page = open_game(wait=False, init_script=asking_for(*asked) + NO_PYTHON)
    (message,) = [
        key for key in language("de").translations if key.startswith("Block Drop needs WebAssembly")
    ]
    expect(page.locator("#failure-message")).to_have_text(words(tag, message))
    expect(page.locator("#failure-reload")).to_have_text(words(tag, "Reload"))
    expect_language(page, tag)


def test_a_browser_that_can_unpack_nothing_is_told_so_in_its_language(open_game):
    page = open_game(wait=False, locale="ja", init_script="delete window.DecompressionStream;")
    (message,) = [key for key in language("ja").translations if key.startswith("This browser is too old")]
    expect(page.locator("#failure-message")).to_have_text(words("ja", message))
    expect(page.locator("#failure-title")).to_have_text(words("ja", "Block Drop has stopped"))


def test_the_first_menu_is_in_the_language_and_python_takes_it_over_unchanged(open_game, site, html):
    with SiteServer(site, paced=True) as server:
        server.send_up_to(html.index(b"<noscript>"))
        page = open_game(url=server.url, wait=False, locale="zh-CN", init_script=NOTE_WHAT_IS_PAINTED)
        page.click("#mode-versus")
        expect(page.locator("#loading-text")).to_have_text(words("zh-Hans", "Loading…"))
        first = page.inner_text(".chosen")
        server.send_up_to(None)
        page.evaluate("async () => { await blockdrop.ready; }")
        assert set(first.split()) <= set(page.inner_text(".chosen").split())
        assert page.evaluate("[...painted]") == [f"zh-Hans {words('zh-Hans', 'Play')}"]


def test_a_choice_in_mid_game_changes_every_word_and_is_there_at_the_next_first_paint(open_game):
    page = open_game("mode=versus", init_script=NOTE_WHAT_IS_UNPACKED + NOTE_WHAT_IS_PAINTED, locale="fr")
    drop_a_piece(page)
    game = press(page, "Escape")
    click(page, "#settings", "#language", "#language-ko")
    expect(page.locator("#panel h1")).to_have_text(words("ko", "Language"))
    expect_language(page, "ko")
    assert click(page, "#back", "#back") == game
    click(page, "#resume")
    latin = {
        word for text in page.evaluate(ALL_THE_WORDS) for word in re.findall(r"[^\W\d_]*[a-zé]{2,}", text)
    }
    assert latin == {words("ko", "key\x04Space")}  # as it is printed on a Korean keyboard
    assert page.evaluate("[...unpacked].sort()") == sorted([*SHARED_PARTS, "language-fr-0", "language-ko-0"])

    page.goto(page.url.partition("#")[0])
    page.evaluate("async () => { await blockdrop.ready; }")
    until(page, "painted.size")
    assert page.evaluate("[...painted]") == [f"ko {words('ko', 'Play')}"]


def test_english_unpacks_nothing_and_the_last_of_many_quick_choices_wins(open_game):
    page = open_game(init_script=NOTE_WHAT_IS_UNPACKED)
    click(page, "#settings", "#language")
    assert page.evaluate("unpacked.size") == 0
    page.evaluate(
        "(tags) => tags.forEach((tag) => document.getElementById(`language-${tag}`).click())",
        [*TAGS, "en", "es"],
    )
    expect(page.locator("#panel h1")).to_have_text(words("es", "Language"))
    until(page, f"unpacked.size === {len(TAGS) + len(SHARED_PARTS)}")
    expect_language(page, "es")


def test_the_arrows_pass_over_languages_and_enter_takes_one(open_game):
    page = open_game(init_script=NOTE_WHAT_IS_UNPACKED)
    click(page, "#settings", "#language")
    press(page, "ArrowDown", "ArrowDown", "ArrowDown", "Enter")
    expect_language(page, "es")
    assert (focused(page), page.evaluate("unpacked.size")) == ("language-es", 1 + len(SHARED_PARTS))


def test_it_follows_a_change_of_the_browser_s_languages(open_game):
    page = open_game()
    page.evaluate(f"() => {{ {asking_for('de-AT')} dispatchEvent(new Event('languagechange')); }}")
    expect(page.locator("#play")).to_have_text(words("de", "Play"))


def test_a_bot_s_fault_is_told_in_the_language_that_was_chosen_while_it_ran(open_game):
    page = open_game(locale="de")
    click(page, "#train", "#workshop")
    page.fill(
        "#code", LOWEST + "\nfirst = [choose] * 6\nchoose = lambda game: first and first.pop()(game) or None"
    )
    click(page, "#rival-you", "#run")
    wait_for(page, "playing")
    press(page, "Escape")
    click(page, "#settings", "#language", "#language-ja")
    expect_language(page, "ja")
    click(page, "#back", "#back", "#resume")
    fault = words("ja", "choose() returned None, not a placement. Is a return missing?")
    expect(page.locator("#panel")).to_contain_text(fault)


@pytest.mark.parametrize(
    ("mark", "offset", "told_in"),
    [
        (b'id="language-de-0"', 5000, "de"),
        (b'id="language-decoder-0"', 500, "de"),
        (b'id="language-early-0"', 500, "de"),
        (b'id="early-de">', 14, "en"),
    ],
)
def test_a_damaged_language_says_so_and_the_game_plays_in_english(
    open_game, copy_of, html, mark, offset, told_in
):
    content, position = bytearray(html), html.index(mark) + offset
    content[position] = ord("A" if content[position] != ord("A") else "B")
    page = open_game(url=copy_of(content), locale="de")
    damaged = "This copy of Block Drop is damaged. Reload the page, or download the file again."
    assert page.text_content("#toast") == words(told_in, damaged)
    expect_language(page, "en")
    page.goto(f"{page.url}#{GAME}")
    drop_a_piece(page)


def test_a_copy_that_is_cut_short_says_so_in_the_language(open_game, copy_of, html):
    page = open_game(url=copy_of(html[: len(html) // 2]), locale="es", wait=False)
    cut = "This copy of Block Drop is cut short. Reload the page, or download the file again."
    expect(page.locator("#failure-message")).to_have_text(words("es", cut))
    expect_language(page, "es")


def test_with_scripts_off_every_language_says_so(open_game):
    page = open_game(wait=False, java_script_enabled=False, viewport={"width": 320, "height": 568})
    for tag in ["en", *TAGS]:
        expect(page.locator(f".sorry [lang={tag}]")).to_contain_text(
            words(tag, "Block Drop needs JavaScript")
        )
