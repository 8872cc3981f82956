"""A game in progress as it is stored: a replay's body in pieces, so that a save never costs more than a page.

`save:ID` is rewritten each time, and holds the header and the latest inputs; earlier inputs are sealed, once,
into the pages `save:ID:0`, `save:ID:1`... An ID is the game's date, its seed, and a turn that goes up each
time it is carried on. In a mode that keeps its position, the journal is the replay of the latest session, and
its ID starts with `sitting-`.
"""

from binascii import crc32
from collections.abc import Callable, Iterable
from typing import NamedTuple

from blockdrop.base.checks import check_whole
from blockdrop.base.errors import PlayerError
from blockdrop.play.setup import Setup
from blockdrop.replay.codec import read_header
from blockdrop.replay.digits import Reader
from blockdrop.replay.envelope import REPLAY, newer
from blockdrop.replay.header import write_header
from blockdrop.replay.recording import Recording
from blockdrop.replay.replay import Replay
from blockdrop.replay.summary import LARGEST
from blockdrop.saves.small_store import Data, pack
from blockdrop.text import _

SAVE = "save:"
SESSION = "sitting-"  # stored, so it never changes
PAGE_LENGTH = 2000
DAMAGED = _("This unfinished game is damaged, so it can't be carried on.")

Get = Callable[[str], str | None]


class Unfinished(NamedTuple):
    id: str
    setup: Setup
    score: int
    time_ms: int
    played_at: int
    wins: tuple[int, int] | None  # in a match, unless version 1 saved it


def is_lifelong(recording: Recording) -> bool:
    """Whether it is a stretch of the player's one lifelong game, which is never finished or given up."""
    return recording.contest.setup.mode.keeps_position and recording.origin == "player"


class Head(NamedTuple):
    game: Unfinished
    header: str
    pages: int
    tail: str
    checksum: int

    @property
    def page_keys(self) -> list[str]:
        return [page_key(self.game.id, number) for number in range(self.pages)]

    def body(self, get: Get) -> str:
        inputs = "".join([*(get(key) or "" for key in self.page_keys), self.tail])
        if crc32((inputs + self.header).encode("ascii", "replace")) != self.checksum:
            raise PlayerError(DAMAGED)
        return self.header + inputs


def page_key(journal_id: str, number: int) -> str:
    return f"{SAVE}{journal_id}:{number}"


def journal_ids(keys: Iterable[str]) -> list[str]:
    return [key.removeprefix(SAVE) for key in keys if key.startswith(SAVE) and key.count(":") == 1]


def free_id(wanted: str, is_taken: Callable[[str], bool]) -> str:
    """That id, or the same game's at a later turn. `is_taken` is asked about keys."""
    stem, last = wanted.rpartition("-")[::2]
    turn = int(last) if last.isdecimal() and len(last) < 10 else 0
    while is_taken(f"{SAVE}{stem}-{turn}"):
        turn += 1
    return f"{stem}-{turn}"


def packed_head(recording: Recording, pages: int, tail: str, checksum: int) -> str:
    """`checksum` is of the pages and the tail."""
    contest = recording.contest
    header = write_header(
        Replay(contest.setup, (), contest.time, recording.origin, recording.played_at, recording.gestures)
    )
    return pack(
        {
            "score": contest.lead_well.playfield.score,
            "wins": contest.rounds_of(contest.lead),
            "time_ms": contest.time,
            "played_at": recording.played_at,
            "replay_version": REPLAY.version,
            "header": header,
            "pages": pages,
            "tail": tail,
            "checksum": crc32(header.encode(), checksum),
        }
    )


def parse_head(journal_id: str, data: Data) -> Head:
    if data["replay_version"] > REPLAY.version:
        raise newer()
    wins = None if data.get("wins") is None else (data["wins"][0], data["wins"][1])
    for count in (data["score"], data["time_ms"], data["played_at"], data["checksum"], *(wins or ())):
        check_whole("a count", count, 0, LARGEST)
    check_whole("pages", data["pages"], 0, REPLAY.most_bytes // PAGE_LENGTH)
    if not (isinstance(data["header"], str) and isinstance(data["tail"], str)):
        raise ValueError("a replay that is not text")
    setup = read_header(Reader(data["header"])).setup
    game = Unfinished(journal_id, setup, data["score"], data["time_ms"], data["played_at"], wins)
    return Head(game, data["header"], data["pages"], data["tail"], data["checksum"])
