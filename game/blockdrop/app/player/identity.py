"""Whose a game is.

The player's own games have no id while they are here. They are given one as they are sent, and `recognised`
takes it off again if they come back. So any game that still has an id is someone else's.
"""

from contextlib import suppress
from itertools import chain

from blockdrop.base.checks import check_switch
from blockdrop.base.jobs import Job, step
from blockdrop.play.inputs import Input
from blockdrop.play.seats import UNKNOWN
from blockdrop.play.setup import Setup
from blockdrop.replay.codec import reading_body
from blockdrop.replay.replay import Replay
from blockdrop.saves.database import RefusedError
from blockdrop.saves.documents import Document
from blockdrop.saves.entries import REPLAY
from blockdrop.saves.history import bodies_of
from blockdrop.saves.storage import Saves

# One for each of the player's devices, as a backup brings them together.
IDS = Document("own-ids", check_switch)


def own_id(saves: Saves) -> str:
    """This device's. It is noted among the player's the first time that it is asked for."""
    documents = saves.documents
    if (device := documents.device) not in documents.read(IDS):
        documents.write(IDS, {device: True})
    return device


def id_in(setup: Setup) -> str:
    return setup.seats[setup.lead].id


def own_ids(saves: Saves) -> set[str]:
    return set(saves.documents.read(IDS))


def to_send(saves: Saves, replay: Replay) -> Replay:
    """With the player's id. A friend's game keeps theirs; a bot's game and a match for two get none."""
    if len(replay.setup.people) != 1 or id_in(replay.setup):
        return replay
    return replay._replace(setup=replay.setup.with_lead(id=own_id(saves)))


def marked(setup: Setup, *, is_own: bool) -> Setup:
    if len(setup.people) != 1:
        return setup
    if not is_own:
        return setup.with_lead(id=id_in(setup) or UNKNOWN)
    return setup.with_lead(id="") if setup.is_online else setup.with_lead(name="", id="")


def recognised(saves: Saves, replay: Replay) -> Job[Replay]:
    """A replay from outside, marked as the player's own or as someone else's."""
    is_own = yield from is_own_game(saves, replay)
    return replay._replace(setup=marked(replay.setup, is_own=is_own))


def is_own_game(saves: Saves, replay: Replay) -> Job[bool]:
    """Earlier releases wrote no id, so such a game is looked for among the stored ones."""
    if len(replay.setup.people) != 1:
        return False
    yield from step(saves.settled(), 0, 2)
    if id_in(replay.setup):
        return id_in(replay.setup) in own_ids(saves)
    for body in (yield from step(_bodies_begun_at(saves, replay.played_at), 1, 2)):
        with suppress(ValueError):
            if _goes_on_from((yield from step(reading_body(body), 1, 2)), replay):
                return True
    return False


def _bodies_begun_at(saves: Saves, played_at: int) -> Job[list[str]]:
    small_store, autosaves = saves.small_store, saves.autosaves
    bodies = bodies_of(small_store.items(small_store.keys(f"{REPLAY}{played_at}-")).values())
    bodies += [autosaves.body(game) for game in autosaves.stored() if game.played_at == played_at]
    with suppress(RefusedError):
        bodies += (yield from saves.history.bodies_by_date([played_at]))[played_at]
    return bodies


def _goes_on_from(stored: Replay, sent: Replay) -> bool:
    """A game may be kept going after it is sent. Only presses are compared, as a link leaves out releases."""

    def presses(replay: Replay) -> list[Input]:
        return [each for each in chain(*replay.logs) if each.kind == "press" and each.time <= sent.end_time]

    is_same_deal = (stored.setup.rules, stored.setup.seed) == (sent.setup.rules, sent.setup.seed)
    is_same_seat = stored.setup.room_seat == sent.setup.room_seat and not stored.setup.is_watched
    return (
        is_same_deal
        and is_same_seat
        and stored.end_time >= sent.end_time
        and presses(stored) == presses(sent)
    )
