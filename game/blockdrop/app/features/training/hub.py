"""The way in to everything that trains."""

from functools import partial

from blockdrop.app.features import mistakes, practice, stages, workshop
from blockdrop.app.features.training import Topic
from blockdrop.app.features.training.drill import Drills
from blockdrop.app.features.training.drill_lists import DrillsScreen, OpenersScreen, drill_entry
from blockdrop.app.features.training.finesse import FinesseScreen
from blockdrop.app.features.training.watch import WatchScreen
from blockdrop.app.screen import App, Screen
from blockdrop.app.ui.icons import icon
from blockdrop.app.ui.nodes import Node
from blockdrop.app.ui.widgets import entry, listing, section
from blockdrop.text import _
from blockdrop.train.drills.all_spins import ALL_SPINS
from blockdrop.train.drills.four_wide import FOUR_WIDE
from blockdrop.train.drills.perfect_clears import DAILY, PERFECT_CLEARS
from blockdrop.train.drills.spins import SPINS


class TrainScreen(Screen):
    name = "train"
    first_focus = "lessons"

    def view(self) -> Node:
        app = self.app
        solved, total = stages.lessons_solved(app)
        lessons = _("Puzzles, from hold to T-spins. {solved} of {total} solved", solved=solved, total=total)
        board = _("A board to undo and paint on, with hints and garbage training")
        finesse = _("Place each piece in the fewest presses")
        own_bot = _("Write a bot or a mode of your own, in Python")
        own_stages = _("Make stages, and open a friend's or a teacher's")
        fumen = _("Step through a shared board, or play from it")
        open_fumen, watch = partial(practice.ask_for_fumen, app), self.opens(WatchScreen)
        return self.page(
            _("Train"),
            listing(
                entry("lessons", _("Lessons"), lessons, partial(stages.show_lessons, app), icon("book")),
                entry("practice", _("Practice"), board, partial(practice.show_board, app), icon("paint")),
                mistakes.train_entry(app),
                entry("finesse", _("Finesse"), finesse, self.opens(FinesseScreen), icon("target")),
                entry(
                    "own-stages",
                    _("Your own stages"),
                    own_stages,
                    partial(stages.show_packs, app),
                    icon("map"),
                ),
                entry("workshop", _("Workshop"), own_bot, partial(workshop.show_workshop, app), icon("code")),
            ),
            section(_("Drills"), listing(*self._drill_entries())),
            listing(
                entry("open-a-fumen", _("Open a fumen"), fumen, open_fumen, icon("download")),
                entry("watch-the-bot", _("Watch the bot"), _("It plays any mode"), watch, icon("bot")),
            ),
        )

    def _drill_entries(self) -> list[Node]:
        drills = Drills(self.app)
        record = drills.results.read()
        today = _("Solved today") if self.app.host.today in record.days_solved else None
        openers = _("Learn set ways to stack a game's first pieces.")
        perfect = _("Clear every block off the board. Each case here can be solved.")
        spins = _("Slide and turn pieces into gaps that no drop can fill.")
        all_spins = _("Any piece can spin, and keep a back-to-back. Always played under the League rules.")
        list_perfect = self.opens(DrillsScreen, _("Perfect clears"), perfect, PERFECT_CLEARS)
        list_spins = self.opens(DrillsScreen, _("Spins"), spins, SPINS)
        list_all_spins = self.opens(DrillsScreen, _("All-spins"), all_spins, ALL_SPINS)
        return [
            drill_entry(DAILY, record, partial(drills.start, DAILY), icon("calendar"), today),
            entry("openers", _("Openers"), openers, self.opens(OpenersScreen), icon("flag")),
            entry("perfect-clears", _("Perfect clears"), perfect, list_perfect, icon("sparkle")),
            drill_entry(FOUR_WIDE, record, partial(drills.start, FOUR_WIDE), icon("walls")),
            entry("spins", _("Spins"), spins, list_spins, icon("rotate_cw")),
            entry("all-spins", _("All-spins"), all_spins, list_all_spins, icon("rotate_180")),
        ]


def open_topic(app: App, topic: Topic) -> None:
    match topic:
        case "basics":
            stages.show_lessons(app)
        case "quads":
            stages.show_lessons(app, "quad")
        case "finesse":
            app.push(FinesseScreen(app))
        case "spins":
            Drills(app).start(next(each for each in SPINS if each.key == "t-spin-double"))
        case "perfect_clears":
            Drills(app).start(PERFECT_CLEARS[1])
        case "openers":
            app.push(OpenersScreen(app))
