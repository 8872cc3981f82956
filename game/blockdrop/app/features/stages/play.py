"""One stage, from the card before it, through its game, to its verdict and the way on."""

from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

from blockdrop.app import games, words
from blockdrop.app.features import replays
from blockdrop.app.features.stages.coaching import SolutionHints, side_button, taught_control, words_for
from blockdrop.app.features.stages.pictures import picture_of, star_row, star_tasks, stars_in_words
from blockdrop.app.features.stages.stored import Stars
from blockdrop.app.live.screen import LiveScreen
from blockdrop.app.player.options import BLOCKS
from blockdrop.app.screen import App, Screen
from blockdrop.app.stage.atmosphere import Atmosphere, at_rest, place_of
from blockdrop.app.stage.scene import Scene, View
from blockdrop.app.ui.nodes import Child, Node, el
from blockdrop.app.ui.pictures import board_picture, some_pieces
from blockdrop.app.ui.widgets import Action, back_button, button, figure_list
from blockdrop.modes.stage import Stage
from blockdrop.modes.stage_goals import StageGoal
from blockdrop.play.contest import Contest
from blockdrop.replay.drivers import Driver, Recorded
from blockdrop.replay.playback import resume
from blockdrop.replay.recording import Recording
from blockdrop.replay.replay import Replay
from blockdrop.stages.playing import (
    can_take_back,
    check_playable,
    figures_of,
    is_untimed,
    setup_of,
    solved,
    stars_for,
    taken_back,
)
from blockdrop.text import Text, _, catalog, figures, joined

_PICTURE_ROWS = 8


class Course(NamedTuple):
    """A stage, and where it stands among others."""

    stage: Stage
    caption: Text | None
    back_to: str  # the name of the screen that it was started from
    onward: Callable[[], tuple[Text, Action] | None] = lambda: None  # asked once it has ended


def start(app: App, course: Course, *, at_once: bool = False) -> None:
    """In place of any other stage. One that is against the clock opens on a card, to be read first."""
    check_playable(course.stage)
    app.back_to(course.back_to)
    app.push(StageScreen(app, course) if at_once or is_untimed(course.stage) else CardScreen(app, course))


def show_replayed(app: App, replay: Replay) -> None:
    stage = replay.setup.mode
    assert isinstance(stage, Stage)
    # Anyone may have written the replay, so its stage is not taken for one of ours.
    own = Course(stage.setting("id", ""), words.played_by(replay.setup), app.screen.name)
    app.run(words.OPENING, resume(replay), lambda game: app.push(VerdictScreen(app, own, game, stage)))


class CardScreen(Screen):
    name = "stage_card"
    first_focus = "play"

    def __init__(self, app: App, course: Course) -> None:
        super().__init__(app)
        self._course = course

    def atmosphere(self) -> Atmosphere:
        return at_rest(place_of(self._course.stage, 1))

    def view(self) -> Node:
        course, stage = self._course, self._course.stage
        play = button("play", _("Play"), partial(start, self.app, course, at_once=True), "primary", "play")
        return _card(
            self,
            picture_of(stage, _PICTURE_ROWS),
            [el("p.note", course.caption), el("h1", stage.heading), el("p", stage.said(stage.words))],
            star_tasks(stage, Stars(self.app).of(stage)),
            el(".row", back_button(self.escape), play),
        )


def _card(screen: Screen, picture: Node, head: list[Child], tasks: Node, *rows: Child) -> Node:
    card = el(".card.stage-card", picture, el(".head", *head), tasks, el(".stacked.ways", *rows))
    return el(".page.of-a-stage", screen.problem_box(), card)


