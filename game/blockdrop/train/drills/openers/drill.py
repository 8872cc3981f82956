"""An opener as a drill: bags that can build it, and the verdict on each move."""

from collections.abc import Sequence

from blockdrop.base.errors import PlayerError
from blockdrop.base.jobs import Job, stage, step
from blockdrop.core.board import mirrored
from blockdrop.core.pieces import LETTERS, WIDTH, Cells, Piece
from blockdrop.core.queue import some_bag
from blockdrop.core.randomness import Dice
from blockdrop.core.reach import Mobility
from blockdrop.core.spins import Spin
from blockdrop.solver.search import perfect_clear
from blockdrop.text import Text, _
from blockdrop.train.drills.drill import Case, CaseState, Drill, Hand, Locks, Way
from blockdrop.train.drills.openers.builder import Build, Builder, PlannedPiece, limited
from blockdrop.train.drills.openers.pictures import Picture, builds_of, emblem_of
from blockdrop.train.drills.perfect_clears import perfect_fault, perfect_way

_FRESH_STARTS = 6
_TRIES_A_BAG = 60
_OWN = "own-"  # starts the key of a player's opener
_LARGE_PRIME = 999_999_999_989

_TOWARD = {
    0: _("Put each piece in its place in the shape. Hold one that has to wait."),
    1: _("Build the shape, then turn the T in for a T-spin Single."),
    2: _("Build the shape, then turn the T in for a T-spin Double."),
    3: _("Build the shape, then turn the T in for a T-spin Triple."),
}


class OpenerCase(Case):
    has_outline = True

    def __init__(self, builds: Sequence[Build], ends_perfect: bool) -> None:
        """The queue is empty until `Opener.deal` sets it."""
        super().__init__(builds[0].stack.cleared(), "")
        self._ends_perfect = ends_perfect
        # A spare piece would spoil a perfect clear.
        self.takes_spares = not ends_perfect and not any(map(_leaves_nothing, builds))
        self._builds: dict[tuple[tuple[Piece, Spin], ...], list[Build]] = {(): list(builds)}
        self._builders: dict[bool, Builder] = {}  # by whether the soft drop is instant
        self._endings: dict[tuple[int, str, bool], list[Piece] | None] = {}

    def task(self, locks: Locks) -> Text:
        if self._is_built(locks) and self._ends_perfect:
            return _("The shape is built. Now clear the whole board.")
        return _TOWARD[self._builds_after(locks)[0].next_spin if self._builds_after(locks) else 0]

    def advice_on(self, letter: str, locks: Locks, *, is_best_held: bool) -> Text | None:
        if not (self.takes_spares and all(build.is_spare(letter) for build in self._builds_after(locks))):
            return None
        if is_best_held:
            return _(
                "The shape doesn't need this {letter}. Hold it, to get a piece that it does.", letter=letter
            )
        return _("The shape doesn't need this {letter}. Put it out of the way.", letter=letter)

    def is_passed(self, locks: Locks) -> bool:
        return self._is_built(locks) and (locks[-1].clear.perfect or not self._ends_perfect)

    def fault(self, locks: Locks) -> Text:
        piece = locks[-1].piece
        if self._is_built(locks[:-1]):
            return perfect_fault(locks)
        if self._builds_after(locks):
            return _("After that {letter}, the pieces to come can't finish it.", letter=piece.letter)
        if any(build.target_of(piece) for build in self._builds_after(locks[:-1])):
            return _("That is the T's place, but it must turn in, once its rows are ready to clear.")
        return _("That {letter} has no place there in this shape.", letter=piece.letter)

    def way_on(self, turn: CaseState, mobility: Mobility) -> Job[Way | None]:
        if self._is_built(turn.locks):
            return (yield from perfect_way(turn, mobility))
        return (yield from self.way_with(turn.hand, turn.locks, mobility))

    def way_with(
        self, hand: Hand, locks: Locks, mobility: Mobility, has_more: bool = False
    ) -> Job[Way | None]:
        def ending(build: Build, rest: Hand) -> Job[list[Piece] | None]:
            if not self._ends_perfect:
                return []
            board = build.stack.cleared()
            if (key := (board.bits, rest.pieces, mobility.instant_drop)) not in self._endings:
                self._endings[key] = yield from stage(perfect_clear(board, rest.pieces, mobility), 0, 0)
            return self._endings[key]

        for build in self._builds_after(locks):
            builder = self.builder(mobility)
            moves = yield from builder.way(build, hand, ending, spares=self.takes_spares, has_more=has_more)
            if moves is not None:
                return Way(moves, _outline(build, moves))
        return None

    def builder(self, mobility: Mobility) -> Builder:
        return self._builders.setdefault(mobility.instant_drop, Builder(mobility))

    def _is_built(self, locks: Locks) -> bool:
        return any(build.is_finished for build in self._builds_after(locks))

    def _builds_after(self, locks: Locks) -> list[Build]:
        """The builds that these moves follow. A finished build stays in the list."""
        moves = tuple([(lock.piece, lock.clear.spin) for lock in locks])
        if moves not in self._builds:
            builds = [
                each if each.is_finished else each.after(*moves[-1])
                for each in self._builds_after(locks[:-1])
            ]
            self._builds[moves] = [each for each in builds if each]
        return self._builds[moves]


