"""The page of an earlier release, built from the project's history by its own build script."""

import io
import os
import shutil
import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path

import pytest

from tools.cache import cached
from tools.paths import ROOT

FIRST_RELEASE = "2913274"


def first_release():
    """Without the history, the test is skipped. With CI=true it fails instead."""
    return cached("releases", [FIRST_RELEASE.encode()], _build) / "index.html"


def _build(folder):
    archive = subprocess.run(["git", "archive", "--format=zip", FIRST_RELEASE], cwd=ROOT, capture_output=True)
    if archive.returncode:
        give_up = pytest.fail if os.environ.get("CI") == "true" else pytest.skip
        give_up(f"commit {FIRST_RELEASE} is not here: test in a clone with its whole history")
    with tempfile.TemporaryDirectory() as source:
        zipfile.ZipFile(io.BytesIO(archive.stdout)).extractall(source)
        subprocess.run([sys.executable, "build.py"], cwd=source, check=True)
        shutil.copy(Path(source, "dist", "index.html"), folder)
