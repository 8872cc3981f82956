"""The imported games that are kept, and which of TETR.IO's players this one is."""

from collections.abc import Sequence
from typing import NamedTuple

from blockdrop.base.checks import check_whole
from blockdrop.play.seats import NAME
from blockdrop.replay.replay import MAX_PLAYED_AT
from blockdrop.saves.documents import Document, read_text
from blockdrop.saves.edits import fingerprint
from blockdrop.saves.small_store import Data
from blockdrop.saves.storage import Saves
from blockdrop.tetrio.file import MOST_ROUNDS, Player
from blockdrop.tetrio.match import Match
from blockdrop.text import _

_YOU = "you"


class Heading(NamedTuple):
    """What the list shows of a game. The file itself is attached, and is read again when it is opened."""

    played_at: int
    players: Sequence[Player]
    wins: Sequence[int]  # by player
    ms: int  # of a game alone


def heading_of(match: Match) -> Heading:
    ms = match.rounds[0].ms if len(match.players) == 1 and match.rounds[0].sides else 0
    return Heading(match.played_at, match.players, match.wins, ms)


def key_of(match: Match) -> str:
    """The same however the file was spaced or saved, and different if it was changed."""
    games = [
        [game.player, game.options, game.frames, game.recorded]
        for each in match.rounds
        for game in each.games
    ]
    figures = [side.figures for each in match.rounds for side in each.sides]
    return fingerprint([match.played_at, games, figures])


def _read_player(key: str, stored: Sequence[object]) -> Player:
    player = Player(*[read_text(key, each) for each in stored])
    NAME.check(player.name)
    return player


def _read_heading(key: str, stored: Data) -> Heading:
    players = [_read_player(key, each) for each in stored["players"]]
    heading = Heading(stored["played_at"], players, [*stored["wins"]], stored["ms"])
    check_whole("the players", len(players), 1, 2)
    for _player, wins in zip(players, heading.wins, strict=True):
        check_whole("wins", wins, 0, MOST_ROUNDS)
    for time in (heading.played_at, heading.ms):
        check_whole("a time", time, 0, MAX_PLAYED_AT)
    return heading


GAMES = Document("tetrio-games", _read_heading, grows=True, title=_("TETR.IO games"))
OWN_NAME = Document("tetrio-name", _read_player)


def own_player(saves: Saves) -> Player | None:
    return saves.documents.read(OWN_NAME).get(_YOU)


def set_own_player(saves: Saves, player: Player | None) -> None:
    saves.documents.write(OWN_NAME, {_YOU: player})


def own_seat(saves: Saves, players: Sequence[Player]) -> int | None:
    """A name can be changed there, so the id comes first."""
    if (own := own_player(saves)) is None:
        return None
    by_id = [seat for seat, each in enumerate(players) if each.id == own.id]
    by_name = [seat for seat, each in enumerate(players) if each.name.casefold() == own.name.casefold()]
    return next(iter(by_id + by_name), None)
