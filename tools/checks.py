"""Runs the linters, the type checkers and the tests."""

import argparse
from functools import partial

from tools.browser import HEADLESS_SHELL, ensure_browser
from tools.linters import LINTERS, python
from tools.steps import plain_errors, run_checks

# A file's tests share a page, so they stay together and in order. Browser tests often wait for a frame, so it
# takes three to keep two cores busy.
THREE_FILES_AT_A_TIME = ("--numprocesses=3", "--dist=loadfile", "--no-loadscope-reorder")
EVERY_MARK = ("-m", "")  # Overrides the "not release" of pyproject.toml.

TYPES_ON_WINDOWS = partial(python, "mypy", "--platform", "win32", "--cache-dir", ".mypy_cache/win32")


def check_everything(*, for_release: bool) -> None:
    options = [*THREE_FILES_AT_A_TIME, "--durations=25", *EVERY_MARK * for_release]
    run_checks(
        {"Check Python's types as on Windows": TYPES_ON_WINDOWS, **LINTERS},
        {"Test in CPython and the browser": partial(python, "pytest", *options, show=True)},
    )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--all", action="store_true")
    args = parser.parse_args()
    with plain_errors():
        ensure_browser(HEADLESS_SHELL)
        check_everything(for_release=args.all)
