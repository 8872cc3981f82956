"""A match that measures bots against each other: nobody tires, and it has a stated end."""

from collections.abc import Mapping, Sequence

from blockdrop.base.checks import check_choice
from blockdrop.bot.guest import Guest, GuestPlayer
from blockdrop.bot.hands import STRIDE_MS, think_and_advance
from blockdrop.bot.mind import Forfeit
from blockdrop.bot.pace import USUAL_PPS, Pace, at_rate, steady
from blockdrop.bot.player import bots_of
from blockdrop.bot.strengths import STRENGTHS
from blockdrop.modes import BOT_BATTLE, BOT_FIGHT
from blockdrop.modes.fight import PPS
from blockdrop.play.events import Event, Locked
from blockdrop.play.falling import NEVER
from blockdrop.play.handicaps import USUAL_WINS
from blockdrop.play.inputs import Input
from blockdrop.play.seats import Seat, bot, guest
from blockdrop.play.setup import Setup
from blockdrop.replay.recording import Recording

MOST_PIECES = 2000  # of any side, over all rounds; the match is then a draw
# A bout sets every seat's pace by itself.
MATCH_OPTIONS = {each.name: each for each in BOT_FIGHT.options.values() if each.extra and each is not PPS}

Side = int | Guest  # one of our strengths, or someone else's bot


class Bout:
    def __init__(
        self,
        sides: Sequence[Side],
        rules: str,
        seed: int,
        pps: float | None = None,
        most_pieces: int = MOST_PIECES,
        options: Mapping[str, object] = {},
    ) -> None:
        """With no `pps`, a strength has its own pace, and a guest has that of the strongest of ours.

        `options` are the mode's. A match of more rounds may take more pieces, in proportion.
        """
        seats = tuple([guest(side.name) if isinstance(side, Guest) else bot(side) for side in sides])
        setup, shared = bout_setup(seats, rules, seed, options), None if pps is None else at_rate(pps)
        self.recording = Recording(setup, origin="bot")
        self.contest = self.recording.contest
        self.recording.seat(*bots_of(setup, shared, tires=False))
        for seat, side in enumerate(sides):
            if isinstance(side, Guest):
                self.recording.seat(GuestPlayer(seat, side.mind, shared or guests_pace(setup)))
        self.pieces, self.attack = [0] * len(seats), [0] * len(seats)
        self.forfeits: dict[int, Forfeit] = {}  # by seat, in the order in which they came
        self._most_pieces = most_pieces * max(USUAL_WINS, setup.mode.rounds_to_win) // USUAL_WINS

    @property
    def forfeit(self) -> Forfeit | None:
        """The first."""
        return next(iter(self.forfeits.values()), None)

    @property
    def is_over(self) -> bool:
        return self.winner is not None or max(self.pieces) >= self._most_pieces

    @property
    def rounds(self) -> tuple[int, ...]:
        """Won, by seat."""
        return self.contest.standings.wins

    @property
    def places(self) -> list[int | None]:
        """A forfeit of a match in rounds loses all of it."""
        if self.forfeit and self.contest.setup.mode.has_rounds:
            return [1 + (seat in self.forfeits) for seat in range(len(self.pieces))]
        return list(self.contest.places)

    @property
    def winner(self) -> int | None:
        """A seat. None for a draw, and until it is over."""
        return next((seat for seat, place in enumerate(self.places) if place == 1), None)

    def stride(self, until: int = NEVER) -> list[list[Event]]:
        """Play on a little, but not past `until`. Returns each seat's events."""
        try:
            think_and_advance(self.recording, min(until, self.contest.time + STRIDE_MS))
        except Forfeit as forfeit:
            self.forfeits[forfeit.seat] = forfeit
            if not self.contest.setup.mode.has_rounds:  # the others play on
                self.recording.apply(forfeit.seat, Input(self.contest.time, "resign"))
        return self.take_events()

    def take_events(self) -> list[list[Event]]:
        """The counts are up to date after this."""
        events = self.recording.take_events()
        for seat, own in enumerate(events):
            clears = [event.clear for event in own if type(event) is Locked]
            self.pieces[seat] += len(clears)
            self.attack[seat] += sum(clear.attack for clear in clears)
        return events


def bout_setup(seats: tuple[Seat, ...], rules: str, seed: int, options: Mapping[str, object] = {}) -> Setup:
    """Two have a fight, and more a free-for-all."""
    for seat in seats:
        seat.check()
    for name in options:
        check_choice("an option", name, MATCH_OPTIONS)
    mode = BOT_FIGHT(**options) if len(seats) == 2 else BOT_BATTLE(players=len(seats), **options)
    return Setup(rules, mode.setting("strength", seats[1].strength or mode.strength), seed, seats).checked()


def guests_pace(setup: Setup) -> Pace:
    strength = max([seat.strength or 0 for seat in setup.seats])
    return steady(STRENGTHS[strength].pace.piece_ms) if strength else at_rate(USUAL_PPS)
