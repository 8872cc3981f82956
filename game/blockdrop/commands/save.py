"""`blockdrop save FILE`."""

import argparse
from pathlib import Path

from blockdrop.commands.files import add_force_flag, check_page_file, read_page


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "file", type=Path, metavar="FILE", help="such as block-drop.html; a folder gets that name"
    )
    add_force_flag(parser, "FILE")


def run(args: argparse.Namespace) -> int:
    page = read_page()
    target = args.file / "block-drop.html" if args.file.is_dir() else args.file
    check_page_file(target, force=args.force)
    target.write_bytes(page)
    print(f"Saved {target} ({len(page) / 1e6:.1f} MB)")
    return 0
