"""Runs the linters, the type checkers and the tests."""

import argparse
from collections.abc import Callable
from functools import partial

from tools.browser import ensure_browser
from tools.linters import LINTERS, python
from tools.steps import plain_errors, run_checks

# A file's tests share a page, so they stay together and in order.
TWO_FILES_AT_A_TIME = ("--numprocesses=2", "--dist=loadfile", "--no-loadscope-reorder")
EVERY_MARK = ("-m", "")  # Overrides the "not release" of pyproject.toml.


def checks(*, for_release: bool) -> dict[str, Callable[[], object]]:
    options = [*TWO_FILES_AT_A_TIME, "--durations=25", *EVERY_MARK * for_release]
    return {
        **{title: partial(linter, show=True) for title, linter in LINTERS.items()},
        "Check Python's types as on Windows": partial(
            python, "mypy", "--platform", "win32", "--cache-dir", ".mypy_cache/win32", show=True
        ),
        "Test in CPython and the browser": partial(python, "pytest", *options, show=True),
    }


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--all", action="store_true")
    args = parser.parse_args()
    with plain_errors():
        ensure_browser()
        run_checks(checks(for_release=args.all))
