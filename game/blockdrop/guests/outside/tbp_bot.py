"""A program that speaks the Tetris Bot Protocol, as a mind."""

import json
from collections.abc import Sequence
from functools import reduce
from time import monotonic, sleep
from typing import Any

from blockdrop.base.checks import quoted
from blockdrop.base.jobs import Job
from blockdrop.bot.guest import impossible
from blockdrop.bot.mind import Turn
from blockdrop.bot.position import Move
from blockdrop.core.pieces import LETTERS, VISIBLE_ROWS
from blockdrop.core.spins import SPINS_BY_WORTH
from blockdrop.guests.outside.child import START_SECONDS, Child, forfeit
from blockdrop.guests.outside.tbp import (
    Bag,
    Message,
    Table,
    randomizer_of,
    read_move,
    written_move,
    written_table,
)
from blockdrop.guests.wire import rubbish
from blockdrop.play.engine import Engine
from blockdrop.play.placements import placements
from blockdrop.play.sight import SeenWell

# From this height a stack is in a new piece's way, and the protocol leaves it open just where that appears.
_CROWDED_HEIGHT = VISIBLE_ROWS - 2
_SECONDS_FOR_A_FIRST_MOVE = 1
_SECONDS_BETWEEN_ASKS = 0.02


class TbpBot:
    """It starts at its first turn, so that a failure to start is that seat's forfeit."""

    _child: Child

    def __init__(self, command: Sequence[str], timeout: float, think: float = 0) -> None:
        """`think` is the seconds between a position and the question, for a bot that searches meanwhile."""
        self._command, self._timeout, self._think = command, timeout, think
        self._has_started = self._is_calculating = False
        self._foreseen: tuple[Move, Table] | None = None  # its own first choice, and what that leaves
        self.passed_over = 0  # turns on which the cells of its first suggestion were not played

    def __call__(self, turn: Turn) -> Job[list[Move]]:
        yield 0.0
        well = turn.well
        assert isinstance(well, SeenWell) and well.falling, "a turn has a piece in play"
        playfield, queue = well.playfield, well.falling.piece.letter + well.upcoming
        bag = Bag(well.left_in_bag or LETTERS) if well.rules.deals_bags else None
        table = Table(playfield.board, queue, well.hold, playfield.chain, bag)
        if not self._has_started:
            self._start(randomizer_of(table))
        self._tell(table)
        sleep(self._think)
        suggested = self._suggestions()
        move = _first_playable(well, suggested)
        if move is None:
            if playfield.board.height < _CROWDED_HEIGHT:
                raise impossible(suggested[0] if suggested else None)
            move = Move(well.falling.ghost)  # it may lose the round by this, but not the match
        is_first = bool(suggested) and suggested[0].cells == move.cells
        self.passed_over += not is_first
        # Some bots go on from their own first choice, whatever `play` says.
        is_as_named = is_first and suggested[0].spin == move.spin
        self._foreseen = (suggested[0], table.after(move)) if is_as_named else None
        return [move]

    def close(self) -> None:
        if self._has_started:
            if self._is_calculating:
                self._send("stop")
            self._send("quit")
            self._child.close()

    def _start(self, randomizer: str) -> None:
        self._child, self._has_started = Child(self._command), True
        self._child.allow(START_SECONDS + self._timeout)
        self._await("info")
        self._send("rules", randomizer=randomizer)
        self._await("ready")

    def _tell(self, table: Table) -> None:
        """By `play` if that leads here, so that the bot keeps its search. Garbage needs a new `start`."""
        if self._foreseen:
            move, left = self._foreseen
            new_pieces = table.queue[len(left.queue) :]
            if reduce(Table.dealt, new_pieces, left) == table:
                # The new pieces go first, for a bot that does all its thinking when it reads `play`.
                for letter in new_pieces:
                    self._send("new_piece", piece=letter)
                self._send("play", move=written_move(move))
                return
        if self._is_calculating:
            self._send("stop")
        self._send("start", **written_table(table))
        self._is_calculating = True

    def _suggestions(self) -> list[Move]:
        """A bot that searches in the background has no move at first, so it is asked again for a while."""
        give_up_at = monotonic() + min(self._timeout, _SECONDS_FOR_A_FIRST_MOVE)
        while not (moves := self._ask()) and monotonic() < give_up_at:
            sleep(_SECONDS_BETWEEN_ASKS)
        return moves

    def _ask(self) -> list[Move]:
        self._send("suggest")
        self._child.allow(self._timeout)
        suggestion = self._await("suggestion")
        try:
            return [read_move(each) for each in suggestion["moves"]]
        except (ValueError, TypeError, KeyError):
            raise rubbish(json.dumps(suggestion.get("moves", suggestion))) from None

    def _send(self, kind: str, **fields: Any) -> None:
        self._child.send(json.dumps({"type": kind, **fields}))

    def _await(self, kind: str) -> Message:
        """Messages of other types are ignored, as the protocol asks."""
        while True:
            if not (line := self._child.receive()):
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
    """With the best spin that its cells allow, since bots and games differ on what counts as one."""
    possible = placements(well, hold=True)
    for move in suggested:
        cells = move.cells
        if ways := [each for each in possible if each.cells == cells]:
            best = max(ways, key=lambda each: SPINS_BY_WORTH.index(each.spin))
            return Move(best.piece, best.spin)
    return None