def _leaves_nothing(build: Build) -> bool:
    rows = max(build.stack.height, *[y + 1 for each in build.left for _x, y in each.cells])
    return build.stack.bits.bit_count() + 4 * len(build.left) == rows * WIDTH


def _outline(build: Build, moves: Sequence[Piece]) -> list[tuple[str, Cells]]:
    """The shape to outline: the planned pieces of the earliest unfinished bag, in order of play.

    If only one of them is left, or none of them is next, the pieces that are played before them are added.
    """
    targets, later = list[PlannedPiece](), build
    for piece in moves:
        if later.is_finished:
            break
        targets += filter(None, [later.target_of(piece)])
        later = later.after(piece, "full") or later
    bag = min([each.bag for each in targets], default=0)
    shown = [each for each in targets if each.bag == bag]
    if len(shown) == 1 or shown[:1] != targets[:1]:
        shown = targets[: targets.index(shown[-1]) + 1]
    return [(each.letter, build.in_the_well(each.cells)) for each in shown]


class Opener(Drill):
    def __init__(
        self, key: str, title: Text | str, about: Text, pictures: Sequence[Picture], perfect_after: int = 0
    ) -> None:
        """`perfect_after` is the total of pieces if a perfect clear follows the pictures, and otherwise 0."""
        self.key, self.title, self.about, self.pictures = key, title, about, pictures
        self._perfect_after = perfect_after
        self.emblem = emblem_of(pictures)

    def mirrored(self) -> "Opener":
        """The mirror image. It is learnt separately, so it has its own key and results."""
        pictures = [mirrored(each) for each in self.pictures]
        mirror = Opener(f"{self.key}-mirrored", self.title, self.about, pictures, self._perfect_after)
        mirror.variant = _("Mirrored")
        return mirror

    def deal(self, seed: int, mobility: Mobility) -> Job[Case]:
        """Raises a PlayerError if the pictures are no opener."""
        builds = yield from stage(builds_of(self.pictures), 0, 0.1)
        case, dice = OpenerCase(builds, self._perfect_after > 0), Dice(seed)
        longest = max(builds, key=lambda each: len(each.left)).left
        in_bags = len(LETTERS) * (1 + max([each.bag for build in builds for each in build.left]))
        length = in_bags if case.takes_spares else (self._perfect_after or len(longest)) + 1
        if length <= len(longest) + len(LETTERS):
            bags = _bags(case, length, dice, mobility)  # a built-in opener is known to find bags quickly
            case.queue = yield from stage(limited(bags, "") if self.key.startswith(_OWN) else bags, 0.1, 0.6)
        # No bags can build it, so deal just the pieces it needs.
        if not case.queue and not self._perfect_after:
            order = yield from stage(limited(_own_order(case, builds, mobility), None), 0.6, 1)
            if order is None:
                raise PlayerError(_("This shape has too many orders to try. Draw a page for each bag."))
            case.queue = order
        if not case.queue:
            raise PlayerError(_("No order of pieces builds this shape: one would float, or can't be got in."))
        return case


def own_opener(name: str, pictures: Sequence[Picture]) -> Opener:
    """An opener from a player's fumen. Its key comes from the pictures, so a rename keeps its results."""
    key = int.from_bytes("/".join(map("".join, pictures)).encode()) % _LARGE_PRIME
    return Opener(f"{_OWN}{key}", name, _("From a fumen of your own."), pictures)


def _bags(case: OpenerCase, length: int, dice: Dice, mobility: Mobility) -> Job[str]:
    """Bags that can build the opener, or "". Early bags may lead nowhere, so it starts again a few times."""
    for start in range(_FRESH_STARTS):
        if queue := (yield from step(_bag_by_bag(case, length, dice, mobility), start, _FRESH_STARTS)):
            return queue
    return ""


def _bag_by_bag(case: OpenerCase, length: int, dice: Dice, mobility: Mobility) -> Job[str | None]:
    """Draws each bag again until it can be played after those before it. None if one never can."""
    queue = ""
    while len(queue) < length:
        for _try in range(_TRIES_A_BAG):
            longer = (queue + some_bag(dice))[:length]
            if (yield from case.way_with(Hand(longer), (), mobility, has_more=len(longer) < length)):
                queue = longer
                break
        else:
            return None
    return queue


def _own_order(case: OpenerCase, builds: Sequence[Build], mobility: Mobility) -> Job[str | None]:
    """The letters of any order that builds the shape, or "" if there is none."""
    for build in builds:
        if order := (yield from case.builder(mobility).any_order(build)):
            return "".join([piece.letter for piece in order])
    return ""
