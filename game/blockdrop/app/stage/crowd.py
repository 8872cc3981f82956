"""A match of three or more as one seat sees it: the others' small views, who attacks whom, and who is out."""

from collections.abc import Sequence
from functools import cache, lru_cache

from blockdrop.app import words
from blockdrop.app.stage import standings
from blockdrop.app.stage.charge import ramp_node
from blockdrop.app.stage.cues import QUAD, has_won
from blockdrop.app.stage.scene import Scene, View
from blockdrop.app.stage.stage import TENTH_MS, Stage
from blockdrop.app.stage.standings import LEFT, SIGNS, place_badge, sign, tally_row
from blockdrop.app.ui.faces import face
from blockdrop.app.ui.icons import icon
from blockdrop.app.ui.nodes import Node, el
from blockdrop.play.contest import Contest
from blockdrop.play.events import Ended, Event
from blockdrop.play.goals import Readout
from blockdrop.play.setup import Setup
from blockdrop.text import _, catalog, joined

# Translators: how many players have not been knocked out.
_STILL_IN = _("Still in")


class Crowd:
    """It looks at the wells only ten times a second, so that they add little to a key press."""

    def __init__(self, stage: Stage, setup: Setup, seats: Sequence[int]) -> None:
        """`seats` are in the order of their views, and it is seen from the first."""
        self._stage, self._setup, self._seats, self._seat = stage, setup, seats, seats[0]
        self._small = list(enumerate(seats))[1:]
        self._flood_at = setup.mode.rise_interval(0)
        self._is_race, self._shows_rounds = not setup.mode.rivals, standings.shows_rounds(setup)
        self._caption, self._rivals_note = cache(self._make_caption), cache(self._make_note)
        self._as_of: object = None
        self._resets = -1
        self._received: list[int] = []  # by seat: how many attacks it had had at the last look
        self._attackers = 0
        self._is_quiet = False
        self._views: Scene = ()
        self._readout: Readout | None = None
        self._tally: Node | None = None
        self._note: Node | None = None

    def around(self, large: Scene, contest: Contest) -> Scene:
        """The whole scene. The large view gets the figures of the match, and its seat's verdict."""
        (own,), aim = large, contest.aim_of(self._seat)
        has_ended = own.mood in ("won", "lost")
        tenth = contest.time // TENTH_MS
        as_of = (tenth, contest.standings, has_ended, aim, self._stage.resets, catalog.in_use.tag)
        if as_of != self._as_of:
            self._as_of = as_of
            self._look_at(contest)
        readout = self._readout or own.readout
        return (own._replace(readout=readout, tally=self._tally, note=self._note), *self._views)

    def show_move(self, contest: Contest, seat: int) -> None:
        """Brings a small view's stack and piece up to date, ahead of the next look."""
        number, well = self._seats.index(seat), contest.wells[seat]
        if number and self._views and (view := self._views[number - 1]).mood in ("calm", "danger"):
            fresh = self._stage.view_of(well, number, "small")
            if (fresh.rows, fresh.piece) != (view.rows, view.piece):
                view = view._replace(rows=fresh.rows, piece=fresh.piece)
                self._views = (*self._views[: number - 1], view, *self._views[number:])
                self._stage.views[number].show(view, 0)

    def _look_at(self, contest: Contest) -> None:
        own, language = self._seat, catalog.in_use.tag
        nobody: list[int | None] = [None] * len(self._seats)
        targets = nobody if self._is_race or contest.losers else contest.targets()
        beaten = standings.knock_outs(contest, own)
        views, places, has_rounds = [], contest.places, self._setup.mode.has_rounds
        for number, seat in self._small:
            caption = self._caption(
                seat, targets[own] == seat, targets[seat] == own, seat in beaten, language
            )
            view = self._stage.view_of(contest.wells[seat], number, "small", caption=caption)
            views.append(self._with_standing(view, contest, seat) if has_rounds or places[seat] else view)
        self._views, self._note = tuple(views), self._verdict(contest)
        wins = f"{contest.standings.wins[own]}/{self._setup.wins_needed(own)}" if self._shows_rounds else None
        if self._is_race:
            self._tally = _race_tally(_place_in_the_race(contest, own), wins, language)
            return
        self._readout = Readout(_STILL_IN, f"{_still_in(contest) or 1}/{len(self._seats)}")
        flood_ms = standings.ms_to_the_flood(self._flood_at, contest.time) if self._flood_at else None
        self._tally = _tally(targets.count(own), len(beaten), flood_ms, wins, language)
        if not self._flood_at and (grown := ramp_node(contest.wells[own])):
            self._tally = el(".slot", self._tally, grown)
        self._show_attacks(contest, targets.count(own))

    def _with_standing(self, view: View, contest: Contest, seat: int) -> View:
        place, has_left = contest.places[seat], contest.contestants[seat].has_left
        if place:
            note = el(".place.won" if place == 1 else ".place", place_badge(place))
            return view._replace(
                piece=None,
                mood="won" if place == 1 else "lost",
                garbage=(0, 0),
                charge=None,
                note=el(".rival-note", note, _badge("left")) if has_left else note,
            )
        if has_left:
            badge = "left"
        elif contest.losers and seat not in contest.losers:
            badge = "won"
        else:
            badge = "out" if view.mood == "lost" else ""
        wins = contest.standings.wins[seat] if self._shows_rounds else None
        note = self._rivals_note(seat, wins, standings.rows_to_go(contest, seat), badge, catalog.in_use.tag)
        return view._replace(note=note, garbage=(0, 0), charge=None) if badge else view._replace(note=note)

    def _make_note(
        self, seat: int, wins: int | None, to_go: int | None, badge: str, _language: object
    ) -> Node:
        return standings.rivals_note(self._setup, seat, wins, to_go, _badge(badge) if badge else None)

    def _make_caption(
        self, seat: int, is_target: bool, is_attacker: bool, is_beaten: bool, _language: object
    ) -> Node:
        """A tiny well has room only for its seat's number, or for two characters of a person's name."""
        shorts = [_shortened(each.name) for each in self._setup.seats]
        is_telling = shorts[seat] and shorts.count(shorts[seat]) == 1
        return el(
            ".tag.target" if is_target else ".tag",
            sign("sword") if is_attacker else sign("star") if is_beaten else None,
            face(self._setup.seats[seat].strength),
            el("span.name", words.seat_name(self._setup, seat)),
            el("span.number", shorts[seat] if is_telling else str(seat + 1), aria_hidden=True),
            sign("crosshair") if is_target else None,
        )

    def _show_attacks(self, contest: Contest, attackers: int) -> None:
        """Only those from and to the seat that it is seen from. After a jump in time, none is new."""
        before, self._received = self._received, [well.playfield.incoming.received for well in contest.wells]
        if self._resets == self._stage.resets and not self._is_quiet:
            for number, seat in enumerate(self._seats):
                sender = contest.attacker_of(seat)
                if (
                    self._received[seat] > before[seat]
                    and sender is not None
                    and self._seat in (seat, sender)
                ):
                    self._stage.cues.show_attack(self._seats.index(sender), number)
            if attackers > max(1, self._attackers):
                self._stage.cues.say(0, "attackers", joined(": ", [SIGNS["sword"], str(attackers)]))
        self._resets, self._attackers = self._stage.resets, attackers

    def react(self, contest: Contest, events: list[list[Event]], *, quietly: bool) -> None:
        self._is_quiet = quietly
        if quietly:
            return
        for _number, seat in self._small:
            if events[seat] and Ended in map(type, events[seat]) and standings.is_out(contest, seat):
                self._tell_knock_out(contest, seat)
        if self._flood_at:
            standings.tell_of_the_flood(self._stage.cues, events[self._seat], self._flood_at)

    def _tell_knock_out(self, contest: Contest, seat: int) -> None:
        cues, contestant = self._stage.cues, contest.contestants[seat]
        if contestant.result_of(contestant.round - 1).has_left:  # it has been told already
            return
        name = words.seat_name(self._setup, seat)
        news = words.departure(self._setup, seat) if contestant.has_left else _("{name} is out", name=name)
        if (
            seat in standings.knock_outs(contest, self._seat) and not contest.losers
        ):  # a verdict needs the room
            cues.proclaim(0, f"out {seat}", [_("Knock-out!"), news], "knock_out", QUAD)
        else:
            cues.sound("out")
            cues.say(0, f"out {seat}", news)
        if not contest.losers:
            cues.say(0, "still in", joined(": ", [_STILL_IN, str(_still_in(contest))]))

    def _verdict(self, contest: Contest) -> Node | None:
        """Of the seat that it is seen from: its place, or else how its round has ended."""
        setup, seat, winner = self._setup, self._seat, contest.standings.winner
        place, has_rounds = contest.places[seat], setup.mode.has_rounds
        if place == 1:
            return el(".verdict.won", words.winner(setup, seat))
        if place:
            is_told_how = winner is None or not has_rounds
            why = (
                standings.how_it_went_out(contest, seat) if is_told_how else words.winner(setup, winner or 0)
            )
            return el(".verdict", words.place_in(setup, place), el("small", why))
        if contest.losers:
            kind = ".verdict.won" if has_won(contest, seat) else ".verdict"
            return el(kind, words.round_ending(setup, contest.losers, seat))
        if has_rounds and standings.is_out(contest, seat) and not contest.contestants[seat].has_left:
            how = standings.how_it_went_out(contest, seat)
            return el(".verdict", words.OUT_OF_THE_ROUND, el("small", how))
        return standings.unjudged(contest, seat)


