"""The base of every screen of results, and the parts that they share."""

from collections.abc import Sequence
from functools import partial
from typing import Any, NamedTuple

from blockdrop.app import words
from blockdrop.app.features import replays
from blockdrop.app.live.screen import LiveScreen
from blockdrop.app.player.options import ALL_THE_FIGURES
from blockdrop.app.player.settings import Settings
from blockdrop.app.screen import App, Screen
from blockdrop.app.stage.atmosphere import Atmosphere, at_rest, place_reached
from blockdrop.app.ui.nodes import Child, Node, el
from blockdrop.app.ui.pictures import chart
from blockdrop.app.ui.widgets import Action, back_button, button, figure_list, section
from blockdrop.play.medals import NO_MEDAL
from blockdrop.replay.replay import Replay
from blockdrop.replay.summary import Summary
from blockdrop.replay.tally import Point
from blockdrop.text import Text, _, figures, joined

_EFFECTIVE_LINES = _(
    "Here the level counts effective rows: a clear is worth its points over 100, so a Quad is 8."
)


class Verdict(NamedTuple):
    """What heads the results of a game, and its picture."""

    summary: Summary
    title: Text
    headline: Text | str
    standing: Text | None = None
    medal: int = NO_MEDAL  # that this game is worth


class GameResults(Screen):
    name = "results"

    def __init__(self, app: App, summary: Summary, game: LiveScreen | None) -> None:
        """`game` has just ended. It is None for one that is opened later."""
        super().__init__(app)
        self._summary, self._game = summary, game

    def shortcuts(self) -> dict[str, Action]:
        return {"restart": self._game.play_again} if self._game else {}

    def atmosphere(self) -> Atmosphere:
        return at_rest(place_reached(self._summary))

    def state(self) -> dict[str, Any] | None:
        return self._game.contest.state() if self._game else None

    def _back_row(self, delete: Action | None) -> Node:
        delete_button = button("delete", _("Delete"), delete, "", "bin") if delete else None
        return el(".row", back_button(self.escape, ""), delete_button)

    def _podium(self, line: Text, title: Text, marks: Sequence[Child], actions: Sequence[Child]) -> Node:
        """The head of the results of two who played against each other."""
        outcome = el(".outcome", el("p.note", line), el("h1.verdict-line", title), *marks)
        return el(".card.podium", outcome, self.problem_box(), el(".actions", *actions))


def replay_buttons(app: App, replay: Replay, picture: Child) -> Node:
    return el(
        ".row",
        button("replay", _("Replay"), partial(replays.show_viewer, app, replay), "", "play"),
        button("review", _("Review"), partial(replays.show_review, app, replay), "", "review"),
        button("share", _("Share"), partial(replays.show_share, app, replay), "", "share"),
        picture,
    )


def picture_button(show: Action, *, enabled: bool = True) -> Node:
    return button("picture", _("Picture"), show, "", "picture", enabled=enabled)


def folded(settings: Settings, *cards: Child) -> list[Child]:
    """The detailed figures, folded away until they are asked for. They then stay open for later games."""
    name = ALL_THE_FIGURES.name
    toggle = partial(settings.set, name, not settings[name])
    return [
        button(
            "all-the-figures",
            ALL_THE_FIGURES.label,
            toggle,
            "fold",
            "soft_drop",
            aria_expanded=settings[name],
        ),
        el(".columns", *cards) if settings[name] else None,
    ]


def figures_card(summary: Summary) -> Node:
    clears = sorted(summary.clears.items(), key=lambda item: -item[1])
    tags = [el("li", words.clear_label(key), " ", el("strong", f"×{count}")) for key, count in clears]
    return el(
        ".card.stacked",
        figure_list(figures_of(summary)),
        el("ul.tags", *tags) if tags else None,
        el("p.note", _EFFECTIVE_LINES) if _has_effective_lines(summary) else None,
    )


def _has_effective_lines(summary: Summary) -> bool:
    setup = summary.setup
    counts_them = setup.mode.levels_rise and setup.rule_set.levels_by_effective_lines
    return counts_them and summary.effective_lines is not None


def figures_of(summary: Summary) -> list[tuple[Text, str]]:
    levels = []
    if summary.setup.mode.levels_rise and summary.level_reached:
        levels.append((_("Level reached"), str(summary.level_reached)))
    if _has_effective_lines(summary):
        levels.append((_("Effective rows"), figures.number(summary.effective_lines or 0)))
    return [
        (_("Time"), figures.clock(summary.time_ms, 3)),
        (_("Score"), figures.number(summary.score)),
        (_("Rows"), figures.number(summary.lines)),
        *levels,
        (_("Pieces a second"), figures.decimal(summary.pieces_per_second, 2)),
        (_("Keys a piece"), figures.decimal(summary.keys_per_piece, 2)),
        (_("Attack a minute"), figures.decimal(summary.attack_per_minute, 1)),
        (_("Pieces"), figures.number(summary.pieces)),
        (_("Best combo"), str(summary.best_combo)),
        (_("Extra presses"), "–" if summary.extra_presses is None else figures.number(summary.extra_presses)),
    ]


def curve(pace: list[Point], end_ms: int) -> list[Point]:
    return [(0, 0), *pace, (end_ms, pace[-1][1])] if pace else []


def pace_card(summary: Summary, other: list[Point], legend: Text) -> Node | None:
    """`other` is a `curve` to set beside the game's own, if there is one, and `legend` says whose."""
    mine, goal = curve(summary.pace, summary.time_ms), summary.goal
    if not (mine or other):
        return None
    shown = legend if other else None
    label = joined(" ", [_("{measure} over time.", measure=goal.measure), shown])
    plot = chart(
        label, mine or [(0, 0), (summary.time_ms, 0)], figures.clock, goal.written, other=other, legend=shown
    )
    return el(".card", section(_("Pace · {measure}", measure=goal.measure), plot))
