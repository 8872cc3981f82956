"""What TETR.IO did to a well, step by step, done again to one of ours.

The well has no gravity and no timers of its own. It still works out what each lock clears, sends and lets
rise, so the viewer, the report and the coach treat it as any other.
"""

from collections.abc import Callable, Hashable
from functools import lru_cache, partial

from blockdrop.core.pieces import Piece
from blockdrop.core.spins import Spin
from blockdrop.play.engine import Engine
from blockdrop.play.events import (
    Ended,
    GarbageQueued,
    HardDropped,
    Held,
    Moved,
    Pressed,
    SoftDropped,
    Spawned,
    Turned,
)
from blockdrop.play.falling import FallingPiece
from blockdrop.play.garbage import Attack

Step = Callable[[Engine], None]  # one of these functions, given all but the well

_MOST_SHARED = 8192


@lru_cache(maxsize=_MOST_SHARED)
def shared(function: Callable[..., None], *arguments: Hashable) -> Step:
    """A match has tens of thousands of keys and moves, but few that differ."""
    return partial(function, *arguments)


def press(action: str, is_charged: bool, well: Engine) -> None:
    well.keys_down |= {action}
    well.events.append(Pressed(well.time, action, is_charged))


def release(action: str, well: Engine) -> None:
    well.keys_down -= {action}


def put(piece: Piece, well: Engine) -> None:
    well.falling = FallingPiece(well.playfield.board, piece, well.time, well.rules.lock_delay_ms(1))


def shift(piece: Piece, direction: int, well: Engine) -> None:
    put(piece, well)
    well.events.append(Moved(well.time, direction))


def turn(piece: Piece, spin: Spin, well: Engine) -> None:
    put(piece, well)
    well.events.append(Turned(well.time, spin))


def soft_drop(piece: Piece, rows: int, well: Engine) -> None:
    put(piece, well)
    well.events.append(SoftDropped(well.time, rows))


def hold(entering: Piece | None, well: Engine) -> None:
    assert well.falling
    letter, was_empty = well.falling.piece.letter, well.hold is None
    well.hold, well.hold_used = letter, True
    well.events.append(Held(well.time, letter))
    _bring(entering, well, from_queue=was_empty)


def lock(piece: Piece, spin: Spin, drop: HardDropped | None, entering: Piece | None, well: Engine) -> None:
    if drop:
        well.events.append(drop)
    well.playfield.lock(piece, spin, well.time, well.events)
    well.hold_used = False
    _bring(entering, well, from_queue=True)


def receive(attack: Attack, well: Engine) -> None:
    well.playfield.incoming = well.playfield.incoming.adding(attack)
    well.events.append(GarbageQueued(well.time, attack.rows))


def end(has_won: bool, well: Engine) -> None:
    well.status, well.falling, well.keys_down = "won" if has_won else "lost", None, frozenset()
    well.events.append(Ended(well.time, has_won))


def _bring(piece: Piece | None, well: Engine, *, from_queue: bool) -> None:
    """With no room for it, the well stands as it is until the file says how the round ended."""
    well.falling = None
    if piece is None:
        well.stop_dealing()
        return
    if from_queue:
        well.queue = well.queue.take()[1]
    put(piece, well)
    well.events.append(Spawned(well.time, piece))
