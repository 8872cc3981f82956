"""What a tab keeps of its room while it is hidden, so that it can go on from there after a reload."""

from typing import Any

from blockdrop.online import VERSION
from blockdrop.online.following import Following
from blockdrop.online.game import OnlineGame
from blockdrop.online.packets import read_card, read_state, rules_mark
from blockdrop.online.room import Room
from blockdrop.replay.digits import Reader
from blockdrop.replay.logs import LogReader, LogWriter
from blockdrop.replay.replay import Replay


def release() -> list[int]:
    """What is kept by one release means nothing to another, as they can't share a room."""
    return [VERSION, rules_mark()]


def snapshot(room: Room) -> dict[str, Any]:
    """Ready for JSON."""
    kept: dict[str, Any] = {"card": room.card, "state": room.state}
    if following := room.following:
        game = following.game
        logs = [LogWriter().write(log) for log in game.logs]
        kept["match"] = [following.starts_at, game.played_at, logs, game.through]
    return kept


def restore(room: Room, kept: dict[str, Any]) -> None:
    """The room's clock must have gone on from where it was."""
    room.set_card(read_card(kept["card"]))
    if kept["state"] is None:
        return
    state, following = read_state(kept["state"]), None
    if state.match and "match" in kept:
        starts_at, played_at, written, through = kept["match"]
        setup = state.match.setup_for(room.me)
        logs = [
            LogReader(Reader(words), setup.rivals_of(seat)).read(len(words))
            for seat, words in enumerate(written)
        ]
        replay = Replay(setup, tuple(map(tuple, logs)), 0, played_at=played_at)
        following = Following(
            state.match, room.me, starts_at, OnlineGame.restored(replay, through, room.now - starts_at)
        )
    room.resume(state, following)
