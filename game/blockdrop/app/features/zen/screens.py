"""What the player sees of Zen: the game, its part of the records, and an import's question about its well."""

from functools import partial

from blockdrop.app import games, words
from blockdrop.app.features import play
from blockdrop.app.features.zen.positions import EARLIER_WELL, WELL, Positions
from blockdrop.app.live.screen import LiveScreen
from blockdrop.app.player.import_questions import Answer, Copies, Question, field_of
from blockdrop.app.screen import App
from blockdrop.app.stage.scene import Scene
from blockdrop.app.ui.icons import icon
from blockdrop.app.ui.nodes import Child, el
from blockdrop.app.ui.widgets import entry, listing
from blockdrop.base.jobs import Job, stage
from blockdrop.play.contest import Contest
from blockdrop.play.events import Locked
from blockdrop.play.goals import Readout
from blockdrop.replay.playback import resume
from blockdrop.replay.recording import Recording
from blockdrop.replay.replay import Replay
from blockdrop.replay.summary import Summary, summarise
from blockdrop.saves.journals import Unfinished
from blockdrop.text import Text, _, arranged, ngettext

_ALL_ROWS = _("All rows")


class ZenScreen(LiveScreen):
    """It saves the position, and adds to the lifetime count of rows, at each lock."""

    quit_label = _("Stop for now")
    restart_warning: Text | None = _("This starts again from an empty well. Your rows stay counted.")
    play_again_label = _("Carry on")
    quits_without_loss = True

    def __init__(self, app: App, recording: Recording) -> None:
        super().__init__(app, recording)
        self._positions, self._mode = Positions(app.saves), recording.contest.setup.mode.key
        self._stored = self._positions.well(self._mode)
        self._show_rows()

    @property
    def _is_outdated(self) -> bool:
        """Whether another tab or an import has stored another well since this game last did."""
        return self._positions.well(self._mode) != self._stored

    def enter(self) -> None:
        if self._is_outdated:  # that happened during the pause, and the newer well is the one to go on with
            self._session.close()
            self.play_again()
        else:
            super().enter()

    def locked(self, seat: int, locks: list[Locked]) -> None:
        super().locked(seat, locks)
        self._save(sum(lock.clear.rows for lock in locks))

    def suspended(self) -> None:
        """A piece may have been held since the last lock."""
        self._save(0)

    def _save(self, new_rows: int) -> None:
        well = None if self._is_outdated else self.contest.lead_well
        self._positions.save(self._mode, well, new_rows)
        if well:
            self._stored = self._positions.well(self._mode)
        if new_rows:
            self._show_rows()

    def _show_rows(self) -> None:
        rows = self._positions.of(self._mode).lifetime_rows
        self._readout = Readout(_ALL_ROWS, arranged("{rows}", rows=rows))

    def restart(self) -> None:
        self._session.close()
        self._positions.empty_the_well(self._mode)
        self.play_again()

    def quit(self) -> None:
        if not self.recording.pieces:
            super().quit()
            return
        self._session.close()
        self.app.out.send.forget_link()
        self.app.persistence.ask_once()
        play.show_game_over(self.app, self, None)

    def _scene_of(self, contest: Contest, count: int) -> Scene:
        return (super()._scene_of(contest, count)[0]._replace(readout=self._readout),)


def totals(app: App, mode: str) -> list[Child]:
    rows = Positions(app.saves).of(mode).lifetime_rows
    latest = [
        entry(
            "latest-session",
            _("The latest session"),
            app.host.local_date(game.played_at),
            partial(_show_results, app, game),
            icon("play"),
        )
        for game in app.saves.autosaves.sessions(mode)[:1]
    ]
    total = el("p.empty", ngettext("{count} row cleared, in all.", "{count} rows cleared, in all.", rows))
    return [total, listing(*latest) if latest else None]


def _show_results(app: App, game: Unfinished) -> None:
    def replaying() -> Job[tuple[Summary, Replay]]:
        replay = yield from stage(app.saves.autosaves.replay_of(game), 0, 0.1)
        return summarise((yield from stage(resume(replay), 0.1, 1))), replay

    app.run(words.OPENING, replaying(), lambda found: games.show_results(app, *found))


def which_well(copies: Copies) -> Question | None:
    mine, theirs = (each.get(WELL) or each.get(EARLIER_WELL) for each in (copies.mine, copies.theirs))
    is_news = any(each.key in (WELL, EARLIER_WELL) for each in copies.news)
    # A well that has been played on from is not offered again, unless Restart has emptied this one.
    is_worth_offering = is_news or (field_of(theirs, "board") and not field_of(mine, "board"))
    if not (mine and theirs and mine != theirs and is_worth_offering):
        return None
    return Question(
        _("Which well?"),
        _(
            "This backup has another well in {mode}. Either way, the rows of both are counted.",
            mode=copies.document.title or "",
        ),
        [
            Answer("keep-my-well", _("Keep my well"), {copies.document: {WELL: mine}}),
            Answer("use-its-well", _("Use its well"), {copies.document: {WELL: theirs}}),
        ],
    )
