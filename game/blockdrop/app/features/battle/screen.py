"""A free-for-all in play, which is watched once the player is out, and the table of its places."""

from blockdrop.app import words
from blockdrop.app.live.screen import LiveScreen
from blockdrop.app.screen import App
from blockdrop.app.stage.crowd import SIGNS, flood_notice, knock_outs, place_badge, sign
from blockdrop.app.stage.scene import Scene
from blockdrop.app.ui.faces import with_face
from blockdrop.app.ui.icons import icon
from blockdrop.app.ui.nodes import Child, Node, el
from blockdrop.app.ui.widgets import button, choices, stepper, table
from blockdrop.base.jobs import Job, stage
from blockdrop.bot.player import rest_of
from blockdrop.core.rules import RuleSet
from blockdrop.play.contest import Contest
from blockdrop.play.events import Event
from blockdrop.play.inputs import Aim
from blockdrop.replay.playback import catch_up
from blockdrop.replay.recording import Recording
from blockdrop.text import Text, _, catalog, figures, joined, pgettext

LAST_LOOK_MS = 2000  # at a well that is out, before another is shown
_THINKING_SHARE = 0.9  # of the progress bar of a skip

# Translators: on a narrow button, so each must be one short word.
_AIMS: dict[Aim, Text] = {
    "anyone": pgettext("whom to attack", "Anyone"),
    "attackers": SIGNS["sword"],
    "top": pgettext("whom to attack", "Weakest"),
}
_AIM_LINES: dict[Aim, Text] = {
    "anyone": _("Your garbage goes to someone at random."),
    "attackers": _("Your garbage goes to whoever attacks you."),
    "top": _("Your garbage goes to whoever is nearest the top."),
}


class BattleScreen(LiveScreen):
    # A drop that comes too late lands on this, and does nothing.
    first_focus = "seat"

    def __init__(self, app: App, recording: Recording) -> None:
        super().__init__(app, recording)
        self._was_out = self._is_out
        self._aim_button: Node | None = None
        self._aim_button_for: object = None

    # Choosing whom to attack

    @property
    def _aim(self) -> Aim:
        return self.contest.aim_of(self.contest.lead)

    @property
    def _can_aim(self) -> bool:
        return bool(self._seats) and self.contest.status == "playing"

    def command(self, name: str) -> bool:
        if name != "aim" or not self._can_aim:
            return super().command(name)
        aims = list(_AIMS)
        self._aim_at(aims[(aims.index(self._aim) + 1) % len(aims)])
        self.app.out.send.sound("hold")
        target = self.contest.targets()[self.contest.lead]
        name_now = None if target is None else words.seat_name(self.contest.setup, target)
        self.app.out.send.announce(
            joined(": ", [SIGNS["crosshair"], joined(", ", [_AIMS[self._aim], name_now])])
        )
        return True

    def _aim_at(self, aim: Aim) -> None:
        self._session.aim(0, aim)
        self.app.redraw()

    def _scene_of(self, contest: Contest, count: int) -> Scene:
        scene = super()._scene_of(contest, count)
        if not self._can_aim:
            return scene
        # The bindings can change only while another screen covers this one, and that resets the stage.
        made_for = (
            self._aim,
            self._devices.last_used,
            self._stage.resets,
            catalog.in_use.tag,
        )
        if made_for != self._aim_button_for:
            self._aim_button, self._aim_button_for = self._make_aim_button(), made_for
        return (scene[0]._replace(control=self._aim_button), *scene[1:])

    def _make_aim_button(self) -> Node:
        """It acts as a finger lands, not on a click, so it works while other fingers are down."""
        devices = self._devices
        bound = self.app.settings.bindings[devices.bound_device].controls_that_do("aim")
        key = devices.labels[bound[0]] if bound and not devices.is_by_touch else None
        return el(
            "button.aim-button",
            el("span.label", icon("crosshair"), el("span", SIGNS["crosshair"])),
            el("span", _AIMS[self._aim]),
            el("kbd", key, translate="no") if key else None,
            type="button",
            data_action="aim",
        )

    def in_the_pause(self) -> list[Child]:
        legend = [
            el("li", sign(name, is_spoken=False), SIGNS[name]) for name in ("crosshair", "sword", "star")
        ]
        aiming = [
            choices("aim", SIGNS["crosshair"], _AIMS, self._aim, self._aim_at),
            el("p.note", _AIM_LINES[self._aim]),
        ]
        notice = el("p.note", flood_notice(self.contest.setup))
        return [el(".stacked.aiming", *(aiming if self._can_aim else []), el("ul.legend", *legend), notice)]

    # Once the player is out

    @property
    def _is_out(self) -> bool:
        return self.contest.status == "lost"

    @property
    def _watched_seat(self) -> int:
        return self._views.large[0]

    @property
    def restarts_at_once(self) -> bool:
        """The place is kept, so nothing is lost."""
        return self._is_out or super().restarts_at_once

    def happened(self, events: list[list[Event]]) -> None:
        super().happened(events)
        contest = self.contest
        if self._is_out and not (self._was_out or contest.is_over):
            self._was_out = True
            self.app.out.send.sound("lose")
            place = words.place_in(contest.setup, contest.places[contest.lead] or 0)
            self.app.out.send.announce(joined(". ", [_("Knocked out"), place]))

    def advance(self, ms: int) -> None:
        super().advance(ms)
        if self._was_out:
            self._move_on_from_a_loser()

    def enter(self) -> None:
        if self._was_out:
            self._move_on_from_a_loser()
        super().enter()

    def _move_on_from_a_loser(self) -> None:
        """To whoever knocked them out, if that one is still in. Someone who watches sees the winner last."""
        contest, seat, winner = self.contest, self._watched_seat, self.contest.standings.winner
        standing = self._standing_seats()
        if winner is not None and winner != seat and not self.plays:
            self._watch(winner)
        elif (
            standing
            and seat not in standing
            and contest.time >= contest.contestants[seat].time + LAST_LOOK_MS
        ):
            attacker = contest.attacker_of(seat)
            self._watch(attacker if attacker is not None and attacker in standing else standing[0])

    def _standing_seats(self) -> list[int]:
        return [seat for seat, place in enumerate(self.contest.places) if place is None]

    def _watch(self, seat: int) -> None:
        self.layout, self.plays, self._guide = "tool", False, None
        self._views.look_from([seat])
        self._stage.reset()
        self._feel_the_game()
        self.app.redraw()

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

    def steered_rules(self) -> RuleSet | None:
        return super().steered_rules() if self.plays else None

    def watched(self) -> object:
        return self._devices.last_used if self.plays else self.contest.places

    def view(self) -> Node | None:
        if self.plays:
            return None
        seat = self._watched_seat
        names = {
            each: words.seat_name(self.contest.setup, each)
            for each in sorted({seat, *self._standing_seats()})
        }
        setup, lead = self.contest.setup, self.contest.lead
        own_name, own_place = words.seat_name(setup, lead), place_badge(self.contest.places[lead] or 0)
        return el(
            ".dock.watching",
            el("h1", _("{name}: {result}", name=own_name, result=own_place)),
            stepper("seat", _("Whose game"), names, seat, self._watch, wraps=True),
            el(
                ".row",
                button("skip", _("Skip to the end"), self._skip, "primary", "next"),
                button("play-again", self.play_again_label, self.restart),
                button("menu", _("Menu"), self.quit),
            ),
        )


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
    head = [pgettext("in a free-for-all", "Place"), _("Name"), _("Time"), SIGNS["star"], _("Attack")]
    return el(".card.list.places", table(head, rows))
