"""A free-for-all as one seat sees it: the others' small views, who attacks whom, and who is out."""

from collections.abc import Sequence
from functools import cache, lru_cache

from blockdrop.app import words
from blockdrop.app.stage.cues import QUAD
from blockdrop.app.stage.scene import Scene
from blockdrop.app.stage.stage import TENTH_MS, Stage
from blockdrop.app.ui.faces import face
from blockdrop.app.ui.icons import icon
from blockdrop.app.ui.nodes import Node, el
from blockdrop.play.contest import Contest
from blockdrop.play.events import Ended, Event, GarbageRose
from blockdrop.play.goals import Readout
from blockdrop.play.setup import Setup
from blockdrop.text import Text, _, catalog, figures, joined, pgettext

# By their icons.
SIGNS = {
    "crosshair": pgettext("whom you attack", "Target"),
    # Translators: in a free-for-all, the players whose target you are.
    "sword": _("Attackers"),
    # Translators: short for knock-outs, the players whom your garbage has topped out.
    "star": _("KOs"),
    # Translators: the garbage that rises for everyone late in a free-for-all.
    "flood": _("Flood"),
}

# Translators: how many players have not been knocked out.
_STILL_IN = _("Still in")
_FLOOD_WARNING_MS = 10_000


def knock_outs(contest: Contest, seat: int) -> list[int]:
    """The seats that this one has knocked out."""
    rivals = contest.setup.rivals_of(seat)
    return [
        each for each in rivals if contest.status_of(each) == "lost" and contest.attacker_of(each) == seat
    ]


def flood_notice(setup: Setup) -> Text | None:
    starts_at = setup.mode.rise_interval(0)
    return _("Garbage rises for everyone after {time}.", time=figures.clock(starts_at)) if starts_at else None


def place_badge(place: int) -> Text:
    # Translators: a rank in a free-for-all, as short as it can be.
    return _("#{place}", place=place)


