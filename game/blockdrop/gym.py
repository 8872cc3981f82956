"""The game as a Gymnasium environment, in which a step places a piece. It needs `pip install ".[gym]"`."""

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
from blockdrop.core.pieces import LETTERS, OUTLINES, WIDTH
from blockdrop.core.placements import Placement
from blockdrop.core.randomness import MAX_SEED
from blockdrop.core.spins import SPINS_BY_WORTH
from blockdrop.game import Game

ID = "BlockDrop-v0"
ROWS = 24  # the well, and the rows above it in which a piece can lock
_ACTIONS = 2, 4, ROWS, WIDTH  # hold, turns from the spawn, and the piece's lowest row and leftmost column
_PIECES_SHOWN = 7  # the one in play, the held one, and the previews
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
        self.action_space = spaces.Discrete(int(np.prod(_ACTIONS)))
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
            raise refuse("action", f"a whole number below {np.prod(_ACTIONS)}", action)
        lines, placement = self._state["lines"], self.placements.get(int(action))
        if self.placements:
            self.game.play(placement or self._straight_down(), self._step_ms)
        self._look()
        info = self._info() | {"was_masked": placement is None}
        return self._observation(), float(self._state["lines"] - lines), not self.placements, False, info

    def action_masks(self) -> NDArray[np.bool_]:
        """True for each action that can be played."""
        mask = np.zeros(np.prod(_ACTIONS), np.bool_)
        mask[list(self.placements)] = True
        return mask

    def render(self) -> str | None:
        return "\n".join(self._rows()) if self.render_mode else None

    def _begin(self, seed: int) -> None:
        self.game = Game(seed=seed, **self._arguments)
        self._look()

    def _look(self) -> None:
        self._state = self.game.state()
        by_worth = sorted(self.game.placements(hold=True), key=lambda each: SPINS_BY_WORTH.index(each.spin))
        self.placements = {action: each for each in by_worth if (action := _action_of(each)) is not None}

    def _straight_down(self) -> Placement:
        ghost = tuple(map(tuple, self._state["ghost"]))
        return next(each for each in self.game.placements() if each.cells == ghost and not each.spin)

    def _rows(self) -> list[str]:
        rows: list[str] = ["." * WIDTH] * ROWS + self._state["board"]
        return rows[-ROWS:]

    def _observation(self) -> Observation:
        state, pieces = self._state, np.zeros(_PIECES_SHOWN, np.int8)
        for index, letter in enumerate([state["piece"], state["hold"], *state["next"]]):
            pieces[index] = LETTERS.index(letter) + 1 if letter else 0
        cells = np.frombuffer("".join(self._rows()).encode(), np.uint8).reshape(ROWS, WIDTH)
        return {"board": (cells != ord(".")).astype(np.int8), "pieces": pieces}

    def _info(self) -> dict[str, Any]:
        figures = {key: self._state[key] for key in ("score", "lines", "status", "time_ms")}
        return {"action_mask": self.action_masks().astype(np.int8), **figures}  # `sample` takes only int8


def _action_of(placement: Placement) -> int | None:
    letter, state, x, y = placement.piece
    outline = OUTLINES[letter][state]
    row, column = y + outline.bottom, x + outline.left
    return ((placement.hold * 4 + state) * ROWS + row) * WIDTH + column if row < ROWS else None


gymnasium.register(ID, entry_point=f"{__name__}:BlockDropEnv", max_episode_steps=_MOST_STEPS)
