"""Each import contract of pyproject.toml fails when it is broken, on a package of empty modules."""

import os
import re
import shutil
import subprocess
import sys
import tomllib

import pytest

from tools.linters import LINT_IMPORTS
from tools.paths import ROOT

CONTRACTS = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["tool"]["importlinter"]["contracts"]
PACKAGES = "The packages are in layers"
VERSION = "Only the version is imported from the top package"
APP = "The app is in layers"
BORDERS = "A feature imports only the routes of another"
CIRCLES = "No module is in an import circle"
LIBRARY = "Only the standard library is used"
PURE = "The rules have no clock, no chance and no files"

ONE, TWO = "blockdrop.app.features.one", "blockdrop.app.features.two"
SOUND = {
    "__init__": "from blockdrop.game import Game",
    "saves/a": "from blockdrop import __version__\nimport json\nimport blockdrop.core.a",
    "core/a": "from collections.abc import Iterable",
    "core/b": "import blockdrop.core.a",
    # Two features whose screens lead to each other
    "app/features/one/__init__": f"def route():\n    import {ONE}.a",
    "app/features/one/a": f"import {ONE}.b\nimport {TWO}\nimport blockdrop.app.live.a",
    "app/features/one/b": "import blockdrop.app.ui",
    "app/features/two/__init__": f"def route():\n    import {TWO}.a",
    "app/features/two/a": f"import {ONE}",
    "app/live/a": f"import {ONE}",
}
BREACHES = {
    "a package with no layer": ({"extra/__init__": ""}, PACKAGES),
    "a module with no layer": ({"extra": ""}, PACKAGES),
    "an import from above": ({"core/c": "def late():\n    import blockdrop.play"}, PACKAGES),
    "an import from beside": ({"bot/a": "from blockdrop import fumen"}, PACKAGES),
    "a name from the top": ({"core/c": "from blockdrop import Game"}, VERSION),
    "a name beside the version": ({"core/c": "from blockdrop import __version__, Game"}, VERSION),
    "a part of the app with no layer": ({"app/extra": ""}, APP),
    "a screen that imports the shell": ({"app/features/one/b": "import blockdrop.app.shell"}, APP),
    "a shared part that imports a screen": ({"app/live/a": f"import {TWO}.a"}, APP),
    "a widget that imports a route": ({"app/ui/a": f"import {TWO}"}, APP),
    "a screen that imports another feature's": ({"app/features/one/b": f"import {TWO}.a"}, BORDERS),
    "a route that imports another feature's screen": (
        {"app/features/two/__init__": f"def route():\n    import {ONE}.b"},
        BORDERS,
    ),
    "a circle inside a feature": ({"app/features/one/b": f"def late():\n    import {ONE}.a"}, CIRCLES),
    "a circle through a route's early import": ({"app/features/one/__init__": f"import {ONE}.a"}, CIRCLES),
    "a circle in a function": ({"core/a": "def late():\n    import blockdrop.core.b"}, CIRCLES),
    "a circle for types": ({"core/a": "if TYPE_CHECKING:\n    import blockdrop.core.b"}, CIRCLES),
    "a circle through a package": (
        {"core/__init__": "import blockdrop.core.b", "core/a": "from blockdrop.core import name"},
        CIRCLES,
    ),
    "another library": ({"app/ui/a": "def late():\n    import numpy"}, LIBRARY),
    "a clock in the rules": ({"core/c": "from time import time"}, PURE),
}


def write_package(folder, changes):
    layers = {
        f"{contract['containers'][0]}.{name}".replace(".", "/")
        for contract in CONTRACTS
        for name in re.findall(r"\w+", " ".join(contract.get("layers", [])))
    }
    modules = {f"{layer}/__init__": "" for layer in layers}
    modules |= {f"blockdrop/{name}": source for name, source in (SOUND | changes).items()}
    for name, source in modules.items():
        path = folder / f"{name}.py"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(source + "\n", "utf-8")


def broken_contracts(folder, changes):
    write_package(folder, changes)
    env = os.environ | {"PYTHONPATH": str(folder), "PYTHONUTF8": "1", "COLUMNS": "200"}
    result = subprocess.run(LINT_IMPORTS, cwd=ROOT, env=env, capture_output=True, encoding="utf-8")
    verdicts = dict(re.findall(r"^(.+) (KEPT|BROKEN)\b", result.stdout, re.MULTILINE))
    assert len(verdicts) == len(CONTRACTS), result.stdout + result.stderr
    broken = {name for name, verdict in verdicts.items() if verdict == "BROKEN"}
    assert bool(result.returncode) == bool(broken)
    return broken


def test_a_sound_package_keeps_them_all(tmp_path):
    assert broken_contracts(tmp_path, {}) == set()


@pytest.mark.parametrize("breach", BREACHES)
def test_a_breach_is_found(tmp_path, breach):
    changes, contract = BREACHES[breach]
    assert contract in broken_contracts(tmp_path, changes)


def test_every_contract_is_seen_to_fail():
    assert {contract for _, contract in BREACHES.values()} == {contract["name"] for contract in CONTRACTS}


@pytest.mark.parametrize(
    ("module", "source", "rule"),
    [("core/c", "from . import a", "TID252"), ("core/without_init/a", "", "INP001")],
)
def test_ruff_finds_what_import_linter_leaves_to_it(tmp_path, module, source, rule):
    write_package(tmp_path / "game", {module: source})
    shutil.copy(ROOT / "pyproject.toml", tmp_path)
    command = [sys.executable, "-m", "ruff", "check", "--no-cache", f"game/blockdrop/{module}.py"]
    assert rule in subprocess.run(command, cwd=tmp_path, capture_output=True, encoding="utf-8").stdout
