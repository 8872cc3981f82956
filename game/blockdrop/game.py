"""The public face of the engine: it checks what it is given, and hands on."""

from collections import deque
from collections.abc import Iterable, Sequence
from copy import copy, deepcopy
from os import PathLike
from typing import TYPE_CHECKING, Any, TypeAlias

from blockdrop.base.checks import check_choice, refuse
from blockdrop.base.errors import public
from blockdrop.modes import DEFAULT_FOR_A_SCRIPT, DEFAULT_MODE, mode_named, undated_modes
from blockdrop.play.contestant import well_for
from blockdrop.play.engine import ACTIONS, Engine
from blockdrop.play.events import Event
from blockdrop.play.falling import NEVER
from blockdrop.play.handling import DEFAULT_HANDLING, DIRECTIONS, Handling
from blockdrop.play.inputs import Input, Kind
from blockdrop.play.public_events import PUBLIC_EVENTS, described
from blockdrop.play.seats import Seat
from blockdrop.play.setup import Setup
from blockdrop.replay.replay import MAX_INPUTS

if TYPE_CHECKING:
    from blockdrop.core.placements import Placement
    from blockdrop.play.placements import Choice
    from blockdrop.scripts.in_a_game import ScriptInAGame


MOST_EVENTS = 10_000  # that wait to be asked for; a program that never asks must not fill its memory


# What a program can give a game: the kind and the action of an `Input`.
_GIVEN: list[tuple[Kind, str]] = [
    *[("press", action) for action in ACTIONS],
    *[("release", action) for action in ACTIONS],
    ("keep_going", ""),
]
_CODES = {given: code for code, given in enumerate(_GIVEN)}
_Runs: TypeAlias = "tuple[list[int | Input], _Runs] | None"


class _UsualMode(str):
    """The mode of a game that names none, as a script then has one of its own."""


_USUAL_MODE = _UsualMode(DEFAULT_MODE)


