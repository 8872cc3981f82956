from blockdrop import solve
from blockdrop.fumen import Page, encode, quiz_comment
from tests.support.visit import Visit

CORNER = ["XXXXXX....", "XXXXXXX...", "XXXXXXXX..", "XXXXXXX..."]


def practising(board=CORNER, queue="OTLJSZI"):
    visit = Visit()
    visit.send("opened", encode([Page(board, quiz_comment(None, queue))]))
    return visit.wait_for("fumen").use("play-from-here").wait(1000)


def position(visit):
    return [visit.state[key] for key in ("board", "piece", "hold", "next")]


def with_queue(visit, text):
    return visit.use("menu").type("queue", text).use("resume").wait(1000)


def bag_end(visit):
    return [each[-1] for each in visit.sent("previews") if each[1] == "next"][-1]


def drop(visit, times):
    for _ in range(times):
        visit.tap("Space").wait(500)
    return visit


def test_r_puts_the_position_back_and_redo_plays_it_again():
    visit = practising()
    start = position(visit)
    end = position(drop(visit.tap("KeyC"), 3))
    assert position(visit.tap("KeyR")) == start != end
    assert position(visit.tap("KeyI", "KeyI", "KeyI")) == end


def test_r_goes_to_the_latest_edit_even_after_a_reload():
    visit = with_queue(drop(practising(), 1), "ZZZZZZZ")
    start = position(visit)
    for _ in range(2):
        visit = Visit(store=drop(visit, 2).store).use("train", "practice").wait(1000)
    assert position(visit.tap("KeyR")) == start


def test_a_pattern_deals_anew_at_each_r():
    visit, queues = with_queue(practising(), "t,[SZ]p2 *p7"), set()
    for _ in range(12):
        board, piece, _, upcoming = position(drop(visit, 1).tap("KeyR"))
        assert (board, piece, set(upcoming[:2])) == (CORNER, "T", set("SZ"))
        queues.add(upcoming)
    assert len(queues) > 6
    assert "t,[SZ]p2 *p7" in [each.get("value") for each in visit.use("menu").attributes()]


def test_a_pattern_outlasts_a_reload_in_mid_play():
    visit = drop(with_queue(practising(), "T,*p7"), 2)
    visit = Visit(store=visit.store).use("train", "practice").wait(1000)
    positions = [position(visit.tap("KeyR")) for _ in range(6)]
    assert {(tuple(board), piece) for board, piece, _, _ in positions} == {(tuple(CORNER), "T")}
    assert len({upcoming for *_, upcoming in positions}) > 3


def test_a_bad_pattern_names_the_place_and_changes_nothing():
    visit = practising()
    start = position(visit)
    assert (
        "At character 4: This p needs a number from 1 to 7" in visit.use("menu").type("queue", "T,*p8").text()
    )
    assert position(visit) == start
    assert "T,*p8" in [each.get("value") for each in visit.attributes()]
    assert "At character" not in visit.type("queue", "T,*p7").text()


def test_the_previews_show_where_a_bag_ends():
    visit, ends = Visit().use("train", "practice").wait(1000), []
    for _ in range(8):
        ends.append(bag_end(visit))
        drop(visit, 1)
    assert ends == [None, 5, 4, 3, 2, 1, 0, None]


def test_a_pattern_that_ends_within_a_bag_is_followed_by_the_rest_of_it():
    visit, pieces, ends = with_queue(practising([]), "*p7,*p4"), "", []
    for side in ["ArrowRight", "ArrowLeft"] * 7:
        pieces += visit.state["piece"]
        ends.append(bag_end(visit))
        drop(visit.tap(side, side, side), 1)
    assert (len(set(pieces[:7])), len(set(pieces[7:])), ends) == (7, 7, [None, 5, 4, 3, 2, 1, 0] * 2)


def test_letters_that_are_no_bag_have_no_end_marked():
    visit = with_queue(practising(), "O" * 10)
    assert bag_end(visit) is None


def test_mirror_turns_the_board_the_queue_and_the_hold_round():
    visit = practising(["L.........", "LLJJ.....S"], "SJTLZOI").tap("KeyC")
    start = position(visit)
    assert position(visit.use("menu", "mirror")) == [[".........J", "Z.....LLJJ"], "L", "Z", "TJSOI"]
    assert position(visit.wait(1000).tap("KeyU")) == start
    with_queue(visit, "[sl]p2").use("menu", "mirror", "menu")
    assert "[ZJ]p2" in [each.get("value") for each in visit.attributes()]


def test_the_chance_is_worked_out_for_the_pattern():
    visit = with_queue(practising(), "*p4").use("menu", "odds").wait_for("practice_menu")
    assert f"{solve(CORNER, '*p4').solved} of 840 queues can clear the board at a height of 4" in visit.text()
    assert "840" not in visit.type("queue", "*p3").text()


def test_a_pattern_too_short_for_four_rows_is_counted_for_two_and_says_so():
    text = with_queue(practising([]), "O,O,O,O,[OT]").use("menu", "odds").wait_for("practice_menu").text()
    assert "1 of 2 queues can clear the board at a height of 2" in text
    assert "A height of 4 takes a longer queue, of 10 pieces." in text


def test_a_long_count_can_be_cancelled():
    visit = with_queue(practising([]), "*p7,*p4").use("menu", "odds").wait(500)
    assert (visit.screen, "Trying 4,233,600 queues" in visit.text()) == ("working", True)
    assert visit.use("cancel").screen == "practice_menu"


def test_hint_says_how_far_the_perfect_clear_is():
    assert "Perfect clear in 3" in practising().tap("KeyH").wait(300).text("well-note")


def test_a_long_hint_shows_progress_and_the_same_key_cancels_it():
    visit = practising([], "SZSZTSZOSZJ").tap("KeyH").wait(800)
    assert "Looking for a perfect clear" in visit.text("well-note") and "Cancel" in visit.text()
    visit.tap("KeyH").wait(50)
    assert (visit.text("well-note"), visit.kept["working"]) == ("", False)


def test_a_position_is_named_kept_opened_and_deleted():
    visit = practising().tap("KeyC")
    kept = position(visit)
    visit.use("menu", "kept-positions").type("name", " Corner ").use("keep", "keep")
    assert "Corner Queue TLJSZI · Hold O Position 1 Queue" in visit.text()
    assert "is taken" in visit.type("name", "Corner").use("keep").sent("toast")[-1][0]
    visit = Visit(store=visit.store).use("train", "practice", "menu", "clear-the-board")
    visit.use("menu", "kept-positions", "kept-0")
    assert (visit.screen, position(visit)) == ("practice", kept)
    assert "Corner" not in visit.use("menu", "kept-positions", "delete-0", "delete-it").text()