class StageScreen(LiveScreen):
    is_kept = False
    quit_label = _("Leave")
    quits_without_loss = True

    def __init__(
        self, app: App, course: Course, game: Recording | None = None, *, shows_solution: bool = False
    ) -> None:
        """Given a game, it goes on with that."""
        self._course, stage = course, course.stage
        self._solution = solved(stage).replay() if shows_solution else None
        self.counts_down = not (can_take_back(stage) or shows_solution)
        game = Recording(self._solution.setup) if self._solution else game
        super().__init__(
            app, game or games.recording_of(app, setup_of(stage, app.host.draw_seed()), "player")
        )
        # Ours teach the controls one by one. In anyone else's, a newcomer has them all, to the end.
        self._controls, self._guide = None if stage.id else self._guide, None
        self._is_hinting, self.mode_in_play = False, ""  # its figures are not the player's to pick
        self._hints: SolutionHints | None = None
        self._beside: dict[object, Node] = {}

    def _own_seats(self) -> list[int]:
        return [] if self._solution else super()._own_seats()

    def _bots(self) -> list[Driver]:
        if self._solution:
            return [Recorded(seat, log) for seat, log in enumerate(self._solution.logs)]
        return super()._bots()

    def advance(self, ms: int) -> None:
        super().advance(ms)
        if self._solution and self.contest.time > self._solution.end_time and self.app.screen is self:
            self._end()  # it was no solution, and has run out

    def shortcuts(self) -> dict[str, Action]:
        return super().shortcuts() | {"hint": self._hint, "undo": self._undo}

    @property
    def _has_hint(self) -> bool:
        stage = self._course.stage
        return bool(stage.hint or stage.solution) and not self._solution

    def _hint(self) -> None:
        stage = self._course.stage
        asks_for_undo = bool(self._hints and self._hints.has_strayed(self.contest.lead_well))
        self._is_hinting = self._has_hint and (asks_for_undo or not self._is_hinting)
        if self._is_hinting and not stage.hint:
            self._hints = self._hints or SolutionHints(stage)
        self.app.redraw()

    def watched(self) -> object:
        return self._devices.last_used

    def _scene_of(self, contest: Contest, count: int) -> Scene:
        view, *others = super()._scene_of(contest, count)
        key = (
            self._is_hinting,
            contest.is_over,
            self._devices.last_used,
            self._stage.resets,
            catalog.in_use.tag,
        )
        if key not in self._beside:
            self._beside = {key: self._words()}
        readout = None if contest.is_match else view.readout  # with one round, there are no wins to count
        return self._with_hint(view._replace(guide=self._beside[key], readout=readout), contest), *others

    def _with_hint(self, view: View, contest: Contest) -> View:
        if self._solution and view.note:
            return view._replace(note=el(".verdict", _("Solution shown")))
        if not (self._is_hinting and self._hints) or view.note:
            return view
        marks, advice = self._hints.at(contest.lead_well)
        return view._replace(marks=view.marks + marks, note=el(".verdict", advice) if advice else None)

    def _words(self) -> Node:
        stage = self._course.stage
        is_showing = self._solution and not self.contest.is_over
        aside = _("The solution is playing.") if is_showing else stage.said(stage.hint * self._is_hinting)
        controls = taught_control(self.app, stage) or (self._controls.node if self._controls else None)
        return words_for(stage, aside, None if self._solution else controls, self._buttons())

    def _buttons(self) -> list[Node]:
        hint = [side_button(self.app, "hint", _("Hint"), "hint", self._is_hinting)] * self._has_hint
        return hint + [side_button(self.app, "undo", _("Undo"), "undo")] * self._can_undo

    def in_the_pause(self) -> list[Child]:
        solution = None if self._solution else _solution_button(self.app, self._course)
        return [el(".row", solution)] if solution else []

    def restart(self) -> None:
        self.quit()
        self.app.push(screen := StageScreen(self.app, self._course))
        if self._is_hinting:
            screen._hint()

    @property
    def _can_undo(self) -> bool:
        return can_take_back(self._course.stage) and not self._solution

    def _undo(self) -> None:
        """A game that has just been won is left alone. The screen stays, as a new one ignores quick taps."""
        if self._can_undo and self.contest.lead_well.playfield.pieces and not figures_of(self.contest):
            self._session.close()
            self._stage.reset()
            self._take_up(taken_back(self.recording))
            self.enter()
            self.app.redraw()

    def quit(self) -> None:
        self._session.close()
        self.app.back_to(self._course.back_to)

    def _end(self) -> None:
        app, stage, game = self.app, self._course.stage, figures_of(self.contest)
        verdict = VerdictScreen(app, self._course, self.recording, stage, is_solution=bool(self._solution))
        locked = Stars(app).locked_looks()
        if game and not self._solution:
            Stars(app).note(stage, game)
            app.persistence.ask_once()
        if self._controls:
            self._controls.dismiss()
        verdict.announce(new_looks=[*locked.keys() - Stars(app).locked_looks().keys()])
        self.quit()
        app.push(verdict)


def _solution_button(app: App, course: Course) -> Node | None:
    def show() -> None:
        app.back_to(course.back_to)
        app.push(StageScreen(app, course, shows_solution=True))

    return button("solution", _("Solution"), show) if course.stage.solution else None


