"""How `solve` reads a fumen. The counts are those of solution-finder's `percent`."""

import pytest

from blockdrop import solve
from blockdrop.cli import main
from blockdrop.fumen import Page, Piece, decode, encode

WITH_A_PIECE = "v115@RhF8DeF8NeTMJ"
BOX = ["XXXXXX...."] * 4
LOW_BOX = BOX[:2]
SQUARE = Piece("O", ((6, 0), (6, 1), (7, 0), (7, 1)))
FLAT_I = Piece("I", ((6, 0), (7, 0), (8, 0), (9, 0)))


def fumen(board=BOX, **fields):
    return encode([Page(board, **fields)])


def test_a_page_s_own_piece_is_locked_first():
    assert solve(WITH_A_PIECE, "*p2", rows=2)[:2] == (12, 42)
    assert decode(solve(WITH_A_PIECE, "OT", rows=2).solution)[0].board == ["XXXXXXOO.."] * 2


def test_a_piece_that_does_not_lock_is_left_out():
    assert solve(fumen(piece=SQUARE, lock=False), "*p5")[:2] == (1776, 2520)


def test_a_row_that_the_piece_fills_is_one_of_the_rows():
    assert solve(fumen(piece=FLAT_I), "*p4") == solve(BOX[:3], "*p4", rows=3)


def test_rise_and_mirror_belong_to_the_next_page():
    turned = fumen(piece=SQUARE, rise=True, mirror=True, garbage="XXXXXXXXX.")
    assert solve(turned, "*p4") == solve([*LOW_BOX, *["XXXXXXOO.."] * 2], "*p4")


def test_any_page_can_be_chosen():
    text = encode([Page(BOX), Page(LOW_BOX, "2", SQUARE)])
    assert solve(text, "*p2", page=2)[:2] == (12, 42)
    with pytest.raises(ValueError, match="page must be a whole number from 1 to 2, not 3"):
        solve(text, "*p2", page=3)


@pytest.mark.parametrize(
    "comment",
    [
        "2 --patterns [OJL]p2,O",
        "2 -p [OJ]p2,O;[OL]p2,O;[JL]p2,O -fc 5",
        "-p '[OJL]p2, O' --clear-line=2",
        "2 -p “[OJL]p2, O” -H use -d softdrop",
    ],
)
def test_the_comment_gives_the_rows_and_the_pattern(comment):
    assert solve(fumen(LOW_BOX, comment=comment))[:2] == (4, 6)


def test_what_is_given_goes_before_the_comment():
    assert solve(fumen(comment="2 -p OO"), "*p5", rows=4)[:2] == (1776, 2520)


@pytest.mark.parametrize("comment", ["2nd bag", "Try 2 ways - with hold", "#Q=[](T)IO"])
def test_other_comments_change_nothing(comment):
    assert solve(fumen(comment=comment), "*p5")[:2] == (1776, 2520)


def test_a_quiz_is_the_queue_that_is_left_after_the_page_s_piece():
    assert solve(fumen(LOW_BOX, comment="#Q=[S](O)ZT", piece=SQUARE), rows=2).failed == ["SZ"]


def test_the_comment_can_forbid_hold():
    assert solve(fumen(LOW_BOX, comment="2"), "O,[OT],O")[:3] == (2, 2, [])
    assert solve(fumen(LOW_BOX, comment="2 --hold avoid"), "O,[OT],O")[:3] == (1, 2, ["OT"])


@pytest.mark.parametrize(
    ("comment", "cause"),
    [
        ("4", "There is no pattern"),
        ("3 -p *p7", "comment sets rows to 3. The stack is 4 rows high"),
        ("-p *p5 -d harddrop", "--drop in the fumen's comment must be softdrop"),
        ("-p *p5 -K @nokicks", "--kicks in the fumen's comment must be srs"),
    ],
)
def test_a_comment_that_cannot_be_followed_is_refused(comment, cause):
    with pytest.raises(ValueError, match=cause):
        solve(fumen(comment=comment))


@pytest.mark.parametrize(
    "words",
    [
        [WITH_A_PIECE, "*p2", "--rows", "2"],
        [WITH_A_PIECE, "--rows", "2", "*p2"],
        [encode([Page([]), Page(LOW_BOX, "2 -p *p2", SQUARE)]), "--page", "2"],
    ],
)
def test_the_command_reads_them_the_same(words, capsys):
    assert main(["solve", *words]) == 0
    assert capsys.readouterr().out.startswith("12 of 42 ")
