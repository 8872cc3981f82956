"""Builds what the page's Python imports from: the engine, and the standard library it needs."""

import json
import marshal
import shutil
import zipfile
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

from blockdrop.text.catalog import Language
from tools.cache import cached
from tools.paths import PYODIDE, TOOLS
from tools.runtime.cut_library import module_name, needed_paths
from tools.runtime.node import INSIDE, RUNNER, STOCK_LIBRARY, cut_pyodide, download_wheels, run_inside

MICROPIP = "micropip==0.11.1"
BEFORE_OUR_IMPORTER = (
    "codecs.",
    "encodings/",
    "importlib/",
    "types.",
    "_pyodide/__init__.",
    "_pyodide/importer.",
)
PYC_HEADER_LENGTH = 16
PORTABLE_MARSHAL_VERSION = 2  # Every Python writes it alike.


class Runtime(NamedTuple):
    library: Path  # all that Python needs to start
    first_game: Path  # what the menu and a game alone add, which can arrive while it starts
    late_modules: Path  # the rest, which `ready` doesn't wait for
    first_paints: list[Any]  # one for each language


def build_runtime(engine_wheel: Path, languages: Sequence[Language]) -> Runtime:
    stdlib, pyodide = compiled_stdlib(), cut_pyodide()
    (micropip,) = download_wheels(MICROPIP)

    def make(folder: Path) -> None:
        engine = folder / "engine"
        engine.mkdir()
        for wheel in (micropip, engine_wheel):
            shutil.copy(wheel, engine)
        run_inside(
            PYODIDE, "compile_engine", stdlib / "library.zip", engine, micropip.name, engine_wheel.name
        )
        modules = needed_modules(engine, stdlib)
        write_zip(modules, folder / "whole.zip")
        shutil.rmtree(engine)
        run_inside(pyodide, "try_library", folder / "whole.zip", folder, *map(module_name, modules))
        write_zip(take(modules, folder / "for-python.txt"), folder / "library.zip")
        (folder / "game.marshal").write_bytes(table_of(take(modules, folder / "for-a-first-game.txt")))
        (folder / "late.marshal").write_bytes(table_of(modules))

    recipe = sorted((TOOLS / "runtime").rglob("*.py"))
    made = cached("runtime", [engine_wheel, STOCK_LIBRARY, pyodide.name.encode(), RUNNER, *recipe], make)
    paints = first_paints(made / "whole.zip", languages)
    return Runtime(made / "library.zip", made / "game.marshal", made / "late.marshal", paints)


def take(modules: dict[str, bytes], listing: Path) -> dict[str, bytes]:
    """Takes those that are listed out of `modules`, with any that are needed before our importer is."""
    names = listing.read_text("utf-8").split()
    paths = [path for path in modules if module_name(path) in names or path.startswith(BEFORE_OUR_IMPORTER)]
    return {path: modules.pop(path) for path in paths}


def first_paints(library: Path, languages: Sequence[Language]) -> list[Any]:
    given = json.dumps(languages).encode()

    def make(folder: Path) -> None:
        (folder / "languages.json").write_bytes(given)
        run_inside(cut_pyodide(), "paint_menus", library, folder)

    folder = cached("first-paints", [library, given, INSIDE / "paint_menus.py"], make)
    return list(json.loads((folder / "first-paints.json").read_bytes()))


def compiled_stdlib() -> Path:
    """A folder with the whole standard library as bytecode, on which Pyodide also starts much faster."""
    inputs = [STOCK_LIBRARY, RUNNER, INSIDE / "bytecode.py", INSIDE / "compile_stdlib.py"]
    return cached(
        "stdlib", inputs, lambda folder: run_inside(PYODIDE, "compile_stdlib", STOCK_LIBRARY, folder)
    )


def needed_modules(engine: Path, stdlib: Path) -> dict[str, bytes]:
    """The content of each .pyc that the page needs, by its path."""
    engine_imports = json.loads((engine / "imports.json").read_bytes())
    stdlib_paths = needed_paths(engine_imports, json.loads((stdlib / "imports.json").read_bytes()))
    modules: dict[str, bytes] = {}
    for folder, paths in ((stdlib, stdlib_paths), (engine, engine_imports)):
        with zipfile.ZipFile(folder / "library.zip") as archive:
            modules |= {path: archive.read(path) for path in paths}
    return modules


def write_zip(modules: dict[str, bytes], target: Path) -> None:
    """Stored, since the page compresses it as a whole. Most modules go in the table of importer.py."""
    files = {path: content for path, content in modules.items() if path.startswith(BEFORE_OUR_IMPORTER)}
    files["modules.marshal"] = table_of({path: modules[path] for path in modules if path not in files})
    with zipfile.ZipFile(target, "w") as archive:
        for path, content in files.items():
            entry = zipfile.ZipInfo(path)
            entry.create_system = 3  # The default differs on Windows.
            archive.writestr(entry, content)


def table_of(modules: dict[str, bytes]) -> bytes:
    table = {
        module_name(path): (path.endswith("/__init__.pyc"), content[PYC_HEADER_LENGTH:])
        for path, content in modules.items()
    }
    return marshal.dumps(table, PORTABLE_MARSHAL_VERSION)
