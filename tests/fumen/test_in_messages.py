"""Fumens as people send them: among words, in markup, wrapped, and several at a time."""

import json
import random
import textwrap
from urllib.parse import quote

import pytest

from blockdrop.app.links import same_pieces
from blockdrop.fumen import Page, Piece, decode, encode, quiz_comment
from tests.fumen.test_fumen import PAGES, TEXT
from tests.support.setups import setup_of
from tests.support.visit import Visit

OTHER = encode([Page(["X........."])])
SIGNS = encode([Page(["XX.......X"], "~}" * 9)] * 65 + [Page(["X........."])] * 64)
PROSE = """Here is the opener that I use in most of my 40 line games. If you get an early I then hold it,
and build the TSD on the left; otherwise go for a PC, which works about 85 times in 100. Any time the 2nd bag
starts with S or Z it fails, so I switch to DT or TKI. What do you think? Thanks for all the help, gg
"""
MESSAGES = {
    "words after": "{} what would you do here",
    "a question": "have you seen {}? It is good",
    "a signature": "{}\n\nThanks\nSam",
    "another script": "これ{}です",
    "an emoji": "{}🔥🔥",
    "emphasis": "**{}** or _that_",
    "a Markdown table": "| Name | Board |\n|---|---|\n| TKI |{}|\n| DT | " + OTHER + " |",
    "a spreadsheet": "TKI\t{}\t85\tgood\nDT\t" + OTHER,
    "commas": "TKI,{},85",
    "an HTML table": "<tr><td>{}</td><td>" + OTHER + "</td></tr>",
    "an HTML link": '<a href="https://example.org/?{0}&amp;x=1">{0}</a>',
    "a forum tag": "[fumen]{}[/fumen]",
    "another on the next line": "{}\n" + OTHER,
    "another link": "https://example.org/?{} https://example.org/?" + OTHER,
    "a mention of the prefix": "it starts with v115@ and goes on, like {} does",
    "a broken one before": "not v115@vhAAg, sorry: {}",
    "addresses": "sam115@example.org and ed110@example.org scored 115 @ level 3: {}",
    "a long message": PROSE * 400 + "{} " + PROSE * 400,
}


@pytest.mark.parametrize("message", MESSAGES)
def test_it_is_found_in_a_message(message):
    assert decode(MESSAGES[message].replace("{0}", "{}").replace("{}", TEXT)) == PAGES


@pytest.mark.parametrize(
    "escaped",
    [
        SIGNS.replace("/", "&#x2F;").replace("+", "&#43;").replace("@", "&commat;"),
        SIGNS.replace("/", r"\/").replace("+", r"\+").replace("@", r"\u0040"),
        SIGNS.replace("?", "?<wbr>"),
        SIGNS.replace("?", "?<br />\n"),
        SIGNS.replace("?", "=\r\n?"),
        "".join(f"%{ord(character):02x}" for character in SIGNS),
        quote(SIGNS.replace("?", "\u200b") + " try it", safe=""),
        json.dumps({"board": SIGNS}),
        SIGNS.encode("utf-16").decode("utf-8", "replace"),
    ],
    ids=lambda text: ascii(text[:12]),
)
def test_escapes_are_undone(escaped):
    assert "/" in SIGNS and "+" in SIGNS
    assert decode(escaped) == decode(SIGNS)


def test_a_link_s_shortened_label_gives_way_to_its_address():
    whole = encode([Page([])] * 3)
    assert len(decode(f"[example.org/?{whole[:-3]}…](https://example.org/?{whole})")) == 3


@pytest.mark.parametrize("line_break", ["\n", "\r\n> > ", " "])
@pytest.mark.parametrize("text", [TEXT, quote(TEXT, safe="")], ids=["plain", "encoded"])
def test_it_may_be_wrapped_at_any_width_with_words_after(text, line_break):
    if "%" in text:
        line_break = line_break.replace(">", "")
    for width in range(1, 90):
        assert decode(line_break.join(textwrap.wrap(text, width)) + " is my best") == PAGES, width


def test_words_never_become_a_page():
    rng, words = random.Random(1), [word for word in PROSE.split() if word.isalnum()]
    for _ in range(5000):
        message = " ".join([OTHER, *rng.choices(words, k=rng.randint(1, 12))])
        assert len(decode(message)) == 1, message


def paste(text):
    visit = Visit()
    visit.send("opened", text)
    return visit.wait(100)


def type_in(text):
    return Visit().use("train", "open-a-fumen").use("link-or-code", value=text).use("open").wait(100)


@pytest.mark.parametrize("door", [paste, type_in])
@pytest.mark.parametrize(
    ("message", "is_one_of_several"), [("a long message", False), ("a spreadsheet", True)]
)
def test_the_page_finds_it_and_says_if_there_are_more(door, message, is_one_of_several):
    visit = door(MESSAGES[message].replace("{}", TEXT))
    assert (visit.screen, visit.state["board"]) == ("fumen", PAGES[0].board)
    assert ("more than one" in visit.kept.get("toast", "")) == is_one_of_several


def test_an_address_does_not_make_a_fumen_of_a_challenge():
    assert paste(f"sam123@example.org wrote: {same_pieces(setup_of(seed=5), '')}").screen == "countdown"


@pytest.mark.parametrize(
    ("quiz", "letter", "hold", "upcoming"),
    [
        ((None, "OSJ"), "O", None, "SJ"),
        ((None, "TOJ"), "O", "T", "J"),
        (("O", "TSJ"), "O", "T", "SJ"),
        (("O", ""), "O", None, ""),
        (("I", "TSJ"), "O", "I", "TSJ"),
        (("I", "TSJ"), None, "I", "TSJ"),
    ],
)
def test_a_quiz_shows_what_is_left_beside_the_piece_on_the_page(quiz, letter, hold, upcoming):
    piece = letter and Piece(letter, ((0, 0), (0, 1), (1, 0), (1, 1)))
    visit = paste(encode([Page([], quiz_comment(*quiz), piece)]))
    view, state = visit.app.screen.scene()[0], visit.state
    assert (view.hold, view.next) == (state["hold"], state["next"]) == (hold, upcoming)
    state = visit.use("play-from-here").state
    assert state["hold"] == hold and upcoming in state["piece"] + state["next"]
