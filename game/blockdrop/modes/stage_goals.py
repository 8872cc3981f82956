"""What a stage can be played for, within its limits on pieces and time."""

from collections.abc import Callable
from typing import NamedTuple, Protocol

from blockdrop.core.pieces import Cells
from blockdrop.core.scoring import Clear
from blockdrop.play.falling import NEVER
from blockdrop.play.goals import Goal, Readout, Standing, Style, remaining
from blockdrop.play.rankings import Unranked
from blockdrop.text import Text, _, figures, joined, ngettext, pgettext

_CELLS_A_PIECE = 4
_PIECES_LEFT = _("Pieces left")


class Terms(Protocol):
    """What a goal reads of its stage."""

    @property
    def goal(self) -> str: ...
    @property
    def count(self) -> int: ...
    @property
    def pieces(self) -> int: ...
    @property
    def seconds(self) -> int: ...
    @property
    def stars(self) -> str: ...
    @property
    def two_stars(self) -> int: ...
    @property
    def three_stars(self) -> int: ...
    @property
    def marked_cells(self) -> Cells: ...


class StageGoal(Goal):
    """To count up to something before the pieces or the time run out."""

    has_end = is_brief = True
    ranking = Unranked()
    lost_title = _("Not quite")
    label = _("To go")

    def __init__(self, stage: Terms) -> None:
        self.count, self._most_pieces = stage.count, stage.pieces or NEVER
        self.time_limit_ms = 1000 * stage.seconds or NEVER

    @property
    def task(self) -> Text:
        raise NotImplementedError

    def pieces_left(self, well: Standing) -> int:
        return min(self._most_pieces, well.pieces_dealt) - well.pieces

    def is_reached(self, well: Standing) -> bool:
        return well.progress >= self.count

    def is_missed(self, well: Standing) -> bool:
        return self.pieces_left(well) <= 0

    def is_won_on_time(self, well: Standing) -> bool:
        return False

    def is_enough(self, well: Standing, time_ms: int) -> bool:
        """Whether a game that has ended here clears the stage. Some go on past that, for more stars."""
        return well.progress >= self.count

    def readout(self, well: Standing, time_ms: int) -> Readout:
        return remaining(self.label, self.count - well.progress, self.count)

    def limits(self, well: Standing, time_ms: int) -> tuple[Readout, ...]:
        return (*self._piece_limit(well), *self._time_limit(time_ms))

    def _piece_limit(self, well: Standing) -> tuple[Readout, ...]:
        left = self.pieces_left(well)
        return (Readout(_PIECES_LEFT, figures.number(left)),) * (left + well.pieces < NEVER)

    def _time_limit(self, time_ms: int) -> tuple[Readout, ...]:
        if self.time_limit_ms == NEVER:
            return ()
        return (Readout(_("Time left"), figures.clock(self.time_limit_ms - time_ms)),)

    def how_far(self, progress: int) -> Text | str:
        return _("{some} of {all}", some=progress, all=self.count)


class ClearSome(StageGoal):
    bot_style: Style = "rows"
    measure = _("Rows")

    @property
    def task(self) -> Text:
        return ngettext("Clear {count} row.", "Clear {count} rows.", self.count)

    def progress(self, well: Standing) -> int:
        return well.lines

    def rows_left(self, well: Standing) -> int:
        return self.count - well.progress


class DigSome(ClearSome):
    bot_style: Style = "garbage"
    label = _("To dig")

    @property
    def task(self) -> Text:
        return ngettext("Clear {count} grey row.", "Clear {count} grey rows.", self.count)

    def progress(self, well: Standing) -> int:
        return well.floor.dug


class Rescue(StageGoal):
    bot_style: Style = "garbage"
    measure = _("Rescue")

    def __init__(self, stage: Terms) -> None:
        super().__init__(stage)
        self.count = max(1, len(stage.marked_cells))

    @property
    def task(self) -> Text:
        return _("Clear every row that has a gem.")

    def progress(self, well: Standing) -> int:
        return self.count - len(well.marked)


class FillTheShape(Rescue):
    measure = _("Shape")

    @property
    def task(self) -> Text:
        return _("Fill the outline.")

    def is_missed(self, well: Standing) -> bool:
        """It ends as soon as the pieces can't be enough, rather than be played out for nothing."""
        return len(well.marked) > _CELLS_A_PIECE * self.pieces_left(well)


