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
    """A store for running the app without a browser, as the build does to paint the first menu."""

    def __init__(self) -> None:
        self.items: dict[str, str] = {}

    def get(self, key: str) -> str | None:
        return self.items.get(key)

    def set(self, key: str, text: str) -> Refusal | None:
        self.items[key] = text
        return None

    def remove(self, key: str) -> None:
        self.items.pop(key, None)

    def keys(self) -> list[str]:
        return list(self.items)
