"""The way in to everything that trains."""

from functools import partial

from blockdrop.app.features.training.drills import Drills, drill_entry
from blockdrop.app.features.training.progress import TrainingProgress
from blockdrop.app.navigator import Navigator
from blockdrop.app.screen import Screen
from blockdrop.app.ui.icons import icon
from blockdrop.app.ui.nodes import Node
from blockdrop.app.ui.widgets import entry, listing, section
from blockdrop.text import _
from blockdrop.train.drills.four_wide import FOUR_WIDE
from blockdrop.train.drills.perfect_clears import DAILY, PERFECT_CLEARS
from blockdrop.train.drills.spins import SPINS
from blockdrop.train.lessons import LESSONS


class TrainScreen(Screen):
    name = "train"
    first_focus = "lessons"

    def __init__(self, go: Navigator, progress: TrainingProgress, drills: Drills) -> None:
        super().__init__(go)
        self._progress, self._drills = progress, drills

    def view(self) -> Node:
        go, solved = self.go, sum(lesson.id in self._progress.solved for lesson in LESSONS)
        lessons = _(
            "Puzzles, from hold to T-spins. {solved} of {total} solved", solved=solved, total=len(LESSONS)
        )
        practice = _("A board with no pressure: undo, paint, and ask for a hint")
        finesse = _("Place each piece in the fewest presses")
        workshop = _("Write a bot of your own, in Python")
        fumen = _("Step through a shared board, or play from it")
        open_fumen = partial(go.importing, expects_fumen=True)
        return self.page(
            _("Train"),
            listing(
                entry("lessons", _("Lessons"), lessons, go.lessons, icon("book")),
                entry("practice", _("Practice"), practice, go.practice, icon("paint")),
                entry("finesse", _("Finesse"), finesse, go.finesse, icon("target")),
                entry("workshop", _("Workshop"), workshop, go.workshop, icon("code")),
            ),
            section(_("Drills"), listing(*self._drill_entries())),
            listing(
                entry("open-a-fumen", _("Open a fumen"), fumen, open_fumen, icon("download")),
                entry("watch-the-bot", _("Watch the bot"), _("It plays any mode"), go.watch, icon("bot")),
            ),
        )

    def _drill_entries(self) -> list[Node]:
        go, drills, record = self.go, self._drills, self._drills.results.read()
        today = _("Solved today") if drills.today in record.days_solved else None
        openers = _("Learn set ways to stack a game's first pieces.")
        perfect = _("Clear every block off the board. Each case here can be solved.")
        spins = _("Slide and turn pieces into gaps that no drop can fill.")
        list_perfect = partial(go.drills, _("Perfect clears"), perfect, PERFECT_CLEARS)
        return [
            drill_entry(DAILY, record, partial(drills.start, DAILY), icon("calendar"), today),
            entry("openers", _("Openers"), openers, go.openers, icon("flag")),
            entry("perfect-clears", _("Perfect clears"), perfect, list_perfect, icon("sparkle")),
            drill_entry(FOUR_WIDE, record, partial(drills.start, FOUR_WIDE), icon("walls")),
            entry(
                "spins", _("Spins"), spins, partial(go.drills, _("Spins"), spins, SPINS), icon("rotate_cw")
            ),
        ]
