"""Our bot, Review, Hint and the solver give the same answers in the helper, without it, and if it dies."""

import pytest

from blockdrop.fumen import Page, encode, quiz_comment
from blockdrop.replay.codec import encode as encoded
from tests.support.stacker import played
from tests.support.workers import VisitWithWorkers


class WithNoWorkers(VisitWithWorkers):
    can_start = False


def answers(visit):
    return len([text for name, text in visit.sent("to_worker") if " " in text])


def watched_ultra(visit, *, dies_at=None):
    visit.use("mode", value="ultra").use("train", "watch-the-bot", "watch").wait_for("playing")
    while visit.state["pieces"] < 12:
        visit.wait(16)
        if visit.state["pieces"] == dies_at and visit.servers:
            visit.kill("helper")
    return visit.app.screen.recording.replay().logs[0][:60]


def test_a_seed_gives_the_same_game_wherever_the_bot_thinks():
    helped, alone, bereaved = VisitWithWorkers(), WithNoWorkers(), VisitWithWorkers()
    assert watched_ultra(helped) == watched_ultra(alone) == watched_ultra(bereaved, dies_at=5)
    assert answers(helped) >= 11 and answers(alone) == 0 and 4 <= answers(bereaved) <= 7
    assert len(alone.sent("start_worker")) == len(bereaved.sent("start_worker")) == 1


def test_the_helper_starts_when_it_is_first_needed_and_goes_when_it_is_not():
    visit = VisitWithWorkers().use("play").wait_for("playing").wait(500)
    assert not visit.sent("start_worker")
    visit.send("link", "mode=versus&strength=3")
    assert visit.wait_for("playing").running == {"helper"}
    visit.wait(3000).tap("Escape")
    assert visit.running == {"helper"} and visit.state["opponent"]["pieces"] >= 2
    visit.use("quit-to-menu")
    assert (visit.screen, visit.running) == ("menu", set())


def test_with_the_helper_an_opponent_takes_nothing_from_the_frames():
    visit = VisitWithWorkers("mode=versus&strength=6&rules=modern").wait_for("playing").wait(2000)
    pieces, here = visit.state["opponent"]["pieces"], []
    for _ in range(200):
        here.append(visit.wait(16).kept["working"])
    assert visit.state["opponent"]["pieces"] >= pieces + 6 and sum(here) <= 10


def test_an_answer_that_comes_during_a_pause_is_taken_up_after_it():
    visit = VisitWithWorkers("mode=versus&strength=5&rules=modern").wait_for("playing").wait(1000)
    visit.stall_at_the_next_request().tap("Escape").are_stalled = False
    pieces = visit.wait(1000).state["opponent"]["pieces"]
    assert visit.tap("Escape").wait(1500).state["opponent"]["pieces"] >= pieces + 3


def started(visit):
    """Or so short a job would be over before the worker was up."""
    visit.app.workers.helper.channel.start()
    return visit.wait(300)


def reviewed(visit):
    visit.send("opened", encoded(played(mode="marathon", seed=3, pieces=25).replay()).decode())
    return started(visit.wait_for("replay")).use("review").reviewed().text()


def hinted(visit):
    visit.send("opened", encode([Page(["X........."] * 8, quiz_comment(None, "TIOLJSZ"))]))
    visit.wait_for("fumen").use("play-from-here").wait_for("practice")
    return started(visit).tap("KeyH").wait(3000).app.screen.scene()[0].marks


def counted(visit):
    visit.send("opened", encode([Page(["XXXX......"] * 4)]))
    visit.wait_for("fumen").use("play-from-here").wait_for("practice").use("menu").type("queue", "*p7")
    return started(visit).use("odds").wait(16).wait_for("practice_menu").text()


@pytest.mark.parametrize("ask", [reviewed, hinted, counted])
def test_the_helper_s_answer_is_the_page_s(ask):
    helped = VisitWithWorkers()
    found = ask(helped)
    assert found and found == ask(WithNoWorkers()) and answers(helped) == 1


def test_cancelled_work_stops_in_the_helper_too():
    visit = VisitWithWorkers().use("train", "practice", "menu").type("queue", "*p7,*p4").use("odds")
    while not answers(visit):
        visit.wait(100)
    server = visit.wait(16).servers["helper"]
    assert server.work()
    visit.use("cancel").wait(16)
    assert not server.work()
