from itertools import product

import pytest

from blockdrop.core.board import Board
from blockdrop.core.kicks import Kick
from blockdrop.core.pieces import Piece
from blockdrop.core.rules import RULE_SETS
from blockdrop.core.spins import spin_of
from tests.support.rule_tables import offsets

# The box of a T that points up. "#" is a filled corner.
FULL, MINI, FOUR, TWO = "#T#/TTT/#..", "#T./TTT/#.#", "#T#/TTT/#.#", "#T#/TTT/..."


def spin(rules, picture, state=0, turn=1, test=1, letter="T"):
    box = picture.split("/")
    for _ in range(state):
        box = ["".join(column) for column in zip(*reversed(box), strict=True)]
    board = Board.of_picture([f"...{row}....".replace("T", ".").replace("#", "X") for row in box])
    offset = offsets(rules, letter, (state - turn) % 4, turn)[test - 1]
    return spin_of(board, Kick(Piece(letter, state, 3, 0), turn, offset), RULE_SETS[rules].spins)


@pytest.mark.parametrize(
    ("rules", "state", "test"), list(product(["guideline", "modern", "league"], range(4), (1, 2, 3)))
)
def test_three_corners_make_a_spin_and_the_two_ahead_a_full_one(rules, state, test):
    pictures = FULL, FULL.replace("#..", "..#"), FOUR, MINI, MINI.replace("#T.", ".T#"), TWO
    found = [spin(rules, picture, state, test=test) for picture in pictures]
    assert found == ["full", "full", "full", "mini", "mini", None]


@pytest.mark.parametrize(
    ("rules", "turn", "test", "spins"),
    [
        ("guideline", 1, 4, ["full", "full", "full"]),
        ("guideline", 3, 5, ["full", "full", "full"]),
        ("modern", 1, 4, ["full", "mini", None]),
        ("modern", 3, 5, ["full", "full", None]),
        ("modern", 2, 5, ["full", "mini", None]),
        ("simple", 1, 5, [None, None, None]),
    ],
)
def test_when_a_kick_overrides_the_corners(rules, turn, test, spins):
    assert [spin(rules, picture, turn=turn, test=test) for picture in (FULL, MINI, TWO)] == spins


@pytest.mark.parametrize(("state", "found"), [(0, "mini"), (1, "full"), (2, "mini"), (3, "full")])
def test_in_league_only_the_kick_that_goes_down_overrides_them(state, found):
    assert spin("league", MINI, state, test=5) == found


@pytest.mark.parametrize("letter", "IJLSTZ")
@pytest.mark.parametrize("way_out", [None, (0, 1), (0, -1), (-1, 0), (1, 0)])
def test_in_league_alone_any_immobile_piece_is_a_mini(letter, way_out):
    piece = Piece(letter, 1, 3, 3)
    room = [*piece.cells, *(piece.moved(*way_out).cells if way_out else ())]
    corners = [(3, 3), (3, 5)] if letter == "T" else []  # so that the T has only two
    board = Board.of_picture(["X" * 10] * 9).painted([*room, *corners], ".")
    found = [spin_of(board, Kick(piece, 1, (0, 0)), RULE_SETS[each].spins) for each in ("modern", "league")]
    assert found == [None, None if way_out else "mini"]


@pytest.mark.parametrize("piece", [Piece("T", 1, -1, 0), Piece("T", 0, 0, -1)], ids=["wall", "floor"])
def test_walls_and_floor_are_corners(piece):
    board = Board.of_picture([".X........"] if piece.state else ["X.........", ".........."])
    assert spin_of(board, Kick(piece, 1, (0, 0)), RULE_SETS["modern"].spins) == "mini"
