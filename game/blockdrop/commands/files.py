"""The files that commands read and write. Without `--force`, they replace only what they can write again."""

from argparse import ArgumentParser
from importlib.resources import files
from pathlib import Path

from blockdrop.play.setup import Setup

_HEAD_BYTES = 200_000
_MARKS_OF_THE_PAGE = (b"<title>Block Drop</title>", b'id="first-paint"')


def add_force_flag(parser: ArgumentParser, what: str) -> None:
    parser.add_argument("--force", action="store_true", help=f"replace {what}, whatever it holds")


def check_page_file(file: Path, *, force: bool) -> None:
    """Refuses to replace a file unless it is the game's page, of any release."""
    if not force and _has_content(file) and not _is_the_page(file):
        raise _refusal(file, "is not a copy of the game")


def check_replay_file(file: Path, setup: Setup, *, force: bool) -> None:
    """Refuses to replace a file unless it is a replay of this same game by our own bots.

    Someone else's bot or mode may have changed since, under the same name.
    """
    if not force and _has_content(file) and (setup.has_guest or setup.script or setup != _game_in(file)):
        raise _refusal(file, "would be replaced")


def write_without_loss(file: Path, content: bytes, *, force: bool) -> None:
    if not force and _has_content(file) and file.read_bytes() != content:
        raise _refusal(file, "would be replaced")
    file.write_bytes(content)


def check_writable(file: Path) -> None:
    """Raises now, rather than after long work, if the file can't be written. It changes nothing."""
    if not file.exists():
        file.touch()
        file.resolve().unlink()  # the new file, and not a link that leads to it
    elif not file.is_fifo():  # closing a named pipe would tell its reader that the output has ended
        file.open("ab").close()


def _has_content(file: Path) -> bool:
    return file.is_file() and file.stat().st_size > 0


def _is_the_page(file: Path) -> bool:
    with file.open("rb") as opened:
        head = opened.read(_HEAD_BYTES)
    return head.startswith(b"<!doctype html>") and all(mark in head for mark in _MARKS_OF_THE_PAGE)


def _game_in(file: Path) -> Setup | None:
    """The setup of the replay in a file. None if the file holds anything but one replay."""
    from blockdrop.replay.codec import decode  # late, as the commands that only copy the page need neither
    from blockdrop.replay.envelope import REPLAY

    with file.open("rb") as opened:
        content = opened.read(REPLAY.most_bytes + 1)
    if not content.startswith(REPLAY.opening.encode()) or len(content.split()) > 1:
        return None
    try:
        return decode(content).setup
    except ValueError:
        return None


def _refusal(file: Path, fault: str) -> FileExistsError:
    return FileExistsError(0, f"it exists, and {fault}. Move it, or add --force", str(file))


def read_page() -> bytes:
    page = files("blockdrop") / "index.html"
    if not page.is_file():
        raise ValueError("this copy has the engine but no page: run build.py and install the wheel in dist/")
    return page.read_bytes()
