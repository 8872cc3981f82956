"""The Tetris Bot Protocol (TBP): its messages, a client for other bots, and a server for ours.

Reading a bad message raises a ValueError.
"""

import json
from collections.abc import Sequence
from functools import reduce
from time import monotonic, sleep
from typing import Any, NamedTuple

from blockdrop import __version__
from blockdrop.base.checks import quoted, refuse
from blockdrop.base.jobs import Job, finish
from blockdrop.bot.guest import impossible
from blockdrop.bot.mind import Turn
from blockdrop.bot.position import Move, Position
from blockdrop.bot.strengths import STRENGTHS, with_errors
from blockdrop.core.board import EMPTY, EMPTY_ROW, GARBAGE, Board
from blockdrop.core.locking import lock
from blockdrop.core.pieces import HEIGHT, LETTERS, SHAPES, VISIBLE_ROWS, WIDTH, Piece
from blockdrop.core.randomness import draw
from blockdrop.core.reach import Mobility
from blockdrop.core.rules import RULE_SETS, RuleSet
from blockdrop.core.scoring import Chain
from blockdrop.core.spins import SPINS_BY_WORTH, Spin
from blockdrop.guests.outside.process import START_SECONDS, BotProcess, forfeit
from blockdrop.guests.wire import rubbish
from blockdrop.play.engine import Engine
from blockdrop.play.placements import placements
from blockdrop.play.sight import SeenWell

Message = dict[str, Any]

_ORIENTATIONS = ("north", "east", "south", "west")
_SPINS: dict[str, Spin] = {"mini": "mini", "full": "full"}
_CELLS = {EMPTY: None, GARBAGE: "G"} | {letter: letter for letter in LETTERS}
_MOST_OF_A_PIECE = 1000  # the most copies of one piece in a bag

# The protocol places a piece by its centre. These are the centres within our boxes, by state.
_CENTRES = dict.fromkeys(LETTERS, ((1, 1),) * 4) | {
    "I": ((1, 2), (2, 2), (2, 1), (1, 1)),
    "O": ((0, 0), (0, 1), (1, 1), (1, 0)),
}

# From this height a stack is in a new piece's way, and the protocol leaves it open just where that appears.
_CROWDED_HEIGHT = VISIBLE_ROWS - 2
_SECONDS_FOR_A_FIRST_MOVE = 1
_SECONDS_BETWEEN_ASKS = 0.02

# A program is taken to follow the chain by these. Where the game's chain differs, it gets a new `start`.
_USUAL_RULES = RULE_SETS["modern"]
_MOST_MOVES = 40  # so that a suggestion fits in the 4,096 bytes that some games read of a line


class Bag(NamedTuple):
    """The randomizer after the last preview: the letters left, and those of a full bag. Neither is empty."""

    left: str
    filled: str = LETTERS

    def without(self, letter: str) -> "Bag | None":
        """The bag after dealing a letter. None if it lacks that letter, and so can't be the game's bag."""
        if letter not in self.left:
            return None
        return self._replace(left=self.left.replace(letter, "", 1) or self.filled)


class TbpState(NamedTuple):
    """All that the protocol tells a bot of its game."""

    board: Board
    queue: str  # the piece in play, then the previews
    hold: str | None
    chain: Chain
    bag: Bag | None  # None if the pieces come by chance, or in an unknown way

    def dealt(self, letter: str) -> "TbpState":
        return self._replace(queue=self.queue + letter, bag=self.bag and self.bag.without(letter))

    def after(self, move: Move, rules: RuleSet) -> "TbpState":
        """The state after a move. A move of any piece but the current one implies a hold."""
        queue, hold = self.queue, self.hold
        if queue and move.letter != queue[0]:
            queue, hold = (hold or "") + queue[1:], queue[0]
        if not queue.startswith(move.letter):
            raise refuse("move", "of the piece in play, or the one that hold brings", move.letter)
        if not self.board.fits(move.piece) or self.board.fits(move.piece.moved(0, -1)):
            raise refuse("move", "to free cells where the piece rests", move.cells)
        # Some games give a full spin to any piece, but here only a T has one.
        spin = move.spin if move.letter == "T" else move.spin and "mini"
        locked = lock(rules, self.board, self.chain, move.piece, spin)
        return TbpState(locked.board, queue[1:], hold, locked.chain, self.bag)


