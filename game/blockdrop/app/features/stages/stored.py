"""The player's best at each stage, and the packs that they have made or opened."""

from blockdrop.app.features import training
from blockdrop.app.player.options import EARNED_BLOCKS
from blockdrop.app.screen import App
from blockdrop.base.checks import check_whole
from blockdrop.base.jobs import finish
from blockdrop.modes.stage import Stage
from blockdrop.replay.summary import LARGEST
from blockdrop.saves.documents import Document
from blockdrop.saves.small_store import Data
from blockdrop.stages.packs import Pack, check_length, fields_of, key_of, reading_fields
from blockdrop.stages.playing import MOST_STARS, Figures, merit, stars_for
from blockdrop.text import _


def _read_best(key: str, stored: Data) -> Figures:
    for name in Figures._fields:
        check_whole(name, stored[name], 0, LARGEST)
    return Figures(*[stored[name] for name in Figures._fields])


def _read_pack(key: str, stored: Data) -> Pack:
    return finish(reading_fields({**stored}, is_draft=True))


# Figures are kept rather than stars, so a maker can set the stars' marks after clearing a stage.
BESTS = Document("stage-bests", _read_best, grows=True, title=_("stages"))
PACKS = Document("packs", _read_pack, grows=True, keeps_both=True, title=_("stages"))


class Stars:
    """As they stand when this is made."""

    def __init__(self, app: App) -> None:
        self._documents = app.saves.documents
        self._bests, self._lessons = self._documents.versions(BESTS), training.lessons_solved_earlier(app)

    def best(self, stage: Stage) -> Figures | None:
        """Two devices may each have brought one."""
        return max(self._bests.get(key_of(stage), []), key=lambda game: merit(stage, game), default=None)

    def of(self, stage: Stage) -> int:
        return MOST_STARS if stage.id in self._lessons else stars_for(stage, self.best(stage))

    def of_pack(self, pack: Pack) -> list[int]:
        return list(map(self.of, pack.stages))

    def locked_looks(self) -> dict[str, int]:
        from blockdrop.stages.journey import JOURNEY  # late, as Train and backups need only the stars

        earned = sum(self.of_pack(JOURNEY))
        return {style: stars for style, stars in EARNED_BLOCKS.items() if stars > earned}

    def note(self, stage: Stage, game: Figures) -> None:
        best = self.best(stage)
        if best is None or merit(stage, game) > merit(stage, best):
            self._documents.write(BESTS, {key_of(stage): game._asdict()})


class KeptPack:
    """One of the player's packs. It is read each time, since another tab may have changed or deleted it."""

    def __init__(self, app: App, key: str, pack: Pack) -> None:
        self._documents, self.key, self._last_seen = app.saves.documents, key, pack

    @property
    def pack(self) -> Pack:
        self._last_seen = self._documents.read(PACKS).get(self.key, self._last_seen)
        return self._last_seen

    def write(self, pack: Pack) -> None:
        check_length(len(pack.stages))
        self._documents.write(PACKS, {self.key: fields_of(pack)})
        self._last_seen = pack

    def number_of(self, stage: Stage, near: int) -> int:
        """Where it is now. If it has gone, that is after the last."""
        stages = self.pack.stages
        found = [number for number, each in enumerate(stages) if each == stage]
        return min(found, key=lambda number: abs(number - near), default=len(stages))

    def put(self, number: int, *stages: Stage) -> None:
        """In place of that one."""
        pack = self.pack
        self.write(pack._replace(stages=(*pack.stages[:number], *stages, *pack.stages[number + 1 :])))

    def delete(self) -> None:
        self._documents.write(PACKS, {self.key: None})


def kept_packs(app: App) -> list[KeptPack]:
    """The one changed last comes first."""
    return [KeptPack(app, *each) for each in reversed(app.saves.documents.read(PACKS).items())]


def keep(app: App, pack: Pack) -> KeptPack:
    """It is added, unless the player has the very same."""
    if twin := next((each for each in kept_packs(app) if each.pack == pack), None):
        return twin
    kept = KeptPack(app, app.saves.documents.new_key(), pack)
    kept.write(pack)
    return kept
