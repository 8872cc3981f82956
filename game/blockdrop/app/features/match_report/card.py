"""The report of a fight, for any two of its seats. It shows the whole match, or one round of it."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from blockdrop.app import words
from blockdrop.app.features import replays
from blockdrop.app.features.match_report.chart import Course, legend
from blockdrop.app.screen import App
from blockdrop.app.ui.faces import with_face
from blockdrop.app.ui.nodes import Child, Node, el
from blockdrop.app.ui.widgets import choices, stepper, track
from blockdrop.replay.match_stats import Figures, Round, total
from blockdrop.replay.recording import Recording
from blockdrop.text import Text, _, figures, joined, pgettext

_WHOLE_MATCH = 0  # in place of a round's number
_MOST_ROUNDS_IN_A_ROW = 15  # only draws make more, and then a stepper chooses
_MOST_ROUNDS_LISTED = 50
_STEPS = 50  # of the chart, by key or pad
_LEAD_IN_MS = 1000  # the replay opens playing, so it starts this much before the moment


class Player(NamedTuple):
    seat: int
    name: Text | str
    strength: int | None = None  # of our bot, for its face


class _Measure(NamedTuple):
    label: Text
    field: str  # of `Figures`
    decimals: int = 0
    is_a_merit: bool = True  # whether more is better
    prefix: str = ""

    def written(self, of: Figures) -> str:
        value = getattr(of, self.field)
        return self.prefix + (
            figures.decimal(value, self.decimals) if self.decimals else figures.number(value)
        )


_PACE = _Measure(_("Pieces a second"), "pieces_per_second", 2)
_ATTACK = _Measure(_("Attack a minute"), "attack_per_minute", 1)
# Translators: a figure that players know by these letters: attack plus garbage cleared, in 100 seconds.
_VS = _Measure(_("VS score"), "vs_score", 1)
_MEASURES = (
    _PACE,
    _ATTACK,
    _Measure(_("Attack a piece"), "attack_per_piece", 2),
    _VS,
    _Measure(_("Garbage sent"), "sent"),
    _Measure(pgettext("in a finished match", "Garbage taken"), "taken", is_a_merit=False),
    _Measure(_("Garbage cancelled"), "cancelled"),
    _Measure(_("Garbage cleared"), "cleared"),
    # Translators: counted in back-to-backs.
    _Measure(_("Longest chain"), "most_back_to_backs", prefix="×"),
    # Translators: the most rows of garbage sent in one burst.
    _Measure(_("Largest spike"), "largest_spike"),
)
# Translators: short for the VS score.
_IN_BRIEF = {_PACE: _("PPS"), _ATTACK: _("APM"), _VS: _("VS")}


class Report:
    def __init__(
        self,
        rounds: Sequence[Round],
        players: Sequence[Player],
        watch: Callable[[int], object],
        numbers: Sequence[int] = (),
    ) -> None:
        """`watch` opens the replay at a time on the match's clock. `numbers` are the rounds' own."""
        self._rounds, self._players, self._watch = rounds, players, watch
        self._numbers = numbers or range(1, len(rounds) + 1)
        self._list = self._list_of_rounds()
        self._show(_WHOLE_MATCH)

    def _show(self, number: int) -> None:
        """What a move along the chart leaves as it is, is made here."""
        shown = self._rounds[number - 1 : number] if number else self._rounds
        self._number, self._course = number, Course(shown)
        self._share: float | None = None  # of the way along the chart, once the player has moved there
        self._lanes = [
            self._course.lane(seat, with_face(strength, name), name) for seat, name, strength in self._players
        ]
        self._table = self._side_by_side(shown)

    def _use(self, text: str) -> None:
        """The slider gives its step. A tap gives "@" and how far across it was, and Enter just "@"."""
        if not text.startswith("@"):
            self._share = int(text) / _STEPS
        else:
            self._watch_from(min(max(float(text[1:]), 0), 1) if text[1:] else self._share or 0)

    def _watch_from(self, share: float) -> None:
        self._share = share
        time = self._course.time_at(share)
        round = self._course.round_at(time)
        self._watch(max(round.start, min(time, round.end) - _LEAD_IN_MS))

    def view(self, heading: Child = None) -> Node:
        return el(".slot", self.card(heading), self._list)

    def card(self, heading: Child = None) -> Node:
        return el("section.card.match-report", heading, self._round_chooser(), self._chart(), self._table)

    def _round_chooser(self) -> Child:
        count, label, whole = len(self._rounds), _("Round"), pgettext("every round", "All")
        if count == 1:
            return None
        if count > _MOST_ROUNDS_IN_A_ROW:
            near = range(max(1, self._number - 1), min(count, self._number + 1) + 1)
            names = {_WHOLE_MATCH: whole} | {
                number: _round_name(self._numbers[number - 1]) for number in near
            }
            return stepper("round", label, names, self._number, self._show)
        tabs: dict[int, Child] = {_WHOLE_MATCH: whole}
        tabs |= {number: str(name) for number, name in enumerate(self._numbers, 1)}
        return el(".round-tabs", choices("round", label, tabs, self._number, self._show))

    def _chart(self) -> Node:
        course, share = self._course, self._share
        moment = self._moment(share or 0)
        hint = _("Choose a moment to watch it.")
        step, said = round((share or 0) * _STEPS), joined(" · ", moment)
        control = track("moment", hint, (0, _STEPS), step, bool, aria_valuetext=said)._replace(
            handler=self._use
        )
        cursor = None if share is None else el("i.cursor", var_at=round(share, 4))
        ends = [figures.clock(time) for time in (course.start, course.start + course.ms)]
        return el(
            ".course",
            el(".lanes", *self._lanes, el(".slot", cursor), control, data_picks=""),
            el(".span", el("span", ends[0]), legend(), el("span", ends[1])),
            el("p.note", *[el("span", each) for each in ([hint] if share is None else moment)]),
        )

    def _moment(self, share: float) -> list[Text | str]:
        """In words. Its attacks are those since the step before, so that stepping along misses none."""
        course = self._course
        time, before = course.time_at(share), course.time_at(share - 1 / _STEPS)
        sides = [
            _(
                "{name}: height {height}, attack {attack}",
                name=name,
                height=course.height_at(seat, time),
                attack=course.attack_between(seat, before, time),
            )
            for seat, name, _strength in self._players
        ]
        return [figures.clock(time), *sides]

    def _side_by_side(self, rounds: Sequence[Round]) -> Node:
        both = [total([each.sides[player.seat].figures for each in rounds]) for player in self._players]
        names = [el("th", with_face(each.strength, each.name), scope="col") for each in self._players]
        won = [sum([each.winner == player.seat for each in rounds]) for player in self._players]
        is_scored = any(won) or len(self._rounds) > 1 or len(rounds[0].sides) == 2
        score = el("td", figures.rounds((won[0], won[1])) if is_scored else None)
        rows = [_compared(measure, both) for measure in _MEASURES]
        return el("table.head-to-head", el("thead", el("tr", names[0], score, names[1])), el("tbody", *rows))

    def _list_of_rounds(self) -> Child:
        if not 1 < len(self._rounds) <= _MOST_ROUNDS_LISTED:
            return None
        first, second = [
            el("th", with_face(each.strength, each.name), scope="col", colspan=len(_IN_BRIEF))
            for each in self._players
        ]
        rows = [self._round_in_brief(number, each) for number, each in enumerate(self._rounds, 1)]
        names = el("tr", first, el("th", _("Round"), scope="col", rowspan=2), second)
        short = [el("th", text, scope="col", title=measure.label) for measure, text in _IN_BRIEF.items()]
        head = el("thead", names, el("tr", *short, *short))
        return el("section.card.rounds", el("table", head, el("tbody", *rows)))

    def _round_in_brief(self, number: int, round: Round) -> Node:
        """An arrow points at its winner."""
        cells, arrows = [], []
        for seat, name, _strength in self._players:
            has_won, own = round.winner == seat, round.sides[seat].figures
            cells.append([el("td.ahead" if has_won else "td", each.written(own)) for each in _IN_BRIEF])
            label = _("Round to {player}", player=name)
            arrows.append(el("i.winner", role="img", aria_label=label) if has_won else el("i"))
        time = el("span.note", figures.clock(round.end - round.start))
        middle = el("span", arrows[0], el("strong", str(number)), " ", time, arrows[1])
        return el("tr", *cells[0], el("th", middle, scope="row"), *cells[1])


def _round_name(number: int) -> Text:
    return _("{name}: {result}", name=_("Round"), result=number)


def _compared(measure: _Measure, both: Sequence[Figures]) -> Node:
    """Each figure has a bar, and the better one stands out."""
    values, texts = [getattr(each, measure.field) for each in both], [measure.written(each) for each in both]
    best = None if texts[0] == texts[1] else (max if measure.is_a_merit else min)(values)
    first, second = [
        el("td.ahead" if value == best else "td", text, var_fill=round(value / (max(values) or 1), 2))
        for value, text in zip(values, texts, strict=True)
    ]
    return el("tr", first, el("th", measure.label, scope="row"), second)


def report_of(app: App, recording: Recording, seats: Sequence[int]) -> Report:
    """Of two seats of a match that has been played, or played back. The replay is seen from the first."""
    assert recording.match_stats
    setup, replay = recording.contest.setup, recording.replay()
    players = [Player(seat, words.seat_name(setup, seat), setup.seats[seat].strength) for seat in seats]
    rounds = recording.match_stats.rounds(recording.contest)
    return Report(rounds, players, lambda time: replays.show_viewer(app, replay, at=time, seat=seats[0]))