def _written_state(state: TbpState) -> Message:
    rows = state.board.rows + (EMPTY_ROW,) * (HEIGHT - state.board.height)
    return {
        "hold": state.hold,
        "queue": list(state.queue),
        "combo": state.chain.run,
        "back_to_back": state.chain.streak > 0,
        "board": [[_CELLS[mark] for mark in row] for row in rows],
        "randomizer": {"type": _randomizer_of(state)}
        | ({"bag_state": list(state.bag.left)} if state.bag else {}),
    }


def _randomizer_of(state: TbpState) -> str:
    """The protocol's name for the randomizer. Our games deal in only these two ways."""
    return "seven_bag" if state.bag else "uniform"


def _read_state(start: Message) -> TbpState:
    rows, queue, hold = start.get("board"), start.get("queue"), start.get("hold")
    combo = start.get("combo", 0)
    if not isinstance(rows, list) or not all(isinstance(row, list) and len(row) == WIDTH for row in rows):
        raise refuse("board", f"a list of rows of {WIDTH} cells", rows)
    if not isinstance(queue, list):
        raise refuse("queue", "a list of pieces", queue)
    if type(combo) is not int or combo < 0:
        raise refuse("combo", "a whole number, 0 or more", combo)
    return TbpState(
        Board.of_rows("".join(EMPTY if cell is None else GARBAGE for cell in row) for row in rows[:HEIGHT]),
        "".join(map(_read_letter, queue)),
        None if hold is None else _read_letter(hold),
        Chain(combo, int(bool(start.get("back_to_back")))),
        _read_bag(start.get("randomizer")),
    )


def _read_bag(randomizer: Any) -> Bag | None:
    """An unfamiliar randomizer gives None, as the protocol asks that it count as unknown."""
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


def _read_letter(value: object) -> str:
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
                dx, dy = _CENTRES[_read_letter(letter)][state]
                return Move(Piece(letter, state, x - dx, y - dy), _SPINS.get(str(value.get("spin"))))
    raise refuse("move", "a location and a spin", value)


class TbpBot:
    """A TBP program as a mind. It starts at its first turn, so that a failure is a forfeit by its seat."""

    _process: BotProcess

    def __init__(self, command: Sequence[str], timeout: float, think: float = 0) -> None:
        """`think` is the seconds to wait before asking for a move, for a bot that searches meanwhile."""
        self._command, self._timeout, self._think = command, timeout, think
        self._has_started = self._is_calculating = False
        self._foreseen: tuple[Move, TbpState] | None = None  # its first choice, and the state after it
        self.passed_over = 0  # turns on which the cells of its first suggestion were not played

    def __call__(self, turn: Turn) -> Job[list[Move]]:
        yield 0.0
        well = turn.well
        assert isinstance(well, SeenWell) and well.falling, "a turn has a piece in play"
        playfield, queue = well.playfield, well.falling.piece.letter + well.upcoming
        bag = Bag(well.left_in_bag or LETTERS) if well.rules.deals_bags else None
        state = TbpState(playfield.board, queue, well.hold, playfield.chain, bag)
        if not self._has_started:
            self._start(_randomizer_of(state))
        self._tell(state)
        sleep(self._think)
        suggested = self._suggestions()
        move = _first_playable(well, suggested)
        if move is None:
            if playfield.board.height < _CROWDED_HEIGHT:
                raise impossible(suggested[0] if suggested else None)
            move = Move(well.falling.ghost)  # this may lose the round, but is no forfeit
        is_first = bool(suggested) and suggested[0].cells == move.cells
        self.passed_over += not is_first
        # Some bots go on from their own first choice, whatever `play` says.
        is_as_named = is_first and suggested[0].spin == move.spin
        self._foreseen = (suggested[0], state.after(move, _USUAL_RULES)) if is_as_named else None
        return [move]

    def close(self) -> None:
        if self._has_started:
            if self._is_calculating:
                self._send("stop")
            self._send("quit")
            self._process.close()

    def _start(self, randomizer: str) -> None:
        self._process, self._has_started = BotProcess(self._command), True
        self._process.allow(START_SECONDS + self._timeout)
        self._await("info")
        self._send("rules", randomizer=randomizer)
        self._await("ready")

    def _tell(self, state: TbpState) -> None:
        """Sends `play` where possible, so that the bot keeps its search tree. Garbage needs a new `start`."""
        if self._foreseen:
            move, left = self._foreseen
            new_pieces = state.queue[len(left.queue) :]
            if reduce(TbpState.dealt, new_pieces, left) == state:
                # The new pieces go first, for a bot that does all its thinking when it reads `play`.
                for letter in new_pieces:
                    self._send("new_piece", piece=letter)
                self._send("play", move=written_move(move))
                return
        if self._is_calculating:
            self._send("stop")
        self._send("start", **_written_state(state))
        self._is_calculating = True

    def _suggestions(self) -> list[Move]:
        """A bot that searches in the background has no move at first, so it is asked again for a while."""
        give_up_at = monotonic() + min(self._timeout, _SECONDS_FOR_A_FIRST_MOVE)
        while not (moves := self._ask()) and monotonic() < give_up_at:
            sleep(_SECONDS_BETWEEN_ASKS)
        return moves

    def _ask(self) -> list[Move]:
        self._send("suggest")
        self._process.allow(self._timeout)
        suggestion = self._await("suggestion")
        try:
            return [read_move(each) for each in suggestion["moves"]]
        except (ValueError, TypeError, KeyError):
            raise rubbish(json.dumps(suggestion.get("moves", suggestion))) from None

    def _send(self, kind: str, **fields: Any) -> None:
        self._process.send(json.dumps({"type": kind, **fields}))

    def _await(self, kind: str) -> Message:
        """Messages of other types are ignored, as the protocol asks."""
        while True:
            if not (line := self._process.receive()):
                continue
            try:
                message = json.loads(line)
            except (ValueError, RecursionError):
                raise rubbish(line) from None
            if not isinstance(message, dict) or "type" not in message:
                raise rubbish(line)
            if message["type"] == "error":
                raise forfeit(f"It reported an error: {quoted(message.get('reason'))}.")
            if message["type"] == kind:
                return message


