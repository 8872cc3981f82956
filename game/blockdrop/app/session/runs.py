"""What a player's bot is set to do, and what has come of it. The Workshop's screens share this."""

from typing import Literal, NamedTuple

from blockdrop.app.workers.printer import MOST_SHOWN
from blockdrop.app.workers.sandbox import Sandbox
from blockdrop.bot.guest import Guest
from blockdrop.bot.mind import Forfeit
from blockdrop.replay.replay import Replay
from blockdrop.text import Text, _

Rival = Literal["nobody", "bot", "you"]

LONG_THOUGHT_MS = 2000
STUCK = _("Your bot hasn't answered yet. Is it in a loop that never ends?")


class Report(NamedTuple):
    text: Text
    is_fault: bool = False
    line: int | None = None  # of the code, to mark
    replay: Replay | None = None


class Runs:
    def __init__(self, sandbox: Sandbox) -> None:
        self.sandbox = sandbox
        self.rival: Rival = "nobody"
        self.strength = 2  # of our bot, as the rival
        self.piece_ms = 1000  # of the player's bot, against the player
        self.speeds = {"nobody": 1, "bot": 4}  # at which each is watched
        self.printed = ""
        self.report: Report | None = None
        self.is_wanted_again = False  # after a restart, which loads the bot afresh
        self._name = ""
        sandbox.channel.on_print = self._print

    @property
    def guest(self) -> Guest:
        return Guest(self._name, self.sandbox.mind)

    def begin(self, name: str) -> None:
        self._name, self.printed, self.report, self.is_wanted_again = name, "", None, False
        self.sandbox.renew()

    def end(self, report: Report) -> None:
        self.report = report
        self.sandbox.renew()

    def fail(self, forfeit: Forfeit, replay: Replay | None = None) -> None:
        self.end(Report(forfeit.text, True, forfeit.line, replay))

    def _print(self, text: str) -> None:
        self.printed = (self.printed + text)[-MOST_SHOWN:]
