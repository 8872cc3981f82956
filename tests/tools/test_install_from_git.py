"""Installing from git builds the page in another folder with an empty cache, and must give the same bytes."""

import filecmp
import sys
from pathlib import Path

import pytest

from tools.build_site import build_site
from tools.paths import ROOT, VENV, VENV_PYTHON
from tools.steps import run


@pytest.mark.release
def test_an_install_from_git_carries_the_same_page_as_a_build_here(tmp_path):
    if run("git", "status", "--porcelain"):
        pytest.skip("the checkout has changes that are not committed")
    run(sys.executable, "-m", "venv", tmp_path / "venv")
    programs = Path(tmp_path, "venv", VENV_PYTHON.parent.relative_to(VENV))
    # With game/ on the path, the command would not be the installed one.
    alone = {"PYTHONPATH": ""}
    run(programs / "pip", "install", "--no-cache-dir", f"git+{ROOT.as_uri()}", env=alone)
    run(programs / "blockdrop", "save", tmp_path / "installed.html", env=alone)

    build_site(tmp_path / "site", "", None)  # The build under test may have been told a site's address.
    assert filecmp.cmp(tmp_path / "installed.html", tmp_path / "site/index.html", shallow=False)
