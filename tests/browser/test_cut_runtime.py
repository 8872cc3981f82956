"""The page's own Python, with its C libraries cut away, in three engines and down the iPhone's code path."""

import re
import zipfile

import pytest

from blockdrop.workshop.sandbox import MODULES
from tests.browser import engines
from tests.browser.driving import open_text, until, wait_for
from tests.support.site_server import SiteServer
from tools.instruments import instruments
from tools.paths import REQUIREMENTS, ROOT
from tools.prepare import pins
from tools.runtime.library import compiled_stdlib, table_of
from tools.runtime.node import download_wheels

pytestmark = engines.WARNINGS

PLACES = [*engines.ENGINES, "iphone"]
ENGINE_TESTS = ("tests/core", "tests/play")
THEY_IMPORT = ("tests/conftest.py", "tests/support/*.py", "tools/paths.py", "pyproject.toml")
PUT_FILES = """async (names) => {
  await blockdrop.ready;
  for (const name of names) probe.writeFile(`/${name}`, await (await fetch(name)).bytes());
}"""
RUN_TESTS = "(exec(open('/pytest_in_the_page.py').read(), there := {}), there['main'](*%r))[1]"
DROPPED = [
    "_ctypes",
    "_sqlite3",
    "_decimal",
    "pyexpat",
    "_codecs_jp",
    "_socket",
    "array",
    "_testcapi",
    "site",
]
TRY_IMPORTS = """
import sys
for name in sys.builtin_module_names:
    __import__(name)
refused = []
for name in %r:
    try:
        __import__(name)
    except ImportError:
        refused.append(name)
"""
# A call into code that was cut would end the worker, which no `except` can catch.
CALLS_EVERYTHING = r"""
import %(modules)s
VALUES = [(), (3,), (2.5,), ("größe",), (b"ab",), ([3, 1, 2],), ({1: 2},), (7, 2), (1.5, 2.5), ("a", "b"),
          ([3, 1, 2], 2), (2, [3, 1, 2]), (abs, [1, 2]), ([1, 2], [3, 4]), (abs,), (1, 2, 3), (1j,),
          ("utf-16",)]
def call_all(owner, depth):
    calls = 0
    for name in dir(owner):
        if name.startswith("_") and not name.endswith("__") or name in ("__class__", "__init__", "__rpow__"):
            continue
        for values in VALUES:
            try:
                made = getattr(owner, name)(*copy.deepcopy(values))
                calls += 1 + (repr(made) is None)
                if depth and type(made) not in seen:
                    seen.add(type(made))
                    calls += call_all(made, 0)
            except Exception:
                pass
    return calls
seen = {type}
modules = [each for each in (%(modules)s) if each is not blockdrop]  # a Match would be played out
print([call_all(module, 1) > 0 for module in modules].count(False), "modules never answered")
plain = ("ß", b"a", 10**30, 0.1, 1j, [1], {1: 2}, {1}, bytearray(2))
print(sum(call_all(value, 1) for value in plain) > 1000)
größe = ﬁve = 5
match {"a": [größe, five]}:
    case {"a": [x, y]} if x == y and not False and True is not None:
        print(f"{math.factorial(x):,.1f} \N{BULLET} {'ǆ'.title()} {math.fsum([0.1] * 10)} {math.gamma(5)}")
def choose(game):
    return grösse
"""


@pytest.fixture(scope="module")
def folder(site, tmp_path_factory):
    """With the probe, and without the policy that would keep it out."""
    folder = tmp_path_factory.mktemp("cut-runtime")
    html = re.sub(
        '<meta http-equiv="Content-Security.*', "", (site / "index.html").read_text("utf-8"), count=1
    )
    for name, script in (("index", ""), ("iphone", engines.AS_AN_IPHONE)):
        head = f"<head><script>{script}{instruments('python_probe')}</script>"
        (folder / f"{name}.html").write_text(html.replace("<head>", head, 1), "utf-8")

    with zipfile.ZipFile(compiled_stdlib() / "library.zip") as stdlib:
        (folder / "rest-of-library").write_bytes(
            table_of({path: stdlib.read(path) for path in stdlib.namelist()})
        )
    with zipfile.ZipFile(folder / "job.zip", "w") as job:
        for wheel in map(
            zipfile.ZipFile, download_wheels(*sorted(pins(REQUIREMENTS / "tests-in-pyodide.txt")))
        ):
            for path in wheel.namelist():
                job.writestr(path, wheel.read(path))
        for pattern in (*THEY_IMPORT, *(f"{each}/*.*" for each in ENGINE_TESTS)):
            for file in ROOT.glob(pattern):
                job.write(file, file.relative_to(ROOT))
    (folder / "pytest_in_the_page.py").write_bytes(
        (ROOT / "tests/browser/pytest_in_the_page.py").read_bytes()
    )
    return folder


@pytest.fixture(scope="module", params=PLACES)
def opening(request, folder):
    """Opens the game afresh."""
    engine, file = ("webkit", "iphone") if request.param == "iphone" else (request.param, "index")
    with SiteServer(folder) as server, engines.window_of(engine, request, as_shipped=True) as window:

        def opening():
            window.goto(f"{server.url}{file}.html")
            window.evaluate("blockdrop.ready")
            assert ("iPhone" in window.evaluate("navigator.userAgent")) == (file == "iphone")
            return window

        yield opening


@pytest.mark.parametrize(
    "opening",
    [PLACES[0], *(pytest.param(each, marks=pytest.mark.release) for each in PLACES[1:])],
    indirect=True,
)
def test_the_engine_s_tests_pass(opening):
    page = opening()
    page.evaluate(PUT_FILES, ["rest-of-library", "job.zip", "pytest_in_the_page.py"])
    status, printed = page.evaluate("(code) => probe.ask(code)", RUN_TESTS % (ENGINE_TESTS,))
    assert status == 0, printed


def test_every_built_in_module_imports_and_a_dropped_one_is_an_import_error(opening):
    code = f"(exec({TRY_IMPORTS % DROPPED!r}, there := {{}}), there['refused'])[1]"
    assert opening().evaluate("(code) => probe.ask(code)", code) == DROPPED


def test_a_bot_can_call_all_that_the_workshop_offers_and_is_told_of_its_errors(opening):
    page, code = opening(), CALLS_EVERYTHING % {"modules": ", ".join(MODULES)}
    open_text(page, code, "everything.py")
    wait_for(page, "workshop")
    page.click("#run")
    until(page, "document.querySelector('.report.fault')")
    fault, printed = (
        page.evaluate(f"document.querySelector('{each}')?.textContent")
        for each in (".report.fault", "#printed")
    )
    assert (
        f"line {len(code.splitlines())}. NameError: name 'grösse' is not defined. Did you mean: 'größe'?"
        in fault
    )
    assert printed.splitlines() == ["0 modules never answered", "True", "120.0 • ǅ 1.0 24.0"]
