"""Generated fumens, both ways, against npm's tetris-fumen."""

import json
import random
import subprocess
import textwrap
from pathlib import Path

import pytest

from blockdrop.fumen import Page, Piece, decode, encode, quiz_comment
from blockdrop.fumen.digits import spell

LETTERS = "IJLOSTZ"
TURNS = ["spawn", "right", "reverse", "left"]
COMMENTS = [
    "",
    "Opening",
    "100% <b>sure</b>?",
    "%41 %u0041",
    "開幕テンプレ",
    "naïve 🧱\n\ttab",
    "#Q=",
    "x" * 4095,
]


def reference(**request):
    """Each fumen's text, with the pages that tetris-fumen reads in it."""
    command = ["node", str(Path(__file__).with_name("reference.js"))]
    output = subprocess.run(command, input=json.dumps(request).encode(), stdout=subprocess.PIPE, check=True)
    return [(case["text"], list(map(as_page, case["pages"]))) for case in json.loads(output.stdout)]


def as_page(fields):
    piece = fields["piece"] and Piece(fields["piece"][0], tuple(sorted(map(tuple, fields["piece"][1]))))
    return Page(**fields | {"piece": piece})


def some_row(rng):
    return "".join(rng.choices(rng.choice([".", "X", "XXXXXXXX.", "....IJLOSTZX", "IJLOSTZX"]), k=10))


def some_page(rng, letters, busy):
    """A page as tetris-fumen takes it. What is left out carries over from the page before."""
    page = {"flags": {"lock": rng.random() < 0.9, "rise": rng.random() < 0.1, "mirror": rng.random() < 0.1}}
    if rng.random() < 0.85:
        x, y = rng.randint(2, 7), rng.choice([2, 3, 4, rng.randint(2, 20)])
        page["operation"] = {"type": rng.choice(letters), "rotation": rng.choice(TURNS), "x": x, "y": y}
    if rng.random() < busy:
        page["board"] = [some_row(rng) for _ in range(rng.choice([0, 1, 4, 9, 23]))]
        page["garbage"] = some_row(rng)
    if rng.random() < busy:
        page["comment"] = rng.choice(COMMENTS[:-2])
    return page


def some_fumen(seed):
    rng = random.Random(seed)
    is_quiz = seed % 2
    letters = rng.sample(LETTERS, 3) if is_quiz else LETTERS  # few kinds, so that pieces often match the quiz
    count, busy = (140, 0) if seed % 25 == 0 else (rng.randint(1, 14), 0.05 if is_quiz else 0.4)
    pages = [some_page(rng, letters, busy) for _ in range(count)]
    pages[0]["flags"]["colorize"] = rng.random() < 0.8
    if is_quiz:
        queue = "".join(rng.choices(letters, k=rng.randint(1, 7)))
        pages[0]["comment"] = quiz_comment(rng.choice([None, *letters]), queue)
    return pages


@pytest.fixture(scope="module")
def cases():
    return reference(toEncode=[some_fumen(seed) for seed in range(400)])


def test_we_read_what_it_writes(cases):
    for text, pages in cases:
        assert decode(text) == pages, text


def test_it_reads_what_we_write(cases):
    written = reference(toDecode=[encode(pages) for _, pages in cases])
    for (text, read), (_, pages) in zip(written, cases, strict=True):
        assert read == pages == decode(text), text


def test_pages_without_pieces_come_out_character_for_character():
    rng = random.Random(1)
    fumens = [
        [Page([some_row(rng) for _ in range(rng.randint(0, 3))], comment)] * rng.choice([1, 2, 70])
        for comment in COMMENTS[:-2] * 6 + COMMENTS[-1:]
    ]
    written = reference(toEncode=[[page._asdict() for page in pages] for pages in fumens])
    assert [encode(pages) for pages in fumens] == [text.removesuffix("?") for text, _ in written]


def test_a_quiz_with_a_sequel_reads_the_same_there():
    s, t = Piece("S", ((0, 0), (1, 0), (1, 1), (2, 1))), Piece("T", ((0, 0), (1, 0), (1, 1), (2, 0)))
    comments = ["#Q=[](T)S;#Q=[](S);done", "#Q=[](T);#Q=[](S);done", "#Q=[](S);done", "done"]
    pages = [Page([], comment, piece) for comment, piece in zip(comments, [s, t, s, None], strict=True)]
    assert reference(toDecode=[encode(pages)])[0][1] == pages == decode(encode(pages))


def written_by_hand(rng, rows, cells_over):
    """Pages that change the field once, then place pieces. No library writes version 110, or long runs."""
    cells = 10 * (rows + 1)
    coloured = [(rng.randint(1, 8), rng.randint(1, 4)) for _ in range(rng.randint(1, 20))]
    tail = rng.randint(1, 10)
    runs = [(0, cells - tail - sum(length for _, length in coloured)), *coloured, (0, tail + cells_over)]
    field = "".join(spell((8 + colour) * cells + length - 1, 2) for colour, length in runs)
    actions = []
    for _ in range(rng.randint(2, 30)):
        # The reference keeps the cells that ran over, and a rise would bring them into its field.
        flags = rng.choice([0, 2, 4, 16] if cells_over else [0, 1, 1, 2, 4, 16])
        place = 10 * rng.randint(2, rows - 3) + rng.randint(2, 7)
        actions.append(spell(((flags * cells + place) * 4 + rng.randrange(4)) * 8 + rng.randrange(8), 3))
    return field + actions[0] + spell(9 * cells - 1, 2) + spell(len(actions) - 2, 1) + "".join(actions[1:])


def test_version_110_and_runs_that_are_too_long_read_as_they_do_there():
    rng = random.Random(110)
    texts = [
        f"v{version}@{written_by_hand(rng, rows, cells_over)}"
        for version, rows in ((110, 21), (115, 23))
        for cells_over in (0, 0, 0, 1, 1, 2, 9, 50) * 8
    ]
    for text, pages in reference(toDecode=[*texts, "v115@AevhAAgH"]):
        assert decode(text) == decode(f"{text[:30]}\n{text[30:]} and so on") == pages, text


def test_wrapping_and_words_after_change_nothing(cases):
    rng = random.Random(2)
    for text, pages in cases:
        lines = textwrap.wrap(text, rng.randint(2, 80))
        assert decode("\n".join(lines) + rng.choice([" Nice one", "\nTSD next", " 100 lines"])) == pages, text
