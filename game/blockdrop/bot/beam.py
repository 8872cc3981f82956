"""A beam search through the visible pieces, with hold if the rules have it.

Its budget is `width` positions for each of `depth` pieces, so the answer never depends on a clock. It is a
job that yields often: after finding one piece's places, and after scoring a dozen of them.
"""

from collections import defaultdict
from heapq import heappush, heapreplace
from typing import NamedTuple

from blockdrop.base.jobs import Job
from blockdrop.bot.bitboard import MIDDLE, full_rows, notch_arms, t_slot, without_rows
from blockdrop.bot.evaluation import Counts, Evaluation, counts_of, evaluation_of
from blockdrop.bot.position import Move, Position
from blockdrop.bot.weights import Weights
from blockdrop.core.board import Board
from blockdrop.core.locking import entering
from blockdrop.core.pieces import LETTERS, OUTLINES, VISIBLE_ROWS, WIDTH, Piece, spawn
from blockdrop.core.reach import ROWS_BELOW, piece_at, position_of, shadow
from blockdrop.core.scoring import Chain
from blockdrop.core.spins import Spin

WIN = 1_000_000
_TOO_HIGH, _TOPPED_OUT = -20_000, -50_000
_WIDE = 16  # only a beam wider than this is ever narrowed
_ENOUGH_SNUG_PLACES = 2
_PLACES_A_SLICE = 12
_LOW_STACK = ROWS_BELOW[VISIBLE_ROWS - 1]
_ENTRIES = {letter: spawn(letter).moved(0, -1) for letter in LETTERS}


Line = tuple[Move, ...]  # one move after another


class Budget(NamedTuple):
    width: int
    depth: int


class SearchResult(NamedTuple):
    moves: list[Move]  # the best move, then the others by their immediate score; empty if lost
    value: int  # of the best line
    line: Line = ()  # the best move, and the moves that would follow it


Place = tuple[int, int, Spin, int]  # state, position, spin, and the piece's cells as board bits
Step = tuple[str, int, int, Spin]  # letter, state, position and spin
# Of a lock: its reward, the score of all but the board, the rows that will rise, the chain and the counts.
_Outcome = tuple[int, int, int, Chain, Counts]


class BeamNode(NamedTuple):
    value: int
    order: int  # breaks ties in favour of the earlier node
    earned: int  # the rewards of the moves so far
    bits: int
    spare: str  # the piece in hold, or else the next to play; empty if that is out of sight
    chain: Chain
    counts: Counts
    first: Move | None
    path: tuple[Step, ...]


