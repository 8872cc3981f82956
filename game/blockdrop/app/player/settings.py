"""The player's settings. Only what differs from a default is stored, and it is stored as it changes."""

from collections.abc import Collection
from typing import Any

from blockdrop.app.page.messages import Volumes
from blockdrop.app.player.controls import DEFAULT_BINDINGS, Controls, check_controls
from blockdrop.app.player.options import (
    BLOCKS,
    BUTTONS,
    FIGURES,
    LOOK,
    MOST_PICKED,
    OPTIONS,
    SEEN_GUIDES,
    check_picks,
)
from blockdrop.app.player.preferences import Preferences
from blockdrop.base.options import Value
from blockdrop.play.mode import Figure, Mode
from blockdrop.saves.storage import Saves


def check(stored: dict[str, Any]) -> None:
    for name in OPTIONS.keys() & stored.keys():
        OPTIONS[name].check(stored[name])
    check_controls(stored)
    check_picks(stored.get("figures", {}))


SETTINGS = Preferences("settings", check)


def chosen(stored: dict[str, Any]) -> dict[str, Any]:
    """What the player has set to something other than its default."""
    defaults = {name: option.default for name, option in OPTIONS.items()} | DEFAULT_BINDINGS
    return {
        name: value
        for name, value in stored.items()
        if name not in SEEN_GUIDES and value not in (defaults.get(name), {})
    }


class Settings(Controls):
    def __init__(self, saves: Saves) -> None:
        self._saves = saves
        self._take(SETTINGS.load(saves.documents))

    def load(self) -> None:
        if (stored := SETTINGS.load(self._saves.documents)) != self._stored:
            self._take(stored)

    def __getitem__(self, name: str) -> Any:
        return self._values[name]

    def set(self, name: str, value: Value) -> None:
        OPTIONS[name].check(value)
        self._store(name, value)

    def toggle_mute(self) -> None:
        self.set("muted", not self["muted"])

    def live_figures(self, mode: Mode) -> tuple[Figure, ...]:
        return self._picks.get(mode.key, mode.live_figures)

    def pick_figures(self, mode: Mode, picked: Collection[Figure]) -> None:
        others = {key: names for key, names in self._stored.get("figures", {}).items() if key != mode.key}
        is_default = set(picked) == set(mode.live_figures)
        self._store("figures", others if is_default else others | {mode.key: sorted(picked)})

    def _store(self, name: str, value: object) -> None:
        self._take(SETTINGS.change(self._saves.documents, self._stored, self._stored | {name: value}))

    def _take(self, stored: dict[str, Any]) -> None:
        self._take_controls(stored, DEFAULT_BINDINGS)
        self._values = {name: stored.get(name, option.default) for name, option in OPTIONS.items()}
        self.look = {option.name: self[option.name] for option in (BLOCKS, *(LOOK | BUTTONS).values())}
        self._picks: dict[str, tuple[Figure, ...]] = {
            mode: tuple([name for name in FIGURES if name in names][:MOST_PICKED])
            for mode, names in stored.get("figures", {}).items()
        }
        self.volumes: Volumes = {
            "effects": self["effects_volume"] / 100,
            "music": self["music_volume"] / 100,
            "muted": self["muted"],
        }
