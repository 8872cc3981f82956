"""The chance of a perfect clear from a practice position."""

from blockdrop.base.errors import PlayerError
from blockdrop.base.jobs import Job
from blockdrop.core.pieces import WIDTH, Piece
from blockdrop.play.placements import mobility_of
from blockdrop.solver.patterns import read_queue
from blockdrop.solver.search import USUAL_ROWS, Chance, chance, gaps_of, heights, queues_to_try
from blockdrop.text import Text, _, figures, joined, ngettext
from blockdrop.train.practice import Practice

_MOST_PIECES = 11  # with more, a single queue could take minutes
_MOST_NAMED = 3  # failing queues to give as examples


class Odds:
    """Tries the held piece and each queue of the pattern, at the possible height nearest to four rows."""

    def __init__(self, practice: Practice) -> None:
        """Raises a PlayerError if there is nothing to count, or too much."""
        engine = practice.engine
        self._board = engine.playfield.board.cleared()
        self._mobility = mobility_of(engine)._replace(may_rise=True)
        pattern = read_queue(practice.queue_text).led_by(engine.hold)
        self._must_play = engine.falling.piece.letter if engine.falling and engine.hold_used else None
        pieces = min(pattern.length, _MOST_PIECES)
        self._rows = min(heights(self._board, pieces), key=lambda each: abs(each - USUAL_ROWS), default=0)
        if not self._rows:
            raise PlayerError(
                _(
                    "No {count} pieces, or fewer, could fill whole rows up to the top of this stack.",
                    count=pieces,
                )
            )
        self._gaps = gaps_of(self._board, self._rows)
        self._queues = queues_to_try(self._gaps, pattern)

    @property
    def task(self) -> Text:
        return ngettext("Trying {count} queue", "Trying {count} queues", self._queues.size)

    def _may_start(self, piece: Piece) -> bool:
        """A piece that has come through hold can't be swapped back."""
        return self._must_play in (None, piece.letter)

    def verdict(self) -> Job[Text]:
        found = yield from chance(self._gaps, self._queues, self._mobility, self._may_start)
        some = _("Those that can't include {queues}.", queues=", ".join(found.failed[:_MOST_NAMED]))
        return joined(
            " ", [self._share(found), some if found.solved and found.failed else None, self._why_so_low()]
        )

    def _share(self, found: Chance) -> Text:
        rows = self._rows
        if found.total > 1:
            return _(
                "{percent}: {solved} of {total} queues can clear the board at a height of {rows}.",
                percent=figures.percent(found.solved, found.total, 2),
                solved=found.solved,
                total=found.total,
                rows=rows,
            )
        if found.solved:
            return _("This queue can clear the board at a height of {rows}.", rows=rows)
        return _("This queue can't clear the board at a height of {rows}.", rows=rows)

    def _why_so_low(self) -> Text | None:
        if self._rows != USUAL_ROWS - 2:  # the only lower height that whole pieces could also fill
            return None
        pieces = (USUAL_ROWS * WIDTH - self._board.bits.bit_count()) // 4
        return _("A height of {rows} takes a longer queue, of {count} pieces.", rows=USUAL_ROWS, count=pieces)
