"""Every distinct way that a piece can lock: one `Placement` for each pair of cells and spin."""

from collections.abc import Container
from typing import NamedTuple, Protocol

from blockdrop.core.board import Board
from blockdrop.core.pieces import Cells, Piece, spawn
from blockdrop.core.reach import Mobility, Places, Reach, piece_at
from blockdrop.core.spins import Spin


class LockResult(NamedTuple):
    board: Board
    lines: int
    attack: int


class Origin(Protocol):
    """The game state that placements were found in. It computes their costly details on demand."""

    holds: bool

    def actions(self, piece: Piece, spin: Spin) -> tuple[str, ...]: ...
    def outcome(self, piece: Piece, spin: Spin) -> LockResult: ...


class Placement:
    """One way to lock a piece. `spin` and the properties are public API, and ignore later moves."""

    __slots__ = ("_actions", "_origin", "_outcome", "piece", "spin")

    def __init__(self, piece: Piece, spin: Spin, origin: Origin) -> None:
        self.piece = piece
        self.spin = spin
        self._origin = origin
        self._actions: tuple[str, ...] = ()
        self._outcome: LockResult | None = None

    @property
    def cells(self) -> Cells:
        """The four (x, y), sorted."""
        return self.piece.cells

    @property
    def letter(self) -> str:
        return self.piece.letter

    @property
    def hold(self) -> bool:
        """Whether it begins with a hold."""
        return self._origin.holds

    @property
    def actions(self) -> tuple[str, ...]:
        """The taps that get there with no time passing, ending in hard_drop. Worked out on first use."""
        if not self._actions:
            self._actions = self._origin.actions(self.piece, self.spin)
        return self._actions

    @property
    def board(self) -> list[str]:
        """The rows that it leaves, top first: full ones have gone, and no garbage has risen yet."""
        return self._after().board.picture()

    @property
    def lines(self) -> int:
        return self._after().lines

    @property
    def attack(self) -> int:
        return self._after().attack

    def is_from(self, origins: Container[Origin]) -> bool:
        return self._origin in origins

    def _after(self) -> LockResult:
        self._outcome = self._outcome or self._origin.outcome(self.piece, self.spin)
        return self._outcome

    def __reduce__(self) -> tuple[object, ...]:
        return Placement, (self.piece, self.spin, self._origin)

    def __eq__(self, other: object) -> bool:
        """Compared by value, so that a copy returned by another process equals the original."""
        return isinstance(other, Placement) and (self.cells, self.spin) == (other.cells, other.spin)

    def __hash__(self) -> int:
        return hash(self.cells)  # `spin` is left out, as the hash of None differs between runs

    def __repr__(self) -> str:
        return f"Placement(cells={self.cells}, spin={self.spin!r})"


def resting_places(reach: Reach, letter: str, spin: Spin = None) -> list[tuple[Piece, Spin]]:
    """The resting positions of a search, each as a piece and its spin."""
    return listed(reach.resting(spin), letter)


def listed(places: Places, letter: str) -> list[tuple[Piece, Spin]]:
    pieces = []
    for state, positions, spin in places:
        while positions:
            position = positions & -positions  # the lowest set bit
            positions ^= position
            pieces.append((piece_at(letter, state, position), spin))
    return pieces


def places_for(bits: int, letter: str, mobility: Mobility) -> list[tuple[Piece, Spin]]:
    """The resting places of a newly spawned piece. The board must leave it room to spawn."""
    return resting_places(Reach(bits, spawn(letter), mobility), letter)
