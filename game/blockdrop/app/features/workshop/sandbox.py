"""The worker that runs a player's code. It is a new one for each run, and nothing it says is unpickled."""

from collections.abc import Callable

from blockdrop.app.page.outbox import Outbox
from blockdrop.app.workers.channel import Channel, WorkerLost
from blockdrop.base.jobs import Job, Waiting
from blockdrop.bot.mind import Forfeit, Turn
from blockdrop.bot.position import Move
from blockdrop.guests.wire import read_answer, read_mode_changes, read_moves
from blockdrop.play.scripted import Call, Changes, ScriptedWell
from blockdrop.text import _
from blockdrop.workshop import sandbox
from blockdrop.workshop.trial import Score, read_score

MOST_MEGABYTES = 256


class Sandbox:
    def __init__(self, out: Outbox) -> None:
        self.channel = Channel(out, "sandbox", most_megabytes=MOST_MEGABYTES)
        self._has_run_code = False

    def renew(self) -> None:
        """Start a clean worker for the next run. Stopping the old one is the only way to interrupt code."""
        if self._has_run_code or self.channel.state == "failed":
            self.channel.stop()
        self._has_run_code = False
        self.channel.start()

    def load(self, source: str, seat: int) -> Job[None]:
        read_answer((yield from self._ask(sandbox.load_bot, source, seat)))

    def mind(self, turn: Turn) -> Job[list[Move]]:
        """Of the bot that was loaded."""
        return read_moves((yield from self._ask(sandbox.choose, turn)))

    def try_out(self, source: str, seed: int, strength: int | None) -> Job[Score]:
        return read_score((yield from self._ask(sandbox.try_out, source, seed, strength)))

    def load_mode(self, source: str, seed: int) -> Job[None]:
        read_answer((yield from self._ask(sandbox.start_mode, source, seed)))

    def call(self, well: ScriptedWell, call: Call) -> Job[Changes]:
        """Of the mode that was loaded."""
        return read_mode_changes((yield from self._ask(sandbox.call_mode, well, call)))

    def _ask(self, function: Callable[..., Job[str]], *arguments: object) -> Job[str]:
        while self.channel.state == "starting":
            yield Waiting(0)
        if self.channel.state != "ready" and not self._has_run_code:
            raise Forfeit(_("This browser couldn't start the second Python that your code runs in."))
        self._has_run_code = True
        try:
            return (yield from self.channel.ask(function, *arguments))
        except WorkerLost:
            raise Forfeit(
                _("It crashed its Python. It may have run out of memory, or nested too many calls.")
            ) from None
