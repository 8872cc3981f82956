"""The first part of a replay's body: everything but the logs.

The game is described by name, so a new mode, option or kind of seat needs no new version. A name that this
release doesn't know can only be a later one's. docs/formats.md has the layout.
"""

import json
from functools import lru_cache
from typing import Any

from blockdrop.base.checks import check_choice
from blockdrop.base.errors import PlayerError
from blockdrop.modes import MODES, TAKEN_BY_ALL
from blockdrop.modes.stage import Stage
from blockdrop.play.handicaps import handicap_of
from blockdrop.play.handling import DEFAULT_HANDLING
from blockdrop.play.seats import UNKNOWN, Seat, seat_of
from blockdrop.play.setup import Setup
from blockdrop.replay.digits import Reader, number, text
from blockdrop.replay.envelope import REPLAY, from_base_64, newer, to_base_64
from blockdrop.replay.logs import read_handling, write_handling
from blockdrop.replay.replay import ORIGINS, Replay
from blockdrop.replay.untrusted import read_json

_OPENING = number(REPLAY.version)  # so that a saved game's body can be read without an envelope
_LONGEST_DESCRIPTION = 20_000  # characters; the longest queue takes two thirds of that
_OPTIONAL = ("board", "queue", "hold", "gravity", "auto_lock", "script", "room_seat", "unused_options")


def write_header(replay: Replay) -> str:
    numbers = (ORIGINS.index(replay.origin), replay.played_at, replay.gestures, replay.end_time)
    return "".join([_OPENING, text(_packed(replay.setup)), *map(number, numbers)])


def read_description(reader: Reader) -> dict[str, Any]:
    """What follows the opening. This and `read_rest` raise LookupError or ValueError if it makes no sense."""
    if len(packed := reader.text()) > _LONGEST_DESCRIPTION:
        raise LookupError("a description longer than any game's")
    try:
        return {**read_json(from_base_64(packed))}
    except TypeError as error:
        raise LookupError("a description of the wrong shape") from error


def read_rest(described: dict[str, Any], reader: Reader) -> Replay:
    """A replay with no logs yet."""
    try:
        setup = _setup_of(described)
    except PlayerError:  # a name or a value that isn't allowed here
        raise newer(REPLAY) from None
    except (TypeError, AttributeError) as error:
        raise LookupError("a description of the wrong shape") from error
    if (origin := reader.number()) >= len(ORIGINS):
        raise newer(REPLAY)
    played_at, gestures, end_time = reader.number(), reader.switch(), reader.number()
    return Replay(setup, (), end_time, ORIGINS[origin], played_at, gestures)


@lru_cache(maxsize=1)  # a game in progress is saved at every lock
def _packed(setup: Setup) -> str:
    described = {
        "rules": setup.rules,
        "mode": setup.mode.key,
        "options": setup.mode.changes,
        "seed": setup.seed,
        "seats": [_described_seat(seat) for seat in setup.seats],
    }
    described |= {
        name: value for name in _OPTIONAL if (value := getattr(setup, name)) != getattr(Setup(), name)
    }
    return to_base_64(json.dumps(described, separators=(",", ":")).encode())


def _described_seat(seat: Seat) -> dict[str, object]:
    handling = None if seat.handling == DEFAULT_HANDLING else write_handling(seat.handling)
    fields = seat._asdict() | {"handling": handling, "handicap": seat.handicap.changes}
    if seat.id == UNKNOWN:
        del fields["id"]
    return {name: value for name, value in fields.items() if value}


def _setup_of(described: dict[str, Any]) -> Setup:
    options = described.pop("options")
    for name in described:
        check_choice("a game's field", name, Setup._fields)
    modes = MODES | {Stage.key: Stage}
    check_choice("mode", described["mode"], modes)
    unused = tuple([(name, value) for name, value in described.get("unused_options", ())])
    for name, value in unused:
        TAKEN_BY_ALL[name].check(value)
    read: dict[str, Any] = {
        "mode": modes[described["mode"]](**options),
        "seats": tuple(map(_seat_of, described["seats"])),
        "board": tuple(described.get("board", ())),
        "unused_options": unused,
    }
    return Setup(**described | read).checked()


def _seat_of(described: dict[str, Any]) -> Seat:
    handling = read_handling(Reader(described["handling"])) if "handling" in described else DEFAULT_HANDLING
    return seat_of(described)._replace(handling=handling, handicap=handicap_of(described.get("handicap", {})))
