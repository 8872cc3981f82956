"""The values of the Tetris Bot Protocol, to and from ours. Reading a bad one raises a ValueError."""

from typing import Any, NamedTuple

from blockdrop.base.checks import refuse
from blockdrop.bot.position import Move
from blockdrop.core.board import EMPTY, EMPTY_ROW, GARBAGE, Board
from blockdrop.core.pieces import HEIGHT, LETTERS, SHAPES, WIDTH, Piece
from blockdrop.core.scoring import Chain, judge
from blockdrop.core.spins import Spin

Message = dict[str, Any]

_ORIENTATIONS = ("north", "east", "south", "west")
_SPINS: dict[str, Spin] = {"mini": "mini", "full": "full"}
_CELLS = {EMPTY: None, GARBAGE: "G"} | {letter: letter for letter in LETTERS}
_MOST_OF_A_PIECE = 1000  # in a bag

# The protocol places a piece by its centre. These are the centres within our boxes, by state.
_CENTRES = dict.fromkeys(LETTERS, ((1, 1),) * 4) | {
    "I": ((1, 2), (2, 2), (2, 1), (1, 1)),
    "O": ((0, 0), (0, 1), (1, 1), (1, 0)),
}


class Bag(NamedTuple):
    """The randomizer at the end of the queue. Both are sorted letters, and neither is empty."""

    left: str
    filled: str = LETTERS

    def without(self, letter: str) -> "Bag | None":
        """None if it has no such piece, and so was not the game's bag."""
        if letter not in self.left:
            return None
        return self._replace(left=self.left.replace(letter, "", 1) or self.filled)


class Table(NamedTuple):
    """All that the protocol tells a bot of its game."""

    board: Board
    queue: str  # the piece in play, then the previews
    hold: str | None
    chain: Chain
    bag: Bag | None  # None if the pieces come by chance, or in an unknown way

    def dealt(self, letter: str) -> "Table":
        return self._replace(queue=self.queue + letter, bag=self.bag and self.bag.without(letter))

    def after(self, move: Move) -> "Table":
        """A hold is inferred from the piece that is placed."""
        queue, hold = self.queue, self.hold
        if queue and move.letter != queue[0]:
            queue, hold = (hold or "") + queue[1:], queue[0]
        if not queue.startswith(move.letter):
            raise refuse("move", "of the piece in play, or the one that hold brings", move.letter)
        if not self.board.fits(move.piece) or self.board.fits(move.piece.moved(0, -1)):
            raise refuse("move", "to free cells where the piece rests", move.cells)
        filled = self.board.painted(move.cells, move.letter)
        rows = len(filled.full_rows()) - len(self.board.full_rows())
        _clear, chain = judge(self.chain, rows, move.spin, emptied=False, bonuses=True)
        return Table(filled.cleared(), queue[1:], hold, chain, self.bag)


def written_table(table: Table) -> Message:
    rows = table.board.rows + (EMPTY_ROW,) * (HEIGHT - table.board.height)
    return {
        "hold": table.hold,
        "queue": list(table.queue),
        "combo": table.chain.run,
        "back_to_back": table.chain.difficult,
        "board": [[_CELLS[mark] for mark in row] for row in rows],
        "randomizer": {"type": randomizer_of(table)}
        | ({"bag_state": list(table.bag.left)} if table.bag else {}),
    }


def randomizer_of(table: Table) -> str:
    """Of one of our games, which deal in only these two ways."""
    return "seven_bag" if table.bag else "uniform"


def read_table(start: Message) -> Table:
    rows, queue, hold = start.get("board"), start.get("queue"), start.get("hold")
    combo = start.get("combo", 0)
    if not isinstance(rows, list) or not all(isinstance(row, list) and len(row) == WIDTH for row in rows):
        raise refuse("board", f"a list of rows of {WIDTH} cells", rows)
    if not isinstance(queue, list):
        raise refuse("queue", "a list of pieces", queue)
    if type(combo) is not int or combo < 0:
        raise refuse("combo", "a whole number, 0 or more", combo)
    return Table(
        Board.of_rows("".join(EMPTY if cell is None else GARBAGE for cell in row) for row in rows[:HEIGHT]),
        "".join(map(read_letter, queue)),
        None if hold is None else read_letter(hold),
        Chain(combo, bool(start.get("back_to_back"))),
        _read_bag(start.get("randomizer")),
    )


def _read_bag(randomizer: Any) -> Bag | None:
    """One that isn't understood counts as unknown, as the protocol asks."""
    match randomizer:
        case {"type": "seven_bag", "bag_state": list(state)}:
            return Bag("".join(letter for letter in LETTERS if letter in state) or LETTERS)
        case {"type": "general_bag", "current_bag": dict(current), "filled_bag": dict(full)}:
            left, filled = _counted(current), _counted(full)
            return Bag(left, filled) if left and filled else None
    return None


def _counted(counts: Message) -> str:
    numbers = [counts.get(letter, 0) for letter in LETTERS]
    if not all(type(number) is int and 0 <= number <= _MOST_OF_A_PIECE for number in numbers):
        return ""
    return "".join(letter * number for letter, number in zip(LETTERS, numbers, strict=True))


def read_letter(value: object) -> str:
    if not isinstance(value, str) or value not in SHAPES:
        raise refuse("a piece", f"one of {', '.join(LETTERS)}", value)
    return value


def written_move(move: Move) -> Message:
    letter, state, x, y = move.piece
    dx, dy = _CENTRES[letter][state]
    location = {"type": letter, "orientation": _ORIENTATIONS[state], "x": x + dx, "y": y + dy}
    return {"location": location, "spin": move.spin or "none"}


def read_move(value: Any) -> Move:
    match value:
        case {"location": {"type": letter, "orientation": facing, "x": int(x), "y": int(y)}}:
            if facing in _ORIENTATIONS:
                state = _ORIENTATIONS.index(facing)
                dx, dy = _CENTRES[read_letter(letter)][state]
                return Move(Piece(letter, state, x - dx, y - dy), _SPINS.get(str(value.get("spin"))))
    raise refuse("move", "a location and a spin", value)
