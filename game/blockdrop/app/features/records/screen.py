"""The top ten of each table, the recent games, the ways to backups and storage, and Import."""

from collections.abc import Callable
from functools import partial
from typing import Any

from blockdrop.app import words
from blockdrop.app.dialogs import ask_to_delete
from blockdrop.app.features import custom_rules, records, storage, tetrio, zen
from blockdrop.app.games import best_of, show_results
from blockdrop.app.opening import open_text
from blockdrop.app.player.choice import GameChoice, choice_of, rules_key_of
from blockdrop.app.screen import App, Screen
from blockdrop.app.ui.icons import icon
from blockdrop.app.ui.nodes import Child, Node, el
from blockdrop.app.ui.option_rows import rules_choices
from blockdrop.app.ui.pictures import chart
from blockdrop.app.ui.widgets import button, choices, entry, listing, section, stepper, steps_of, text_box
from blockdrop.app.words import MODE_TITLES
from blockdrop.base.errors import PlayerError
from blockdrop.base.options import Option
from blockdrop.play.mode import Mode
from blockdrop.saves.cleanup import delete_game
from blockdrop.saves.entries import Entry
from blockdrop.saves.tables import Table
from blockdrop.stages import twists
from blockdrop.text import Text, _, figures, joined, ngettext

_TABS = {"best": _("Top ten"), "recent": _("Recent games")}


def _splitting_options(choice: GameChoice) -> list[Option[Any]]:
    """Those whose values have tables of their own. Custom rules are picked by their name instead."""
    mode = choice.mode

    def tables_of(option: Option[Any]) -> set[str]:
        return {mode.setting(option.name, value).table(choice.rules) for value in steps_of(option)}

    return [] if mode.name_option() else [each for each in mode.menu_options() if len(tables_of(each)) > 1]


