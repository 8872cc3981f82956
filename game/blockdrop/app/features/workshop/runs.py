"""What a player's bots are set to do, and what has come of each. The Workshop's screens share this."""

from collections import defaultdict
from typing import Literal, NamedTuple

from blockdrop.app.features.workshop.sandbox import Sandbox
from blockdrop.app.screen import App
from blockdrop.app.ui.nodes import Node, el
from blockdrop.app.workers.server import MOST_SHOWN
from blockdrop.bot.guest import Guest
from blockdrop.bot.mind import Forfeit
from blockdrop.replay.replay import Replay
from blockdrop.text import Text, _
from blockdrop.workshop.files import OwnBot
from blockdrop.workshop.trial import Score

Rival = Literal["nobody", "bot", "you"]

LONG_THOUGHT_MS = 2000
STUCK = _("Your bot hasn't answered yet. Is it in a loop that never ends?")


class RunReport(NamedTuple):
    text: Text
    is_fault: bool = False
    line: int | None = None  # of the code, to mark
    replay: Replay | None = None


class RunResults:
    """What has come of one bot's runs and trials."""

    def __init__(self) -> None:
        self.source = ""  # as it last ran, which is what the report's line is of
        self.printed = ""
        self.report: RunReport | None = None
        self.totals: dict[int | None, list[Score]] = {}  # of trials, by the rival's strength: now, and before
        self.shows_trial = False
        self.tried_against: int | None = None


class Runs:
    def __init__(self, app: App) -> None:
        self.sandbox = sandbox = Sandbox(app.out)
        app.workers.add(sandbox.channel)
        self.rival: Rival = "nobody"
        self.strength = 2  # of our bot, as the rival
        self.piece_ms = 1000  # of the player's bot, against the player
        self.speeds = {"nobody": 1, "bot": 4}  # at which each is watched
        self.outcomes: dict[str, RunResults] = defaultdict(RunResults)  # by the bot's handle
        self.latest = RunResults()  # of the bot that is running, or ran last
        self.is_wanted_again = False  # after a restart, which loads the bot afresh
        self._name = ""
        sandbox.channel.on_print = self._print

    @property
    def guest(self) -> Guest:
        return Guest(self._name, self.sandbox.mind)

    def begin(self, bot: OwnBot, outcome: RunResults) -> None:
        self._name, self.latest, self.is_wanted_again = bot.name, outcome, False
        outcome.source, outcome.printed, outcome.report, outcome.shows_trial = bot.source, "", None, False
        self.sandbox.renew()

    def end(self, report: RunReport) -> None:
        self.latest.report = report
        self.sandbox.renew()

    def fail(self, forfeit: Forfeit, replay: Replay | None = None) -> None:
        self.end(RunReport(forfeit.text, True, forfeit.line, replay))

    def _print(self, text: str) -> None:
        self.latest.printed = (self.latest.printed + text)[-MOST_SHOWN:]


def printed_box(text: str) -> Node | None:
    """What a bot has printed. It can take the focus, so that keys can scroll it."""
    if not text:
        return None
    lines = el("pre", text.removesuffix("\n") or " ", translate="no")
    return el(
        ".printed.scrolls", lines, id="printed", role="group", tabindex=0, aria_label=_("What it printed")
    )
