"""What the screens show of an opener: its order, its name and its picture."""

from blockdrop.fumen import Page, Piece, encode
from blockdrop.train.drills.openers.drill import own_opener
from tests.app.features.training.test_drills import adding, drilling, make_a_move, onward, solve
from tests.support.drills import attempt_at, dealt, judged, place
from tests.support.visit import Visit


def outline_in_order(visit):
    marks = visit.sent("live")[-1][2]
    numbers = sorted((int(style), cells[0]) for style, cells in marks if style.isdecimal())
    pieces = [(style, cells) for style, cells in marks if not style.isdecimal()]
    assert [number for number, _ in numbers] == list(range(1, len(pieces) + 1))
    return [next((letter, cells) for letter, cells in pieces if cell in cells) for _, cell in numbers]


def test_the_outline_is_numbered_and_a_piece_that_must_wait_is_named():
    visit, waits = drilling("openers", "drill-honey-cup"), 0
    for _ in range(2):
        while not (board := visit.app.screen.board).outcome:
            (letter, cells), move = outline_in_order(visit)[0], board.way.moves[0]
            if "doesn't need" not in visit.text():
                must_wait = visit.state["piece"] != move.letter
                assert (f"Hold this {visit.state['piece']}." in visit.text()) == must_wait
                assert must_wait or (letter, tuple(map(tuple, cells))) == (move.letter, move.cells)
                waits += must_wait
            make_a_move(visit)
        onward(visit)
    assert waits


def test_from_memory_nothing_gives_the_order_away():
    visit = drilling("openers", "drill-tki")
    for _ in range(3):
        onward(solve(visit))
    while not visit.app.screen.board.outcome:
        assert (visit.sent("live")[-1][2], "comes later" in visit.text()) == ([], False)
        make_a_move(visit)


def test_the_first_of_the_outline_is_next_when_the_pieces_come_in_no_bags():
    attempt = attempt_at(
        dealt(own_opener("", [["IIII......", "LLLL......", "LLLL......", *["OOOO......"] * 4]]))
    )
    while not attempt.outcome:
        judged(place(attempt, *attempt.way.outline[0]))
    assert attempt.outcome == "solved"


def test_an_opener_with_a_page_a_piece_is_pictured_whole():
    steps = ["...IIII...", "L......... L......... LL.IIII...", "L......... L.......OO LL.IIII.OO"]
    another_form = "J......... J.......OO JJ.IIII.OO"
    assert own_opener("", [each.split() for each in ["", *steps, another_form]]).emblem == steps[-1].split()


def test_openers_with_no_name_are_numbered():
    flat = Piece("I", ((0, 0), (1, 0), (2, 0), (3, 0)))
    visit = adding(encode([Page(["OO........"] * 2)]), "", adding(encode([Page([], piece=flat)]), " "))
    assert "Opener 1 From" in visit.text() and "Opener 2 From" in visit.text()


def test_a_name_that_is_too_long_stays_and_nothing_is_kept_without_it():
    positions = Visit().use("train", "practice", "menu", "kept-positions").type("name", "n" * 31).use("keep")
    for visit in (positions, adding(encode([Page(["IIII......"])]), "n" * 31)):
        assert "at most 30 characters" in visit.sent("toast")[-1][0]
        assert "n" * 31 in [each.get("value") for each in visit.attributes()]
    assert "Queue" not in positions.text()
