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
                self._table = None
                self._table = read_table(message)
            case "new_piece", Table() as table:
                self._table = table._replace(queue=table.queue + read_letter(message.get("piece")))
            case "play", Table() as table:
                self._table = table.after(read_move(message.get("move")))
            case "suggest", _:
                return {"type": "suggestion", "moves": [written_move(each) for each in self._moves()]}
            case "stop", _:
                self._table = None
            case "quit", _:
                self.has_quit = True
        return None

    def _moves(self) -> list[Move]:
        if not (self._table and self._table.queue):
            return []
        board, queue, hold, chain = self._table
        has_hold, strength = self._rules.has_hold, STRENGTHS[self._strength]
        letters = queue[0] + (hold if hold and has_hold else "") + queue[1:]
        position = Position(Mobility(self._rules), board, letters, chain, may_hold=has_hold)
        self._suggestions += 1
        moves = finish(strength.mind.verdict(position, "attack")).moves
        return list(dict.fromkeys(with_errors(moves, strength, draw(0, 0, self._suggestions, 100))))
