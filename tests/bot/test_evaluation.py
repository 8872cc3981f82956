import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from blockdrop.base.jobs import finish
from blockdrop.bot.beam import Budget
from blockdrop.bot.evaluation import Evaluation
from blockdrop.bot.mind import Turn
from blockdrop.bot.position import Move, Position
from blockdrop.bot.strengths import STRENGTHS, Beam, foreseen
from blockdrop.bot.weights import WEIGHTS, weights_for
from blockdrop.core.attack import ONE
from blockdrop.core.board import Board
from blockdrop.core.pieces import HEIGHT, LETTERS
from blockdrop.core.reach import Mobility
from blockdrop.core.rules import RULE_SETS
from blockdrop.core.scoring import Chain
from blockdrop.play.engine import Engine
from blockdrop.play.setup import Setup

SIXTH = STRENGTHS[6].mind
MODERN, LEAGUE = Mobility(RULE_SETS["modern"]), Mobility(RULE_SETS["league"])
S_NOOK = ["XXXX..XXXX", "XXX..XXXXX", "XXXXXXXXX."]


def board_of(picture):
    return Board.of_rows(reversed(picture))


def first_clear(position):
    return position.outcome(finish(SIXTH.search(position, "attack")).moves[0])[1]


def test_it_clears_at_once_when_the_waiting_garbage_would_top_it_out():
    position = Position(MODERN, board_of(["XXXXXXXX.."] + ["XXXXXXXXX."] * 12), "OSZSZ", incoming=8)
    safe = position._replace(board=board_of(["XXXXXXXX.."] + ["XXXXXXXXX."] * 2), incoming=0)
    assert first_clear(position).rows and not first_clear(safe).rows


def test_a_slot_is_worth_more_the_sooner_its_t_comes():
    def value(picture, letters, bag=""):
        position = Position(MODERN, board_of(picture), letters, bag=bag)
        return Evaluation(WEIGHTS["expert_attack"], MODERN.rules).of(position)

    slot, flat = ["XXXX......", "XXX...XXXX", "XXXX.XXXXX"], ["XXXXXXXXX."] * 2
    assert value(slot, "STZLJ") > value(slot, "SZLTJ") > value(slot, "SZLJO", bag="I")
    assert value(slot, "SZ", bag="T") > value(slot, "SZ", bag="I")
    assert value(flat, "STZLJ") == value(flat, "SZLTJ")


def test_the_weights_follow_the_parts_of_the_rules_and_not_their_name():
    modern, league = MODERN.rules, LEAGUE.rules
    assert weights_for("attack", modern._replace(attack=league.attack)) is WEIGHTS["surge"]
    assert weights_for("attack", league._replace(attack=modern.attack)) is WEIGHTS["attack"]
    assert weights_for("attack", league, is_expert=True) is WEIGHTS["expert_surge"]
    assert weights_for("attack", RULE_SETS["simple"], is_expert=True) is WEIGHTS["attack"]
    assert weights_for("rows", league, is_expert=True) is WEIGHTS["rows"]


def clears_ahead(position, mind=SIXTH):
    for move in finish(mind.search(position, "attack")).line:
        yield position.outcome(move)[1]
        position = position.after(move)


@pytest.mark.parametrize("strength", [5, 6])
def test_it_keeps_a_chain_with_an_s_spin(strength):
    clears = clears_ahead(Position(LEAGUE, board_of(S_NOOK), "SOOOOO", Chain(0, 6)), STRENGTHS[strength].mind)
    assert [(clear.name, clear.streak) for clear in clears if clear.rows] == [("S-spin Double", 7)]


def rows_surged(position):
    return sum(clear.surge for clear in clears_ahead(position))


@pytest.mark.parametrize("multiplier", [1, 2])
def test_it_keeps_its_charge_until_that_would_bury_the_rival_or_save_itself(multiplier):
    board, charge = board_of(["XXXXXXXX.."] * 2 + ["XXXXXXXXX."] * 2), 12 * multiplier
    calm = Position(LEAGUE, board, "LJOZSL", Chain(0, 13), multiplier=multiplier * ONE, rival_room=charge + 8)
    assert rows_surged(calm) == 0
    assert rows_surged(calm._replace(rival_room=charge - 8)) >= charge
    assert rows_surged(calm._replace(incoming=16)) >= charge


def test_it_plans_for_a_blocked_piece_only_where_a_clutch_will_lift_it():
    def moves(mobility, run):
        position = Position(mobility, board_of(["XXXXXXXXX."] * 22), "IOSZ", Chain(run, 0))
        return finish(SIXTH.search(position, "attack")).moves

    assert {x for x, _ in moves(LEAGUE, 1)[0].cells} == {9}
    assert moves(LEAGUE, 0) == moves(MODERN, 1) == []


def test_a_narrower_beam_fits_a_faster_pace():
    assert SIXTH.within(435).budget == SIXTH.budget == SIXTH.within(2000).budget
    assert SIXTH.budget.width > SIXTH.within(200).budget.width > SIXTH.within(1).budget.width == 1


@pytest.mark.parametrize(
    ("clears", "waited_ms", "counts"), [(False, 400, (2, 8)), (False, 0, (10, 0)), (True, 400, (10, 0))]
)
def test_thinking_ahead_it_knows_which_garbage_the_piece_in_play_will_let_rise(clears, waited_ms, counts):
    well = Engine(Setup("modern", board=("XXXX..XXXX" if clears else "XXXX.....X", ".XXXXXXXXX"), queue="O"))
    well.playfield.receive(10, 0, [])
    well.advance_to(waited_ms)
    seen = foreseen(Turn(well, after=Move(well.falling.ghost)))
    assert (seen.incoming, seen.risen) == counts


@settings(max_examples=60)
@given(
    st.lists(st.text("X.", min_size=10, max_size=10), max_size=HEIGHT),
    st.text(LETTERS, min_size=1, max_size=12),
    st.integers(0, 1000),
    st.integers(0, 8),
    st.sampled_from([MODERN, LEAGUE]),
)
def test_whatever_the_position_its_moves_fit(picture, letters, incoming, risen, mobility):
    position = Position(mobility, board_of(picture), letters, incoming=incoming, risen=risen)
    for move in finish(Beam(Budget(2, 5), is_expert=True).search(position, "attack")).moves:
        assert move.letter in letters[:2] and position.board.fits(move.piece)
