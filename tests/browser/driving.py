"""Playing the built page from a test.

A page opened with `HELD_CLOCK` gets frames and time only from `run`, so a slow machine changes nothing.
It also draws the same seeds each time.
"""

import json
from pathlib import Path

from tests.browser.stores import forget_everything
from tests.support.players import KEYS, tidy_steps
from tools.instruments import HELD_CLOCK

FIXTURES = Path(__file__).parents[1] / "fixtures"
COUNTDOWN_MS = 1500
ENDING_MS = 1200
NOTE_OFFSCREEN = """window.Worker = class extends Worker {
  constructor(...given) {
    super(...given);
    this.addEventListener("message", ({ data }) => { window.offscreenIsUp ||= data[0] === "up"; });
  }
};"""
# Nobody listens, and sound that is mixed a hundred times a second keeps two processes awake.
LONG_AUDIO_BUFFER = """window.AudioContext = class AudioContext extends window.AudioContext {
  constructor(options) {
    super({ ...options, latencyHint: 0.1 });
  }
};"""
NO_WORKERS = "window.Worker = class { constructor() { throw new DOMException('', 'SecurityError'); } };"


def state(page):
    return page.evaluate("blockdrop.state()")


def screen_of(page):
    return state(page)["screen"]


def until(page, condition):
    """Wait for a JS condition on `s`, the state. The page's policy forbids Playwright's polling by eval."""
    return page.evaluate(
        f"""async () => {{
            for (const end = Date.now() + 60000; Date.now() < end; ) {{
                if (window.clock?.mode === "held") clock.frame();
                const s = blockdrop.state();
                if ({condition}) return s;
                if (s.screen === "failed") throw new Error(document.getElementById("failure").textContent);
                await new Promise((go) => setTimeout(go, 10));
            }}
            throw new Error("still " + JSON.stringify(blockdrop.state()));
        }}"""
    )


def wait_for(page, screen):
    return until(page, f"s.screen === '{screen}'")


def top_out(page):
    while until(page, "s.piece || s.status !== 'playing'")["status"] == "playing":
        assert screen_of(page) == "playing"
        page.keyboard.press("Space")
    return wait_for(page, "results")


def open_text(page, text, name="game.blockdrop"):
    """Drop a file on the page."""
    page.evaluate(
        """([text, name]) => {
            const dataTransfer = new DataTransfer();
            dataTransfer.items.add(new File([text], name));
            const init = { dataTransfer, bubbles: true, cancelable: true };
            document.body.dispatchEvent(new DragEvent("drop", init));
        }""",
        [text, name],
    )


def paste(page, text):
    page.evaluate(
        """(text) => {
            const clipboardData = new DataTransfer();
            clipboardData.setData("text/plain", text);
            const init = { clipboardData, bubbles: true, cancelable: true };
            document.activeElement.dispatchEvent(new ClipboardEvent("paste", init));
        }""",
        text,
    )


def press(page, *keys):
    """Each is an action, by its usual key, or a key's own name."""
    for key in keys:
        page.keyboard.press(KEYS.get(key, key))
    return state(page)


def click(page, *selectors):
    for selector in selectors:
        page.locator(f"{selector} >> visible=true").first.click()
    return state(page)


def download(page, selector):
    with page.expect_download() as started:
        click(page, selector)
    return started.value


def pick(page, path):
    """Open a file from the Import screen."""
    with page.expect_file_chooser() as opened:
        click(page, "#choose-a-file")
    opened.value.set_files(path)


def follow_link(page, fragment):
    return page.evaluate(
        """(fragment) => new Promise((done) => {
            history.replaceState(null, "", location.href.split("#")[0]);
            addEventListener("hashchange", () => done(blockdrop.state()), { once: true });
            location.hash = fragment;
        })""",
        fragment,
    )


def chosen_mode(page):
    return page.locator(".modes [aria-checked=true] strong")


def best_on_the_menu(page):
    """Of the chosen mode."""
    return page.locator(".modes [aria-checked=true] .best")


