"""An imported game: its result, its report, and each round with what the self-check made of it."""

from collections.abc import Callable, Sequence
from functools import partial

from blockdrop.app import words
from blockdrop.app.features import match_report, replays
from blockdrop.app.features.tetrio.stored import own_seat, set_own_player
from blockdrop.app.screen import App, Screen
from blockdrop.app.ui.icons import icon
from blockdrop.app.ui.nodes import Child, Node, el
from blockdrop.app.ui.widgets import button, choices, entry, figure_list, listing, section
from blockdrop.base.jobs import Job
from blockdrop.replay.replay import Replay
from blockdrop.replay.tally import ratio
from blockdrop.tetrio.match import Match, Round, Side
from blockdrop.tetrio.modes import TITLE
from blockdrop.tetrio.replays import replay_of, statistics_of
from blockdrop.text import Text, _, figures, joined, ngettext, pgettext

NOT_OURS = _("TETR.IO is someone else's game. Block Drop only reads its files, on this device.")
NOT_MINE = pgettext("which name is yours", "Not mine")

_NOBODY = -1
_FIGURES = {
    "pieces": _("Pieces"),
    "lines": _("Rows"),
    "attack": _("Attack"),
    "sent": _("Garbage sent"),
    "garbage_cleared": _("Garbage cleared"),
}


class MatchScreen(Screen):
    name = "imported_match"

    def __init__(self, app: App, match: Match) -> None:
        super().__init__(app)
        self._match, self._followed = match, match.followed
        self.first_focus = "review" if self._followed else "back"
        self._look_from(own_seat(app.saves, match.players))

    def _look_from(self, own: int | None) -> None:
        """The player's own seat comes first."""
        match = self._match
        self._own = own
        self._players = sorted(match.players, key=lambda each: each != match.players[own or 0])
        self._names = [words.person_name(each.name, seat) for seat, each in enumerate(self._players)]
        self._replays: dict[tuple[int, ...], Replay] = {}  # the latest, by the numbers of its rounds
        self._report: Callable[[], Node] | None = None
        if self._followed and len(self._players) == 2:
            rounds, numbers = (
                statistics_of(self._followed, self._players),
                [each.number for each in self._followed],
            )
            self._report = match_report.of_rounds(
                rounds, numbers, self._names, partial(self._watch, self._followed)
            )

    def _with_replay(self, rounds: Sequence[Round], then: Callable[[Replay], object]) -> None:
        def making() -> Job[Replay]:
            if (key := tuple([each.number for each in rounds])) not in self._replays:
                job = replay_of(rounds, self._players, self._match.played_at, is_own=self._own is not None)
                self._replays = {key: (yield from job)}
            return self._replays[key]

        self.app.run(words.OPENING, making(), then)

    def _watch(self, rounds: Sequence[Round], at: int = 0) -> None:
        self._with_replay(rounds, partial(replays.show_viewer, self.app, at=at))

    def _choose_own(self, seat: int) -> None:
        if seat != _NOBODY or self._own is not None:
            set_own_player(self.app.saves, None if seat == _NOBODY else self._match.players[seat])

    def view(self) -> Node:
        if (own := own_seat(self.app.saves, self._match.players)) != self._own:
            self._look_from(own)
        rounds = section(_("Rounds"), el(".imported-list", listing(*map(self._row, self._match.rounds))))
        has_rows = len(self._players) == 2 or not self._followed
        return self.page(
            TITLE,
            el(".card.stacked.imported", *self._result(), self._check(), self._ways_in()),
            el(".columns", self._report(), rounds) if self._report else rounds if has_rows else None,
            self._whose(),
            el("p.note", NOT_OURS),
            kind="wide" if self._report else "",
        )

    def _result(self) -> list[Child]:
        match = self._match
        date = el("p.note", self.app.host.local_date(match.played_at)) if match.played_at else None
        if len(self._players) == 2:
            first, second = (match.wins[match.players.index(each)] for each in self._players)
            names = [el("span", name) for name in self._names]
            return [
                date,
                el(".scoreline", names[0], el("p.headline", figures.rounds((first, second))), names[1]),
            ]
        shown = [figure_list(_figures_alone(self._followed[0].sides[0]))] if self._followed else []
        return [date, el("p.headline", self._names[0]), *shown]

    def _check(self) -> Node:
        if not (count := len(self._match.rounds) - len(self._followed)):
            return el("p.note.checked", icon("tick"), _("Our playback agrees with the file's own figures."))
        left_out = ngettext(
            "{count} round is left out of the replay, the report and Review.",
            "{count} rounds are left out of the replay, the report and Review.",
            count,
        )
        return el("p.note.bad", left_out)

    def _ways_in(self) -> Child:
        if not (rounds := self._followed):
            return None
        review, share = (
            partial(self._with_replay, rounds, partial(route, self.app))
            for route in (replays.show_review, replays.show_share)
        )
        return el(
            ".row",
            button("review", _("Review"), review, "primary", "review"),
            button("replay", _("Replay"), partial(self._watch, rounds), "", "play"),
            button("share", _("Fumen"), share, "", "share"),
        )

    def _row(self, round: Round) -> Node:
        badge = el("span.badge", str(round.number))
        if not round.agrees:
            title, *lines = _why_not_shown(round)
            notes = [el("span.note", each) for each in lines]
            return el(".entry.astray", badge, el("span.words", el("strong", title), *notes))
        winners = [
            name for each, name in zip(self._players, self._names, strict=True) if round.is_won_by(each)
        ]
        title = _("Round to {player}", player=winners[0]) if winners else _("A draw")
        is_apart = all(each is not round for each in self._followed)
        line = joined(" · ", [figures.clock(round.ms), _("Other rules than the rest") if is_apart else None])
        return entry(f"watch-round-{round.number}", title, line, partial(self._watch, [round]), badge)

    def _whose(self) -> Node:
        names: dict[int, Child] = {
            seat: words.person_name(each.name, seat) for seat, each in enumerate(self._match.players)
        }
        label, own = _("Which name is yours?"), _NOBODY if self._own is None else self._own
        return section(
            label, el(".whose", choices("own", label, names | {_NOBODY: NOT_MINE}, own, self._choose_own))
        )


def _figures_alone(side: Side) -> list[tuple[Text, str]]:
    return [
        (_("Time"), figures.clock(side.ms, 3)),
        (_("Rows"), figures.number(side.figures.lines)),
        (_("Pieces"), figures.number(side.figures.pieces)),
        (_("Pieces a second"), figures.decimal(ratio(1000 * side.figures.pieces, side.ms), 2)),
    ]


def _why_not_shown(round: Round) -> list[Text]:
    """A title, and then the details."""
    if round.refusal:
        return [_("Not followed"), round.refusal]
    return [_("Disagrees with the file"), *[line for side in round.sides for line in _differences(side)]]


def _differences(side: Side) -> list[Text]:
    """One line for a player, if any figure of theirs disagrees."""
    each_figure = [
        # Translators: as in "Attack 42, not 44": what our playback came to, and what the file records.
        _(
            "{figure} {ours}, not {theirs}",
            figure=_FIGURES[name],
            ours=ours,
            theirs="–" if theirs is None else theirs,
        )
        for name, (ours, theirs) in side.differences.items()
    ]
    name = words.isolated(side.game.player.name)
    return [_("{name}: {result}", name=name, result=joined("; ", each_figure))] if each_figure else []
