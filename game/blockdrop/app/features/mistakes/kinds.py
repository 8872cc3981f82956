"""Which kinds of mistake the player makes most, over the rounds that have been reviewed, and their trends."""

from collections.abc import Sequence
from typing import NamedTuple

from blockdrop.app.features import tetrio
from blockdrop.app.screen import App
from blockdrop.app.ui.nodes import Child, el
from blockdrop.app.ui.widgets import section, table
from blockdrop.base.checks import check_whole
from blockdrop.bot.faults import KIND_TITLES, Kind
from blockdrop.bot.review import Review
from blockdrop.saves.documents import Document, read_text
from blockdrop.saves.edits import fingerprint
from blockdrop.saves.small_store import Data
from blockdrop.text import Text, _, figures, ngettext, pgettext

LATEST = 100  # rounds
_LEAST_PIECES = 200  # in each half, for a trend
_SURE = 1.65  # standard errors: chance alone gives so large a change, either way, one time in ten
_MOST = 2**53


class Count(NamedTuple):
    """Of one round."""

    played_at: int
    pieces: int
    kinds: dict[Kind, int]
    owner: str = ""


def _read_count(key: str, stored: Data) -> Count:
    count = Count(stored["played_at"], stored["pieces"], {**stored["kinds"]}, read_text(key, stored["owner"]))
    for number in (count.played_at, count.pieces - 1, *count.kinds.values()):
        check_whole("a count", number, 0, _MOST)
    return count


COUNTS = Document("mistake-counts", _read_count, grows=True, title=_("training"))


def count(app: App, review: Review, owner: str) -> None:
    """A round is counted once, whether it is reviewed alone or with its match."""
    played_at, known = review.replay.played_at, app.saves.documents.read(COUNTS)
    counts = {
        fingerprint([played_at, each.deal, owner]): Count(played_at, each.pieces, each.kinds, owner)._asdict()
        for each in review.counts
    }
    app.saves.documents.write(COUNTS, {key: each for key, each in counts.items() if key not in known})


def _totals(counts: Sequence[Count], kind: Kind) -> tuple[int, int]:
    return sum([each.kinds.get(kind, 0) for each in counts]), sum([each.pieces for each in counts])


def trend(counts: Sequence[Count], kind: Kind) -> int | None:
    """The later half against the earlier: -1 is falling, and 0 no sure change. None with too few pieces."""
    half = len(counts) // 2
    (before, earlier), (after, later) = _totals(counts[:half], kind), _totals(counts[half:], kind)
    if min(earlier, later) < _LEAST_PIECES:
        return None
    change = after / later - before / earlier
    is_sure = change**2 > _SURE**2 * (before + after) / (earlier * later)
    return is_sure * (1 if change > 0 else -1)


_TRENDS: dict[int | None, tuple[str, Text | str]] = {
    -1: ("strong.good", pgettext("a rate of mistakes", "Falling")),
    0: ("span.note", pgettext("a rate of mistakes", "Steady")),
    1: ("strong.bad", pgettext("a rate of mistakes", "Rising")),
    None: ("span.note", "–"),
}


def kinds_section(app: App) -> Child:
    owners = "", tetrio.own_id(app)
    own = [each for each in app.saves.documents.read(COUNTS).values() if each.owner in owners]
    counts = sorted(own, key=lambda each: each.played_at)[-LATEST:]
    made = {kind: _totals(counts, kind)[0] for kind in KIND_TITLES}
    commonest = sorted([kind for kind in made if made[kind]], key=lambda kind: -made[kind])
    if not commonest:
        return None
    pieces = sum([each.pieces for each in counts])
    rows: list[list[Child]] = [
        [KIND_TITLES[kind], figures.decimal(100 * made[kind] / pieces, 1), el(*_TRENDS[trend(counts, kind)])]
        for kind in commonest
    ]
    basis = ngettext(
        "From {count} piece that you reviewed.", "From {count} pieces that you reviewed.", pieces
    )
    has_trends = trend(counts, commonest[0]) is not None
    how = (
        _("A trend compares the later games with the earlier.")
        if has_trends
        else _("Review more to see trends.")
    )
    head = (pgettext("of mistake", "Kind"), _("In 100 pieces"), _("Trend"))
    card = el(".card.stacked.mistake-kinds", table(head, rows), el("p.note", basis, " ", how))
    return section(_("Your commonest mistakes"), card)
