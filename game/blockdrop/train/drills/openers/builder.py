"""Finding an order in which some pieces can build an opener."""

from collections.abc import Callable
from typing import NamedTuple, TypeVar

from blockdrop.base.jobs import Job, stage
from blockdrop.core.pieces import Piece
from blockdrop.core.placements import places_for
from blockdrop.core.reach import Mobility, shadow
from blockdrop.train.drills.case import Hand
from blockdrop.train.drills.openers.site import Site

T = TypeVar("T")

_MOST_STEPS = 5000  # of one search. The orders of a large shape are too many to try them all


class Move(NamedTuple):
    piece: Piece
    site: Site  # after it


Ending = Callable[[Site, Hand], Job[list[Piece] | None]]


def limited(search: Job[T], otherwise: T) -> Job[T]:
    """What the search finds, or `otherwise` if it goes on too long."""
    for done in range(_MOST_STEPS):
        try:
            next(search)
        except StopIteration as stop:
            found: T = stop.value
            return found
        yield done / _MOST_STEPS
    return otherwise


class Builder:
    def __init__(self, mobility: Mobility) -> None:
        self._mobility = mobility
        self._moves: dict[tuple[Site, str], list[Move]] = {}
        self._orders: dict[Site, list[Piece] | None] = {}
        self._spares: dict[tuple[Site, str], list[Move]] = {}

    def way(
        self, site: Site, hand: Hand, ending: Ending, *, spares: bool, has_more: bool = False
    ) -> Job[list[Piece] | None]:
        """To the finished shape, and on by its `ending`. If more pieces will come, to the last of these."""
        seen = set()

        def go_on(site: Site, hand: Hand) -> Job[list[Piece] | None]:
            if has_more and (site.is_finished or not hand.queue):
                return []
            if site.is_finished:
                return (yield from ending(site, hand))
            seen.add((site, hand))
            for letter, rest in sorted(hand.choices(), key=lambda choice: site.is_spare(choice[0])):
                yield 0.0
                if not site.is_spare(letter):
                    moves = self._moves_of(site, letter)
                else:
                    moves = (yield from self._out_of_the_way(site, letter)) if spares else []
                for piece, after in moves:
                    if (after, rest) not in seen and (way := (yield from go_on(after, rest))) is not None:
                        return [piece, *way]
            return None

        return go_on(site, hand)

    def any_order(self, site: Site) -> Job[list[Piece] | None]:
        """With whichever piece is wanted at each turn."""
        if site.is_finished:
            return []
        if site in self._orders:
            return self._orders[site]
        for target in site.from_the_floor_up():
            yield 0.0
            for piece, after in self._moves_of(site, target.letter):
                if target not in after.left and (rest := (yield from self.any_order(after))) is not None:
                    order = self._orders[site] = [piece, *rest]
                    return order
        self._orders[site] = None
        return None

    def _moves_of(self, site: Site, letter: str) -> list[Move]:
        """To its place in the earliest picture, which is the one that a learner is shown."""
        if (site, letter) not in self._moves:
            own = [each for each in site.left if each.letter == letter]
            wanted = {site.in_the_well(each.cells) for each in own if each.page == own[0].page}
            places = places_for(site.stack.cleared().bits, letter, self._mobility)
            sites = {site.after(piece, spin): piece for piece, spin in places if piece.cells in wanted}
            moves = [Move(piece, after) for after, piece in sites.items() if after]
            self._moves[site, letter] = sorted(moves, key=lambda move: min([y for _x, y in move.piece.cells]))
        return self._moves[site, letter]

    def _is_soon_built(self, site: Site) -> Job[bool]:
        return (yield from stage(limited(self.any_order(site), None), 0, 0)) is not None

    def _out_of_the_way(self, site: Site, letter: str) -> Job[list[Move]]:
        """Only the tidiest place that does no harm: trying them all would take for ever."""
        if (site, letter) not in self._spares:
            board, found = site.stack.cleared(), []

            def untidiness(piece: Piece) -> tuple[int, int, int]:
                after = board.painted(piece.cells, piece.letter)
                holes = (shadow(after.bits) ^ after.bits).bit_count()
                return len(after.full_rows()), holes, sum([y for _x, y in piece.cells])

            if (yield from self._is_soon_built(site)):
                pieces = [piece for piece, _spin in places_for(board.bits, letter, self._mobility)]
                for piece in sorted(pieces, key=untidiness):
                    if (after := site.after(piece, None)) and (yield from self._is_soon_built(after)):
                        found = [Move(piece, after)]
                        break
            self._spares[site, letter] = found
        return self._spares[site, letter]
