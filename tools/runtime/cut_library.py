"""Decides which modules of the standard library the page carries.

A module stays if any import statement leads to it from any module of the engine, however deep in a function
and however rarely run. The only imports not followed are the standard library's own into NEVER_REACHED.
"""

from collections.abc import Iterable, Mapping

# Loaded by C code or by name, where no import statement shows it.
LOADED_BY_NAME = (
    "_pyodide._core_docs",
    "encodings.ascii",
    "encodings.latin_1",
    "encodings.utf_8",
    "encodings.utf_8_sig",  # From here to utf_32_le: json.loads() of bytes picks among these.
    "encodings.utf_16",
    "encodings.utf_16_be",
    "encodings.utf_16_le",
    "encodings.utf_32",
    "encodings.utf_32_be",
    "encodings.utf_32_le",
    "encodings.cp437",  # zipimport
    "encodings.unicode_escape",
    "copyreg",
    "importlib._abc",
    "traceback",
    "warnings",
)

NEVER_REACHED = {
    # The library's own command lines and self-tests, the REPL, and Windows.
    *("argparse", "doctest", "pydoc", "unittest", "_pyrepl", "rlcompleter", "encodings._win_cp_codecs"),
    *("pprint", "statistics", "ntpath"),
    # WebAssembly has neither processes nor threads.
    *("subprocess", "threading"),
    # Pure-Python twins of what the runtime has in C.
    *("_pydatetime", "_pydecimal", "_py_abc"),
    # Describe source code, which the page neither carries nor compiles.
    *("difflib", "_ast_unparse", "inspect"),
    # Used by warnings only while memory is traced.
    "tracemalloc",
    # What slim_pyodide.py replaces.
    *("pyodide", "_colorize"),
}

# Never looked for in the library, whoever imports them. slim_pyodide.py stands in for hashlib.
BUILT_IN = {"importlib._bootstrap", "importlib._bootstrap_external", "zipimport", "hashlib"}


def module_name(path: str) -> str:
    return path.removesuffix(".pyc").removesuffix("/__init__").replace("/", ".")


def needed_paths(engine: Mapping[str, Iterable[str]], stdlib: Mapping[str, Iterable[str]]) -> list[str]:
    """Both arguments map the path of a module to the names that it imports. Returns paths of `stdlib`."""
    paths = {module_name(path): path for path in stdlib if path not in engine}
    pending = [*LOADED_BY_NAME, *(name for names in engine.values() for name in names)]
    needed = set()
    while pending:
        name = pending.pop()
        if name in paths and name not in needed and name not in BUILT_IN:
            needed.add(name)
            pending.append(name.rpartition(".")[0])
            pending += (each for each in stdlib[paths[name]] if not is_never_reached(each))
    return sorted(paths[name] for name in needed)


def is_never_reached(name: str) -> bool:
    parts = name.split(".")
    return any(".".join(parts[:length]) in NEVER_REACHED for length in range(1, len(parts) + 1))
