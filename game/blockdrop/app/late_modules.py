"""The game is ready before all of its file has arrived. Whatever needs the rest waits for it here.

Nothing is begun and then broken off by a failed import. Each control, link and file is judged before it
acts, and waits unless it is known to need only the menu or a game alone. So a new one waits by default.
"""

import json
from collections.abc import Callable
from math import inf

from blockdrop.app import links, words
from blockdrop.app.dialogs import WorkingScreen
from blockdrop.app.player.choice import GameChoice
from blockdrop.app.screen import App
from blockdrop.base.errors import PlayerError
from blockdrop.base.jobs import Job, Waiting
from blockdrop.replay.envelope import CHALLENGE, opens_as
from blockdrop.saves.small_store import ASIDE, PREFIX, is_document, key_before_aside

# The build puts these, and all that they import, before `ready`, with what the menu imports.
FIRST_GAME = (
    "blockdrop.app.features.play.game",
    "blockdrop.app.features.play.faults",
    "blockdrop.app.features.play.results",
    "blockdrop.app.features.zen.screens",
    "blockdrop.app.features.challenges.stored",  # a result on a chosen seed may answer a challenge
    "blockdrop.app.features.custom_rules.kept_rules",  # the results offer to keep custom rules
)
_EARLY_BUTTONS = {
    *("mute", "download"),
    *("resume", "restart", "quit-to-menu", "cancel"),
    *("play-again", "keep-going", "all-the-figures", "menu"),
}

_load: Callable[[], float] | None = None  # only the page has late modules


def expect(load: Callable[[], float]) -> None:
    """For web/js/boot/modules.js. `load` returns the share that has arrived; at 1 it has added them."""
    global _load
    _load = load


def have_arrived() -> bool:
    return _load is None or _load() == 1


def are_needed_to_start(keys_json: str) -> bool:
    """Old documents must be upgraded before anything reads them, and that takes every feature's reader."""
    names = [key.removeprefix(PREFIX) for key in json.loads(keys_json) if key.startswith(PREFIX)]
    return any(is_document(key_before_aside(name) if name.startswith(ASIDE) else name) for name in names)


def is_early_control(app: App, name: str, value: str) -> bool:
    """A control with a value only makes a choice."""
    return bool(value) or name in _EARLY_BUTTONS or (name == "play" and _is_alone(app.choice.current))


def is_early_link(fragment: str) -> bool:
    """A challenge is found anywhere in a link, even in the value of a game's parameter."""
    fragment = links.without_tracking(fragment.removeprefix("#"))
    if not links.has_only_game_parameters(fragment) or opens_as(CHALLENGE, fragment):
        return False
    try:
        return not links.has_parameters(fragment) or _is_alone(links.read_link(fragment)[0])
    except PlayerError:
        return True  # it only gets a message


def _is_alone(choice: GameChoice) -> bool:
    return choice.players == 1 and not choice.setup().is_match


def wait(app: App, then: Callable[[], object]) -> None:
    """Behind a progress bar. If the player backs out of that, nothing has been done."""

    def arriving() -> Job[None]:
        while _load and (share := _load()) < 1:
            yield Waiting(share)

    screen = WorkingScreen(app, words.OPENING, arriving(), lambda _: then(), inf)
    screen.takes_links = False  # they take their turn, as files do
    app.push(screen)
