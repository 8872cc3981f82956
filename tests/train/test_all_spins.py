from copy import copy

import pytest

from blockdrop.core.board import Board
from blockdrop.core.pieces import spawn
from blockdrop.core.rules import RULE_SETS
from blockdrop.play.placements import placements
from blockdrop.train.drills.all_spins import ALL_SPINS
from blockdrop.train.drills.spins import SlotCase
from tests.support.drills import attempt_at, clears_of, dealt, follow, judged, place, tap
from tests.support.plain_search import plain_search

each_drill = pytest.mark.parametrize("drill", ALL_SPINS, ids=lambda each: each.key)
CLEARS = ("", "Single", "Double", "Triple")


def with_one_slot(drill, slot):
    one = copy(drill)
    one.slots = [slot]
    return one


def asked_of(case):
    """The letter and the rows, as the player reads them."""
    words = case.task([]).english.split()
    rows = next(int(word) for word in words if word.isdecimal())
    return [word for word in words if word in tuple("IJLSZ")][-1], rows


def plainly_passable(board, letter, rows):
    places = plain_search(board, spawn(letter), RULE_SETS["league"], instant_drop=True)
    return any(spin and len(board.painted(cells, "X").full_rows()) == rows for cells, spin in places)


@each_drill
@pytest.mark.parametrize("instant_drop", [False, True])
def test_every_slot_is_dealt_both_ways_round_and_its_solution_is_the_spin_asked_for(drill, instant_drop):
    for slot in drill.slots:
        letters = set()
        for seed in range(8):
            case = dealt(with_one_slot(drill, slot), seed)
            attempt, (letter, rows) = attempt_at(case, case.rules, instant_drop), asked_of(case)
            attempt.show_solution()
            attempt.advance(60_000)
            assert clears_of(attempt)[-1] == f"{letter}-spin {CLEARS[rows]}", slot
            letters.add(letter)
        assert len(letters) == (1 if "I" in letters else 2), slot


@each_drill
def test_a_seed_has_one_case_whatever_the_player_has_chosen(drill):
    def cases(*choice):
        return [
            (case.board, case.queue, case.rules) for case in (dealt(drill, n, *choice) for n in range(20))
        ]

    assert cases("guideline", False) == cases("league", True)
    assert len(set(cases())) == 20
    assert {(len(queue), rules) for _, queue, rules in cases()} == {(1, "league"), (2, "league")}


@each_drill
def test_each_verdict_is_that_of_a_plain_search(drill):
    verdicts = set()
    for seed in range(10):
        case = dealt(drill, seed)
        (letter, rows), first = asked_of(case), case.queue[0]
        for way in placements(attempt_at(case, "league", True).engine):
            attempt = attempt_at(case, "league", True)
            tap(attempt, *way.actions)
            if first == letter:
                expected = "solved" if way.spin and way.lines == rows else "failed"
            else:
                after = Board.of_picture(way.board)
                expected = None if plainly_passable(after, letter, rows) else "failed"
            assert judged(attempt).outcome == expected
            verdicts.add(expected)
    assert verdicts == {"solved", "failed", None}


@pytest.mark.parametrize(
    ("queue", "move", "fault"),
    [
        ("S", ("S", [(0, 2), (1, 2), (1, 3), (2, 3)]), "That was no spin."),
        ("SO", ("S", [(0, 2), (1, 2), (1, 3), (2, 3)]), "The slot wasn't ready. Hold the S until it is."),
        ("OS", ("O", [(4, 1), (4, 2), (5, 1), (5, 2)]), "That O left no slot for the S."),
    ],
)
def test_it_says_what_went_wrong(queue, move, fault):
    case = SlotCase(Board.of_picture(["XXXX..XXXX", "XXX..XXXXX"]), queue, "S", 2)
    attempt = judged(place(attempt_at(case, "league"), *move))
    assert case.fault([*attempt.locks, attempt.wrong_move]).english.startswith(fault)
    attempt.undo()
    assert clears_of(follow(judged(attempt))) == ["S-spin Double"]
