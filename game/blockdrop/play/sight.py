"""A well as its player sees it: a copy that holds no seed, and that runs out with the previews."""

from blockdrop.core.pieces import LETTERS
from blockdrop.core.queue import LastPieces
from blockdrop.play.engine import Engine
from blockdrop.play.falling import NEVER
from blockdrop.play.garbage import Incoming


class SeenWell(Engine):
    """After its last piece it goes on with none."""

    left_in_bag: str  # after the previews, in no telling order: what a player who counts pieces knows

    def _spawn_next(self) -> None:
        if self.queue.letters:
            super()._spawn_next()
        else:
            self.spawns_at = NEVER


def as_seen(well: Engine) -> SeenWell:
    """Garbage that rises in it has made-up holes, as a player can't know the real ones."""
    seen = well.copy()
    seen.__class__ = SeenWell
    assert isinstance(seen, SeenWell)
    unseen = well.queue.letters[well.rules.previews :] if well.rules.deals_bags else ""
    seen.left_in_bag = "".join(sorted(unseen[: len(unseen) % len(LETTERS)]))
    seen.setup = well.setup._replace(seed=0, queue="")
    seen.queue = LastPieces(0, well.upcoming, 0)
    playfield = seen.playfield
    playfield.floor = playfield.floor._replace(seed=0)
    playfield.incoming = Incoming(0, tuple([each._replace(hole=0) for each in playfield.incoming.attacks]))
    if playfield.trainer:
        playfield.trainer, playfield.due_at = playfield.trainer.as_seen(), playfield.floor.rises_at
    return seen
