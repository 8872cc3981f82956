from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from blockdrop import Game
from blockdrop.core.pieces import LETTERS
from blockdrop.core.queue import Queue, bag
from blockdrop.core.randomness import BAGS, HOLES, MAX_SEED, ROUNDS, draw


def deal(queue, count):
    letters = ""
    for _ in range(count):
        shown = queue.shown
        letter, queue = queue.take()
        assert len(queue.shown) == 5 and shown == letter + queue.shown[:4]
        letters += letter
    return letters


def test_the_generator_is_splitmix64():
    first_outputs_for_seed_0 = [0xE220A8397B1DCDAF, 0x6E789E6AA1B965F4, 0x06C45D188009454F]
    assert [draw(0, BAGS, index, 2**64) for index in range(3)] == first_outputs_for_seed_0


def test_the_streams_never_change():
    assert [draw(MAX_SEED, stream, 5, 10**6) for stream in (BAGS, HOLES, ROUNDS)] == [981715, 224619, 927503]


@pytest.mark.parametrize(
    ("seed", "first_pieces", "letters"),
    [
        (0, "IJLOSTZ", "TLSOIZJSILJTZOILSOJZTSZIOTLJ"),
        (0, "IJLT", "TLSOIZJSILJTZOILSOJZTSZIOTLJ"),
        (1, "IJLOSTZ", "IOTJLSZSITJZLOLZJSOTITLZJIOS"),
        (1, "IJLT", "IOTJLSZSITJZLOLZJSOTITLZJIOS"),
        (4294967295, "IJLOSTZ", "JSLIZTOOTSZILJLIOJSTZIOSTLZJ"),
        (4294967295, "IJLT", "JSLIZTOOTSZILJLIOJSTZIOSTLZJ"),
    ],
)
def test_a_seed_deals_the_same_pieces_for_ever(seed, first_pieces, letters):
    assert deal(Queue.start(seed, "", first_pieces), 28) == letters


@given(st.integers(0, MAX_SEED), st.sampled_from([LETTERS, "IJLT"]), st.text(LETTERS, max_size=9))
def test_after_the_given_pieces_every_seven_are_a_bag(seed, first_pieces, chosen):
    letters = deal(Queue.start(seed, chosen, first_pieces), len(chosen) + 70)
    assert letters.startswith(chosen)
    bags = letters[len(chosen) :]
    assert all(sorted(bags[start : start + 7]) == sorted(LETTERS) for start in range(0, 70, 7))
    assert max(len(between) for letter in LETTERS for between in bags.split(letter)) <= 12


@pytest.mark.parametrize(
    "bags", [lambda n: bag(n, 0), lambda n: bag(1, n)], ids=["across seeds", "in one game"]
)
def test_each_piece_is_as_likely_in_each_place(bags):
    counts = Counter(place for n in range(3500) for place in enumerate(bags(n)))
    assert len(counts) == 49
    assert all(420 < count < 580 for count in counts.values())  # about four standard deviations


@pytest.mark.parametrize(
    ("rules", "openers"), [("simple", LETTERS), ("guideline", "IJLT"), ("modern", LETTERS)]
)
def test_the_first_piece(rules, openers):
    assert {Game(rules, seed=seed).state()["piece"] for seed in range(100)} == set(openers)


def test_a_given_queue_lifts_the_first_piece_rule():
    assert Game(queue="S").state()["piece"] == "S"
    assert {Game(seed=seed, queue="T").state()["next"][0] for seed in range(100)} == set(LETTERS)