class _Ply:
    """One level of the search: the best positions once `played` pieces have locked."""

    def __init__(self, position: Position, evaluation: Evaluation, width: int, played: int) -> None:
        self.kept: list[BeamNode] = []  # a heap, with the worst on top
        self._position, self._evaluation, self._width, self._played = position, evaluation, width, played
        self._rules = position.mobility.rules
        self._standing_by_board: dict[str, dict[int, int]] = defaultdict(dict)
        self._value_to_beat = -10 * WIN
        self._order = 0

    def best_first(self) -> list[BeamNode]:
        return sorted(self.kept, reverse=True)

    def places(self, parent: BeamNode, letter: str, in_play: Move | None = None) -> list[Place]:
        bits = parent.bits
        start: Piece | None
        spin: Spin = None
        if in_play:
            start, spin = in_play
        elif bits <= _LOW_STACK:
            start = _ENTRIES[letter]
        elif not (start := entering(self._rules, Board(bits=bits), parent.chain, spawn(letter))):
            return []
        resting = self._position.reach(bits, start).resting(spin)
        places, outlines = [], OUTLINES[letter]
        for state, positions, spin in resting:
            shape = outlines[state].bits
            while positions:
                position = positions & -positions
                positions ^= position
                places.append((state, position, spin, shape * position))
        return places

    def promising(self, bits: int, places: list[Place]) -> list[Place]:
        """Skips places that leave a gap under the piece, unless they clear a row or set up a spin."""
        empty = ~bits
        snug: list[Place] = []
        gapped: list[Place] = []
        for place in places:
            cells = place[3]
            (gapped if cells >> WIDTH & empty & ~cells else snug).append(place)
        if len(snug) < _ENOUGH_SNUG_PLACES:
            return places
        covered, nooks = shadow(bits), self._evaluation.nooks
        seeks_slot = self._evaluation.seeks_slots and not t_slot(bits, covered)
        arms = notch_arms(bits, covered) if seeks_slot else 0
        for place in gapped:
            cells = place[3]
            after, gap = bits | cells, cells >> WIDTH & empty & ~cells
            if (
                full_rows(after)
                or (gap & arms and t_slot(after, covered | cells | gap | cells >> 2 * WIDTH))
                or (nooks and seeks_slot and not gap >> 2 * WIDTH & empty and nooks.best(after, gap))
            ):
                snug.append(place)
        return snug

    def add(
        self, parent: BeamNode, letter: str, spare: str, places: list[Place], progress: float
    ) -> Job[None]:
        """Scores each place, and keeps those that are among the best so far."""
        position, evaluation, known = self._position, self._evaluation, self._standing_by_board[spare]
        score_board, exposure, landing = evaluation.board, evaluation.exposure, evaluation.weights.landing
        _, _, earned_before, bits_before, _, chain, counts, first, _ = parent
        if counts.incoming:
            rising = min(counts.incoming, self._rules.garbage.most_rising)
            counts = counts._replace(incoming=counts.incoming - rising, risen=counts.risen + rising)
        uncleared = self._outcome(evaluation.wasted[letter], spare, Chain(0, chain.streak), counts)
        in_sight = spare + position.letters[self._played + 1 :]
        for number, (state, at, spin, cells) in enumerate(places):
            if not number % _PLACES_A_SLICE:
                yield progress
            bits, row = bits_before | cells, (at.bit_length() - 1) // WIDTH
            if rows := full_rows(bits):
                bits = without_rows(bits, rows)
                reward, rest, lift, chain, counts = self._clear(parent, letter, spare, rows, spin, not bits)
            else:
                reward, rest, lift, chain, counts = uncleared
            top = (bits.bit_length() + WIDTH - 1) // WIDTH + lift
            earned = earned_before + reward + landing * row + exposure[top]
            if top > VISIBLE_ROWS:
                locked = piece_at(letter, state, at).moved(0, parent.counts.risen)
                earned += self._overflow(bits, locked, counts.risen, rows)
            standing = earned + rest
            if first and known.get(bits, -WIN) >= standing:  # already reached by another order of moves
                continue
            known[bits] = standing
            value, wanted = score_board(bits, lift)
            value += standing
            if wanted:
                value += evaluation.waiting(wanted, in_sight, position.bag)
            if value > self._value_to_beat:
                self._keep(parent, (letter, state, at, spin), value, earned, bits, spare, chain, counts)

    def _overflow(self, bits: int, locked: Piece, risen: int, cleared: int) -> int:
        """The cost of a stack that may be above the well."""
        room, losing = ROWS_BELOW[max(0, VISIBLE_ROWS - risen)], self._rules.losing
        is_blocked = bits & MIDDLE > room and not (losing.clutch and cleared)
        if is_blocked or losing.locks_out(locked, Board(bits=bits)):
            return _TOPPED_OUT
        return _TOO_HIGH * (bits > room)

    def _outcome(self, reward: int, spare: str, chain: Chain, counts: Counts) -> _Outcome:
        rest = self._evaluation.standing(spare, chain, counts) + WIN * (counts.rows_to_win <= 0)
        return reward, rest, counts.incoming + counts.risen, chain, counts

    def _clear(
        self, parent: BeamNode, letter: str, spare: str, rows: int, spin: Spin, emptied: bool
    ) -> _Outcome:
        evaluation, multiplier = self._evaluation, self._position.multiplier
        incoming, risen, rows_to_win, dig_rows, rival_room, garbage = parent.counts
        # Rows that were painted full go with the rest, but earn nothing.
        own = rows if parent.first else rows & ~full_rows(parent.bits)
        count, emptied, digs = own.bit_count(), emptied and not risen, bool(own & garbage)
        reward, attack, chain = evaluation.clear(parent.chain, letter, count, spin, emptied, digs, multiplier)
        dug = (own & ROWS_BELOW[dig_rows]).bit_count()
        counted, sent = dug if dig_rows else count, max(0, attack - incoming)
        reward += evaluation.weights.dug * counted
        if sent:
            reward += evaluation.threat(rival_room - sent) - evaluation.threat(rival_room)
        counts = Counts(
            incoming - attack + sent,
            risen,
            rows_to_win - counted,
            dig_rows - dug,
            rival_room - sent,
            garbage and without_rows(garbage, rows),
        )
        return self._outcome(reward, spare, chain, counts)

    def _keep(
        self,
        parent: BeamNode,
        step: Step,
        value: int,
        earned: int,
        bits: int,
        spare: str,
        chain: Chain,
        counts: Counts,
    ) -> None:
        kept, first = self.kept, parent.first or _move_of(step)
        self._order -= 1
        node = BeamNode(value, self._order, earned, bits, spare, chain, counts, first, (*parent.path, step))
        (heapreplace if len(kept) == self._width else heappush)(kept, node)
        if len(kept) == self._width:
            self._value_to_beat = kept[0].value