def focused(page):
    return page.evaluate("document.activeElement.id")


def column(game):
    """Of the piece's leftmost cell."""
    return min(x for x, _ in game["cells"])


def filled(game):
    rows = enumerate(reversed(game["board"]))
    return sorted([x, y] for y, row in rows for x, mark in enumerate(row) if mark != ".")


def centre_of_cell(page, x, y):
    well = page.locator("#well").bounding_box()
    cell = well["width"] / 10
    return well["x"] + (x + 0.5) * cell, well["y"] + well["height"] - (y + 0.5) * cell


# With the clock held


def run(page, ms, frame_ms=100):
    return page.evaluate("(both) => clock.run(...both).then(blockdrop.state)", [ms, frame_ms])


def skip(page, ms):
    """Let time pass with no frame, as it does between two."""
    page.evaluate("(ms) => clock.skip(ms)", ms)


def start(page, link="rules=modern&mode=endless&seed=1"):
    """The game stands at its time 0."""
    follow_link(page, link)
    return run(page, COUNTDOWN_MS, 500)


def play_tidily(page, pieces=1000):
    game = state(page)
    for _ in range(pieces):
        while game["status"] == "playing" and not game["piece"]:
            game = run(page, 100)
        if game["status"] != "playing":
            break
        game = press(page, *tidy_steps(game))
    return game


def stack_up(page):
    """Drop pieces where they spawn until the well is lost."""
    game = state(page)
    while game["piece"]:
        game = press(page, "hard_drop")
        game = game if game["piece"] else run(page, 100)
    return game


def see_results(page):
    run(page, ENDING_MS, 400)
    return wait_for(page, "results")


def store_settings(page, **settings):
    """Make these all that is stored, as if from another tab."""
    page.evaluate(
        """(text) => {
            localStorage.clear();
            localStorage.setItem("blockdrop:settings", text);
            dispatchEvent(new StorageEvent("storage"));
        }""",
        json.dumps({"version": 1, "data": settings}),
    )


class SharedPage:
    """One page with its clock held for all the tests of a module, since opening it is most of their cost."""

    def __init__(self, browser, site, init_script="", **options):
        options.pop("default_browser_type", None)
        self._options = {"viewport": {"width": 1280, "height": 800}, "offline": True} | options
        self._context = browser.new_context(**self._options)
        self._context.add_init_script(HELD_CLOCK + NOTE_OFFSCREEN + LONG_AUDIO_BUFFER + init_script)
        self._errors = []
        self._context.on("weberror", lambda event: self._errors.append(event.error))
        self._url = (site / "index.html").as_uri()
        self._page = self._context.new_page()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self._context.close()

    def lend(self):
        """The body of a fixture: the page on its menu, with nothing stored and no key down."""
        page = self._page
        if page.url == "about:blank" or screen_of(page) == "failed":
            page.goto("about:blank")
            page.goto(self._url, timeout=120_000)
            page.evaluate("async () => { await blockdrop.ready; }")
        if page.viewport_size != self._options["viewport"]:
            page.set_viewport_size(self._options["viewport"])
        for key in (*KEYS.values(), "Shift"):
            page.keyboard.up(key)
        follow_link(page, "seed=0")
        page.evaluate(
            """() => {
                dispatchEvent(new Event("blur"));
                document.getElementById("quit-to-menu").click();
                document.getElementById("toast").textContent = "";
                for (const shield of document.querySelectorAll(".shield")) shield.style.display = "none";
                clock.readingCostMs = clock.draws = 0;
                clock.now += 10000; // past the end of any effect
                clock.frame();
                // These run on the real clock, so the last test's may still be playing.
                for (const each of document.querySelectorAll(".halo, .cheer, .callout"))
                    for (const animation of each.getAnimations()) animation.cancel();
            }"""
        )
        forget_everything(page)
        self._errors.clear()
        yield page
        assert not self._errors
        assert screen_of(page) != "failed", page.text_content("#failure-trace")
