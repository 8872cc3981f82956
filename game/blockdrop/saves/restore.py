"""Adding a backup to what is kept: all of it or none, and nothing that is here is lost to it."""

from contextlib import suppress
from typing import NamedTuple

from blockdrop.base.errors import PlayerError
from blockdrop.base.jobs import Job, stage, step
from blockdrop.saves.backup import Backup, Journal
from blockdrop.saves.database import RefusedError, Row, keys_from, listed
from blockdrop.saves.entries import REPLAY
from blockdrop.saves.everything import Saves
from blockdrop.saves.history import bodies_of
from blockdrop.saves.intake import DELETED, Intake, batches, game_id
from blockdrop.saves.journals import SAVE, SITTING, free_id, goes_on_from, journal_ids, page_key
from blockdrop.saves.lists import NEWEST, age_of
from blockdrop.saves.notices import DATABASE_CAUSES, SMALL_STORE_CAUSES
from blockdrop.saves.small_store import PREFIX, aside_key
from blockdrop.text import Text, _, joined

WRITES_FROM = 0.5  # of the progress; up to there it can be given up with nothing changed

_GAMES_A_BATCH = 200


class Report(NamedTuple):
    games_added: int
    games_known: int  # that were here already
    unfinished: int
    set_aside: int


def deleted_games(saves: Saves, backup: Backup) -> Job[int]:
    """How many of its games the player has deleted here."""
    yield from saves.settled()
    try:
        if refusal := saves.edit_store.why_unread:  # nothing could be asked about what can't be seen
            raise RefusedError(refusal)
        (marks,) = yield from saves.database.read([keys_from(DELETED, with_texts=False)])
        ids = {each for each in map(game_id, backup.games) if each and DELETED + each in marks}
        found = yield from saves.database.read(
            [listed(NEWEST + age_of(each), with_texts=False) for each in ids]
        )
    except RefusedError as error:
        raise _not_imported(DATABASE_CAUSES[error.refusal]) from None
    return found.count({})


def restoring(saves: Saves, backup: Backup, *, restores_deleted: bool) -> Job[Report]:
    """All of it goes into the database in one transaction. The background tasks take on from there."""
    try:
        return (yield from _adding(saves, backup, restores_deleted))
    except RefusedError as error:
        raise _not_imported(DATABASE_CAUSES[error.refusal]) from None


def _adding(saves: Saves, backup: Backup, restores_deleted: bool) -> Job[Report]:
    yield from saves.settled()
    intake = Intake(saves.database, restores_deleted=restores_deleted)
    yield from stage(_taking(intake, backup.games), 0, 0.45)
    journals = yield from stage(_new_journals(saves, backup), 0.45, 0.49)
    _check_room(saves, journals)
    yield WRITES_FROM
    # If the tab is killed before the small store has the unfinished games, the next visit takes them back.
    copies = [Row(aside_key(key, text), text) for key, text in journals.items()]
    edits = [Row(edit.name, edit.packed()) for edit in backup.edits]
    yield from stage(saves.database.write(intake.rows + edits + copies), WRITES_FROM, 1)
    are_stored = [saves.small_store.put(key, text) for key, text in journals.items()]
    if all(are_stored):
        with suppress(RefusedError):
            yield from stage(saves.database.write([Row(each.key, None) for each in copies]), 1, 1)
    yield from stage(saves.announce_change(), 1, 1)
    unfinished = sum(not each.startswith(SITTING) for each in journal_ids(journals))
    return Report(intake.games_added, intake.games_known, unfinished, intake.set_aside)


def _new_journals(saves: Saves, backup: Backup) -> Job[dict[str, str]]:
    """Their keys and texts, each head after its pages. A game that is already further on is left out."""
    known = yield from saves.history.bodies_by_date({each.head.game.played_at for each in backup.journals})
    by_key_start = {f"{REPLAY}{date}": bodies for date, bodies in known.items()}
    for key, code in backup.games.items():
        if (bodies := by_key_start.get(key.partition("-")[0])) is not None:
            bodies += bodies_of([code])
    for game in saves.autosaves.stored():
        known.get(game.played_at, []).append(saves.autosaves.body(game))
    items: dict[str, str] = {}
    for done, journal in enumerate(sorted(backup.journals, key=lambda each: -len(each.body))):
        bodies = known[journal.head.game.played_at]
        if not any(goes_on_from(body, journal.body) for body in bodies):
            bodies.append(journal.body)
            items |= _in_a_free_slot(saves, journal, items)
        yield done / len(backup.journals)
    return items


def _in_a_free_slot(saves: Saves, journal: Journal, planned: dict[str, str]) -> dict[str, str]:
    slot = free_id(journal.head.game.id, lambda key: key in planned or saves.small_store.get(key) is not None)
    pages = {page_key(slot, number): page for number, page in enumerate(journal.pages)}
    return pages | {SAVE + slot: journal.head_text}


def _check_room(saves: Saves, items: dict[str, str]) -> None:
    """A store that is blocked holds them for the visit, as it does everything else."""
    growth = sum(len(PREFIX + key + text) for key, text in items.items())
    if growth and saves.small_store.try_room(growth) == "full":
        raise _not_imported(SMALL_STORE_CAUSES["full"])


def _taking(intake: Intake, games: dict[str, str]) -> Job[None]:
    every_batch = batches(games, _GAMES_A_BATCH)
    for done, keys in enumerate(every_batch):
        yield from step(intake.take({key: games[key] for key in keys}), done, len(every_batch))


def _not_imported(cause: Text) -> PlayerError:
    return PlayerError(joined(" ", [cause, _("This backup can't be imported. Nothing has been changed.")]))
