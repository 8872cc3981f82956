"""What the screens for two people share: who they are, whose each device is, and what is said of a seat."""

from functools import partial

from blockdrop.app.features import settings
from blockdrop.app.features.two_players.pair import Pair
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

    def seated(self, setup: Setup) -> Setup:
        self.pair.load()
        return setup._replace(seats=tuple([player.seat(setup.rules) for player in self.pair.players]))

    @property
    def has_room(self) -> bool:
        width, height = self.devices.window
        return width >= LEAST_WIDTH and height >= LEAST_HEIGHT

    def lack_of_room(self) -> Child:
        """What to tell them, if the window is too small for two wells."""
        if self.has_room:
            return None
        width, height = self.devices.window
        if not self.devices.has_touch:
            line = _(
                "This window is a little small for two wells. Make it larger, or zoom out, and you can play."
            )
        elif height >= LEAST_WIDTH and width >= LEAST_HEIGHT:
            line = _("This screen is a little narrow for two wells. Try it on its side, or use a tablet.")
        else:
            line = _("This screen is a little small for two wells. A tablet or a computer has the room.")
        return el("p.card.kindly", line, role="status")

    def device_of(self, seat: int) -> Text | None:
        """None until somebody has joined."""
        seating = self.seating
        if seat in seating.pads:
            return _("On pad {number}", number=seating.pads[seat] + 1)
        if seat in seating.lost_pads:
            return _("Waiting for the pad")
        if seat in seating.devices:
            return _("On the keyboard") if seating.devices[seat] == "keys" else _("On the touch screen")
        return None

    def guide_for(self, seat: int, rules: RuleSet) -> Node:
        """A guide to the controls of the device that they joined with, or else of the likeliest one."""
        device = self.seating.devices.get(seat, "thumb" if self.devices.is_by_touch else "keys")
        if device in ("thumb", "gesture"):
            return gesture_guide(rules)
        return key_guide(self.pair.players[seat].bindings[device], self.devices.labels, rules)

    def control_buttons(self, seat: int, rules: str, kind: str = "") -> list[Child]:
        player = self.pair.players[seat]
        name = player.owner
        controls, handling = _("Controls of {name}", name=name), _("Handling of {name}", name=name)
        is_short = "square" not in kind
        return [
            button(
                f"controls-{seat}",
                _("Controls") if is_short else controls,
                partial(settings.show_bindings, self.app, player),
                kind,
                "keyboard",
                aria_label=controls,
            ),
            button(
                f"handling-{seat}",
                _("Handling") if is_short else handling,
                partial(settings.show_handling, self.app, rules, player, self.seating),
                kind,
                "settings",
                aria_label=handling,
            ),
        ]

    def swap_button(self) -> Child:
        if not self.seating.pads:
            return None
        label = _("Swap the pads") if len(self.seating.pads) > 1 else _("Move the pad to the other seat")
        return button("swap-pads", label, self.seating.swap_pads, "quiet", "sideways")
