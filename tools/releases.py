"""The page of the first release, built from the project's history by its own build script."""

import shutil
import sys
import tempfile
from pathlib import Path

from tools.cache import cached
from tools.steps import BuildError, run

FIRST_RELEASE = "2913274"


def first_release() -> Path:
    return cached("releases", [FIRST_RELEASE.encode()], _build) / "index.html"


def _build(folder: Path) -> None:
    with tempfile.TemporaryDirectory() as source:
        archive = Path(source, "source.zip")
        try:
            run("git", "archive", "--output", archive, FIRST_RELEASE)
        except BuildError:
            raise NoHistory(
                f"commit {FIRST_RELEASE} is not here: use a clone with its whole history"
            ) from None
        shutil.unpack_archive(archive, source)
        run(sys.executable, Path(source, "build.py"))
        shutil.copy(Path(source, "dist", "index.html"), folder)


class NoHistory(BuildError):
    pass
