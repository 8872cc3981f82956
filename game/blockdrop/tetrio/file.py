"""A replay file of TETR.IO, `.ttrm` or `.ttr`, taken apart into what it records of each player in each round.

Nothing in the file is trusted. Whatever has the wrong shape raises one of `SHAPE_ERRORS` where it is used.
"""

import json
import re
from datetime import datetime
from typing import Any, NamedTuple

from blockdrop.base.checks import shortened
from blockdrop.base.errors import PlayerError
from blockdrop.base.jobs import Job, stage
from blockdrop.base.options import Name
from blockdrop.replay.replay import MAX_PLAYED_AT
from blockdrop.replay.untrusted import checking_depth
from blockdrop.text import Text, _

MOST_MEGABYTES = 16  # a long ranked match takes 2
MOST_ROUNDS = 500
SHAPE_ERRORS = (LookupError, TypeError, AttributeError, ValueError, ArithmeticError)

ACTIONS = {
    "moveLeft": "left",
    "moveRight": "right",
    "softDrop": "soft_drop",
    "hardDrop": "hard_drop",
    "rotateCW": "rotate_cw",
    "rotateCCW": "rotate_ccw",
    "rotate180": "rotate_180",
    "hold": "hold",
}

_VERSION = 1  # of the file as a whole. Each game in it has the version of its rules too
_ARCHIVES = ("\x1f", "PK")  # how gzip and zip begin
_FRAME_MS = 1000 / 60
_EVENTS = re.compile(r'"events"\s*:\s*(?=\[)')


class Figures(NamedTuple):
    """What the file records of a player's round, and what the reader must arrive at too."""

    pieces: int
    lines: int
    attack: int
    sent: int
    garbage_cleared: int


class Player(NamedTuple):
    id: str
    name: str


class Game(NamedTuple):
    """One player's part in a round."""

    player: Player
    options: dict[str, Any]
    events: list[Any]
    frames: int
    ms: int  # as TETR.IO shows it, which may be a part of a frame more
    recorded: dict[str, int]  # those of the `Figures` that the file has
    has_won: bool  # outlived the other player, or alone, reached the goal
    topped_out: bool


class File(NamedTuple):
    played_at: int  # Unix seconds; 0 if unknown
    mode: str
    rounds: list[list[Game] | None]  # None for one that is damaged


def reading(text: str) -> Job[File]:
    """Raises a PlayerError that says why it can't be read."""
    if len(text) > MOST_MEGABYTES * 10**6:
        raise PlayerError(_("This TETR.IO replay is too large: the limit is {most} MB.", most=MOST_MEGABYTES))
    if text.startswith(_ARCHIVES):
        raise PlayerError(_("This file is compressed. Unpack it first."))
    try:
        data = yield from _parsing(text.lstrip("\ufeff"))
        return _file_of(data) if "replay" in data else _old_file_of(data)
    except PlayerError:
        raise
    except SHAPE_ERRORS:
        raise PlayerError(_("This TETR.IO replay is damaged or cut short. Download it again.")) from None


def cannot_follow(what: str) -> PlayerError:
    """`what` is a mode, an option or a format, in the file's own words."""
    # Translators: {what} is a name from the file, such as "kickset = ARS". TETR.IO is another game.
    return PlayerError(_("Block Drop can't follow this part of TETR.IO: {what}.", what=quoted(what)))


def quoted(text: str) -> str:
    """A text from the file, made safe and short enough to show."""
    return "".join(filter(str.isprintable, shortened(text)))


def damaged_round() -> Text:
    return _("This round is damaged in the file.")


def whole(value: object, most: int = 10**9) -> int:
    if type(value) is not int or not 0 <= value <= most:
        raise ValueError("not a count")
    return value


