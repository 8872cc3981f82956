"""A match of two as it is seen: from one of the seats, or from both on a shared screen."""

from collections.abc import Sequence
from functools import cache

from blockdrop.app import words
from blockdrop.app.stage import standings
from blockdrop.app.stage.charge import ramp_node
from blockdrop.app.stage.cues import has_won
from blockdrop.app.stage.scene import Plate, Scene, View
from blockdrop.app.stage.stage import Stage
from blockdrop.app.ui.nodes import Node, el
from blockdrop.play.contest import Contest
from blockdrop.play.events import Event
from blockdrop.play.goals import Readout
from blockdrop.play.setup import Setup
from blockdrop.text import _, figures


class Duel:
    def __init__(self, stage: Stage, setup: Setup, seats: Sequence[int], *, is_shared: bool) -> None:
        """`seats` are in the order of their views."""
        self._stage, self._setup, self._seats, self._is_shared = stage, setup, seats, is_shared
        self._names = {seat: words.seat_name(setup, seat) for seat in seats}
        self._flood_at = setup.mode.rise_interval(0)
        self._is_race, self._shows_rounds = not setup.mode.rivals, standings.shows_rounds(setup)
        self._score = cache(self._make_score)

    def around(self, scene: Scene, contest: Contest) -> Scene:
        """The same views, with how the match stands."""
        (first, second), (own, other) = scene, self._seats
        if self._is_shared:
            second = self._large(second, contest, other)
        elif self._is_race:
            to_go = standings.rows_to_go(contest, other)
            second = second._replace(note=standings.rivals_note(self._setup, other, None, to_go))
        return self._large(first, contest, own), second

    def react(self, contest: Contest, events: list[list[Event]], *, quietly: bool) -> None:
        if self._flood_at and not quietly:
            standings.tell_of_the_flood(self._stage.cues, events[self._seats[0]], self._flood_at)

    def _large(self, view: View, contest: Contest, seat: int) -> View:
        """People who share the screen have their rounds on a plate."""
        well, wins = contest.wells[seat], contest.rounds_of(seat)
        readout, plate, tally = view.readout, None, ramp_node(well)
        if wins is None:
            ms_left = standings.ms_to_the_flood(self._flood_at or 0, well.time)
            tally = el("dl.tally", standings.flood_row(ms_left))
        elif self._is_shared:
            goal = well.playfield.goal
            plate = Plate(self._names[seat], wins[0], self._setup.wins_needed(seat))
            readout = readout or Readout(goal.measure, goal.written(well.playfield.progress))
        elif not self._is_race:
            readout = self._score(seat, wins)
        elif self._shows_rounds:
            tally = el("dl.tally", standings.tally_row("records", figures.rounds(wins)))
        return view._replace(readout=readout, plate=plate, tally=tally, note=self._verdict(contest, seat))

    def _make_score(self, seat: int, wins: tuple[int, int]) -> Readout:
        return Readout(standings.WINS, figures.rounds(wins), wins[0] / self._setup.wins_needed(seat))

    def _verdict(self, contest: Contest, seat: int) -> Node | None:
        """Of the match, or else of the round that has just ended."""
        if not contest.losers:
            return None if contest.wells[seat].status == "playing" else standings.unjudged(contest, seat)
        setup, wins, winner = self._setup, contest.rounds_of(seat), contest.standings.winner
        small = figures.rounds(wins) if wins and (self._is_shared or winner is None) else None
        if winner is not None:
            verdict = words.ending(setup, contest.status, contest.rounds_of(contest.lead))
            has_left = contest.contestants[1 - winner].has_left
            detail = words.departure(setup, 1 - winner) if has_left else small
        elif self._is_shared and len(contest.losers) == 1:
            verdict, detail = _("Round lost") if seat in contest.losers else _("Round won"), small
        else:
            verdict, detail = words.round_ending(setup, contest.losers, seat), small
        kind = ".verdict.won" if has_won(contest, seat) else ".verdict"
        return el(kind, verdict, el("small", detail) if detail else None)
