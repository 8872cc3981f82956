"""The public face of the engine: it checks what it is given, and hands on."""

from collections import deque
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from blockdrop.base.checks import check_choice, refuse
from blockdrop.base.errors import public
from blockdrop.modes import DEFAULT_MODE, mode_named, undated_modes
from blockdrop.play.auto_shift import DIRECTIONS
from blockdrop.play.engine import ACTIONS, Engine
from blockdrop.play.events import Event
from blockdrop.play.falling import NEVER
from blockdrop.play.handling import DEFAULT_HANDLING, Handling
from blockdrop.play.inputs import Input, Kind
from blockdrop.play.seats import Seat
from blockdrop.play.setup import Setup
from blockdrop.play.told import MOST_EVENTS, TOLD, described
from blockdrop.replay.trail import Trail

if TYPE_CHECKING:
    from blockdrop.core.placements import Placement


class Game:
    """One game, at time 0 with its first piece spawned. Once it has ended, inputs and ticks do nothing."""

    _offered: "tuple[Placement, ...]"  # since the last change

    @public
    def __init__(
        self,
        rules: str = "guideline",
        mode: str = DEFAULT_MODE,
        seed: int = 0,
        level: int = 1,
        board: Sequence[str] | None = None,
        queue: str | None = None,
        handling: Handling | None = None,
        dig_rows: int = 10,
        **options: object,
    ) -> None:
        """`options` are the mode's own, by name."""
        if not isinstance(board, list | tuple | None):
            raise refuse("board", "a list of rows", board)
        played = mode_named(mode, {"level": level, "dig_rows": dig_rows, **options}, undated_modes())
        setup = Setup(rules, played, seed, board=tuple(board or ()), queue="" if queue is None else queue)
        player = Seat(handling=DEFAULT_HANDLING if handling is None else handling)
        self._begin(Engine(setup.seated(player).checked()), Trail())

    def _begin(self, engine: Engine, trail: Trail | None) -> None:
        self._engine, self._trail = engine, trail
        self._events: deque[Event] = deque(maxlen=MOST_EVENTS)
        self._note_a_change()

    def __copy__(self) -> "Game":
        twin = object.__new__(type(self))
        vars(twin).update(vars(self))
        twin._begin(self._engine.copy(), self._trail)
        return twin

    @public
    def press(self, action: str) -> None:
        check_choice("action", action, ACTIONS)
        self._give("press", action)

    @public
    def release(self, action: str) -> None:
        check_choice("action", action, ACTIONS)
        self._give("release", action)

    def tick(self, ms: int) -> None:
        """Let whole milliseconds pass."""
        check_ms(ms)
        self._engine.advance_to(min(self._engine.time + ms, NEVER - 1))
        self._note_a_change()

    def keep_going(self) -> None:
        """After a won Marathon, play on from level 16. At any other time this does nothing."""
        if self._engine.can_keep_going:
            self._give("keep_going")

    def state(self) -> dict[str, Any]:
        """A fresh, JSON-ready description of the game."""
        return self._engine.state()

    @property
    def incoming(self) -> int:
        """The rows of a rival's garbage that are waiting to rise."""
        return self._engine.playfield.incoming.rows()

    def placements(self, hold: bool = False) -> "list[Placement]":
        """Every distinct way to lock the current piece by taps from where it is, with no key held.

        There is one for each pair of `.cells` and `.spin`, and none while there is no piece. With `hold`,
        those that begin with a hold are included.
        """
        from blockdrop.play.placements import placements  # late, as the page starts without it

        found = placements(self._engine, hold=hold)
        self._offered = tuple(found)
        return found

    def play(self, placement: "Placement", ms: int = 0) -> None:
        """Let go of every key, make one of `placements(hold=True)`, and wait for the next piece.

        The drop waits so that all this takes `ms`, apart from any pause for a clear. The taps come first,
        as gravity could otherwise take the piece past its way in.
        """
        from blockdrop.core.placements import Placement
        from blockdrop.play.placements import placement_on

        engine = self._engine
        check_ms(ms)
        if not isinstance(placement, Placement):
            raise refuse("placement", "one of placements()", placement)
        is_offered = any(each is placement for each in self._offered)  # then it needn't be found again
        fresh = placement if is_offered else placement_on(engine, placement.cells, placement.spin)
        if fresh is None:
            raise ValueError(f"{placement} is not one of this game's placements() now")
        pieces = engine.playfield.pieces
        # The direction that steers is let go last, or the other would take over and move the piece.
        for action in sorted(engine.keys_down, key=lambda key: (DIRECTIONS.get(key) == engine.sliding, key)):
            self._give("release", action)
        for action in fresh.actions:
            if action == "hard_drop":
                drop_at = max(engine.may_drop_at, engine.time + ms - engine.rules.entry_delay_ms)
                self._wait_to_drop(min(drop_at, NEVER - 1), pieces)
            if engine.playfield.pieces == pieces:  # it may have locked by itself, in the same place
                self._give("press", action)
                self._give("release", action)
        if engine.falling is None and engine.spawns_at < NEVER:
            self.tick(engine.spawns_at - engine.time)

    def _wait_to_drop(self, until: int, pieces: int) -> None:
        """The wait ends early if the piece locks by itself, or the next one would fall unsteered."""
        engine = self._engine
        while engine.time < until and engine.playfield.pieces == pieces and engine.status == "playing":
            self.tick(min(until, engine.next_due()) - engine.time)

    def events(self) -> list[dict[str, Any]]:
        """What has happened since the last call, oldest first, as JSON-ready dicts."""
        told = [described(event, self._engine.rules) for event in self._events]
        self._events.clear()
        return told

    @public
    def replay(self) -> bytes:
        """The game so far, as the content of a `.blockdrop` file."""
        from blockdrop.replay.codec import encode
        from blockdrop.replay.replay import Replay

        setup, time = self._engine.setup, self._engine.time
        if self._trail is None:
            raise ValueError("the game that a bot is handed has no replay, as that would tell its seed")
        if setup.is_match:
            raise ValueError(f"a {setup.mode.key} Game has no opponent, and so no replay: use Match")
        return encode(Replay(setup, (self._trail.inputs(),), time, "chosen_seed"))

    def _give(self, kind: Kind, action: str = "") -> None:
        engine = self._engine
        if engine.status == "playing" or kind == "keep_going":
            given = Input(engine.time, kind, action)
            self._trail = self._trail and self._trail.followed_by(given)
            given.act_on(engine)
            self._note_a_change()

    def _note_a_change(self) -> None:
        self._offered = ()
        if self._engine.events:
            self._events += [event for event in self._engine.take_events() if type(event) in TOLD]


def check_ms(ms: int) -> None:
    if type(ms) is not int or ms < 0:
        raise refuse("ms", "a whole number, 0 or more", ms)


def game_on(well: Engine) -> Game:
    """For a bot to look at, and to play on. It has no past."""
    game = object.__new__(Game)
    game._begin(well.copy(), None)
    return game
