"""Watching a replay."""

from bisect import bisect_right
from collections.abc import Iterable
from functools import partial
from typing import Any

from blockdrop.app import games, words
from blockdrop.app.features import challenges, replays, stages
from blockdrop.app.features.replays.seats import seat_chooser
from blockdrop.app.live.keys import SHORTER, shorter_keys, sign
from blockdrop.app.screen import App, Screen
from blockdrop.app.stage.atmosphere import Atmosphere, place_of
from blockdrop.app.stage.contest_views import ContestViews
from blockdrop.app.stage.scene import Scene
from blockdrop.app.ui.nodes import Node, el
from blockdrop.app.ui.widgets import Action, back_button, button, stepper, track
from blockdrop.base.copying import shallow_copy
from blockdrop.base.jobs import Job, advance_for
from blockdrop.play.engine import Engine
from blockdrop.replay.pieces import Placed, log_pieces
from blockdrop.replay.playback import Playback, load
from blockdrop.replay.replay import Replay
from blockdrop.text import _, arranged, figures, joined, pgettext

SPEEDS = {quarters: arranged("{factor}×", factor=quarters / 4) for quarters in (1, 2, 4, 8, 16, 32)}
_FASTEST_HEARD = 8  # quarters
_SCRUB_STEPS = 500
_SLICE_SECONDS = 0.006  # of each frame, for finding the faults
_KEYS = ("left", "right", "rotate_ccw", "rotate_cw", "rotate_180", "hold", "soft_drop", "hard_drop")


class LastLoaded:
    """A chart or a review opens one replay again and again, and a long one is slow to load."""

    def __init__(self, app: App) -> None:
        self._playback: Playback | None = None

    def load(self, replay: Replay) -> Job[Playback]:
        """Each viewer gets a copy, which has a position of its own once it has sought."""
        if self._playback is None or self._playback.replay is not replay:
            self._playback = yield from load(replay)
        return shallow_copy(self._playback)


