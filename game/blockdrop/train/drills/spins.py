"""Spin drills: T-spins, and the tucks and twists that fill a gap under a roof.

Each case is made from a slot, which is drawn here top first, with its piece in place. The slot is set into a
random stack, at any column and either way round. The rows that it fills are full from wall to wall.
"""

from collections.abc import Sequence

from blockdrop.base.jobs import Job, stage
from blockdrop.core.board import EMPTY, GARBAGE, Board, mirrored
from blockdrop.core.pieces import LETTERS, OUTLINES, WIDTH, Cell, Piece
from blockdrop.core.placements import places_for
from blockdrop.core.randomness import Dice
from blockdrop.core.reach import COLUMNS, ROWS_BELOW, Mobility, fitting, piece_at, shadow
from blockdrop.core.spins import Spin
from blockdrop.text import Text, _, ngettext
from blockdrop.train.drills.drill import Case, CaseState, Drill, Hand, Locks, Way

Slot = tuple[str, ...]

SINGLES: tuple[Slot, ...] = (
    ("X...", "TTTX", "XTX."),
    ("X...", "TTT.", "XTXX"),
    ("X..", "TTT", "XTX", "X.X"),
)
DOUBLES: tuple[Slot, ...] = (
    ("X..", "TTT", "XTX"),
    ("X..", "X..", "TTT", "XTX"),
    ("X..", "TTT", "XTX", "X.X"),
    ("XX...", "X....", "XTXXX", "XTTXX", "XT.XX"),
)
TRIPLES: tuple[Slot, ...] = (
    ("XX...", "X....", "XTXXX", "XTTXX", "XTXXX"),
    ("XX...", "X....", "XTXXX", "XTTXX", "XTXXX", "X.XXX"),
)
TUCKS: tuple[Slot, ...] = (
    ("XXL..", "LLL.."),
    ("X.L.", "LLL."),
    ("XT..", "TTT."),
    ("XX....", "IIII.."),
    ("X..", "OO.", "OO."),
    (".J.", "XJ.", "JJ."),
    ("XSS.", "SS.."),
    ("X...", "ZZ..", "XZZ."),
)
TWISTS: tuple[Slot, ...] = (
    ("....", "XSSX", "SSXX"),
    ("....", "...X", "XSXX", "XSSX", "XXSX"),
    ("XX...", "X....", "XLXXX", "XLXXX", "XLLXX"),
    ("X...", "XXLX", "LLLX"),
    ("....", "XXLX", "LLLX"),
    ("X..X", "LLLX", "LXXX"),
    ("....", "XJXX", "XJJJ"),
    ("XXX.", "IIII"),
)


_STEPS = (-1, 0, 0, 1, 1)  # the possible changes in height from one column to the next
_MOST_ABOVE = 2  # rows that the stack may stand above a slot's full rows


class _SpinCase(Case):
    def __init__(self, board: Board, queue: str, letter: str) -> None:
        """`letter` is the piece that goes into the slot. Any other in the queue finishes the slot."""
        super().__init__(board, queue)
        self._letter = letter

    def does_it(self, board: Board, piece: Piece, spin: Spin) -> bool:
        raise NotImplementedError

    def is_passed(self, locks: Locks) -> bool:
        return any(self.does_it(lock.board, lock.piece, lock.clear.spin) for lock in locks)

    def way_on(self, turn: CaseState, mobility: Mobility) -> Job[Way | None]:
        for letter, rest in turn.hand.choices():
            for piece, spin in places_for(turn.board.bits, letter, mobility):
                yield 0.0
                if self.does_it(turn.board, piece, spin):
                    return Way([piece])
                if self._letter in rest.pieces and (
                    way := (yield from self.way_on(CaseState(turn.board.after(piece), rest), mobility))
                ):
                    return Way([piece, *way.moves])
        return None


