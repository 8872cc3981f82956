"""What each screen of a live game shares. The session plays it; this shows, pauses, saves and leaves it."""

from collections.abc import Sequence
from functools import partial
from typing import Any, Literal

from blockdrop.app import games, words
from blockdrop.app.features import menu, play, settings
from blockdrop.app.live.announcer import Announcer
from blockdrop.app.live.drivers import Person, Thinking
from blockdrop.app.live.guides import FirstGameGuide
from blockdrop.app.live.session import COUNTDOWN_MS, Listener, Phase, Session, beat
from blockdrop.app.page.clock import Still
from blockdrop.app.page.messages import Layout
from blockdrop.app.player.controls import MENU_COMMANDS
from blockdrop.app.screen import App, Screen
from blockdrop.app.stage.atmosphere import Atmosphere, in_play
from blockdrop.app.stage.buttons import mute_button
from blockdrop.app.stage.contest_views import ContestViews
from blockdrop.app.stage.scene import Scene
from blockdrop.app.ui.nodes import Child, Node, el
from blockdrop.app.ui.widgets import Action, button
from blockdrop.core.rules import RuleSet
from blockdrop.play.contest import Contest
from blockdrop.play.events import Event, GarbageQueued, GarbageRose, Locked, Moved, Pressed, Scripted, Turned
from blockdrop.play.handling import DIRECTIONS, Handling
from blockdrop.play.inputs import Input
from blockdrop.replay.drivers import Driver
from blockdrop.replay.recording import Recording
from blockdrop.saves.records import Placing
from blockdrop.text import Text, _

Confirming = Literal["restart", "quit"]

_CHANGE_ONLY_THE_PIECE = frozenset((Pressed, Moved, Turned))
_REPEATING_ACTIONS = frozenset((*DIRECTIONS, "soft_drop"))
_CHANGE_THE_STACK = frozenset((Locked, GarbageQueued, GarbageRose, Scripted))


