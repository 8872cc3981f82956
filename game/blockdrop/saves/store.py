"""The interface of the small store, which answers at once. The page passes in its localStorage."""

from typing import Literal, Protocol

Refusal = Literal["full", "blocked", "stalled"]  # only the database can stall


class Store(Protocol):
    """None of these raises: a blocked store is one that is empty and refuses every `set`."""

    def get(self, key: str) -> str | None: ...

    def set(self, key: str, text: str) -> Refusal | None:
        """If it is refused, the key keeps what it had."""

    def remove(self, key: str) -> None: ...

    def keys(self) -> list[str]: ...


class MemoryStore:
    def __init__(self, capacity: int | None = None) -> None:
        """`capacity` counts the characters of keys and texts, as a browser does. At 0 it is blocked."""
        self.capacity = capacity
        self.items: dict[str, str] = {}

    @property
    def used(self) -> int:
        return sum(len(key) + len(text) for key, text in self.items.items())

    def get(self, key: str) -> str | None:
        return self.items.get(key)

    def set(self, key: str, text: str) -> Refusal | None:
        if self.capacity is not None:
            growth = len(text) - len(self.items[key]) if key in self.items else len(key) + len(text)
            if growth > 0 and self.used + growth > self.capacity:
                return "full" if self.capacity else "blocked"
        self.items[key] = text
        return None

    def remove(self, key: str) -> None:
        self.items.pop(key, None)

    def keys(self) -> list[str]:
        return list(self.items)
