"""One finished game as it is stored: its identity, its key, and checking it on the way back in."""

from binascii import crc32
from itertools import chain
from typing import NamedTuple

from blockdrop.base.checks import check_switch
from blockdrop.base.jobs import Job
from blockdrop.replay import old_versions
from blockdrop.replay.replay import Replay
from blockdrop.replay.summary import Summary, read_statistics, statistics
from blockdrop.saves.small_store import Data, pack, unpack
from blockdrop.saves.tables import Table, table_of

GAME = "game:"
REPLAY = "replay:"
VERSION = 2

_SLICE = 2000


class Entry(NamedTuple):
    id: str  # when it was played, a dash, and a fingerprint
    summary: Summary
    counts: bool  # toward records: the player's own game, from an ordinary start

    @property
    def table(self) -> Table:
        return table_of(self.summary.setup)

    @property
    def result(self) -> int | None:
        """What ranks it. None if it takes no rank."""
        return self.summary.goal.ranking.result(self.summary.outcome) if self.counts else None

    @property
    def key(self) -> str:
        result = self.result
        return f"{GAME}{self.table.name}:{self.id}:{'' if result is None else result}"

    @property
    def extent(self) -> tuple[int, int]:
        """Of a game as it was won and as it ended after keeping going, the later has the greater extent."""
        return self.summary.score, self.summary.time_ms

    def packed(self) -> str:
        return pack({"id": self.id, "counts": self.counts, "summary": statistics(self.summary)}, VERSION)


def may_count(replay: Replay) -> bool:
    setup = replay.setup
    is_ordinary = not setup.has_position and setup.gravity and setup.auto_lock and not setup.is_online
    is_ordinary &= not (setup.script or any(seat.handicap.changes for seat in setup.seats))
    return is_ordinary and replay.origin == "player" and setup.seats[1:] == setup.mode.rivals


def identify(replay: Replay) -> Job[str]:
    """Only the inputs up to "keep going" count, so it is the same game before and after that."""
    fields, inputs = old_versions.fields_of(replay.setup, replay.origin), [*chain(*replay.logs)]
    fingerprint = crc32("{rules} {mode} {seed} {level} {origin}".format_map(fields).encode())
    if replay.setup.is_online:  # each device's copy is a game of its own
        fingerprint = crc32(f" {replay.setup.room_seat} {replay.setup.is_watched}".encode(), fingerprint)
    for start in range(0, len(inputs), _SLICE):
        some = inputs[start : start + _SLICE]
        stop = next((at for at, given in enumerate(some) if given.kind == "keep_going"), _SLICE)
        fingerprint = crc32(
            "".join([f" {each.time}{each.action}" for each in some[:stop]]).encode(), fingerprint
        )
        if stop < _SLICE:
            break
        yield start / len(inputs)
    return f"{replay.played_at}-{fingerprint:08x}"


def read_entry(key: str, text: str) -> Entry:
    entry = unpack(text, _parse_entry, VERSION)
    if entry.key != key:
        raise ValueError("an entry under another's key")
    return entry


def _parse_entry(data: Data) -> Entry:
    entry = Entry(data["id"], read_statistics(data["summary"]), data["counts"])
    check_switch("counts", entry.counts)
    played_at, _, fingerprint = entry.id.partition("-")
    if played_at != str(entry.summary.played_at) or not (fingerprint.isascii() and fingerprint.isalnum()):
        raise ValueError("an id that is not this game's")
    return entry
