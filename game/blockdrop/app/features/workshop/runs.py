"""A player's code at work: how it is set to run, a bot's trial of ten games, and the results of both."""

from collections import defaultdict
from typing import Literal, NamedTuple

from blockdrop.app.features.workshop import Kind
from blockdrop.app.features.workshop.sandbox import Sandbox
from blockdrop.app.screen import App
from blockdrop.app.ui.nodes import Node, el
from blockdrop.app.ui.widgets import table
from blockdrop.app.workers.server import MOST_SHOWN
from blockdrop.base.jobs import Job, step
from blockdrop.bot.guest import Guest
from blockdrop.bot.mind import Forfeit
from blockdrop.play.seats import STRENGTHS
from blockdrop.play.setup import Setup
from blockdrop.replay.recording import Recording
from blockdrop.replay.replay import Replay
from blockdrop.text import Text, _, figures
from blockdrop.workshop.files import Program
from blockdrop.workshop.trial import PIECES_ALONE, SEEDS, Score

Rival = Literal["nobody", "bot", "you"]

LONG_THOUGHT_MS = 2000
STUCK = _("Your code hasn't answered yet. Is it in a loop that never ends?")


class RunReport(NamedTuple):
    text: Text
    is_fault: bool = False
    line: int | None = None  # of the code, to mark
    replay: Replay | None = None


class RunResults:
    """What has come of one bot's runs and trials."""

    def __init__(self) -> None:
        self.source = ""  # as it last ran; the report's line number refers to this
        self.printed = ""
        self.report: RunReport | None = None
        self.totals: dict[int | None, list[Score]] = {}  # of trials, by the rival's strength: now, and before
        self.shows_trial = False
        self.tried_against: int | None = None


class Runs:
    """What the Workshop's screens share for the visit."""

    def __init__(self, app: App) -> None:
        self.sandbox = sandbox = Sandbox(app.out)
        app.workers.add(sandbox.channel)
        self.kind: Kind | None = None  # that was open last
        self.rival: Rival = "nobody"
        self.strength = 2  # of our bot, as the rival
        self.piece_ms = 1000  # of the player's bot, against the player
        self.rules = Setup().rules  # of a mode's game
        self.speeds = {"nobody": 1, "bot": 4}  # of playback, by rival
        self.outcomes: dict[str, RunResults] = defaultdict(RunResults)  # by the bot's handle
        self.latest = RunResults()  # of the bot that is running, or ran last
        self.is_wanted_again = False  # after a restart, which loads the bot afresh
        self._name = ""
        sandbox.channel.on_print = self._print

    @property
    def guest(self) -> Guest:
        return Guest(self._name, self.sandbox.mind)

    def begin(self, bot: Program, outcome: RunResults) -> None:
        self._name, self.latest, self.is_wanted_again = bot.name, outcome, False
        outcome.source, outcome.printed, outcome.report, outcome.shows_trial = bot.source, "", None, False
        self.sandbox.renew()

    def end(self, text: Text, game: Recording | None = None) -> None:
        self._report(RunReport(text), game)

    def fail(self, forfeit: Forfeit, game: Recording | None = None) -> None:
        self._report(RunReport(forfeit.text, is_fault=True, line=forfeit.line), game)

    def _report(self, report: RunReport, game: Recording | None) -> None:
        self.latest.report = report._replace(replay=game.replay()) if game and game.pieces else report
        self.sandbox.renew()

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


def running_trial(runs: Runs, source: str, outcome: RunResults) -> Job[None]:
    """If the rival is the player, the trial is played alone, as nobody wants to play ten matches for it."""
    strength = runs.strength if runs.rival == "bot" else None
    scores = []
    for done, seed in enumerate(SEEDS):
        scores.append((yield from step(runs.sandbox.try_out(source, seed, strength), done, len(SEEDS))))
    total = Score(*map(sum, zip(*scores, strict=True)))
    outcome.totals[strength] = [total, *outcome.totals.get(strength, [])[:1]]
    outcome.tried_against, outcome.shows_trial = strength, True


def trial_card(outcome: RunResults) -> Node | None:
    if not outcome.shows_trial:
        return None
    strength = outcome.tried_against
    totals = outcome.totals[strength]
    columns = [_figures(total, strength) for total in totals]
    head = [_("Trial"), _("Now"), _("Before")][: 1 + len(columns)]
    rows = [[name, *[column[name] for column in columns]] for name in columns[0]]
    notes = [_praise(totals[0], strength), el("p.note", _method(strength))]
    return el(".card.stacked.trial", table(head, rows), *notes, role="status")


def _praise(total: Score, strength: int | None) -> Node | None:
    if not strength or total.won <= len(SEEDS) / 2:
        return None
    if strength + 1 not in STRENGTHS:
        return el("strong", _("Your bot beat our strongest."))
    return el(
        "strong", _("Your bot beat strength {this}. Can it beat {next}?", this=strength, next=strength + 1)
    )


def _method(strength: int | None) -> Text:
    if strength:
        return _(
            "The same ten matches each time, against {rival}, with both at the same speed.",
            rival=STRENGTHS[strength],
        )
    return _("The same ten games each time, alone, for up to {pieces} pieces.", pieces=PIECES_ALONE)


def _figures(total: Score, strength: int | None) -> dict[Text, Text | str]:
    games, pieces = len(SEEDS), max(1, total.pieces)
    won = _("{some} of {all}", some=total.won, all=games)
    return {
        _("Matches won") if strength else _("Games survived"): won,
        _("Pieces per game"): figures.decimal(total.pieces / games, 1),
        _("Rows per game"): figures.decimal(total.lines / games, 1),
        _("Attack per piece"): figures.decimal(total.attack / pieces, 2),
        _("Time to choose"): _("{time} ms", time=figures.decimal(total.thinking_us / pieces / 1000, 1)),
    }
