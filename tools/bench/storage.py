"""A keen player's year, and a tenth of it: importing, exporting, time to ready, and opening Records.

Each size has a browser profile on disk, beside an empty one. Every reading starts the browser afresh.
"""

import random
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from statistics import median

from playwright.sync_api import Page, Playwright, sync_playwright

from blockdrop.base.jobs import finish
from blockdrop.play.inputs import Input
from blockdrop.replay.codec import decode, writing_code
from blockdrop.replay.logs import KEYS
from blockdrop.replay.playback import resume
from blockdrop.replay.replay import Replay
from blockdrop.replay.summary import Summary, summarise
from blockdrop.saves.backup import Packer, unpacking
from blockdrop.saves.edits import Edit
from blockdrop.saves.entries import REPLAY, Entry, identify
from blockdrop.text.figures import SECONDS_A_DAY
from tools.bench._targets import require
from tools.bench.startup import READY_TIME, SETTLE_MS
from tools.browser import LOOPBACK_ONLY, installed_browser
from tools.paths import ROOT, built_site

DAYS, SPRINTS_A_DAY, LONG_GAMES = 365, 50, 30
LONG_MS, LONG_INPUTS = 3 * 3_600_000, 216_000
FIRST_DAY = 1_760_000_000
ROUNDS = 27  # one start varies by a quarter, and the target is a tenth
MOST_READY = 1.1  # of an empty store's
MOST_RECORDS = 1.5  # the year's over the tenth's
MOST_GROWTH = 12  # of an import, for ten times the games

GOLDEN = ROOT / "tests/fixtures/replays"
_MENU = [Edit(1, "bench", "menu", *entry, {}, False) for entry in (("mode", "sprint"), ("rules", "modern"))]
ON_SPRINT = {edit.name: edit.packed() for edit in _MENU}
OPEN_RECORDS = """async () => {
  const began = performance.now();
  document.getElementById("records").click();
  const rows = document.querySelectorAll("button.entry").length;
  await new Promise((go) => requestAnimationFrame(() => setTimeout(go)));
  return [performance.now() - began, rows];
}"""


def stored(summary: Summary, replay: Replay, played_at: int) -> dict[str, str]:
    replay = replay._replace(played_at=played_at)
    entry = Entry(finish(identify(replay)), summary._replace(played_at=played_at), counts=True)
    return {entry.key: entry.packed(), REPLAY + entry.id: finish(writing_code(replay))}


def games(share: float) -> dict[str, str]:
    """The Sprints that rank are a real one. The rest have random keys, so that they pack like real games."""
    chance = random.Random(1)
    items: dict[str, str] = {}
    sprint, endless = (
        decode((GOLDEN / f"modern-{mode}.blockdrop").read_bytes()) for mode in ("sprint", "endless")
    )
    won, lost = (summarise(finish(resume(replay))) for replay in (sprint, endless))

    def like(replay: Replay, count: int, ms: int) -> Replay:
        times, inputs = sorted(chance.choices(range(ms), k=count)), []
        for down, up in zip(times[::2], times[1::2], strict=False):
            key = chance.choice(KEYS)
            inputs += [Input(down, "press", key), Input(up, "release", key)]
        return replay._replace(logs=(tuple(inputs),), end_time=ms)

    for number in range(round(share * DAYS * SPRINTS_A_DAY)):
        played_at = FIRST_DAY + number * SECONDS_A_DAY // SPRINTS_A_DAY
        ms = won.time_ms + chance.randrange(1, 30_000)
        other = won._replace(time_ms=ms), like(sprint, len(sprint.logs[0]), ms)
        items |= stored(*(other if number % 100 else (won, sprint)), played_at)
    for number in range(round(share * LONG_GAMES)):
        summary = lost._replace(time_ms=LONG_MS, score=10**8 + number)
        items |= stored(summary, like(endless, LONG_INPUTS, LONG_MS), FIRST_DAY + number * SECONDS_A_DAY + 1)
    return items


