"""Rooms over the network: the way in, the room, its match and the results."""

from blockdrop.app.features import Feature, play
from blockdrop.app.screen import App
from blockdrop.replay.recording import Recording
from blockdrop.replay.summary import summarise


def show_results(app: App, recording: Recording) -> None:
    """Of the match that has just ended, over the room's screen."""
    play.show_results(app, summarise(recording), recording.replay(), None)


FEATURE = Feature()
