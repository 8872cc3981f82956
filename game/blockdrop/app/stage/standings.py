"""How a match stands, as its views show it: verdicts, rounds, the flood and the figures beside the well.

In a room the wells are not all at the same moment, so each is asked about the round that is being judged.
"""

from blockdrop.app import words
from blockdrop.app.stage.cues import Cues
from blockdrop.app.stage.stage import pips
from blockdrop.app.ui.icons import icon
from blockdrop.app.ui.nodes import Child, Node, el
from blockdrop.play.contest import Contest
from blockdrop.play.contestant import RoundResult
from blockdrop.play.events import Event, GarbageRose
from blockdrop.play.setup import Setup
from blockdrop.text import Text, _, figures, joined, pgettext

WINS = _("Wins")
PLACE = pgettext("in a free-for-all", "Place")
# Translators: of a player who has left an online match. It must fit on a very small well.
LEFT = pgettext("of a player", "Left")

# By their icons.
SIGNS = {
    "crosshair": pgettext("whom you attack", "Target"),
    # Translators: in a free-for-all, the players whose target you are.
    "sword": _("Attackers"),
    # Translators: short for knock-outs, the players whom your garbage has topped out.
    "star": _("KOs"),
    # Translators: the garbage that rises for everyone late in a free-for-all.
    "flood": _("Flood"),
    "records": WINS,
    "flag": PLACE,
}

_FLOOD_WARNING_MS = 10_000


def result_of(contest: Contest, seat: int) -> RoundResult:
    return contest.contestants[seat].result_of(contest.standings.round)


def is_out(contest: Contest, seat: int) -> bool:
    """Of this round. The last to top out has won it."""
    return result_of(contest, seat).status == "lost" and (not contest.losers or seat in contest.losers)


def knock_outs(contest: Contest, seat: int) -> list[int]:
    """The seats that this one has knocked out of this round."""
    return [
        each.seat
        for each in contest.contestants
        if each.attacker == seat and not each.has_left and is_out(contest, each.seat)
    ]


def place_badge(place: int) -> Text:
    # Translators: a rank in a free-for-all, as short as it can be.
    return _("#{place}", place=place)


def sign(name: str, *, is_spoken: bool = True) -> Node:
    spoken = {"role": "img", "aria_label": SIGNS[name]} if is_spoken else {}
    return el(f"span.sign.{name}", icon(name), on=None, **spoken)


def tally_row(name: str, value: Text | str, *, is_urgent: bool = False) -> Node:
    return el(
        ".urgent" if is_urgent else "div", el("dt", icon(name), el("span", SIGNS[name])), el("dd", value)
    )


def shows_rounds(setup: Setup) -> bool:
    """There is nothing to count if the first round takes the match."""
    return setup.mode.has_rounds and max(map(setup.wins_needed, range(len(setup.seats)))) > 1


def rows_to_go(contest: Contest, seat: int) -> int | None:
    """Only in a race."""
    playfield = contest.wells[seat].playfield
    left = playfield.goal.rows_left(playfield)
    return None if left is None else max(0, left)


def rivals_note(setup: Setup, seat: int, wins: int | None, to_go: int | None, badge: Child = None) -> Node:
    """Over a rival's well: its rounds, and a badge or else how far it has to go."""
    if to_go is not None and not badge:
        label = joined(": ", [_("To go"), str(to_go)])
        badge = el("strong.to-go", str(to_go), role="img", aria_label=label)
    return el(".rival-note", None if wins is None else pips(wins, setup.wins_needed(seat)), badge)


def how_it_went_out(contest: Contest, seat: int) -> Text:
    attacker = contest.attacker_of(seat)
    if contest.contestants[seat].has_left:
        return words.departure(contest.setup, seat)
    if attacker is None:
        return _("Topped out")
    return _("Knocked out by {name}", name=words.seat_name(contest.setup, attacker))


def unjudged(contest: Contest, seat: int) -> Node | None:
    """The verdict on a well that has ended, while the round is undecided."""
    status = result_of(contest, seat).status
    if status == "playing":
        return None
    is_finished = status == "won"
    title = contest.wells[seat].playfield.goal.won_title if is_finished else how_it_went_out(contest, seat)
    return el(".verdict", title)


def flood_notice(setup: Setup) -> Text | None:
    starts_at = setup.mode.rise_interval(0)
    return _("Garbage rises for everyone after {time}.", time=figures.clock(starts_at)) if starts_at else None


def ms_to_the_flood(starts_at: int, time: int) -> int:
    """It goes down a second at a time."""
    return max(0, starts_at - time // 1000 * 1000)


def flood_row(ms_left: int) -> Node:
    left = figures.clock(ms_left) if ms_left else "▲"
    return tally_row("flood", left, is_urgent=ms_left <= _FLOOD_WARNING_MS)


def tell_of_the_flood(cues: Cues, events: list[Event], starts_at: int) -> None:
    if any(type(each) is GarbageRose and each.time == starts_at for each in events):
        cues.proclaim(0, "flood", [SIGNS["flood"], _("Garbage rises for everyone")], "flood")
