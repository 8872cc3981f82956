"""Installs the engine wheel with micropip, and compiles what it installed into /job."""

import importlib
import site
import sys
from pathlib import Path

from tools.runtime.inside.bytecode import write_library

OUR_PYODIDE = {
    "_pyodide/__init__.py": "slim_pyodide.py",
    "_pyodide/importer.py": "importer.py",
    "_pyodide/named_tuples.py": "named_tuples.py",
}
COMMAND_ONLY = (
    "blockdrop/cli.",
    "blockdrop/__main__.",
    "blockdrop/commands/",
    "blockdrop/gym.",
    "blockdrop/guests/outside/",
)


async def main(micropip_wheel: str, engine_wheel: str) -> None:
    sys.path.append(f"/job/{micropip_wheel}")
    await importlib.import_module("micropip").install(f"emfs:/job/{engine_wheel}", deps=False)

    installed = Path(site.getsitepackages()[0])
    files = {path: Path(__file__).with_name(name).read_bytes() for path, name in OUR_PYODIDE.items()}
    for file in (installed / "blockdrop").rglob("*"):
        path = file.relative_to(installed).as_posix()
        if file.suffix in (".py", ".pyc") and not path.startswith(COMMAND_ONLY):
            files[path] = file.read_bytes()
    write_library(files, "/job")
