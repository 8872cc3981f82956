"""Imports the page's modules from tables in memory. In the page this is `_pyodide/importer.py`.

Python's own zip importer would seek, read and unmarshal each module twice.
"""

import marshal
import sys
import zlib
from _frozen_importlib import ModuleSpec  # Its public home, importlib.machinery, would import warnings.
from types import ModuleType

TYPE_CHECKING = False  # Nothing can be imported from the tables yet.
if TYPE_CHECKING:
    from collections.abc import Callable

_GZIP = 16 + zlib.MAX_WBITS


class TableImporter:
    def __init__(self, table: dict[str, tuple[bool, bytes]]) -> None:
        """`table` gives, for the name of a module, whether it is a package, and its marshalled code."""
        self._table = table

    def find_spec(self, name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        if name not in self._table:
            return None
        return ModuleSpec(name, self, is_package=self._table[name][0])  # type: ignore[arg-type]

    def create_module(self, spec: ModuleSpec) -> None:
        """None asks for an ordinary module."""

    def exec_module(self, module: ModuleType) -> None:
        exec(marshal.loads(self._table[module.__name__][1]), vars(module))


def install(marshalled_table: bytes) -> None:
    sys.meta_path.insert(0, TableImporter(marshal.loads(marshalled_table)))


def install_from(path: str) -> None:
    """web/js/boot/runtime.js calls this, for each table that comes after Python's own."""
    with open(path, "rb") as file:
        install(zlib.decompress(file.read(), _GZIP))


class LastResort:
    """Has the late modules added, if they have arrived, before an import fails. A traceback needs some."""

    def __init__(self, load: "Callable[[], object]") -> None:
        self._load = load

    def find_spec(self, name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        self._load()
        return sys.meta_path[0].find_spec(name, None)


def on_missing(load: "Callable[[], object]") -> None:
    sys.meta_path.append(LastResort(load))
