"""Games to put in the saves, and backups to make of it, quickly."""

import functools

from blockdrop.base.jobs import finish
from blockdrop.play.inputs import Input
from blockdrop.replay.recording import Recording
from blockdrop.replay.summary import summarise
from blockdrop.saves.backup import Packer, exporting, reading, restoring
from blockdrop.saves.tables import table_of
from tests.support.browser_storage import BrowserStorage, Tab
from tests.support.setups import setup_of
from tests.support.stacker import PLAYED_AT, play, played


def table(*described, **more):
    """The table of records of the game that `setup_of` makes of these."""
    return table_of(setup_of(*described, **more))


def add(tab, recording):
    return tab.run(tab.finish_game(recording))


def add_claim(tab, number, recording=None, **claims):
    """One real game, dated `number` and with another summary: the saves believe what the app says."""
    recording = recording or played()
    summary = summarise(recording)._replace(played_at=PLAYED_AT + number, **claims)
    replay = recording.replay()._replace(played_at=summary.played_at, origin=summary.origin)
    if "setup" in claims:
        replay = replay._replace(setup=summary.setup)
    return tab.run(tab.history.add(summary, replay, bool))


def as_the_first_release_kept(*claims):
    """The small store's items for these games, each given as the arguments of `add_claim`."""
    tab = Tab(BrowserStorage(database_capacity=0))
    for number, more in claims:
        add_claim(tab, number, **more)
    return tab.storage.items


@functools.cache
def marathon():
    """The summary and the replay as it was won, and the same after it has kept going."""
    recording = play(Recording(setup_of("modern", "marathon", 208, level=15), played_at=PLAYED_AT), pace=0)
    win = summarise(recording), recording.replay()
    recording.apply(0, Input(recording.contest.time, "keep_going"))
    play(recording, 10, pace=0).contest.advance_to(10**6)
    assert recording.contest.status == "lost"
    return win, (summarise(recording), recording.replay())


def backup_of(items):
    packer = Packer()
    finish(packer.add(items))
    return packer.text()


def export(tab):
    return tab.run(exporting(tab))


def importing(tab, data):
    """With no questions: everything in the backup is taken."""
    backup = yield from reading(data, tab.declared())
    return (yield from restoring(tab, backup, restores_deleted=True))


def key_with(storage, start):
    (key,) = (key for key in storage.everything if key.startswith(start))
    return key
