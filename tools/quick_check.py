"""Runs the linters, the type checkers and the tests that need no browser and no build, one to a core."""

from collections.abc import Callable
from functools import partial

from tools.linters import LINTERS, python
from tools.paths import ROOT
from tools.steps import plain_errors, run_checks

TESTS = ROOT / "tests"
QUICK_TESTS = ("-m", "not needs_build and not release")
# Runs at the same time would overwrite each other's cache.
pytest = partial(python, "pytest", "--quiet", "--tb=short", *QUICK_TESTS, "-p", "no:cacheprovider")


def checks_by_test_folder() -> dict[str, Callable[[], object]]:
    """A run of pytest for each folder of tests/, and one for the files beside them."""
    paths: dict[str, list[str]] = {}
    for file in sorted(TESTS.rglob("test_*.py")):
        top, *below = file.relative_to(TESTS).parts
        if top != "browser":
            paths.setdefault(f"Test tests/{top if below else '*.py'}", []).append(str(file))
    return {title: partial(pytest, *files) for title, files in paths.items()}


if __name__ == "__main__":
    with plain_errors():
        run_checks({**LINTERS, **checks_by_test_folder()})
