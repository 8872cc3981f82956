"""Our bot as a player.

It thinks about the next piece while its hands place this one, so it can move as soon as a piece spawns, at
any gravity. What it thinks about is fixed at moments of the game, never of the device, so where and when the
thinking is done can delay a move but not change it.
"""

from collections.abc import Callable
from typing import NamedTuple

from blockdrop.base.checks import check_choice
from blockdrop.base.jobs import Job
from blockdrop.bot.hands import STRIDE_MS, Hands, play_out
from blockdrop.bot.mind import Mind
from blockdrop.bot.pace import Pace, kept_up
from blockdrop.bot.position import Move, Position, observe
from blockdrop.bot.strengths import STRENGTHS, Strength, with_errors
from blockdrop.bot.taps import Tap, plan
from blockdrop.core.pieces import WIDTH
from blockdrop.core.randomness import draw
from blockdrop.play.contest import Contest
from blockdrop.play.engine import Engine
from blockdrop.play.falling import FallingPiece
from blockdrop.play.inputs import Aim, Input
from blockdrop.play.setup import Setup
from blockdrop.replay.drivers import Steered
from blockdrop.replay.recording import Recording
from blockdrop.replay.replay import Replay

_ERRORS = 100  # the first seat's stream of chance, well clear of the engine's
_ENOUGH_PREVIEWS = 3  # with fewer, it waits to see the newest before it thinks
_CALM_HEIGHT = 13  # up to here, garbage that rises under the stack is no reason to think again
_WARY_HEIGHT = 10  # the same for a wary bot, which also counts garbage that has only just been sent

FRESH_MS = 60_000  # of each round, before a bot that tires begins to
_MS_A_MISDROP = 3000  # after that, it misdrops one more piece in a hundred for each of these
# By seat. Few bots go for the top, as that would gang up on a beginner.
_AIMS: tuple[Aim, ...] = ("anyone", "anyone", "attackers", "anyone", "top", "attackers", "anyone", "top")


class Habits(NamedTuple):
    """What sets a bot apart from other bots of ours in its match.

    Equal bots with the same pieces would be mirror images, and strong ones hardly ever top each other out.
    """

    twins: tuple[int, ...] = ()  # the seats of its strength, with its own. Each opens with another move
    tires: bool = False
    aim: Aim = "anyone"
    lag: float = 0  # its first drop comes so much of a piece's time late, or a room of bots would drop as one


_NO_HABITS = Habits()


