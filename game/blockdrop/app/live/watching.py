"""Watching the others: once the player is out of the round or the match, or from the start with no seat."""

from blockdrop.app import words
from blockdrop.app.live.screen import LiveScreen
from blockdrop.app.stage import standings
from blockdrop.app.ui.nodes import Child, Node, el
from blockdrop.app.ui.widgets import stepper
from blockdrop.core.rules import RuleSet
from blockdrop.play.events import Event
from blockdrop.text import Text, _, joined

LAST_LOOK_MS = 2000  # at a well that is out, before another is shown


class WatchingScreen(LiveScreen):
    # A drop that comes too late lands on this, and does nothing.
    first_focus = "seat"

    _was_out = False

    def _while_watching(self) -> list[Child]:
        """The buttons under the choice of a well."""
        return []

    @property
    def _has_no_seat(self) -> bool:
        return self.contest.setup.is_online and not words.is_you(self.contest.setup, self.contest.lead)

    @property
    def _is_out(self) -> bool:
        """One who is out of a round is back in as soon as it is decided."""
        contest = self.contest
        if contest.losers and contest.standings.winner is None:
            return False
        return standings.is_out(contest, contest.lead)

    @property
    def _watched_seat(self) -> int:
        return self._views.large[0]

    def happened(self, events: list[list[Event]]) -> None:
        super().happened(events)
        if (
            events[self.contest.lead]
            and not self._was_out
            and self._is_out
            and len(self._standing_seats()) > 1
        ):
            self._was_out = True
            if not self._has_no_seat:
                self._tell_of_the_knock_out()

    def _tell_of_the_knock_out(self) -> None:
        contest = self.contest
        place = contest.places[contest.lead]
        news = words.OUT_OF_THE_ROUND if contest.setup.mode.has_rounds else _("Knocked out")
        self.app.out.send.sound("lose")
        self.app.out.send.announce(
            joined(". ", [news, words.place_in(contest.setup, place) if place else None])
        )

    def advance(self, ms: int) -> None:
        super().advance(ms)
        if self._was_out or not self.plays:
            self._follow_the_match()

    def enter(self) -> None:
        self._was_out = self._is_out
        if self._has_no_seat:
            self._watch(self._watched_seat)
        self._follow_the_match()
        super().enter()

    def _follow_the_match(self) -> None:
        """From a loser to whoever knocked them out, if that one is still in. The winner is seen last."""
        contest, seat, winner = self.contest, self._watched_seat, self.contest.standings.winner
        if winner is not None:
            if winner != seat and not self.plays:
                self._watch(winner)
        elif not (self._is_out or self._has_no_seat):
            self._come_back()
        elif (
            standings.is_out(contest, seat) and contest.time >= contest.contestants[seat].time + LAST_LOOK_MS
        ):
            standing, attacker = self._standing_seats(), contest.attacker_of(seat)
            if len(standing) > 1:
                self._watch(attacker if attacker is not None and attacker in standing else standing[0])

    def _standing_seats(self) -> list[int]:
        contest = self.contest
        seats = range(0 if contest.losers else len(contest.wells))
        return [seat for seat in seats if not standings.is_out(contest, seat)]

    def _come_back(self) -> None:
        self._was_out = False
        if not self.plays:
            self.layout, self.plays = "game", True
            self._look_from(self.contest.lead)

    def _watch(self, seat: int) -> None:
        self.layout, self.plays, self._guide = "tool", False, None
        self._look_from(seat)

    def _look_from(self, seat: int) -> None:
        self._views.look_from([seat])
        self._stage.reset()
        self._feel_the_game()
        self.app.redraw()

    def steered_rules(self) -> RuleSet | None:
        return super().steered_rules() if self.plays else None

    def watched(self) -> object:
        return super().watched() if self.plays else self.contest.standings

    def _own_standing(self) -> Text:
        setup, lead = self.contest.setup, self.contest.lead
        if self._has_no_seat:
            return words.WATCHING
        if place := self.contest.places[lead]:
            return _(
                "{name}: {result}", name=words.seat_name(setup, lead), result=standings.place_badge(place)
            )
        return words.OUT_OF_THE_ROUND if setup.mode.has_rounds else _("Knocked out")

    def view(self) -> Node | None:
        if self.plays:
            return super().view()
        contest, seat = self.contest, self._watched_seat
        is_break = contest.losers and contest.standings.winner is None
        present = [each.seat for each in contest.contestants if not each.has_left]
        seats = sorted({seat, *(present if is_break else self._standing_seats())})
        names = {each: words.seat_name(contest.setup, each) for each in seats}
        return el(
            ".dock.watching",
            el("h1", self._own_standing()),
            stepper("seat", _("Whose game"), names, seat, self._watch, wraps=True),
            el(".row", *self._while_watching()),
        )
