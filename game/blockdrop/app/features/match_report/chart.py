"""The course of a fight as a picture: a lane for each seat, with its stack's height and its attacks."""

from bisect import bisect_right
from collections.abc import Iterable, Sequence
from operator import itemgetter

from blockdrop.app.ui.nodes import Child, Node, el
from blockdrop.core.pieces import VISIBLE_ROWS
from blockdrop.replay.match_stats import Round
from blockdrop.text import Text, _

_COLUMNS = 240  # so a long match is no more to draw than a short one
_CROWDED_MS = 150_000  # from which the attacks are drawn thinner
_ROWS = VISIBLE_ROWS + 2


class Course:
    """Of these rounds, one after another, with the breaks between them left blank."""

    def __init__(self, rounds: Sequence[Round]) -> None:
        self._rounds = rounds
        self.start, self.ms = rounds[0].start, max(1, rounds[-1].end - rounds[0].start)

    def time_at(self, share: float) -> int:
        return self.start + round(share * self.ms)

    def round_at(self, time: int) -> Round:
        """In a break, the one that has just ended."""
        return self._rounds[bisect_right(self._rounds, time, key=itemgetter(0)) - 1]

    def height_at(self, seat: int, time: int) -> int:
        heights = self.round_at(time).sides[seat].heights
        return heights[max(1, bisect_right(heights, time, key=itemgetter(0))) - 1][1]

    def attack_between(self, seat: int, after: int, until: int) -> int:
        attacks = [attack for each in self._rounds for attack in each.sides[seat].attacks]
        return sum([rows for time, rows in attacks if after < time <= until])

    def lane(self, seat: int, name: Child, owner: Text | str) -> Node:
        """`owner` is the name in plain words."""
        sides = [each.sides[seat] for each in self._rounds]
        attacks = self._peaks([attack for side in sides for attack in side.attacks])
        label = _(
            "{name}: the stack's height over time, at most {height}, and the attacks, the largest {attack}.",
            name=owner,
            height=max([height for side in sides for _time, height in side.heights]),
            attack=max(attacks.values(), default=0),
        )
        plot = el(
            "svg",
            el("path.top", d=f"M0 {_y(VISIBLE_ROWS)}H{_COLUMNS}"),
            el("path.stack", d="".join([self._stack(each, seat) for each in self._rounds])),
            el(
                "path.attacks.crowded" if self.ms > _CROWDED_MS else "path.attacks",
                d="".join([f"M{x} {_ROWS}V{_y(rows)}" for x, rows in attacks.items()]),
            ),
            viewBox=f"0 0 {_COLUMNS} {_ROWS}",
            preserveAspectRatio="none",
            role="img",
            aria_label=label,
        )
        ends = {self._x(side.topped_out_at) for side in sides if side.topped_out_at is not None}
        crosses = [el("i.cross", var_at=x / _COLUMNS) for x in sorted(ends)]
        return el(".lane", el("strong", name), el(".plot", plot, *crosses))

    def _x(self, time: int) -> int:
        return (time - self.start) * _COLUMNS // self.ms

    def _peaks(self, points: Iterable[tuple[int, int]]) -> dict[int, int]:
        """The greatest in each column."""
        peaks: dict[int, int] = {}
        for time, rows in points:
            x = self._x(time)
            peaks[x] = max(rows, peaks.get(x, 0))
        return peaks

    def _stack(self, round: Round, seat: int) -> str:
        """A column shows its peak, and is left at the height that the stack then had."""
        heights = round.sides[seat].heights
        last = {self._x(time): height for time, height in heights}
        steps = [
            f"H{x}V{_y(peak)}" + (f"V{_y(last[x])}" if last[x] != peak else "")
            for x, peak in self._peaks(heights).items()
        ]
        return f"M{self._x(round.start)} {_ROWS}{''.join(steps)}H{self._x(round.end)}V{_ROWS}"


def _y(rows: int) -> int:
    return max(0, _ROWS - rows)


def legend() -> Node:
    keys = {"stack": _("Stack height"), "attacks": _("Attack"), "cross": _("Topped out")}
    return el("ul.chart-key", *[el("li", el(f"i.{kind}"), text) for kind, text in keys.items()])
