"""Watching, sharing and reviewing a replay."""

from functools import partial
from typing import TYPE_CHECKING

from blockdrop.app.features import Feature
from blockdrop.app.screen import App
from blockdrop.replay.codec import decoding, writing_code
from blockdrop.replay.envelope import REPLAY, opens_as
from blockdrop.replay.replay import Replay
from blockdrop.text import _

if TYPE_CHECKING:
    from blockdrop.replay.playback import Playback

_OPENING = _("Opening the replay")


def show_viewer(
    app: App, replay: Replay, *, at: int = 0, seat: int | None = None, paused: bool = False
) -> None:
    """It opens at `at`, on the game's clock, and shows the lead seat unless another is given."""
    from blockdrop.app.features.replays.viewer import LastLoaded, ViewerScreen

    def show(playback: "Playback") -> None:
        app.push(ViewerScreen(app, playback, at, seat, paused=paused))

    app.run(_OPENING, app.shared(LastLoaded).load(replay), show)


def show_share(app: App, replay: Replay, seat: int | None = None) -> None:
    """Its fumen is of the lead seat, unless another is given."""
    from blockdrop.app.features.replays.share import ShareScreen
    from blockdrop.app.player.identity import to_send

    if replay.setup.mode.is_imported:  # it has no code
        app.push(ShareScreen(app, replay, seat, ""))
        return
    sent = to_send(app.saves, replay)
    app.run(
        _("Packing the replay"), writing_code(sent), lambda code: app.push(ShareScreen(app, sent, seat, code))
    )


def show_review(app: App, replay: Replay, seat: int | None = None) -> None:
    """Of the lead seat, unless another is given."""
    from blockdrop.app.features.replays.review import open_review

    open_review(app, replay, replay.setup.lead if seat is None else seat)


def open_replay(app: App, text: str) -> None:
    """From a link, a code or a file, so it may be someone else's."""
    from blockdrop.app.player.identity import recognised

    def show(replay: Replay) -> None:
        app.run(_OPENING, recognised(app.saves, replay), partial(show_viewer, app))

    app.run(_("Reading the replay"), decoding(text), show)


def _open_link(app: App, fragment: str) -> bool:
    if is_claimed := fragment.startswith(("replay=", "replay%")):
        app.keep_link("replay")
        open_replay(app, fragment)
    return is_claimed


def _open_file(app: App, text: str, file_name: str) -> bool:
    if is_claimed := opens_as(REPLAY, text):
        open_replay(app, text)
    return is_claimed


FEATURE = Feature(open_link=_open_link, open_file=_open_file)