def search(
    position: Position, weights: Weights, budget: Budget, only: Move | None = None
) -> Job[SearchResult]:
    """Finds the best line of moves, or with `only`, the best line that starts with that move."""
    board, letters, may_hold, in_play = position.board, position.letters, position.may_hold, position.in_play
    rules = position.mobility.rules
    evaluation, has_hold = evaluation_of(weights, rules), rules.has_hold
    depth = min(budget.depth, len(letters) - has_hold)  # with hold, one piece is always left over
    # Spins of every piece take longer to find, so a wide beam makes time for them.
    width = _narrowed(budget.width, 3, 4) if rules.spins and rules.spins.any_piece else budget.width
    root = BeamNode(0, 0, 0, board.bits, letters[0], position.chain, counts_of(position), None, ())
    ply = _Ply(position, evaluation, WIN, 1)  # every first move is kept, in case the best is out of reach
    for letter, spare in _choices(letters[0], letters[1:2], has_hold):
        places = []
        if only is not None and letter == only.letter:
            places = [_place_of(only)]
        elif only is None and (may_hold or letter == letters[0]):
            places = ply.places(root, letter, in_play if letter == letters[0] else None)
        yield from ply.add(root, letter, spare, places, 0.0)
    beam = ply.best_first()
    moves = [node.first for node in beam if node.first]
    for played in range(1, depth):
        if not beam or beam[0].counts.rows_to_win <= 0:
            break
        # In a wide beam, the worse half of the first moves is hopeless, and the last ply needs only the best.
        parents = beam[: _narrowed(width, 1, 2) if played in (1, depth - 1) else width]
        ply = _Ply(position, evaluation, width if played < depth - 1 else 1, played + 1)
        for number, node in enumerate(parents):
            for letter, spare in _choices(node.spare, letters[played + 1 : played + 2], has_hold):
                progress = (played - 1 + number / len(parents)) / (depth - 1)
                yield progress
                places = ply.promising(node.bits, ply.places(node, letter))
                yield from ply.add(node, letter, spare, places, progress)
        beam = ply.best_first() or beam[:1]
        if not ply.kept:  # every line is blocked out
            return _result(beam[0]._replace(value=-WIN + played), moves)
    return _result(beam[0], moves) if beam else SearchResult([], -WIN)


def _narrowed(width: int, parts: int, of: int) -> int:
    return min(width, max(_WIDE, width * parts // of))


def _choices(one: str, other: str, has_hold: bool) -> tuple[tuple[str, str], ...]:
    """Each (piece to play, piece to keep)."""
    return ((one, other), (other, one)) if has_hold and other and other != one else ((one, other),)


def _place_of(move: Move) -> Place:
    state, position = move.piece.state, position_of(move.piece)
    return state, position, move.spin, OUTLINES[move.letter][state].bits * position


def _move_of(step: Step) -> Move:
    letter, state, position, spin = step
    return Move(piece_at(letter, state, position), spin)


def _result(best: BeamNode, moves: list[Move]) -> SearchResult:
    line = map(_move_of, best.path)
    return SearchResult(sorted(moves, key=lambda move: move is not best.first), best.value, tuple(line))
