"""A match that measures one bot against another: nobody tires, and it has a stated end."""

from blockdrop.bot.guest import Guest, GuestPlayer
from blockdrop.bot.hands import STRIDE_MS, Hands, think_and_advance
from blockdrop.bot.mind import Forfeit
from blockdrop.bot.pace import USUAL_PPS, Pace, at_rate, steady
from blockdrop.bot.player import bots_of
from blockdrop.bot.strengths import STRENGTHS
from blockdrop.modes import BOT_FIGHT
from blockdrop.play.events import Event, Locked
from blockdrop.play.falling import NEVER
from blockdrop.play.seats import Seat, bot, guest
from blockdrop.play.setup import Setup
from blockdrop.replay.recording import Recording

MOST_PIECES = 2000  # of either side, over all rounds; the match is then a draw

Side = int | Guest  # one of our strengths, or someone else's bot


class Bout:
    def __init__(
        self,
        sides: tuple[Side, Side],
        rules: str,
        seed: int,
        pps: float | None = None,
        most_pieces: int = MOST_PIECES,
    ) -> None:
        """With no `pps`, a strength has its own pace, and a guest has its rival's."""
        seats = tuple([guest(side.name) if isinstance(side, Guest) else bot(side) for side in sides])
        setup = bout_setup(seats, rules, seed)
        self.recording = Recording(setup, origin="bot")
        self.contest = self.recording.contest
        self.players = _players(setup, sides, pps)
        self.pieces, self.attack = [0, 0], [0, 0]  # by seat
        self.forfeit: Forfeit | None = None
        self._most_pieces = most_pieces

    @property
    def is_over(self) -> bool:
        has_run_out = max(self.pieces) >= self._most_pieces
        return self.contest.status != "playing" or self.forfeit is not None or has_run_out

    @property
    def rounds(self) -> tuple[int, int]:
        """Won, by seat."""
        return self.contest.wins or (0, 0)

    @property
    def winner(self) -> int | None:
        """A seat. None for a draw, and until it is over."""
        if self.forfeit:
            return 1 - self.forfeit.seat
        return {"won": 0, "lost": 1}.get(self.contest.status)

    def stride(self, until: int = NEVER) -> list[list[Event]]:
        """Play on a little, but not past `until`. Returns each seat's events."""
        try:
            think_and_advance(self.recording, self.players, min(until, self.contest.time + STRIDE_MS))
        except Forfeit as forfeit:
            self.forfeit = forfeit
        return self.take_events()

    def take_events(self) -> list[list[Event]]:
        """The counts are up to date after this."""
        events, attack = self.recording.take_events(), self.contest.wells[0].rules.attack
        for seat, own in enumerate(events):
            clears = [event.clear for event in own if type(event) is Locked]
            self.pieces[seat] += len(clears)
            self.attack[seat] += sum(map(attack.of, clears))
        return events


def bout_setup(seats: tuple[Seat, ...], rules: str, seed: int) -> Setup:
    for seat in seats:
        seat.check()
    mode = BOT_FIGHT(strength=seats[1].strength) if seats[1].strength else BOT_FIGHT()
    return Setup(rules, mode, seed, seats).checked()


def _players(setup: Setup, sides: tuple[Side, Side], pps: float | None) -> list[Hands]:
    shared = None if pps is None else at_rate(pps)
    players: list[Hands] = [*bots_of(setup, shared, tires=False)]
    for seat, side in enumerate(sides):
        if isinstance(side, Guest):
            players.append(
                GuestPlayer(seat, side.mind, shared or pace_against(setup.seats[1 - seat].strength))
            )
    return sorted(players, key=lambda each: each.seat)


def pace_against(strength: int | None) -> Pace:
    """A guest's, if its rival is that strength of ours, or isn't ours."""
    return steady(STRENGTHS[strength].pace.piece_ms) if strength else at_rate(USUAL_PPS)