class RecordsScreen(Screen):
    name = "records"

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._tab = "best"
        self._choice = app.choice.current
        self._days_ago = 0  # in a dated mode
        self._pages_before: list[str] = []  # the id of the last game on each page that has been turned
        if best_of(app, self._choice) is None:
            self._turn_to_a_record()
        self._first = self._choice

    def _turn_to_a_record(self) -> None:
        """Show the table of the latest ranked game, so that the screen doesn't open on an empty one."""
        for game in self.app.saves.records.recent().games:
            if game.result is not None:
                self._choice = choice_of(game.summary.setup)
                if self._choice.mode.is_dated:
                    self._days_ago = max(
                        0, self.app.host.today - game.summary.played_at // figures.SECONDS_A_DAY
                    )
                return

    def _show(self, tab: str) -> None:
        self._tab = tab

    def _choose(self, choice: GameChoice) -> None:
        self._choice = choice

    def _choose_mode(self, key: str) -> None:
        choice = self.app.choice.by_mode[key]
        shares_rules = rules_key_of(choice.mode) == rules_key_of(self._choice.mode)
        self._choice = choice._replace(wanted_rules=self._choice.wanted_rules) if shares_rules else choice

    def _choose_rules(self, rules: str) -> None:
        self._choice = self._choice._replace(wanted_rules=rules)

    def _choose_day(self, offset: int) -> None:
        self._days_ago = -offset

    def view(self) -> Node:
        return self.page(
            _("Records"),
            choices("list", _("List"), _TABS, self._tab, self._show),
            *(self._top_ten() if self._tab == "best" else self._recent()),
            section(
                _("Replays and backups"),
                el(
                    ".row",
                    button("import", _("Import"), partial(records.show_import, self.app), "", "download"),
                    button(
                        "tetrio-games", _("TETR.IO games"), partial(tetrio.show_games, self.app), "", "sword"
                    ),
                    storage.export_button(self.app),
                    button("storage", _("Storage"), partial(storage.show_storage, self.app), "", "storage"),
                ),
                el(
                    "p.note",
                    _("A backup holds your settings and every game. Storage shows the room that they take."),
                ),
            ),
        )

    def _filters(self) -> Node:
        choice, mode = self._choice, self._choice.mode
        has_rules = not (mode.has_fixed_rules or mode.keeps_position)
        return el(
            ".card.filters",
            stepper("mode", _("Mode"), MODE_TITLES, mode.key, self._choose_mode, wraps=True),
            rules_choices(choice.rules, self._choose_rules) if has_rules else None,
            *map(self._option_filter, _splitting_options(choice)),
            self._set_ups(),
            self._kept_rules() if mode.name_option() else None,
            self._dates() if mode.is_dated else None,
        )

    def _option_filter(self, option: Option[Any]) -> Node:
        def choose(value: object) -> None:
            self._choice = self._choice.setting(option.name, value)

        value = self._choice.mode.values[option.name]
        return el(
            ".labelled", option.label, stepper(option.name, option.label, steps_of(option), value, choose)
        )

    def _set_ups(self) -> Node | None:
        """The standard game, and each other set-up of it that is on the menu or was played lately."""
        shown, rules = self._choice.mode, self._choice.rules
        if not shown.extra_options(rules):
            return None
        recent = [game.summary.setup for game in self.app.saves.records.recent().games]
        lately = [setup.mode for setup in recent if not setup.is_online]
        standard = shown.standard()
        by_table = {standard.table(rules): standard}
        for other in [self.app.choice.by_mode[shown.key].mode, self._first.mode, *lately, shown]:
            if other.key == shown.key:
                mode = standard.with_extras_of(other)
                by_table.setdefault(mode.table(rules), mode)
        if len(by_table) == 1:
            return None
        names = {
            table: joined(" · ", mode.terms(rules) or [_("Standard set-up")])
            for table, mode in by_table.items()
        }

        def choose(table: str) -> None:
            self._choice = self._choice._replace(mode=by_table[table])

        return stepper("set-up", _("Set up"), names, shown.table(rules), choose)

    def _kept_rules(self) -> Node | None:
        key, shown = self._choice.mode.key, self._choice
        of_the_days = [
            GameChoice(each.custom, each.rules) for each in twists.TWISTS if each.custom.key == key
        ]
        sets: dict[Mode, GameChoice] = {}
        kept = custom_rules.kept(self.app, key)
        for each in [self.app.choice.by_mode[key], *kept, *of_the_days, self._first]:
            if each.mode.key == key:
                sets.setdefault(each.mode, each)
        modes = list(sets | {shown.mode: shown})
        names = {
            number: twists.title_of(mode) or mode.given_name or _("Your rules")
            for number, mode in enumerate(modes)
        }
        label = _("Kept rules")
        return stepper(
            "kept", label, names, modes.index(shown.mode), lambda at: self._choose(sets.get(modes[at], shown))
        )

    def _dates(self) -> Node:
        """Only the dates beside the one on show are listed: the stepper needs no more."""
        now, ago = self.app.host.unix_seconds(), self._days_ago
        offsets = range(-ago - 1, min(0, 1 - ago) + 1)
        dates = {offset: figures.date(now + offset * figures.SECONDS_A_DAY) for offset in offsets}
        return stepper("date", _("Date"), dates, -ago, self._choose_day)

    def _top_ten(self) -> list[Child]:
        if self._choice.mode.keeps_position:
            return [self._filters(), *zen.in_the_records(self.app, self._choice.mode.key)]
        table = self._choice.table_at(self.app.host.unix_seconds() - self._days_ago * figures.SECONDS_A_DAY)
        self.app.saves.history.follow(table)
        rows = [
            self._row(
                game,
                el("span.badge", str(rank)),
                words.result(game.summary),
                _("{rate} pieces a second", rate=figures.decimal(game.summary.pieces_per_second, 2)),
            )
            for rank, game in enumerate(self.app.saves.records.top(table), 1)
        ]
        return [
            self._filters(),
            self._progress(table),
            listing(*rows) if rows else el("p.empty", _("No record here yet.")),
        ]

    def _progress(self, table: Table) -> Child:
        games = self.app.saves.records.progress(table)
        if len(games) < 2:
            return None
        results = [(number, result) for number, (_played_at, result) in enumerate(games)]
        ranking = self._choice.mode.to_win().ranking
        plot = chart(
            _("Your latest results, oldest first"),
            results,
            lambda number: self.app.host.local_date(games[number][0], self._choice.mode),
            lambda result: str(ranking.written(result)),
        )
        title = ngettext("Your last {count} result", "Your last {count} results", len(games))
        return el(".card", section(title, plot))

    def _recent(self) -> list[Child]:
        turned = self._pages_before
        games, has_older = self.app.saves.records.recent(turned[-1] if turned else "")
        rows = []
        for game in games:
            summary = game.summary
            lead = icon("globe" if summary.setup.is_online else "play" if summary.setup.has_person else "bot")
            rows.append(self._row(game, lead, words.title_and_result(summary), words.ending_of(summary)))
        pager = el(
            ".row",
            button("newer", _("Newer"), partial(self._turn_to, turned[:-1]), enabled=bool(turned)),
            button("older", _("Older"), lambda: self._turn_to([*turned, games[-1].id]), enabled=has_older),
        )
        empty = el(
            "p.empty", _("There is no older game.") if turned else _("The games you finish will be here.")
        )
        return [pager if turned or has_older else None, listing(*rows) if rows else empty]

    def _turn_to(self, pages_before: list[str]) -> None:
        def show(done: None) -> None:
            self._pages_before = pages_before

        job = self.app.saves.history.look_back(pages_before[-1] if pages_before else "")
        self.app.run(_("Finding the games"), job, show, cancellable_until=0)

    def _date_of(self, game: Entry) -> str:
        return self.app.host.local_date(game.summary.played_at, game.summary.setup.mode)

    def _row(self, game: Entry, lead: Node, title: Text | str, detail: Text) -> Node:
        line = joined(" · ", [self._date_of(game), detail])
        return entry(f"game-{game.id}", title, line, partial(self._open, game), lead)

    def _open(self, game: Entry) -> None:
        show = partial(show_results, self.app, game.summary, delete=partial(self._ask_to_delete, game))
        self.app.run(words.OPENING, self.app.saves.history.replay_of(game), show)

    def _ask_to_delete(self, game: Entry) -> None:
        line = _(
            "{game}, of {date}. Only a backup can bring it back.",
            game=words.title_and_result(game.summary),
            date=self._date_of(game),
        )
        ask_to_delete(self.app, _("Delete this game?"), line, partial(self._delete, game))

    def _delete(self, game: Entry) -> None:
        def deleted(done: None) -> None:
            self.app.back()
            self.app.out.send.toast(_("The game has been deleted."))

        self.app.run(_("Deleting"), delete_game(self.app.saves, game), deleted, cancellable_until=0)


class ImportScreen(Screen):
    """A place to paste or pick whatever the game can open."""

    name = "import"
    first_focus = "link-or-code"

    def __init__(self, app: App, expected: Callable[[App, str], None]) -> None:
        super().__init__(app)
        self._expected = expected
        self._text = ""

    def _type(self, text: str) -> None:
        self._text = text

    def _open(self) -> None:
        if not self._text.strip():
            raise PlayerError(_("The box is empty. Paste a link or a code into it first."))
        open_text(self.app, self._text, expected=self._expected)

    def view(self) -> Node:
        return self.page(
            _("Import"),
            el(
                "p",
                _("Open a replay, a challenge, a pack, a fumen, Python, a backup or a file from TETR.IO."),
            ),
            el(
                ".stacked",
                text_box(
                    "link-or-code", _("Link or code"), self._text, self._type, _("Paste a link or a code")
                ),
                el(
                    ".row",
                    button("open", _("Open"), self._open, "primary"),
                    button("choose-a-file", _("Choose a file"), self.app.out.send.pick_file),
                ),
            ),
            el("p.note", _("You can also drop a file on the game, or paste on any screen.")),
        )
