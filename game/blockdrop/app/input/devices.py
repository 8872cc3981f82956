"""The state of the player's keyboard, pads and fingers: which was used last, and what is held down."""

from typing import TYPE_CHECKING

from blockdrop.app.input.carry_over import CarryOver
from blockdrop.app.input.gestures import GestureReader
from blockdrop.app.input.labels import Labels
from blockdrop.app.player.controls import Device

if TYPE_CHECKING:
    from blockdrop.app.input.seating import Seating

Source = tuple[Device, int, str]  # the device, which pad or finger, and the control
Hold = tuple[int, str]  # which of the players at this screen, and the action


class Devices:
    def __init__(self, *, has_touch: bool, window: tuple[int, int]) -> None:
        self.has_touch, self.window = has_touch, window
        self.last_used: Device = "thumb" if has_touch else "keys"
        self.last_pad: int | None = None  # until a key, the mouse or a finger is used
        self.seating: Seating | None = None  # once two have played
        self.labels = Labels()
        self.gestures = (GestureReader(), GestureReader())  # by player
        self.carry_over = CarryOver()
        self.seat_carry_overs = (CarryOver(), CarryOver())  # by seat, when two play
        self.held: dict[Source, Hold] = {}  # oldest first
        self.repeating: Source | None = None  # the pad's direction that is moving through a menu

    @property
    def is_by_touch(self) -> bool:
        """Whether the player is using the screen itself, and so may have no key or pad to be told about."""
        return self.last_used in ("thumb", "gesture")

    @property
    def bound_device(self) -> str:
        """Whose bindings to show."""
        return "pad" if self.last_used == "pad" else "keys"

    def actions_down(self, player: int = 0) -> list[str]:
        return [action for whose, action in dict.fromkeys(self.held.values()) if whose == player]

    def begin_carry_overs(self) -> None:
        for carry_over in (self.carry_over, *self.seat_carry_overs):
            carry_over.begin()

    def released(self, control: str, time: float) -> None:
        self.carry_over.released(control, time)
        if self.seating:
            for carry_over in self.seat_carry_overs:
                carry_over.released(control, time)

    def pointed(self) -> None:
        """The mouse or a finger has taken over from the keys or a pad."""
        self.carry_over.end()
        self.last_pad = None

    def forget_strokes(self) -> None:
        for reader in self.gestures:
            reader.reset()

    def let_go(self) -> list[Hold]:
        """Forget all that is held, and return it."""
        holds = list(dict.fromkeys(self.held.values()))
        self.held.clear()
        self.repeating = None
        self.forget_strokes()
        return holds
