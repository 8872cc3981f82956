"""What explains a fight between two: their figures side by side, round by round, and a chart of it."""

from blockdrop.app import words
from blockdrop.app.features import Feature, ResultsCard
from blockdrop.app.screen import App
from blockdrop.app.ui.nodes import el
from blockdrop.play.setup import Setup
from blockdrop.replay.recording import Recording
from blockdrop.text import _


def results_card(app: App, setup: Setup, recording: Recording | None) -> ResultsCard | None:
    if len(setup.seats) != 2 or not setup.mode.rivals:
        return None
    if recording is None:  # it keeps its room, so that no button moves
        return lambda: el(
            ".slot", el(".card.match-report.coming", el("p.note", _("{task}…", task=words.OPENING)))
        )
    from blockdrop.app.features.match_report.card import report_of

    return report_of(app, recording, (setup.lead, 1 - setup.lead)).view


FEATURE = Feature(results_card=results_card)
