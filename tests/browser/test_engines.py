"""The built file starts, plays, saves and re-plays in three engines, from file:// and over HTTP."""

import json
import shutil
from contextlib import contextmanager

import pytest

from blockdrop.saves.small_store import pack
from tests.browser import engines
from tests.browser.driving import open_text, screen_of, state, until, wait_for
from tests.browser.pixels import assert_stack_is_drawn, ink_on
from tests.browser.stores import forget_everything, stored, stored_in_database, stored_in_small_store
from tests.browser.tour import REPLAYS
from tests.browser.visits import until_moved
from tests.support.languages import language
from tests.support.matches import as_released
from tests.support.own_bots import LOWEST
from tests.support.releases import release
from tests.support.site_server import SiteServer
from tools.instruments import instruments

ENDINGS = json.loads((REPLAYS / "endings.json").read_text())

pytestmark = engines.WARNINGS

READY = """async () => {
  window.uncaught = [];
  addEventListener("error", (event) => uncaught.push(event.message));
  addEventListener("unhandledrejection", (event) => uncaught.push(String(event.reason)));
  addEventListener("securitypolicyviolation", (event) => uncaught.push(event.violatedDirective));
  await blockdrop.ready.catch((error) => {
    throw new Error(`${error.message} ${document.getElementById("failure-trace").textContent}`);
  });
}"""
COUNT_ANSWERS = """() => {
  window.answers = [];
  window.Worker = class extends Worker {
    constructor(...given) {
      super(...given);
      this.addEventListener("message", ({ data }) => /^done/.test(data[1]) && answers.push(data[1]));
    }
  };
}"""
# No way from Python to the worker's global object is known, so the test leaves one.
LEAVE_A_WAY_OUT = """() => {
  window.Blob = class extends Blob {
    constructor(parts, options) {
      const isScript = options?.type === "application/javascript";
      super(isScript ? ["Function.prototype.wayOut = self;", ...parts] : parts, options);
    }
  };
}"""
# It gets round the short list of imports, which is easy, and then tries every door in JavaScript.
PRYING = """
import copy
printer = copy.__builtins__["__import__"]("sys").stdout
js = printer._send.__closure__[0].cell_contents.wayOut
print("in JavaScript:", js.Math.sqrt(16))
got = [
    name
    for name in '''localStorage indexedDB caches cookieStore navigator webkitRequestFileSystem fetch Request
    XMLHttpRequest WebSocket WebTransport EventSource importScripts Worker SharedWorker BroadcastChannel
    FontFace fonts Notification document'''.split()
    if getattr(js, name, None)
]
code = "import('ADDRESS')"
for name, door in [("eval", js.eval), ("Function", lambda text: js.Function(text)()), ("", js.setTimeout)]:
    try:
        door(code)
        got += [name] * bool(name)
    except Exception:
        pass
print("got:", got)
def choose(game):
    return game.placements()[0]
"""
# In front of each worker's own script, so before any global is removed, it tries every way to the network.
KNOCK_FROM_WORKERS = """(address) => {
  const knock = async (address) => {
    const url = address + self.name;
    const settled = (source) => new Promise((done) => { source.onopen = source.onerror = done; });
    const doors = [
      () => settled(new WebSocket(url.replace("http", "ws") + "-socket")),
      () => settled(new EventSource(url + "-events")),
      () => fetch(url + "-fetch", { mode: "no-cors" }),
      () => importScripts(url + "-script"),
    ];
    await Promise.allSettled(doors.map(async (door) => door()));
  };
  window.Blob = class extends Blob {
    constructor(parts, options) {
      // The worker starts its Python only once it has tried them all.
      const first = `const knocked = (${knock})("${address}");`;
      const last = `;{ const start = onmessage; onmessage = (event) => knocked.then(() => start(event)); }`;
      super(options?.type === "application/javascript" ? [first, ...parts, last] : parts, options);
    }
  };
}"""
SEEK_TO_END = """() => {
  const slider = document.getElementById("position");
  slider.value = slider.max;
  slider.dispatchEvent(new Event("input", { bubbles: true }));
}"""


@pytest.fixture(scope="module", params=engines.ENGINES)
def window(request):
    with engines.window_of(request.param, request) as window:
        yield window