class VerdictScreen(Screen):
    name = "stage_verdict"

    def __init__(
        self, app: App, course: Course, game: Recording, shown: Stage, *, is_solution: bool = False
    ) -> None:
        super().__init__(app)
        self._course, self._game, self._shown, self._is_solution = course, game, shown, is_solution
        self._stars = 0 if is_solution else stars_for(shown, figures_of(game.contest))
        self._board = app.stage.picture_of(game.contest.lead_well)
        self._is_own, self._new_looks = False, list[str]()
        self.first_focus = "retry"

    def announce(self, new_looks: list[str]) -> None:
        """The game has just ended here."""
        self._is_own, self._new_looks = True, new_looks
        self.app.out.send.announce(joined(". ", [self._title(), stars_in_words(self._stars)]))
        if self._stars:
            self.app.out.send.sound("medal")
            self.first_focus = "onward" if self._course.onward() else "back"

    def atmosphere(self) -> Atmosphere:
        return at_rest(place_of(self._shown, 1))

    def state(self) -> dict[str, Any]:
        return self._game.contest.state() | {"stars": self._stars}

    def shortcuts(self) -> dict[str, Action]:
        return {"restart": self._retry}

    def _retry(self) -> None:
        start(self.app, self._course, at_once=self._is_own)

    def _undo_button(self) -> Child:
        def undo() -> None:
            self.app.replace(StageScreen(self.app, self._course, taken_back(self._game)))

        playfield = self._game.contest.lead_well.playfield
        was_a_misdrop = playfield.pieces and self._game.contest.time < playfield.goal.time_limit_ms
        is_offered = self._is_own and was_a_misdrop and not (self._stars or self._is_solution)
        return button("undo", _("Undo"), undo) if is_offered and can_take_back(self._shown) else None

    def _title(self) -> Text:
        contest = self._game.contest
        playfield = contest.lead_well.playfield
        if self._is_solution:
            return _("Solution shown")
        if self._stars and not contest.is_match:
            return _("Complete!")
        if not isinstance(goal := playfield.goal, StageGoal) or contest.status == "playing":
            return words.ending(contest.setup, contest.status)
        if goal.is_missed(playfield):
            return _("Not enough pieces left")
        return _("Time's up") if contest.time >= goal.time_limit_ms else _("Topped out")

    def _picture(self) -> Node:
        """The board at the end, unless it is empty."""
        if not self._game.contest.lead_well.playfield.board.rows:
            return picture_of(self._shown, _PICTURE_ROWS)
        return el(".final-board.cheered" if self._stars else ".final-board", board_picture(self._board))

    def _facts(self) -> Node:
        contest = self._game.contest
        playfield = contest.lead_well.playfield
        facts = [
            (_("Pieces"), figures.number(playfield.pieces)),
            (_("Time"), figures.clock(contest.time)),
            (_("Score"), figures.number(playfield.score)),
        ]
        return figure_list(facts, "facts")

    def _news(self) -> list[Child]:
        def use(style: str) -> None:
            self.app.settings.set(BLOCKS.name, style)

        stage, news = self._course.stage, list[Child]()
        for style in self._new_looks:
            is_used = self.app.settings[BLOCKS.name] == style
            title = _("A new look: {name}", name=BLOCKS.choices[style])
            take = button(
                f"use-{style}", _("Use it"), partial(use, style), "", "tick" * is_used, enabled=not is_used
            )
            news.append(
                el(".new-look", board_picture(some_pieces(("SSJ", "TJJ"), 14, style)), el("p", title), take)
            )
        if not (self._stars or self._is_solution) and stage.hint:
            news.append(el("p", el("strong", _("Hint")), " ", stage.said(stage.hint)))
        return news

    def view(self) -> Node:
        course, app = self._course, self.app
        onward = course.onward() if self._is_own else None
        again = _("Try again") if self._is_own else _("Play")
        watch = partial(replays.show_viewer, app, self._game.replay())
        solution = None if self._stars == 3 else _solution_button(app, course)
        return _card(
            self,
            self._picture(),
            [
                el("p.note", joined(" · ", [course.caption, self._shown.heading])),
                el("h1", self._title()),
                None if self._is_solution else star_row(self._stars, "awarded"),
                None if self._is_solution else self._facts(),
            ],
            star_tasks(self._shown, self._stars, "judged"),
            *self._news(),
            el(
                ".row",
                button("retry", again, self._retry, "" if self._stars and onward else "primary"),
                button("onward", *onward, "primary" if self._stars else "") if onward else None,
            ),
            el(
                ".row",
                back_button(self.escape, ""),
                self._undo_button(),
                solution,
                button("replay", _("Watch"), watch) if self._is_own and not self._is_solution else None,
            ),
        )
