"""The game as a Gymnasium environment, in which a step places a piece. It needs `pip install ".[gym]"`."""

from functools import cached_property
from typing import Any

try:
    import gymnasium
except ModuleNotFoundError as error:
    error.add_note('blockdrop.gym needs the "gym" extra: pip install ".[gym]"')
    raise
import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from blockdrop.base.checks import check_choice, refuse
from blockdrop.base.errors import public
from blockdrop.bot.pace import USUAL_PPS, at_rate
from blockdrop.core.pieces import LETTERS, WIDTH
from blockdrop.core.placements import Placement
from blockdrop.core.randomness import MAX_SEED
from blockdrop.core.reach import ROWS_BELOW, piece_at, position_of
from blockdrop.core.spins import SPINS_BY_WORTH
from blockdrop.game import Game, choices_in

ID = "BlockDrop-v0"
ROWS = 24  # the well, and the rows above it in which a piece can lock
_POSITIONS = ROWS * WIDTH  # by the piece's lowest row and leftmost column, as the bits of a `Reach` are
_ACTIONS = 2 * 4 * _POSITIONS  # by hold, turns from the spawn, and position
_PIECES_SHOWN = 7  # the one in play, the held one, and the previews
_PIECE_NUMBERS = {letter: number for number, letter in enumerate((None, *LETTERS))}
_AS_BLOCKS = bytes([mark != ord(".") for mark in range(256)])
_MOST_STEPS = 2000

Observation = dict[str, NDArray[np.int8]]


class BlockDropEnv(gymnasium.Env[Any, int | np.integer[Any]]):
    metadata = {"render_modes": ["ansi"], "render_fps": 4}  # noqa: RUF012 - the base class declares it so

    @public
    def __init__(self, render_mode: str | None = None, pps: float = USUAL_PPS, **game: Any) -> None:
        """`pps` is the steps in a second of game time. Other arguments go to `Game`, except the seed."""
        check_choice("render_mode", render_mode, (None, "ansi"))
        if "seed" in game:
            raise ValueError("the seed is given to reset, not to the environment")
        self.render_mode, self._arguments = render_mode, game
        self._step_ms = at_rate(pps).piece_ms
        self.action_space = spaces.Discrete(_ACTIONS)
        self.observation_space = spaces.Dict(
            board=spaces.Box(0, 1, (ROWS, WIDTH), np.int8),
            pieces=spaces.Box(0, len(LETTERS), (_PIECES_SHOWN,), np.int8),
        )
        self._begin(0)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        super().reset(seed=seed)
        self._begin(int(self.np_random.integers(MAX_SEED + 1)) if seed is None else seed % (MAX_SEED + 1))
        return self._observation(), self._info()

    def step(self, action: int | np.integer[Any]) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        """A masked action drops the piece straight down, so that an agent that ignores the mask can play."""
        if not self.action_space.contains(action):
            raise refuse("action", f"a whole number below {_ACTIONS}", action)
        lines, placement = self._state["lines"], self._placement(int(action))
        if self._mask:
            self.game.play(placement or self._straight_down(), self._step_ms)
        self._look()
        info = self._info()
        info["was_masked"] = placement is None
        return self._observation(), float(self._state["lines"] - lines), not self._mask, False, info

    @cached_property
    def placements(self) -> dict[int, Placement]:
        """By action. It is made on first use in a step, as most agents need only the mask."""
        every = [each for choice in self._choices for each in choice.placements()]
        every.sort(key=lambda each: SPINS_BY_WORTH.index(each.spin))
        return {action: each for each in every if (action := _action_of(each)) is not None}

    def action_masks(self) -> NDArray[np.bool_]:
        """True for each action that can be played."""
        packed = np.frombuffer(self._mask.to_bytes(_ACTIONS // 8, "little"), np.uint8)
        return np.unpackbits(packed, bitorder="little").view(np.bool_)

    def render(self) -> str | None:
        return "\n".join(self._rows()) if self.render_mode else None

    def _begin(self, seed: int) -> None:
        self.game = Game(seed=seed, **self._arguments)
        self._look()

    def _look(self) -> None:
        self._state = self.game.state()
        self._choices = choices_in(self.game, hold=True)
        self._mask = 0  # a bit for each action
        for choice in self._choices:
            for state, positions, _ in choice.places:
                self._mask |= (positions & ROWS_BELOW[ROWS]) << (choice.holds * 4 + state) * _POSITIONS
        vars(self).pop("placements", None)

    def _placement(self, action: int) -> Placement | None:
        if not self._mask >> action & 1:
            return None
        kind, index = divmod(action, _POSITIONS)
        choice, state, position = self._choices[kind // 4], kind % 4, 1 << index
        spins = [spin for each, positions, spin in choice.places if each == state and positions & position]
        return Placement(
            piece_at(choice.letter, state, position), max(spins, key=SPINS_BY_WORTH.index), choice
        )

    def _straight_down(self) -> Placement:
        placement = self._choices[0].on(tuple(map(tuple, self._state["ghost"])), None)
        assert placement
        return placement

    def _rows(self) -> list[str]:
        rows: list[str] = ["." * WIDTH] * ROWS + self._state["board"]
        return rows[-ROWS:]

    def _observation(self) -> Observation:
        state = self._state
        letters = [state["piece"], state["hold"], *state["next"]]
        letters += [None] * (_PIECES_SHOWN - len(letters))
        cells = bytearray("".join(self._rows()), "ascii").translate(_AS_BLOCKS)
        return {
            "board": np.ndarray((ROWS, WIDTH), np.int8, cells),
            "pieces": np.array([_PIECE_NUMBERS[letter] for letter in letters], np.int8),
        }

    def _info(self) -> dict[str, Any]:
        figures = {key: self._state[key] for key in ("score", "lines", "status", "time_ms")}
        return {"action_mask": self.action_masks().view(np.int8), **figures}  # `sample` takes only int8


def _action_of(placement: Placement) -> int | None:
    index = position_of(placement.piece).bit_length() - 1
    return (placement.hold * 4 + placement.piece.state) * _POSITIONS + index if index < _POSITIONS else None


gymnasium.register(ID, entry_point=f"{__name__}:BlockDropEnv", max_episode_steps=_MOST_STEPS)
