"""A stage at a glance: its board, its stars, and what they are given for."""

from blockdrop.app.ui.faces import face
from blockdrop.app.ui.icons import icon
from blockdrop.app.ui.nodes import Node, el
from blockdrop.app.ui.pictures import diagram
from blockdrop.core.board import EMPTY_ROW
from blockdrop.modes.stage import GEM, OUTLINE, Stage
from blockdrop.stages.playing import MOST_STARS, star_task, task_of
from blockdrop.text import Text, ngettext

_COLOURS = str.maketrans(GEM + OUTLINE, "GH")  # web/css/stages.css has these two
_SYMBOLS = {
    "rows": "bricks",
    "grey-rows": "hard_drop",
    "rescue": "gem",
    "shape": "picture",
    "survive": "flood",
    "score": "chart",
    "quads": "walls",
    "perfect-clears": "sparkle",
    "back-to-backs": "bolt",
    "combo": "flame",
}


def symbol_of(stage: Stage) -> Node:
    """Its opponent's face, or a sign of its goal."""
    opponent = face(stage.opponent if stage.goal == "beat" else None)
    return opponent or icon("look" if stage.invisible else _SYMBOLS.get(stage.goal, "rotate_cw"))


def picture_of(stage: Stage, least_rows: int) -> Node:
    if stage.goal == "beat" or not stage.rows:
        return el("span.stage-picture.symbol", symbol_of(stage))
    rows = [EMPTY_ROW] * (least_rows - len(stage.rows)) + [row.translate(_COLOURS) for row in stage.rows]
    return el("span.stage-picture", diagram(rows, is_framed=True))


def stars_in_words(stars: int, most: int = MOST_STARS) -> Text:
    return ngettext("{some} of {count} star", "{some} of {count} stars", most, some=stars)


def star_row(stars: int, kind: str = "") -> Node:
    lit = [el("span.lit" if number < stars else "span", icon("star")) for number in range(MOST_STARS)]
    return el(f"span.star-row.{kind}", *lit, role="img", aria_label=stars_in_words(stars))


def star_count(stars: int, most: int) -> Node:
    shown = el("span.lit", icon("star")), f"{stars}/{most}"
    return el("span.star-count", *shown, role="img", aria_label=stars_in_words(stars, most))


def star_tasks(stage: Stage, earned: int, kind: str = "") -> Node:
    """Its goal, and then what more stars ask for."""
    if stage.stars == "nothing":
        tasks = {MOST_STARS: task_of(stage)}
    else:
        tasks = {1: task_of(stage), 2: star_task(stage, 2), 3: star_task(stage, 3)}
    rows = [
        el("li.earned" if earned >= stars else "li", star_row(stars), el("span", task), icon("tick"))
        for stars, task in tasks.items()
    ]
    return el(f"ul.star-tasks.{kind}", *rows)