class Survive(StageGoal):
    """`count` is in seconds. If the stars are for time, it goes on until the last of them."""

    bot_style: Style = "garbage"
    measure = _("Rows")

    def __init__(self, stage: Terms) -> None:
        super().__init__(stage)
        self.time_limit_ms = 1000 * max(stage.count, stage.three_stars * (stage.stars == "seconds"))

    @property
    def task(self) -> Text:
        return _("Last for {time}.", time=figures.clock(1000 * self.count))

    def progress(self, well: Standing) -> int:
        return well.lines

    def is_reached(self, well: Standing) -> bool:
        return False

    def is_won_on_time(self, well: Standing) -> bool:
        return True

    def is_enough(self, well: Standing, time_ms: int) -> bool:
        return time_ms >= 1000 * self.count

    def readout(self, well: Standing, time_ms: int) -> Readout:
        left = figures.clock(self.time_limit_ms - time_ms)
        return Readout(pgettext("time", "Left"), left, round(time_ms / self.time_limit_ms, 3))

    def limits(self, well: Standing, time_ms: int) -> tuple[Readout, ...]:
        return self._piece_limit(well)

    def how_far(self, progress: int) -> Text:
        return ngettext("{count} row", "{count} rows", progress)


class ScoreSome(StageGoal):
    """If it has a limit, it goes on until that or the third star, as more points may be more stars."""

    def __init__(self, stage: Terms) -> None:
        super().__init__(stage)
        self._marks = [stage.count, *([stage.two_stars, stage.three_stars] if stage.stars == "score" else [])]

    @property
    def task(self) -> Text:
        return _("Score {points} points.", points=self.count)

    def is_reached(self, well: Standing) -> bool:
        can_go_on = well.score < self._marks[-1] and self.pieces_left(well) > 0 and self.limits(well, 0)
        return well.score >= self.count and not can_go_on

    def is_won_on_time(self, well: Standing) -> bool:
        return well.score >= self.count

    def is_enough(self, well: Standing, time_ms: int) -> bool:
        return well.score >= self.count

    def readout(self, well: Standing, time_ms: int) -> Readout:
        """Once the stage is cleared, it counts toward the next star."""
        stars = sum([well.score >= mark for mark in self._marks[:-1]])
        label = joined(" ", ["★" * (stars + 1)]) if stars else self.label
        return remaining(label, self._marks[stars] - well.score, self._marks[stars])


class ReachCombo(StageGoal):
    measure = _("Combo")

    @property
    def task(self) -> Text:
        # Translators: the count is two or more.
        return _("Clear a row with each of {count} pieces running: a combo.", count=self.count + 1)

    def progress(self, well: Standing) -> int:
        return max(well.progress, well.last_clear.combo)

    def readout(self, well: Standing, time_ms: int) -> Readout:
        run = well.last_clear.combo + bool(well.last_clear.rows)
        return remaining(self.label, self.count + 1 - run, self.count + 1)


class _Feat(NamedTuple):
    name: Text
    is_made: Callable[[Clear], bool]
    bot_style: Style = "attack"


def _is_t_spin(clear: Clear) -> bool:
    return clear.spin == "full" and clear.letter == "T" and clear.rows > 0


_FEATS = {
    "quads": _Feat(_("Quad"), lambda clear: clear.rows == 4, "points"),
    "t-spins": _Feat(_("T-spin"), _is_t_spin),
    "t-spin-doubles": _Feat(_("T-spin Double"), lambda clear: _is_t_spin(clear) and clear.rows == 2),
    "t-spin-triples": _Feat(_("T-spin Triple"), lambda clear: _is_t_spin(clear) and clear.rows == 3),
    "perfect-clears": _Feat(_("Perfect clear"), lambda clear: clear.perfect),
    "back-to-backs": _Feat(_("Back-to-back"), lambda clear: clear.back_to_back),
}


class MakeSome(StageGoal):
    def __init__(self, stage: Terms) -> None:
        super().__init__(stage)
        self.measure, self._is_made, self.bot_style = _FEATS[stage.goal]

    @property
    def task(self) -> Text:
        clears = joined(" × ", [self.measure, str(self.count)]) if self.count > 1 else self.measure
        # Translators: the clear is a name, such as "Quad", or "Quad × 3".
        return _("Your goal: {clear}.", clear=clears)

    def progress(self, well: Standing) -> int:
        return well.progress + self._is_made(well.last_clear)


_KINDS: dict[str, type[StageGoal]] = {
    "rows": ClearSome,
    "grey-rows": DigSome,
    "rescue": Rescue,
    "shape": FillTheShape,
    "survive": Survive,
    "score": ScoreSome,
    "combo": ReachCombo,
}


def goal_of(stage: Terms) -> StageGoal:
    """Of any stage but a match."""
    return _KINDS.get(stage.goal, MakeSome)(stage)