class LiveScreen(Screen, Listener):
    layout: Layout = "game"
    plays = True
    animates = True
    pause_escapes = True
    counts_down = True  # false where nothing is timed, as there is then nothing to get ready for
    is_kept = True  # whether the game is autosaved, and then joins the records

    # For its pause and its results
    quit_label = _("Quit to Menu")
    restart_warning: Text | None = None  # in place of the usual one
    play_again_label = _("Play again")
    quits_without_loss = False

    def __init__(self, app: App, recording: Recording, listeners: Sequence[Listener] = ()) -> None:
        super().__init__(app)
        self._stage, self._devices = app.stage, app.devices
        self.mode_in_play = recording.contest.setup.mode.key
        self._take_up(recording, listeners)
        rules, is_alone = self.contest.lead_well.rules, len(self._seats) == 1
        self._guide = FirstGameGuide(app.settings, app.devices, rules) if is_alone else None

    def _take_up(self, recording: Recording, listeners: Sequence[Listener] = ()) -> None:
        app, self.name = self.app, "countdown"
        self.recording = recording
        self.contest = contest = recording.contest
        self._seats = self._own_seats()  # by player at this screen
        # These times are on the game's clock. Setting one to 0 has its work done after the present event.
        self._unchanged_until = 0  # when the scene is next made anew
        self._still_until = self._large_until = 0  # when any piece next moves, and a large well's does
        self._ticks_at = 0  # when the clocks are next shown
        self._standings = contest.standings  # as the scene has them
        self._views = ContestViews(app.stage, contest.setup, self._seats or [contest.lead], recording)
        self._atmosphere = Atmosphere()
        people = [
            Person(
                recording, seat, partial(app.devices.actions_down, player), partial(self._handling, player)
            )
            for player, seat in enumerate(self._seats)
        ]
        announcer = Announcer(app.out, app.stage.cues, self._views, contest)
        self._session, self._thinking = self._start(people, [self, announcer, *listeners])
        self.uses_workers = self._thinking.uses_workers

    def _own_seats(self) -> list[int]:
        return self.contest.setup.people

    def _start(self, people: Sequence[Person], listeners: Sequence[Listener]) -> tuple[Session, Thinking]:
        app, recording = self.app, self.recording
        saving = [Autosaver(app, recording)] if people and self.is_kept else []
        recording.seat(*self._bots())
        session = Session(recording, people, [*listeners, *saving], counts_down=self.counts_down)
        return session, Thinking(recording, app.workers, app.host.stopwatch)

    def _bots(self) -> list[Driver]:
        if not any(seat.strength for seat in self.contest.setup.seats):
            return []
        from blockdrop.bot.player import bots_of  # late, as most games have none

        return [*bots_of(self.contest.setup)]

    def _handling(self, player: int) -> Handling:
        return self.app.settings.handling(self.contest.setup.rules, self._devices.last_used)

    # Time

    def advance(self, ms: int) -> None:
        self._stage.cues.pass_time(ms)
        if self._guide and not self._guide.stays(ms):
            self._guide, self._unchanged_until = None, 0
        self._session.advance(ms)
        if self.uses_workers:
            self.works |= self._thinking.is_here  # only `work` can tell that there is none left
        if self._session.phase == "ending" and self._session.ms_left <= 0:
            self._end()

    def work(self, spent: float) -> None:
        self._thinking.think(spent)
        self.works = self._thinking.is_here

    def enter(self) -> None:
        self._session.resume()
        self._feel_the_game()
        self.works = self.uses_workers  # an answer may have come while it was covered

    def leave(self) -> None:
        self._session.suspend()

    # What the session tells

    def happened(self, events: list[list[Event]]) -> None:
        if kinds := self._views.kinds_in(events):
            self._still_until = 0
        if not kinds <= _CHANGE_ONLY_THE_PIECE:
            self._unchanged_until = 0
            if kinds & _CHANGE_THE_STACK:
                self._feel_the_game()

    def locked(self, seat: int, locks: list[Locked]) -> None:
        if self._seats:
            self._devices.gestures[self._seats.index(seat)].piece_locked()

    def phase_changed(self, before: Phase, phase: Phase) -> None:
        self.name = "playing" if phase == "break" else phase
        self._unchanged_until = 0
        self._feel_the_game()
        if phase == "ending" and self._guide:
            self._guide.dismiss()

    def _feel_the_game(self) -> None:
        wells = [self.contest.wells[seat] for seat in self._views.large]
        self._atmosphere = in_play(wells, self._atmosphere.tension, has_music=self.name == "playing")

    # Input

    def press(self, player: int, action: str) -> None:
        if self._seats and self.name == "playing":
            self.recording.gestures |= self._devices.last_used == "gesture"
            self._session.press(player, action)

    def release(self, player: int, action: str) -> None:
        if player < len(self._seats):  # the press may have been the second player's, in an earlier game
            self._session.release(player, action)
            if action in _REPEATING_ACTIONS:  # the piece stops, or another direction takes over
                self._still_until = 0

    def shortcuts(self) -> dict[str, Action]:
        return {"restart": self._restart_or_ask}

    def _restart_or_ask(self) -> None:
        if self.restarts_at_once:
            self.restart()
        else:
            self.app.push(PauseScreen(self.app, self, "restart"))

    def escape(self) -> None:
        if self._session.phase == "ending":
            self._end()
        else:
            self.app.push(PauseScreen(self.app, self))

    def interrupt(self) -> None:
        self.escape()

    def stalled(self) -> None:
        if self.name == "playing":
            self.app.interrupt()

    # Ways out

    @property
    def restarts_at_once(self) -> bool:
        """Whether so little would be lost that a restart needs no question."""
        is_untouched = not (self.recording.pieces or self.contest.setup.board)
        return self.contest.is_brief or self._session.phase == "ending" or is_untouched

    def restart(self) -> None:
        self._session.close()
        games.give_up(self.app, self.recording, self.play_again)

    def quit(self) -> None:
        self._session.close()
        self.app.out.send.forget_link()
        games.give_up(self.app, self.recording, self.app.home)

    def play_again(self) -> None:
        games.play_again(self.app, self.recording)

    def keep_going(self) -> None:
        self.recording.apply(self.contest.lead, Input(self.contest.time, "keep_going"))
        if self._seats:
            self.app.saves.autosaves.save(self.recording)
        self._play_on()

    def _play_on(self) -> None:
        games.show(self.app, self.recording)

    def _end(self) -> None:
        def kept(placing: Placing) -> None:
            self.app.out.send.forget_link()
            self.app.persistence.ask_once()
            self._show_results(placing)

        self._session.close()
        games.keep(self.app, self.recording, kept)

    def _show_results(self, placing: Placing) -> None:
        play.show_game_over(self.app, self, placing)

    # What it shows

    def update_stage(self, is_redrawn: bool) -> Still:
        """Mostly a piece or a clock alone has moved. The scene is made anew at any other event of the game,
        after `app.redraw`, and at least once a second.
        """
        contest, now = self.contest, self.contest.time
        if self._session.phase != "playing":
            return super().update_stage(is_redrawn)
        if is_redrawn or now >= self._unchanged_until or contest.standings is not self._standings:
            self._unchanged_until = now + self._views.unchanged_for(contest)
            self._standings, self._still_until, self._ticks_at = contest.standings, 0, 0
            self._stage.show(self.scene())
        if now >= self._still_until:
            still_ms, large_ms = self._views.show_pieces(contest)
            self._still_until, self._large_until = now + still_ms, now + large_ms
        if now >= self._ticks_at:
            is_running = self.recording.is_in_real_time and contest.is_in_play(self._views.large[0])
            steady_ms = self._unchanged_until - now if is_running else 0
            self._ticks_at = now + self._views.show_clocks(contest, steady_ms)
        until = min(self._unchanged_until, self._still_until, self._ticks_at)
        if self.uses_workers:
            until = min(until, self._thinking.act_at)
        return until - now, self._large_until - now

    def scene(self) -> Scene:
        contest, phase, ms_left = self.contest, self._session.phase, self._session.ms_left
        if phase in ("countdown", "break") and 0 < ms_left <= COUNTDOWN_MS:
            return self._scene_of(contest.after_the_break() if phase == "break" else contest, beat(ms_left))
        return self._scene_of(contest, 0)

    def _scene_of(self, contest: Contest, count: int) -> Scene:
        """`count` is the beat of a countdown, or else 0."""
        scene = self._views.scene(contest, count)
        guide = self._guide.node if self._guide else None
        return (scene[0]._replace(guide=guide), *scene[1:]) if guide else scene

    def in_the_pause(self) -> list[Child]:
        """What its pause shows beyond the usual."""
        return []

    def steered_rules(self) -> RuleSet | None:
        return self.contest.lead_well.rules if self._seats else None

    def atmosphere(self) -> Atmosphere:
        return self._atmosphere

    def state(self) -> dict[str, Any]:
        return self.contest.state()


