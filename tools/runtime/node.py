"""Cuts Pyodide, and runs the modules of inside/ in it under Node."""

import json
import shutil
import sys
from pathlib import Path

from tools.cache import cached
from tools.paths import PYODIDE, ROOT, TOOLS
from tools.steps import run

RUNNER = TOOLS / "runtime/run.mjs"
CUT = TOOLS / "runtime/cut_pyodide"
INSIDE = TOOLS / "runtime/inside"
STOCK_LIBRARY = PYODIDE / "python_stdlib.zip"


def cut_pyodide() -> Path:
    """A folder with the runtime as the page has it."""

    def make(folder: Path) -> None:
        run("node", CUT / "main.mjs", PYODIDE, folder)
        for name in ("pyodide.mjs", "pyodide-lock.json"):
            shutil.copy(PYODIDE / name, folder)

    return cached("pyodide", [ROOT / "package-lock.json", *sorted(CUT.glob("*.mjs"))], make)


def run_inside(
    pyodide: Path, module: str, library: Path, job: Path, *arguments: str, show: bool = False
) -> str:
    """`pyodide` is the folder of the stock runtime, which micropip needs, or of the cut one."""
    return run("node", RUNNER, pyodide, module, library, job, *arguments, show=show)


def lock_info() -> dict[str, str]:
    """What Pyodide says of itself: its "python" version, its "abi_version" and more."""
    info: dict[str, str] = json.loads((PYODIDE / "pyodide-lock.json").read_bytes())["info"]
    return info


def download_wheels(*requirements: str) -> list[Path]:
    """Pure wheels for Pyodide's Python, without their dependencies."""

    def download(folder: Path) -> None:
        target = ("--python-version", lock_info()["python"], "--only-binary", ":all:", "--platform", "any")
        run(sys.executable, "-m", "pip", "download", "--no-deps", *target, "--dest", folder, *requirements)

    return sorted(cached("wheels", [" ".join(requirements).encode()], download).glob("*.whl"))
