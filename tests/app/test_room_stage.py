"""The stage of a room's game, with aiming and watching, on a screen that has no network."""

import pytest

from blockdrop.app.live.aiming import AimingScreen
from blockdrop.app.live.watching import LAST_LOOK_MS, WatchingScreen
from blockdrop.app.stage.contest_views import ContestViews
from blockdrop.app.stage.stage import TENTH_MS
from blockdrop.play.contestant import ROUND_BREAK_MS
from blockdrop.play.inputs import Input
from blockdrop.replay.recording import Recording
from tests.support import matches, rooms
from tests.support.visit import Visit


class RoomScreen(WatchingScreen, AimingScreen):
    def _end(self):
        """The last scene stays."""


def in_a_room(*arguments, **position):
    board = position.pop("board", ())
    setup = rooms.room_setup(*arguments, **position)._replace(board=board, queue="I" * bool(board))
    visit = Visit()
    visit.app.home(RoomScreen(visit.app, Recording(setup)))
    visit.send("pointing")
    return visit.wait_for("playing")


def top_out(visit, *seats):
    for seat in seats:
        matches.top_out(visit.app.screen.recording, seat)
        visit.wait(120)
    return visit


def labels(visit, view, part="well-note"):
    return [each["aria-label"] for each in visit.attributes((part, view)) if each.get("role") == "img"]


def sounds(visit):
    return [name for name, *_amount in visit.sent("sound") if name in ("win", "lose")]


@pytest.mark.parametrize("game", rooms.GAMES)
@pytest.mark.parametrize(("seats", "own"), [(2, 1), (2, None), (3, 2), (8, 4), (8, None)])
def test_every_room_game_is_shown_to_its_end(game, seats, own):
    visit = in_a_room(game, seats, own=own)
    assert visit.sizes == ["large", *(["medium"] if seats == 2 else ["small"] * (seats - 1))]
    while visit.screen != "ending":
        top_out(visit, *range(1, seats)).wait(visit.app.screen.contest.break_left_ms + 50, 200)
    is_placed = game == "battle" and seats > 2 and own is not None
    assert (f"Place {seats + 1 - own} of" if is_placed else "Ann wins") in visit.text("well-note")
    assert sounds(visit)[-1] == ("win" if own is None else "lose")


def test_a_crowd_with_rounds_shows_who_is_out_and_each_one_s_rounds():
    visit = top_out(in_a_room("versus", 4, own=1), 0)
    assert labels(visit, 1) == ["0 of 2 rounds won", "Out of this round"]
    assert "Still in 3/4" in visit.text("goal")
    top_out(visit, 1, 3)
    assert labels(visit, 2) == ["1 of 2 rounds won", "Round won"]
    assert visit.text("well-note") == "Round to Cy"
    assert ["Round to Cy"] in visit.sent("announce")
    visit.wait(ROUND_BREAK_MS)
    assert (labels(visit, 1), labels(visit, 2)) == (["0 of 2 rounds won"], ["1 of 2 rounds won"])
    assert "Still in 4/4" in visit.text("goal")
    top_out(visit, 0, 3, 1)
    assert (visit.text("well-note"), visit.text(("well-note", 2))) == ("Place 2 of 4 Cy wins", "#1")


def test_one_who_is_out_of_a_round_watches_it_and_is_back_for_the_next():
    visit = top_out(in_a_room("versus", 4, own=1), 1)
    assert (visit.text("well-note"), sounds(visit)) == ("Out of this round Topped out", ["lose"])
    visit.wait(LAST_LOOK_MS)
    assert visit.text().startswith("Out of this round")
    assert (visit.app.screen.plays, "Ann" in visit.text(), visit.text("control")) == (False, True, "")
    top_out(visit.use("seat", value=3), 0, 2)
    assert (visit.app.screen.plays, visit.text(), visit.text("well-note")) == (True, "", "Round to Dee")
    pieces = visit.wait(ROUND_BREAK_MS).state["pieces"]
    assert visit.tap("Space").state["pieces"] == pieces + 1
    assert "Target" in visit.text("control")


def test_a_watcher_chooses_a_well_and_is_nobody():
    visit = in_a_room("versus", 3, own=None)
    assert visit.text().startswith("Watching")
    assert visit.use("seat", value=2).text(("caption", 1)).startswith("Ann")
    top_out(visit, 2).wait(LAST_LOOK_MS)
    assert "Ann" in visit.text()
    assert (top_out(visit, 1).text("well-note"), sounds(visit)) == ("Round to Ann", ["win"])


@pytest.mark.parametrize("seats", [2, 5])
def test_a_race_shows_each_one_s_rows_to_go_and_no_targets(seats):
    visit = in_a_room("sprint", seats, own=1, board=("XXXXXXXXX.",) * 4)
    matches.tap(visit.app.screen.recording, 0, *matches.QUAD)
    assert labels(visit.wait(120), 1)[-1] == "To go: 16"
    assert visit.text("goal") == ("To go 20 Wins 0–0" if seats == 2 else "To go 20 Place #2 Wins 0/2")
    assert not any(labels(visit, view, "caption") for view in range(1, seats))
    assert (visit.text("control"), visit.tap("KeyV").app.screen.contest.aim_of(1)) == ("", "anyone")


def test_a_free_for_all_of_two_has_the_flood_and_no_aiming():
    visit = in_a_room("battle", 2, own=1).wait(1000)
    assert (visit.text("goal"), visit.text("control"), visit.text(("caption", 1))) == (
        "Flood 1:59",
        "",
        "Ann",
    )
    assert top_out(visit, 1).text("well-note") == "Ann wins"


def test_a_walkover_says_who_left():
    visit = in_a_room("versus", 2, own=1)
    rooms.leave(visit.app.screen.recording, 0)
    assert visit.wait(50).text("well-note") == "You win Ann forfeited"


def test_a_seat_that_has_left_is_told_of_once_and_is_nobody_s_knock_out():
    visit = in_a_room("versus", 4, own=1)
    recording = visit.app.screen.recording
    recording.apply(0, Input(recording.contest.time, "garbage", rows=1, sender=1))
    rooms.leave(recording, 0)
    assert "KOs 0" in visit.wait(3000).text("goal")
    top_out(visit, 2, 3).wait(ROUND_BREAK_MS + 3000)
    assert (visit.text(("well-note", 1)), "Still in 3/4" in visit.text("goal")) == ("Left", True)
    assert str(visit.sent("announce")).count("Ann forfeited") == 1


def test_a_well_that_stands_still_is_not_waited_for_in_every_frame():
    contest = rooms.room_game("sprint", 2, own=None).contest
    views = ContestViews(Visit().app.stage, contest.setup, [0])
    contest.advance_to(999)

    def waits():
        views._stage.show(views.scene(contest))
        return views.unchanged_for(contest), views.show_pieces(contest)[0], views.show_clocks(contest, 0)

    assert waits() == (1, 1, 1)
    for contest.time in (1015, 1031):
        latest = waits()
    assert latest == (TENTH_MS,) * 3


@pytest.mark.parametrize(("seats", "note"), [(2, "Topped out"), (3, "Out of this round")])
def test_a_top_out_shows_before_it_is_judged(seats, note):
    contest = rooms.room_game("versus", seats).contest
    views = ContestViews(Visit().app.stage, contest.setup, [0])
    assert views.scene(contest)[0].note is None
    contest.apply(0, Input(0, "resign"))
    assert views.scene(contest)[0].note.children[0] == note