def _parsing(text: str) -> Job[Any]:
    """The lists of events are nearly all of the file. Each is parsed by itself, so that the page can draw."""
    yield from stage(checking_depth(text), 0, 0.3)
    decoder, lists, rest, at = json.JSONDecoder(), list[Any](), [], 0
    while found := _EVENTS.search(text, at):
        rest += [text[at : found.end()], f"[{len(lists)}]"]
        events, at = decoder.raw_decode(text, found.end())
        lists.append(events)
        yield 0.3 + 0.7 * at / len(text)

    def with_events(fields: dict[str, Any]) -> dict[str, Any]:
        if isinstance(fields.get("events"), list):
            fields["events"] = lists[fields["events"][0]]
        return fields

    return json.loads("".join([*rest, text[at:]]), object_hook=with_events)


def _file_of(data: dict[str, Any]) -> File:
    if data.get("version", _VERSION) != _VERSION:
        raise cannot_follow(f"version = {data['version']}")
    replay = data["replay"]
    played_at, mode = _unix_seconds(data.get("ts")), str(data.get("gamemode") or "")
    if "rounds" not in replay:
        user = (data.get("users") or [{}])[0]
        return File(played_at, mode, [[_game_of(user | {"replay": replay})]])
    if len(replay["rounds"]) > MOST_ROUNDS:
        raise PlayerError(_("This TETR.IO replay is too long: the limit is {most} rounds.", most=MOST_ROUNDS))
    if not replay["rounds"]:
        raise ValueError("no rounds")
    return File(played_at, mode, [_round_of(each) for each in replay["rounds"]])


def _unix_seconds(iso: Any) -> int:
    try:
        return max(0, min(int(datetime.fromisoformat(iso).timestamp()), MAX_PLAYED_AT))
    except SHAPE_ERRORS:
        return 0


def _round_of(players: list[dict[str, Any]]) -> list[Game] | None:
    try:
        return [_game_of(each) for each in players] or None
    except SHAPE_ERRORS:
        return None


def _game_of(player: dict[str, Any]) -> Game:
    replay = player["replay"]
    results = replay.get("results", {})
    stats = results.get("stats", {})
    garbage = [stats.get("garbage", {}).get(name) for name in ("attack", "sent", "cleared")]
    recorded = zip(Figures._fields, (stats.get("piecesplaced"), stats.get("lines"), *garbage), strict=True)
    frames, final_ms = whole(replay["frames"]), stats.get("finaltime") or stats.get("finalTime") or 0
    name = quoted(str(player.get("username") or ""))[: Name.LONGEST]
    return Game(
        Player(quoted(str(player.get("id") or name)), name),
        {**replay["options"]},
        replay["events"][:],
        frames,
        int(final_ms if 0 <= final_ms - frames * _FRAME_MS < _FRAME_MS else frames * _FRAME_MS),
        {figure: whole(value) for figure, value in recorded if value is not None},
        player.get("alive", results.get("gameoverreason") in ("winner", "clear")) is True,
        results.get("gameoverreason") in ("topout", "garbagesmash"),
    )


def _old_file_of(data: dict[str, Any]) -> File:
    """A game alone has the same parts in other places. A match has other rules for its garbage."""
    if isinstance(data["data"], list):
        raise PlayerError(_("This match is in TETR.IO's old format, which Block Drop can't follow."))
    replay, user = data["data"], data.get("user", {})
    by_kind = {each["type"]: each.get("data") for each in reversed(replay["events"])}
    options = by_kind["full"]["options"]
    options |= {f"objective_{name}": value for name, value in options.get("objective", {}).items()}
    options |= {f"level{name}": options[name] for name in ("gbase", "gspeed") if name in options}
    results = {"stats": data["endcontext"], "gameoverreason": by_kind["end"]["reason"]}
    return _file_of(
        {
            "ts": data.get("ts", ""),
            "gamemode": data.get("gametype"),
            "users": [{"id": user.get("_id"), "username": user.get("username")}],
            "replay": replay | {"options": options, "results": results},
        }
    )
