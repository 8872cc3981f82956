"""Runs in the page's Python, on the files that test_cut_runtime.py has put there."""

import io
import marshal
import os
import sys
import types
from contextlib import redirect_stderr, redirect_stdout

from _pyodide import importer

# Pytest and Hypothesis import these, for things that the engine's tests never ask of them.
CUT_BUT_IMPORTED = ("decimal", "select", "selectors", "socket", "zoneinfo")
OPTIONS = [
    # Pyodide's standard streams are no real files, which capturing by descriptor and the fault handler need.
    *("--quiet", "--capture=sys", "-p", "no:faulthandler", "-p", "no:cacheprovider"),
    *("--disable-plugin-autoload", "-p", "_hypothesis_pytestplugin"),
    # It starts a process.
    "--deselect=tests/core/test_placements.py::test_the_search_is_not_loaded_with_the_engine",
]


class Unused(types.ModuleType):
    def __getattr__(self, name):
        if name.startswith("__"):
            raise AttributeError(name)
        return type(name, (), {"__init__": lambda *_: None})


class Array(list):
    """As much of `array.array` as Hypothesis uses."""

    __class_getitem__ = classmethod(types.GenericAlias)
    itemsize = 8

    def __init__(self, typecode, values=()):
        super().__init__(values)
        self.typecode = typecode


def add_the_rest_of_the_library():
    with open("/rest-of-library", "rb") as file:
        sys.meta_path.append(importer.TableImporter(marshal.load(file)))
    del sys.modules["_colorize"], sys.modules["hashlib"]
    sys.modules.update({name: Unused(name) for name in CUT_BUT_IMPORTED})
    sys.modules["array"] = types.SimpleNamespace(array=Array, ArrayType=Array)


def main(*paths):
    """Returns pytest's exit status, and what it printed."""
    add_the_rest_of_the_library()
    import zipfile

    zipfile.ZipFile("/job.zip").extractall("/job")
    os.chdir("/job")
    sys.path.append("/job")
    import pytest

    with redirect_stdout(io.StringIO()) as printed, redirect_stderr(printed):
        status = pytest.main([*OPTIONS, *paths])
    return int(status), printed.getvalue()
