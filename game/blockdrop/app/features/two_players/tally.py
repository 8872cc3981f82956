"""The matches that people have played here since the last long break."""

from typing import NamedTuple

from blockdrop.base.checks import check_whole
from blockdrop.play.seats import NAME
from blockdrop.replay.replay import MAX_PLAYED_AT
from blockdrop.replay.summary import Summary
from blockdrop.saves.documents import Document
from blockdrop.saves.small_store import Data
from blockdrop.saves.storage import Saves

LONGEST_BREAK_SECONDS = 6 * 3600


class _Match(NamedTuple):
    ended_at: int
    names: tuple[str, ...]  # by seat
    winner: int


def _read(key: str, stored: list[Data]) -> list[_Match]:
    matches = [_Match(each["ended_at"], tuple(each["names"]), each["winner"]) for each in stored]
    for match in matches:
        check_whole("ended_at", match.ended_at, 0, MAX_PLAYED_AT)
        check_whole("winner", match.winner, 0, 1)
        first, second = match.names
        NAME.check(first)
        NAME.check(second)
    return matches


RECENT_MATCHES = Document("evening", _read, earlier=dict)


class MatchTally:
    def __init__(self, saves: Saves, unix_seconds: float) -> None:
        self._documents, self._now = saves.documents, int(unix_seconds)

    def add(self, summary: Summary) -> None:
        names = tuple([seat.name for seat in summary.setup.seats])
        matches = [*self._matches(), _Match(self._now, names, int(summary.status != "won"))]
        self._documents.write(RECENT_MATCHES, {"matches": [each._asdict() for each in matches]})

    def wins(self, names: list[str]) -> tuple[int, int]:
        """The matches that each of these two has won against the other, from either seat."""
        winners = [
            match.winner if match.names == tuple(names) else 1 - match.winner
            for match in self._matches()
            if tuple(names) in (match.names, match.names[::-1])
        ]
        return winners.count(0), winners.count(1)

    def _matches(self) -> list[_Match]:
        """Other tabs and devices may have had matches of their own."""
        matches = sorted(
            {match for each in self._documents.versions(RECENT_MATCHES).get("matches", ()) for match in each}
        )
        since, first = self._now, len(matches)
        while first and since - matches[first - 1].ended_at <= LONGEST_BREAK_SECONDS:
            first -= 1
            since = matches[first].ended_at
        return matches[first:]
