"""Memory over an hour of Versus and 200 restarts, on a virtual clock, each time after collecting garbage.

Python's is what tracemalloc sees allocated since the page was ready; JavaScript's is DevTools' used heap.
The worker's WebAssembly memory never shrinks, so it is its own peak. The tab's is read as Linux gives it.
One match follows another. The hour's first and last readings are taken on the menu.
"""

import re
from pathlib import Path
from typing import NamedTuple

from playwright.sync_api import Page

from tools.bench import _playing as playing
from tools.bench._targets import require
from tools.instruments import SIMULATED_CLOCK, instruments

LINK = "rules=modern&mode=versus&strength=2&seed=1"
MINUTES = 60
READ_EVERY_MINUTES = 10
RESTARTS = 200
READ_EVERY_RESTARTS = 50
FRAMES_A_PIECE = 25  # within the lock delay, so that the player lasts at any speed
COUNTDOWN_FRAMES = 95
MOST_ESCAPES = 20
MOST_GROWTH_KB = 300
SMALL = {"width": 320, "height": 400}  # painting is most of the wait, and is in neither heap

PLAY = """async ([codes, frames]) => {
  for (const code of codes) {
    for (const type of ["keydown", "keyup"]) {
      document.body.dispatchEvent(new KeyboardEvent(type, { code, key: code, bubbles: true }));
    }
  }
  await clock.frames(frames);
  return blockdrop.state();
}"""
SHOW_WORKERS_MEMORY = """{
  const show = () => {
    const { instantiate } = WebAssembly;
    WebAssembly.instantiate = async (...given) => {
      const instance = await instantiate(...given);
      WebAssembly.memory ??= instance.exports?.memory;
      return instance;
    };
  };
  window.Blob = class extends Blob {
    constructor(parts, options) {
      super(options?.type === "application/javascript" ? [`(${show})();`, ...parts] : parts, options);
    }
  };
}"""
PYTHON_BYTES = "[__import__('gc').collect(), __import__('_tracemalloc').get_traced_memory()[0]][1]"


class Reading(NamedTuple):
    python_kb: float
    script_kb: float


def read(page: Page, when: str) -> Reading:
    devtools = page.context.new_cdp_session(page)
    devtools.send("HeapProfiler.collectGarbage")
    script, nodes = devtools.send("Runtime.getHeapUsage")["usedSize"], devtools.send("Memory.getDOMCounters")
    devtools.detach()
    python, wasm = page.evaluate("(code) => [probe.ask(code), probe.wasmBytes()]", PYTHON_BYTES)
    workers = [worker.evaluate("WebAssembly.memory?.buffer.byteLength ?? 0") for worker in page.workers]
    now, peak = megabytes_of_the_tab(page)
    print(
        f"{when:<28}Python {python / 1000:>6,.0f} kB in {wasm / 1e6:.0f} MB of WebAssembly memory; "
        f"JavaScript {script / 1000:>6,.0f} kB, {nodes['nodes']:,} nodes; "
        f"worker {sum(workers) / 1e6:.0f} MB; tab {now:.0f} MB, lately up to {peak:.0f}",
        flush=True,
    )
    return Reading(python / 1000, script / 1000)


def megabytes_of_the_tab(page: Page) -> list[float]:
    """Resident in its process, now and at its peak, which Chromium resets from time to time."""
    assert page.context.browser
    processes = page.context.browser.new_browser_cdp_session().send("SystemInfo.getProcessInfo")[
        "processInfo"
    ]
    busiest = max(
        (each for each in processes if each["type"] == "renderer"), key=lambda each: each["cpuTime"]
    )
    kilobytes = dict(
        re.findall(r"(\w+):\s*(\d+) kB", Path(f"/proc/{busiest['id']}/status").read_text("ascii"))
    )
    return [int(kilobytes[name]) * 1024 / 1e6 for name in ("VmRSS", "VmHWM")]


def play(page: Page, codes: list[str], frames: int) -> playing.State:
    seen: playing.State = page.evaluate(PLAY, [codes, frames])
    return seen


def begin(page: Page, link: str) -> playing.State:
    playing.start(page, link)
    return play(page, [], COUNTDOWN_FRAMES)


def give_up(page: Page) -> None:
    if playing.state(page)["screen"] == "playing":
        play(page, ["Escape"], 1)
        for _ in ("quit", "confirm"):  # a game of a few pieces doesn't ask
            page.evaluate("document.getElementById('quit-to-menu')?.click()")
    if not any(play(page, ["Escape"], 60)["screen"] == "menu" for _ in range(MOST_ESCAPES)):
        raise SystemExit("the game did not go back to the menu")


def play_minutes(page: Page, minutes: int) -> None:
    seen, games = begin(page, LINK), 1
    for piece in range(1, minutes * 3600 // FRAMES_A_PIECE + 1):
        if seen["status"] != "playing":
            play(page, [], COUNTDOWN_FRAMES)  # to the results
            seen, games = begin(page, f"{LINK}{games}"), games + 1
        taps = playing.choose_taps(seen, "modern", tap_ms=0) if seen["piece"] else []  # none between rounds
        seen = play(page, [playing.KEYS[action] for action in taps], FRAMES_A_PIECE)
        minute, rest = divmod(piece * FRAMES_A_PIECE, 3600)
        if not rest and minute % READ_EVERY_MINUTES == 0:
            read(page, f"{minute} minutes, game {games}")
    give_up(page)


def restart(page: Page, times: int) -> None:
    for _ in range(times):
        play(page, ["ArrowLeft", "Space", "KeyC", "KeyX", "Space"], FRAMES_A_PIECE)
        if play(page, ["KeyR"], COUNTDOWN_FRAMES)["pieces"]:
            raise SystemExit("the game did not restart")


def growth(what: str, before: Reading, after: Reading) -> bool:
    python, script = after.python_kb - before.python_kb, after.script_kb - before.script_kb
    print(f"{what}: Python {python:+,.0f} kB, JavaScript {script:+,.0f} kB")
    return max(python, script) <= MOST_GROWTH_KB


def main() -> None:
    init_script = instruments("python_probe") + SIMULATED_CLOCK + SHOW_WORKERS_MEMORY
    with playing.chromium() as browser, playing.our_game(browser, init_script, viewport=SMALL) as page:
        page.keyboard.press("ShiftLeft")  # a real key, to start the sound
        page.evaluate("probe.ask(`__import__('_tracemalloc').start()`)")
        play_minutes(page, 2)  # for everything that is loaded or compiled on first use
        before = read(page, "On the menu, warmed up")
        play_minutes(page, MINUTES)
        met = growth("An hour of play", before, read(page, "On the menu again"))

        begin(page, "rules=modern&mode=sprint")
        restart(page, 10)
        before = after = read(page, "Before the restarts")
        for done in range(READ_EVERY_RESTARTS, RESTARTS + 1, READ_EVERY_RESTARTS):
            restart(page, READ_EVERY_RESTARTS)
            after = read(page, f"{done} restarts")
        met &= growth(f"{RESTARTS} restarts", before, after)
    require(met)


if __name__ == "__main__":
    main()
