from itertools import islice

import pytest

from blockdrop.base.errors import PlayerError
from blockdrop.base.jobs import finish
from blockdrop.core.board import mirrored
from blockdrop.core.reach import Mobility
from blockdrop.core.rules import RULE_SETS
from blockdrop.train.drills.openers.book import BOOK
from blockdrop.train.drills.openers.drill import OpenerCase, own_opener
from blockdrop.train.drills.openers.pictures import builds_of
from tests.support.drills import attempt_at, clears_of, dealt, follow, judged, place, tap

SINGLE, DOUBLE, TRIPLE = "T-spin Single", "T-spin Double", "T-spin Triple"
PROMISED = {
    "tki": [DOUBLE],
    "dt-cannon": [DOUBLE, TRIPLE],
    "mko": [DOUBLE],
    "perfect-clear-opener": [],
    "albatross-special": [DOUBLE, TRIPLE],
    "hachispin": [SINGLE, TRIPLE],
    "pelican": [DOUBLE],
    "mr-t-spin-s-std": [SINGLE, TRIPLE],
    "single-double-pc": [SINGLE, DOUBLE],
    "gamushiro": [TRIPLE],
    "honey-cup": [TRIPLE],
    "grace-system": [],
}
PERFECT = {"perfect-clear-opener", "single-double-pc", "grace-system"}
TKI = BOOK[0]
FLAT_I, UPRIGHT_L = ((3, 0), (4, 0), (5, 0), (6, 0)), ((0, 0), (0, 1), (0, 2), (1, 0))


def tki_with(queue):
    case = OpenerCase(finish(builds_of(TKI.pictures)), ends_perfect=False)
    case.queue = queue
    return attempt_at(case)


def fault_of(attempt):
    assert attempt.outcome == "failed"
    return attempt.case.fault([*attempt.locks, attempt.wrong_move]).english


def own(*pictures):
    return own_opener("Mine", [picture.split() for picture in pictures])


@pytest.mark.parametrize("opener", BOOK, ids=lambda each: each.key)
@pytest.mark.parametrize(
    ("rules", "instant_drop"), [("guideline", False), ("modern", True), ("league", True)]
)
def test_real_bags_build_each_opener_and_get_what_it_promises(opener, rules, instant_drop):
    for seed, side in enumerate([opener, opener.mirrored()] * 2):
        case = dealt(side, seed, rules, instant_drop)
        bags = [case.queue[start : start + 7] for start in range(0, len(case.queue), 7)]
        assert all(len(set(bag)) == len(bag) for bag in bags) and len(bags[0]) == 7
        attempt = follow(attempt_at(case, rules, instant_drop))
        promised = PROMISED[opener.key]
        assert attempt.outcome == "solved"
        assert clears_of(attempt)[: len(promised)] == promised
        assert (attempt.engine.state()["board"] == []) == (opener.key in PERFECT)


@pytest.mark.parametrize("opener", BOOK, ids=lambda each: each.key)
@pytest.mark.parametrize(
    ("rules", "is_mirrored"), [("guideline", False), ("league", False), ("league", True)]
)
def test_every_build_in_the_book_can_be_built_from_an_empty_board(opener, rules, is_mirrored):
    opener = opener.mirrored() if is_mirrored else opener
    case = dealt(opener, rules=rules)
    mobility = Mobility(RULE_SETS[rules])
    for build in finish(builds_of(opener.pictures)):
        assert build.stack.rows == ()
        assert finish(case.builder(mobility).any_order(build))


def test_bags_differ_from_seed_to_seed_and_not_for_one_seed():
    assert len({dealt(TKI, seed).queue for seed in range(20)}) > 15
    assert dealt(TKI, 5).queue == dealt(TKI, 5).queue


def test_a_mirror_is_the_same_shape_from_the_other_side():
    assert TKI.mirrored().pictures[0] == mirrored(TKI.pictures[0])
    assert TKI.mirrored().pictures[0][-1] == "OOZIIIITJJ"
    assert TKI.mirrored().key != TKI.key


def test_a_piece_out_of_place_loses_it_at_once_and_undo_plays_on():
    attempt = judged(place(tki_with("ILOSZJT"), "I", [(x, 0) for x in range(4)]))
    assert fault_of(attempt) == "That I has no place there in this shape."
    attempt.undo()
    assert follow(judged(attempt)).outcome == "solved"


def test_a_spare_piece_that_covers_the_slot_loses_it():
    attempt = follow(tki_with("ILOSZJT"), 5)
    judged(place(attempt, "J", [(0, 3), (0, 4), (1, 3), (2, 3)]))
    assert fault_of(attempt) == "After that J, the pieces to come can't finish it."


def test_a_spare_piece_may_go_anywhere_that_is_out_of_the_way():
    attempt = judged(place(follow(tki_with("ILOSZJT"), 5), "J", [(8, 2), (9, 2), (9, 3), (9, 4)]))
    assert follow(attempt).outcome == "solved"


def test_the_t_must_wait_for_its_rows():
    attempt = tki_with("ILTOSZJ")
    judged(place(place(place(attempt, "I", FLAT_I), "L", UPRIGHT_L), "T", [(1, 1), (2, 0), (2, 1), (3, 1)]))
    assert "it must turn in" in fault_of(attempt)


