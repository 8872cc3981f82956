"""The file starts by itself, and says so plainly when it cannot. `open_game` fails on any request."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.driving import until
from tests.browser.starting import GAME, drop_a_piece
from tests.support.site_server import SiteServer

WATCH_TRAMPOLINE = """
window.trampolines = [];
window.workersUp = [];
function watch(report) {
  const note = (instance) => {
    if ("trampoline_call" in instance.exports) report();
    return instance;
  };
  const { Instance, instantiate } = WebAssembly;
  WebAssembly.Instance = new Proxy(Instance, { construct: (_, given) => note(new Instance(...given)) });
  WebAssembly.instantiate = (...given) =>
    instantiate(...given).then((made) => note(made.instance ?? made) && made);
}
watch(() => trampolines.push("page"));

// Playwright runs no init script in a worker, so the watch goes in front of the worker's own script.
const { createObjectURL } = URL;
URL.createObjectURL = (blob) => {
  const { type } = blob;
  const watched = new Blob([`(${watch})(() => postMessage(["trampoline"]));`, blob], { type });
  return createObjectURL(type === "application/javascript" ? watched : blob);
};
window.Worker = class extends Worker {
  constructor(url, { name }) {
    super(url, { name });
    this.addEventListener("message", ({ data: [kind] }) => {
      if (kind === "trampoline") trampolines.push(name);
      if (kind === "ready") workersUp.push(name);
    });
  }
};
"""


@pytest.fixture
def html(site):
    return (site / "index.html").read_bytes()


@pytest.fixture
def open_copy(open_game, tmp_path):
    def open_copy(content, fragment="", wait=False):
        file = tmp_path / "block drop (1).html"
        file.write_bytes(content)
        return open_game(fragment, url=file.as_uri(), wait=wait)

    return open_copy


def expect_failure(page, words):
    expect(page.locator("#failure")).to_contain_text(words)
    expect(page.locator("#failure").get_by_role("button", name="Reload")).to_be_visible()


def test_it_starts_from_a_file_with_its_font_and_marks_the_moment(open_game):
    page = open_game()
    assert page.evaluate("blockdrop.state().screen") == "menu"
    assert page.evaluate("performance.getEntriesByName('blockdrop:ready').length") == 1
    assert page.evaluate("[...document.fonts].map((font) => font.family + font.status)") == ["Outfitloaded"]
    assert page.locator("link[rel=manifest]").count() == 0


@pytest.mark.parametrize(
    ("device", "platform", "touch_points", "is_instantiated"),
    [
        ("iPhone 13", "iPhone", 5, False),
        pytest.param("iPad Mini", "iPad", 5, False, marks=pytest.mark.release),
        ("Desktop Safari", "MacIntel", 5, False),
        ("Desktop Safari", "MacIntel", 0, True),
    ],
    ids=["iphone", "ipad", "ipad-that-calls-itself-a-mac", "mac"],
)
def test_ios_plays_without_the_trampoline_that_crashes_it(
    open_game, playwright, device, platform, touch_points, is_instantiated
):
    """The Mac shows that the watch would notice."""
    script = WATCH_TRAMPOLINE + (
        f"Object.defineProperty(navigator, 'platform', {{ value: '{platform}' }});"
        f"Object.defineProperty(navigator, 'maxTouchPoints', {{ value: {touch_points} }});"
    )
    page = open_game("mode=versus", init_script=script, user_agent=playwright.devices[device]["user_agent"])
    drop_a_piece(page)
    until(page, "workersUp.includes('helper')")
    assert page.evaluate("trampolines") == (["page", "helper"] if is_instantiated else [])


def test_a_copy_that_an_editor_saved_with_a_bom_and_crlf_still_plays(open_copy, html):
    drop_a_piece(open_copy(b"\xef\xbb\xbf" + html.replace(b"\n", b"\r\n"), GAME, wait=True))


def test_the_first_100_kb_show_the_menu_and_a_start_asked_for_then_is_honoured(open_game, site, html):
    with SiteServer(site, paced=True) as server:
        server.send_up_to(100_000)
        page = open_game(url=server.url, wait=False)
        page.get_by_role("button", name="Play", exact=True).click()
        expect(page.locator("#progress")).to_be_visible()
        assert page.evaluate("document.getElementById('progress').value") < 0.1

        server.send_up_to(len(html) // 2)
        until(page, "document.getElementById('progress').value > 0.3")
        assert page.evaluate("document.getElementById('progress').value") < 0.6

        server.send_up_to(None)
        drop_a_piece(page)


def test_sound_is_set_up_before_the_first_key_however_late_that_comes(open_game):
    count_contexts = """window.made = { AudioContext: 0, OfflineAudioContext: 0 };
    const construct = (real, given) => ++made[real.name] && new real(...given);
    for (const name in made) window[name] = new Proxy(window[name], { construct });"""
    page = open_game(GAME, init_script=count_contexts)
    until(page, "made.OfflineAudioContext && s.time_ms > 500")  # by now its clock has stood still for long
    drop_a_piece(page)
    assert page.evaluate("made.AudioContext") == 1


@pytest.mark.parametrize("payload", ["font-0", "library-1", "wasm-9", "game-1", "modules-1"])
def test_a_file_that_is_cut_short_says_so(open_copy, html, payload):
    expect_failure(open_copy(html[: html.index(f'id="{payload}"'.encode()) + 5000]), "cut short")


@pytest.mark.parametrize("payload", ["glue-0", "wasm-0", "wasm-10", "library-1", "game-2", "modules-2"])
def test_one_wrong_character_is_reported_as_damage(open_copy, html, payload):
    content = bytearray(html)
    position = html.index(f'id="{payload}"'.encode()) + 5000
    content[position] = ord("A" if content[position] != ord("A") else "B")
    expect_failure(open_copy(content), "damaged")


@pytest.mark.parametrize(
    ("defect", "words"),
    [
        ("delete window.WebAssembly", "needs WebAssembly"),
        ("delete window.DecompressionStream", "too old"),
        ("WebAssembly.compileStreaming = async () => { throw new WebAssembly.CompileError('x') }", "too old"),
        (
            """const { instantiate } = WebAssembly;
            WebAssembly.instantiate = async (module, imports) => {
              if (imports?.env) throw new RangeError("out of memory");
              return instantiate(module, imports);
            }""",
            "short of memory",
        ),
    ],
    ids=["no wasm", "no gzip", "old wasm", "no memory"],
)
def test_a_browser_that_cannot_run_it_says_why(open_game, defect, words):
    expect_failure(open_game(wait=False, init_script=defect), words)


def test_an_exception_in_python_arrives_with_its_traceback(open_game):
    garble_what_python_is_told = """const { stringify } = JSON;
    JSON.stringify = (value, ...rest) => (value?.site_url === undefined ? stringify(value, ...rest) : "{");"""
    page = open_game(wait=False, init_script=garble_what_python_is_told)
    expect_failure(page, "JSONDecodeError")
    assert re.search(r'File "blockdrop/app/bridge.py", line \d+', page.locator("#failure").text_content())


def test_the_licence_notices_are_in_the_file_and_on_the_about_screen(open_game, html):
    page = open_game()
    page.get_by_role("button", name="Settings").click()
    page.get_by_role("button", name="About").click()
    for words in (
        "The Block Drop authors",
        "Mozilla Public License",
        "github.com/pyodide/pyodide",
        "PYTHON SOFTWARE FOUNDATION LICENSE",
        "standard library is cut down",
        "Emscripten authors",
        "SIL OPEN FONT LICENSE",
    ):
        assert words.encode() in html
        expect(page.locator("#panel")).to_contain_text(words)