def _first_playable(well: Engine, suggested: list[Move]) -> Move | None:
    """The first reachable suggestion, with the best spin for its cells, since games differ on spins."""
    possible = placements(well, hold=True)
    for move in suggested:
        cells = move.cells
        if ways := [each for each in possible if each.cells == cells]:
            best = max(ways, key=lambda each: SPINS_BY_WORTH.index(each.spin))
            return Move(best.piece, best.spin)
    return None


class TbpServer:
    """Our bot's side of the protocol. It thinks when it is asked, within its strength's budget."""

    def __init__(self, strength: int, rules: RuleSet) -> None:
        self._strength, self._rules = strength, rules
        self._state: TbpState | None = None  # while it is "calculating"
        self._suggestions = 0
        self.has_quit = False

    def info(self) -> Message:
        name = f"Block Drop, strength {self._strength}"
        return {"type": "info", "name": name, "version": __version__, "author": "Block Drop", "features": []}

    def hear(self, message: object) -> Message | None:
        """The reply, if one is due. Raises a ValueError for a bad message; an unknown one is ignored."""
        if not isinstance(message, dict):
            raise refuse("a message", "an object", message)
        match message.get("type"), self._state:
            case "rules", _:
                return {"type": "ready"}
            case "start", _:
                self._state = _read_state(message)
            case "new_piece", TbpState() as state:
                self._state = state.dealt(_read_letter(message.get("piece")))
            case "play", TbpState() as state:
                self._state = state.after(read_move(message.get("move")), self._rules)
            case "suggest", _:
                return {
                    "type": "suggestion",
                    "moves": [written_move(each) for each in _listed(self._moves())],
                }
            case "stop", _:
                self.stop()
            case "quit", _:
                self.has_quit = True
        return None

    def stop(self) -> None:
        """Forgets the game, so that no move is suggested until the next `start`."""
        self._state = None

    def _moves(self) -> list[Move]:
        if not (self._state and self._state.queue):
            return []
        board, queue, hold, chain, bag = self._state
        has_hold, strength = self._rules.has_hold, STRENGTHS[self._strength]
        letters = queue[0] + (hold if hold and has_hold else "") + queue[1:]
        # If only one letter is left in the bag, plan for it too. It can't be played yet.
        if bag and len(set(bag.left)) == 1 and len(letters) > has_hold:
            letters += bag.left[0]
        position = Position(Mobility(self._rules), board, letters, chain, may_hold=has_hold)
        self._suggestions += 1
        moves = finish(strength.mind.search(position, "attack")).moves
        return list(dict.fromkeys(with_errors(moves, strength, draw(0, 0, self._suggestions, 100))))


def _listed(moves: list[Move]) -> list[Move]:
    """The best, then others for a game in which it is out of reach, and the best again.

    The protocol has a game play the first move that it can, but there are games that play the last.
    """
    return moves[: _MOST_MOVES - 1] + moves[:1] if len(moves) > 1 else moves
