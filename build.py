#!/usr/bin/env python3
"""Build Block Drop into dist/. Sets up everything it needs inside this folder; needs only Python and Node."""

import argparse
import sys
from pathlib import Path

if sys.version_info < (3, 11):  # noqa: UP036 - this is the message for those who have an older one
    sys.exit("error: Block Drop needs Python 3.11 or newer: install it from https://www.python.org")

from tools.paths import DIST, ROOT
from tools.prepare import prepare
from tools.steps import plain_errors, run_tool


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("--open", action="store_true", help="then open the game in a browser")
    add("--test", action="store_true", help="then run the linters, the type checkers and the tests")
    add("--all", action="store_true", help="with --test, also run the slow tests that only a release needs")
    add("--quick", action="store_true", help="build nothing, and run only the checks that need no build")
    add("--bench", nargs="*", metavar="NAME", help="then run these benchmarks of tools/bench/, or all")
    add("--out", type=Path, default=DIST, metavar="DIR", help="build into DIR instead of dist/")
    add("--site-url", default="", metavar="URL", help="where the game will be hosted, for shared links")
    add(
        "--wheel", type=Path, metavar="FILE", help="put this engine wheel in the page instead of building one"
    )
    args = parser.parse_args()
    if args.quick and len(sys.argv) > 2:
        parser.error("--quick builds nothing, so it takes no other option")
    if args.all and not args.test:
        parser.error("--all goes with --test")
    return args


def main() -> None:
    args = parse_arguments()
    site = args.out.resolve()
    prepare(for_development=args.quick or args.test or args.bench is not None)
    if args.quick:
        run_tool("tools.quick_check", site=site)
        return
    wheel = ["--wheel", args.wheel.resolve()] if args.wheel else []
    run_tool("tools.build_site", f"--site-url={args.site_url}", *wheel, site=site)
    if args.test:
        run_tool("tools.checks", *["--all"] * args.all, site=site)
    if args.bench is not None:
        run_tool("tools.bench", *args.bench, site=site)
    if args.open:
        sys.path.insert(0, str(ROOT / "game"))
        from blockdrop.commands.open import open_in_browser

        open_in_browser(site / "index.html")


if __name__ == "__main__":
    with plain_errors():
        main()
