"""What the screens show of an opener: its order, its name and its picture."""

from blockdrop.train.drills.openers.drill import own_opener
from tests.app.test_drills import drilling, make_a_move, onward, solve
from tests.support.drills import attempt_at, dealt, judged, place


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
