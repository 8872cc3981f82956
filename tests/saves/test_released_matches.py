"""A match, finished or not, opens as each version of the replay stored it."""

import json
from pathlib import Path

import pytest

from blockdrop.base.jobs import finish
from blockdrop.bot.hands import play_out
from blockdrop.bot.player import BotPlayer
from blockdrop.replay.playback import resume
from blockdrop.saves.entries import GAME, read_entry
from tests.support.browser_storage import BrowserStorage, Tab
from tests.support.matches import as_released
from tests.support.saved_games import add, backup_of, importing

FIXTURES = Path(__file__).parents[1] / "fixtures"


@pytest.fixture(params=[2, 3])
def released(request):
    return json.loads((FIXTURES / f"matches-{request.param}.json").read_text())


def unprefixed(released):
    return {key.removeprefix("blockdrop:"): text for key, text in released["items"].items()}


def tab_with(released):
    store = BrowserStorage()
    store.items = dict(released["items"])
    return Tab(store)


def games_in(tab):
    return sorted(key for key in tab.storage.everything if key.startswith((GAME, "replay:", "aside:")))


def carried_on(tab):
    (game,) = tab.autosaves.unfinished()
    return finish(tab.autosaves.carry_on(game))


def test_an_unfinished_one_goes_on_with_the_garbage_that_was_waiting(released):
    tab, stood = tab_with(released), released["unfinished"]
    for recording in (carried_on(tab), carried_on(Tab(tab.storage))):
        assert as_released(recording.contest.state(), stood["state"]) == stood["state"]
        assert [well.playfield.incoming.rows() for well in recording.contest.wells] == stood["waiting"]


def test_a_finished_one_ends_as_it_did(released):
    tab = tab_with(released)
    (entry,) = [read_entry(key, text) for key, text in unprefixed(released).items() if key.startswith(GAME)]
    state = finish(resume(tab.run(tab.history.replay_of(entry)))).contest.state()
    assert as_released(state, released["finished"]) == released["finished"]


def test_their_backup_adds_nothing_even_after_the_unfinished_one_is_played_to_its_end(released):
    tab = tab_with(released)
    recording = carried_on(tab)
    play_out(recording, [BotPlayer(1, 3, 0)])
    add(tab, recording)
    before = games_in(tab)
    tab.run(importing(tab, backup_of(unprefixed(released))))
    assert (games_in(tab), tab.autosaves.unfinished()) == (before, [])
