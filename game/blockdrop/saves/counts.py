"""Counts in documents. Each device writes only its own share of a count, so a merge never counts twice.

Version 1 had one figure for all devices, and an import took the larger. So two version 1 figures are added up
only if their devices never exchanged a backup. A device's *lineage*, the ids of its oldest games, shows that:
devices that did exchange one have a game in common.
"""

from collections.abc import Callable, Iterable
from typing import Any, TypeVar

from blockdrop.saves.documents import Document, Documents, read_text
from blockdrop.saves.game_rows import DELETED, game_id

T = TypeVar("T")

SHARE = "@"  # separates a count's name from its device in a key
EARLIER = "earlier-"  # prefixes the device of a version 1 figure; alone, it means that the device is unknown

_GAMES_IN_A_LINEAGE = 30


def _read_lineage(device: str, games: Any) -> set[str]:
    return {read_text("a game", each) for each in games}


LINEAGES = Document("lineages", _read_lineage)  # by device, for those that have version 1 figures


def lineage_of(keys: Iterable[str]) -> list[str]:
    ids = {key.removeprefix(DELETED) if key.startswith(DELETED) else game_id(key) for key in keys}
    return sorted(filter(None, ids))[:_GAMES_IN_A_LINEAGE]


def own_share(documents: Documents, name: str) -> str:
    """The key of this device's share of a count."""
    return name + SHARE + documents.device


def shares(documents: Documents, document: Document[T], size: Callable[[T], int]) -> dict[str, list[T]]:
    """The shares of each count, by the count's name. A count is the sum of its shares."""
    counts: dict[str, dict[str, T]] = {}
    for key, versions in sorted(documents.versions(document).items()):
        name, is_share, device = key.partition(SHARE)
        if is_share:
            counts.setdefault(name, {})[device] = max(versions, key=size)
    lineages = documents.versions(LINEAGES)
    return {name: _each_once(by_device, lineages, size) for name, by_device in counts.items()}


def _each_once(
    by_device: dict[str, T], lineages: dict[str, list[set[str]]], size: Callable[[T], int]
) -> list[T]:
    groups: list[tuple[set[str], T]] = []
    for device, share in by_device.items():
        if device.startswith(EARLIER) and device != EARLIER:
            # Without a lineage, two figures count as one if they are equal.
            marks = set().union(*lineages.get(device, ())) or {repr(share)}
            for group in [each for each in groups if each[0] & marks]:
                groups.remove(group)
                marks, share = marks | group[0], max(share, group[1], key=size)
            groups.append((marks, share))
    earlier = sorted([share for _, share in groups], key=size)
    if EARLIER in by_device:
        earlier[-1:] = [max([by_device[EARLIER], *earlier[-1:]], key=size)]
    return earlier + [share for device, share in by_device.items() if not device.startswith(EARLIER)]