class Trail:
    """A game's inputs so far. Each key is one number, so that even a long game is quick to pickle.

    A copy ends the run that is being added to. Earlier runs never change, so copies share them.
    """

    __slots__ = ("_earlier", "_length", "_run")

    def __init__(self, numbers: Iterable[int | Input] = ()) -> None:
        self._earlier: _Runs = None
        self._run = list(numbers)
        self._length = len(self._run)

    def __copy__(self) -> "Trail":
        if self._run:
            self._earlier, self._run = (self._run, self._earlier), []
        twin = Trail()
        twin._earlier, twin._length = self._earlier, self._length
        return twin

    def add(self, time: int, kind: Kind, action: str) -> None:
        """It stops growing once it is too long for a replay."""
        if self._length <= MAX_INPUTS:
            self._run.append(time * len(_GIVEN) + _CODES[kind, action])
            self._length += 1

    def add_whole(self, given: Input) -> None:
        if self._length <= MAX_INPUTS:
            self._run.append(given)
            self._length += 1

    def inputs(self) -> tuple[Input, ...]:
        kinds = len(_GIVEN)
        return tuple(
            [
                each if isinstance(each, Input) else Input(each // kinds, *_GIVEN[each % kinds])
                for each in self._numbers()
            ]
        )

    def _numbers(self) -> list[int | Input]:
        runs, link = [self._run], self._earlier
        while link:
            run, link = link
            runs.append(run)
        return [number for run in reversed(runs) for number in run]

    def __reduce__(self) -> tuple[object, ...]:
        """Flat, since pickle would follow the links by recursion."""
        return Trail, (self._numbers(),)


class Game:
    """One game, at time 0 with its first piece spawned. Once it has ended, inputs and ticks do nothing."""

    _offered: "tuple[Choice, ...]"  # since the last change

    @public
    def __init__(
        self,
        rules: str = "guideline",
        mode: str = _USUAL_MODE,
        seed: int = 0,
        level: int = 1,
        board: Sequence[str] | None = None,
        queue: str | None = None,
        handling: Handling | None = None,
        dig_rows: int = 10,
        *,
        script: str | PathLike[str] | None = None,
        **options: object,
    ) -> None:
        """`options` are the mode's own, by name. `script` is a mode in Python: a file, or its code."""
        if isinstance(mode, _UsualMode):
            mode = DEFAULT_MODE if script is None else DEFAULT_FOR_A_SCRIPT
        if not isinstance(board, list | tuple | None):
            raise refuse("board", "a list of rows", board)
        played = mode_named(mode, {"level": level, "dig_rows": dig_rows, **options}, undated_modes())
        setup = Setup(rules, played, seed, board=tuple(board or ()), queue="" if queue is None else queue)
        player = Seat(handling=DEFAULT_HANDLING if handling is None else handling)
        setup, running = setup.seated(player).checked(), None
        if script is not None:
            from blockdrop.scripts.in_a_game import ScriptInAGame  # late, as most games have none

            running = ScriptInAGame(script, seed)
            setup = setup._replace(script=running.name).checked()
        self._begin(well_for(setup), Trail(), running)
        self._call_the_script()
        self._note_a_change()

    def _begin(self, engine: Engine, trail: Trail | None, script: "ScriptInAGame | None" = None) -> None:
        self._engine, self._trail, self._script = engine, trail, script
        self._events: deque[Event] = deque(maxlen=MOST_EVENTS)
        self._note_a_change()

    def __copy__(self) -> "Game":
        twin = object.__new__(type(self))
        vars(twin).update(vars(self))
        twin._begin(self._engine.copy(), copy(self._trail), self._script and copy(self._script))
        return twin

    def __deepcopy__(self, memo: dict[int, Any]) -> "Game":
        """A copy shares only what never changes, so only a subclass's own attributes need more."""
        twin = memo[id(self)] = copy(self)
        twin._events += self._events
        for name in vars(self).keys() - {"_engine", "_trail", "_script", "_events", "_offered"}:
            setattr(twin, name, deepcopy(getattr(self, name), memo))
        return twin

    @public
    def press(self, action: str) -> None:
        check_choice("action", action, ACTIONS)
        self._press(action)
        self._note_a_change()

    @public
    def release(self, action: str) -> None:
        check_choice("action", action, ACTIONS)
        self._release(action)
        self._note_a_change()

    def tick(self, ms: int) -> None:
        """Let whole milliseconds pass."""
        check_ms(ms)
        self._advance_to(min(self._engine.time + ms, NEVER - 1))
        self._note_a_change()

    def keep_going(self) -> None:
        """After a won Marathon, play on from level 16. At any other time this does nothing."""
        if self._engine.can_keep_going:
            self._record("keep_going", "")
            self._engine.keep_going()
            self._note_a_change()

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
        return [each for choice in choices_in(self, hold=hold) for each in choice.placements()]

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
        is_offered = placement.is_from(self._offered)  # then it needn't be found again
        fresh = placement if is_offered else placement_on(engine, placement.cells, placement.spin)
        if fresh is None:
            raise ValueError(f"{placement} is not one of this game's placements() now")
        pieces = engine.playfield.pieces
        # The direction that steers is let go last, or the other would take over and move the piece.
        for action in sorted(engine.keys_down, key=lambda key: (DIRECTIONS.get(key) == engine.sliding, key)):
            self._release(action)
        for action in fresh.actions:
            if action == "hard_drop":
                drop_at = max(engine.may_drop_at, engine.time + ms - engine.rules.entry_delay_ms)
                self._wait_to_drop(min(drop_at, NEVER - 1), pieces)
            if engine.playfield.pieces == pieces:  # it may have locked by itself, in the same place
                self._press(action)
                self._release(action)
        if engine.falling is None and engine.spawns_at < NEVER:
            self._advance_to(engine.spawns_at)
        self._note_a_change()

    def _wait_to_drop(self, until: int, pieces: int) -> None:
        """The wait ends early if the piece locks by itself, or the next one would fall unsteered."""
        engine = self._engine
        while engine.time < until and engine.playfield.pieces == pieces and engine.status == "playing":
            self._advance_to(min(until, engine.next_due()))

    def events(self) -> list[dict[str, Any]]:
        """What has happened since the last call, oldest first, as JSON-ready dicts."""
        events = [described(event) for event in self._events]
        self._events.clear()
        return events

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

    def _press(self, action: str) -> None:
        if self._engine.status == "playing":
            self._record("press", action)
            self._engine.press(action)
            if self._script:
                self._call_the_script()

    def _release(self, action: str) -> None:
        if self._engine.status == "playing":
            self._record("release", action)
            self._engine.release(action)
            if self._script:
                self._call_the_script()

    def _advance_to(self, time: int) -> None:
        engine, script = self._engine, self._script
        if script is None:
            engine.advance_to(time)
        while script and engine.time < time and engine.status == "playing":
            engine.advance_to(min(time, engine.next_due(), script.next_second))
            self._call_the_script()

    def _call_the_script(self) -> None:
        for given in self._script.inputs_due(self._engine) if self._script else ():
            given.act_on(self._engine)
            if self._trail:
                self._trail.add_whole(given)

    def _record(self, kind: Kind, action: str) -> None:
        if self._trail:
            self._trail.add(self._engine.time, kind, action)

    def _note_a_change(self) -> None:
        self._offered = ()
        if self._engine.events:
            self._events += [event for event in self._engine.take_events() if type(event) in PUBLIC_EVENTS]


def check_ms(ms: int) -> None:
    if type(ms) is not int or ms < 0:
        raise refuse("ms", "a whole number, 0 or more", ms)


def game_on(well: Engine) -> Game:
    """For a bot to look at, and to play on. It has no past."""
    game = object.__new__(Game)
    game._begin(well.copy(), None)
    return game


def choices_in(game: Game, *, hold: bool) -> "tuple[Choice, ...]":
    """What `Game.placements` lists, as sets of positions."""
    from blockdrop.play.placements import choices  # late, as the page starts without it

    game._offered = tuple(choices(game._engine, hold=hold))
    return game._offered
