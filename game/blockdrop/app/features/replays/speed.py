"""The part of a review that is about speed: the slowest pieces, and the finesse faults that cost most."""

from collections.abc import Callable, Sequence

from blockdrop.app.live.keys import KEY_NAMES, keys_of, placement, sign
from blockdrop.app.ui.icons import icon
from blockdrop.app.ui.nodes import Child, Node, el
from blockdrop.app.ui.widgets import figure_list, listing, section
from blockdrop.replay.pieces import PieceLog, Placed
from blockdrop.text import Text, _, figures, ngettext

MOST_LISTED = 5


def slowest(pieces: Sequence[Placed]) -> list[Placed]:
    return sorted(pieces, key=lambda each: -each.ms)[:MOST_LISTED]


def costliest_faults(pieces: Sequence[Placed]) -> list[list[Placed]]:
    """Each is the faults with one piece in one place, worst first, since a habit costs more than a slip."""
    habits: dict[object, list[Placed]] = {}
    for each in sorted([each for each in pieces if each.extra], key=lambda each: (-each.extra, -each.ms)):
        floor = each.piece.lowest_row
        habits.setdefault(frozenset((x, y - floor) for x, y in each.piece.cells), []).append(each)
    return sorted(habits.values(), key=lambda habit: -sum(each.extra for each in habit))[:MOST_LISTED]


def moment(number: int, time: int) -> Text:
    return _("Piece {number} · {time}", number=number, time=figures.clock(time))


def _seconds(ms: int) -> Text:
    return _("{seconds} s", seconds=figures.decimal(ms / 1000, 2))


class SpeedReview:
    def __init__(self, log: PieceLog, *, has_keys: bool, watch: Callable[[Placed], object]) -> None:
        """A gesture is many presses, so a game with any lists no keys."""
        self._pieces, self._has_finesse = log.pieces, log.has_finesse
        self._has_keys, self._watch = has_keys, watch
        self._slowest, self._faults = slowest(log.pieces), costliest_faults(log.pieces)
        self.view = [
            el(".card", figure_list(self._figures())),
            el(
                ".columns",
                section(_("The slowest pieces"), listing(*map(self._slow_row, self._slowest))),
                section(_("The finesse faults that cost most"), self._fault_list()),
            ),
            self._legend(),
        ]

    def _figures(self) -> list[tuple[Text, str]]:
        pieces, extras = self._pieces, [each.extra for each in self._pieces]
        median = sorted([each.ms for each in pieces])[len(pieces) // 2]
        finesse = [
            (_("Without a fault"), figures.percent(100 * extras.count(0) // len(pieces), 100)),
            (_("Extra presses"), figures.number(sum(extras))),
        ]
        # Translators: the median time that a piece took.
        return [(_("A typical piece"), str(_seconds(median))), *(finesse if self._has_finesse else [])]

    def _fault_list(self) -> Node:
        if not self._has_finesse:
            return el("p.empty", _("Finesse is not counted with gestures, or instant gravity."))
        if not self._faults:
            return el("p.empty", _("No press was wasted."))
        return listing(*map(self._fault_row, self._faults))

    def _slow_row(self, placed: Placed) -> Node:
        waited = _("{time} before a key", time=_seconds(placed.first_key_at - placed.began_at))
        return self._row("slow", placed, _seconds(placed.ms), waited if self._has_keys else None)

    def _fault_row(self, habit: Sequence[Placed]) -> Node:
        extra = sum(each.extra for each in habit)
        title = ngettext("{count} extra press", "{count} extra presses", extra)
        # Translators: the same fault was made with this many pieces.
        often = ngettext("on {count} piece", "on {count} pieces", len(habit))
        return self._row("fault", habit[0], title, often if len(habit) > 1 else None)

    def _row(self, kind: str, placed: Placed, title: Text, detail: Text | None) -> Node:
        return el(
            "button.entry.placed",
            el("span.where", placement(placed), el("span.note", moment(placed.number, placed.began_at))),
            el(
                "span.words",
                el("span.cost", el("strong", title), el("span.note", detail) if detail else None),
                keys_of(placed) if self._has_keys else None,
            ),
            icon("play"),
            on=lambda value: self._watch(placed),
            type="button",
            id=f"{kind}-{placed.number}",
        )

    def _legend(self) -> Child:
        listed = [*self._slowest, *[habit[0] for habit in self._faults]]
        used = {name for each in listed for name in (*each.shorter, *[key.name for key in each.keys])}
        if not (self._has_keys and used):
            return None
        signs = [el("li", sign(name), label) for name, label in KEY_NAMES.items() if name in used]
        free = _("Faded keys are free: a soft drop, a hold and what came before it, a slide charged earlier.")
        has_free = any(not key.counts for each in listed for key in each.keys)
        return el(
            ".stacked",
            el("ul.key-legend", *signs, aria_hidden=True),
            el("p.note", free) if has_free else None,
        )
