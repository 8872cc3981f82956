"""The public face of a match between bots."""

from collections import deque
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any

from blockdrop.base.checks import check_choice, refuse
from blockdrop.base.errors import public
from blockdrop.game import MOST_EVENTS, Game, check_ms
from blockdrop.play.falling import NEVER
from blockdrop.play.public_events import PUBLIC_EVENTS, described
from blockdrop.play.seats import MOST_SEATS, STRENGTHS

if TYPE_CHECKING:
    from blockdrop.bot.bout import Side

Bot = int | Callable[[Game], object]


class Match:
    """Versus between `a` and `b`, or a free-for-all of the bots in a list. It starts at time 0.

    A bot is a strength or a `choose` function.
    """

    @public
    def __init__(
        self,
        a: Bot | Sequence[Bot],
        b: Bot | None = None,
        rules: str = "modern",
        seed: int = 0,
        pps: float | None = None,
        **options: object,
    ) -> None:
        """`options` are `wins`, `messiness` and `ramps`."""
        from blockdrop.bot.bout import Bout  # late, as the page starts without it

        self._bout = Bout(_sides(a, b), rules, seed, pps, options=options)
        self._events: deque[dict[str, Any]] = deque(maxlen=MOST_EVENTS)

    def tick(self, ms: int) -> None:
        """Let whole milliseconds pass. The clock waits while a bot thinks."""
        check_ms(ms)
        bout, contest = self._bout, self._bout.contest
        until = min(contest.time + ms, NEVER)
        while not bout.is_over and contest.time < until:
            by_side = enumerate(bout.stride(until))
            fresh = [
                described(event)
                | {"side": side, "time_ms": contest.contestants[side].round_started_at + event.time}
                for side, events in by_side
                for event in events
                if type(event) in PUBLIC_EVENTS
            ]
            self._events += sorted(fresh, key=lambda each: each["time_ms"])

    def play(self) -> int | None:
        """To the end. Returns the winner, as `state()` has it."""
        self.tick(NEVER)
        return self._bout.winner

    def state(self) -> dict[str, Any]:
        """A fresh, JSON-ready description of the match."""
        bout, sides = self._bout, range(len(self._bout.pieces))
        return {
            "over": bout.is_over,
            "winner": bout.winner,
            "rounds": list(bout.rounds),
            "places": bout.places,
            "forfeit": bout.forfeit and str(bout.forfeit),
            "forfeits": [str(bout.forfeits[side]) if side in bout.forfeits else None for side in sides],
            "time_ms": bout.contest.time,
            "wells": [well.state() for well in bout.contest.wells],
        }

    def events(self) -> list[dict[str, Any]]:
        """As `Game.events` gives them, each with its `side`."""
        events = list(self._events)
        self._events.clear()
        return events

    @public
    def replay(self) -> bytes:
        """The match so far, as the content of a `.blockdrop` file."""
        from blockdrop.replay.codec import encode

        return encode(self._bout.recording.replay())


def _sides(a: Bot | Sequence[Bot], b: Bot | None) -> "list[Side]":
    if not isinstance(a, list | tuple):
        return [_side("a", "A", a), _side("b", "B", b)]
    if not 2 <= len(a) <= MOST_SEATS:
        raise ValueError(f"a list must have from 2 to {MOST_SEATS} bots, not {len(a)}")
    if b is not None:
        raise refuse("b", "left out after a list of bots, and the other arguments given by name", b)
    return [_side(f"bot {side} of the list", "ABCDEFGH"[side], each) for side, each in enumerate(a)]


def _side(argument: str, name: str, given: object) -> "Side":
    from blockdrop.bot.guest import Guest
    from blockdrop.guests.script import Script

    if callable(given):
        return Guest(name, Script(given))
    if type(given) is not int:
        raise refuse(argument, "a strength or a function", given)
    check_choice(argument, given, STRENGTHS)
    return given
