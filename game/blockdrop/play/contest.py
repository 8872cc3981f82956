"""A game at one moment: the well of each seat, and how they stand. Playing alone is the case of one seat.

Nothing passes between the wells here. In play, `Recording` has the referee do that.
"""

from typing import Any

from blockdrop.base.copying import shallow_copy
from blockdrop.play import referee
from blockdrop.play.contestant import Contestant
from blockdrop.play.engine import Engine
from blockdrop.play.events import Event
from blockdrop.play.falling import NEVER
from blockdrop.play.inputs import Aim, Input
from blockdrop.play.rankings import Status
from blockdrop.play.setup import Setup


class Contest:
    wells: list[Engine]  # by seat, of the present round
    status: Status  # the lead seat's. In a free-for-all, the others may play on after it has lost
    is_over: bool
    next_round_at: int | None  # during a break

    def __init__(self, setup: Setup) -> None:
        self.setup, self.lead, self.is_match = setup, setup.lead, setup.is_match
        self.contestants = [Contestant(setup, seat) for seat in range(len(setup.seats))]
        self.on_the_clock = self.contestants  # in a room, the others move on only as their logs arrive
        self.standings = referee.opening_standings(len(setup.seats))
        self.time = 0  # through all rounds and their breaks. It stands still once the game is over
        self._judged: object = None
        self.advance_to(0)

    # How it stands

    @property
    def lead_well(self) -> Engine:
        return self.wells[self.lead]

    @property
    def wins(self) -> tuple[int, ...] | None:
        """The rounds that each seat has won, if there are rounds."""
        return self.standings.wins if self.is_match and self.setup.mode.has_rounds else None

    @property
    def places(self) -> tuple[int | None, ...]:
        return self.standings.places

    @property
    def losers(self) -> tuple[int, ...]:
        """Of the round that has just ended."""
        return self.standings.losers

    @property
    def break_left_ms(self) -> int:
        """Until the next round; 0 in play."""
        return max(0, (self.next_round_at or 0) - self.time)

    @property
    def is_brief(self) -> bool:
        """If so, restarting needs no asking, and a game that is given up is not kept."""
        return not self.is_match and self.lead_well.playfield.goal.is_brief

    @property
    def most_attacks_waiting(self) -> int:
        return max([len(well.playfield.incoming.attacks) for well in self.wells])

    def status_of(self, seat: int) -> Status:
        if not self.is_match:
            return self.wells[seat].status
        place = self.standings.places[seat]
        return "playing" if place is None else "won" if place == 1 else "lost"

    def rounds_of(self, seat: int) -> tuple[int, int] | None:
        """The seat's wins, and then its best rival's."""
        wins = self.wins
        return (wins[seat], max([wins[rival] for rival in self.setup.rivals_of(seat)])) if wins else None

    def targets(self) -> list[int | None]:
        """By seat: whom it would attack now. A seat that is out has no target."""
        picked = referee.targets(self.setup, self.contestants, self.time)
        return [
            each if well.status == "playing" else None for each, well in zip(picked, self.wells, strict=True)
        ]

    def aim_of(self, seat: int) -> Aim:
        return self.contestants[seat].aim

    def attacker_of(self, seat: int) -> int | None:
        """Who last sent it garbage, and so has knocked it out if it is out."""
        return self.contestants[seat].attacker

    def is_in_play(self, seat: int) -> bool:
        """Whether this seat's keys would act at the present millisecond."""
        contestant = self.contestants[seat]
        return contestant.well.status == "playing" and contestant.time == self.time

    def state(self) -> dict[str, Any]:
        """docs/api.md lists the keys."""
        if not self.is_match:
            return self.lead_well.state()
        targets = self.targets()
        states = [
            well.state() | {"seat": seat, "place": self.places[seat], "target": targets[seat]}
            for seat, well in enumerate(self.wells)
        ]
        own = states.pop(self.lead) | {"status": self.status, "time_ms": self.time, "opponents": states}
        if rounds := self.rounds_of(self.lead):
            return own | {
                "wins": list(rounds),
                "opponent": self.wells[self.setup.rivals_of(self.lead)[0]].state(),
            }
        return own | {"aim": self.aim_of(self.lead)}

    # Playing

    def next_due(self) -> int:
        """The next millisecond at which something happens by itself."""
        return self.next_round_at or min(NEVER, *[each.next_due() for each in self.contestants])

    def advance_to(self, time: int) -> None:
        for contestant in self.on_the_clock:
            contestant.advance_to(time)
        self.time = time
        judged = [(each.well, each.well.status, each.is_stopped) for each in self.contestants]
        if judged != self._judged:
            self._judged = judged
            self._judge()
        if self.is_over:
            self.time = self.standings.ended_at or 0

    def apply(self, seat: int, given: Input) -> None:
        """Only that seat's well moves on. `advance_to` then brings the others level, and judges them."""
        self.contestants[seat].apply(given)

    @property
    def has_events(self) -> bool:
        for well in self.wells:  # noqa: SIM110 - a generator costs more, and this is asked at every event
            if well.events:
                return True
        return False

    def take_events(self) -> list[list[Event]]:
        """A list for each seat."""
        return [well.take_events() for well in self.wells]

    def copy(self) -> "Contest":
        twin = shallow_copy(self)
        twin.on_the_clock = twin.contestants = [each.copy() for each in self.contestants]
        twin.wells, twin._judged = [each.well for each in twin.contestants], None
        return twin

    def after_the_break(self) -> "Contest":
        """During one: a copy, as it will be when the next round starts."""
        twin, start = self.copy(), Input(self.time + self.break_left_ms, "start_round")
        for contestant in twin.contestants:
            contestant.apply(start._replace(kind="stop_round"))
            contestant.apply(start)
        twin.advance_to(start.time)
        return twin

    def _judge(self) -> None:
        self._stand(referee.judge(self.setup, self.contestants, self.standings))

    def _stand(self, standings: referee.Standings) -> None:
        self.wells, self.standings = [each.well for each in self.contestants], standings
        self.status, self.next_round_at = self.status_of(self.lead), standings.next_round_at
        self.is_over = standings.ended_at is not None and self.next_round_at is None