@pytest.fixture(params=["file", pytest.param("http", marks=pytest.mark.release)])
def address(request, tmp_path):
    """Where `tmp_path/index.html` is opened."""
    with SiteServer(tmp_path) as server:
        yield server.url if request.param == "http" else (tmp_path / "index.html").as_uri()


@contextmanager
def visit(window, address):
    """It leaves nothing stored."""
    window.goto(address)
    window.evaluate(READY)
    yield window
    failure = window.evaluate("document.getElementById('failure-trace').textContent")
    uncaught = window.evaluate("uncaught")
    forget_everything(window)
    window.goto("about:blank")
    assert (failure, uncaught) == ("", [])


@pytest.fixture
def page(window, address, site, tmp_path):
    """The game on its menu."""
    shutil.copytree(site, tmp_path, dirs_exist_ok=True)
    with visit(window, address):
        yield window


@pytest.fixture
def old_page(window, address, tmp_path):
    """The first release on its menu."""
    shutil.copy(release(), tmp_path)
    with visit(window, address):
        yield window


def reload(page):
    assert page.evaluate("uncaught") == []
    page.reload()
    page.evaluate(READY)


def in_play(page):
    """Once there is a piece, or the game is over. A busy machine can stall a frame, which pauses it."""
    settled = "s.screen === 'paused' || s.screen === 'playing' && s.piece || s.status !== 'playing'"
    while (seen := until(page, settled))["screen"] == "paused":
        page.press("Escape")
    return seen


def play_key(page, code, condition):
    while True:
        in_play(page)
        page.press(code)
        seen = until(page, f"s.screen === 'paused' || {condition}")
        if page.evaluate(f"(s) => Boolean({condition})", seen):
            return seen


def lose(page):
    while in_play(page)["status"] == "playing":
        page.press("Space")
    return wait_for(page, "results")["score"]


def test_a_game_is_played_drawn_and_kept_across_reloads(page):
    assert screen_of(page) == "menu"
    page.click("#play")
    first = in_play(page)
    assert play_key(page, "KeyC", "s.hold")["hold"] == first["piece"]
    left = state(page)["cells"][0][0]
    assert play_key(page, "ArrowLeft", f"s.cells[0][0] !== {left}")["cells"][0][0] < left
    dropped = play_key(page, "Space", "s.pieces === 1")
    in_play(page)
    page.evaluate("new Promise(requestAnimationFrame)")
    assert_stack_is_drawn(page, dropped["board"])

    reload(page)
    page.click("#carry-on")
    resumed = until(page, "s.pieces === 1")
    assert [resumed[key] for key in ("board", "hold", "score")] == [
        dropped[key] for key in ("board", "hold", "score")
    ]
    score = lose(page)
    until_moved(page)

    reload(page)
    until(page, f"document.querySelector('[aria-checked=true] .best').textContent === '{score:,}'")
    assert not page.evaluate("document.getElementById('carry-on') !== null")


def test_a_worker_draws_the_effects_and_the_clock(page):
    page.evaluate(f"() => {{ {instruments('held_effects')} holdEffects(50); }}")
    page.click("#mode-sprint")
    page.click("#play")
    in_play(page)
    until(page, f"document.querySelector('#stats .offscreen') && {ink_on('#stats canvas')}")
    assert page.evaluate(ink_on("#well .effects")) == 0
    play_key(page, "Space", "s.pieces === 1")
    until(page, ink_on("#well .effects"))


@pytest.mark.release
def test_what_the_first_release_stored_is_moved_whole(old_page, site, tmp_path):
    page = old_page
    page.click("#play")
    score = lose(page)
    page.click("#play-again")
    board = play_key(page, "Space", "s.pieces === 1")["board"]
    page.press("Escape")
    wait_for(page, "paused")
    before = stored_in_small_store(page)

    shutil.copy(site / "index.html", tmp_path)
    reload(page)
    until_moved(page)
    assert stored(page).items() >= before.items()
    assert sorted(key.partition(":")[0] for key in stored_in_database(page)) == ["game", "replay"]
    page.click("#records")
    assert page.evaluate("document.querySelector('.entry strong').textContent") == f"{score:,}"
    page.click(".entry")
    wait_for(page, "results")
    page.click("#replay")
    wait_for(page, "replay")
    page.evaluate(SEEK_TO_END)
    assert state(page)["score"] == score
    for screen in ("results", "records", "menu"):
        page.press("Escape")
        wait_for(page, screen)
    page.click("#carry-on")
    assert until(page, "s.pieces === 1")["board"] == board


