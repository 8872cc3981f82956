"""The figures beside the well, and the verdict over it."""

from typing import TypeVar

from blockdrop.app import words
from blockdrop.app.stage.gauges import Gauges
from blockdrop.app.stage.scene import Pieces, Scene
from blockdrop.app.stage.stage import Stage
from blockdrop.app.ui.nodes import Node, el
from blockdrop.play.contest import Contest
from blockdrop.play.goals import Readout
from blockdrop.text import Text, _, figures

T = TypeVar("T")

# Made once: each frame compares its scene with the last, and that is quickest for the same objects.
_WINS = _("Wins")


def lead_first(contest: Contest, by_seat: list[T], seat: int | None = None) -> list[T]:
    """In the order of the stage, whose first well is the large one: that seat's, or else the lead's."""
    return by_seat[::-1] if (contest.lead if seat is None else seat) else by_seat


def contest_scene(stage: Stage, contest: Contest, gauges: Gauges) -> Scene:
    """From the seat that the gauges read."""
    seat, setup = gauges.seat, contest.setup
    wells = lead_first(contest, contest.wells, seat)
    stats = gauges.read(stage.settings.live_figures(setup.mode), wells[0], contest.time)
    scene = stage.scene_of(wells, stats, _readout(contest, seat))
    if len(wells) > 1:
        rival = wells[1]
        theirs = Pieces(rival.hold, rival.hold_used, rival.upcoming)
        scene = scene._replace(caption=words.caption(setup, 1 - seat), rivals_pieces=theirs)
    verdict = _verdict(contest, seat)
    return scene._replace(note=verdict) if verdict else scene


def round_words(contest: Contest) -> Text:
    return words.round_ending(contest.setup, contest.losers, contest.lead)


def _wins(contest: Contest, seat: int) -> tuple[int, int] | None:
    """That seat's first."""
    return contest.rounds_of(seat)


def _readout(contest: Contest, seat: int) -> Readout | None:
    if wins := _wins(contest, seat):
        return Readout(_WINS, figures.rounds(wins), wins[0] / contest.setup.seats[seat].handicap.wins)
    playfield = contest.lead_well.playfield
    return playfield.goal.readout(playfield, contest.time)


def _verdict(contest: Contest, seat: int) -> Node | None:
    if contest.status != "playing":
        selector = ".verdict.won" if (contest.status == "won") == (seat == contest.lead) else ".verdict"
        return el(selector, words.ending(contest.setup, contest.status, contest.rounds_of(contest.lead)))
    if contest.next_round_at is not None and (wins := _wins(contest, seat)):
        selector = ".verdict" if seat in contest.losers else ".verdict.won"
        verdict = words.round_ending(contest.setup, contest.losers, seat)
        return el(selector, verdict, el("small", figures.rounds(wins)))
    return None
