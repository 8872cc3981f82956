"""Python's time for a piece: every call into it, from the piece's first key to the next piece's.

So it has the frames between the keys, and any work that is put off. The two builds play at once, so that both
meet the machine at the same speed. A key that comes just as the clock ticks saves a frame, so the rounds
begin at different points of a tick. A browser rounds its time to 0.1 ms at random, which a sum evens out.
"""

from collections import defaultdict
from contextlib import ExitStack
from statistics import mean

from playwright.sync_api import Browser, Page

from tools.bench import _playing as playing
from tools.bench import _rivals as rivals
from tools.bench._targets import report, require
from tools.instruments import instruments
from tools.paths import built_site
from tools.releases import BASELINE, baseline

Timings = dict[str, list[float]]  # the ms of each call, by the kind of event

# Each game's link, the mode that its keys are chosen for, and its rounds.
GAMES = {
    "Sprint": ("mode=sprint", "sprint", 3),
    "Master": ("mode=master", "master", 1),
    "Versus": ("mode=versus&strength=5", "sprint", 1),
}
MOST_SHARE = 0.6  # in Sprint. Much of Versus is the work of playing the bot's well
KINDS = ("press", "release", "hard drop", "frame", "other")

_PLAY = """([warmUp, measured, phase]) => {
  const wait = (ms) => new Promise((go) => setTimeout(go, ms));
  window.played = (async () => {
    while (blockdrop.state().screen !== "playing") await wait(5);
    await wait(phase - blockdrop.state().time_ms);
    await typist.type(warmUp);
    probe.timings = [];
    await typist.type(measured);
    return probe.timings.splice(0);
  })();
}"""


def kind_of(event: str, code: object) -> str:
    if event == "key_down":
        return "hard drop" if code == playing.KEYS["hard_drop"] else "press"
    return {"key_up": "release", "frame": "frame"}.get(event, "other")


def play_together(browser: Browser, link: str, script: rivals.Script, phase_ms: float) -> list[Timings]:
    """The baseline's, and then this build's. The first key comes at `phase_ms` on each game's clock."""
    keys = [[playing.KEYS[action] for action in actions] for actions in (script.warm_up, script.measured)]
    with ExitStack() as stack:
        pages = [
            stack.enter_context(rivals.ours_ready(browser, file, instruments("python_probe")))
            for file in (baseline(), built_site() / "index.html")
        ]
        for page in pages:
            rivals.start(page, link)
            page.evaluate(_PLAY, [*keys, phase_ms])
        return [timings_of(page) for page in pages]


def timings_of(page: Page) -> Timings:
    timings: Timings = defaultdict(list)
    for event, code, ms in page.evaluate("played"):
        timings[kind_of(event, code)].append(ms)
    if (seen := playing.state(page))["pieces"] != rivals.WARM_UP_PIECES + rivals.PIECES:
        raise SystemExit(f"a game locked {seen['pieces']} pieces: is the machine busy?")
    return timings


def piece_ms(timings: Timings) -> float:
    return sum(map(sum, timings.values())) / rivals.PIECES


def describe(rounds: tuple[Timings, ...]) -> str:
    parts = []
    for kind in KINDS:
        if calls := [ms for timings in rounds for ms in timings[kind]]:
            parts.append(f"{kind} {len(calls) / len(rounds) / rivals.PIECES:.1f} × {mean(calls):.2f}")
    return f"{mean(map(piece_ms, rounds)):.2f} ms a piece ({', '.join(parts)})"


def main() -> None:
    shares = {}
    with playing.chromium() as browser:
        for name, (link, mode, count) in GAMES.items():
            script = rivals.write_script(mode)
            phases = [playing.TAP_MS * (number + 0.5) / count for number in range(count)]
            rounds = [play_together(browser, link, script, phase) for phase in phases]
            for build, timings in zip((BASELINE, "this build"), zip(*rounds, strict=True), strict=True):
                print(f"{name}, {build}: {describe(timings)}")
            shares[name] = report(name, [piece_ms(ours) / piece_ms(old) for old, ours in rounds], BASELINE)
    require(shares["Sprint"] <= MOST_SHARE)


if __name__ == "__main__":
    main()
