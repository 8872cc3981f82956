"""How fast a bot's hands are."""

from typing import NamedTuple

from blockdrop.base.checks import refuse

USUAL_PPS = 2.3  # pieces a second, of a bot that has no pace of its own
SLOWEST_PPS, FASTEST_PPS = 0.1, 50


class Pace(NamedTuple):
    piece_ms: int  # from one lock to the next, apart from any pause for a clear
    reaction_ms: int  # from a spawn to the first tap
    tap_ms: int
    first_look_ms: int = 420  # in place of the reaction, at a position that was not foreseen
    is_steady: bool = False  # whether a piece that locks early is made up for
    catches_up: bool = False  # whether one that locks late is too, so that the average holds


AT_ONCE = Pace(0, 0, 0, 0)
_NIMBLE = Pace(440, 60, 45)


def steady(piece_ms: int) -> Pace:
    """Nimble hands, which are sped up if they must be, and otherwise wait before each drop."""
    reaction, tap, first_look = (min(ms, ms * piece_ms // _NIMBLE.piece_ms) for ms in _NIMBLE[1:4])
    return Pace(piece_ms, reaction, tap, first_look, is_steady=True)


def at_rate(pps: float) -> Pace:
    if type(pps) not in (int, float) or not SLOWEST_PPS <= pps <= FASTEST_PPS:
        raise refuse("pps", f"a number from {SLOWEST_PPS} to {FASTEST_PPS}", pps)
    return steady(round(1000 / pps))


def kept_up(pps: float) -> Pace:
    """So many pieces each second of play, pauses for clears and slow thoughts included."""
    return at_rate(pps)._replace(catches_up=True)
