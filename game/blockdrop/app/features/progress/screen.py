"""The player's progress: one thing to practise, the medals, trends in one game, and the totals of all."""

from collections.abc import Callable, Sequence
from functools import partial

from blockdrop.app import medals, words
from blockdrop.app.dialogs import SLICE_SECONDS
from blockdrop.app.features import mistakes, training
from blockdrop.app.features.progress import analysis
from blockdrop.app.features.progress.analysis import advice_from
from blockdrop.app.games import start
from blockdrop.app.player.choice import GameChoice
from blockdrop.app.screen import App, Screen
from blockdrop.app.ui.nodes import Child, Node, el
from blockdrop.app.ui.pictures import blank_chart, chart
from blockdrop.app.ui.widgets import button, entry, figure_list, listing, section, stepper
from blockdrop.base.jobs import Job, advance_for
from blockdrop.play.medals import GOLD
from blockdrop.saves.statistics import Career, Census, Played
from blockdrop.text import Text, _, figures

_NO_FIGURE = "–"
_ADDING_UP = _("Adding up your games")


def open_progress(app: App) -> None:
    census = Census(app.saves)

    def show(career: Career) -> None:
        app.push(ProgressScreen(app, career, census.reading()))

    app.run(_ADDING_UP, census.reading(analysis.LATEST), show)


class ProgressScreen(Screen):
    """It opens with the latest games, which the advice needs. The figures wait until all have been read."""

    name = "progress"

    def __init__(self, app: App, career: Career, reading_on: Job[Career]) -> None:
        super().__init__(app)
        self._table, self._reading = "", reading_on
        self._take(career)

    def _take(self, career: Career) -> None:
        self._played, self._setups, self._has_all = career
        self.works = not self._has_all
        if self._table not in self._setups:
            self._table = next(iter(self._setups), "")
        self.app.redraw()

    def saves_changed(self) -> None:
        self._reading, self.works = Census(self.app.saves).reading(), True

    def work(self, spent: float) -> None:
        if self.works and (career := advance_for(self._reading, self.app.host.stopwatch, SLICE_SECONDS)[1]):
            self._take(career)

    def _choose(self, table: str) -> None:
        self._table = table

    def view(self) -> Node:
        cabinet = section(_("Medals"), listing(*map(self._medals_of, self.app.choice.by_mode.values())))
        empty = el("p.empty", _("Finish a game, and your bests, pace and finesse are charted here."))
        charts = [self._trends() if self._setups else None, self._totals()] if self._played else [empty]
        added_up = el(
            ".stacked.apart", *charts, mistakes.progress_section(self.app), aria_busy=not self._has_all
        )
        return self.page(_("Progress"), self._advice(), el(".columns", added_up, cabinet), kind="wide")

    def _advice(self) -> Node:
        topic, title, reason = advice_from(self._played)
        return el(
            ".card.suggestion",
            el("div", el("h2", _("Practise next")), el("strong", title), el("p.note", reason)),
            button(
                "practise", _("Practise"), partial(training.show_topic, self.app, topic), "primary", "target"
            ),
        )

    def _medals_of(self, choice: GameChoice) -> Child:
        mode = choice.mode.standard()
        if not mode.medal_targets(choice.rules):
            return None
        held, last = medals.held(self.app.saves.records, type(mode)), medals.highest(type(mode))
        game = medals.game_for(choice._replace(mode=mode), held)
        line = medals.aim(game, held) or (
            _("All three are yours.") if last == GOLD else _("All six are yours.")
        )
        play = partial(start, self.app, game)
        return entry(f"medals-{mode.key}", mode.title, line, play, medals.medal_row(held, last))

    def _trends(self) -> Node:
        games = [game for game in self._played if game.listing.table == self._table]
        ranking = self._setups[self._table].mode.to_win().ranking
        titles = {table: words.game_title(setup) for table, setup in self._setups.items()}
        bests = analysis.bests(games, lowest_first=ranking.lowest_first)
        return section(
            _("One mode over time") if self._has_all else _("{task}…", task=_ADDING_UP),
            el(
                ".card.stacked.trends",
                stepper("game", _("Game"), titles, self._table, self._choose, wraps=True),
                self._chart(_("Best"), games, bests, lambda result: str(ranking.written(result))),
                self._chart(
                    _("Pieces a second"),
                    games,
                    analysis.pace(games),
                    lambda pace: figures.decimal(pace / 100, 2),
                ),
                self._chart(
                    _("Finesse: extra presses in 100 pieces"), games, analysis.finesse(games), figures.number
                ),
            ),
        )

    def _totals(self) -> Node:
        games = self._played
        totals = [
            (_("Games"), figures.number(len(games))),
            (_("Time"), figures.clock(sum(game.time_ms for game in games))),
            (_("Pieces"), figures.number(sum(game.pieces for game in games))),
            (_("Quads"), figures.number(sum(game.quads for game in games))),
            (_("T-spins"), figures.number(sum(game.spins for game in games))),
            (_("Perfect clears"), figures.number(sum(game.perfect_clears for game in games))),
        ]
        if other_spins := sum(game.other_spins for game in games):
            # Translators: spins of other pieces than the T.
            totals.append((_("Other spins"), figures.number(other_spins)))
        totals = [(name, figure if self._has_all else _NO_FIGURE) for name, figure in totals]
        rows = self._chart(_("Rows cleared"), games, analysis.rows_in_all(games), figures.number)
        return section(_("All games"), el(".card.stacked.trends", figure_list(totals), rows))

    def _chart(
        self, title: Text, games: Sequence[Played], line: analysis.Line, written: Callable[[int], str]
    ) -> Node:
        """Its title has the latest figure. A figure that has never changed gets no chart."""

        def date_of(number: int) -> str:
            return self.app.host.local_date(games[number].listing.played_at)

        def label_of(number: int) -> str:
            is_all_one_day = date_of(0) == date_of(-1)
            return str(_("Game {number}", number=number + 1)) if is_all_one_day else date_of(number)

        line = line if self._has_all else []
        has_line = len({figure for _number, figure in line}) > 1
        heading = el(
            "p.trend", el("span.note", title), el("strong", written(line[-1][1]) if line else _NO_FIGURE)
        )
        room = None if self._has_all else blank_chart()
        return el("div", heading, chart(title, line, label_of, written) if has_line else room)