class ViewerScreen(Screen):
    name = "replay"
    layout = "tool"
    first_focus = "play"
    animates = True

    def __init__(self, app: App, playback: Playback, at: int, seat: int | None, *, paused: bool) -> None:
        super().__init__(app)
        self._stage, self._playback = app.stage, playback
        self._quarters = 4
        self._owed = 0  # quarters of a millisecond
        self._is_held = False
        self._play(not paused)
        playback.seek(at)
        setup = playback.replay.setup
        usual = (playback.summary.winner or 0) if setup.is_watched else setup.lead
        self._watch_seat(usual if seat is None else seat)

    def _watch_seat(self, seat: int) -> None:
        """Its well is the large one."""
        playback = self._playback
        playback.seat, self._views = seat, ContestViews(self._stage, playback.replay.setup, [seat])
        self._marks = self._marks_at("i", [each.time for each in playback.highlights])
        self._pieces: list[Placed] = []
        self._logging = log_pieces(playback.replay, seat)
        # A bot taps and never slides, so nearly half of its pieces would be marked as faults.
        self.works = playback.replay.setup.seats[seat].is_person
        self._stage.reset()

    def _marks_at(self, selector: str, times: Iterable[int]) -> list[Node]:
        places = {round(time / max(1, self._playback.duration), 2) for time in times}
        return [el(selector, var_at=place) for place in sorted(places)]

    def work(self, spent: float) -> None:
        """The faults are found while the replay plays, so that it opens no later for them."""
        if self.works and (log := advance_for(self._logging, self.app.host.stopwatch, _SLICE_SECONDS)[1]):
            self._pieces, self.works = log.pieces, False
            self._marks += self._marks_at("i.fault", [each.began_at for each in log.pieces if each.extra])
            self.app.redraw()

    def _fault(self) -> Placed | None:
        """The piece in play, if it is going to be one."""
        pieces, now = self._pieces, self._playback.time
        at = bisect_right(pieces, now, key=lambda each: each.locked_at)
        return pieces[at] if at < len(pieces) and pieces[at].extra and pieces[at].began_at <= now else None

    def advance(self, ms: int) -> None:
        playback = self._playback
        passed, self._owed = divmod(self._owed + ms * self._quarters, 4)
        events = playback.advance_to(playback.time + passed)
        self._stage.cues.pass_time(ms)
        self._views.react(playback.contest, events, quietly=self._quarters > _FASTEST_HEARD)
        self._play(playback.time < playback.duration)

    def _play(self, is_playing: bool) -> None:
        self._is_playing, self.animates = is_playing, is_playing and not self._is_held

    def _hold(self, is_held: bool) -> None:
        """Time stands still while the scrubber is held."""
        self._is_held = is_held
        self._play(self._is_playing)

    def _toggle(self) -> None:
        if not self._is_playing and self._playback.time >= self._playback.duration:
            self._scrub(0)
        self._play(not self._is_playing)

    def _scrub(self, step: int) -> None:
        self._playback.seek(-(-self._playback.duration * step // _SCRUB_STEPS))
        self._stage.reset()

    def _step(self, direction: int) -> None:
        self._play(False)
        self._playback.step(direction)
        self._stage.reset()

    def _set_speed(self, quarters: int) -> None:
        self._quarters = quarters

    def _well(self) -> Engine:
        return self._playback.contest.wells[self._playback.seat]

    def _playable_moment(self) -> tuple[Engine, int]:
        """From a top-out there is nothing to play, so it goes back to the last piece that had room."""
        from blockdrop.train.practice import is_playable

        playback, watched = self._playback, self._playback.time
        while playback.time and not is_playable(self._well()):
            playback.step(-1)
        well, time = self._well(), playback.time
        playback.seek(watched)
        return well, time

    def _make_a_stage(self) -> None:
        from blockdrop.train.practice import setup_at

        stages.make_from(self.app, setup_at(self._playable_moment()[0]))

    def _practise(self) -> None:
        from blockdrop.app.features.replays.practising import practise_from

        playback, watched, has_gone_on = self._playback, self._playback.time, self._well().falling is not None
        well, time = self._playable_moment()
        practise_from(self.app, playback.replay, playback.seat, time, well)
        if time != watched and has_gone_on:
            self.app.out.send.toast(_("Practice starts a little earlier, where a new piece has room."))
        elif time != watched:
            self.app.out.send.toast(_("Practice starts just before the top-out."))

    def shortcuts(self) -> dict[str, Action]:
        return {"pause": self._toggle}

    def interrupt(self) -> None:
        self._is_held = False
        self._play(False)

    def leave(self) -> None:
        self.interrupt()

    def _position(self) -> int:
        return self._playback.time * _SCRUB_STEPS // max(1, self._playback.duration)

    def watched(self) -> object:
        return self._is_playing, self._position(), self._playback.keys_down, self._fault()

    def view(self) -> Node:
        replay, summary = self._playback.replay, self._playback.summary
        line = joined(" · ", [words.played_by(replay.setup), words.title_and_result(summary)])
        seats = seat_chooser(replay.setup, self._playback.seat, self._watch_seat)
        heading = el(".roomy", el("h1", _("Replay")), el("p.note", line))
        return el(".dock", heading, seats, self._keys(), self._scrubber(), self._transport(), self._tools())

    def _keys(self) -> Node:
        rules, down, fault = self._well().rules, self._playback.keys_down, self._fault()
        keys = [
            sign(name, "down" if name in down else "", words.ACTION_NAMES[name])
            for name in _KEYS
            if rules.has_action(name)
        ]
        advice = (el("span.note", SHORTER), shorter_keys(fault)) if fault else ()
        return el(".keys-down", el("span.signs", *keys, aria_hidden=True), el(".shorter", *advice))

    def _scrubber(self) -> Node:
        time, duration = figures.clock(self._playback.time), figures.clock(self._playback.duration)
        place = _("{time} of {duration}", time=time, duration=duration)
        span, at = (0, _SCRUB_STEPS), self._position()
        position = track("position", _("Position"), span, at, self._scrub, self._hold, aria_valuetext=place)
        make = button("make-a-stage", _("Make a stage"), self._make_a_stage, "quiet.square", "map")
        return el(".moment", el(".scrubber", position, *self._marks), make)

    def _transport(self) -> Node:
        label, symbol = (_("Pause"), "pause") if self._is_playing else (pgettext("playback", "Play"), "play")
        back, on = partial(self._step, -1), partial(self._step, 1)
        keys = "ArrowDown:-1 ArrowUp:1"
        return el(
            ".row",
            button("previous-piece", _("Previous piece"), back, "square", "previous", data_keys="ArrowLeft"),
            button("play", label, self._toggle, "primary.square", symbol, data_keys="Space"),
            button("next-piece", _("Next piece"), on, "square", "next", data_keys="ArrowRight"),
            stepper("speed", _("Speed"), SPEEDS, self._quarters, self._set_speed, data_keys=keys),
        )

    def _tools(self) -> Node:
        app, replay = self.app, self._playback.replay
        results = partial(games.show_results, app, self._playback.summary, replay)
        review = partial(replays.show_review, app, replay, self._playback.seat)
        race = button(
            "race", pgettext("verb", "Race"), partial(challenges.race_replay, app, replay), "tool", "flag"
        )
        in_full = _("Practise from here")
        return el(
            ".row",
            back_button(self.escape, "tool"),
            button("results", _("Results"), results, "tool", "records"),
            button("review", _("Review"), review, "tool", "review"),
            button(
                "share",
                _("Share"),
                partial(replays.show_share, app, replay, self._playback.seat),
                "tool",
                "share",
            ),
            race if replay.setup.can_be_raced else None,
            button(
                "practise-from-here",
                _("Practise"),
                self._practise,
                "tool",
                "paint",
                aria_label=in_full,
                title=in_full,
            ),
        )

    def scene(self) -> Scene:
        return self._views.scene(self._playback.contest)

    def atmosphere(self) -> Atmosphere:
        playfield = self._well().playfield
        return Atmosphere(place_of(playfield.mode, playfield.level))

    def state(self) -> dict[str, Any]:
        return self._playback.contest.state()
