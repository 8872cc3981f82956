"""Watching the player's bot, alone or against ours. The clock waits while it thinks."""

from collections.abc import Callable
from functools import partial
from typing import Any

from blockdrop.app import words
from blockdrop.app.features.workshop.runs import LONG_THOUGHT_MS, STUCK, Runs, printed_box
from blockdrop.app.live.drivers import Thinking
from blockdrop.app.screen import App, Screen
from blockdrop.app.stage.contest_views import ContestViews
from blockdrop.app.stage.scene import Scene
from blockdrop.app.ui.nodes import Node, el
from blockdrop.app.ui.widgets import Action, button, stepper
from blockdrop.bot.bout import MOST_PIECES, Bout
from blockdrop.bot.mind import Forfeit
from blockdrop.play.seats import STRENGTHS
from blockdrop.text import Text, _, figures, joined, pgettext
from blockdrop.workshop.trial import RULES, alone

_SPEEDS = {times: f"{times}×" for times in (1, 2, 4, 8, 16)}
_FASTEST_HEARD = 2
_LAST_LOOK_MS = 1500  # at the board, once the game is over


class BotRunScreen(Screen):
    name = "bot_run"
    layout = "tool"
    first_focus = "stop"
    animates = True
    uses_workers = True

    def __init__(self, app: App) -> None:
        super().__init__(app)
        runs, seed = app.shared(Runs), app.host.draw_seed()
        self._stage, self._runs = app.stage, runs
        self._bout = Bout((runs.guest, runs.strength), RULES, seed) if runs.rival == "bot" else None
        self._recording = self._bout.recording if self._bout else alone(runs.guest, seed)
        self._contest, self._guest = self._recording.contest, self._recording.drivers[0]
        self._views = ContestViews(app.stage, self._contest.setup, [0])
        self._thinking = Thinking(self._recording, app.workers, app.host.stopwatch)
        self._still_ms = 0  # for which the game's clock has stood

    @property
    def _is_over(self) -> bool:
        return self._bout.is_over if self._bout else self._contest.is_over

    def advance(self, ms: int) -> None:
        contest, speed = self._contest, self._runs.speeds[self._runs.rival]
        before = contest.time
        self._stage.cues.pass_time(ms)
        if not self._is_over:
            self._play(partial(self._recording.advance_to, before + ms * speed))
            self.works |= self._thinking.is_here
            events = (self._bout or self._recording).take_events()
            self._views.react(contest, events, quietly=speed > _FASTEST_HEARD)
        self._still_ms = self._still_ms + ms if contest.time == before else 0
        if self._is_over and self._still_ms >= _LAST_LOOK_MS:
            self.escape()

    def work(self, spent: float) -> None:
        self._play(partial(self._thinking.think, spent))
        self.works = self._thinking.is_here

    def _play(self, step: Callable[[], None]) -> None:
        try:
            step()
        except Forfeit as forfeit:
            self._runs.fail(forfeit, self._recording)
            self.app.back()

    def enter(self) -> None:
        self.works = True  # an answer may have come while it was covered

    def escape(self) -> None:
        self._runs.end(self._outcome(), self._recording)
        self.app.back()

    def _outcome(self) -> Text:
        contest, tally = self._contest, self._recording.tally
        ending = words.ending(contest.setup, contest.status)
        if contest.status == "playing" and self._is_over:
            ending = _("A draw, at the limit of {pieces} pieces", pieces=MOST_PIECES)
        return joined(
            " · ",
            [
                ending,
                (rounds := contest.rounds_of(0)) and figures.rounds(rounds),
                _("Pieces: {count}", count=tally.pieces),
                _("Rows: {count}", count=tally.lines),
                _("Attack: {count}", count=tally.attack),
            ],
        )

    def shortcuts(self) -> dict[str, Action]:
        return {"pause": self._toggle}

    def _toggle(self) -> None:
        self.animates = not self.animates

    def _set_speed(self, speed: int) -> None:
        self._runs.speeds[self._runs.rival] = speed

    @property
    def _seems_stuck(self) -> bool:
        return self._still_ms >= LONG_THOUGHT_MS and not self._guest.is_ready

    def watched(self) -> object:
        return self.animates, self._runs.latest.printed, self._seems_stuck

    def view(self) -> Node:
        runs = self._runs
        toggle = (_("Pause"), "pause") if self.animates else (pgettext("playback", "Play"), "play")
        line = _("Against {rival}", rival=STRENGTHS[runs.strength]) if self._bout else _("Alone")
        speed = runs.speeds[runs.rival]
        return el(
            ".dock.bot-run",
            el(".roomy", el("h1.bot-name", runs.guest.name, translate="no"), el("p.note", line)),
            el(
                ".row",
                button("stop", _("Stop"), self.escape, "primary", "stop"),
                button("pause", toggle[0], self._toggle, "square", toggle[1]),
                stepper("speed", _("Speed"), _SPEEDS, speed, self._set_speed),
            ),
            el(".slot", el("p.note.bad", STUCK, role="status") if self._seems_stuck else None),
            el(".slot", printed_box(runs.latest.printed)),
        )

    def scene(self) -> Scene:
        return self._views.scene(self._contest)

    def state(self) -> dict[str, Any]:
        return self._contest.state()