class PauseScreen(Screen):
    """It hides the board, so that a pause is no way to think."""

    name = "paused"
    first_focus = "resume"  # even when it asks a question: the next drop may already be on its way
    pause_escapes = True

    def __init__(self, app: App, game: LiveScreen, question: Confirming | None = None) -> None:
        super().__init__(app)
        self._game, self._question = game, question
        self.seating = game.seating

    def _ask(self, question: Confirming | None) -> None:
        self.app.push_or_replace(PauseScreen(self.app, self._game, question))

    def watched(self) -> object:
        return self.seating and (self.seating.standing, self.app.devices.window)

    def atmosphere(self) -> Atmosphere:
        return Atmosphere(presence="still")

    def shortcuts(self) -> dict[str, Action]:
        return {"restart": self._restart}

    def step_back(self) -> None:
        """A game that is under way is not given up: the menu offers to carry it on."""
        if self._game.recording.pieces and self._game.is_kept:
            self.app.home()
        else:
            self._game.quit()

    def _restart(self) -> None:
        if self._question == "restart" or self._game.restarts_at_once:
            self._game.restart()
        else:
            self._ask("restart")

    def _quit(self) -> None:
        game, recording = self._game, self._game.recording
        is_slight = game.restarts_at_once or recording.pieces < games.WORTH_KEEPING
        loses_nothing = game.quits_without_loss or not recording.contest.setup.has_person
        if self._question == "quit" or is_slight or loses_nothing:
            game.quit()
        else:
            self._ask("quit")

    def _how_to_restart(self) -> Text:
        bound = self.app.settings.bindings[self.app.devices.bound_device].controls_that_do("restart")
        key = next((each for each in bound if each not in MENU_COMMANDS), None)
        if key is None or self.app.devices.is_by_touch or self.seating:
            return _("Choose Restart to give this game up.")
        return _("Press {key} again to give this game up.", key=self.app.devices.labels[key])

    def view(self) -> Node:
        recording = self._game.recording
        setup = recording.contest.setup
        title, line = _("Paused"), words.game_title(setup)
        ways_out = [
            button("restart", _("Restart"), self._restart),
            button("quit-to-menu", self._game.quit_label, self._quit),
        ]
        cancel = button("cancel", _("Cancel"), partial(self._ask, None))
        # Cancel takes the place of the button that asked, so that pressing there again is never a yes.
        if self._question == "restart":
            title, line = _("Restart?"), self._game.restart_warning or self._how_to_restart()
            ways_out = [cancel, ways_out[0]]
        elif self._question == "quit":
            title, line = _("Quit?"), _("This game ends here, and its result is kept.")
            ways_out = [ways_out[1], cancel]
        show_settings = partial(settings.show_settings, self.app, setup.rules)
        to_settings = button("settings", _("Settings"), show_settings, "quiet", "settings")
        solo_help = button("help", _("Help"), partial(menu.show_help, self.app, setup.rules), "quiet", "help")
        return el(
            ".page.centred.card",
            el("div", el("h1", title), el("p.note", line)),
            self.problem_box(),
            el(".stacked", button("resume", _("Resume"), self.escape, "primary", "play"), *ways_out),
            el(".slot", *self._game.in_the_pause()),
            el(".row", to_settings, None if self.seating else solo_help, mute_button(self.app.settings)),
        )


class Autosaver(Listener):
    """Saves a game just after each lock by a person, and whenever it is left.

    The lock is drawn first. No other can follow it unsaved, so a tab that is killed loses one piece at most.
    """

    def __init__(self, app: App, recording: Recording) -> None:
        self._app, self._recording = app, recording
        self._has_saved = self._is_due = False

    def locked(self, seat: int, locks: list[Locked]) -> None:
        if self._is_due or len(locks) > 1:
            self._save()
        else:
            self._is_due = True
            self._app.put_off(self._save_if_due)

    def phase_changed(self, before: Phase, phase: Phase) -> None:
        if phase in ("break", "ending") or self._is_due:
            self._save()

    def suspended(self) -> None:
        self._save()

    def _save_if_due(self) -> None:
        if self._is_due:
            self._save()

    def _save(self) -> None:
        self._is_due = False
        if self._has_saved or self._recording.pieces:
            self._app.saves.autosaves.save(self._recording)
            if not self._has_saved:  # from here on, a reload should offer this game rather than start again
                self._has_saved = True
                self._app.out.send.forget_link()