@pytest.mark.parametrize("address", ["http"], indirect=True)
def test_a_page_that_back_brings_out_of_the_cache_sees_what_was_stored_meanwhile(page, address, tmp_path):
    (tmp_path / "other.html").write_text("Another page")
    page.goto(f"{address}other.html")
    page.evaluate("(text) => localStorage.setItem('blockdrop:settings', text)", pack({"theme": "dark"}))
    page.go_back()
    page.evaluate(READY)
    page.click("#mute")
    assert [key.split(":")[-1] for key in sorted(stored(page)) if "edit:settings" in key] == [
        "theme",
        "muted",
    ]


def test_back_steps_through_the_screens(page):
    page.click("#settings")
    page.click("#look")
    for screen in ("settings", "menu"):
        until(page, "history.state === 'second'")
        page.go_back()
        wait_for(page, screen)


def test_every_golden_replay_reaches_its_ending(page):
    assert set(ENDINGS) == {file.name for file in REPLAYS.glob("*.blockdrop")}
    reached = {}
    for name in ENDINGS:
        code = "".join((REPLAYS / name).read_text().split())
        page.evaluate("(code) => { location.hash = `replay=${code}`; }", code)
        wait_for(page, "replay")
        page.evaluate(SEEK_TO_END)
        reached[name] = as_released(state(page), [*ENDINGS[name], "screen"])
        page.press("Escape")
        wait_for(page, "menu")
    assert reached == {name: ending | {"screen": "replay"} for name, ending in ENDINGS.items()}


def test_our_bot_thinks_in_a_worker(page):
    page.evaluate(COUNT_ANSWERS)
    for control in ("#train", "#watch-the-bot", "#watch"):
        page.evaluate("(control) => document.querySelector(control).click()", control)
    until(page, "answers.length >= 5 && s.pieces >= 5")


def test_a_player_s_code_reaches_neither_the_saves_nor_the_network(page, tmp_path):
    page.click("#mute")
    page.evaluate(LEAVE_A_WAY_OUT)
    before = stored(page)
    with SiteServer(tmp_path) as listener:
        open_text(page, PRYING.replace("ADDRESS", listener.url), "prying.py")
        wait_for(page, "workshop")
        page.click("#run")
        printed = "document.getElementById('printed')?.textContent"
        until(page, f"s.pieces >= 2 && {printed} || document.querySelector('.report.fault')")
        assert page.evaluate("document.querySelector('.report.fault')?.textContent ?? ''") == ""
        assert page.evaluate(printed).splitlines() == ["in JavaScript: 4", "got: []"]
        assert listener.requested == []
    assert {key: text for key, text in stored(page).items() if not key.startswith("edit:own-bots:")} == before
    assert set(page.evaluate("uncaught.splice(0)")) <= {"script-src"}  # Firefox tells the page of refusals


def test_the_browser_s_own_policy_keeps_a_player_s_code_off_the_network(page, tmp_path):
    """Our bot's worker has only the page's policy, and shows that a knock would be heard."""
    with SiteServer(tmp_path) as listener:
        page.evaluate(KNOCK_FROM_WORKERS, listener.url)
        page.evaluate(COUNT_ANSWERS)
        open_text(page, LOWEST, "lowest.py")
        wait_for(page, "workshop")
        page.click("#run")
        until(page, "s.screen === 'bot_run' && s.pieces")
        page.evaluate("location.hash = 'mode=versus'")
        until(page, "answers.length")
        knocks = {path.rpartition("/")[2] for path in listener.requested}
    assert not [knock for knock in knocks if not knock.startswith("helper-")]
    assert "helper-socket" in knocks
    assert set(page.evaluate("uncaught.splice(0)")) <= {"connect-src", "script-src-elem"}


def test_a_chosen_language_shows_at_once_and_after_a_reload(page):
    for control in ("#settings", "#language", "#language-ja"):
        page.click(control)
    until(
        page,
        f"document.querySelector('#panel h1').textContent === '{language('ja').translations['Language']}'",
    )
    reload(page)
    shown = page.evaluate("[document.documentElement.lang, document.getElementById('play').textContent]")
    assert shown == ["ja", language("ja").translations["Play"]]
