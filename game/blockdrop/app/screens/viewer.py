"""Watching a replay."""

from functools import partial
from typing import TYPE_CHECKING, Any

from blockdrop.app import words
from blockdrop.app.screens import routes
from blockdrop.app.screens.results import ResultsScreen
from blockdrop.app.screens.screen import Screen
from blockdrop.app.stage.readout import contest_scene
from blockdrop.app.stage.scene import Scene
from blockdrop.app.ui.nodes import Node, el
from blockdrop.app.ui.widgets import button, stepper, track
from blockdrop.replay.playback import Playback

if TYPE_CHECKING:
    from blockdrop.app.app import App

SPEEDS = {quarters: f"{quarters / 4:g}×" for quarters in (1, 2, 4, 8, 16, 32)}
_FASTEST_HEARD = 8  # quarters
_SCRUB_STEPS = 500


class ViewerScreen(Screen):
    name = "replay"
    layout = "tool"
    first_focus = "play"
    animates = True

    def __init__(self, app: "App", playback: Playback) -> None:
        super().__init__(app)
        self._playback = playback
        self._quarters = 4
        self._owed = 0  # quarters of a millisecond
        places = sorted(
            {round(mark.time / playback.duration, 2) for mark in playback.marks if playback.duration}
        )
        self._marks = [el("i", var_at=place) for place in places]

    def advance(self, ms: int) -> None:
        playback = self._playback
        passed, self._owed = divmod(self._owed + ms * self._quarters, 4)
        events = playback.advance_to(playback.time + passed)
        self.app.stage.pass_time(ms)
        self.app.stage.react(events, playback.contest.wells, quietly=self._quarters > _FASTEST_HEARD)
        self.animates = playback.time < playback.duration

    def _toggle(self) -> None:
        if not self.animates and self._playback.time >= self._playback.duration:
            self._scrub(0)
        self.animates = not self.animates

    def _scrub(self, step: int) -> None:
        self._playback.seek(-(-self._playback.duration * step // _SCRUB_STEPS))
        self.app.stage.reset()

    def _step(self, direction: int) -> None:
        self.animates = False
        self._playback.step(direction)
        self.app.stage.reset()

    def _set_speed(self, quarters: int) -> None:
        self._quarters = quarters

    def _practise(self) -> None:
        """From a top-out there is nothing to play, so it goes back to the last piece that had room."""
        from blockdrop.train.practice import is_playable, setup_at

        playback, watched = self._playback, self._playback.time
        while playback.time and not is_playable(playback.contest.wells[0]):
            playback.step(-1)
        setup, went_back = setup_at(playback.contest.wells[0]), playback.time != watched
        playback.seek(watched)
        routes.practice(self.app, setup)
        if went_back:
            self.app.out.send("toast", "Practice starts just before the top-out.")

    def command(self, name: str) -> bool:
        if name == "pause":
            self._toggle()
        return name == "pause"

    def interrupt(self) -> None:
        self.animates = False

    def leave(self) -> None:
        self.animates = False

    def _position(self) -> int:
        return self._playback.time * _SCRUB_STEPS // max(1, self._playback.duration)

    def watched(self) -> object:
        return self.animates, self._position()

    def view(self) -> Node:
        app, playback = self.app, self._playback
        summary, replay = playback.summary, playback.replay
        place = f"{words.clock(playback.time)} of {words.clock(playback.duration)}"
        toggle = ("Pause", "pause") if self.animates else ("Play", "play")
        return el(
            ".dock",
            el(
                ".roomy",
                el("h1", "Replay"),
                el("p.note", f"{words.game_title(summary, summary.origin)} · {words.result(summary)}"),
            ),
            el(
                ".scrubber",
                track("Position", (0, _SCRUB_STEPS), self._position(), self._scrub, aria_valuetext=place),
                *self._marks,
            ),
            el(
                ".row",
                button(
                    "Previous piece", partial(self._step, -1), "square", "previous", data_keys="ArrowLeft"
                ),
                button(toggle[0], self._toggle, "primary.square", toggle[1], id="play", data_keys=""),
                button("Next piece", partial(self._step, 1), "square", "next", data_keys="ArrowRight"),
                stepper("Speed", SPEEDS, self._quarters, self._set_speed, data_keys="ArrowDown:-1 ArrowUp:1"),
            ),
            el(
                ".row",
                button("Back", self.escape, "tool", "back"),
                button("Results", lambda: app.push(ResultsScreen(app, summary, replay)), "tool", "records"),
                button("Review", partial(routes.review, app, replay), "tool", "review"),
                button("Share", partial(routes.share, app, replay), "tool", "share"),
                button(
                    "Practise",
                    self._practise,
                    "tool",
                    "paint",
                    id="practise-from-here",
                    aria_label="Practise from here",
                    title="Practise from here",
                ),
            ),
        )

    def scene(self) -> Scene:
        return contest_scene(self.app.stage, self._playback.contest)

    def state(self) -> dict[str, Any]:
        return self._playback.contest.state()
