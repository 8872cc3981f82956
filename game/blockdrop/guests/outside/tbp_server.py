"""Our bot's side of the Tetris Bot Protocol. It thinks when it is asked, within its strength's budget."""

from blockdrop import __version__
from blockdrop.base.checks import refuse
from blockdrop.base.jobs import finish
from blockdrop.bot.position import Move, Position
from blockdrop.bot.strengths import STRENGTHS, with_errors
from blockdrop.core.chance import draw
from blockdrop.core.reach import Mobility
from blockdrop.core.rules import RuleSet
from blockdrop.guests.outside.tbp import Message, Table, read_letter, read_move, read_table, written_move

_MOST_MOVES = 40  # so that a suggestion fits in the 4,096 bytes that some games read of a line


class TbpServer:
    def __init__(self, strength: int, rules: RuleSet) -> None:
        self._strength, self._rules = strength, rules
        self._table: Table | None = None  # while it is "calculating"
        self._suggestions = 0
        self.has_quit = False

    def info(self) -> Message:
        name = f"Block Drop, strength {self._strength}"
        return {"type": "info", "name": name, "version": __version__, "author": "Block Drop", "features": []}

    def hear(self, message: object) -> Message | None:
        """The reply, if one is due. Raises a ValueError for a bad message; an unknown one is ignored."""
        if not isinstance(message, dict):
            raise refuse("a message", "an object", message)
        match message.get("type"), self._table:
            case "rules", _:
                return {"type": "ready"}
            case "start", _:
                self._table = read_table(message)
            case "new_piece", Table() as table:
                self._table = table.dealt(read_letter(message.get("piece")))
            case "play", Table() as table:
                self._table = table.after(read_move(message.get("move")))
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
        """It has no move until the next `start`."""
        self._table = None

    def _moves(self) -> list[Move]:
        if not (self._table and self._table.queue):
            return []
        board, queue, hold, chain, bag = self._table
        has_hold, strength = self._rules.has_hold, STRENGTHS[self._strength]
        letters = queue[0] + (hold if hold and has_hold else "") + queue[1:]
        # The bag may leave no doubt of the next piece. That is one to plan for, but not yet to play.
        if bag and len(set(bag.left)) == 1 and len(letters) > has_hold:
            letters += bag.left[0]
        position = Position(Mobility(self._rules), board, letters, chain, may_hold=has_hold)
        self._suggestions += 1
        moves = finish(strength.mind.verdict(position, "attack")).moves
        return list(dict.fromkeys(with_errors(moves, strength, draw(0, 0, self._suggestions, 100))))


def _listed(moves: list[Move]) -> list[Move]:
    """The best, then others for a game in which it is out of reach, and the best again.

    The protocol has a game play the first move that it can, but there are games that play the last.
    """
    return moves[: _MOST_MOVES - 1] + moves[:1] if len(moves) > 1 else moves