class SlotCase(_SpinCase):
    """The best spin that the piece can make: a full one for a T, and a mini for any other."""

    def __init__(self, board: Board, queue: str, letter: str, rows: int) -> None:
        super().__init__(board, queue, letter)
        self._rows = rows
        self._spin: Spin = "full" if letter == "T" else "mini"

    def task(self, locks: Locks) -> Text:
        letter, other, rows = self._letter, self.queue.strip(self._letter), self._rows
        if other:
            return ngettext(
                "Finish the slot with the {other}, then turn the {letter} in to clear {count} row.",
                "Finish the slot with the {other}, then turn the {letter} in to clear {count} rows.",
                rows,
                other=other,
                letter=letter,
            )
        return ngettext(
            "Clear {count} row by turning the {letter} into its slot as its last move.",
            "Clear {count} rows by turning the {letter} into its slot as its last move.",
            rows,
            letter=letter,
        )

    def does_it(self, board: Board, piece: Piece, spin: Spin) -> bool:
        if (piece.letter, spin) != (self._letter, self._spin):
            return False
        return len(board.painted(piece.cells, GARBAGE).full_rows()) == self._rows

    def fault(self, locks: Locks) -> Text:
        lock, letter = locks[-1], self._letter
        if lock.piece.letter != letter:
            return _("That {other} left no slot for the {letter}.", other=lock.piece.letter, letter=letter)
        if len(locks) < len(self.queue):
            return _("The slot wasn't ready. Hold the {letter} until it is.", letter=letter)
        if lock.clear.spin == self._spin:
            return _("That was a spin, but it didn't clear the right number of rows.")
        if letter == "T":
            return _(
                "That was no full T-spin. The last move must turn the T in between three filled corners."
            )
        return _("That was no spin. The last move must turn the piece in so tightly that it can't move.")


class RoofCase(_SpinCase):
    def __init__(self, board: Board, queue: str, gap: set[Cell], is_twist: bool) -> None:
        super().__init__(board, queue, queue)
        self._gap, self._is_twist = gap, is_twist

    def task(self, locks: Locks) -> Text:
        if self._is_twist:
            return _("Lower the {letter}, then turn it to fill the covered gap.", letter=self.queue)
        return _("Lower the {letter}, then slide it in to fill the covered gap.", letter=self.queue)

    def does_it(self, board: Board, piece: Piece, spin: Spin) -> bool:
        return self._gap.issubset(piece.cells)

    def fault(self, locks: Locks) -> Text:
        return _("That left the gap open. Use the soft drop: a piece can still move once it has landed.")


def _set_in_a_stack(dice: Dice, slot: Slot) -> tuple[str, ...]:
    """A random stack that holds the slot, as rows from the floor up."""
    left = dice.below(WIDTH - len(slot[0]) + 1)
    floor_up = slot[::-1]
    lowest = 1 + max([y for y, row in enumerate(floor_up) if EMPTY not in row], default=-1)
    piece_top = 1 + max(y for y, row in enumerate(floor_up) if row.strip(EMPTY + GARBAGE))
    heights, height = [], max(lowest, piece_top)
    for _x in range(WIDTH):
        height = min(max(height + dice.pick(_STEPS), lowest), piece_top + _MOST_ABOVE)
        heights.append(height)
    if left > 0 and slot[0][0] == GARBAGE:  # a roof needs something beside it to hang from
        heights[left - 1] = len(slot)
    rows = []
    for y in range(max(*heights, len(slot))):
        inside = floor_up[y] if y < len(slot) else EMPTY * len(slot[0])
        marks = [
            inside[x - left] if 0 <= x - left < len(inside) else GARBAGE if y < heights[x] else EMPTY
            for x in range(WIDTH)
        ]
        rows.append("".join(marks))
    return tuple(rows)


def _on_top(board: Board, but: str) -> list[Piece]:
    """Every piece that could be lifted off the stack, but for those of one letter."""
    pieces = []
    for letter in LETTERS.replace(but, ""):
        for state, positions in enumerate(fitting(~board.bits, letter, ROWS_BELOW[board.height])):
            for index in range(positions.bit_length()):
                cells = OUTLINES[letter][state].bits << index
                if positions >> index & 1 and not shadow(board.bits ^ cells) & cells:
                    pieces.append(piece_at(letter, state, 1 << index))
    return pieces


