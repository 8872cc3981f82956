"""Everything that is kept, as one backup."""

from blockdrop.base.jobs import Job, stage, step
from blockdrop.saves.backup_file import Packer
from blockdrop.saves.database import Database, RefusedError, in_parts, keys_from
from blockdrop.saves.edits import EDIT
from blockdrop.saves.everything import Saves
from blockdrop.saves.intake import KINDS
from blockdrop.saves.upgrade import OF_THIS_BROWSER, is_known

_ROWS_A_READ = 100


def exporting(saves: Saves) -> Job[str]:
    yield from saves.settled()
    # The small store comes first, so a game that another tab moves meanwhile is in one or the other.
    keys = [key for key in sorted(saves.small_store.keys()) if not _stays_here(saves, key)]
    small, packer = saves.small_store.items(keys), Packer()
    try:
        yield from stage(_packing_database(saves.database, packer, small), 0, 0.97)
    except RefusedError as error:
        saves.notices.backup_lacks_database(error.refusal)
    yield from stage(packer.add(small), 0.97, 1)
    return packer.text()


def _stays_here(saves: Saves, key: str) -> bool:
    """A document of version 1 is in the backup as its edits."""
    return key.startswith(OF_THIS_BROWSER) or is_known(saves.declared(), key)


def _packing_database(database: Database, packer: Packer, small: dict[str, str]) -> Job[None]:
    """Of a replay that is in both stores, only the longer is left."""
    # Edits are read in one go, since another tab may replace one between two reads.
    edits, *kinds = yield from database.read(
        [keys_from(EDIT), *[keys_from(kind, with_texts=False) for kind in KINDS]]
    )
    small |= edits
    parts = [part for keys in kinds for part in in_parts(keys, _ROWS_A_READ)]
    for done, part in enumerate(parts):
        (rows,) = yield from step(database.read([part]), done, len(parts))
        for key in rows.keys() & small.keys():
            rows[key] = max(rows[key], small.pop(key), key=len)
        yield from step(packer.add(rows), done, len(parts))
