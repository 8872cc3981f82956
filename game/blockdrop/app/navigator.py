"""All that a screen or a flow can ask of the stack of screens, and everywhere that it can go.

router.py does it. Screens know only this, so none of them imports another.
"""

from collections.abc import Callable, Sequence
from math import inf
from typing import TYPE_CHECKING, Literal, NamedTuple, Protocol, TypeVar

from blockdrop.app.page.messages import Blocks
from blockdrop.app.player.choice import GameChoice
from blockdrop.app.session.live_game import LiveGame
from blockdrop.app.ui.widgets import Action
from blockdrop.base.jobs import Job
from blockdrop.play.rankings import Outcome
from blockdrop.play.setup import Setup
from blockdrop.replay.recording import Recording
from blockdrop.replay.replay import Replay
from blockdrop.replay.summary import Summary
from blockdrop.saves.entries import Entry
from blockdrop.saves.records import Placing
from blockdrop.text import Text, _

if TYPE_CHECKING:  # the page starts without these
    from blockdrop.app.features.challenges.rivals import Race
    from blockdrop.app.features.play.verdict import Verdict
    from blockdrop.app.features.workshop.runs import Runs
    from blockdrop.bot.hint import Advice
    from blockdrop.fumen import Page
    from blockdrop.replay.challenge import Challenge
    from blockdrop.train.drills.drill import Dealt, Drill
    from blockdrop.train.practice import Practice

T = TypeVar("T")

OptionsPage = Literal["touch", "look", "sound"]
PauseQuestion = Literal["restart", "quit"]


class Command(NamedTuple):
    """A button that one screen describes for another to show, such as an answer to a question."""

    id: str
    label: Text
    run: Action = lambda: None
    kind: str = ""  # as `button` takes it


KEEP_IT = Command("keep-it", _("Keep it"))  # the safe answer to any question about deleting


class Navigator(Protocol):
    # The stack

    def back(self, screens: int = 1) -> None: ...
    def back_to(self, name: str) -> None:
        """To the nearest screen of that name."""

    def home(self) -> None: ...
    def redraw(self) -> None:
        """Ask the top screen for its view again. Using a control does this by itself."""

    def refocus(self) -> None:
        """Start the top screen's focus over, as when it opened."""

    def interrupt(self) -> None:
        """Act as if the player had looked away: let go of every key, and pause any game."""

    def complain(self, problem: Text) -> None:
        """Show a problem on the top screen, or as a toast if that has no place for one."""

    def run(
        self, title: Text, job: Job[T], then: Callable[[T], object], *, cancellable_until: float = inf
    ) -> None:
        """Do long work, behind a progress bar unless it ends at once. A PlayerError is complained of.

        It can be cancelled until its progress reaches `cancellable_until`.
        """

    def ask(self, title: Text, line: Text, answers: Sequence[Command], *, is_urgent: bool = False) -> None:
        """The first answer loses nothing, and has the focus. Links and files wait for an urgent question."""

    # The menu

    def unfinished(self) -> None: ...
    def own_rules(self, choice: GameChoice) -> None: ...
    def help(self, rules: str) -> None: ...
    def today(self) -> None: ...
    def progress(self) -> None: ...
    def records(self) -> None: ...
    def storage(self) -> None: ...
    def importing(self, *, expects_fumen: bool = False) -> None: ...

    # Play

    def game(self, recording: Recording) -> None:
        """In place of every screen but the menu."""

    def carry_on(self, recording: Recording) -> None:
        """As `game` does, or as `race` does if it was one."""

    def pause(self, game: LiveGame, question: PauseQuestion | None = None) -> None:
        """A pause that is on show already gives way to this one."""

    def game_over(self, game: LiveGame, placing: Placing | None) -> None:
        """The results of a game that has just ended, in place of every screen but the menu.

        A sitting is not among the records, so it has no placing.
        """

    def results(self, summary: Summary, replay: Replay | None, *, delete: Action | None = None) -> None: ...
    def picture(self, verdict: "Verdict", board: Blocks | None) -> None: ...

    # Friends

    def friends(self) -> None: ...
    def two_players(self, choice: GameChoice | None = None) -> None:
        """With no choice, on the game that they last played."""

    def seat_bindings(self, seat: int) -> None: ...
    def seat_handling(self, seat: int, rules: str) -> None: ...
    def match_over(self, game: LiveGame) -> None: ...
    def send_challenge(self, replay: Replay, *, is_reply: bool = False) -> None: ...
    def send_best_back(self, theirs: "Challenge", best: Outcome) -> None:
        """As `send_challenge` does, with the stored game that had this outcome on their pieces."""

    def challenge(self, challenge: "Challenge") -> None: ...
    def race(self, recording: Recording, race: "Race") -> None: ...
    def race_replay(self, replay: Replay) -> None: ...
    def race_best(self, best: Entry) -> None: ...
    def race_over(self, game: LiveGame, race: "Race") -> None: ...

    # Replays

    def open_replay(self, replay: Replay) -> None:
        """The viewer, for a replay that has come from outside and may be someone else's."""

    def viewer(self, replay: Replay) -> None: ...
    def share(self, replay: Replay) -> None: ...
    def review(self, replay: Replay, seat: int | None = None) -> None:
        """Of the lead seat, unless another is given. A review that is on show gives way to this one."""

    # Training

    def train(self) -> None: ...
    def lessons(self) -> None: ...
    def lesson(self, index: int) -> None:
        """A lesson that is on show already gives way to this one."""

    def puzzle_menu(self, title: Text | str, commands: Sequence[Command]) -> None: ...
    def drills(self, title: Text, about: Text, listed: "Sequence[Drill]") -> None: ...
    def drill(self, dealt: "Dealt") -> None:
        """A case that is on show already gives way to this one."""

    def todays_puzzle(self) -> None: ...
    def openers(self) -> None: ...
    def add_opener(self) -> None: ...
    def practice(self, setup: Setup | None = None, advice: "Advice | None" = None, pattern: str = "") -> None:
        """On a new board, from which Undo leads to the last. With no setup, on the board as it was left.

        Hint gives the moves of the `advice`, where they apply.
        """

    def practice_menu(self, board: "Practice", paint: Action) -> None: ...
    def kept_positions(self, board: "Practice") -> None: ...
    def finesse(self) -> None: ...
    def fumen(self, pages: "list[Page]") -> None: ...
    def watch(self) -> None: ...

    # The Workshop

    def workshop(self, *, has_strangers_code: bool = False) -> None:
        """With such code, in place of every screen but the menu."""

    def own_bots(self) -> None: ...
    def bot_run(self, runs: "Runs") -> None: ...
    def bot_duel(self, runs: "Runs") -> None: ...

    # Settings

    def settings(self, rules: str) -> None: ...
    def handling(self, rules: str) -> None: ...
    def bindings(self) -> None: ...
    def language(self) -> None: ...
    def live_figures(self) -> None: ...
    def options(self, page: OptionsPage) -> None: ...
    def about(self, notices: str) -> None: ...
