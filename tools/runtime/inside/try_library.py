"""Runs on the cut library, and proves that it is whole."""

import importlib
import sys


def main(*modules: str) -> None:
    """Also lists in /job those that Python starts with, and those that the menu and a first game add."""
    list_imported("for-python")
    importlib.import_module("blockdrop.app.bridge")
    for module in sys.modules["blockdrop.app.late_modules"].FIRST_GAME:
        importlib.import_module(module)
    list_imported("for-a-first-game")
    for module in modules:
        importlib.import_module(module)
    report_an_error()
    sys.modules["random"].seed("a bot may seed it with text, which is hashed")
    if not callable(sys.modules["blockdrop.app.bridge"].handle):
        raise TypeError("blockdrop.app.bridge.handle is not a function")


def list_imported(name: str) -> None:
    with open(f"/job/{name}.txt", "w", encoding="utf-8") as file:
        print(*sys.modules, file=file)


def report_an_error() -> None:
    """Formatting a traceback imports modules of its own, and must not fail when it is needed."""
    try:
        vars(sys).cleer()  # type: ignore[attr-defined]  # A misspelling also takes the "Did you mean" path.
    except AttributeError:
        report = importlib.import_module("traceback").format_exc()
    if "Did you mean" not in report:
        raise RuntimeError(f"the cut library formats tracebacks badly:\n{report}")
