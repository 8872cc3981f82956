"""Runs every linter, type checker and test."""

from collections.abc import Callable
from functools import partial

from tools.browser import ensure_browser
from tools.linters import LINTERS, python
from tools.steps import plain_errors, run_checks

# A file's tests share a page, so they stay together and in order.
TWO_FILES_AT_A_TIME = ("--numprocesses=2", "--dist=loadfile", "--no-loadscope-reorder")

CHECKS: dict[str, Callable[[], object]] = {
    **{title: partial(linter, show=True) for title, linter in LINTERS.items()},
    "Check Python's types as on Windows": partial(
        python, "mypy", "--platform", "win32", "--cache-dir", ".mypy_cache/win32", show=True
    ),
    "Test everything in CPython and the browser": partial(python, "pytest", *TWO_FILES_AT_A_TIME, show=True),
}


if __name__ == "__main__":
    with plain_errors():
        ensure_browser()
        run_checks(CHECKS)
