"""The scene of a match between two people, in which each has a table of their own."""

from blockdrop.app import words
from blockdrop.app.stage.gauges import Gauges
from blockdrop.app.stage.scene import Plate, Scene
from blockdrop.app.stage.stage import Stage
from blockdrop.app.ui.nodes import Node, el
from blockdrop.play.contest import Contest
from blockdrop.play.goals import Readout
from blockdrop.text import _, figures


def table_scene(stage: Stage, contest: Contest, seat: int, plate: Plate, gauges: Gauges) -> Scene:
    """The figures are those of the round."""
    well = contest.wells[seat]
    playfield, goal = well.playfield, well.playfield.goal
    stats = gauges.read(stage.settings.live_figures(playfield.mode), well, well.time)
    readout = goal.readout(playfield, well.time) or Readout(goal.measure, goal.written(playfield.progress))
    return stage.scene_of([well], stats, readout, seat)._replace(plate=plate, note=_verdict(contest, seat))


def plates(contest: Contest) -> list[Plate]:
    setup = contest.setup
    return [
        Plate(words.seat_name(setup, seat), wins, setup.seats[seat].handicap.wins)
        for seat, wins in enumerate(contest.wins or ())
    ]


def _verdict(contest: Contest, seat: int) -> Node | None:
    if not (contest.losers and (wins := contest.wins)):
        return None
    has_lost = seat in contest.losers
    if contest.status != "playing":
        verdict = words.ending(contest.setup, contest.status, contest.rounds_of(contest.lead))
    elif len(contest.losers) > 1:
        verdict = _("A draw")
    else:
        verdict = _("Round lost") if has_lost else _("Round won")
    rounds = figures.rounds((wins[seat], wins[1 - seat]))
    return el(".verdict" if has_lost else ".verdict.won", verdict, el("small", rounds))
