"""A free-for-all in play, which is watched once the player is out."""

from blockdrop.app.live.aiming import AimingScreen
from blockdrop.app.live.watching import WatchingScreen
from blockdrop.app.ui.nodes import Child
from blockdrop.app.ui.widgets import button
from blockdrop.base.jobs import Job, stage
from blockdrop.bot.player import rest_of
from blockdrop.replay.playback import catch_up
from blockdrop.text import _

_THINKING_SHARE = 0.9  # of the progress bar of a skip


class BattleScreen(WatchingScreen, AimingScreen):
    @property
    def restarts_at_once(self) -> bool:
        """The place is kept, so nothing is lost."""
        return self._is_out or super().restarts_at_once

    def _skip(self) -> None:
        def playing_out() -> Job[None]:
            rest = yield from stage(self.app.workers.helper.do(rest_of, self.contest), 0, _THINKING_SHARE)
            yield from stage(catch_up(self.recording, rest.logs, rest.end_time), _THINKING_SHARE, 1)

        if self.contest.is_over:
            self._end()
        else:
            self.app.run(
                _("Playing it out"),
                playing_out(),
                lambda done: self._end(),
                cancellable_until=_THINKING_SHARE,
            )

    def _while_watching(self) -> list[Child]:
        return [
            button("skip", _("Skip to the end"), self._skip, "primary", "next"),
            button("play-again", self.play_again_label, self.restart),
            button("menu", _("Menu"), self.quit),
        ]
