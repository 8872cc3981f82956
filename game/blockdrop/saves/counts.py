"""Counts in documents. Each device has a share, in an entry that only it writes, so no merge counts twice.

Version 1 had one figure for all devices, and an import took the larger. So earlier figures are added up only
if their devices had never passed a backup, which shows in their having no old game in common.
"""

from collections.abc import Callable, Iterable
from typing import Any, TypeVar

from blockdrop.saves.documents import Document, Documents, read_text
from blockdrop.saves.game_rows import DELETED, game_id

T = TypeVar("T")

SHARE = "@"  # parts the name of a count from its device
EARLIER = "earlier-"  # starts the device of a figure from version 1. Alone, it is one of those that are here

_GAMES_IN_A_LINEAGE = 30


def _read_lineage(device: str, games: Any) -> set[str]:
    return {read_text("a game", each) for each in games}


LINEAGES = Document("lineages", _read_lineage)  # the oldest games of each device that has earlier figures


def lineage_of(keys: Iterable[str]) -> list[str]:
    ids = {key.removeprefix(DELETED) if key.startswith(DELETED) else game_id(key) for key in keys}
    return sorted(filter(None, ids))[:_GAMES_IN_A_LINEAGE]


def own_share(documents: Documents, name: str) -> str:
    """The key of this device's."""
    return name + SHARE + documents.device


def shares(documents: Documents, document: Document[T], size: Callable[[T], int]) -> dict[str, list[T]]:
    """Of each count, by its name. They add up to it."""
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
            # With no games to go by, two figures are taken for one if they are the same.
            marks = set().union(*lineages.get(device, ())) or {repr(share)}
            for group in [each for each in groups if each[0] & marks]:
                groups.remove(group)
                marks, share = marks | group[0], max(share, group[1], key=size)
            groups.append((marks, share))
    earlier = sorted([share for _, share in groups], key=size)
    if EARLIER in by_device:
        earlier[-1:] = [max([by_device[EARLIER], *earlier[-1:]], key=size)]
    return earlier + [share for device, share in by_device.items() if not device.startswith(EARLIER)]
