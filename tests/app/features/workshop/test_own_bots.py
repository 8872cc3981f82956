"""Keeping the Workshop's bots: what belongs to each, in several tabs, and when a store refuses."""

import json

import pytest

from blockdrop.replay.envelope import BOT
from blockdrop.workshop.files import LONGEST_SOURCE, Program, code_of
from tests.app.features.workshop.test_workshop import (
    FIRST_BOT,
    SAMPLE,
    after_running,
    bots_in,
    marked_line,
    workshop,
)
from tests.support.browser_storage import BrowserStorage
from tests.support.own_bots import LOWEST, TIDY
from tests.support.workers import VisitWithWorkers

QUICK = "def choose(game):\n    print('placing')\n    return game.placements()[0]\n"
WARNING = "came from elsewhere"


def editor(visit):
    return next(each for each in visit.attributes() if each.get("data-control") == "code")


def code(visit):
    return editor(visit)["value"]


def sources(store):
    return sorted(bot.source for bot in bots_in(workshop(store=store)))


def told(visit):
    """Of what other tabs have stored."""
    visit.send("stored_elsewhere", "")
    return visit


def reloaded(visit):
    return VisitWithWorkers(store=visit.store, open_bot=visit.kept["open_bot"]).use("train", "workshop")


def after_a_trial(visit):
    visit.use("trial")
    while "Running" in visit.wait(100).text():
        pass
    return visit


def linked(store):
    return VisitWithWorkers(f"bot={code_of(SAMPLE, BOT)}", store=store).wait_for("workshop")


def store_as_released(store, *bots):
    data = {"kept": [{"name": name, "source": source} for name, source in bots]}
    store.items["blockdrop:own-bots"] = json.dumps({"version": 1, "data": data})


WAYS_TO_ANOTHER = {
    "new": lambda visit: visit.use("bots", "new-bot"),
    "a step's": lambda visit: visit.use("guide", value=1).use("solution"),
    "a file": lambda visit: visit.send("opened", LOWEST, "theirs.py"),
}


@pytest.mark.parametrize("way", WAYS_TO_ANOTHER)
def test_a_run_s_error_replay_and_printing_stay_with_its_bot(way):
    visit = after_running(QUICK.replace("[0]", "[99 * game.state()['pieces']]"))
    own = ("IndexError", "Replay", "placing")
    WAYS_TO_ANOTHER[way](visit)
    assert not any(each in visit.text() for each in own) and marked_line(visit) is None
    visit.use("bots", "bot-1", "bots").type("name", "Renamed").use("back")
    assert all(each in visit.text() for each in own) and marked_line(visit) == "3"


def test_a_trial_is_compared_only_with_the_same_bot_s():
    visit = after_a_trial(workshop(QUICK)).use("bots", "new-bot")
    assert "Pieces per game" not in visit.text()
    assert "Before" not in after_a_trial(visit.use("code", value=QUICK + "#")).text()
    assert "Before" in after_a_trial(visit.use("bots", "bot-1")).text()


def test_the_warning_stays_with_a_stranger_s_bot_until_it_is_run():
    visit = linked(workshop(TIDY).store).use("code", value=QUICK)
    assert WARNING not in visit.use("bots", "bot-1").text()
    visit = reloaded(visit.use("bots", "bot-1"))
    assert WARNING in visit.text() and visit.kept["screen"]["focus"] != "run"
    assert WARNING not in visit.use("trial").text() + reloaded(visit).text()


@pytest.mark.parametrize("typed", [None, TIDY])
def test_a_link_in_another_tab_leaves_this_tab_s_editor_alone(typed):
    here = workshop(typed)
    there = linked(here.store)
    assert code(told(here)) == code(reloaded(here)) == (typed or FIRST_BOT)
    here.use("code", value=QUICK)
    assert code(told(there)) == code(reloaded(there)) == SAMPLE.source


def test_a_bot_that_is_open_in_two_tabs_follows_the_one_that_types():
    here = workshop(TIDY)
    there = workshop(LOWEST, here.store)
    assert code(told(here)) == LOWEST
    here.use("code", value=QUICK)
    assert code(told(there)) == QUICK and sources(here.store) == [QUICK]


@pytest.mark.parametrize("capacity", [None, 0], ids=["with the small store", "without"])
def test_two_tabs_that_type_at_once_each_keep_their_own(capacity):
    here = workshop("# 0", BrowserStorage(capacity))
    there = workshop(store=here.store)
    file = editor(here)["data-file"]
    here.use("code", value="# here")
    there.use("code", value="# there")
    assert (code(told(here)), code(told(there))) == ("# here", "# there")
    assert editor(here)["data-file"] == editor(there)["data-file"] == file
    assert code(here.use("bots", "bot-1")) == "# there" and editor(here)["data-file"] != file
    here.use("bots", "bot-1").use("code", value="# here, more")
    told(there).use("code", value="# there, more")
    assert sources(here.store) == ["# here, more", "# there, more"]


def test_a_bot_that_another_tab_deletes_stays_in_the_editor_and_typing_keeps_it():
    here = workshop(TIDY)
    workshop(store=here.store).use("bots", "delete-0", "delete-it")
    assert code(told(here)) == TIDY and "Not saved" in here.text()
    assert "Saved as you type" in here.use("code", value=LOWEST).text()
    assert sources(here.store) == [LOWEST]


@pytest.mark.parametrize("capacities", [(0, None), (50, None), (None, 0)])
def test_typing_is_saved_while_either_store_takes_it(capacities):
    visit = workshop(TIDY, BrowserStorage(*capacities))
    assert "Saved as you type" in visit.text() and code(reloaded(visit)) == TIDY


def test_what_neither_store_takes_is_said_to_be_unsaved_goes_in_the_file_and_is_saved_once_there_is_room():
    visit = workshop("#" * 3000, BrowserStorage(0, 5000)).use("bots", "new-bot").use("code", value="x" * 3000)
    assert "Not saved" in visit.text() and "Saved as you type" not in visit.text()
    assert code(visit.use("back", "workshop")) == "x" * 3000
    assert visit.use("bots", "save-as-a-file").sent("save_file") == [["My bot 2.py", "x" * 3000]]
    assert "Saved as you type" in visit.use("delete-1", "delete-it", "back").text()
    assert sources(visit.store) == ["x" * 3000]


def test_code_that_is_too_long_for_a_link_is_saved_all_the_same():
    long = "#" * (LONGEST_SOURCE + 1)
    visit = workshop(long)
    assert "too long" in visit.text() and code(reloaded(visit)) == long
    assert visit.use("bots", "save-as-a-file").sent("save_file") == [["My bot.py", long]]
    assert not visit.use("copy-the-bot").sent("copy") and "too long" in str(visit.sent("toast"))


def test_there_is_no_limit_to_all_the_bots_and_they_take_no_room_in_the_small_store():
    visit = workshop()
    for number in range(101):
        visit.send("opened", f"# {number:05000}", "same.py")
    assert len({bot.name for bot in bots_in(reloaded(visit))}) == 102 and visit.store.used < 1000


def test_released_bots_open_in_their_order_and_an_older_tab_s_typing_costs_nothing():
    store, bots = BrowserStorage(), [Program("B", LOWEST), Program("A", TIDY), Program("C", QUICK)]
    store_as_released(store, *bots)
    visit = workshop(store=store)
    assert bots_in(visit) == bots
    visit.use("code", value="# newer")
    for typed in ("# old", "# older"):
        store_as_released(store, ("B", typed), *bots[1:])
        assert code(told(visit)) == "# newer"
    assert sources(store) == sorted(["# newer", "# older", TIDY, QUICK])
