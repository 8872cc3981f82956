"""Every wait in the page outside play: from the press to the frame with the result, and the longest stall.

Arguments choose among the `PARTS`. `AGAINST` names a page to compare with, in place of the baseline.
The year's profile and the long game take a minute to make, so they are kept in the build's cache.
"""

import os
import shutil
import sys
import tempfile
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from itertools import cycle
from pathlib import Path
from statistics import median
from typing import NamedTuple

from playwright.sync_api import Page, Playwright, sync_playwright

from blockdrop.base.jobs import finish
from blockdrop.bot.player import play
from blockdrop.modes.endless import Endless
from blockdrop.modes.stage import Stage
from blockdrop.play.seats import bot
from blockdrop.play.setup import Setup
from blockdrop.replay.challenge import of_replay
from blockdrop.replay.challenge_codec import pace_link
from blockdrop.replay.codec import decode, encode, writing_logs
from blockdrop.replay.digits import number
from blockdrop.replay.envelope import REPLAY, wrap
from blockdrop.replay.logs import write_handling
from blockdrop.replay.playback import resume
from blockdrop.replay.replay import Replay
from blockdrop.saves.autosave import Autosaves
from blockdrop.saves.notices import Notices
from blockdrop.saves.small_store import SmallStore
from blockdrop.saves.store import MemoryStore
from blockdrop.stages.journey import JOURNEY
from blockdrop.stages.packs import MOST_STAGES, Pack, code_of, file_of
from tools.bench import storage
from tools.bench._playing import DESKTOP, start, wait_for
from tools.bench.startup import SETTLE_MS
from tools.browser import ENGLISH, LOOPBACK_ONLY, installed_browser
from tools.cache import cached
from tools.instruments import instruments
from tools.paths import built_site
from tools.releases import BASELINE, baseline

MINUTE = 60_000
LONG_PIECES, LONG_STRENGTH = 4400, 3  # a little over an hour
DEALS, DAYS = 7, 14
ENABLED_PICTURE = "#picture:not([aria-disabled=true])"

# A screen's button, with those of the screens that it leads to.
Screens = dict[str, "Screens"]
SCREENS: Screens = {
    "settings": {name: {} for name in ("handling", "controls", "touch", "look", "figures", "sound", "about")},
    "train": {
        "lessons": {"lesson-t-spin-double": {}},
        **{name: {} for name in ("practice", "finesse", "openers", "spins", "watch-the-bot", "workshop")},
    },
    "records": {"import": {}},
    "friends": {},
    "two-players": {},
    "how-to-play": {},
}


class Wait(NamedTuple):
    row: str  # of the table, which may have many waits
    ms: float
    stall: float  # the longest time between two frames
    name: str = ""


class Visit:
    def __init__(self, page: Page, is_baseline: bool) -> None:
        self.page, self.is_baseline = page, is_baseline

    def time(self, row: str, act: str, *arguments: object, until: str = "", name: str = "") -> Wait:
        """`act` is one of those in stopwatch.js. Without `until`, it waits for a new screen to be whole."""
        ms, stall = self.page.evaluate("(all) => stopwatch(...all)", [act, arguments, until])
        return Wait(row, ms, stall, name)

    def press(self, row: str, button: str, until: str = "") -> Wait:
        return self.time(row, "press", button, until=until, name=button)

    def go(self, *buttons: str) -> None:
        for button in buttons:
            self.press("", button)

    def back(self) -> None:
        if not self.page.locator("#back").count():  # a well or its results
            self.page.keyboard.press("Escape")
        else:
            self.go("back")
        for way_out in ("leave", "quit-to-menu"):
            if self.page.locator(f"#{way_out}").count():
                self.go(way_out)


Part = Callable[[Visit], Iterator[Wait]]


def _opening(visit: Visit, row: str, screens: Screens) -> Iterator[Wait]:
    for button, further in screens.items():
        yield visit.press(row, button, "#code" if button == "workshop" else "")
        yield from _opening(visit, row, further)
        visit.back()


def _challenge() -> str:
    """In the table that has the year's Sprints, on pieces that none of them had."""
    challenge = finish(of_replay(decode(_golden("modern-sprint"))))
    return pace_link(challenge._replace(setup=challenge.setup._replace(seed=2_718_281_828)), "") or ""