@contextmanager
def visit(playwright: Playwright, profile: Path) -> Iterator[Page]:
    with playwright.chromium.launch_persistent_context(
        profile, executable_path=installed_browser(), args=LOOPBACK_ONLY
    ) as context:
        context.set_default_timeout(900_000)
        page = context.pages[0]
        page.wait_for_timeout(SETTLE_MS)
        page.goto((built_site() / "index.html").as_uri())
        yield page


def round_trip(playwright: Playwright, profile: Path, items: dict[str, str]) -> tuple[float, bool]:
    """The seconds of the import, and whether the export is the same."""
    packer, file = Packer(), profile.with_suffix(".txt")
    finish(packer.add(items))
    file.write_text(packer.text())
    with visit(playwright, profile) as page:
        page.evaluate(READY_TIME)
        page.click("#records")
        page.click("#import")
        with page.expect_file_chooser() as chooser:
            page.click("#choose-a-file")
        began = time.perf_counter()
        chooser.value.set_files(file)
        page.wait_for_selector("#toast:has-text('Backup merged')")
        importing = time.perf_counter() - began
        page.click("#back")
        began = time.perf_counter()
        with page.expect_download() as download:
            page.click("#export-a-backup")
        exporting = time.perf_counter() - began
        page.click("#back")
        began = time.perf_counter()
        page.click("#my-progress")
        page.wait_for_selector("[aria-busy=false] .trends, p.empty")
        adding_up = time.perf_counter() - began
        exported = finish(unpacking(download.value.path().read_bytes()))
        # An export adds this device's id.
        is_whole = items == {
            key: text for key, text in exported.items() if not key.startswith("edit:own-ids:")
        }
    print(
        f"{profile.name}: {len(items):,} keys, {sum(map(len, items.values())) / 1e6:.1f} MB, in a backup of "
        f"{file.stat().st_size / 1e6:.1f} MB. In: {importing:.1f} s. Out: {exporting:.1f} s, "
        f"{'whole' if is_whole else 'NOT WHOLE'}. Progress has all its figures in {adding_up:.1f} s"
    )
    return importing, is_whole


def opening(playwright: Playwright, profile: Path) -> tuple[float, float, int]:
    """Milliseconds until ready, and from then until Records is painted; and the rows that it opens with."""
    with visit(playwright, profile) as page:
        ready = page.evaluate(READY_TIME)
        records, rows = page.evaluate(OPEN_RECORDS)
        return ready, records, rows


def one_round(playwright: Playwright, profiles: list[Path], number: int) -> list[tuple[float, float, int]]:
    """The profiles take turns to go first."""
    first = number % len(profiles)
    readings = {profile: opening(playwright, profile) for profile in profiles[first:] + profiles[:first]}
    return [readings[profile] for profile in profiles]


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch, sync_playwright() as playwright:
        shares = {Path(scratch, name): share for name, share in (("empty", 0), ("tenth", 0.1), ("year", 1))}
        trips = [
            round_trip(playwright, profile, games(share) | ON_SPRINT) for profile, share in shares.items()
        ]
        rounds = [one_round(playwright, list(shares), number) for number in range(ROUNDS)]
    growth = trips[2][0] / trips[1][0]
    print(f"Ten times the games take {growth:.1f} times as long to import")
    met = growth <= MOST_GROWTH and all(is_whole for _, is_whole in trips)
    for index, name in ((1, "a tenth"), (2, "the year")):
        ratios = [each[index][0] / each[0][0] for each in rounds]
        rows = {each[index][2] for each in rounds}
        print(
            f"With {name}: ready in {median(ratios):.2f} of an empty store's time "
            f"({min(ratios):.2f} to {max(ratios):.2f}; {median(each[index][0] for each in rounds):,.0f} ms). "
            f"Records in {median(each[index][1] for each in rounds):.0f} ms, with {min(rows)} rows"
        )
        met &= median(ratios) <= MOST_READY and rows == {10}
    records = median(each[2][1] / each[1][1] for each in rounds)
    empty = median(each[0][1] for each in rounds)
    print(f"Records opens in {records:.2f} of the tenth's time; with nothing stored it takes {empty:.0f} ms")
    require(met and records <= MOST_RECORDS)


if __name__ == "__main__":
    main()
