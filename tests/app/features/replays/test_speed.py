"""Review's part on speed, and the keys and faults of a replay."""

import pytest

from blockdrop.app.features import replays
from blockdrop.play.seats import bot
from tests.support.racing import game
from tests.support.stacker import played
from tests.support.visit import Visit

# A slip of two presses, a slow piece, and then three times a habit of one.
STEPS = "100 right left hard_drop 900 +right 150 -right hard_drop" + " 200 rotate_cw rotate_cw hard_drop" * 3


def opened(route, recording):
    visit = Visit()
    route(visit.app, recording.replay())
    visit.send("pointing")
    return visit


def speed_of(recording):
    return opened(replays.show_review, recording).use("part", value="speed")


def rows(visit):
    return [each["id"] for each in visit.attributes() if each.get("class") == "entry placed"]


def lit(visit):
    return [each["aria-label"] for each in visit.attributes() if each.get("class", "").endswith(" down")]


def test_a_sprint_s_review_opens_on_its_speed_before_the_search_is_done():
    visit = opened(replays.show_review, played(pieces=20))
    assert (visit.screen, visit.kept["working"], len(rows(visit)) > 5) == ("review", True, True)
    assert "Reviewing the game…" in visit.use("part", value="stacking").text()
    visit.use("part", value="speed").use(rows(visit)[0]).wait_for("replay").use("back")
    assert "Health of the board" in visit.use("part", value="stacking").reviewed().text()


def test_the_slowest_come_first_and_a_habit_costs_more_than_a_slip():
    visit = speed_of(game(STEPS, queue="TTTTT"))
    assert rows(visit) == ["slow-2", "slow-3", "slow-4", "slow-5", "slow-1", "fault-3", "fault-1"]
    assert "A typical piece 0.20 s Without a fault 20% Extra presses 5" in visit.text()
    assert "1.05 s 0.90 s before a key" in visit.text()
    assert "3 extra presses on 3 pieces Pressed Shorter" in visit.text()


def test_a_row_opens_the_replay_paused_at_its_piece_with_the_shorter_keys():
    visit = speed_of(game(STEPS, queue="TTTTT")).use("fault-3").wait_for("replay").wait(500)
    assert (visit.state["time_ms"], visit.state["pieces"]) == (1150, 2)
    assert "Shorter" in visit.text()
    assert "Shorter" not in visit.use("previous-piece").text()


def test_a_game_by_gestures_lists_its_slow_pieces_alone():
    recording = game(STEPS, queue="TTTTT")
    recording.gestures = True
    visit = speed_of(recording)
    assert (len(rows(visit)), "Pressed" in visit.text(), "not counted" in visit.text()) == (5, False, True)


@pytest.mark.parametrize(("gestures", "marks"), [(False, ["0.0", "0.66", "0.77", "0.89"]), (True, [])])
def test_the_scrubber_marks_each_fault(gestures, marks):
    recording = game(STEPS, queue="TTTTT")
    recording.gestures = gestures
    visit = opened(replays.show_viewer, recording).wait(100)
    assert [each["--at"] for each in visit.attributes() if each.get("class") == "fault"] == marks


def test_a_bot_s_seat_has_no_faults_marked():
    recording = game(STEPS, queue="TTTTT")
    replay = recording.replay()
    visit = Visit()
    replays.show_viewer(visit.app, replay._replace(setup=replay.setup.seated(bot(3))))
    visit.wait_for("replay").wait(100)
    assert not [each for each in visit.attributes() if each.get("class") == "fault"]


def test_keys_light_while_they_are_down_and_a_tap_of_no_length_is_seen():
    visit = opened(replays.show_viewer, game("100 +left 100 +rotate_cw 20 -rotate_cw 80 -left 100 hold 200"))
    visit.frame()
    seen = [lit(visit.wait(ms, 10)) for ms in (90, 20, 100, 20, 80, 100, 60)]
    assert seen == [[], ["Move left"], ["Move left", "Turn clockwise"], ["Move left"], [], ["Hold"], []]


def test_two_viewers_of_one_replay_keep_their_own_places():
    visit = opened(replays.show_viewer, game(STEPS, queue="TTTTT")).use("next-piece")
    visit.use("review").use("part", value="speed").use("slow-5").wait_for("replay")
    assert (visit.state["pieces"], visit.use("back", "back").state["pieces"]) == (4, 1)
