"""Real TETR.IO replays: how many rounds agree with their files, and how long one takes to open.

TETRIO_REPLAYS names a folder. Every .ttrm and .ttr under it is read, gzipped or not.
"""

import gzip
import json
import os
from pathlib import Path
from statistics import median

from playwright.sync_api import sync_playwright

from blockdrop.base.errors import PlayerError
from blockdrop.base.jobs import finish
from blockdrop.tetrio.file import MOST_MEGABYTES
from blockdrop.tetrio.match import reading
from tools.bench._targets import require
from tools.bench.replay import MOST_GROWTH, once_ms
from tools.bench.screens import Visit, Wait, visiting
from tools.paths import built_site

LEAST_SHARE = 0.99
MOST_MS = 3000  # for a megabyte, in the page
ROUNDS = 3
OPENED = "#own-0, #i-am-0"


def texts_under(folder: Path) -> dict[str, str]:
    files = sorted(each for each in folder.rglob("*") if {".ttrm", ".ttr"} & set(each.suffixes))
    return {
        each.name: (gzip.decompress if each.suffix == ".gz" else bytes)(each.read_bytes()).decode()
        for each in files
    }


def report_agreement(texts: dict[str, str]) -> bool:
    """A player's round that is refused counts as one that disagrees."""
    agreed = played = 0
    for name, text in texts.items():
        try:
            rounds = finish(reading(text)).rounds
        except PlayerError as error:
            print(f"{name}: {error}")
            continue
        played += sum(len(each.games) for each in rounds)
        agreed += sum(not side.differences for each in rounds for side in each.sides)
        for each in rounds:
            if not each.agrees:
                cause = each.refusal or [side.differences for side in each.sides]
                print(f"{name}, round {each.number}: {cause}")
    print(f"All five figures agree in {agreed} of {played} rounds of a player, in {len(texts)} files")
    return agreed >= LEAST_SHARE * played > 0


def repeated(text: str, times: int) -> str:
    data = json.loads(text)
    data["replay"]["rounds"] *= times
    return json.dumps(data, separators=(",", ":"))


def waits_in_the_page(visit: Visit, small: str, large: str) -> list[Wait]:
    """The first drop also loads the reader."""
    waits = [visit.time("Opening it", "drop", small, until=OPENED)]
    visit.go("i-am-0")
    for row, button in (("A round's replay", "watch-round-1"), ("The whole replay", "replay")):
        waits.append(visit.press(row, button, "#position"))
        visit.back()
    waits.append(visit.press("Review, to its list of moves", "review", ".mistake"))
    visit.go("back", "back")
    waits.append(visit.time("Opening ten times its rounds", "drop", large, until=OPENED))
    visit.back()
    too_large = small.ljust(MOST_MEGABYTES * 10**6 + 1)
    return [
        *waits,
        visit.time("Refusing one past the limit", "drop", too_large, until=".problem, #toast:not(:empty)"),
    ]


def _reading_ms(text: str, times: int) -> float:
    return once_ms(lambda: [len(finish(reading(text)).rounds) for _ in range(times)])


def report_speed(small: str) -> bool:
    large = repeated(small, 10)
    # In turn, and for as long each, as a shared processor's speed drifts.
    pairs = [(_reading_ms(small, 10) / 10, _reading_ms(large, 1)) for _ in range(ROUNDS)]
    one, growth = median(one for one, _ten in pairs), median(ten / one for one, ten in pairs)
    print(f"A match of {len(small) / 1e6:.2f} MB: {one:,.0f} ms in CPython")
    print(f"  Ten times its rounds: {growth:.1f} times that\nIn the page:")
    with sync_playwright() as playwright:
        runs = []
        for _ in range(ROUNDS):
            with visiting(playwright, built_site() / "index.html", has_year=False) as page:
                runs.append(waits_in_the_page(Visit(page, is_baseline=False), small, large))
    ms = []
    for waits in zip(*runs, strict=True):
        ms.append(median(each.ms for each in waits))
        stall = max(each.stall for each in waits)
        print(f"  {waits[0].row}: {ms[-1]:,.0f} ms, with a longest stall of {stall:,.0f}")
    return ms[0] <= MOST_MS * len(small) / 1e6 and max(growth, ms[-2] / ms[0]) <= MOST_GROWTH


def main() -> None:
    if not (folder := os.environ.get("TETRIO_REPLAYS")):
        raise SystemExit(__doc__)
    texts = texts_under(Path(folder))
    met = report_agreement(texts)
    if matches := [text for text in texts.values() if '"rounds"' in text]:
        met &= report_speed(min(matches, key=lambda text: abs(len(text) - 10**6)))
    require(met)


if __name__ == "__main__":
    main()
