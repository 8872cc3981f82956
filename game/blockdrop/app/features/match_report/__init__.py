"""What explains a fight between two: their figures side by side, round by round, and a chart of it.

A room's match has results of its own, which are built on that.
"""

from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING

from blockdrop.app import words
from blockdrop.app.features import Feature, ResultsCard
from blockdrop.app.screen import App
from blockdrop.app.ui.nodes import Child, el
from blockdrop.app.ui.widgets import Action
from blockdrop.play.setup import Setup
from blockdrop.replay.recording import Recording
from blockdrop.replay.replay import Replay
from blockdrop.text import Text, _

if TYPE_CHECKING:
    from blockdrop.replay.match_stats import Round


def against(app: App, recording: Recording, seats: Sequence[int], heading: Child = None) -> ResultsCard:
    """For any two seats of a fight."""
    from blockdrop.app.features.match_report.card import report_of

    return partial(report_of(app, recording, seats).view, heading)


def of_rounds(
    rounds: Sequence["Round"],
    numbers: Sequence[int],
    names: Sequence[Text | str],
    watch: Callable[[int], object],
) -> ResultsCard:
    """For two players whose rounds have been counted already. `watch` opens the replay at a time."""
    from blockdrop.app.features.match_report.card import Player, Report

    return Report(rounds, [Player(*each) for each in enumerate(names)], watch, numbers).card


def results_card(app: App, setup: Setup, recording: Recording | None) -> ResultsCard | None:
    if len(setup.seats) != 2 or not setup.mode.rivals:
        return None
    if recording is None:  # it keeps its room, so that no button moves
        return lambda: el(
            ".slot", el(".card.match-report.coming", el("p.note", _("{task}…", task=words.OPENING)))
        )
    return against(app, recording, (setup.lead, 1 - setup.lead))


def _show_results(app: App, replay: Replay, delete: Action | None) -> bool:
    if not replay.setup.is_online:
        return False
    from blockdrop.app.live.room_results import RoomResults
    from blockdrop.replay.playback import resume

    app.run(words.OPENING, resume(replay), lambda played: app.push(RoomResults(app, played, delete)))
    return True


FEATURE = Feature(results_card=results_card, show_results=_show_results)