def _floats(bits: int) -> bool:
    """Whether some block has no chain of others down to the floor."""
    joined, grown = 0, bits & ROWS_BELOW[1]
    while grown != joined:
        joined = grown
        beside = joined << 1 & ~COLUMNS[0] | joined >> 1 & ~COLUMNS[-1]
        grown |= bits & (joined << WIDTH | joined >> WIDTH | beside)
    return joined != bits


class _Spins(Drill):
    def __init__(self, key: str, title: Text, about: Text, slots: Sequence[Slot]) -> None:
        self.key, self.title, self.about, self.slots = key, title, about, slots
        self.emblem = slots[0]

    def deal(self, seed: int, mobility: Mobility) -> Job[Case]:
        dice = Dice(seed)
        while True:
            yield 0.0
            rows = _set_in_a_stack(dice, dice.pick(self.slots))
            rows = mirrored(rows) if dice.below(2) else rows
            letter = "".join(rows).strip(EMPTY + GARBAGE)[0]
            cells = {(x, y) for y, row in enumerate(rows) for x, mark in enumerate(row) if mark == letter}
            board = Board.of_rows([row.replace(letter, EMPTY) for row in rows])
            if board.full_rows() or _floats(board.bits):
                continue
            case = self._case(dice, board, letter, cells, mobility)
            if case and (
                yield from stage(case.way_on(CaseState(case.board, Hand(case.queue)), mobility), 0, 0)
            ):
                return case

    def _case(
        self, dice: Dice, board: Board, letter: str, cells: set[Cell], mobility: Mobility
    ) -> Case | None:
        raise NotImplementedError


class SpinsIntoSlots(_Spins):
    def __init__(self, key: str, title: Text, about: Text, slots: Sequence[Slot], rows: int = 0) -> None:
        """With no `rows`, each case asks for as many as its slot fills."""
        super().__init__(key, title, about, slots)
        self._rows = rows

    def _case(
        self, dice: Dice, board: Board, letter: str, cells: set[Cell], mobility: Mobility
    ) -> Case | None:
        """Half of the cases leave one piece of the slot for the player to place."""
        rows = self._rows or len(board.painted(tuple(cells), letter).full_rows())
        ready = SlotCase(board, letter, letter, rows)
        if dice.below(2):
            return ready
        pieces = _on_top(board, but=letter)
        while pieces:
            piece = pieces.pop(dice.below(len(pieces)))
            before = board.painted(piece.cells, EMPTY)
            places = places_for(before.bits, letter, mobility)
            if not _floats(before.bits) and not any(ready.does_it(before, *place) for place in places):
                queue = dice.pick([piece.letter + letter, letter + piece.letter])
                return SlotCase(before, queue, letter, rows)
        return None


class UnderTheRoof(_Spins):
    def __init__(self, key: str, title: Text, about: Text, slots: Sequence[Slot], is_twist: bool) -> None:
        super().__init__(key, title, about, slots)
        self._is_twist = is_twist

    def _case(
        self, dice: Dice, board: Board, letter: str, cells: set[Cell], mobility: Mobility
    ) -> Case | None:
        covered = shadow(board.bits)
        gap = {(x, y) for x, y in cells if covered >> y * WIDTH + x & 1}
        return RoofCase(board, letter, gap, self._is_twist) if gap else None


SPINS = (
    UnderTheRoof("tucks", _("Tucks"), _("A tuck slides a piece sideways under a roof."), TUCKS, False),
    UnderTheRoof(
        "twists",
        _("Twists"),
        _("A twist turns a piece into a gap that it couldn't drop or slide into."),
        TWISTS,
        True,
    ),
    SpinsIntoSlots(
        "t-spin-single",
        _("T-spin Single"),
        _("A T that is turned into a tight slot, and clears one row."),
        SINGLES,
        1,
    ),
    SpinsIntoSlots(
        "t-spin-double",
        _("T-spin Double"),
        _("A T that is turned into a tight slot and clears two rows, for more points than a Quad."),
        DOUBLES,
        2,
    ),
    SpinsIntoSlots(
        "t-spin-triple",
        _("T-spin Triple"),
        _("A T that is turned under a hook, drops two rows as it turns, and clears three."),
        TRIPLES,
        3,
    ),
)
