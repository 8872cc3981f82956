"""The result of a game, for one seat: as a value, and as the statistics that are printed and stored."""

from typing import Any, NamedTuple

from blockdrop.base.checks import check_choice, check_switch, check_whole
from blockdrop.base.errors import PlayerError
from blockdrop.play.goals import Goal
from blockdrop.play.rankings import Outcome, Status
from blockdrop.play.seats import WATCHER, Seat, seat_of
from blockdrop.play.setup import Setup
from blockdrop.replay import old_versions
from blockdrop.replay.envelope import newer
from blockdrop.replay.recording import Recording
from blockdrop.replay.replay import MAX_PLAYED_AT, Origin
from blockdrop.replay.tally import Point, ratio

LARGEST = 2**53  # that JavaScript holds exactly
_MOST_ITEMS = 200  # of the clears or the pace


class Summary(NamedTuple):
    setup: Setup  # without its position, or any handling or handicap
    origin: Origin
    played_at: int
    status: Status  # a game that was won and kept going stays won
    kept_going: bool
    time_ms: int
    score: int
    lines: int
    pieces: int
    pieces_per_second: float
    keys_per_piece: float
    attack_per_minute: float
    best_combo: int
    clears: dict[str, int]
    extra_presses: int | None  # None in a gesture game, and where no piece can be moved in the air
    wins: tuple[int, int] | None  # in a match: this seat's rounds, then its best rival's
    pace: list[Point]
    # A game that an earlier release stored may lack these.
    level_reached: int | None = None
    effective_lines: int | None = None
    place: int | None = None  # from 1, in a free-for-all or a match of three or more
    # Only of a room's game, by seat.
    winner: int | None = None
    left: tuple[int, ...] = ()  # before the end

    @property
    def goal(self) -> Goal:
        return self.setup.mode.to_win()

    @property
    def outcome(self) -> Outcome:
        progressed_at, progress = self.pace[-1] if self.pace else (0, 0)
        return Outcome(self.status, self.time_ms, self.score, progress, progressed_at)


_FIGURES = Summary._fields[Summary._fields.index("origin") + 1 : Summary._fields.index("winner")]


def summarise(recording: Recording, seat: int | None = None) -> Summary:
    """Of the game so far, for a person's seat or the lead's. Waiting events are counted, and left waiting."""
    contest, setup = recording.contest, recording.contest.setup
    seat = contest.lead if seat is None else seat
    well, tally, contestant = contest.wells[seat], recording.tallies[seat].copy(), contest.contestants[seat]
    tally.count(well.events)
    status = contest.status_of(seat)
    has_won = tally.winning_score is not None and not setup.is_match  # in a match, that was only a round
    seats = tuple([Seat(each.kind, each.name, each.strength, id=each.id) for each in setup.seats])
    bare = Setup(setup.rules, setup.mode, setup.seed, seats, script=setup.script, room_seat=setup.room_seat)
    return Summary(
        setup=bare._replace(unused_options=setup.unused_options),
        origin=recording.origin,
        played_at=recording.played_at,
        status="won" if has_won else status,
        kept_going=has_won and status != "won",
        time_ms=contest.time if status == "playing" else contestant.time,
        score=tally.score,
        lines=tally.lines,
        pieces=tally.pieces,
        pieces_per_second=ratio(tally.pieces * 1000, contestant.played_ms),
        keys_per_piece=ratio(tally.keys, tally.pieces),
        attack_per_minute=ratio(tally.attack * 60_000, contestant.played_ms),
        best_combo=tally.best_combo,
        clears=tally.clears,
        extra_presses=tally.extra_presses if recording.has_finesse else None,
        wins=contest.rounds_of(seat),
        pace=tally.pace,
        level_reached=well.playfield.level,
        effective_lines=tally.effective_lines,
        place=None if setup.mode.has_rounds and len(seats) <= 2 else contest.places[seat],
        winner=contest.standings.winner if setup.is_online else None,
        left=tuple([each.seat for each in contest.contestants if each.has_left]) if setup.is_online else (),
    )


def statistics(summary: Summary) -> dict[str, Any]:
    """Ready for JSON. docs/api.md lists the keys."""
    setup = summary.setup
    room = {
        "room_seat": setup.room_seat,
        "watched": setup.is_watched,
        "winner": summary.winner,
        "left": [*summary.left],
    }
    return {
        **old_versions.fields_of(setup, summary.origin),
        "options": setup.mode.undated().values,
        "seats": [{"kind": seat.kind, "name": seat.name, "strength": seat.strength} for seat in setup.seats],
        **{name: getattr(summary, name) for name in _FIGURES},
        **summary.goal.facts(summary.outcome.progress),
        **({"script": setup.script} if setup.script else {}),
        **(room if setup.is_online else {}),
    }


def read_statistics(data: dict[str, Any]) -> Summary:
    """Of any version. What no game could have written raises ValueError, or makes this stumble."""
    summary = Summary(*_game_of(data), **{name: data[name] for name in _FIGURES if name in data})
    check_choice("status", summary.status, ("playing", "won", "lost"))
    check_switch("kept_going", summary.kept_going)
    check_whole("played_at", summary.played_at, 0, MAX_PLAYED_AT)
    pace = [(time, progress) for time, progress in summary.pace]
    wins = None if summary.wins is None else (summary.wins[0], summary.wins[1])
    optional = (summary.extra_presses, summary.level_reached, summary.effective_lines, summary.place)
    counts = [summary.time_ms, summary.score, summary.lines, summary.pieces, summary.best_combo]
    counts += [*(count for count in optional if count is not None), *(wins or ())]
    counts += [*summary.clears.values(), *(value for point in pace for value in point)]
    rates = (summary.pieces_per_second, summary.keys_per_piece, summary.attack_per_minute)
    if not (
        max(len(pace), len(summary.clears)) <= _MOST_ITEMS
        and all(type(count) is int and 0 <= count < LARGEST for count in counts)
        and all(type(rate) in (int, float) and 0 <= rate < LARGEST for rate in rates)
    ):
        raise ValueError("figures that no game has")
    winner, left = data.get("winner"), tuple(data.get("left", ()))
    for seat in left if winner is None else (winner, *left):
        check_whole("a seat", seat, 0, len(summary.setup.seats) - 1)
    return summary._replace(pace=pace, wins=wins, winner=winner, left=left)


def _game_of(data: dict[str, Any]) -> tuple[Setup, Origin]:
    try:
        seats = tuple(map(seat_of, data.get("seats", ())))
        setup, origin = old_versions.game_of(data, data.get("options", {}), seats)
        setup = setup._replace(room_seat=data.get("room_seat")).checked()
        return setup.with_lead(id=WATCHER) if data.get("watched") else setup, origin
    except PlayerError:
        if "options" in data:  # from version 2 on, a later release may add names and values
            raise newer() from None
        raise
