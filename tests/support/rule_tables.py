"""The tables of docs/rules.md, written out apart from the engine's, for tests to hold it to."""

# Each state in its box, top row first, in the order 0, R, 2, L.
PICTURES = {
    "T": ".#./###/... .#./.##/.#. .../###/.#. .#./##./.#.",
    "J": "#../###/... .##/.#./.#. .../###/..# .#./.#./##.",
    "L": "..#/###/... .#./.#./.## .../###/#.. ##./.#./.#.",
    "S": ".##/##./... .#./.##/..# .../.##/##. #../##./.#.",
    "Z": "##./.##/... ..#/.##/.#. .../##./.## .#./##./#..",
    "O": "##/## ##/## ##/## ##/##",
    "I": "..../####/..../.... ..#./..#./..#./..#. ..../..../####/.... .#../.#../.#../.#..",
}
SHAPES = {
    (letter, state): [
        (x, y) for y, row in enumerate(reversed(box.split("/"))) for x, mark in enumerate(row) if mark == "#"
    ]
    for letter, boxes in PICTURES.items()
    for state, box in enumerate(boxes.split())
}

RULES = ("simple", "guideline", "modern", "league")
QUARTERS = {"rotate_cw": 1, "rotate_180": 2, "rotate_ccw": 3}
DAS_ARR = {"simple": (160, 40), "guideline": (300, 50), "modern": (133, 10), "league": (133, 10)}
GRAVITY_MS = (1000, 793, 618, 473, 355, 262, 190, 135, 94, 64, 43, 28, 18, 11, 7, 5)

POINTS = {None: (0, 100, 300, 500, 800), "mini": (100, 200, 400, 800, 1600), "full": (400, 800, 1200, 1600)}
ROWS_SENT = {None: (0, 0, 1, 2, 4), "mini": (0, 0, 1, 2, 4), "full": (0, 2, 4, 6)}
COMBO_ROWS = (0, 0, 1, 1, 1, 2, 2, 3, 3, 4, 4, 4, 5)
PERFECT_POINTS = (0, 800, 1200, 1800, 2000)

_SRS = """
    JLSTZ | 0>R 2>R | -1,0 -1,1 0,-2 -1,-2
    JLSTZ | R>0 R>2 | 1,0 1,-1 0,2 1,2
    JLSTZ | 0>L 2>L | 1,0 1,1 0,-2 1,-2
    JLSTZ | L>0 L>2 | -1,0 -1,-1 0,2 -1,2
    I     | 0>R L>2 | -2,0 1,0 -2,-1 1,2
    I     | R>0 2>L | 2,0 -1,0 2,1 -1,-2
    I     | R>2 0>L | -1,0 2,0 -1,2 2,-1
    I     | 2>R L>0 | 1,0 -2,0 1,-2 -2,1
    JLSTZ | 0>2     | 0,1 1,1 -1,1 1,0 -1,0
    JLSTZ | 2>0     | 0,-1 -1,-1 1,-1 -1,0 1,0
    JLSTZ | R>L     | 1,0 1,2 1,1 0,2 0,1
    JLSTZ | L>R     | -1,0 -1,2 -1,1 0,2 0,1
    I     | 0>2 2>0 R>L L>R |
"""

_LEAGUE_I = """
    I | 0>R | 1,0 -2,0 -2,-1 1,2
    I | 0>L | -1,0 2,0 2,-1 -1,2
    I | R>0 | -1,0 2,0 -1,-2 2,1
    I | L>0 | 1,0 -2,0 1,-2 -2,1
    I | R>2 | -1,0 2,0 -1,2 2,-1
    I | L>2 | 1,0 -2,0 1,2 -2,-1
    I | 2>R | -2,0 1,0 -2,1 1,-2
    I | 2>L | 2,0 -1,0 2,1 -1,-2
    I | 0>2 | 0,1
    I | 2>0 | 0,-1
    I | R>L | 1,0
    I | L>R | -1,0
"""


def turn_name(state, quarters):
    return f"{'0R2L'[state]}>{'0R2L'[(state + quarters) % 4]}"


def offsets(rules, letter, state, quarters):
    """What a turn tries, in order."""
    if letter == "O" or (quarters == 2 and rules in ("simple", "guideline")):
        return []
    if rules == "simple":
        d = 1 if quarters == 1 else -1
        further = [(2 * d, 0), (-2 * d, 0), (0, 2)] if letter == "I" else []
        return [(0, 0), (d, 0), (-d, 0), (0, 1), (d, 1), (-d, 1), *further]
    table = _LEAGUE_I if (rules, letter) == ("league", "I") else _SRS
    (tests,) = [
        tests
        for letters, turns, tests in (line.split("|") for line in table.strip().splitlines())
        if letter in letters and turn_name(state, quarters) in turns
    ]
    return [(0, 0), *(tuple(map(int, test.split(","))) for test in tests.split())]


def cells_of(letter, state, x, y):
    return sorted((x + dx, y + dy) for dx, dy in SHAPES[letter, state])
