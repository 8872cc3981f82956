"""What the screens for two people share: who they are, whose each device is, and what is said of a seat."""

from functools import partial

from blockdrop.app.features import settings
from blockdrop.app.features.two_players.pair import MatchTally, Pair
from blockdrop.app.input.seating import Seating
from blockdrop.app.live.guides import gesture_guide, key_guide
from blockdrop.app.screen import App
from blockdrop.app.ui.nodes import Child, Node, el
from blockdrop.app.ui.widgets import button
from blockdrop.core.rules import RuleSet
from blockdrop.play.setup import Setup
from blockdrop.text import Text, _

LEAST_WIDTH, LEAST_HEIGHT = 600, 320  # of the window, in CSS px. Most phones have this on their side


class TwoPlayers:
    def __init__(self, app: App) -> None:
        self.app, self.devices = app, app.devices
        self.pair = Pair(app.saves, app.settings)
        self.seating = app.devices.seating = Seating(self.pair.players, app.settings)

    @property
    def tally(self) -> MatchTally:
        return MatchTally(self.app.saves, self.app.host.unix_seconds())

    def seated(self, setup: Setup) -> Setup:
        self.pair.load()
        return setup._replace(seats=tuple([player.seat(setup.rules) for player in self.pair.players]))

    def lack_of_room(self) -> Text | None:
        """What to tell them, if the window is too small for two wells."""
        width, height = self.devices.window
        if width >= LEAST_WIDTH and height >= LEAST_HEIGHT:
            return None
        if not self.devices.has_touch:
            return _(
                "This window is a little small for two wells. Make it larger, or zoom out, and you can play."
            )
        if height >= LEAST_WIDTH and width >= LEAST_HEIGHT:
            return _("This screen is a little narrow for two wells. Try it on its side, or use a tablet.")
        return _("This screen is a little small for two wells. A tablet or a computer has the room.")


def device_of(two: TwoPlayers, seat: int) -> Text | None:
    """None until somebody has joined."""
    seating = two.seating
    if seat in seating.pads:
        return _("On pad {number}", number=seating.pads[seat] + 1)
    if seat in seating.lost_pads:
        return _("Waiting for the pad")
    if seat in seating.devices:
        return _("On the keyboard") if seating.devices[seat] == "keys" else _("On the touch screen")
    return None


def guide_for(two: TwoPlayers, seat: int, rules: RuleSet) -> Node:
    """A guide to the controls of the device that they joined with, or else of the likeliest one."""
    device = two.seating.devices.get(seat, "thumb" if two.devices.is_by_touch else "keys")
    if device in ("thumb", "gesture"):
        return gesture_guide(rules)
    return key_guide(two.pair.players[seat].bindings[device], two.devices.labels, rules)


def control_buttons(two: TwoPlayers, seat: int, rules: str, kind: str = "") -> list[Child]:
    player = two.pair.players[seat]
    name = player.owner
    controls, handling = _("Controls of {name}", name=name), _("Handling of {name}", name=name)
    is_short = "square" not in kind
    return [
        button(
            f"controls-{seat}",
            _("Controls") if is_short else controls,
            partial(settings.show_bindings, two.app, player),
            kind,
            "keyboard",
            aria_label=controls,
        ),
        button(
            f"handling-{seat}",
            _("Handling") if is_short else handling,
            partial(settings.show_handling, two.app, rules, player, two.seating),
            kind,
            "settings",
            aria_label=handling,
        ),
    ]


def swap_button(two: TwoPlayers) -> Child:
    if not two.seating.pads:
        return None
    label = _("Swap the pads") if len(two.seating.pads) > 1 else _("Move the pad to the other seat")
    return button("swap-pads", label, two.seating.swap_pads, "quiet", "sideways")


def lack_of_room(two: TwoPlayers) -> Child:
    line = two.lack_of_room()
    return el("p.card.kindly", line, role="status") if line else None
