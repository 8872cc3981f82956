"""Patterns and fumens in Practice: they are read as `solve` reads them, and what shows is never stale."""

import pytest

from blockdrop import fumen
from blockdrop.fumen import Page, Piece, decode, encode, quiz_comment
from tests.support.visit import Visit

BOX = ["XXXXXX...."] * 4
SQUARE = Piece("O", ((6, 0), (6, 1), (7, 0), (7, 1)))
FLAT_I = Piece("I", ((6, 0), (7, 0), (8, 0), (9, 0)))


def playing_from(*pages):
    visit = Visit()
    visit.send("opened", encode(pages))
    return visit.wait_for("fumen").use("play-from-here").wait(1000)


def menu(*pages):
    return playing_from(*pages or [Page(BOX)]).use("menu")


def worked_out(visit):
    return visit.use("odds").wait_for("practice_menu").text()


def value_of(visit, name):
    return next((each["value"] for each in visit.attributes() if each.get("id") == name), None)


def test_a_pattern_keeps_its_lines_when_counted_kept_and_reloaded():
    pattern = "# two ways\nI,[TSZL]p3\nT,[OIJL]p3"
    visit = menu().type("queue", pattern)
    assert "32 of 48" in worked_out(visit)
    visit = Visit(store=visit.use("kept-positions", "keep").wait(100).store).use("train", "practice", "menu")
    assert value_of(visit, "queue") == pattern
    visit.type("queue", "OOOO").use("kept-positions", "kept-0", "menu")
    assert "32 of 48" in worked_out(visit)


@pytest.mark.parametrize(("quiz", "hold"), [("#Q=[I](T)OLJSZ", "I"), ("“#Q=[](T)OLJSZ”", None)])
def test_a_quiz_sets_the_queue_and_the_hold(quiz, hold):
    state = menu().type("held", "Z").type("queue", quiz).use("resume").state
    assert (state["hold"], state["piece"], state["next"]) == (hold, "T", "OLJSZ")


def test_a_lone_piece_is_part_of_the_board():
    assert "12 of 42" in worked_out(menu(Page(BOX[:2], piece=SQUARE)).type("queue", "*p2"))


def test_a_piece_of_a_sequence_or_a_quiz_is_in_play():
    for pages in (
        [Page(BOX, piece=SQUARE), Page(BOX, piece=FLAT_I)],
        [Page(BOX, quiz_comment(None, "OI"), SQUARE)],
    ):
        state = playing_from(*pages).state
        assert (state["board"], state["piece"], state["next"][0]) == (BOX, "O", "I")


def test_the_comment_s_pattern_comes_too():
    visit = menu(Page(BOX, "4 -p *p7,*p4", FLAT_I))
    assert value_of(visit, "queue") == "*p7,*p4"
    assert "356 of 840 queues can clear the board at a height of 3" in worked_out(visit)


def test_a_bad_pattern_in_the_comment_is_named_and_the_board_opens():
    visit = playing_from(Page(BOX, "4 -p *p9"))
    assert (visit.screen, visit.state["board"]) == ("practice", BOX)
    assert "At character 2" in visit.sent("toast")[-1][0]


def test_the_chance_knows_that_a_held_piece_cannot_come_back_at_once():
    visit = playing_from(Page(["XXXXXXXX.."] * 4, quiz_comment(None, "OSOSSSSS")))
    assert "This queue can clear" in worked_out(visit.use("menu"))
    assert "This queue can't clear" in worked_out(visit.use("resume").wait(1000).tap("KeyC").use("menu"))


@pytest.mark.parametrize(("name", "text"), [("queue", "ZZZZZZ"), ("held", "I"), ("queue", "T,[SZ")])
def test_a_copied_fumen_and_a_chance_go_when_the_position_changes(name, text):
    visit = menu().type("queue", "*p5").use("copy-as-a-fumen")
    assert "1,776 of 2,520" in worked_out(visit)
    assert decode(value_of(visit, "fumen"))[0].board == BOX
    visit.type(name, text)
    assert (value_of(visit, "fumen"), "2,520" in visit.text()) == (None, False)


@pytest.mark.parametrize("action", ["odds", "copy-as-a-fumen", "kept-positions", "mirror"])
@pytest.mark.parametrize(("name", "text", "mended"), [("queue", "T,[SZ", "T,*p4"), ("held", "TT", "T")])
def test_nothing_works_on_the_old_value_of_a_field_that_was_refused(action, name, text, mended):
    visit = menu().type("queue", "*p5")
    visit.send("typed", name, text)
    visit.use(action).wait(1000)
    assert (visit.screen, value_of(visit, name), visit.sent("copy")) == ("practice_menu", text, [])
    assert visit.sent("toast")[-1][0] in visit.text() and " queues can" not in visit.text()
    assert " queues can" in worked_out(visit.type(name, mended))


@pytest.mark.parametrize("name", ["queue", "held"])
def test_a_hint_goes_when_the_pieces_that_it_rests_on_change(name):
    visit = playing_from(Page(BOX[:2], quiz_comment("O", "OSSSSSS"))).tap("KeyH").wait(300)
    assert "Perfect clear in 2" in visit.text("well-note")
    visit.use("menu").type(name, "OZZZZZZ" if name == "queue" else "Z").use("resume").wait(100)
    assert visit.text("well-note") == ""


@pytest.mark.parametrize(("hold", "queue"), [(None, "SOOSSSS"), ("O", "SOSSSSS")])
def test_a_hint_outlasts_the_hold_that_it_asks_for(hold, queue):
    visit = playing_from(Page(BOX[:2], quiz_comment(hold, queue))).tap("KeyH").wait(300)
    assert "Hold first" in visit.text("well-note")
    assert visit.tap("KeyC").wait(300).text("well-note") == "Perfect clear in 2"


def test_a_hint_outlines_a_place_that_the_piece_can_rest_in():
    visit = Visit().use("train", "practice").tap("KeyH")
    while visit.kept["working"]:
        visit.wait(16)
    ((style, cells),) = visit.app.screen.marks()
    assert (style, len(cells), min(y for _, y in cells)) == ("target", 4, 0)
    assert visit.tap("Space").app.screen.marks() == ()


def test_a_typed_queue_is_shown_and_exported_whole():
    visit = Visit().use("train", "practice", "menu").use("queue", value="TIOLJSZTTTIII").use("resume")
    visit.tap("Space").wait(500).use("menu", "copy-as-a-fumen")
    assert fumen.quiz_of(fumen.decode(visit.kept["copy"])[0].comment) == (None, "IOLJSZTTTIII")