class BotPlayer(Hands):
    def __init__(
        self,
        seat: int,
        strength: int,
        seed: int,
        habits: Habits = _NO_HABITS,
        *,
        mind: Mind | None = None,
        pace: Pace | None = None,
    ) -> None:
        """`mind` and `pace` replace its strength's."""
        check_choice("strength", strength, STRENGTHS)
        self._strength = STRENGTHS[strength]
        super().__init__(seat, mind or self._strength.mind, pace or self._strength.pace)
        self._seed, self._habits = seed, habits
        self._position: Position | None = None  # the one being thought about

    def offload(self, elsewhere: Callable[[Mind], Mind]) -> None:
        self.mind = elsewhere(self.mind)

    def act(self, game: Steered, contest: Contest) -> None:
        if contest.aim_of(self.seat) != self._habits.aim:
            game.apply(self.seat, Input(contest.time, "aim", self._habits.aim))
        super().act(game, contest)

    def _begin_turn(self, well: Engine, falling: FallingPiece) -> int:
        position = observe(well)
        assert position, "a turn begins with a piece in play"
        if not well.playfield.pieces:
            self._drop_at += int(self._habits.lag * self.pace.piece_ms)
        foresaw = self._foresaw(position)
        if not foresaw:
            self._position = self._ask(well).position
        wait = self._wait(well, falling, surprised=not foresaw and self._thinks_ahead(well))
        if len(position.letters) == 1 and position.may_hold and self._strength.holds:
            self._taps.append(Tap(well.time + wait, "hold"))  # with no previews, only a full hold is a choice
        return wait

    def _thinks_ahead(self, well: Engine) -> bool:
        return well.rules.previews >= _ENOUGH_PREVIEWS

    def _wait(self, well: Engine, falling: FallingPiece, *, surprised: bool) -> int:
        """From a spawn to the first tap, which has to come before the piece locks by itself."""
        first_look, reaction = self.pace.first_look_ms, self.pace.reaction_ms
        if falling.sinks:
            return min(first_look if surprised else reaction, falling.lock_delay_ms // 2)
        if surprised:
            return min(first_look, falling.lock_delay_ms - 1)
        return min(reaction, falling.falls_at() - well.time - 1)

    def _foresaw(self, position: Position) -> bool:
        """Whether this is the position it has been thinking about, give or take some garbage beneath."""
        expected = self._position
        if expected is None or expected.in_play or expected.sinks != position.sinks:
            return False
        choices = 1 + position.mobility.rules.has_hold
        if sorted(expected.letters[:choices]) != sorted(position.letters[:choices]):
            return False
        risen = position.board.height - expected.board.height
        if risen < 0 or position.board.bits >> risen * WIDTH != expected.board.bits:
            return False
        if expected.dig_rows:
            return True
        if self._strength.is_wary and (risen or position.incoming > expected.incoming):
            return position.board.height + position.incoming <= _WARY_HEIGHT
        return not risen or position.board.height <= _CALM_HEIGHT

    def _settle(self, well: Engine) -> list[Tap]:
        assert self._position, "it is only ever due after a thought"
        board, moves = well.playfield.board, self._moves
        # A piece that was meant for the floor may now have a hole under it.
        if risen := board.height - self._position.board.height:
            moves = [Move(board.dropped(piece.moved(0, risen)), spin) for piece, spin in moves]
        move, taps = plan(well, self._as_played(moves, well), self.pace, self._drop_at)
        if move and self._thinks_ahead(well):
            self._position = self._ask(well, after=move).position
        return taps

    def form(self, well: Engine) -> Strength:
        """How well it plays its present piece."""
        own = self._strength
        tiredness = max(0, well.time - FRESH_MS) // _MS_A_MISDROP if self._habits.tires else 0
        return own._replace(misdrops=own.misdrops + tiredness) if tiredness else own

    def _as_played(self, moves: list[Move], well: Engine) -> list[Move]:
        """In the order that they will be tried."""
        twins, seed, pieces = self._habits.twins, well.setup.seed, well.playfield.pieces
        if not pieces and twins and (opening := (twins.index(self.seat) + seed + 1) % len(twins)):
            return moves[opening:] + moves[:opening]
        return with_errors(moves, self.form(well), draw(self._seed ^ seed, _ERRORS + self.seat, pieces, 100))


def bots_of(setup: Setup, pace: Pace | None = None, *, tires: bool = True) -> list[BotPlayer]:
    """One for each seat that our bot has. A match that measures has a stated end, so nobody `tires` in it."""
    bots, pps = [], setup.mode.rivals_pace
    for seat, each in enumerate(setup.seats):
        if each.strength:
            mind, own_pace = None, pace
            if pps and seat:  # the rivals share one worker
                own_pace = kept_up(pps)
                mind = STRENGTHS[each.strength].mind.within(own_pace.piece_ms // (len(setup.seats) - 1))
            habits = _habits(setup, seat, each.strength, tires)
            bots.append(BotPlayer(seat, each.strength, setup.seed, habits, mind=mind, pace=own_pace))
    return bots


def _habits(setup: Setup, seat: int, strength: int, may_tire: bool) -> Habits:
    twins = tuple([other for other, each in enumerate(setup.seats) if each.strength == strength])
    if not setup.mode.has_rounds:  # the rising floor ends a free-for-all, so nobody need tire
        return Habits(twins, aim=_AIMS[seat], lag=seat / len(setup.seats))
    has_met_its_match = len(twins) > 1 or any((each.strength or 0) > strength for each in setup.seats)
    return Habits(twins, tires=may_tire and has_met_its_match)


def play(
    setup: Setup, *, max_pieces: int | None = None, on_piece: Callable[[Recording], None] | None = None
) -> Recording:
    """A whole game of the bots in its seats, as fast as it can be thought."""
    recording = Recording(setup, origin="bot")
    play_out(recording, bots_of(setup), max_pieces=max_pieces, on_piece=on_piece)
    return recording


def rest_of(contest: Contest) -> Job[Replay]:
    """What our bots would add to each log, were they left to finish this game. `catch_up` plays it.

    Somebody is waiting for the result, so they all look only as far ahead as the second strength does.
    """
    recording = Recording(contest.setup)
    recording.contest = contest = contest.copy()
    for bot in bots_of(contest.setup):
        bot.mind = STRENGTHS[min(2, contest.setup.seats[bot.seat].strength or 1)].mind
        recording.seat(bot)
    left = contest.places.count(None)
    while not contest.is_over:
        progress = 1 - contest.places.count(None) / left
        for driver in recording.drivers:
            while driver.think(contest):
                yield progress
        recording.advance_to(contest.time + STRIDE_MS)
        contest.take_events()
        yield progress
    return recording.replay()
