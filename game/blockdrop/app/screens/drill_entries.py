"""A drill's row in a list."""

from blockdrop.app.player.drill_results import Record
from blockdrop.app.ui.nodes import Node, el
from blockdrop.app.ui.widgets import Action, entry
from blockdrop.text import Text, _, joined
from blockdrop.train.drills.drill import Drill


def drill_entry(drill: Drill, record: Record, on: Action, lead: Node, news: Text | None = None) -> Node:
    result = record.of(drill.key)
    rate = _(
        "First tries passed: {passed} of the last {total}", passed=result.passed, total=len(result.recent)
    )
    best = _("Best combo {count}", count=result.best) if result.best else None
    figures = [each for each in (news, rate if result.recent else None, best) if each]
    standing = el("span.note.standing", joined(" · ", figures)) if figures else None
    return entry(f"drill-{drill.key}", drill.title, drill.about, on, lead, standing)
