"""What may be pasted, what is refused and why, quizzes, and the limits."""

import random
from urllib.parse import quote

import pytest

from blockdrop.fumen import MAX_PAGES, Page, Piece, decode, encode, quiz_comment, quiz_of
from blockdrop.fumen.comments import comment_after
from blockdrop.fumen.digits import DIGITS

T = Piece("T", ((3, 1), (4, 0), (4, 1), (5, 1)))
PAGES = [
    Page(["XXXX......", "XXX...XXXX", "XXXX.XXXXX"], "T-spin Double / 二列 🧱 <b>", T),
    Page(["XXXX......"], "#Q=[I](S)ZO", garbage="XXXXXXXX.X", rise=True, mirror=True),
    Page(["LLLJJJSSZZ", "IOIOIOIO.T"], "~~~~ ???? ++++", lock=False),
]
TEXT = encode(PAGES)
DATA = TEXT.removeprefix("v115@")


def test_a_board_is_enough_for_a_page():
    assert encode([Page(board=[], comment="")]) == "v115@vhAAgH"
    assert decode(encode([Page(board=["..........", "X........."])]))[0].board == ["X........."]


def test_a_piece_may_come_as_the_lists_that_a_game_gives():
    assert decode(encode([Page([], piece=("T", [[5, 1], [4, 0], [3, 1], [4, 1]]))]))[0].piece == T


@pytest.mark.parametrize(
    "pasted",
    [
        TEXT,
        f"m115@{DATA}",
        f"d115@{DATA}",
        TEXT.replace("?", ""),
        TEXT.replace("?", "?\r\n  "),
        " ".join(TEXT),
        f"\ufeff\u00a0{TEXT[:20]}\u200b{TEXT[20:]}\n",
        quote(TEXT, safe=""),
        quote(quote(TEXT.replace("?", "\n"), safe=""), safe=""),
        f"https://fumen.zui.jp/?{TEXT}",
        f"https://fumen.zui.jp/?D115@{DATA}#english.js",
        f"https://harddrop.com/fumen/?m115@{DATA}",
        f"https://knewjade.github.io/fumen-for-mobile/#?lng=en&d={quote(TEXT)}&screen=list",
        f"Try this: <https://harddrop.com/fumen/?{TEXT}>",
        f"[my opener](https://fumen.zui.jp/?{TEXT}).",
        f"“{TEXT}”",
        f"```\n{TEXT}\n```",
    ],
)
def test_it_is_found_however_it_was_pasted(pasted):
    assert decode(pasted) == PAGES


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "No fumen found"),
        ("https://example.com/abc", "short link"),
        (b"v115@vhAAgH", "must be text"),
        ("v105@7eAA4G", "older version, v105"),
        ("v120@vhAAgH", "unknown version, v120"),
        ("v115@", "empty"),
        ("v115@vhAAg", "page 1: it is cut short"),
        (TEXT[:-2], "page 3: it is cut short"),
        ("v115@vh!AAgH", "'!' can't be part"),
        ("v115@vhBAgH!AAA", "page 2: '!' can't be part"),
        (f"{TEXT[:20]} what do you think of it", "page 1: it is cut short"),
        ("v115@vhAAg, or v115@AAuhAgH", "cut short"),
        ("sam115@example.org", "No fumen found"),
        ("v115@AAuhAgH", "no known colour"),
        ("v115@vhABgH", "piece I lies outside"),
        ("v115@vhAAA/", "flags"),
        ("v115@vhAAgWBAfBAAA", "comment holds a character"),
    ],
)
def test_a_refusal_names_its_cause(text, cause):
    with pytest.raises(ValueError, match=cause):
        decode(text)


@pytest.mark.parametrize(
    ("page", "cause"),
    [
        (Page(["XXX"]), "10 characters"),
        (Page(["XXXX?XXXXX"]), "10 characters"),
        (Page("XXXX.XXXXX"), "list of rows"),
        (Page([], garbage=""), "10 characters"),
        (Page(["X........."] * 24), "23 rows"),
        (Page([], "語" * 700), "4200 characters"),
        (Page([], None), "text for its comment"),
        (Page([], piece=T._replace(letter="L")), "don't make the piece L"),
        (Page([], piece=T._replace(letter="X")), "a letter out of"),
        (Page([], piece=Piece("T", (1, 2, 3, 4))), "a letter out of"),
        (Page([], piece=Piece("I", tuple((0, y) for y in range(20, 24)))), "outside"),
        (["X........."], "must be a Page"),
    ],
)
def test_a_page_that_does_not_fit_is_named(page, cause):
    with pytest.raises(ValueError, match=f"Page 2 .*{cause}"):
        encode([Page([]), page])


