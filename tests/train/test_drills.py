from copy import copy
from zlib import crc32

import pytest

from blockdrop.core.board import Board
from blockdrop.core.reach import shadow
from blockdrop.play.placements import placements
from blockdrop.train.drills.four_wide import FOUR_WIDE, GOAL
from blockdrop.train.drills.perfect_clears import DAILY, PERFECT_CLEARS, PerfectCase, weekday
from blockdrop.train.drills.spins import SPINS
from tests.support.drills import attempt_at, clears_of, dealt, follow, judged, place, tap, taps_to
from tests.support.plain_solver import plainly_solvable

TUCKS, TWISTS, *T_SPINS = SPINS
A_MONDAY = 20_822  # 2027-01-04
TURNS = {"rotate_cw", "rotate_ccw"}
HANDLINGS = [("guideline", False), ("modern", True), ("league", True)]


def two_rows():
    return attempt_at(PerfectCase(Board.of_picture(["XXXX......"] * 2), "OOOI"))


@pytest.mark.parametrize("drill", [*PERFECT_CLEARS, *SPINS, DAILY], ids=lambda each: each.key)
@pytest.mark.parametrize(("rules", "instant_drop"), HANDLINGS)
def test_every_case_can_be_passed_and_its_solution_plays(drill, rules, instant_drop):
    cases = [dealt(drill, seed, rules, instant_drop) for seed in range(6)]
    assert len({(case.board, case.queue) for case in cases}) == len(cases)
    for case in cases:
        attempt = attempt_at(case, rules, instant_drop)
        attempt.show_solution()
        attempt.advance(120_000)
        assert attempt.outcome == "solved" and case.is_passed(attempt.locks)


@pytest.mark.parametrize("drill", PERFECT_CLEARS, ids=lambda each: each.key)
def test_a_perfect_clear_takes_the_pieces_that_it_says(drill):
    case = dealt(drill)
    attempt = follow(attempt_at(case))
    assert attempt.engine.state()["board"] == []
    assert len(attempt.locks) == len(case.queue) - 1 == int(drill.key.partition("-")[2])


@pytest.mark.parametrize("rules", ["guideline", "league"])
def test_a_move_fails_exactly_when_a_plain_search_finds_no_clear_after_it(rules):
    verdicts = set()
    for seed in range(4):
        case = dealt(PERFECT_CLEARS[0], seed, rules)
        for cells in {each.cells for each in placements(attempt_at(case, rules).engine)}:
            attempt = judged(place(attempt_at(case, rules), case.queue[0], cells))
            filled = case.board.painted(cells, "X")
            picture, rows = tuple(filled.cleared().picture()), 4 - len(filled.full_rows())
            if filled.height <= 4:
                assert (attempt.outcome is None) == plainly_solvable(rules, picture, rows, case.queue[1:])
                verdicts.add(attempt.outcome)
    assert verdicts == {None, "failed"}


def test_it_names_the_wrong_move_though_the_player_has_gone_on():
    attempt = two_rows()
    place(attempt, "O", [(4, 0), (4, 1), (5, 0), (5, 1)])
    place(attempt, "O", [(7, 0), (7, 1), (8, 0), (8, 1)])
    tap(attempt, "hard_drop")
    judged(attempt)
    fault = attempt.case.fault([*attempt.locks, attempt.wrong_move])
    assert fault.english == "Move 2, the O, made a perfect clear impossible."
    assert attempt.engine.state()["board"] == ["XXXXOO...."] * 2
    attempt.show_solution()
    attempt.advance(60_000)
    assert attempt.locks[0].piece.x == 4
    assert attempt.engine.state()["board"] == []


def test_undo_gives_back_the_hold_and_the_last_piece_comes_out_of_it():
    attempt = attempt_at(PerfectCase(Board.of_picture(["XXXXXX...."] * 2), "OO"))
    tap(attempt, "hold")
    judged(place(attempt, "O", [(6, 0), (6, 1), (7, 0), (7, 1)]))
    assert (attempt.engine.falling.piece.letter, attempt.engine.hold) == ("O", None)
    attempt.undo()
    assert (attempt.locks, attempt.engine.hold, attempt.preview) == ([], None, "O")
    assert follow(judged(attempt)).outcome == "solved"


@pytest.mark.parametrize(("drill", "rows"), [*zip(T_SPINS, ["Single", "Double", "Triple"], strict=True)])
@pytest.mark.parametrize("rules", ["guideline", "league"])
def test_every_slot_gives_the_t_spin_that_it_is_named_for(drill, rows, rules):
    for slot in drill.slots:
        one = copy(drill)
        one.slots = [slot]
        assert clears_of(follow(attempt_at(dealt(one, rules=rules), rules)))[-1] == f"T-spin {rows}"


