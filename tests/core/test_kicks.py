"""Every kick, forced: the board is solid but for where the piece is and where that kick takes it."""

from itertools import product

import pytest

from blockdrop.core.board import Board
from blockdrop.core.kicks import kick
from blockdrop.core.pieces import LETTERS, Piece
from blockdrop.core.rules import RULE_SETS
from tests.support.rule_tables import RULES, cells_of, offsets, turn_name

X, Y = 3, 4
SOLID = Board.of_picture(["X" * 10] * 12)


def forced_kicks(rules, letter):
    """Yields (state, quarters, test, offset, board, whether an earlier test fits there too)."""
    for state, quarters in product(range(4), (1, 2, 3)):
        tries = offsets(rules, letter, state, quarters)
        ends = [set(cells_of(letter, (state + quarters) % 4, X + dx, Y + dy)) for dx, dy in tries]
        for index, end in enumerate(ends):
            room = end | set(cells_of(letter, state, X, Y))
            shadowed = any(earlier <= room for earlier in ends[:index])
            yield state, quarters, index + 1, tries[index], SOLID.painted(room, "."), shadowed


@pytest.mark.parametrize(("rules", "letter"), list(product(RULES, "IJLSTZ")))
def test_every_reachable_kick(rules, letter):
    for state, quarters, test, (dx, dy), board, shadowed in forced_kicks(rules, letter):
        kicked = kick(board, Piece(letter, state, X, Y), quarters, RULE_SETS[rules].kicks)
        if shadowed:
            assert kicked.offset in offsets(rules, letter, state, quarters)[: test - 1]
        else:
            assert kicked == (Piece(letter, (state + quarters) % 4, X + dx, Y + dy), quarters, (dx, dy))


def test_srs_has_four_kicks_that_no_board_can_bring_about():
    unreachable = {
        f"{letter} {turn_name(state, quarters)} test {test}"
        for letter in LETTERS
        for state, quarters, test, _, _, shadowed in forced_kicks("guideline", letter)
        if shadowed
    }
    assert unreachable == {"T 0>R test 4", "T 0>L test 4", "T 2>R test 3", "T 2>L test 3"}


@pytest.mark.parametrize("rules", RULES)
def test_the_tables_hold_nothing_else_and_with_no_room_nothing_turns(rules):
    table = RULE_SETS[rules].kicks
    for letter, state, quarters in product(LETTERS, range(4), (1, 2, 3)):
        assert list(table.get((letter, state, quarters), ())) == offsets(rules, letter, state, quarters)
        piece = Piece(letter, state, X, Y)
        kicked = kick(SOLID.painted(piece.cells, "."), piece, quarters, table)
        assert kicked is None or kicked.piece.cells == piece.cells  # a half turn of S or Z, kicked back


def test_a_piece_that_may_not_rise_skips_to_a_later_test():
    piece, table = Piece("J", 0, X, Y), RULE_SETS["guideline"].kicks
    room = [*piece.cells, *cells_of("J", 1, X - 1, Y + 1), *cells_of("J", 1, X, Y - 2)]
    board = SOLID.painted(room, ".")
    assert [kick(board, piece, 1, table, may_rise=may).offset for may in (True, False)] == [(-1, 1), (0, -2)]
