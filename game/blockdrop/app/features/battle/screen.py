"""A free-for-all in play, which is watched once the player is out, and the table of its places."""

from blockdrop.app import words
from blockdrop.app.live.aiming import AimingScreen
from blockdrop.app.live.watching import WatchingScreen
from blockdrop.app.stage.standings import PLACE, SIGNS, knock_outs, place_badge
from blockdrop.app.ui.faces import with_face
from blockdrop.app.ui.nodes import Child, Node, el
from blockdrop.app.ui.widgets import button, table
from blockdrop.base.jobs import Job, stage
from blockdrop.bot.player import rest_of
from blockdrop.play.contest import Contest
from blockdrop.replay.playback import catch_up
from blockdrop.text import _, figures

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


def places_card(contest: Contest) -> Node:
    """In a game that was left early, those who were still in come first, with no place."""
    setup, places = contest.setup, contest.places
    rows: list[list[Child]] = []
    for seat in sorted(range(len(places)), key=lambda seat: places[seat] or 0):
        place, playfield = places[seat], contest.wells[seat].playfield
        cells = [
            place_badge(place) if place else "–",
            with_face(setup.seats[seat].strength, words.seat_name(setup, seat)),
            figures.clock(contest.contestants[seat].time),
            str(len(knock_outs(contest, seat))),
            figures.number(playfield.attack),
        ]
        rows.append([el("span.own", cell) if seat == contest.lead else cell for cell in cells])
    head = [PLACE, _("Name"), _("Time"), SIGNS["star"], _("Attack")]
    return el(".card.list.places", table(head, rows))
