"""A board made in Practice is there next time, or Undo brings it back."""

import json
import random
from pathlib import Path

import pytest

from blockdrop.app.features.practice.saved_boards import BOARDS, PRACTICE
from blockdrop.fumen import Page, encode, quiz_comment
from blockdrop.saves.small_store import SHAPE_ERRORS, pack
from tests.support.backups import backup_from, imported
from tests.support.browser_storage import BrowserStorage
from tests.support.visit import Visit

FIXTURES = Path(__file__).parents[1] / "fixtures"
SHARED = ["SS......ZZ"]


def practising(store=None):
    return Visit(store=store).use("train", "practice")


def reloaded(visit):
    return practising(visit.store)


def paint(visit, *cells):
    visit.use("paint")
    for x, y in cells:
        visit.app.screen.point("down", x, y)
        visit.app.screen.point("up", x, y)
    return visit.use("paint")


def painted(store=None):
    return paint(practising(store), (0, 0), (1, 0), (0, 1))


def from_fumen(visit, rows=SHARED, comment=""):
    visit.send("opened", encode([Page(rows, comment)]))
    return visit.use("play-from-here")


def seen(visit):
    return {key: visit.state[key] for key in ("board", "piece", "hold", "next", "score", "pieces")}


def undone_to_the_start(visit):
    boards = [visit.state["board"]]
    while visit.app.screen._boards.can_undo:
        boards.append(visit.use("undo").state["board"])
    return boards


def released(data):
    store = BrowserStorage()
    store.set("blockdrop:practice", pack(data))
    return store


def follow_a_bad_link(visit):
    visit.send("link", "#level=99")
    return visit.use("train", "practice")


@pytest.mark.parametrize(
    "leave_and_return",
    [reloaded, follow_a_bad_link, lambda visit: visit.use("menu", "leave", "practice")],
    ids=["reload", "bad link", "back"],
)
def test_the_board_is_there_next_time(leave_and_return):
    visit = painted().tap("KeyC", "Space").wait(200)
    before = seen(visit)
    assert seen(leave_and_return(visit)) == before


def test_so_are_its_queue_hold_rules_and_timers_and_the_pieces_after_those():
    visit = painted()
    board = visit.app.screen.board
    board.set_queue("SZO")
    board.set_hold("T")
    board.set_rules("simple")
    board.set_gravity(True)
    again = reloaded(visit)
    twin = again.app.screen.board
    assert (twin.engine.rules.name, twin.gravity, twin.auto_lock) == ("simple", True, False)
    assert twin.queue_text == board.queue_text
    for _ in range(7):
        assert seen(again.tap("Space")) == seen(visit.tap("Space"))


def practise_from_a_replay(visit):
    visit.send("opened", (FIXTURES / "replays" / "modern-dig.blockdrop").read_text())
    return visit.wait_for("replay").use("practise-from-here")


@pytest.mark.parametrize("then", [lambda visit: visit, reloaded], ids=["at once", "after a reload"])
@pytest.mark.parametrize(
    "cover",
    [
        from_fumen,
        practise_from_a_replay,
        lambda visit: visit.tap("Space"),
        lambda visit: visit.use("paint", "clear", "paint"),
    ],
    ids=["fumen", "replay", "piece", "clear"],
)
def test_undo_brings_a_painting_back_and_redo_returns(cover, then):
    visit = painted()
    painting = seen(visit)
    visit = then(cover(visit).wait(200))
    covering = seen(visit)
    assert seen(visit.use("undo")) == painting != covering
    assert visit.app.screen.board.engine.rules.name == "guideline"
    assert visit.use("redo").state["board"] == covering["board"]


def test_playing_on_an_earlier_board_loses_no_later_one():
    visit = paint(from_fumen(painted()), (5, 5))
    later = visit.state["board"]
    visit.use("undo", "undo").tap("Space")
    assert later in undone_to_the_start(from_fumen(reloaded(visit), ["T........."]).use("undo", "redo"))


def test_a_first_fumen_has_nothing_to_undo_and_an_untouched_board_stores_nothing():
    visit = practising()
    assert visit.store.everything == {}
    assert undone_to_the_start(from_fumen(visit)) == [SHARED]


