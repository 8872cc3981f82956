"""Pictures: boards that the page paints with the well's own blocks, and diagrams and charts as SVG."""

from collections.abc import Callable, Sequence

from blockdrop.app.page.messages import Blocks, Poster
from blockdrop.app.page.outbox import to_json
from blockdrop.app.ui.nodes import Node, el
from blockdrop.core.board import EMPTY, EMPTY_ROW
from blockdrop.core.pieces import VISIBLE_ROWS, Cell, Cells
from blockdrop.text import Text

_WELL_CELL = 20
Points = Sequence[tuple[int, int]]
_CELL = 10
_CHART = 1000  # its box is stretched to fit, so this only sets how finely points are placed


def whole_well(floor_up: Sequence[str] = (), pieces: Sequence[str] = ()) -> Blocks:
    rows = [*floor_up, *[EMPTY_ROW] * VISIBLE_ROWS][:VISIBLE_ROWS]
    return {"floor_up": rows, "pieces": pieces, "cell": _WELL_CELL, "style": None}


def some_pieces(top_first: Sequence[str], cell: int, style: str | None = None) -> Blocks:
    return {"floor_up": top_first[::-1], "pieces": (), "cell": cell, "style": style}


def board_picture(blocks: Blocks, label: Text | None = None) -> Node:
    """Without a label, it is an ornament."""
    role, is_hidden = ("img", None) if label else (None, True)
    return el("board-picture", shows=to_json(blocks), role=role, aria_label=label, aria_hidden=is_hidden)


def poster_picture(poster: Poster, label: Text) -> Node:
    return el("result-poster", shows=to_json(poster), role="img", aria_label=label)


def _squares(cells: Sequence[Cell], height: int) -> str:
    """A stroke with round joins gives each small square its rounded corners."""
    return "".join(f"M{x * _CELL + 2} {(height - 1 - y) * _CELL + 2}h6v5h-6z" for x, y in cells)


def _cells_by_mark(top_first: Sequence[str]) -> dict[str, list[Cell]]:
    by_mark: dict[str, list[Cell]] = {}
    for y, row in enumerate(reversed(top_first)):
        for x, mark in enumerate(row):
            if mark != EMPTY:
                by_mark.setdefault(mark, []).append((x, y))
    return by_mark


def _view_box(top_first: Sequence[str]) -> str:
    return f"-2 -2 {len(top_first[0]) * _CELL + 4} {len(top_first) * _CELL + 4}"


def emblem(top_first: Sequence[str]) -> Node:
    """A mode's picture. It is drawn flat to halve its size, as the first menu holds them all."""
    paths = [
        el("path.face", d=_squares(cells, len(top_first)), var_colour=f"var(--{mark})")
        for mark, cells in _cells_by_mark(top_first).items()
    ]
    return el("svg.diagram", *paths, viewBox=_view_box(top_first), aria_hidden=True)


def _blocks(cells: Sequence[Cell], mark: str, height: int, kind: str = "") -> Node:
    path = _squares(cells, height)
    return el(f"g.{kind}", el("path.lip", d=path), el("path.face", d=path), var_colour=f"var(--{mark})")


def diagram(
    top_first: Sequence[str],
    piece: tuple[str, Cells] | None = None,
    label: Text | None = None,
    *,
    is_framed: bool = False,
) -> Node:
    """With a piece, it is a board on which that piece stands out. Without a label, it is an ornament."""
    height, width = len(top_first), len(top_first[0])
    by_mark = _cells_by_mark(top_first)
    if piece:
        by_mark = {"X": [cell for cells in by_mark.values() for cell in cells]}
    return el(
        "svg.diagram",
        el("rect.floor", x=-1, y=-1, width=width * _CELL + 2, height=height * _CELL + 2, rx=2)
        if piece or is_framed
        else None,
        *[_blocks(cells, mark, height, "faded" if piece else "") for mark, cells in by_mark.items()],
        _blocks(piece[1], piece[0], height) if piece else None,
        viewBox=_view_box(top_first),
        role="img" if label else None,
        aria_label=label,
        aria_hidden=None if label else True,
    )


def chart(
    label: Text,
    main: Points,
    x_text: Callable[[int], str],
    y_text: Callable[[int], str],
    *,
    other: Points = (),
    dots: Points = (),
    legend: Text | None = None,
    y_span: tuple[int, int] | None = None,
) -> Node:
    xs, ys = zip(*main, *other, strict=True)
    left, right, (low, high) = min(xs), max(xs), y_span or (min(ys), max(ys))

    def place(x: int, y: int) -> str:
        return f"{(x - left) * _CHART // max(1, right - left)} {(high - y) * _CHART // max(1, high - low)}"

    def line(points: Points) -> str:
        return "M" + "L".join(place(*point) for point in points)

    floor = f"L{place(main[-1][0], low)}L{place(main[0][0], low)}z"
    plot = el(
        "svg",
        _grid_lines(),
        el("path.area", d=line(main) + floor),
        el("path.other", d=line(other)) if other else None,
        el("path.main", d=line(main)),
        el("path.dots", d="".join(f"M{place(*dot)}h.01" for dot in dots)) if dots else None,
        viewBox=f"0 0 {_CHART} {_CHART}",
        preserveAspectRatio="none",
        role="img",
        aria_label=label,
    )
    scale = el(".scale", el("span", y_text(high)), el("span", y_text(low)))
    return el(
        ".chart",
        scale,
        plot,
        el(".span", *[el("span", text) for text in (x_text(left), legend, x_text(right))]),
    )


def blank_chart() -> Node:
    """Keeps the room of a chart that is still being worked out, so that nothing moves when it comes."""
    plot = el("svg", _grid_lines(), viewBox=f"0 0 {_CHART} {_CHART}", preserveAspectRatio="none")
    return el(".chart", el(".scale"), plot, el(".span", "\xa0"), aria_hidden=True)


def _grid_lines() -> Node:
    return el("path", d="".join(f"M0 {y}H{_CHART}" for y in (0, _CHART // 2, _CHART)))
