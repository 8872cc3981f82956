"""Makes each screen, with exactly what it needs. navigator.py says what each method is for.

All but the first screens are imported on first use, to keep start-up short.
"""

from collections.abc import Callable, Sequence
from functools import cached_property, partial
from math import inf
from typing import TYPE_CHECKING, TypeVar

from blockdrop.app.dialogs import WorkingScreen
from blockdrop.app.features.menu.home import HomeScreen
from blockdrop.app.features.today.days import Day, Days
from blockdrop.app.features.training.progress import TrainingProgress
from blockdrop.app.games import Games
from blockdrop.app.input.devices import Devices
from blockdrop.app.navigator import Command, Navigator, OptionsPage, PauseQuestion
from blockdrop.app.opening import Opener
from blockdrop.app.page.host import Host
from blockdrop.app.page.messages import Blocks
from blockdrop.app.page.outbox import Outbox
from blockdrop.app.player.choice import GameChoice, SavedChoice
from blockdrop.app.player.persistence import Persistence
from blockdrop.app.player.settings import Settings
from blockdrop.app.session.live_game import LiveGame
from blockdrop.app.shell import Shell
from blockdrop.app.stage.stage import Stage
from blockdrop.app.ui.widgets import Action
from blockdrop.app.words import OPENING
from blockdrop.app.workers.pool import Workers
from blockdrop.base.jobs import Job
from blockdrop.play.rankings import Outcome
from blockdrop.play.setup import Setup
from blockdrop.replay.recording import Recording
from blockdrop.replay.replay import Replay
from blockdrop.replay.summary import Summary, summarise
from blockdrop.saves.entries import Entry
from blockdrop.saves.records import Placing
from blockdrop.saves.storage import Saves
from blockdrop.text import Text, _

if TYPE_CHECKING:
    from blockdrop.app.features.challenges.races import Races
    from blockdrop.app.features.challenges.rivals import Race
    from blockdrop.app.features.play.results import Reckoning
    from blockdrop.app.features.play.verdict import Verdict
    from blockdrop.app.features.storage.backups import Backups
    from blockdrop.app.features.training.drills import Drills
    from blockdrop.app.features.workshop.own_bots import OwnBots
    from blockdrop.app.features.workshop.runs import Runs
    from blockdrop.app.live.screen import Live
    from blockdrop.bot.hint import Advice
    from blockdrop.fumen import Page
    from blockdrop.replay.challenge import Challenge
    from blockdrop.train.drills.drill import Dealt, Drill
    from blockdrop.train.practice import Practice

T = TypeVar("T")


