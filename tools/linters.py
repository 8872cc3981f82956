"""The linters and type checkers that both the full check and the quick one run."""

import sys
from functools import partial
from pathlib import Path

from tools.paths import ROOT
from tools.steps import run

python = partial(run, sys.executable, "-m")
npx = partial(run, "npx", "--no", "--")
LINT_IMPORTS = (Path(sys.executable).with_name("lint-imports"), "--no-cache", "--no-logo")

LINTERS = {
    "Lint Python": partial(python, "ruff", "check"),
    "Check Python's formatting": partial(python, "ruff", "format", "--check"),
    "Check Python's imports": partial(run, *LINT_IMPORTS, env={"PYTHONPATH": str(ROOT / "game")}),
    "Check Python's types": partial(python, "mypy"),
    "Check the catalogs": partial(python, "tools.languages", "check", env={"PYTHONPATH": str(ROOT / "game")}),
    "Lint scripts and styles, and check their formatting": partial(
        npx, "biome", "check", "--error-on-warnings"
    ),
    "Check the page's types": partial(npx, "tsc"),
    "Check the build scripts' types": partial(npx, "tsc", "--project", "tools"),
    "Check the service worker's types": partial(npx, "tsc", "--project", "web/site"),
}
