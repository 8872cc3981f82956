"""Announces build steps and runs their programs. Standard library only: it runs before anything is set up."""

import os
import shutil
import subprocess
import sys
import time
from collections.abc import Callable, Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path

from tools.paths import ROOT, VENV_PYTHON

# On Windows, Python's pipes and text files would otherwise be in the locale's code page.
UTF8_MODE = {"PYTHONUTF8": "1"}


class BuildError(Exception):
    """A failure whose message is all that the user needs: it is shown without a traceback."""


@contextmanager
def step(title: str) -> Iterator[None]:
    print(f"==> {title}", flush=True)
    started = time.perf_counter()
    yield
    print_time(time.perf_counter() - started)


def print_time(seconds: float) -> None:
    if seconds >= 1:
        print(f"    {seconds:.0f} s", flush=True)


@contextmanager
def plain_errors() -> Iterator[None]:
    """Turns a BuildError into its message and a non-zero exit status."""
    try:
        yield
    except BuildError as error:
        sys.exit(f"error: {error}")
    except KeyboardInterrupt:
        sys.exit(130)


def run(*command: str | Path, env: Mapping[str, str] | None = None, show: bool = False) -> str:
    """Runs a program in the checkout and returns what it printed, unless `show` lets it print by itself."""
    words = [str(word) for word in command]
    result = subprocess.run(
        [shutil.which(words[0]) or words[0], *words[1:]],  # On Windows, npm is npm.cmd.
        cwd=ROOT,
        env={**os.environ, **UTF8_MODE, **(env or {})},
        capture_output=not show,
        encoding="utf-8",
        errors="replace",
    )
    if result.returncode:
        output = "" if show else f"\n{result.stdout}{result.stderr}".rstrip()
        raise BuildError(f"`{' '.join([Path(words[0]).name, *words[1:4]])}` failed{output}")
    return result.stdout or ""


def run_side_by_side(checks: Mapping[str, Callable[[], object]]) -> list[str]:
    """Runs a check on each core, reports in the order given, and returns the titles of the failures."""

    def attempt(check: Callable[[], object]) -> tuple[BuildError | None, float]:
        started = time.perf_counter()
        try:
            check()
        except BuildError as error:
            return error, time.perf_counter() - started
        return None, time.perf_counter() - started

    failed = []
    pool = ThreadPoolExecutor(os.cpu_count())
    try:
        for title, outcome in {title: pool.submit(attempt, check) for title, check in checks.items()}.items():
            print(f"==> {title}", flush=True)
            error, seconds = outcome.result()
            if error:
                print(error, flush=True)
                failed.append(title)
            print_time(seconds)
    finally:
        pool.shutdown(cancel_futures=True)  # After Ctrl+C, start no more.
    return failed


def run_checks(*rounds: Mapping[str, Callable[[], object]]) -> None:
    """The checks of one round run side by side. One failure does not hide the rest."""
    if failed := [title for checks in rounds for title in run_side_by_side(checks)]:
        raise BuildError(f"these checks failed: {'; '.join(failed)}")
    print("All checks passed.")


def run_tool(module: str, *arguments: str | Path, site: Path) -> None:
    """Runs a module of tools/ in the virtual environment. If it fails, it says why, and we exit."""
    env = {**os.environ, **UTF8_MODE, "BLOCKDROP_DIST": str(site), "PYTHONPATH": str(ROOT / "game")}
    if status := subprocess.call([VENV_PYTHON, "-m", module, *arguments], cwd=ROOT, env=env):
        sys.exit(status)