def test_the_outline_is_of_one_bag_at_a_time():
    attempt = attempt_at(dealt(BOOK[1]))
    assert sorted(letter for letter, _ in attempt.way.outline) == list("IJLOSTZ")
    while not clears_of(attempt):
        follow(attempt, 1)
    assert attempt.way.outline[-1] == ("T", ((1, 1), (2, 0), (2, 1), (2, 2)))


@pytest.mark.parametrize(
    "pictures",
    [
        ["L..ZZ.S... LTTTZZSSOO LLTIIIISOO"],
        ["...IIII...", "L......... L......... LL.IIII...", "L..ZZ.S... LTTTZZSSOO LLTIIIISOO"],
        ["X..XX.X... X...XXXXXX XX.XXXXXXX", "X..XX.X... XTTTXXXXXX XXTXXXXXXX"],
        ["JJJ....... ..J....... .......... L..ZZ.S... LTTTZZSSOO LLTIIIISOO"],
        ["L..ZZ.S... L...ZZSSOO LL.IIIISOO"],
    ],
    ids=["one page", "step by step", "on a grey board", "with a note above", "with the slot left open"],
)
def test_pictures_as_people_draw_them(pictures):
    attempt = follow(attempt_at(dealt(own(*pictures))))
    assert (attempt.outcome, clears_of(attempt)) == ("solved", [DOUBLE])


def test_a_solution_whose_pieces_are_parted_by_cleared_rows():
    attempt = follow(attempt_at(dealt(own("XXXXXXOO.. XXXXXXIIII XXXXXXOOXX"))))
    assert [lock.piece.letter for lock in attempt.locks if lock.piece.letter in "IO"] == ["I", "O"]
    assert attempt.outcome == "solved"


def test_a_grey_shape_is_divided_into_a_bag():
    attempt = follow(attempt_at(dealt(own("XXXX...... XXXX...... XXXX......"))))
    assert attempt.outcome == "solved"
    state = attempt.engine.state()
    assert sum("." not in row[:4] for row in state["board"]) + state["lines"] == 3


def test_pieces_that_no_bags_give_come_in_an_order_of_their_own():
    case = dealt(own("IIII...... IIII...... IIII...... IIII......"))
    assert case.queue == "IIII"
    assert follow(attempt_at(case)).outcome == "solved"


@pytest.mark.parametrize(
    ("pictures", "cause"),
    [
        ([""], "no pieces to build"),
        (["TTT......."], "On page 1, the cells of the T don't make whole pieces"),
        (["XXX......."], "all grey"),
        (["IIII...... ......OO.. ......OO.."], "one would float"),
        (["OO........ OO........"] * 201, "at most 200 pages"),
        (["OOOOOOOO.. " * 20, "OOOOOOOO.. " * 38], "at most 70 pieces"),
    ],
)
def test_what_is_no_opener_is_refused_with_its_cause(pictures, cause):
    with pytest.raises(PlayerError, match=cause):
        dealt(own(*pictures))


@pytest.mark.parametrize(("row", "rows"), [("XXXXXXXX..", 20), ("X" * 10, 4), ("X" * 10, 8)])
def test_a_large_grey_shape_is_dealt_in_bounded_work_and_can_be_built(row, rows):
    dealing = own(f"{row} " * rows).deal(0, Mobility(RULE_SETS["guideline"]))
    assert sum(1 for _ in islice(dealing, 30_000)) < 6000
    assert follow(attempt_at(dealt(own(f"{row} " * rows), 0))).outcome == "solved"


def test_a_shape_with_too_many_orders_is_refused_in_bounded_work():
    floating = "OO........ OO........ ..OO...... ..OO...... " + "....IIII.. " + "..OOOOOOOO " * 14
    with pytest.raises(PlayerError, match="too many orders"):
        list(islice(own(floating).deal(0, Mobility(RULE_SETS["guideline"])), 11_000))


def test_holding_the_last_piece_is_refused():
    attempt = follow(tki_with("ILOSZJT"), 6)
    tap(attempt, "hold")
    assert attempt.engine.falling.piece.letter == "T"


@pytest.mark.parametrize("opener", BOOK, ids=lambda each: each.key)
def test_the_way_on_never_needs_a_place_that_the_outline_does_not_show(opener):
    for seed in range(4):
        attempt = attempt_at(dealt(opener, seed))
        while attempt.outcome is None and (way := attempt.way).outline:
            move = way.moves[0]
            is_spare = all(letter != move.letter for letter, _ in way.outline) and attempt.case.takes_spares
            assert is_spare or (move.letter, move.cells) in way.outline
            follow(attempt, 1)


def test_a_spare_piece_is_named_as_one():
    attempt = follow(attempt_at(dealt(BOOK[2])), 6)
    assert "doesn't need this O" in attempt.case.advice_on("O", attempt.locks, is_best_held=False).english
    assert attempt.case.advice_on("T", attempt.locks, is_best_held=False) is None


@pytest.mark.parametrize("seed", range(4))
def test_a_spare_piece_is_never_played_while_the_pay_off_could_be(seed):
    attempt = attempt_at(dealt(BOOK[1], seed))
    while not clears_of(attempt):
        follow(attempt, 1)
    start, queue = len(attempt.locks), attempt.case.queue
    assert follow(attempt).locks[-1].clear.rows == 3
    third_t = queue.rindex("T")  # within reach once all but one of the pieces before it are placed
    assert len(attempt.locks) <= max(third_t + 1, start + 2)
