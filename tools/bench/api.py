"""Times the Python API and the command on small and large inputs, beside the baseline release.

It prints tables for docs/performance.md. A call is timed in processor time, and a command as a whole
process, by the wall's clock. The releases take turns, and a figure is the best of the rounds. It fails if a
table as a whole is slower than the baseline's, by more than the machine's noise.
"""

import compileall
import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Sequence
from pathlib import Path
from statistics import geometric_mean
from urllib.request import urlopen

from blockdrop import fumen
from tools.bench._targets import require
from tools.paths import ROOT
from tools.releases import BASELINE, baseline, export

ROUNDS = 3
WORST_RATIO = 1.1  # for the geometric mean of each table

Table = dict[str, list[float]]

BOT = """
def choose(game):
    return min(game.placements(hold=True), key=lambda each: sum(y for _, y in each.cells))
"""
BOX = fumen.encode([fumen.Page(["XXX.......", "XXXX......", "XXXXX.....", "XXXX......"])])
COMMANDS = {
    "`--version`; `--help`": ("--version", "--help"),
    "`open`; `save`": ("open", "save page.html"),
    "`verify`: 100 pieces; 10,000": ("verify short.blockdrop", "verify long.blockdrop"),
    "`bot`: one piece; a Sprint": ("bot --pieces 1", "bot --seed 9"),
    "`bot --player` a file: one piece; 300 of Zen": (
        "bot --player bot.py --pieces 1",
        "bot --player bot.py --mode zen --pieces 300",
    ),
    "`bot` in Master: 10 pieces; 100": ("bot --mode master --pieces 10", "bot --mode master --pieces 100"),
    "`match` of a file and strength 1: one; ten": ("match bot.py 1 --games 1", "match bot.py 1 --games 10"),
    "`solve`: one queue; 5,040": (f"solve {BOX} TILJSOZ", f"solve {BOX} *p7"),
}


class Release:
    """A copy of the package as it is when installed: compiled, and with a page. It has a home of its own."""

    def __init__(self, source: Path, home: Path) -> None:
        package = home / "library" / "blockdrop"
        shutil.copytree(source / "game" / "blockdrop", package, ignore=shutil.ignore_patterns("__pycache__"))
        shutil.copy(baseline(), package / "index.html")
        compileall.compile_dir(package, quiet=1)
        (home / "bot.py").write_text(BOT)
        self._home = home
        paths = os.pathsep.join([str(package.parent), str(ROOT)])
        self._environ = os.environ | {"PYTHONPATH": paths, "HOME": str(home), "BROWSER": "true"}

    def measure(self) -> dict[str, Table]:
        tables: dict[str, Table] = json.loads(self._output("-m", "tools.bench._api_calls"))
        tables["command"] = {
            "Python alone; `import blockdrop`": [
                self._seconds("-c", code) for code in ("", "import blockdrop")
            ],
            **{
                name: [self._seconds("-m", "blockdrop", *line.split()) for line in lines]
                for name, lines in COMMANDS.items()
            },
            "`tbp`: its greeting; 30 suggestions": [
                self._seconds("-m", "blockdrop", "tbp", given=tbp_messages(count)) for count in (0, 30)
            ],
            "`serve`: the first page; 20 pages": [self._serving(count) for count in (1, 20)],
        }
        return tables

    def _output(self, *arguments: str, given: str = "") -> str:
        command = [sys.executable, *arguments]
        done = subprocess.run(
            command, input=given, cwd=self._home, env=self._environ, capture_output=True, text=True
        )
        if done.returncode:
            raise SystemExit(done.stderr)
        return done.stdout

    def _seconds(self, *arguments: str, given: str = "") -> float:
        began = time.perf_counter()
        self._output(*arguments, given=given)
        return time.perf_counter() - began

    def _serving(self, pages: int) -> float:
        began, command = time.perf_counter(), [sys.executable, "-m", "blockdrop", "serve", "--port", "0"]
        with subprocess.Popen(command, env=self._environ, stdout=subprocess.PIPE, text=True) as server:
            try:
                address = next(line.strip() for line in server.stdout or () if "http://" in line)
                for _ in range(pages):
                    with urlopen(address) as page:
                        page.read()
                return time.perf_counter() - began
            finally:
                server.terminate()


def tbp_messages(suggestions: int) -> str:
    start = {"type": "start", "hold": None, "combo": 0, "back_to_back": False, "board": [[None] * 10] * 40}
    messages: list[object] = [{"type": "rules"}]
    for number in range(suggestions):
        queue = list(("TILJSOZ" * 2)[number % 7 :][:6])
        messages += [start | {"queue": queue}, {"type": "suggest"}, {"type": "stop"}]
    return "".join([json.dumps(each) + "\n" for each in [*messages, {"type": "quit"}]])


def best(rounds: Sequence[dict[str, Table]], table: str) -> Table:
    return {
        name: [min(times) for times in zip(*[each[table][name] for each in rounds], strict=True)]
        for name in rounds[0][table]
    }


def written(seconds: float) -> str:
    unit, scale = ("µs", 1e6) if seconds < 1e-3 else ("ms", 1e3) if seconds < 1 else ("s", 1)
    return f"{float(f'{seconds * scale:.2g}'):g} {unit}"


def show(headings: Sequence[str], ours: Table, theirs: Table) -> float:
    """Returns the geometric mean of the ratios."""
    print(f"\n| {' | '.join(headings)} |\n{'|---' * len(headings)}|")
    ratios = []
    for name, times in ours.items():
        row = [now / then for now, then in zip(times, theirs[name], strict=True)]
        cells = [f"{written(now)} ({ratio:.2f})" for now, ratio in zip(times, row, strict=True)]
        print(f"| {name} | {' | '.join(cells)} |")
        ratios += row
    return geometric_mean(ratios)


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        export(BASELINE, Path(scratch))
        releases = Release(ROOT, Path(scratch, "ours")), Release(Path(scratch), Path(scratch, "theirs"))
        ours, theirs = zip(*[[each.measure() for each in releases] for _ in range(ROUNDS)], strict=True)
    print(f"In brackets is the ratio to {BASELINE}.")
    headings = {
        "game": ("`Game`", "Empty board", "16 to 19 rows", "Master", "After 10,000 pieces"),
        "other": ("Call", "Small", "Large"),
        "command": ("Command", "First", "Second"),
    }
    means = [show(each, best(ours, table), best(theirs, table)) for table, each in headings.items()]
    print("\nGeometric means of the ratios:", ", ".join([f"{mean:.2f}" for mean in means]))
    require(max(means) <= WORST_RATIO)


if __name__ == "__main__":
    main()
