"""What a player's bots are set to do, and what has come of each. The Workshop's screens share this."""

from collections import defaultdict
from typing import Literal, NamedTuple

from blockdrop.app.workers.printer import MOST_SHOWN
from blockdrop.app.workers.sandbox import Sandbox
from blockdrop.bot.guest import Guest
from blockdrop.bot.mind import Forfeit
from blockdrop.replay.replay import Replay
from blockdrop.text import Text, _
from blockdrop.workshop.files import OwnBot
from blockdrop.workshop.trial import Score

Rival = Literal["nobody", "bot", "you"]

LONG_THOUGHT_MS = 2000
STUCK = _("Your bot hasn't answered yet. Is it in a loop that never ends?")


class Report(NamedTuple):
    text: Text
    is_fault: bool = False
    line: int | None = None  # of the code, to mark
    replay: Replay | None = None


class Outcome:
    """What has come of one bot's runs and trials."""

    def __init__(self) -> None:
        self.source = ""  # as it last ran, which is what the report's line is of
        self.printed = ""
        self.report: Report | None = None
        self.totals: dict[int | None, list[Score]] = {}  # of trials, by the rival's strength: now, and before
        self.shows_trial = False
        self.tried_against: int | None = None


class Runs:
    def __init__(self, sandbox: Sandbox) -> None:
        self.sandbox = sandbox
        self.rival: Rival = "nobody"
        self.strength = 2  # of our bot, as the rival
        self.piece_ms = 1000  # of the player's bot, against the player
        self.speeds = {"nobody": 1, "bot": 4}  # at which each is watched
        self.outcomes: dict[str, Outcome] = defaultdict(Outcome)  # by the bot's handle
        self.latest = Outcome()  # of the bot that is running, or ran last
        self.is_wanted_again = False  # after a restart, which loads the bot afresh
        self._name = ""
        sandbox.channel.on_print = self._print

    @property
    def guest(self) -> Guest:
        return Guest(self._name, self.sandbox.mind)

    def begin(self, bot: OwnBot, outcome: Outcome) -> None:
        self._name, self.latest, self.is_wanted_again = bot.name, outcome, False
        outcome.source, outcome.printed, outcome.report, outcome.shows_trial = bot.source, "", None, False
        self.sandbox.renew()

    def end(self, report: Report) -> None:
        self.latest.report = report
        self.sandbox.renew()

    def fail(self, forfeit: Forfeit, replay: Replay | None = None) -> None:
        self.end(Report(forfeit.text, True, forfeit.line, replay))

    def _print(self, text: str) -> None:
        self.latest.printed = (self.latest.printed + text)[-MOST_SHOWN:]
