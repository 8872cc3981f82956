import sys

import pytest

from tools.runtime.cut_library import needed_paths
from tools.runtime.inside import named_tuples
from tools.runtime.inside.bytecode import imported_names, load

STDLIB = {
    "json/__init__.pyc": ["json.decoder"],
    "json/decoder.pyc": ["re", "argparse"],
    "json/tool.pyc": [],
    "re/__init__.pyc": [],
    "argparse.pyc": [],
    "zipimport.pyc": ["re"],
    "traceback.pyc": ["linecache"],
    "linecache.pyc": [],
}
ERROR_PATH = {"traceback.pyc", "linecache.pyc"}


def kept(*imports):
    return set(needed_paths({"blockdrop/x.pyc": imports}, STDLIB))


def names(source, package="blockdrop.app"):
    return set(imported_names(load("x.py", source.encode()), package))


def test_the_error_path_is_kept_when_nothing_imports_it():
    assert kept() == ERROR_PATH


def test_imports_are_followed_to_the_end_and_bring_their_packages():
    assert kept("json.decoder") == {"json/__init__.pyc", "json/decoder.pyc", "re/__init__.pyc"} | ERROR_PATH


def test_the_engine_gets_even_what_the_library_is_denied():
    assert "argparse.pyc" in kept("argparse")


def test_a_module_frozen_into_the_runtime_is_not_carried_twice():
    assert kept("zipimport") == ERROR_PATH


def test_bytecode_keeps_its_lines_and_not_its_columns():
    positions = set(load("x.py", b"\nprint(\n  name)").co_positions())
    assert {(2, 3, None, None), (3, 3, None, None)} <= positions


def test_imports_are_found_at_any_depth():
    source = "class A:\n def f(self):\n  def g():\n   try: pass\n   except OSError:\n    import difflib"
    assert names(source) == {"difflib"}


def test_relative_imports_and_submodules_are_resolved():
    assert names("from ..core import board") == {"blockdrop.core", "blockdrop.core.board"}
    assert names("from json import tool") == {"json", "json.tool"}


def test_imports_are_found_after_more_constants_than_one_byte_counts():
    source = "".join(f"name{n} = 'text{n}'\n" for n in range(300)) + "from json import tool"
    assert names(source) == {"json", "json.tool"}


def test_annotations_go_only_where_nothing_reads_them():
    source = b"""
import functools, typing
class Point(typing.NamedTuple):
    x: int
@functools.singledispatch
def kind(value: object) -> str: return "other"
@kind.register
def _(value: int) -> str: return "number"
"""
    module = {}
    exec(load("x.py", source), module)
    assert module["Point"]._fields == ("x",)
    assert module["kind"](1) == "number"
    assert module["kind"].__wrapped__.__annotations__ == {}


def test_the_engine_s_variables_keep_their_values_and_not_their_annotations():
    source = b"""
def mark(cls): return cls
size: int = 4
class Plain:
    name: str
    count: int = size
@mark
class Decorated:
    name: str
"""
    module = {}
    exec(load("blockdrop/x.py", source), module)
    assert (module["Plain"].count, module["Plain"].__annotations__) == (4, {})
    assert module["Decorated"].__annotations__ == {"name": str}


VALUES = b"""
from typing import NamedTuple, TypedDict
class Point(NamedTuple):
    "A docstring."
    x: int
    y: int = 2 + 3
    @property
    def total(self): return self.x + self.y
class Single(NamedTuple):
    only: int
class Marked(Point):
    pass
class Row(TypedDict):
    name: str
"""
USES = [
    "Point(1)",
    "Point(y=1, x=2).total",
    "Single(1)",
    "Marked(1)._replace(y=0)",
    "Point._make([1, 2])._asdict()",
    "Point._fields, Point._field_defaults, Point.__match_args__, Single._field_defaults",
    "Point(1).__getnewargs__(), hash(Point(1)) == hash((1, 5)), hasattr(Point(1), '__dict__')",
    "Row(name='a')",
]


@pytest.fixture
def as_in_the_page(monkeypatch):
    monkeypatch.setitem(sys.modules, "_pyodide.named_tuples", named_tuples)
    exec(load("blockdrop/x.py", VALUES), module := {})
    assert module["Point"].__base__ is named_tuples.NamedTuple
    return module


@pytest.mark.parametrize("use", USES)
def test_the_page_s_named_tuples_and_typed_dicts_act_as_python_s_own(as_in_the_page, use):
    exec(VALUES, usual := {"__name__": "usual"})
    assert repr(eval(use, as_in_the_page)) == repr(eval(use, usual))


@pytest.mark.parametrize(
    "misuse", ["Point()", "Point(1, 2, 3)", "Point._make([1])", "Point(1)._replace(z=0)"]
)
def test_the_page_s_named_tuples_refuse_wrong_fields(as_in_the_page, misuse):
    with pytest.raises(TypeError):
        eval(misuse, as_in_the_page)
