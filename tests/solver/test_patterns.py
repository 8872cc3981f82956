import random

import pytest

from blockdrop.base.errors import PlayerError
from blockdrop.solver.patterns import LONGEST, mirrored_pattern, read_pattern


def queues(text):
    return list(read_pattern(text).queues())


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("I,T", "IT"),
        ("[SZ]", "S Z"),
        ("[^TI]", "J L O S Z"),
        ("[SZL]p2", "LS LZ SL SZ ZL ZS"),
        ("*", "I J L O S T Z"),
        ("[SZ]!T", "SZT ZST"),
        ("[SZ][SZ]", "SS SZ ZS ZZ"),
        ("IT;[IJ]T;", "IT JT"),
        ("T # the rest is a comment; even this", "T"),
        ("T, I\nS, Z\r\n\r\nL, O\rT, I\n", "TI SZ LO"),
        ("# a comment\nI, [TS] # another\n  # and one more\nT,O;T,I", "IS IT TO TI"),
        ("#Q=[](Z)ILJTOS", "ZILJTOS"),
        ("'#q=[t](z) il'", "TZIL"),
        ("#Q=[T]()", "T"),
        ("#Q=[](T)[SZ] # a comment\n#Q=[I](O);#Q=LJ", "TS TZ IO LJ"),
        ("[^^TIOJL]", "S Z"),
    ],
)
def test_a_pattern_gives_each_of_its_queues_once(text, expected):
    assert queues(text) == expected.split()


@pytest.mark.parametrize(("text", "size"), [("*p3", 210), ("*!", 5040), ("*p7", 5040), ("I,*p4,[^O]", 5040)])
def test_its_size_is_known_without_listing_it(text, size):
    assert read_pattern(text).size == len(set(queues(text))) == size


@pytest.mark.parametrize(
    "typed", ["I[SZ]p2*", " i, [s z]P2 ,* ", "'I,[SZ]p2,*'\r\n", "\ufeffI,[Z,S]!,*p1", "Ｉ，［ＳＺ］ｐ２、＊"]
)
def test_it_is_read_as_people_type_it(typed):
    assert read_pattern(typed) == read_pattern("I,[SZ]p2,*")


@pytest.mark.parametrize(
    ("text", "place", "cause"),
    [
        ("I,X", 3, "“X” is not a piece"),
        ("I\0", 2, r"“\x00” is not a piece"),
        ("T,[SZ", 3, "no ] to close"),
        ("[S[Z]]", 1, "no ] to close"),
        ("SZ]", 3, "“]” is not a piece"),
        ("[SZS]", 4, "S is in these brackets twice"),
        ("I[]", 2, "no piece to choose"),
        ("[^IJLOSTZ]", 1, "no piece to choose"),
        ("*p8", 2, "from 1 to 7"),
        ("*p0", 2, "from 1 to 7"),
        ("*p", 2, "from 1 to 7"),
        ("*p" + "9" * 5000, 2, "from 1 to 7"),
        ("I,[SZ]p3", 7, "from 1 to 2"),
        ("Tp2", 2, "goes straight after"),
        ("* p2", 3, "goes straight after"),
        ("IT; O", 5, "same number of pieces"),
    ],
    ids=lambda value: str(value)[:12],
)
def test_a_fault_is_named_with_its_place(text, place, cause):
    with pytest.raises(PlayerError) as refusal:
        read_pattern(text)
    assert str(refusal.value).startswith(f"At character {place}: ")
    assert cause in str(refusal.value)


@pytest.mark.parametrize("quotes", ["“”", "‘’", "„“", "«»", "「」", "``", '""'])
def test_quotes_of_any_kind_do_not_matter(quotes):
    assert read_pattern("*p5".join(quotes)) == read_pattern("*p5")


@pytest.mark.parametrize(
    ("text", "refusal"),
    [
        ("IT\n# note\n  O", "In line 3, at character 3: Every line"),
        ("[SZ\nL]", "In line 1, at character 1: This [ has no ]"),
        ("#Q=[X](T)", "At character 5: “X” is not a piece"),
    ],
)
def test_a_fault_is_named_with_its_line(text, refusal):
    with pytest.raises(PlayerError) as raised:
        read_pattern(text)
    assert str(raised.value).startswith(refusal)


def test_every_order_of_a_bag_can_be_listed():
    listed = "\r\n".join(map(",".join, queues("*!")))
    assert queues(listed) == queues("*!")


def test_a_mirror_keeps_lines_comments_and_quizzes():
    assert mirrored_pattern("# last slot\ns,[jo]P1 # loses\n#Q=[L](Z)") == (
        "# last slot\nZ,[LO]p1 # loses\n#Q=[J](S)"
    )


def test_a_draw_favours_no_queue():
    pattern, chance = read_pattern("T,*p2\nOOO"), random.Random(1)
    assert 5 < [pattern.drawn(chance.randrange) for _ in range(860)].count("OOO") < 40


def test_a_text_past_the_limit_is_refused():
    assert read_pattern("T" * LONGEST).length == LONGEST
    with pytest.raises(PlayerError, match="at most 100,000 characters"):
        read_pattern("T" * (LONGEST + 1))


def test_cutting_keeps_the_different_beginnings():
    whole = read_pattern("[SZ]!,[IJL]p3;TT,*p3")
    assert sorted(whole.cut_to(3).queues()) == sorted({queue[:3] for queue in whole.queues()})


def test_drawing_gives_every_queue_and_no_other():
    pattern, chance = read_pattern("T,[SZL]p2;OOO"), random.Random(1)
    assert {pattern.drawn(chance.randrange) for _ in range(200)} == set(pattern.queues())
