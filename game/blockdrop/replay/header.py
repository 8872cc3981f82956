"""The first part of a replay's body: everything but the inputs.

The tuples here give names their numbers in stored replays. Add to their ends; never reorder them.
A game with a new name needs a new revision.
"""

from blockdrop.core.board import EMPTY
from blockdrop.core.pieces import WIDTH
from blockdrop.play.handling import Handling
from blockdrop.play.setup import RULES_REVISION, Setup
from blockdrop.replay.digits import Reader, number, text
from blockdrop.replay.envelope import newer
from blockdrop.replay.recording import Origin, Replay

RULES = ("simple", "guideline", "modern")
MODES = ("endless", "marathon", "sprint", "ultra", "dig", "versus")
ORIGINS: tuple[Origin, ...] = ("player", "daily", "chosen_seed", "bot")

_EMPTY_CELL = "0"


def write_header(replay: Replay) -> str:
    setup = replay.setup
    numbers = (
        setup.revision if _differs_by_revision(setup) else 1,
        RULES.index(setup.rules),
        MODES.index(setup.mode),
        setup.seed,
        setup.level,
        setup.dig_rows,
        setup.strength,
        setup.gravity,
        setup.auto_lock,
        ORIGINS.index(replay.origin),
        replay.played_at,
        replay.gestures,
        replay.end_time,
    )
    texts = ("".join(setup.board).replace(EMPTY, _EMPTY_CELL), setup.queue, setup.hold or "")
    return "".join([*map(number, numbers), *map(text, texts), write_handling(setup.handling)])


def read_header(reader: Reader) -> Replay:
    """A replay with no inputs yet."""
    if (revision := reader.number()) > RULES_REVISION:
        raise newer("replay")
    if not revision:
        raise LookupError("revisions count from 1")
    rules, mode = reader.choice(RULES), reader.choice(MODES)
    seed, level, dig_rows, strength = (reader.number() for _ in range(4))
    gravity, auto_lock = reader.switch(), reader.switch()
    origin, played_at = reader.choice(ORIGINS), reader.number()
    gestures, end_time = reader.switch(), reader.number()
    cells, queue, hold = reader.text().replace(_EMPTY_CELL, EMPTY), reader.text(), reader.text()
    board = tuple(cells[at : at + WIDTH] for at in range(0, len(cells), WIDTH))
    handling = read_handling(reader)
    setup = Setup(
        rules, mode, seed, level, board, queue, handling, dig_rows, strength, hold or None, gravity, auto_lock
    )
    if _differs_by_revision(setup):
        setup = setup._replace(revision=revision)
    return Replay(setup.checked(), (), end_time, origin, played_at, gestures)


def _differs_by_revision(setup: Setup) -> bool:
    """Any other game is written as revision 1, so that every release opens it."""
    return setup.mode == "versus"


def write_handling(handling: Handling) -> str:
    das, arr = (0 if value is None else value + 1 for value in (handling.das, handling.arr))
    timings = (das, arr, handling.soft_drop, handling.das_cut, handling.drop_guard)
    return "".join(map(number, (*timings, handling.keep_charge, handling.drop_before_slide)))


def read_handling(reader: Reader) -> Handling:
    das, arr, soft_drop, das_cut, drop_guard = (reader.number() for _ in range(5))
    return Handling(
        das - 1 if das else None,
        arr - 1 if arr else None,
        soft_drop,
        das_cut,
        drop_guard,
        keep_charge=reader.switch(),
        drop_before_slide=reader.switch(),
    )