class Router(Navigator):
    def __init__(
        self,
        *,
        shell: Shell,
        host: Host,
        out: Outbox,
        saves: Saves,
        settings: Settings,
        choice: SavedChoice,
        progress: TrainingProgress,
        persistence: Persistence,
        devices: Devices,
        stage: Stage,
        workers: Workers,
        load_documents: Action,
    ) -> None:
        self._shell, self._host, self._out, self._devices, self._stage = shell, host, out, devices, stage
        self._saves, self._settings, self._choice, self._progress = saves, settings, choice, progress
        self._persistence, self._workers, self._load_documents = persistence, workers, load_documents
        self._games = Games(self, host, saves, settings, devices)
        self._days = Days(host, saves)
        self.opener = Opener(
            self,
            out,
            self._games,
            lambda text: self._backups().open(text),
            lambda text: self._races().open(text),
            self._open_bot,
        )

    def _open_bot(self, text: str, file_name: str | None) -> None:
        from blockdrop.app.features.workshop.own_bots import take_in_bot

        take_in_bot(self, self._bots, text, file_name)

    def _backups(self) -> "Backups":
        from blockdrop.app.features.storage.backups import Backups

        def on_import() -> None:
            self._load_documents()
            self._persistence.ask_once()

        return Backups(self, self._out, self._host, self._saves, on_import)

    def _races(self) -> "Races":
        from blockdrop.app.features.challenges.races import Races

        return Races(self, self._host, self._saves, self._games)

    def _drills(self) -> "Drills":
        from blockdrop.app.features.training.drills import Drills

        return Drills(self, self._host, self._saves, self._settings, self._choice.current.rules)

    # The stack

    def back(self, screens: int = 1) -> None:
        self._shell.back(screens)

    def back_to(self, name: str) -> None:
        self._shell.back_to(name)

    def home(self) -> None:
        self._shell.home()

    def redraw(self) -> None:
        self._shell.redraw()

    def refocus(self) -> None:
        self._shell.refocus()

    def interrupt(self) -> None:
        self._shell.interrupt()

    def complain(self, problem: Text) -> None:
        self._shell.complain(problem)

    def run(
        self, title: Text, job: Job[T], then: Callable[[T], object], *, cancellable_until: float = inf
    ) -> None:
        working = WorkingScreen(self, self._host.stopwatch, title, job, then, cancellable_until)
        if working.begin():
            self._shell.push(working)

    def ask(self, title: Text, line: Text, answers: Sequence[Command], *, is_urgent: bool = False) -> None:
        from blockdrop.app.dialogs import QuestionScreen

        self._shell.push(QuestionScreen(self, title, line, answers, is_urgent=is_urgent))

    # The menu

    def start(self, menu: type[HomeScreen] = HomeScreen) -> None:
        self._shell.start(
            menu(
                self,
                self._out,
                self._host,
                self._saves,
                self._settings,
                self._choice,
                self._games,
                self._days,
            )
        )

    def unfinished(self) -> None:
        from blockdrop.app.features.menu.unfinished import UnfinishedScreen

        self._shell.push(UnfinishedScreen(self, self._host, self._saves.autosaves, self._games))

    def own_rules(self, choice: GameChoice) -> None:
        from blockdrop.app.features.custom_rules.screen import OwnRulesScreen

        self._shell.push(
            OwnRulesScreen(self, self._out, self._host, self._saves, self._choice, self._games, choice)
        )

    def help(self, rules: str) -> None:
        from blockdrop.app.features.menu.help import HelpScreen

        self._shell.push(HelpScreen(self, self._settings, self._devices, rules))

    def today(self) -> None:
        from blockdrop.app.features.today.screen import TodayScreen, challenge_of

        days = self._days
        day = days.played().get(days.today, Day())
        screen = partial(TodayScreen, self, self._out, self._host, self._saves, self._games, days, day)
        job = challenge_of(self._saves, day)
        self.run(OPENING, job, lambda challenge: self._shell.push(screen(challenge)))

    def progress(self) -> None:
        from blockdrop.app.features.progress.screen import ProgressScreen, looking_back

        screen = partial(
            ProgressScreen, self, self._host, self._saves.records, self._choice, self._games, self._drills()
        )
        self.run(
            _("Adding up your games"),
            looking_back(self._saves),
            lambda career: self._shell.push(screen(career)),
        )

    def records(self) -> None:
        from blockdrop.app.features.records.screen import RecordsScreen

        self._shell.push(
            RecordsScreen(self, self._out, self._host, self._saves, self._backups(), self._choice)
        )

    def storage(self) -> None:
        from blockdrop.app.features.storage.screen import StorageScreen
        from blockdrop.saves.cleanup import measure

        screen = partial(
            StorageScreen,
            self,
            self._out,
            self._saves,
            self._persistence,
            self._backups(),
            self._load_documents,
        )
        self._persistence.look()
        self.run(_("Counting"), measure(self._saves), lambda usage: self._shell.push(screen(usage)))

    def importing(self, *, expects_fumen: bool = False) -> None:
        from blockdrop.app.features.records.importing import ImportScreen

        open_text = partial(self.opener.open_text, expects_fumen=expects_fumen)
        self._shell.push(ImportScreen(self, self._out, open_text))

    # Play

    def _live(self) -> "Live":
        from blockdrop.app.live.screen import Live

        return Live(
            self._out,
            self._stage,
            self._settings,
            self._devices,
            self._saves,
            self._games,
            self._host.stopwatch,
            self._workers,
        )

    def game(self, recording: Recording) -> None:
        if recording.contest.setup.is_between_people:
            from blockdrop.app.features.two_players.match import MatchScreen

            self._shell.home(MatchScreen(self, self._live(), recording))
        else:
            from blockdrop.app.features.play.game import GameScreen

            self._shell.home(GameScreen(self, self._live(), recording))

    def carry_on(self, recording: Recording) -> None:
        if recording.origin == "chosen_seed":
            self._races().carry_on(recording)
        else:
            self.game(recording)

    def pause(self, game: LiveGame, question: PauseQuestion | None = None) -> None:
        from blockdrop.app.live.pause import PauseScreen

        self._shell.push_or_replace(PauseScreen(self, self._settings, self._devices, game, question))

    def game_over(self, game: LiveGame, placing: Placing | None) -> None:
        from blockdrop.app.features.play.results import ResultsScreen

        summary = placing.entry.summary if placing else summarise(game.recording)
        self._persistence.ask_once()
        self._shell.home(
            ResultsScreen(self, self._reckoning(), summary, game.recording.replay(), placing, game)
        )

    def results(self, summary: Summary, replay: Replay | None, *, delete: Action | None = None) -> None:
        from blockdrop.app.features.play.results import ResultsScreen

        if replay and summary.setup.is_between_people:
            self._past_match(replay, delete)
        else:
            self._shell.push(ResultsScreen(self, self._reckoning(), summary, replay, delete=delete))

    def _reckoning(self) -> "Reckoning":
        from blockdrop.app.features.play.results import Reckoning

        return Reckoning(
            self._out, self._stage, self._saves, self._days, self._persistence, self._host.stopwatch
        )

    def picture(self, verdict: "Verdict", board: Blocks | None) -> None:
        from blockdrop.app.features.play.picture import PictureScreen

        self._shell.push(PictureScreen(self, self._out, self._host, verdict, board))

    # Friends

    def friends(self) -> None:
        from blockdrop.app.features.challenges.friends import FriendsScreen

        self._shell.push(FriendsScreen(self, self._host, self._saves, self._races()))

    def two_players(self, choice: GameChoice | None = None) -> None:
        from blockdrop.app.features.two_players.lobby import LobbyScreen

        if self._shell.screen.seating is None:  # these may be other people, with other pads
            self._games.two.seating.clear()
        self._shell.push_or_replace(LobbyScreen(self, self._games, choice))

    def seat_bindings(self, seat: int) -> None:
        from blockdrop.app.features.settings.bindings import BindingsScreen

        self._shell.push(BindingsScreen(self, self._out, self._games.two.pair.players[seat], self._devices))

    def seat_handling(self, seat: int, rules: str) -> None:
        from blockdrop.app.features.settings.handling import HandlingScreen

        two, seed = self._games.two, self._host.draw_seed()
        self._shell.push(
            HandlingScreen(self, self._stage, two.pair.players[seat], self._devices, rules, seed, two.seating)
        )

    def match_over(self, game: LiveGame) -> None:
        from blockdrop.app.features.two_players.results import RematchScreen

        self._persistence.ask_once()
        self._shell.home(RematchScreen(self, self._out, self._games.two, game))

    def _past_match(self, replay: Replay, delete: Action | None) -> None:
        from blockdrop.app.features.two_players.results import PastMatchScreen
        from blockdrop.replay.playback import resume

        self.run(
            OPENING,
            resume(replay),
            lambda played: self._shell.push(PastMatchScreen(self, played, delete)),
        )

    def send_challenge(self, replay: Replay, *, is_reply: bool = False) -> None:
        from blockdrop.replay.challenge import of_replay

        self._send(of_replay(replay), is_reply=is_reply)

    def send_best_back(self, theirs: "Challenge", best: Outcome) -> None:
        from blockdrop.app.features.challenges.own_games import best_reply

        self._send(best_reply(self._saves, theirs, best), is_reply=True)

    def _send(self, packing: "Job[Challenge]", *, is_reply: bool) -> None:
        from blockdrop.app.features.challenges.send import SendScreen

        screen = partial(SendScreen, self, self._out, self._host, self._saves, is_reply=is_reply)
        self.run(_("Packing the challenge"), packing, lambda packed: self._shell.push(screen(packed)))

    def challenge(self, challenge: "Challenge") -> None:
        from blockdrop.app.features.challenges.challenge import ChallengeScreen

        self._shell.push_or_replace(ChallengeScreen(self, self._saves, self._races(), challenge))

    def race(self, recording: Recording, race: "Race") -> None:
        from blockdrop.app.features.challenges.race import RaceScreen

        self._shell.home(RaceScreen(self, self._live(), recording, self._races(), race))

    def race_replay(self, replay: Replay) -> None:
        self._races().against_replay(replay)

    def race_best(self, best: Entry) -> None:
        self._races().against_best(best)

    def race_over(self, game: LiveGame, race: "Race") -> None:
        from blockdrop.app.features.challenges.results import RaceResultsScreen

        self._persistence.ask_once()
        self._shell.home(RaceResultsScreen(self, self._out, self._stage, self._saves, game, race))

    # Replays

    def open_replay(self, replay: Replay) -> None:
        from blockdrop.app.player.identity import recognised

        self.run(_("Opening the replay"), recognised(self._saves, replay), self.viewer)

    def viewer(self, replay: Replay) -> None:
        from blockdrop.app.features.replays.viewer import ViewerScreen
        from blockdrop.replay.playback import load

        screen = partial(ViewerScreen, self, self._out, self._stage)
        self.run(_("Opening the replay"), load(replay), lambda playback: self._shell.push(screen(playback)))

    def share(self, replay: Replay) -> None:
        from blockdrop.app.features.replays.share import ShareScreen
        from blockdrop.app.player.identity import to_send
        from blockdrop.replay.codec import writing_code

        replay = to_send(self._saves, replay)
        screen = partial(ShareScreen, self, self._out, self._host, self._games, replay)
        self.run(_("Packing the replay"), writing_code(replay), lambda code: self._shell.push(screen(code)))

    def review(self, replay: Replay, seat: int | None = None) -> None:
        from blockdrop.app.features.replays.review import ReviewScreen
        from blockdrop.bot.review import review

        self.run(
            _("Reviewing the game"),
            self._workers.helper.do(review, replay, seat),
            lambda found: self._shell.push_or_replace(ReviewScreen(self, found)),
        )

    # Training

    def train(self) -> None:
        from blockdrop.app.features.training.hub import TrainScreen

        self._shell.push(TrainScreen(self, self._progress, self._drills()))

    def lessons(self) -> None:
        from blockdrop.app.features.training.lessons import LessonsScreen

        self._shell.push(LessonsScreen(self, self._progress))

    def lesson(self, index: int) -> None:
        from blockdrop.app.features.training.lessons import LessonScreen

        self._shell.push_or_replace(
            LessonScreen(self, self._out, self._stage, self._settings, self._devices, self._progress, index)
        )

    def puzzle_menu(self, title: Text | str, commands: Sequence[Command]) -> None:
        from blockdrop.app.features.training.puzzle import PuzzleMenu

        self._shell.push(PuzzleMenu(self, title, commands))

    def drills(self, title: Text, about: Text, listed: "Sequence[Drill]") -> None:
        from blockdrop.app.features.training.drills import DrillsScreen

        self._shell.push(DrillsScreen(self, self._drills(), title, about, listed))

    def drill(self, dealt: "Dealt") -> None:
        from blockdrop.app.features.training.drill import DrillScreen

        tools = self._out, self._stage, self._settings, self._devices, self._host.stopwatch
        self._shell.push_or_replace(DrillScreen(self, *tools, self._drills(), dealt))

    def todays_puzzle(self) -> None:
        self._drills().start_todays_puzzle()

    def openers(self) -> None:
        from blockdrop.app.features.training.openers import OpenersScreen

        self._shell.push(OpenersScreen(self, self._saves, self._drills()))

    def add_opener(self) -> None:
        from blockdrop.app.features.training.openers import AddOpenerScreen

        self._shell.push(AddOpenerScreen(self, self._saves, self._drills()))

    def practice(self, setup: Setup | None = None, advice: "Advice | None" = None, pattern: str = "") -> None:
        from blockdrop.app.features.practice.boards import PracticeBoards
        from blockdrop.app.features.practice.hints import Hints
        from blockdrop.app.features.practice.screen import PracticeScreen

        rules = self._choice.current.rules
        first = setup or Setup(rules, seed=self._host.draw_seed(), gravity=False, auto_lock=False)
        boards = PracticeBoards(self._saves, first, resumes=setup is None)
        hints = Hints(self._host.stopwatch, self._workers.helper, advice)
        self._shell.push(PracticeScreen(self, self._stage, self._settings, self._devices, boards, hints))
        if pattern:
            boards.current.set_queue(pattern)

    def practice_menu(self, board: "Practice", paint: Action) -> None:
        from blockdrop.app.features.practice.menu import PracticeMenu

        self._shell.push(PracticeMenu(self, self._out, self._workers.helper, board, paint))

    def kept_positions(self, board: "Practice") -> None:
        from blockdrop.app.features.practice.kept_positions import KeptPositionsScreen

        self._shell.push(KeptPositionsScreen(self, self._out, self._saves, board))

    def finesse(self) -> None:
        from blockdrop.app.features.training.finesse import FinesseScreen

        rules, seed = self._choice.current.rules, self._host.draw_seed()
        self._shell.push(
            FinesseScreen(
                self, self._out, self._stage, self._settings, self._devices, self._progress, rules, seed
            )
        )

    def fumen(self, pages: "list[Page]") -> None:
        from blockdrop.app.features.practice.fumen import FumenScreen

        self._shell.push(FumenScreen(self, self._host.draw_seed, self._choice.current.rules, pages))

    def watch(self) -> None:
        from blockdrop.app.features.training.watch import WatchScreen

        self._shell.push(WatchScreen(self, self._games, self._choice))

    # The Workshop

    @cached_property
    def _bots(self) -> "OwnBots":
        from blockdrop.app.features.workshop.own_bots import OwnBots

        return OwnBots(self._saves, self._host)

    @cached_property
    def _runs(self) -> "Runs":
        from blockdrop.app.features.workshop.runs import Runs

        return Runs(self._workers.sandbox)

    def workshop(self, *, has_strangers_code: bool = False) -> None:
        from blockdrop.app.features.workshop.editor import WorkshopScreen

        screen = partial(WorkshopScreen, self, self._out, self._devices, self._bots, self._runs)
        show = self._shell.home if has_strangers_code else self._shell.push
        self.run(OPENING, self._bots.loading(), lambda done: show(screen()))

    def own_bots(self) -> None:
        from blockdrop.app.features.workshop.bot_list import OwnBotsScreen

        self._shell.push(OwnBotsScreen(self, self._out, self._bots, self._host.site_url))

    def bot_run(self, runs: "Runs") -> None:
        from blockdrop.app.features.workshop.run import BotRunScreen

        host = self._host
        self._shell.push(
            BotRunScreen(self, self._stage, self._workers, host.stopwatch, runs, host.draw_seed())
        )

    def bot_duel(self, runs: "Runs") -> None:
        from blockdrop.app.features.workshop.duel import BotDuelScreen

        self._shell.push(BotDuelScreen(self, self._live(), runs, self._host.draw_seed()))

    # Settings

    def settings(self, rules: str) -> None:
        from blockdrop.app.features.settings.hub import SettingsScreen

        self._shell.push(SettingsScreen(self, self._out, self._host, rules))

    def handling(self, rules: str) -> None:
        from blockdrop.app.features.settings.handling import HandlingScreen

        seed = self._host.draw_seed()
        self._shell.push(HandlingScreen(self, self._stage, self._settings, self._devices, rules, seed))

    def bindings(self) -> None:
        from blockdrop.app.features.settings.bindings import BindingsScreen

        self._shell.push(BindingsScreen(self, self._out, self._settings, self._devices))

    def language(self) -> None:
        from blockdrop.app.features.settings.pages import LanguageScreen

        self._shell.push(LanguageScreen(self, self._host, self._settings))

    def live_figures(self) -> None:
        from blockdrop.app.features.settings.pages import FiguresScreen

        paused = self._shell.mode_in_play()
        self._shell.push(FiguresScreen(self, self._settings, paused or self._choice.current.mode.key))

    def options(self, page: OptionsPage) -> None:
        from blockdrop.app.features.settings.pages import OptionsScreen

        self._shell.push(OptionsScreen(self, self._out, self._settings, page, vibrates=self._host.vibrates))

    def about(self, notices: str) -> None:
        from blockdrop.app.features.settings.pages import AboutScreen

        self._shell.push(AboutScreen(self, notices))