def test_the_page_limit_holds_both_ways():
    longest = encode([Page([])] * MAX_PAGES)
    assert len(decode(longest)) == MAX_PAGES
    with pytest.raises(ValueError, match="20,000 pages"):
        decode(longest + "vhAAAA")
    with pytest.raises(ValueError, match="20,000 pages"):
        encode([Page([])] * (MAX_PAGES + 1))
    with pytest.raises(ValueError, match="at least one"):
        encode([])


def test_half_a_character_is_replaced():
    assert decode(encode([Page([], "a\ud83e b")]))[0].comment == "a\ufffd b"


@pytest.mark.parametrize(
    ("comment", "quiz"),
    [
        ("#Q=[I](S)ZO", ("I", "SZO")),
        ("#Q=[] (t) sz ;good luck", (None, "TSZ")),
        ("#Q=[T]()", ("T", "")),
        ("#Q=[TT](S)", None),
        ("Opening", None),
    ],
)
def test_a_quiz_gives_its_hold_and_queue(comment, quiz):
    assert quiz_of(comment) == quiz
    if quiz:
        assert quiz_of(quiz_comment(*quiz)) == quiz


@pytest.mark.parametrize(("hold", "queue", "cause"), [("ST", "I", "hold"), (None, "TXS", "queue")])
def test_a_quiz_takes_only_pieces(hold, queue, cause):
    with pytest.raises(ValueError, match=cause):
        quiz_comment(hold, queue)


@pytest.mark.parametrize(
    ("comment", "after"),
    [
        ("#Q=[](T)SZ", "#Q=[](S)Z"),
        ("#Q=[T](S)Z", "#Q=[S](Z)"),
        ("#Q=[](S)TZ", "#Q=[S](Z)"),
        ("#Q=[I](S)TZ", "#Q=[I](S)TZ"),
        ("#Q=[I](T)", "#Q=[](I)"),
        ("#Q=[](T)", ""),
        ("#Q=[](T);#Q=[](O)", "#Q=[](O)"),
    ],
)
def test_a_quiz_moves_on_when_a_t_is_placed(comment, after):
    assert comment_after(comment, "T") == after


def test_damaged_text_is_refused_or_read_as_pages_that_can_be_written_again():
    rng = random.Random(115)
    read = 0
    for _ in range(4000):
        chars = list(TEXT)
        for _ in range(rng.randint(1, 3)):
            at = rng.randrange(len(chars))
            junk = rng.choices(
                rng.choice([DIGITS, DIGITS, "%@?&#u \0é\ud800"]), k=rng.choice([0, 1, 1, 1, 5])
            )
            chars[at : at + rng.choice([0, 1, 1, 1, 5])] = junk
        try:
            pages = decode("".join(chars))
        except ValueError as error:
            assert "fumen" in str(error)
            continue
        read += 1
        assert decode(encode(pages)) == pages
    assert 200 < read < 3800


def test_an_address_before_it_is_not_taken_for_the_prefix():
    assert decode("sam123@example.org wrote: v115@vhAAgH") == decode("v115@vhAAgH")


@pytest.mark.parametrize(
    ("function", "arguments", "named"),
    [
        (encode, [None], "pages"),
        (quiz_of, [None], "comment"),
        (quiz_comment, [5, "T"], "hold"),
        (quiz_comment, [None, ["T"]], "queue"),
    ],
)
def test_an_argument_of_the_wrong_type_is_named(function, arguments, named):
    with pytest.raises(ValueError, match=named):
        function(*arguments)


LONG = "line\n" * 50_000


@pytest.mark.parametrize(
    ("function", "arguments"),
    [
        (decode, ["v115@" + "A" * 200_000]),
        (decode, ["v115@vh" + "!" * 200_000]),
        (decode, [LONG]),
        (encode, [10**5000]),
        (encode, [[Page([LONG])]]),
        (encode, [[Page([], garbage=LONG)]]),
        (encode, [[Page([], piece=("T", [(0, 0)] * 9999))]]),
        (encode, [[Page([], piece=("X", [(10**5000, 0)] * 4))]]),
        (quiz_of, [[LONG]]),
        (quiz_comment, [LONG, "T"]),
        (quiz_comment, [None, LONG]),
    ],
    ids=lambda value: getattr(value, "__name__", ""),
)
def test_a_refusal_is_one_short_line_however_long_the_input(function, arguments):
    with pytest.raises(ValueError, match=r"\A.{20,170}\Z") as refusal:
        function(*arguments)
    assert "fumen" in str(refusal.value) or "must be" in str(refusal.value)
