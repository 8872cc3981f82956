"""The ways to play. To add one, see the recipe in docs/architecture.md."""

from collections.abc import Mapping

from blockdrop.base.checks import check_choice
from blockdrop.modes import (
    battle,
    custom,
    daily,
    dig,
    endless,
    marathon,
    master,
    sprint,
    survival,
    ultra,
    versus,
    zen,
)
from blockdrop.play.mode import Mode

# In the order of the menu.
_REGISTRY: tuple[type[Mode], ...] = (
    endless.Endless,
    marathon.Marathon,
    sprint.Sprint,
    ultra.Ultra,
    dig.Dig,
    versus.Versus,
    battle.Battle,
    daily.Daily,
    zen.Zen,
    survival.Survival,
    master.Master,
    custom.Custom,
)
MODES = {mode.key: mode for mode in _REGISTRY}

DEFAULT_MODE = marathon.Marathon.key
DEFAULT_FOR_THE_BOT = sprint.Sprint.key
DEFAULT_FOR_A_SCRIPT = endless.Endless.key
DAILY_GAME = daily.Daily
# What people's own bots play, in a match and in the Workshop.
BOT_FIGHT, BOT_BATTLE, BOT_ALONE = versus.Versus, battle.Battle, endless.Endless

# Programs and links may give these with any mode. One that doesn't have the option checks it, and goes on.
TAKEN_BY_ALL = {each.name: each for each in (endless.Endless.level, dig.Dig.dig_rows, versus.Versus.strength)}


def undated_modes() -> dict[str, type[Mode]]:
    """Those that can be played on any seed."""
    return {key: mode for key, mode in MODES.items() if not mode().is_dated}


def modes_for_two() -> dict[str, type[Mode]]:
    """A mode that is a match already comes first."""
    found = [mode for mode in MODES.values() if mode.title_for_two]
    return {mode.key: mode for mode in sorted(found, key=lambda mode: not mode().rivals)}


def mode_named(key: object, options: Mapping[str, object], among: Mapping[str, type[Mode]] = MODES) -> Mode:
    """From what a program, a link or a command gives. Raises a PlayerError that names what is wrong."""
    check_choice("mode", key, among)
    mode, own = among[str(key)], dict(options)
    for name in sorted(own.keys() & TAKEN_BY_ALL.keys() - mode.options.keys()):
        TAKEN_BY_ALL[name].check(own.pop(name))
    return mode(**own)
