"""A Sprint's time at each ten rows, against the best game's."""

from blockdrop.app.ui.nodes import Node, el
from blockdrop.replay.summary import Summary
from blockdrop.replay.tally import time_to_reach
from blockdrop.text import _, figures, ngettext

_ROWS_A_SPLIT = 10
_MOST_COLUMNS = 5


def splits_of(summary: Summary, best: Summary | None) -> Node | None:
    """Each has the clock, a bar for how long those ten rows took, and the lead or the lag."""
    tens = range(_ROWS_A_SPLIT, summary.outcome.progress + 1, _ROWS_A_SPLIT)
    times = [time_to_reach(summary.pace, rows) or 0 for rows in tens]
    if not times:
        return None
    shown = [time - time % 10 for time in times]  # as the clock cuts them, so that the laps add up to it
    laps = [time - before for before, time in zip([0, *shown], shown, strict=False)]
    cells = []
    for rows, time, lap in zip(tens, times, laps, strict=True):
        then = time_to_reach(best.pace, rows) if best else None
        lag = (
            None
            if then is None
            else el("dd.lag.ahead" if time <= then else "dd.lag", figures.split(time - then))
        )
        cells.append(
            el(
                "div",
                el("dt", ngettext("{count} row", "{count} rows", rows)),
                el("dd.time", figures.clock(time, 2)),
                el(
                    "dd.lap",
                    _("{seconds} s", seconds=figures.decimal(lap / 1000, 2)),
                    var_share=round(lap / max(1, *laps), 2),
                ),
                lag,
            )
        )
    return el("dl.splits", *cells, var_columns=min(len(cells), _MOST_COLUMNS))
