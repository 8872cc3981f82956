"""Snapshots of plain objects."""

from typing import TypeVar

T = TypeVar("T")


def shallow_copy(original: T) -> T:
    """As `copy.copy`, which takes several times as long, since it goes through the protocol of pickling."""
    twin = object.__new__(type(original))
    twin.__dict__ = original.__dict__.copy()
    return twin
