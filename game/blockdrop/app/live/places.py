"""Each seat's part in a match that has ended: the table of places, and the handicaps."""

from collections.abc import Sequence

from blockdrop.app import words
from blockdrop.app.stage.standings import LEFT, PLACE, SIGNS, WINS, knock_outs, place_badge
from blockdrop.app.ui.faces import with_face
from blockdrop.app.ui.nodes import Child, Node, el
from blockdrop.app.ui.widgets import table
from blockdrop.base.options import Choice
from blockdrop.play import handicaps
from blockdrop.play.contest import Contest
from blockdrop.play.setup import Setup
from blockdrop.replay.match_stats import Figures, total
from blockdrop.replay.recording import Recording
from blockdrop.text import Text, _, figures, joined

_NONE = "–"


def in_order(contest: Contest) -> list[int]:
    """In a game that was left early, those who were still in come first, with no place."""
    places, wins, contestants = contest.places, contest.standings.wins, contest.contestants
    return sorted(
        range(len(places)), key=lambda seat: (places[seat] or 0, -wins[seat], contestants[seat].has_left)
    )


def places_card(recording: Recording, kind: str) -> Node:
    assert recording.match_stats
    contest, setup = recording.contest, recording.contest.setup
    rounds = recording.match_stats.rounds(contest)
    rows: list[list[Child]] = []
    for seat in in_order(contest):
        place, name = (
            contest.places[seat],
            with_face(setup.seats[seat].strength, words.seat_name(setup, seat)),
        )
        named = _figures_of(contest, seat, total([each.sides[seat].figures for each in rounds]))
        cells: list[Child] = [
            place_badge(place) if place else _NONE,
            el("span", name, " ", el("span.note", LEFT)) if contest.contestants[seat].has_left else name,
            *[figure for _label, figure in named],
        ]
        is_own = seat == contest.lead and not setup.is_watched
        rows.append([el("span.own", cell) if is_own else cell for cell in cells])
    head = [PLACE, _("Name"), *[label for label, _figure in named]]
    return el(f".card.list.ranking.{kind}", table(head, rows))


def _figures_of(contest: Contest, seat: int, whole: Figures) -> list[tuple[Text, str]]:
    """The three that matter most in this game."""
    mode, contestant = contest.setup.mode, contest.contestants[seat]
    if not mode.has_rounds:
        return [
            (_("Time"), figures.clock(contestant.time)),
            (SIGNS["star"], str(len(knock_outs(contest, seat)))),
            (_("Attack"), figures.number(whole.attack)),
        ]
    wins = (WINS, str(contest.standings.wins[seat]))
    pace = (_("PPS"), figures.decimal(whole.pieces_per_second, 2))
    if mode.rivals:
        return [wins, pace, (_("APM"), figures.decimal(whole.attack_per_minute, 1))]
    results = map(contestant.result_of, range(contestant.round + 1))
    times = [each.time for each in results if each.status == "won"]
    return [wins, (_("Best"), figures.clock(min(times), 1) if times else _NONE), pace]


def uneven(setup: Setup, option: Choice[int], seats: Sequence[int]) -> Text | None:
    """A handicap, unless these seats all have the same. Of a crowd, it names only those who differ."""
    values = [
        setup.wins_needed(seat)
        if option is handicaps.WINS
        else getattr(setup.seats[seat].handicap, option.name)
        for seat in seats
    ]
    if len(set(values)) == 1:
        return None
    usual = max(values, key=values.count) if option is handicaps.WINS else option.default
    each = [
        _("{name}: {result}", name=words.seat_name(setup, seat), result=option.choices[value])
        for seat, value in zip(seats, values, strict=True)
        if len(seats) == 2 or value != usual
    ]
    return joined(" · ", [option.label, *each])


def handicap_notes(setup: Setup, seats: Sequence[int]) -> list[Node]:
    options = handicaps.options_for(has_garbage=bool(setup.mode.rivals))
    return [el("p.note", line) for option in options if (line := uneven(setup, option, seats))]