def _shortened(name: str) -> str:
    """A name such as "Player 47" is known by its number."""
    letters = "".join(filter(str.isalnum, name))
    return letters[-2:] if letters[-2:].isdigit() else letters[:2]


def _badge(kind: str) -> Node:
    if kind == "left":
        return el(".place.left", LEFT)
    if kind == "won":
        return el(".place.won", icon("tick"), role="img", aria_label=_("Round won"))
    return el(".place", icon("close"), role="img", aria_label=words.OUT_OF_THE_ROUND)


def _still_in(contest: Contest) -> int:
    round = contest.standings.round
    seats = [each for each in contest.contestants if not each.has_left]
    return sum([each.round < round or each.well.status != "lost" for each in seats])


def _place_in_the_race(contest: Contest, seat: int) -> int:
    """By the rows cleared in this round, among those who are still in it."""
    results = [each.result_of(contest.standings.round) for each in contest.contestants]
    order = [(each.status != "lost", each.progress) for each in results]
    return 1 + sum([other > order[seat] for other in order])


@lru_cache(maxsize=1)
def _tally(attackers: int, beaten: int, flood_ms: int | None, wins: str | None, _language: str) -> Node:
    """`flood_ms` is the time until the flood, if there is one."""
    return el(
        "dl.tally.of-a-fight",
        tally_row("sword", str(attackers), is_urgent=attackers > 1),
        tally_row("star", str(beaten)),
        None if flood_ms is None else standings.flood_row(flood_ms),
        tally_row("records", wins) if wins else None,
    )


@lru_cache(maxsize=1)
def _race_tally(place: int, wins: str | None, _language: str) -> Node:
    return el("dl.tally", tally_row("flag", place_badge(place)), tally_row("records", wins) if wins else None)
