"""What the engine reports, in the order it happened. Drawing, sound and statistics are built on these."""

from typing import NamedTuple

from blockdrop.core.board import Board
from blockdrop.core.pieces import Piece
from blockdrop.core.scoring import Clear
from blockdrop.core.spins import Spin


class Pressed(NamedTuple):
    """A key went down, whether or not it did anything."""

    time: int
    action: str
    is_charged: bool = False  # it was down already, through a countdown or a pause


class Spawned(NamedTuple):
    time: int
    piece: Piece


class Moved(NamedTuple):
    time: int
    direction: int


class Turned(NamedTuple):
    time: int
    spin: Spin


class SoftDropped(NamedTuple):
    time: int
    rows: int


class HardDropped(NamedTuple):
    time: int
    piece: Piece  # where it landed
    rows: int
    sliding: int = 0  # the direction that is held, if one is


class Held(NamedTuple):
    time: int
    letter: str


class Locked(NamedTuple):
    time: int
    piece: Piece
    board: Board  # before the piece joined it
    full_rows: tuple[int, ...]
    clear: Clear
    points: int
    gain: int  # in the progress toward the goal
    dug: int = 0  # garbage rows that it cleared
    cancelled: int = 0  # rows that were waiting. In the opener, they may be more than its attack
    sent: int = 0  # the rows of its attack that were left over


class LevelledUp(NamedTuple):
    time: int
    level: int


class GarbageQueued(NamedTuple):
    """An attack has arrived, and waits to rise."""

    time: int
    rows: int


class GarbageRose(NamedTuple):
    time: int
    rows: int


class Dissolved(NamedTuple):
    """A top-out was forgiven."""

    time: int
    board: Board  # that has gone


class Scripted(NamedTuple):
    """A script has changed the well."""

    time: int
    points: int  # that it added to the score, or took off


class RoundBegan(NamedTuple):
    """A later round of a match. The times of the events after this one count from it."""

    time: int  # since the match began


class Ended(NamedTuple):
    time: int
    won: bool


Event = (
    Pressed
    | Spawned
    | Moved
    | Turned
    | SoftDropped
    | HardDropped
    | Held
    | Locked
    | LevelledUp
    | GarbageQueued
    | GarbageRose
    | Dissolved
    | Scripted
    | RoundBegan
    | Ended
)
