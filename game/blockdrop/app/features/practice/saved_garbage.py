"""A practice board's garbage training as it is stored: its options, and how far it has come."""

from typing import NamedTuple

from blockdrop.base.checks import check_whole
from blockdrop.core.board import Board
from blockdrop.core.pieces import WIDTH
from blockdrop.core.randomness import MAX_SEED
from blockdrop.play.falling import NEVER
from blockdrop.play.garbage import Attack
from blockdrop.play.garbage_script import Script, Scripted
from blockdrop.play.garbage_training import GarbageTraining, Trainer
from blockdrop.play.playfield import Playfield
from blockdrop.play.setup import Setup
from blockdrop.replay.replay import MAX_WAITING_ATTACKS
from blockdrop.replay.summary import LARGEST
from blockdrop.saves.small_store import Data
from blockdrop.train.practice import PracticeMode


class SavedGarbage(NamedTuple):
    backfire: int
    cheese: int
    apm: int
    messiness: int | str

    waiting: tuple[Attack, ...]  # each with the ms until it is ready
    seed: int
    last_hole: int  # of the cheese

    dug: int
    on_board: int
    sent: int
    received: int
    risen: int
    owed: int
    bursts: int
    burst_in_ms: int  # 0 if none is on its way
    played_ms: int
    script: Script | None = None

    def stored(self) -> Data:
        """A script is left out unless there is one, so that a board from before them keeps its key."""
        return {name: value for name, value in self._asdict().items() if value is not None}

    @property
    def options(self) -> dict[str, object]:
        return {name: getattr(self, name) for name in GarbageTraining._fields}


def read_garbage(stored: Data) -> SavedGarbage:
    saved = SavedGarbage(*[stored[name] for name in SavedGarbage._fields[:-1]])
    PracticeMode(**saved.options)
    check_whole("seed", saved.seed, 0, MAX_SEED)
    check_whole("the attacks waiting", len(saved.waiting), 0, MAX_WAITING_ATTACKS)
    waiting = tuple([Attack(*each) for each in saved.waiting[:]])
    for hole in (saved.last_hole, *[each.hole for each in waiting]):
        check_whole("a hole", hole, 0, WIDTH - 1)
    for count in (*saved[SavedGarbage._fields.index("dug") : -1], *[each.ready_at for each in waiting]):
        check_whole("a count", count, 0, LARGEST)
    for attack in waiting:
        check_whole("an attack", attack.rows, 1, LARGEST)
    return saved._replace(
        waiting=waiting, script=_read_script(*stored["script"]) if "script" in stored else None
    )


def _read_script(attacks: list[list[int]], pieces: int, sent: int) -> Script:
    script = Script(tuple([Scripted(*each) for each in attacks]), pieces, sent)
    for count in (pieces, sent, *[count for each in script.attacks for count in each]):
        check_whole("a count", count, 0, LARGEST)
    for each in script.attacks:
        check_whole("an attack", each.rows, 1, LARGEST)
        check_whole("a hole", each.hole, 0, WIDTH - 1)
    return script


def saved_garbage(playfield: Playfield) -> SavedGarbage | None:
    """Of a checkpoint's playfield, whose clock reads 0."""
    trainer, floor, incoming = playfield.trainer, playfield.floor, playfield.incoming
    if trainer is None:
        return None
    return SavedGarbage(
        *trainer.training,
        waiting=tuple([each._replace(ready_at=max(0, each.ready_at)) for each in incoming.attacks]),
        seed=floor.seed,
        last_hole=floor.last_hole,
        dug=floor.dug,
        on_board=floor.on_board,
        sent=playfield.sent,
        received=incoming.received,
        risen=incoming.risen,
        owed=trainer.owed,
        bursts=trainer.bursts,
        burst_in_ms=0 if trainer.bursts_at == NEVER else trainer.bursts_at,
        played_ms=-playfield.started_at,
        script=trainer.script,
    )


def restored(saved: SavedGarbage, setup: Setup) -> Playfield:
    """The setup's board as it stands, even if it is short of cheese."""
    mode = PracticeMode(level=setup.mode.start_level, **saved.options)
    playfield = Playfield(setup._replace(mode=mode, seed=saved.seed, board=()))
    playfield.board = Board.of_picture(setup.board)
    playfield.sent, playfield.started_at = saved.sent, -saved.played_ms
    playfield.floor = playfield.floor._replace(
        dealt=saved.dug + saved.on_board, on_board=saved.on_board, last_hole=saved.last_hole
    )
    playfield.incoming = playfield.incoming._replace(
        attacks=saved.waiting, received=saved.received, risen=saved.risen
    )
    playfield.trainer = (playfield.trainer or Trainer(GarbageTraining(), 0))._replace(
        owed=saved.owed, bursts=saved.bursts, bursts_at=saved.burst_in_ms or NEVER, script=saved.script
    )
    return playfield
