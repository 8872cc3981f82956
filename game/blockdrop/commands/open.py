"""`blockdrop open`. Browsers keep saves by address, so the page is always opened from the same file."""

import argparse
import os
import sys
import webbrowser
from pathlib import Path

from blockdrop.commands.files import add_force_flag, check_page_file, read_page


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_force_flag(parser, "~/Games/block-drop.html")


def run(args: argparse.Namespace) -> int:
    page = read_page()
    # Not in the installation, which an upgrade moves, nor in a hidden folder, which Snap browsers can't read.
    home = Path.home() / "Games" / "block-drop.html"
    if not home.is_file() or home.read_bytes() != page:
        check_page_file(home, force=args.force)
        home.parent.mkdir(parents=True, exist_ok=True)
        home.write_bytes(page)
    open_in_browser(home)
    return 0


def open_in_browser(page: Path) -> None:
    if has_screen() and webbrowser.open(page.as_uri()):
        print(f"Opened {page}")
    else:
        print(f"Found no browser to start. Open this file in one: {page}")


def has_screen() -> bool:
    """Without one, `webbrowser` would start a text browser, which cannot run the game."""
    return sys.platform in ("win32", "darwin") or any(
        map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY", "BROWSER"))
    )
