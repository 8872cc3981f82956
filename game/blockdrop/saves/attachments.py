"""A long text that belongs to an entry of a document, such as an imported file.

Every document is read at start-up, so the text is a row of its own in the database, and is read only when
it is needed. It never changes, so a merge only adds those that are missing.
"""

import zlib
from contextlib import suppress
from typing import Any

from blockdrop.base.errors import PlayerError
from blockdrop.base.jobs import Job, stage
from blockdrop.replay.envelope import NewerVersionError, from_base_64, to_base_64
from blockdrop.saves.database import RefusedError, Row, keys_from
from blockdrop.saves.documents import Document
from blockdrop.saves.game_rows import ATTACHED
from blockdrop.saves.small_store import pack, unpack
from blockdrop.saves.storage import Saves
from blockdrop.text import _

_SLICE = 100_000  # characters


def _row_key(document: Document[Any], key: str) -> str:
    return f"{ATTACHED}{document.name}:{key}"


def keeping(saves: Saves, document: Document[Any], key: str, value: object, text: str) -> Job[None]:
    """Writes the text, and then its entry. Raises RefusedError, with nothing changed, if there is no room."""
    deflater, packed = zlib.compressobj(), bytearray()
    for start in range(0, len(text), _SLICE):
        packed += deflater.compress(text[start : start + _SLICE].encode(errors="replace"))
        yield 0.8 * start / len(text)
    row = Row(_row_key(document, key), pack({"deflated": to_base_64(packed + deflater.flush())}))
    yield from stage(saves.settled(), 0.8, 0.8)
    yield from stage(saves.database.write([row]), 0.8, 1)
    if key not in saves.documents.read(document):
        saves.documents.write(document, {key: value})


def reading(saves: Saves, document: Document[Any], key: str, most_bytes: int) -> Job[str]:
    found = yield from saves.database.texts([_row_key(document, key)])
    try:
        packed = unpack(found[_row_key(document, key)], lambda data: from_base_64(data["deflated"]))
        return zlib.decompressobj().decompress(packed, most_bytes).decode()
    except NewerVersionError:
        raise
    except (LookupError, ValueError, zlib.error):
        raise PlayerError(_("The file that was kept is missing or damaged. Import it again.")) from None


def deleting(saves: Saves, document: Document[Any], key: str) -> Job[None]:
    yield from saves.database.write([Row(_row_key(document, key), None)])
    saves.documents.write(document, {key: None})


def sweeping(saves: Saves) -> Job[None]:
    """After an import: removes the texts of entries that stand deleted."""
    with suppress(RefusedError):
        (rows,) = yield from saves.database.read([keys_from(ATTACHED, with_texts=False)])
        yield from saves.database.write([Row(each, None) for each in rows if _is_deleted(saves, each)])


def _is_deleted(saves: Saves, row_key: str) -> bool:
    document, _colon, key = row_key.removeprefix(ATTACHED).partition(":")
    edits = saves.edit_store.standing(document).get(key, [])
    return bool(edits) and all(edit.value is None for edit in edits)