def test_two_tabs_keep_each_other_s_paintings():
    one = practising()
    other = reloaded(one)
    for step in range(3):
        paint(one, (step, 0))
        paint(other, (9 - step, 0))
    boards = undone_to_the_start(reloaded(one))
    assert one.state["board"] in boards and other.state["board"] in boards


def test_no_number_of_fumens_pushes_a_board_out():
    visit = painted()
    boards = [visit.state["board"]]
    for height in range(1, 20):
        boards.append(from_fumen(visit, SHARED * height, quiz_comment(None, "T" * 2000)).state["board"])
    assert undone_to_the_start(reloaded(visit)) == boards[::-1]


def test_no_painting_goes_whatever_is_done_and_the_small_store_stays_small():
    rng, visit, paintings = random.Random(1), practising(), []
    for _ in range(45):
        paintings.append(paint(visit, (rng.randrange(10), rng.randrange(8))).state["board"])
        visit.tap("KeyC", "Space").wait(120)
        visit.use(rng.choice(["undo", "redo"])).use("paint", "clear", "paint")
        visit = reloaded(visit) if rng.random() < 0.7 else visit
    boards = undone_to_the_start(reloaded(visit))
    assert all(painting in boards for painting in paintings)
    assert visit.store.used < 3000


def test_an_import_keeps_both_sides_paintings_and_the_board_in_use():
    here, there, paintings = practising(), practising(), []
    for row, visit in enumerate((here, there)):
        for cell in range(25):
            paintings.append(paint(visit, (cell % 10, 5 * row + cell // 10)).state["board"])
            visit.tap("Space").wait(120).use("paint", "clear", "paint")
    present = seen(paint(here, (4, 4)))
    again = reloaded(imported(backup_from(there), Visit(store=here.store)))
    assert seen(again) == present
    boards = undone_to_the_start(again.tap("Space"))
    assert all(painting in boards for painting in paintings)


@pytest.mark.parametrize(("version", "pattern"), [(1, ""), (2, "T,*p4")])
def test_each_version_opens(version, pattern):
    visit = practising(released(json.loads((FIXTURES / f"practice-{version}.json").read_text())))
    assert visit.app.screen.board.history()[0][0].pattern == pattern
    assert (visit.state["piece"], visit.state["hold"], visit.state["board"]) == ("T", "I", SHARED)
    assert visit.use("undo").state["board"] == ["X.........", "XX........"]


@pytest.mark.parametrize(
    "junk", [None, -1, 2**60, 1.5, "?", "T" * 20_000, [], {}, [[]]], ids=lambda junk: repr(junk)[:6]
)
def test_a_damaged_board_is_refused(junk):
    board = json.loads((FIXTURES / "practice-2.json").read_text())["boards"][0]
    damaged = [(BOARDS, board | {name: junk}) for name in board] + [(BOARDS, junk)]
    damaged += [
        (PRACTICE, {"boards": [board], "current": 0} | {name: junk}) for name in ("boards", "current")
    ]
    for document, value in damaged:
        with pytest.raises((ValueError, *SHAPE_ERRORS)):
            document.read("key", value)


@pytest.mark.parametrize(
    "rows", [["IIIIIIIIII"] * 23, ["XXXXXXXX.X"] * 23], ids=["full rows", "a stack above the well"]
)
def test_a_board_with_no_room_says_so_and_offers_to_make_some(rows):
    visit = from_fumen(Visit(), rows)
    note = repr(visit.app.screen.scene()[0].note)
    assert "No room" in note and "Undo" not in note
    assert visit.use("trim").tap("Space").wait(500).state["status"] == "playing"
    assert visit.use("undo", "undo").state["board"] == rows
    assert visit.tap("KeyH").state["status"] == "playing"


@pytest.mark.parametrize("rules", ["simple", "guideline", "modern"])
def test_practising_at_the_end_of_a_lost_game_starts_before_its_last_piece(rules):
    visit = Visit(f"rules={rules}&seed=3").wait_for("playing").top_out().use("replay").wait_for("replay")
    ending = visit.use("position", value=500).state
    state = visit.use("practise-from-here").state
    assert (ending["status"], state["status"]) == ("lost", "playing")
    assert "".join(state["board"]).count(state["piece"]) + 4 == "".join(ending["board"]).count(state["piece"])
    assert visit.use("menu", "leave").state == ending
