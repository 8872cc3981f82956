"""How the player does in each drill, and which cases should come back."""

from typing import Any, NamedTuple

from blockdrop.base.checks import check_switch, check_whole
from blockdrop.core.randomness import MAX_SEED
from blockdrop.replay.summary import LARGEST
from blockdrop.saves.counts import SHARE, own_share, shares
from blockdrop.saves.documents import Document
from blockdrop.saves.small_store import Data
from blockdrop.saves.storage import Saves
from blockdrop.text import _

RECENT = 20  # cases, over which the success rate is taken
MOST_MISSED = 20

_PASS, _MISS = "1", "0"
_COMES_BACK_EVERY = 3  # cases
_MISSED, _BEST, _MIRRORED = "missed/", "best/", "mirrored"
_DAYS = ("days_tried", "days_solved", "days_kept")


class DrillStats(NamedTuple):
    tried: int = 0
    recent: str = ""  # a digit for each case, the oldest first
    missed: tuple[int, ...] = ()  # the seeds that wait to come back, the oldest first
    best: int = 0  # in a drill with a score

    @property
    def passed(self) -> int:
        """How many of the recent cases were passed."""
        return self.recent.count(_PASS)

    @property
    def streak(self) -> int:
        return len(self.recent) - len(self.recent.rstrip(_PASS))

    def due(self, but: int | None) -> int | None:
        """The seed of a missed case, if one is due to come back now."""
        is_turn = (self.tried + 1) % _COMES_BACK_EVERY == 0
        return next((seed for seed in self.missed if seed != but), None) if is_turn else None


class TrainingStats(NamedTuple):
    results: dict[str, DrillStats]  # by drill
    days_tried: tuple[int, ...] = ()  # of the daily puzzle
    days_solved: tuple[int, ...] = ()
    days_kept: tuple[int, ...] = ()  # those of the solved that were opened on the day itself
    mirrored: bool = False  # the side on which openers are built

    def of(self, drill: str) -> DrillStats:
        return self.results.get(drill, DrillStats())


class _Share(NamedTuple):
    """One device's cases of one drill."""

    tried: int
    recent: list[tuple[int, bool]]  # when each was, and whether it was passed


def _read(key: str, value: Any) -> Any:
    if SHARE in key:
        share = _Share(value["tried"], [(stamp, has_passed) for stamp, has_passed in value["recent"]])
        check_whole("tried", share.tried, 0, LARGEST)
        for stamp, has_passed in share.recent:
            check_whole("a stamp", stamp, 0, LARGEST)
            check_switch("a case", has_passed)
        return share
    if key == _MIRRORED:
        check_switch(key, value)
    elif key.startswith(_BEST):
        check_whole(key, value, 0, LARGEST)
    else:
        for seed in value[:]:
            check_whole("seed", seed, 0, MAX_SEED)
    return value


def _earlier(stored: Data) -> Data:
    # Early releases did not note whether a day's puzzle was solved on the day.
    entries = {name: stored.get(name, stored["days_solved"]) for name in _DAYS} | {
        _MIRRORED: stored["mirrored"]
    }
    for drill, result in stored["results"].items():
        recent = [[at, digit == _PASS] for at, digit in enumerate(result["recent"])]
        entries[drill + SHARE] = {"tried": result["tried"], "recent": recent}
        entries |= {_MISSED + drill: result["missed"] or None, _BEST + drill: result["best"] or None}
    return entries


DRILLS = Document("drills", _read, earlier=_earlier, title=_("training"))


class DrillResults:
    def __init__(self, saves: Saves) -> None:
        self._documents = saves.documents

    def read(self) -> TrainingStats:
        entries = self._documents.versions(DRILLS)
        counts = shares(self._documents, DRILLS, lambda each: each.tried)

        def all_in(key: str) -> tuple[int, ...]:
            return tuple(dict.fromkeys(each for version in entries.get(key, ()) for each in version))

        results = {}
        for drill in {*counts, *[key.removeprefix(_BEST) for key in entries if key.startswith(_BEST)]}:
            recent = sorted(case for share in counts.get(drill, ()) for case in share.recent)[-RECENT:]
            results[drill] = DrillStats(
                sum(share.tried for share in counts.get(drill, ())),
                "".join(_PASS if has_passed else _MISS for _stamp, has_passed in recent),
                all_in(_MISSED + drill),
                max(entries.get(_BEST + drill, [0])),
            )
        tried, solved, kept = (tuple(sorted(all_in(name))) for name in _DAYS)
        return TrainingStats(results, tried, solved, kept, entries.get(_MIRRORED, [False])[-1])

    def count(self, drill: str, seed: int, has_passed: bool) -> None:
        documents = self._documents
        own = own_share(documents, drill)
        tried, recent = max(documents.versions(DRILLS).get(own, [_Share(0, [])]))
        share = _Share(tried + 1, [*recent, (documents.stamp(), has_passed)][-RECENT:])
        missed = [each for each in self.read().of(drill).missed if each != seed] + [seed] * (not has_passed)
        documents.write(DRILLS, {own: share._asdict(), _MISSED + drill: missed[-MOST_MISSED:]})

    def set_best(self, drill: str, score: int) -> None:
        if score > self.read().of(drill).best:
            self._documents.write(DRILLS, {_BEST + drill: score})

    def mark_day(self, day: int, *, is_solved: bool, is_today: bool) -> None:
        record, marks = self.read(), (True, is_solved, is_solved and is_today)
        lists = {
            name: getattr(record, name) for name, is_marked in zip(_DAYS, marks, strict=True) if is_marked
        }
        self._documents.write(DRILLS, {name: [*days, day] for name, days in lists.items() if day not in days})

    def set_mirrored(self, mirrored: bool) -> None:
        self._documents.write(DRILLS, {_MIRRORED: mirrored})
