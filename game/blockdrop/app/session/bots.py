"""The seats that bots steer. Ours think in the helper, or else in a share of each frame."""

from collections.abc import Callable, Sequence

from blockdrop.app.workers.pool import Workers
from blockdrop.bot.hands import Hands, advance
from blockdrop.play.falling import NEVER
from blockdrop.replay.recording import Recording

FRAME_SECONDS = 0.006  # of each frame; the bots think for as much of it as input and drawing leave
_MOST_FRAMES_UNFED = 3  # then the bots think anyway, or a slow device would never let them move


class Bots:
    def __init__(
        self, recording: Recording, players: Sequence[Hands], workers: Workers, stopwatch: Callable[[], float]
    ) -> None:
        self._recording, self._contest, self._stopwatch = recording, recording.contest, stopwatch
        self._players = players
        for player in players:
            if not self._contest.setup.seats[player.seat].is_guest:
                player.mind = workers.helper.doing(player.mind)
        self._are_alone = not self._contest.setup.has_person  # then the clock may wait for a thought
        self._frames_unfed, self._seconds_given = 0, 0.0

    @property
    def act_at(self) -> int:
        """On the game's clock. One that is still thinking can't act, but may be holding the clock up."""
        return min((bot.due for bot in self._players if bot.ready or self._are_alone), default=NEVER)

    @property
    def are_thinking_here(self) -> bool:
        return any(bot.is_thinking_here for bot in self._players)

    def advance_to(self, time: int) -> None:
        advance(self._recording, self._players, time, waits=self._are_alone)

    def think(self, spent: float) -> None:
        """With nobody playing there is no input to keep waiting, so the bots have more."""
        on_other_things = max(0, spent - self._seconds_given)  # with any overrun of the last thought
        seconds = 1.5 * FRAME_SECONDS if self._are_alone else FRAME_SECONDS - on_other_things
        self._seconds_given = max(0, seconds)
        if seconds <= 0 and self._frames_unfed < _MOST_FRAMES_UNFED:
            self._frames_unfed += 1
            return
        self._frames_unfed = 0
        until = self._stopwatch() + seconds
        for bot in self._players:
            while bot.think(self._contest) and self._stopwatch() < until:
                pass
