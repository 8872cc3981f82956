"""What a tab keeps of its room while it is hidden, so that it can go on from there after a reload."""

from typing import Any

from blockdrop.online.following import Following
from blockdrop.online.game import OnlineGame
from blockdrop.online.packets import read_card, read_checkpoint, read_state, write_checkpoint
from blockdrop.online.room import Room
from blockdrop.online.signed_log import SignedLog
from blockdrop.play.inputs import Log
from blockdrop.play.setup import Setup
from blockdrop.replay.digits import Reader
from blockdrop.replay.logs import Appender, LogReader, LogWriter, logs_in
from blockdrop.replay.replay import MAX_INPUTS, Replay


class Snapshots:
    """Of one room. Each input is written only once."""

    def __init__(self) -> None:
        self._as_of: object = None
        self._game: OnlineGame | None = None
        self._appender, self._pieces = Appender(0), ""

    def forget(self) -> None:
        """The next snapshot counts as changed."""
        self._as_of = None

    def take_if_changed(self, room: Room, *, is_stored: bool = False) -> dict[str, Any] | None:
        """Ready for JSON. None if it would say nothing that the last one lacks.

        `is_stored` if the match is among the player's games already, so that a reload doesn't add it again.
        """
        following, game = room.following, room.game
        as_of = (
            is_stored,
            room.card,
            room.state,
            game,
            following and following.is_settled,
            game and len(game.astray),
            game and [len(game.logs[seat]) for seat in game.contest.own],
        )
        if as_of == self._as_of:
            return None
        self._as_of = as_of
        kept: dict[str, Any] = {
            "now": room.now,
            "card": room.card,
            "state": room.state,
            "is_stored": is_stored,
        }
        if following and game:
            if game is not self._game:
                self._game, self._appender, self._pieces = game, Appender(len(game.logs)), ""
            self._pieces += self._appender.write(game.logs, MAX_INPUTS)
            kept["match"] = [
                following.is_settled,
                following.starts_at,
                game.played_at,
                self._pieces,
                game.through,
                sorted(game.astray),
                [_signed_part(following, seat) for seat in following.signed],
            ]
        return kept


def _signed_part(following: Following, seat: int) -> list[Any]:
    """How many of its inputs the game's log has too, the words of the rest, and its checkpoints."""
    signed, log = following.signed[seat], following.game.logs[seat]
    shared = min(len(signed.inputs), len(log))
    shared = shared if signed.inputs[:shared] == log[:shared] else 0
    return [
        seat,
        shared,
        LogWriter().write(signed.inputs[shared:]),
        [*map(write_checkpoint, signed.checkpoints)],
    ]


def restore(room: Room, kept: dict[str, Any]) -> None:
    """The room's clock must have gone on from where it was."""
    room.set_card(read_card(kept["card"])._replace(has_relay=False))
    if kept["state"] is None:
        return
    state, following = read_state(kept["state"]), None
    if state.match and "match" in kept:
        is_settled, starts_at, played_at, pieces, through, astray, signed_parts = kept["match"]
        setup = state.match.setup_for(room.me)
        logs = [_read(setup, seat, words) for seat, words in enumerate(logs_in(pieces, len(setup.seats)))]
        replay = Replay(setup, tuple(logs), 0, played_at=played_at)
        game = OnlineGame.restored(replay, through, room.now - starts_at)
        following = Following(state.match, room.me, starts_at, game)
        following.is_settled, game.astray = is_settled, set(astray)
        for seat, shared, words, lines in signed_parts:
            inputs = logs[seat][:shared] + _read(setup, seat, words)
            following.signed[seat] = SignedLog(inputs, [*map(read_checkpoint, lines)])
    room.resume(state, following, kept["now"])


def _read(setup: Setup, seat: int, words: str) -> Log:
    return tuple(LogReader(Reader(words), setup.rivals_of(seat)).read(len(words)))
