"""The public face of a match between two bots."""

from collections import deque
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from blockdrop.base.checks import check_choice, refuse
from blockdrop.base.errors import public
from blockdrop.game import Game, check_ms
from blockdrop.play.falling import NEVER
from blockdrop.play.seats import STRENGTHS
from blockdrop.play.told import MOST_EVENTS, TOLD, described

if TYPE_CHECKING:
    from blockdrop.bot.bout import Side

Bot = int | Callable[[Game], object]


class Match:
    """Versus between `a` and `b`, each a strength or a `choose` function. It starts at time 0."""

    @public
    def __init__(
        self, a: Bot, b: Bot, rules: str = "modern", seed: int = 0, pps: float | None = None
    ) -> None:
        from blockdrop.bot.bout import Bout  # late, as the page starts without it

        self._bout = Bout((_side("a", a), _side("b", b)), rules, seed, pps)
        self._events: deque[dict[str, Any]] = deque(maxlen=MOST_EVENTS)

    def tick(self, ms: int) -> None:
        """Let whole milliseconds pass. The clock waits while a bot thinks."""
        check_ms(ms)
        bout, contest = self._bout, self._bout.contest
        until = min(contest.time + ms, NEVER)
        while not bout.is_over and contest.time < until:
            by_side = enumerate(bout.stride(until))
            told = [
                described(event, contest.wells[side].rules)
                | {"side": side, "time_ms": contest.round_started_at + event.time}
                for side, events in by_side
                for event in events
                if type(event) in TOLD
            ]
            self._events += sorted(told, key=lambda each: each["time_ms"])

    def play(self) -> int | None:
        """To the end. Returns the winner, as `state()` has it."""
        self.tick(NEVER)
        return self._bout.winner

    def state(self) -> dict[str, Any]:
        """A fresh, JSON-ready description of the match."""
        bout = self._bout
        return {
            "over": bout.is_over,
            "winner": bout.winner,
            "rounds": list(bout.rounds),
            "forfeit": bout.forfeit and str(bout.forfeit),
            "time_ms": bout.contest.time,
            "wells": [well.state() for well in bout.contest.wells],
        }

    def events(self) -> list[dict[str, Any]]:
        """As `Game.events` gives them, each with its `side`."""
        told = list(self._events)
        self._events.clear()
        return told

    @public
    def replay(self) -> bytes:
        """The match so far, as the content of a `.blockdrop` file."""
        from blockdrop.replay.codec import encode

        return encode(self._bout.recording.replay())


def _side(argument: str, given: Bot) -> "Side":
    from blockdrop.bot.guest import Guest
    from blockdrop.guests.script import Script

    if callable(given):
        return Guest(argument.upper(), Script(given))
    if type(given) is not int:
        raise refuse(argument, "a strength or a function", given)
    check_choice(argument, given, STRENGTHS)
    return given