def screens(visit: Visit, store: str) -> Iterator[Wait]:
    for turn in ("first", "again"):
        yield from _opening(visit, f"A screen, {turn}, {store}", SCREENS)
        yield visit.press(f"Progress, {turn}, {store}", "my-progress", "#practise")
        visit.back()
        yield visit.press(f"Progress with all its figures, {store}", "my-progress")
        visit.back()
    if not visit.is_baseline:  # it can't read this release's challenges
        yield visit.time(f"Opening a challenge, {store}", "drop", _challenge())
        visit.back()
    visit.go("records")
    yield visit.press(f"Storage, {store}", "storage", "#delete-everything")


def long_game(minutes: int) -> Replay:
    """The start of a bot's Endless, passed off as a person's."""
    setup = Setup("modern", Endless(), seed=30, gravity=False)

    def make(folder: Path) -> None:
        game = play(setup.seated(bot(LONG_STRENGTH)), max_pieces=LONG_PIECES)
        (folder / "game").write_bytes(encode(game.replay()))

    file = cached("bench", [repr((setup, LONG_PIECES, LONG_STRENGTH)).encode()], make) / "game"
    game, end = decode(file.read_bytes()), minutes * MINUTE
    log = tuple(each for each in game.logs[0] if each.time <= end)
    return Replay(setup.with_handling(game.setup.seats[0].handling), (log,), end, "player", storage.FIRST_DAY)


def _as_version_1(game: Replay) -> str:
    """So that the baseline can open it too. docs/formats.md has the header."""
    fields = (1, 2, 0, game.setup.seed, 1, 10, 3, 0, 1, 0, game.played_at, 0, game.end_time, 0, 0, 0)
    header = "".join(map(number, fields)) + write_handling(game.setup.seats[0].handling)
    return wrap(REPLAY._replace(version=1), header + finish(writing_logs(game)))


def _golden(name: str) -> str:
    return (storage.GOLDEN / f"{name}.blockdrop").read_text()


def replays(visit: Visit) -> Iterator[Wait]:
    for game, text in (("a Sprint", _golden("guideline-sprint")), ("an hour", _as_version_1(long_game(60)))):
        yield visit.time(f"Opening a replay of {game}", "drop", text, until="#position")
        visit.page.click("#play")
        for position in (490, 17, 333, 120, 251, 404, 68):
            yield visit.time(f"Seeking in {game}", "slide", "position", position, until="#position")
        yield visit.press(f"Share, {game}", "share")
        yield visit.press(f"Its fumen, {game}", "copy-as-a-fumen", "#fumen")
        visit.back()
        yield visit.press(f"Its results with the last board, {game}", "results", ENABLED_PICTURE)
        yield visit.press(f"The picture, {game}", "picture")
        visit.back()
        yield visit.press(f"From those to its replay, {game}", "replay")
        for _screen in range(3):
            visit.back()


def review(visit: Visit) -> Iterator[Wait]:
    games = {"a Sprint": _golden("guideline-sprint"), "an Ultra": _golden("modern-ultra")}
    for game, text in (games | {"ten minutes": _as_version_1(long_game(10))}).items():
        visit.time("", "drop", text, until="#position")
        yield visit.press(f"Review of {game}", "review")
        if not visit.is_baseline:  # its Review opens only after the search
            yield visit.press(f"Its search, {game}", "part-stacking", ".review .chart")
        visit.back()
        visit.back()


def _top_out(page: Page) -> None:
    wait_for(page, "playing")
    while page.evaluate("blockdrop.state().status") == "playing":
        page.keyboard.press("Space")


def results(visit: Visit) -> Iterator[Wait]:
    if visit.is_baseline:  # it has no Battle, and can't read a game that this release has saved
        return
    for minutes, game in ((1, "a minute"), (60, "an hour")):
        store = MemoryStore()
        Autosaves(SmallStore(store, Notices())).save(finish(resume(long_game(minutes))))
        visit.time("", "store", store.items, until="#carry-on")
        yield visit.press(f"Carrying on a game of {game}", "carry-on", "[data-layout=game]")
        _top_out(visit.page)
        yield visit.time(f"From the top-out to the results, {game}", "nothing", until="#play-again")
        visit.back()
    start(visit.page, "mode=battle&players=8&strength=4&rules=modern&seed=30")
    _top_out(visit.page)
    visit.page.wait_for_selector("#skip")
    yield visit.press("Skipping to the end of a Battle of eight", "skip", ".results")


def _dealing(visit: Visit, row: str, drill: str, count: int = DEALS) -> Iterator[Wait]:
    for deal in range(count):
        visit.page.evaluate("(seed) => seedRandomness(seed)", deal + 1)
        yield visit.press(row, "onward" if deal else drill)._replace(name=drill.removeprefix("drill-"))
    visit.back()