@pytest.mark.parametrize("drill", [TUCKS, TWISTS], ids=lambda each: each.key)
@pytest.mark.parametrize("rules", ["guideline", "league"])
def test_a_tuck_slides_in_and_a_twist_turns_in(drill, rules):
    for slot in drill.slots:
        one = copy(drill)
        one.slots = [slot]
        attempt = attempt_at(dealt(one, 1, rules, instant_drop=True), rules, instant_drop=True)
        cells, board = attempt.way.moves[0].cells, attempt.case.board
        assert Board().painted(cells, "X").bits & shadow(board.bits)
        assert (taps_to(attempt.engine, cells)[-2] in TURNS) == (drill is TWISTS), slot


@pytest.mark.parametrize("drill", SPINS, ids=lambda each: each.key)
def test_plain_drops_pass_no_spin(drill):
    for seed in range(10):
        attempt = attempt_at(dealt(drill, seed))
        while attempt.outcome is None:
            tap(attempt, "hard_drop")
            judged(attempt).advance(1000)
        assert attempt.outcome == "failed"


@pytest.mark.parametrize("rules", ["guideline", "league"])
def test_four_wide_has_walls_for_ever_and_counts_the_combo(rules):
    attempt = follow(attempt_at(dealt(FOUR_WIDE, 1, rules), rules), GOAL + 1)
    assert attempt.case.score(attempt.locks) == GOAL and attempt.case.is_passed(attempt.locks)
    assert attempt.outcome is None
    follow(attempt, 30)
    assert [row[:3] + row[7:] for row in attempt.engine.state()["board"]] == ["XXXXXX"] * 10
    combo = len(attempt.locks) - 1
    place(
        attempt, attempt.engine.falling.piece.letter, max(each.cells for each in placements(attempt.engine))
    )
    assert (attempt.outcome, attempt.case.score(attempt.locks)) == ("solved", combo)


def test_four_wide_is_missed_if_the_combo_breaks_early():
    attempt = follow(attempt_at(dealt(FOUR_WIDE)), 3)
    place(
        attempt, attempt.engine.falling.piece.letter, max(each.cells for each in placements(attempt.engine))
    )
    assert judged(attempt).outcome == "failed"
    assert "ended at 2" in attempt.case.fault([*attempt.locks, attempt.wrong_move]).english


def test_the_week_grows_from_three_pieces_to_seven():
    assert weekday(A_MONDAY).name.english == "Monday"
    assert [len(dealt(DAILY, A_MONDAY + day).queue) - 1 for day in range(7)] == [3, 4, 4, 5, 5, 6, 7]


@pytest.mark.parametrize(
    ("day", "board", "queue"),
    [
        (20822, "....T...ZJ OO..TT.ZZJ OOL.TSSZJJ LLL.SSIIII", "JIST"),
        (20824, "....T.L... ...TT.L.OO J.ZZT.LLOO JJJZZ.IIII", "SJILT"),
        (20827, "..I....... ..I.....S. ..I..L.TSS ..ILLLTTTS", "OZJTJIL"),
        (20828, ".....J.Z.. .....JZZT. ....JJZTTT", "OISLJITZ"),
        (25000, "L.......OO L......JOO LL.....JJJ", "ZTISTOZL"),
    ],
)
def test_a_date_has_one_puzzle_in_every_release_and_under_any_rules(day, board, queue):
    for rules, instant_drop in HANDLINGS:
        case = dealt(DAILY, day, rules, instant_drop)
        assert (" ".join(case.board.picture()), case.queue) == (board, queue)


def test_a_daily_puzzle_that_the_player_s_kicks_cannot_solve_names_rules_that_can():
    """No day is known that needs this under league, so the kicks of `simple` stand in."""
    usual, stuck = dealt(DAILY, 20838, "league"), dealt(DAILY, 20838, "simple", instant_drop=True)
    assert (usual.rules, usual.board, usual.queue) == (None, stuck.board, stuck.queue)
    assert follow(attempt_at(stuck, stuck.rules, instant_drop=True)).outcome == "solved"


def test_a_seed_deals_the_spin_that_it_did_when_it_was_stored():
    cases = [dealt(drill, seed) for drill in SPINS for seed in range(10)]
    assert crc32(repr([(case.board.rows, case.queue) for case in cases]).encode()) == 1750668359
