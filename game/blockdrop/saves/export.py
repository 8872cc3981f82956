"""Everything that is kept, as one backup."""

from blockdrop.replay.jobs import Job, stage, step
from blockdrop.saves.archive import Packer
from blockdrop.saves.database import Database, Range, RefusedError, keys_from
from blockdrop.saves.intake import KINDS
from blockdrop.saves.vault import Vault

_ROWS_A_READ = 100


def exporting(vault: Vault) -> Job[str]:
    yield from vault.history.settled()
    # The small store comes first, so a game that another tab moves meanwhile is in one or the other.
    small, packer = vault.shelf.items(sorted(vault.shelf.keys())), Packer()
    try:
        yield from stage(_packing_database(vault.database, packer, small), 0, 0.97)
    except RefusedError:
        vault.notices.backup_lacks_database()
    yield from stage(packer.add(small), 0.97, 1)
    return packer.text()


def _packing_database(database: Database, packer: Packer, small: dict[str, str]) -> Job[None]:
    """Of a replay that is in both stores, only the longer is left."""
    kinds = yield from database.read([keys_from(kind, with_texts=False) for kind in KINDS])
    parts = [
        keys[at : at + _ROWS_A_READ] for keys in map(list, kinds) for at in range(0, len(keys), _ROWS_A_READ)
    ]
    for done, keys in enumerate(parts):
        (rows,) = yield from step(database.read([Range("keys", keys[0], keys[-1])]), done, len(parts))
        for key in rows.keys() & small.keys():
            rows[key] = max(rows[key], small.pop(key), key=len)
        yield from step(packer.add(rows), done, len(parts))
