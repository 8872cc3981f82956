"""The pages of earlier releases, built from the project's history by their own build scripts."""

import shutil
import sys
import tempfile
from functools import partial
from pathlib import Path

from tools.cache import cached
from tools.steps import BuildError, run

RELEASES = ("2913274", "d1ee14c")
BASELINE = "d1ee14c"  # the release that the benchmarks compare with


def baseline() -> Path:
    return release(BASELINE)


def release(commit: str) -> Path:
    return cached("releases", [commit.encode()], partial(_build, commit)) / "index.html"


def export(commit: str, folder: Path) -> None:
    """Writes the commit's source into the folder."""
    archive = folder / "source.zip"
    try:
        run("git", "archive", "--output", archive, commit)
    except BuildError:
        raise NoHistory(f"commit {commit} is not here: use a clone with its whole history") from None
    shutil.unpack_archive(archive, folder)


def _build(commit: str, folder: Path) -> None:
    with tempfile.TemporaryDirectory() as source:
        export(commit, Path(source))
        run(sys.executable, Path(source, "build.py"))
        shutil.copy(Path(source, "dist", "index.html"), folder)


class NoHistory(BuildError):
    pass
