"""`blockdrop solve`: the chance of a perfect clear, or for one queue the way to it."""

import json
import sys
import textwrap
from argparse import ArgumentParser, Namespace
from time import monotonic

from blockdrop.base.jobs import Job, advance_for, finish
from blockdrop.core.rules import RULE_SETS
from blockdrop.solving import Solved, solving

_MOST_LISTED = 100  # failing queues to print; the JSON has them all
_SECONDS_A_REPORT = 0.5


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("fumen", metavar="FUMEN", help="a fumen or its link; the board is that of one page, with its piece")
    pattern = "a queue such as TIOLJ, or a pattern such as 'I,*p4'; default: the one in the page's comment"
    # With nargs="?", argparse would refuse a pattern that comes after a flag.
    add("pattern", metavar="PATTERN", help=pattern).required = False
    add("--rows", type=int, metavar="N", help="how many rows to clear; default: as the comment says, or 4")
    add("--page", type=int, default=1, metavar="N", help="which page of the fumen; default: %(default)s")
    add("--rules", choices=list(RULE_SETS), default="guideline", help="default: %(default)s")
    add("--json", action="store_true", help="print solved, total, failed and solution as JSON")


def run(args: Namespace) -> int:
    job = solving(args.fumen, args.pattern, args.rows, args.rules, args.page)
    found = _finish_showing_progress(job) if sys.stderr.isatty() else finish(job)
    print(json.dumps(found._asdict()) if args.json else found.solution or _report(found))
    return 0


def _finish_showing_progress(job: Job[Solved]) -> Solved:
    try:
        while True:
            progress, found = advance_for(job, monotonic, _SECONDS_A_REPORT)
            if found is not None:
                return found
            print(f"\r{progress:6.1%}", end="", file=sys.stderr, flush=True)
    finally:
        print("\r      \r", end="", file=sys.stderr, flush=True)


def _report(found: Solved) -> str:
    solved, total, failed, _solution = found
    if total == 1 and failed:
        return f"There is no perfect clear with {failed[0]}."
    lines = [f"{solved} of {total} queues can be solved: {solved / total:.2%}"]
    if failed:
        more = f" and {len(failed) - _MOST_LISTED} more" if len(failed) > _MOST_LISTED else ""
        lines += textwrap.wrap(f"These fail: {' '.join(failed[:_MOST_LISTED])}{more}", 100)
    return "\n".join(lines)