def drills(visit: Visit) -> Iterator[Wait]:
    visit.go("train")
    yield from _dealing(visit, "Dealing the daily puzzle", "drill-daily", DAYS)
    yield from _dealing(visit, "Dealing four-wide", "drill-four-wide")
    for kind, what in (("spins", "a spin"), ("perfect-clears", "a perfect clear"), ("openers", "an opener")):
        visit.go(kind)
        for drill in visit.page.eval_on_selector_all("[id^=drill-]", "(all) => all.map(({ id }) => id)"):
            yield from _dealing(visit, f"Dealing {what}", drill)
        visit.back()


def _pack(count: int) -> Pack:
    """The journey's stages over and over, each with other pieces."""
    ours = zip(range(count), cycle(JOURNEY.stages))
    return Pack("", tuple(Stage(**each.changes | {"id": "", "seed": seed + 1}) for seed, each in ours))


def stages(visit: Visit) -> Iterator[Wait]:
    if visit.is_baseline:  # it has none
        return
    yield visit.press("The journey's map", "journey", "#stage-1")
    yield visit.press("Starting its first stage", "stage-1", "#guide h1")
    visit.back()
    visit.back()
    for count in (10, MOST_STAGES):
        pack = _pack(count)
        for form, text in (("file", file_of(pack)), ("link", code_of(pack))):
            yield visit.time(f"Opening a pack of {count} as a {form}", "drop", text, until="#stage-1")
            yield visit.press(f"Its editor, in a pack of {count}", "edit-1", "#brush-gem")
            yield visit.press(f"A change in it, in a pack of {count}", "set-up", "#add-T")
            yield visit.press(f"A change in it, in a pack of {count}", "add-T", "#add-T")
            for _screen in range(3):
                visit.back()


PARTS: dict[str, Part] = {
    "empty": partial(screens, store="nothing stored"),
    "year": partial(screens, store="a year stored"),
    "results": results,
    "replays": replays,
    "review": review,
    "drills": drills,
    "stages": stages,
}


def year_profile(playwright: Playwright) -> Path:
    def make(folder: Path) -> None:
        storage.round_trip(playwright, folder / "year", storage.games(1) | storage.ON_SPRINT)
        (folder / "year.txt").unlink()

    return cached("bench", [Path(storage.__file__)], make) / "year"


@contextmanager
def visiting(playwright: Playwright, file: Path, *, has_year: bool) -> Iterator[Page]:
    with tempfile.TemporaryDirectory() as profile:
        if has_year:
            shutil.copytree(year_profile(playwright), profile, dirs_exist_ok=True)
        with playwright.chromium.launch_persistent_context(
            profile, executable_path=installed_browser(), args=[ENGLISH, *LOOPBACK_ONLY], **DESKTOP
        ) as context:
            context.add_init_script(instruments("stopwatch"))
            page = context.pages[0]
            page.goto(file.as_uri())
            page.evaluate("blockdrop.ready")
            page.wait_for_timeout(SETTLE_MS)
            yield page


def _line(row: str, waits: list[Wait], others: list[Wait]) -> str:
    slowest, cell = max(waits, key=lambda wait: wait.ms), f"{median(wait.ms for wait in waits):,.0f}"
    if len(waits) > 2:
        cell += f"; at most {slowest.ms:,.0f}" + (f", `{slowest.name}`" if slowest.name else "")
    ratio = f"{sum(wait.ms for wait in waits) / sum(wait.ms for wait in others):.2f}" if others else ""
    return f"| {row} | {cell} | {max(wait.stall for wait in waits):,.0f} | {ratio} |"


def main() -> None:
    against = os.environ.get("AGAINST")
    files = built_site() / "index.html", Path(against).resolve() if against else baseline()
    print(f"| What | Wait, ms | Longest stall, ms | Over {against or BASELINE} |\n|---|---|---|---|")
    with sync_playwright() as playwright:
        for part in sys.argv[1:] or PARTS:
            ours, theirs = rows = defaultdict[str, list[Wait]](list), defaultdict[str, list[Wait]](list)
            for file, waits in zip(files, rows, strict=True):
                with visiting(playwright, file, has_year=part == "year") as page:
                    for wait in PARTS[part](Visit(page, is_baseline=waits is theirs and not against)):
                        waits[wait.row].append(wait)
            for row in ours:
                print(_line(row, ours[row], theirs[row]), flush=True)


if __name__ == "__main__":
    main()
