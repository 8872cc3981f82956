"""Where a piece can go, found for all positions at once.

A set of positions is an integer laid out like `Board.bits`, with a bit at the bottom-left of the piece's
outline; a piece has one such set for each of its four states. Moving every position is then one shift.
Nothing here counts lock restarts or upward kicks, but `Reach.waves` bounds how many of either a route needs.

    20 21 22 .. 29      << WIDTH is a row up, and >> WIDTH a row down.
    10 11 12 .. 19      << 1 is a column to the right, and >> 1 a column to the left.
     0  1  2 ..  9      A sideways shift wraps into the next row, so the edge column is masked off.

The pictures below show a narrow well, floor last: X is a block, o is a bit of the set, and . is neither.
"""

from collections.abc import Iterator
from typing import NamedTuple

from blockdrop.core.kicks import TURNS, KickCache
from blockdrop.core.pieces import HALF_TURN, HEIGHT, LETTERS, OUTLINES, SYMMETRIC, WIDTH, Piece
from blockdrop.core.rules import RuleSet
from blockdrop.core.spins import CORNERS, Spin, SpinRule

Positions = int
Places = list[tuple[int, Positions, Spin]]  # where a piece can lock: each a state, positions and their spin

# One less than a power of two has every lower bit set. Dividing by one full row leaves the first bit of each.
#     ....                        o...
#     oooo  ROWS_BELOW[2]         o...  COLUMNS[0]
#     oooo                        o...
ROWS_BELOW = [(1 << y * WIDTH) - 1 for y in range(HEIGHT + 9)]
COLUMNS = [ROWS_BELOW[-1] // ROWS_BELOW[1] << x for x in range(WIDTH)]

_TOP_OF_COLUMN = COLUMNS[0].bit_length() - 1
_CLEARANCE = 4  # rows above the stack at which a piece turns freely into any state
_BY_CORNERS, _FULL_WITH_THREE, _ALWAYS_FULL = range(3)  # grades: how a kick test decides a T's spin


def shadow(bits: int) -> int:
    """The blocks, and every cell under one."""
    # Each shift copies everything down twice as far as the last, so six of them cover 64 rows.
    #     .X..      .o..      .o..
    #     ....  ->  .o..  ->  .o..
    #     X...      o...      oo..
    bits |= bits >> 10
    bits |= bits >> 20
    bits |= bits >> 40
    bits |= bits >> 80
    bits |= bits >> 160
    return bits | bits >> 320


def position_of(piece: Piece) -> Positions:
    # A position is the bottom-left cell of the piece's outline, whether or not the piece fills that cell.
    #     .TTT      ....
    #     ..T.  ->  .o..
    #     ....      ....
    outline = OUTLINES[piece.letter][piece.state]
    return 1 << (piece.y + outline.bottom) * WIDTH + piece.x + outline.left


def piece_at(letter: str, state: int, position: Positions) -> Piece:
    # The index of a lone bit is one less than its bit length.
    y, x = divmod(position.bit_length() - 1, WIDTH)
    outline = OUTLINES[letter][state]
    return Piece(letter, state, x - outline.left, y - outline.bottom)


def column_under(index: int) -> Positions:
    """The position with this bit index, and all those straight below it."""
    return COLUMNS[0] >> _TOP_OF_COLUMN - index


def _staying_inside(dx: int) -> Positions:
    # The columns that can shift by dx without wrapping into another row.
    #     .ooo              oo..
    #     .ooo  dx = -1     oo..  dx = 2
    #     .ooo              oo..
    return sum(column for x, column in enumerate(COLUMNS) if 0 <= x + dx < WIDTH)


_INSIDE = {dx: _staying_inside(dx) for dx in range(-4, 5)}
NOT_LEFTMOST, NOT_RIGHTMOST = _INSIDE[-1], _INSIDE[1]


def _footprint(letter: str, state: int) -> tuple[int, ...]:
    """The positions within the walls, then the bit offset of each cell."""
    left, right, bottom, top, bits = OUTLINES[letter][state]
    inside = _INSIDE[right - left] & ROWS_BELOW[HEIGHT - top + bottom]
    return (inside, *[offset for offset in range(bits.bit_length()) if bits >> offset & 1])


_FOOTPRINTS = {
    letter: [_footprint(letter, s) for s in range(1 if letter == "O" else 4)] for letter in LETTERS
}

# A turn lifts its positions by more than any kick could, so that every test is then one shift down.
LIFT = 5 * WIDTH
# Where a test can arrive without having wrapped, its shift, its grade, and whether it is an upward kick.
KickTest = tuple[Positions, int, int, bool]
# By state: each action, the state after it, and its tests.
Turns = list[list[tuple[str, int, list[KickTest]]]]
_turns_made: KickCache[tuple[SpinRule | None, str, bool], Turns] = KickCache()


def _tests(rules: RuleSet, letter: str, state: int, turn: int, may_rise: bool) -> list[KickTest]:
    after = (state + turn) % 4
    old, new = OUTLINES[letter][state], OUTLINES[letter][after]
    tests = []
    for dx, dy in rules.kicks.get((letter, state, turn), ()):
        grade = _BY_CORNERS
        if rules.spins and turn != HALF_TURN:
            grade = _FULL_WITH_THREE if (dx, dy) in rules.spins.full_with_three_corners else grade
            grade = _ALWAYS_FULL if (dx, dy) in rules.spins.always_full else grade
        if may_rise or dy <= 0:
            across = dx + new.left - old.left
            shift = (dy + new.bottom - old.bottom) * WIDTH + across
            tests.append((_INSIDE[-across], LIFT - shift, grade, dy > 0))
    return tests


def turns_of(rules: RuleSet, letter: str, may_rise: bool) -> Turns:
    made, key = _turns_made.of(rules.kicks), (rules.spins, letter, may_rise)
    if key not in made:
        made[key] = [
            [
                (action, (state + turn) % 4, _tests(rules, letter, state, turn, may_rise))
                for action, turn in TURNS.items()
                if (letter, state, turn) in rules.kicks
            ]
            for state in range(4)
        ]
    return made[key]


class Mobility(NamedTuple):
    """The moves that are open to a piece."""

    rules: RuleSet
    may_rise: bool = True  # false once the upward kicks are spent
    instant_drop: bool = False  # a tap of soft drop goes all the way down


def is_high_above(piece: Piece, height: int) -> bool:
    """Whether no block of a stack of this height can be in the way of a move or a turn."""
    return piece.lowest_row >= height + _CLEARANCE


def can_spin(letter: str, rules: RuleSet) -> bool:
    return rules.spins is not None and (letter == "T" or (rules.spins.any_piece and letter != "O"))


def fitting(bits: int, letter: str, within: Positions) -> list[Positions]:
    # Shifting the board back by a cell's offset marks the positions at which that cell would be on a block.
    # The piece fits where none of its four cells would be. For an O, whose offsets are 0, 1, 10 and 11:
    #     ....             ooo.
    #     ..X.  fits at    o...
    #     ....             o...
    return [
        inside & within & ~(bits >> a | bits >> b | bits >> c | bits >> d)
        for inside, a, b, c, d in _FOOTPRINTS[letter]
    ]


class Reach:
    """A search for all the positions that a piece can reach from where it is."""

    def __init__(self, bits: int, piece: Piece, mobility: Mobility) -> None:
        self.waves = 0  # an upper bound on the moves and turns that a route makes near the stack
        self._bits, self._piece, self._mobility = bits, piece, mobility
        self._spins = can_spin(piece.letter, mobility.rules)
        # Whether every turn is noted, even into a position that has been seen. For any piece but the T,
        # only an immobile position is a spin, and nothing but a turn leads into one that isn't the start.
        self._notes_turns = self._spins and piece.letter == "T"
        self._turned = [0] * 12  # positions that a turn arrived at, by grade and state

    def resting(self, spin: Spin = None) -> Places:
        """Every place to lock, each once. `spin` is the piece's at present."""
        bits, piece, letter = self._bits, self._piece, self._piece.letter
        height = (bits.bit_length() + WIDTH - 1) // WIDTH
        if not is_high_above(piece, height) or self._mobility.instant_drop:
            free = fitting(bits, letter, ROWS_BELOW[HEIGHT])
            seen = [0] * len(free)
            self._notes_turns |= self._spins and bool(position_of(piece) & _immobile(free[piece.state]))
            for _ in self._spread(free, seen, self._start(free, falls=True), falls=True):
                pass
        else:
            # From high above the stack, the piece can drop to every position that is open to the sky. So a
            # search is needed only for positions under an overhang, or to learn how a T can spin.
            within, covered = ROWS_BELOW[height + 8], shadow(bits)
            free = fitting(bits, letter, within)
            seen = free[:] if covered == bits else fitting(covered, letter, within)
            if self._notes_turns or seen != free:
                near = ROWS_BELOW[height + 3]
                for _ in self._spread(free, seen, [each & near for each in seen], falls=True):
                    pass
        # The piece rests where it would not fit one row lower. For an O:
        #     ooo.           ooo.                 ....
        #     ooo.  fits     o...  a row up       .oo.  rests
        #     o.XX           ..XX                 o.XX
        rests = [each & ~(fits << WIDTH) for each, fits in zip(seen, free, strict=True)]
        if self._notes_turns:
            return self._by_spin(rests, seen, free, spin)
        if letter in SYMMETRIC:
            rests = [rests[0] | rests[2], rests[1] | rests[3]]
        if not self._spins:
            return [(state, positions, None) for state, positions in enumerate(rests)]
        minis = [resting & _immobile(fits) for resting, fits in zip(rests, free, strict=False)]
        places: Places = [(state, resting ^ minis[state], None) for state, resting in enumerate(rests)]
        return places + [(state, positions, "mini") for state, positions in enumerate(minis) if positions]

    def by_presses(self, free: list[Positions], *, falls: bool) -> Iterator[list[Positions]]:
        """The positions first reached with no move or turn, then with one, and so on. Falls are free."""
        return self._spread(free, [0] * len(free), self._start(free, falls=falls), falls=falls)

    def _start(self, free: list[Positions], *, falls: bool) -> list[Positions]:
        wave, state, start = [0] * len(free), self._piece.state, position_of(self._piece)
        wave[state] = self._with_falls(start, free[state]) if falls else start
        return wave

    def _with_falls(self, positions: Positions, free: Positions) -> Positions:
        # All positions fall together, a row at a time, and each drops out when it no longer fits.
        #     o.o.           o.o.                 o.o.
        #     ....  start    o.o.  passed         ..o.  with an instant drop: the start and the landing
        #     ..X.           o.X.                 o.X.
        falling, room = positions, free & ~positions
        while falling := falling >> WIDTH & room:
            room ^= falling
        passed = positions | free ^ room
        return positions | passed & ~(free << WIDTH) if self._mobility.instant_drop else passed

    def _spread(
        self, free: list[Positions], seen: list[Positions], wave: list[Positions], *, falls: bool
    ) -> Iterator[list[Positions]]:
        """Yields each wave, and adds it to `seen`."""
        rules, may_rise, _ = self._mobility
        turns, turned, notes = turns_of(rules, self._piece.letter, may_rise), self._turned, self._notes_turns
        states = range(len(free))
        for state in states:
            seen[state] |= wave[state]
        while any(wave):
            yield wave
            self.waves += 1
            arrived = [0] * len(free)
            for state in states:
                if not (sources := wave[state]):
                    continue
                arrived[state] |= _sideways(sources) & free[state]
                for _, after, tests in turns[state]:
                    if (fits := free[after]) == seen[after] and not notes:
                        continue
                    # Each kick test shifts all the waiting positions at once. Those that fit are shifted
                    # back and removed, because a turn takes the first test that fits. For a test of (1, 0):
                    #     o...             .o..          ....
                    #     oX..  waiting    .X..  hits    oX..  left for the next test
                    #     o...             .o..          ....
                    waiting = sources << LIFT
                    for inside, shift, grade, _ in tests:
                        if hits := waiting >> shift & fits & inside:
                            arrived[after] |= hits
                            if notes:
                                turned[grade * 4 + after] |= hits
                            if not (waiting := waiting ^ hits << shift):
                                break
            wave = arrived
            for state in states:
                old = seen[state]
                now = old | arrived[state]
                if falls and now != old:
                    now = old | self._with_falls(now ^ old, free[state])
                seen[state], wave[state] = now, now ^ old

    def _by_spin(
        self, rests: list[Positions], seen: list[Positions], free: list[Positions], spin: Spin
    ) -> Places:
        letter, rules = self._piece.letter, self._mobility.rules
        found: dict[tuple[int, Spin], Positions] = {}
        for state, resting in enumerate(rests):
            # A position can be in several of these sets, since the last step into it decides the spin.
            kinds = spins_by_turning(rules, self._bits, letter, state, free[state], self._turned[state::4])
            kinds[None] |= self._fallen(seen[state], state, free[state]) | _sideways(seen[state])
            if state == self._piece.state:
                kinds[spin] |= position_of(self._piece)
            for kind, each in kinds.items():
                key = state % 2 if letter in SYMMETRIC else state, kind
                found[key] = found.get(key, 0) | resting & each
        return [(state, positions, kind) for (state, kind), positions in found.items() if positions]

    def _fallen(self, positions: Positions, state: int, free: Positions) -> Positions:
        """Where a drop of a row or more from these positions can end."""
        if not self._mobility.instant_drop:
            return positions >> WIDTH
        return self._with_falls(positions >> WIDTH & free, free)


def _corners(bits: int, state: int) -> tuple[Positions, Positions]:
    """Where a T has three corners filled, and where it points between two filled ones."""
    # Shifting the board back by a corner's offset marks the positions at which that corner is filled.
    # Two full rows are put under the board as its floor, and a corner beyond a wall counts as filled.
    #     aTb      Three are filled if both of one row are, and either of the other.
    #     TTT      In state 0 the T points between a and b, in state 1 between b and c, and so on.
    #     d.c
    outline, padded = OUTLINES["T"][state], bits << 2 * WIDTH | ROWS_BELOW[2]
    filled = []
    for dx, dy in CORNERS:
        across, up = dx - outline.left, dy - outline.bottom
        filled.append(padded >> (up + 2) * WIDTH + across | ~_INSIDE[across])
    a, b, c, d = filled
    return a & b & (c | d) | c & d & (a | b), filled[state] & filled[(state + 1) % 4]


def _immobile(free: Positions) -> Positions:
    """The positions from which a piece can't move in any of the four directions."""
    return free & ~(free << WIDTH | free >> WIDTH | _sideways(free))


def spins_by_turning(
    rules: RuleSet, bits: int, letter: str, state: int, free: Positions, turned: list[Positions]
) -> dict[Spin, Positions]:
    """Sorts by spin the positions that turns have led to. `turned` has them by the grade of the test."""
    by_corners, with_three, always = turned
    arrived = by_corners | with_three | always
    full = mini = 0
    if letter == "T":
        three, pointing = _corners(bits, state)
        full, mini = always | three & (with_three | by_corners & pointing), by_corners & three & ~pointing
        arrived = (by_corners | with_three) & ~three
    immobile = arrived & _immobile(free) if rules.spins and rules.spins.any_piece else 0
    return {None: arrived ^ immobile, "mini": mini | immobile, "full": full}


def _sideways(positions: Positions) -> Positions:
    # Every position steps both left and right, except through a wall.
    #     o...      .o..
    #     ..o.  ->  .o.o
    #     ...o      ..o.
    return (positions & NOT_LEFTMOST) >> 1 | (positions & NOT_RIGHTMOST) << 1


class SinkingReach(Reach):
    """The search under instant gravity, which puts the piece back on the stack after every move or turn."""

    def __init__(self, bits: int, piece: Piece, mobility: Mobility) -> None:
        # An instant drop also turns off the shortcut that `resting` takes for a piece high above the stack.
        super().__init__(bits, piece, mobility._replace(instant_drop=True))

    def _with_falls(self, positions: Positions, free: Positions) -> Positions:
        # Only the landings are left.
        #     o.o.           ....
        #     ....  start    ..o.  landed
        #     ..X.           o.X.
        landed = 0
        while positions:
            lower = positions >> WIDTH & free
            landed |= positions ^ lower << WIDTH
            positions = lower
        return landed

    def _fallen(self, positions: Positions, state: int, free: Positions) -> Positions:
        """Where a piece lands when a move or a turn has left it in the air, which takes away its spin."""
        arrived = _sideways(positions) & free
        for turned in self._turned[state::4]:
            arrived |= turned
        return self._with_falls(arrived >> WIDTH & free, free)
