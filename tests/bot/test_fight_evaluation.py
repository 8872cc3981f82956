import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from blockdrop.base.jobs import finish
from blockdrop.bot.beam import Budget
from blockdrop.bot.fight_evaluation import evaluate
from blockdrop.bot.mind import Turn
from blockdrop.bot.position import Move, Position
from blockdrop.bot.strengths import STRENGTHS, Fighter
from blockdrop.core.board import Board
from blockdrop.core.pieces import HEIGHT, LETTERS
from blockdrop.core.reach import Mobility
from blockdrop.core.rules import RULE_SETS
from blockdrop.play.engine import Engine
from blockdrop.play.setup import Setup

SIXTH = STRENGTHS[6].mind
MODERN = Mobility(RULE_SETS["modern"])


def board_of(picture):
    return Board.of_rows(reversed(picture))


def first_clear(position):
    return position.outcome(finish(SIXTH.search(position, "attack")).moves[0])[1]


def test_it_clears_at_once_when_the_waiting_garbage_would_top_it_out():
    position = Position(MODERN, board_of(["XXXXXXXX.."] + ["XXXXXXXXX."] * 12), "OSZSZ", incoming=8)
    safe = position._replace(board=board_of(["XXXXXXXX.."] + ["XXXXXXXXX."] * 2), incoming=0)
    assert first_clear(position).rows and not first_clear(safe).rows


def test_a_slot_is_worth_more_the_sooner_its_t_comes():
    slot = board_of(["XXXX......", "XXX...XXXX", "XXXX.XXXXX"]).bits
    flat = board_of(["XXXXXXXXX."] * 2).bits
    assert evaluate(slot, 0, 0) > evaluate(slot, 0, 6) and evaluate(flat, 0, 0) == evaluate(flat, 0, 6)


@pytest.mark.parametrize(
    ("clears", "waited_ms", "counts"), [(False, 400, (2, 8)), (False, 0, (10, 0)), (True, 400, (10, 0))]
)
def test_thinking_ahead_it_knows_which_garbage_the_piece_in_play_will_let_rise(clears, waited_ms, counts):
    class Looking(Fighter):
        def search(self, position, style):
            self.seen = position
            return super().search(position, style)

    well = Engine(Setup("modern", board=("XXXX..XXXX" if clears else "XXXX.....X", ".XXXXXXXXX"), queue="O"))
    well.playfield.receive(10, 0, [])
    well.advance_to(waited_ms)
    mind = Looking(Budget(1, 1))
    finish(mind(Turn(well, after=Move(well.falling.ghost))))
    assert (mind.seen.incoming, mind.seen.risen) == counts


@settings(max_examples=60)
@given(
    st.lists(st.text("X.", min_size=10, max_size=10), max_size=HEIGHT),
    st.text(LETTERS, min_size=1, max_size=12),
    st.integers(0, 1000),
    st.integers(0, 8),
)
def test_whatever_the_position_its_moves_fit(picture, letters, incoming, risen):
    position = Position(MODERN, board_of(picture), letters, incoming=incoming, risen=risen)
    for move in finish(Fighter(Budget(2, 5)).search(position, "attack")).moves:
        assert move.letter in letters[:2] and position.board.fits(move.piece)
