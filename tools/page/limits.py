"""How far into the file each thing may lie. A build that is past a limit fails."""

from collections.abc import Mapping

from tools.steps import BuildError

# The most bytes up to the end of each of these parts, and what to do about more.
LIMITS = {
    "script": (100_000, "The first menu must show by then: move what it can do without to web/js/later.js"),
    "modules of the menu and a first game": (
        2_750_000,
        "`ready` waits for all of that: import what is new where it is used, so that it loads afterwards",
    ),
    "end of file": (3_900_000, "The file is too large"),
}


def check_limits(ends: Mapping[str, int]) -> None:
    """`ends` has the offset at which each part ends."""
    for part, (limit, advice) in LIMITS.items():
        if ends[part] > limit:
            raise BuildError(f"“{part}” ends at byte {ends[part]:,}, past its limit of {limit:,}. {advice}.")
