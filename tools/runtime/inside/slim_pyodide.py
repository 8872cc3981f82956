"""Takes the place of `_pyodide/__init__.py` in the page.

As it starts, Pyodide imports asyncio, inspect, a package loader and an evaluator: most of its start-up time.
The page only calls one Python function with numbers and strings, so this file answers the start-up code
with the least that it accepts. Python in the page cannot import `js` or await, but it can call a
JavaScript function that it is handed.

It fits the pinned Pyodide. Every build starts Python on it, so a version that asks for more fails there.
"""

import sys
from importlib import import_module
from types import ModuleType


class Folder:
    """Start-up calls `__str__` from JavaScript, where a plain string would have none."""

    def __str__(self) -> str:
        return "/lib"


class NoColours:
    """A theme for tracebacks. Python's own would bring dataclasses, inspect and dis into the page."""

    def __getattr__(self, name: str) -> object:
        return self if name == "traceback" else ""


def ignore(*_: object) -> None:
    pass


def unavailable(*_: object) -> None:
    raise NotImplementedError("this part of Pyodide is left out of the page")


def stand_in(name: str, **members: object) -> ModuleType:
    module = sys.modules[name] = ModuleType(name)
    vars(module).update(members)
    return module


def eval_code(source: str, namespace: dict[str, object] | None = None) -> object:
    """Start-up evaluates "{}" and a few lines of the form "import sys; sys"."""
    statements, _, expression = source.rpartition("; ")
    namespace = {} if namespace is None else namespace
    exec(statements, namespace)
    return eval(expression, namespace)


def call_signature(name: str) -> object:
    """How a JavaScript function is called: any arguments, converted the usual way."""
    if name != "default_signature":
        raise AttributeError(name)
    core = import_module("_pyodide_core")  # It is half made when it asks for this, and not there before.
    convert, result = core.py2js_default, core.js2py_default_call_result
    return core.JsFuncSignature(ignore, False, 0, (), (), convert, (), (), (), convert, result)


def set_excepthook() -> None:
    """The last call of start-up. From here on, these names mean the real modules."""
    for name in ("asyncio", "inspect", "json", "traceback"):
        del sys.modules[name]


import_module("_pyodide.importer").install(globals()["__loader__"].get_data("modules.marshal"))

_base = stand_in("_pyodide._base", eval_code=eval_code, pyimport_impl=import_module)
_importhook = stand_in(
    "_pyodide._importhook",
    add_note_to_module_not_found_error=ignore,
    register_js_finder=ignore,
    register_js_module=ignore,
    register_module_not_found_hook=ignore,
    register_windows_finder=ignore,
)
stand_in("_pyodide._future_helper", set_result=unavailable, set_exception=unavailable)
stand_in("_pyodide.docstring", get_cmeth_docstring=lambda _: "")
stand_in("_pyodide.jsbind", no_default=object(), __getattr__=call_signature)
stand_in("asyncio", get_event_loop=unavailable)
stand_in("inspect", iscoroutinefunction=lambda _: False)
# Start-up only tells it of JavaScript's null. The real one, with re and enum, can then arrive after the wasm.
stand_in("json", encoder=ModuleType("json.encoder"))
stand_in("traceback")
stand_in("_colorize", can_colorize=lambda **_: False, get_theme=lambda **_: NoColours())
# The real one complains of each hash that has been cut from the runtime.
stand_in("hashlib", sha256=import_module("_sha2").sha256)
stand_in("pyodide", __path__=[])
stand_in("pyodide.code")
stand_in("pyodide.ffi")
stand_in("pyodide._package_loader", SITE_PACKAGES=Folder(), DSO_DIR=Folder(), init_loaded_packages=ignore)
