"""Our bot as a player.

It thinks about the next piece while its hands place this one, so it can move as soon as a piece spawns, at
any gravity. What it thinks about is fixed at moments of the game, never of the device, so where and when the
thinking is done can delay a move but not change it.
"""

from collections.abc import Callable

from blockdrop.base.checks import check_choice
from blockdrop.bot.duel import Rivalry
from blockdrop.bot.hands import Hands, play_out
from blockdrop.bot.mind import Mind
from blockdrop.bot.pace import Pace
from blockdrop.bot.position import Move, Position, observe
from blockdrop.bot.strengths import STRENGTHS, with_errors
from blockdrop.bot.taps import Tap, plan
from blockdrop.core.pieces import WIDTH
from blockdrop.core.randomness import draw
from blockdrop.play.engine import Engine
from blockdrop.play.falling import FallingPiece
from blockdrop.play.setup import Setup
from blockdrop.replay.recording import Recording

_ERRORS = 100  # the first seat's stream of chance, well clear of the engine's
_ENOUGH_PREVIEWS = 3  # with fewer, it waits to see the newest before it thinks
_CALM_HEIGHT = 13  # up to here, garbage that rises under the stack is no reason to think again


class BotPlayer(Hands):
    def __init__(
        self,
        seat: int,
        strength: int,
        seed: int,
        rivalry: Rivalry | None = None,
        *,
        mind: Mind | None = None,
        pace: Pace | None = None,
    ) -> None:
        """It has a `rivalry` if ours plays the other well too. `mind` and `pace` replace its strength's."""
        check_choice("strength", strength, STRENGTHS)
        self._strength = STRENGTHS[strength]
        super().__init__(seat, mind or self._strength.mind, pace or self._strength.pace)
        self._seed, self._rivalry = seed, rivalry
        self._position: Position | None = None  # the one being thought about

    def _begin_turn(self, well: Engine, falling: FallingPiece) -> int:
        position = observe(well)
        assert position, "a turn begins with a piece in play"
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
        return not risen or position.board.height <= _CALM_HEIGHT or bool(expected.dig_rows)

    def _settle(self, well: Engine) -> list[Tap]:
        assert self._position, "it is only ever due after a thought"
        board, moves = well.playfield.board, self._moves
        # A piece that was meant for the floor may now have a hole under it.
        if risen := board.height - self._position.board.height:
            moves = [Move(board.dropped(piece.moved(0, risen)), spin) for piece, spin in moves]
        roll = draw(self._seed ^ well.setup.seed, _ERRORS + self.seat, well.playfield.pieces, 100)
        form = self._rivalry.form(self.seat, well) if self._rivalry else self._strength
        move, taps = plan(well, with_errors(moves, form, roll), self.pace, self._drop_at)
        if move and self._thinks_ahead(well):
            self._position = self._ask(well, after=move).position
        return taps


def bots_of(setup: Setup, pace: Pace | None = None, *, tires: bool = True) -> list[BotPlayer]:
    """One for each seat that our bot has."""
    strengths = [seat.strength for seat in setup.seats]
    bots = []
    for seat, own in enumerate(strengths):
        if own is not None:
            rival = strengths[1 - seat] if len(strengths) > 1 else None
            rivalry = Rivalry(own, rival, tires) if rival else None
            bots.append(BotPlayer(seat, own, setup.seed, rivalry, pace=pace))
    return bots


def play(
    setup: Setup, *, max_pieces: int | None = None, on_piece: Callable[[Recording], None] | None = None
) -> Recording:
    """A whole game of the bots in its seats, as fast as it can be thought."""
    recording = Recording(setup, origin="bot")
    play_out(recording, bots_of(setup), max_pieces=max_pieces, on_piece=on_piece)
    return recording
