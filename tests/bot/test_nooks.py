import random

from blockdrop.bot.bitboard import open_holes
from blockdrop.bot.nooks import Nooks
from blockdrop.core.board import Board
from blockdrop.core.reach import Mobility, shadow
from blockdrop.core.rules import RULE_SETS
from blockdrop.play.engine import Engine
from blockdrop.play.placements import placements
from blockdrop.play.setup import Setup

NOOKS = Nooks(Mobility(RULE_SETS["league"]))


def nook_in(picture):
    bits = Board.of_picture(picture).bits
    return NOOKS.best(bits, open_holes(shadow(bits) ^ bits, shadow(bits)))


def spins_that_clear(picture, letter):
    """By the engine, as board bits."""
    board, well = Board.of_picture(picture), Engine(Setup("league", board=picture, queue=letter))
    spins = [
        each.cells for each in placements(well) if each.spin and board.painted(each.cells, letter).full_rows()
    ]
    return [sum(1 << 10 * y + x for x, y in cells) for cells in spins]


def test_it_finds_an_s_spin_double_and_its_mirror_image():
    picture = ("XXXX..XXXX", "XXX..XXXXX")
    assert nook_in(picture) == ("S", 0b110000 << 10 | 0b11000)
    assert nook_in(tuple(row[::-1] for row in picture))[0] == "Z"


def test_a_place_is_no_nook_if_it_clears_nothing_or_has_no_way_in():
    assert nook_in((".XXX..XXXX", ".XX..XXXXX")) is None
    walled = ("XXXX......",) * 3 + ("XXXX..XXXX", "XXX..XXXXX")
    assert not spins_that_clear(walled, "S") and "S" not in nook_in(walled)[0]


def test_the_engine_agrees_with_nearly_every_nook_on_random_boards():
    chance, agreed = random.Random(1), []
    while len(agreed) < 150:
        gaps = [(chance.randrange(3, 6), chance.randrange(1, widest)) for widest in (6, 4, 4)]
        picture = tuple(("X" * start + "." * width).ljust(10, "X") for start, width in gaps)
        if nook := nook_in(picture):
            agreed.append(nook[1] in spins_that_clear(picture, nook[0][0]))
    assert sum(agreed) >= 145  # it looks only at the blocks nearby