class Crowd:
    """It looks at the wells only ten times a second, so that they add little to a key press."""

    def __init__(self, stage: Stage, setup: Setup, seats: Sequence[int], first_small: int) -> None:
        """`seats` are in the order of their views, and it is seen from the first."""
        self._stage, self._setup, self._seats, self._seat = stage, setup, seats, seats[0]
        self._small = list(enumerate(seats))[first_small:]
        self._flood_at = setup.mode.rise_interval(0)
        self._caption = cache(self._make_caption)
        self._as_of: object = None
        self._resets = -1
        self._received: list[int] = []  # by seat: how many attacks it had had at the last look
        self._attackers = 0
        self._is_quiet = False
        self._views: Scene = ()
        self._readout: Readout | None = None
        self._tally: Node | None = None
        self._note: Node | None = None

    def around(self, large: Scene, contest: Contest) -> Scene:
        """The whole scene. The first large view gets the figures of the match, and its seat's verdict."""
        aim = contest.aim_of(self._seat)
        as_of = (contest.time // TENTH_MS, contest.places, aim, self._stage.resets, catalog.in_use.tag)
        if as_of != self._as_of:
            self._as_of = as_of
            self._look_at(contest)
        own = large[0]._replace(readout=self._readout, tally=self._tally, note=self._note)
        return (own, *large[1:], *self._views)

    def _look_at(self, contest: Contest) -> None:
        stage, places, own = self._stage, contest.places, self._seat
        targets, beaten = contest.targets(), knock_outs(contest, own)
        views = []
        for number, seat in self._small:
            caption = self._caption(
                seat, targets[own] == seat, targets[seat] == own, seat in beaten, catalog.in_use.tag
            )
            view = stage.view_of(contest.wells[seat], number, "small", caption=caption)
            if place := places[seat]:
                note = el(".place.won" if place == 1 else ".place", place_badge(place))
                view = view._replace(
                    piece=None, mood="won" if place == 1 else "lost", garbage=(0, 0), charge=None, note=note
                )
            views.append(view)
        self._views, self._note = tuple(views), self._verdict(contest)
        self._readout = Readout(_STILL_IN, f"{places.count(None) or 1}/{len(places)}")
        flood_ms = max(0, self._flood_at - contest.time // 1000 * 1000) if self._flood_at else None
        self._tally = _tally(targets.count(own), len(beaten), flood_ms, catalog.in_use.tag)
        self._show_attacks(contest, targets.count(own))

    def _make_caption(
        self, seat: int, is_target: bool, is_attacker: bool, is_beaten: bool, _language: object
    ) -> Node:
        """A tiny well has room only for its seat's number."""
        return el(
            ".tag.target" if is_target else ".tag",
            sign("sword") if is_attacker else sign("star") if is_beaten else None,
            face(self._setup.seats[seat].strength),
            el("span.name", words.seat_name(self._setup, seat)),
            el("span.number", str(seat + 1), aria_hidden=True),
            sign("crosshair") if is_target else None,
        )

    def _show_attacks(self, contest: Contest, attackers: int) -> None:
        """Only those from and to the seat that it is seen from. After a jump in time, none is new."""
        before, self._received = self._received, [well.playfield.incoming.received for well in contest.wells]
        if self._resets == self._stage.resets and not self._is_quiet:
            for number, seat in enumerate(self._seats):
                sender = contest.attacker_of(seat)
                if (
                    self._received[seat] > before[seat]
                    and sender is not None
                    and self._seat in (seat, sender)
                ):
                    self._stage.cues.show_attack(self._seats.index(sender), number)
            if attackers > max(1, self._attackers):
                self._stage.cues.say(0, "attackers", joined(": ", [SIGNS["sword"], str(attackers)]))
        self._resets, self._attackers = self._stage.resets, attackers

    def react(self, contest: Contest, events: list[list[Event]], *, quietly: bool) -> None:
        cues, self._is_quiet = self._stage.cues, quietly
        if quietly:
            return
        for _number, seat in self._small:
            if events[seat] and contest.status_of(seat) == "lost" and Ended in map(type, events[seat]):
                self._tell_knock_out(contest, seat)
        if any(type(each) is GarbageRose and each.time == self._flood_at for each in events[self._seat]):
            cues.proclaim(0, "flood", [SIGNS["flood"], _("Garbage rises for everyone")], "flood")

    def _tell_knock_out(self, contest: Contest, seat: int) -> None:
        cues, name = self._stage.cues, words.seat_name(self._setup, seat)
        news = _("{name} is out", name=name)
        if contest.attacker_of(seat) == self._seat and not contest.is_over:  # the verdict needs the room
            cues.proclaim(0, f"out {seat}", [_("Knock-out!"), news], "knock_out", QUAD)
        else:
            cues.sound("out")
            cues.say(0, f"out {seat}", news)
        if left := contest.places.count(None):
            cues.say(0, "still in", joined(": ", [_STILL_IN, str(left)]))

    def _verdict(self, contest: Contest) -> Node | None:
        """Of the seat that it is seen from, once that has its place."""
        if (place := contest.places[self._seat]) is None:
            return None
        if place == 1:
            return el(".verdict.won", words.winner(self._setup, self._seat))
        attacker = contest.attacker_of(self._seat)
        by = None if attacker is None else words.seat_name(self._setup, attacker)
        return el(
            ".verdict",
            words.place_in(self._setup, place),
            el("small", _("Knocked out by {name}", name=by) if by else _("Topped out")),
        )


def sign(name: str, *, is_spoken: bool = True) -> Node:
    spoken = {"role": "img", "aria_label": SIGNS[name]} if is_spoken else {}
    return el(f"span.sign.{name}", icon(name), on=None, **spoken)


@lru_cache(maxsize=1)
def _tally(attackers: int, beaten: int, flood_ms: int | None, _language: str) -> Node:
    """`flood_ms` is the time until the flood, if there is one."""
    rows = [_row("sword", str(attackers), is_urgent=attackers > 1), _row("star", str(beaten))]
    if flood_ms is not None:
        left = figures.clock(flood_ms) if flood_ms else "▲"
        rows.append(_row("flood", left, is_urgent=flood_ms <= _FLOOD_WARNING_MS))
    return el("dl.tally", *rows)


def _row(name: str, value: str, *, is_urgent: bool = False) -> Node:
    return el(
        ".urgent" if is_urgent else "div", el("dt", icon(name), el("span", SIGNS[name])), el("dd", value)
    )
