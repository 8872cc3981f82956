import pytest

from blockdrop import Game
from blockdrop.app.features.workshop.programs import OwnBots, OwnModes
from blockdrop.base.jobs import finish
from blockdrop.replay.playback import resume
from blockdrop.workshop.modes import EXAMPLES
from tests.scripts.test_modes_in_python import BUSY, FIXTURES
from tests.support.own_bots import LOWEST
from tests.support.workers import VisitWithWorkers


def workshop(source=None, **facts):
    visit = VisitWithWorkers(**facts).use("train", "workshop").use("kind", value="mode")
    return visit.use("code", value=source) if source else visit


def playing(source=None):
    return workshop(source).use("run").wait_for("playing")


def sources(visit, kind=OwnModes):
    return [each.source for each in visit.app.shared(kind).all()]


def test_it_opens_on_a_mode_that_plays_with_its_words_and_its_counter():
    visit = playing().wait(8100)
    assert ("The floor rises" in visit.text("guide"), visit.text("goal")) == (True, "To go 10")
    assert len(visit.state["board"]) == 1


def test_the_same_keys_give_the_game_that_a_program_gets_and_nothing_of_it_is_kept():
    visit = playing(BUSY)
    screen = visit.app.screen
    for key in ["ArrowLeft", "KeyX", "Space", "ArrowRight", "ArrowRight", "KeyC", "Space"] * 4:
        visit.tap(key).wait(170)
    visit.wait(100)
    replay, state = screen.recording.replay(), screen.contest.state()
    game = Game(script=BUSY, seed=replay.setup.seed, handling=replay.setup.seats[0].handling)
    for given in replay.logs[0]:
        game.tick(given.time - game.state()["time_ms"])
        if given.kind in ("press", "release"):
            getattr(game, given.kind)(given.action)
    game.tick(replay.end_time - game.state()["time_ms"])
    assert game.state() == state == finish(resume(replay)).contest.state()
    assert state["pieces"] >= 6 and visit.app.saves.autosaves.stored() == []


def test_its_replay_is_watched_reviewed_and_shared_with_the_sandbox_gone():
    visit = playing(BUSY)
    while visit.screen != "mode_workshop":
        visit.tap("Space").wait(300)
    assert "Game over" in visit.text()
    ((code,),) = visit.use("replay").wait_for("replay").use("share", "copy").sent("copy")
    friend = VisitWithWorkers()
    friend.send("opened", code)
    assert friend.wait_for("replay").wait(3000).state["words"] and friend.text("guide")
    assert "sandbox" not in friend.running
    assert "Game over" in friend.use("results").wait(500).text() and "Race" not in friend.text()
    assert friend.use("review").reviewed().screen == "review"


def test_an_error_ends_the_game_and_is_marked_at_its_line():
    visit = playing("def on_lock(game, lock):\n    print('so far')\n    game.add_garbage(-1)\n").tap("Space")
    text = visit.wait_for("mode_workshop", 500).text()
    assert "line 3. ValueError: rows must be a whole number" in text and "so far" in text
    assert "3" in [each.get("data-marked") for each in visit.attributes()]


def test_its_last_words_stay_with_the_result():
    visit = playing("def on_second(game):\n    game.say('Too slow')\n    game.lose()\n")
    assert "Game over · 0 points · Too slow" in visit.wait(4000).wait_for("mode_workshop").text()


def test_a_variable_from_outside_gets_a_hint():
    visit = playing("n = 0\ndef on_lock(game, lock):\n    n += 1\n").tap("Space")
    assert "with a value. If it is set outside" in visit.wait_for("mode_workshop", 500).text()


def test_a_script_that_stops_answering_leaves_the_keys_working_and_then_ends_the_game():
    visit = playing("def on_second(game): pass")
    visit.are_stalled = True
    column = visit.wait(1500).column
    assert visit.tap("ArrowLeft").column == column - 1
    assert "on_second() is too slow" in visit.wait_for("mode_workshop", 3000).text()


@pytest.mark.parametrize("way", ["file", "link"])
def test_a_stranger_s_mode_is_shown_among_the_modes_and_not_run(way):
    ((link,),) = workshop(BUSY, site_url="https://example.org/").use("modes", "copy-the-mode").sent("copy")
    visit = VisitWithWorkers()
    visit.send("opened", BUSY, "busy.py") if way == "file" else visit.send("link", link.partition("#")[2])
    assert "has not been run" in visit.wait_for("mode_workshop").wait(1000).text()
    assert (sources(visit), visit.sent("to_worker"), visit.app.screen.first_focus) == ([BUSY], [], "back")
    assert BUSY not in sources(visit, OwnBots)


def test_a_link_of_version_1_still_opens():
    visit = VisitWithWorkers()
    visit.send("opened", (FIXTURES / "mode-link.txt").read_text())
    assert [each.file for each in visit.wait_for("mode_workshop").app.shared(OwnModes).all()] == [
        ("Mine", BUSY)
    ]


def test_a_bot_with_a_start_of_its_own_is_still_a_bot():
    visit = VisitWithWorkers()
    visit.send("opened", "def start(game): pass\n" + LOWEST, "mine.py")
    assert visit.wait(100).screen == "workshop"


def test_the_workshop_opens_on_the_kind_that_it_had_last_even_after_a_reload():
    visit = workshop(BUSY)
    assert visit.use("back", "workshop").screen == "mode_workshop"
    again = VisitWithWorkers(store=visit.store, open_bot=visit.kept["open_bot"]).use("train", "workshop")
    assert (again.screen, sources(again)) == ("mode_workshop", [BUSY])


def test_an_example_opens_beside_the_player_s_own():
    visit = workshop(BUSY).use("guide", value="examples").use("example-2")
    assert sources(visit) == [EXAMPLES[1].source, BUSY]
    assert visit.use("kind", value="bot").use("back").screen == "train"
