"""Choosing whom to attack, in a fight of three or more."""

from blockdrop.app import words
from blockdrop.app.live.screen import LiveScreen
from blockdrop.app.stage.scene import Scene
from blockdrop.app.stage.standings import SIGNS, flood_notice, sign
from blockdrop.app.ui.icons import icon
from blockdrop.app.ui.nodes import Child, Node, el
from blockdrop.app.ui.widgets import choices
from blockdrop.play.contest import Contest
from blockdrop.play.inputs import Aim
from blockdrop.text import Text, _, catalog, joined, pgettext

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


class AimingScreen(LiveScreen):
    """It adds nothing to a game that has no choice of targets."""

    _aim_button: Node | None = None
    _aim_button_for: object = None

    @property
    def _aim(self) -> Aim:
        return self.contest.aim_of(self.contest.lead)

    @property
    def _has_targets(self) -> bool:
        return len(self.contest.wells) > 2 and self.contest.lead_well.playfield.sends_attacks

    @property
    def _can_aim(self) -> bool:
        return self.plays and bool(self._seats) and self.contest.status == "playing" and self._has_targets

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

    def watched(self) -> object:
        return self._devices.last_used

    def _scene_of(self, contest: Contest, count: int) -> Scene:
        scene = super()._scene_of(contest, count)
        if not self._can_aim:
            return scene
        # The bindings can change only while another screen covers this one, and that resets the stage.
        made_for = (self._aim, self._devices.last_used, self._stage.resets, catalog.in_use.tag)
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
        flood = flood_notice(self.contest.setup)
        notice = el("p.note", flood) if flood else None
        if not self._has_targets:
            return [notice]
        legend = [
            el("li", sign(name, is_spoken=False), SIGNS[name]) for name in ("crosshair", "sword", "star")
        ]
        aiming = [
            choices("aim", SIGNS["crosshair"], _AIMS, self._aim, self._aim_at),
            el("p.note", _AIM_LINES[self._aim]),
        ]
        return [el(".stacked.aiming", *(aiming if self._can_aim else []), el("ul.legend", *legend), notice)]
