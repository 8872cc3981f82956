import math

import pytest

from blockdrop.core.attack import ONE
from blockdrop.core.rules import RULE_SETS
from blockdrop.core.scoring import Chain, Clear

LOCKS = {
    "-": (0, None),
    "single": (1, None),
    "double": (2, None),
    "triple": (3, None),
    "quad": (4, None),
    **{f"mini{rows}": (rows, "mini") for rows in range(5)},
    **{f"spin{rows}": (rows, "full") for rows in range(4)},
}


def last_of(locks, rules="modern", letter="T", **facts):
    """The last of some locks, such as "quad - quad!", where "!" empties the board."""
    chain = Chain()
    for lock in locks.split():
        clear, chain = RULE_SETS[rules].judge(
            chain, letter, *LOCKS[lock.rstrip("!")], emptied=lock.endswith("!"), **facts
        )
    return clear


@pytest.mark.parametrize(
    ("locks", "points", "effective_lines", "attack"),
    [
        ("-", 0, 0, 0),
        ("single", 100, 1, 0),
        ("double", 300, 3, 1),
        ("triple", 500, 5, 2),
        ("quad", 800, 8, 4),
        ("mini0", 100, 1, 0),
        ("mini1", 200, 2, 0),
        ("mini2", 400, 4, 1),
        ("spin0", 400, 4, 0),
        ("spin1", 800, 8, 2),
        ("spin2", 1200, 12, 4),
        ("spin3", 1600, 16, 6),
        # Back-to-back
        ("quad - quad", 1200, 12, 5),
        ("mini1 - spin2", 1800, 18, 5),
        ("spin1 - mini1", 300, 3, 1),
        ("quad - triple", 500, 5, 2),
        ("quad single - quad", 800, 8, 4),
        ("quad triple - quad", 800, 8, 4),
        ("spin0 quad", 800, 8, 4),
        ("quad spin0", 400, 4, 0),
        ("quad mini0 quad", 1200, 12, 5),
        # Combos
        ("single single", 150, 1, 0),
        ("single single double", 400, 3, 2),
        ("single single - single", 100, 1, 0),
        ("single spin0 single", 100, 1, 0),
        ("quad quad quad", 1300, 12, 6),
        # Perfect clears
        ("single!", 900, 1, 10),
        ("double!", 1500, 3, 10),
        ("triple!", 2300, 5, 10),
        ("quad!", 2800, 8, 10),
        ("spin1 - quad!", 4400, 12, 10),
        ("quad - spin2!", 3000, 18, 10),
        ("quad quad quad!", 4500, 12, 10),
    ],
)
def test_what_a_lock_is_worth(locks, points, effective_lines, attack):
    clear = last_of(locks)
    assert (clear.points(1), clear.effective_lines, clear.attack) == (
        points,
        effective_lines,
        attack,
    )
    assert clear.points(7) == 7 * points


def test_attack_of_a_combo():
    sent = [last_of("single " * pieces).attack for pieces in range(1, 16)]
    assert sent == [0, 0, 1, 1, 1, 2, 2, 3, 3, 4, 4, 4, 5, 5, 5]


def test_without_bonuses_only_the_rows_count():
    assert last_of("quad quad quad!", "simple") == Clear(4, attacks=(4,))


def test_names():
    names = [last_of(lock).name for lock in ("-", "quad", "spin0", "mini0", "mini1", "spin3")]
    assert names == ["", "Quad", "T-spin", "T-spin Mini", "T-spin Mini Single", "T-spin Triple"]
    names = [last_of(lock, "league", "I").name for lock in ("-", "quad", "mini0", "mini2", "mini4")]
    assert names == ["", "Quad", "I-spin", "I-spin Double", "I-spin Quad"]


@pytest.mark.parametrize(
    ("locks", "attacks", "points"),
    [
        ("mini3", (2,), 800),
        ("mini4", (4,), 1600),
        ("mini1 - mini1", (1,), 300),
        ("single spin2", (5,), 1250),
        ("quad quad quad", (7,), 1300),
        ("single single single", (1,), 200),
        # A perfect clear is one step of the chain, and an attack of its own
        ("single!", (5,), 900),
        ("quad!", (4, 5), 2800),
        ("quad - double!", (2, 5), 1500),
        ("double! - quad", (5,), 1200),
        # Surge
        ("quad - " * 4 + "double", (1,), 300),
        ("quad - " * 5 + "double", (1, 1, 2, 1), 300),
        ("quad - " * 6 + "single", (2, 2, 1), 100),
        ("quad - " * 5 + "single!", (1, 5), 900),
    ],
)
def test_what_a_lock_is_worth_in_league(locks, attacks, points):
    clear = last_of(locks, "league")
    assert (clear.attacks, clear.points(1)) == (attacks, points)


def test_the_garbage_bonus_comes_after_the_multiplier_and_only_for_a_difficult_clear():
    sent = [last_of(lock, "league", dug=1, multiplier=2 * ONE).attack for lock in ("quad", "mini1", "triple")]
    assert sent == [9, 1, 4]


def test_the_table_of_least_attacks_holds_the_logarithms():
    for combo in range(2, 65):
        clear = last_of("single " * (combo + 1), "league", multiplier=1000 * ONE)
        assert clear.attack == int(1000 * math.log(1 + 1.25 * combo))
