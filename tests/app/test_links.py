"""What a link picks up on its way changes nothing, and it stays in the address for a reload."""

from urllib.parse import quote

import pytest

from blockdrop.app.links import without_tracking
from blockdrop.modes import MODES
from blockdrop.replay.codec import encode, link_to
from blockdrop.replay.envelope import BOT
from blockdrop.workshop.files import code_of, of_file
from tests.support.challenges import link_of
from tests.support.own_bots import LOWEST
from tests.support.stacker import played
from tests.support.visit import Visit, playing

SITE = "https://example.org/"
REPLAY = "#replay=" + encode(played(pieces=15).replay()).decode().strip()
CHALLENGE = "#challenge=" + link_of("Ann")
A_BOT = link_to(code_of(of_file("lowest.py", LOWEST), BOT), SITE, BOT).removeprefix(SITE)
ADDED = [
    "&fbclid=AbC123",
    "?fbclid=IwAR0_x-y",
    "?utm_source=chat&utm_content=a%26b%3Dc&utm_source=mail",
    "&amp;utm_medium=email",
    "%26gclid%3Dx",
    "&igsh=MWx0==",
    "&mc_cid=1&mc_eid=2",
    "&_hsenc=p2",
    "&ref=share!",
    "#_=_",
    "&lang=en",
    "&UTM_SOURCE=news",
    ",try",
    ".Have",
    "#mode=sprint&seed=7",
    "](https://example.org/#mode=sprint&seed=7)",
    *"!?,;:*_~'/&",
    "!!!",
    ").",
    "%22",
    "%3E",
    "%3C/a%3E",
    "%7Cplay",
    "%20",
    "%0D%0A",
    *map(quote, ["。", "…", "🙂", "です", " beat that"]),
]


def game_of(visit):
    assert visit.screen == "countdown", visit.text()
    return visit.app.screen.contest.setup


@pytest.mark.parametrize("link", ["#mode=sprint&seed=7", "#seed=7&mode=sprint"])
@pytest.mark.parametrize("added", ADDED)
def test_what_is_added_to_a_game_s_link_changes_nothing(link, added):
    pasted = Visit()
    pasted.send("opened", SITE + link + added)
    assert game_of(Visit(link + added)) == game_of(pasted) == game_of(Visit(link))


@pytest.mark.parametrize(
    "link",
    [
        "#fbclid=1&mode=sprint&seed=7",
        "#mode=sprint&amp;gclid=x&amp;seed=7",
        "#mode=sprint&seed=7&zq=8fK2mQ1x",
        "#mode=sprint&#38;seed=7",
        "#mode=sprint%20seed=7",
        "#mode=sprint&seed=7%202nd%20try",
    ],
)
def test_tracking_may_stand_anywhere_and_have_a_new_name(link):
    assert game_of(Visit(link)) == game_of(Visit("#mode=sprint&seed=7"))


@pytest.mark.parametrize("fragment", ["#_=_", "#fbclid=AbC123", "#!", "#/", "#.XkV3n2hKg"])
def test_a_fragment_that_is_only_a_site_s_own_leaves_the_menu_alone(fragment):
    visit = Visit(fragment)
    assert (visit.screen, visit.app.screen.problem) == ("menu", None)


@pytest.mark.parametrize(
    ("link", "named"),
    [
        ("#mode=sprint&sede=7&fbclid=AbC123", "'sede'"),
        ("#mode=sprint&sede=abc123", "'sede'"),
        ("#seed=7&seed=8", "twice"),
        ("#seed=7.5", "seed"),
        ("#mod=sprint!", "'mod'"),
        ("#Seed=1234567890", "'Seed'"),
        ("#mode=sprnt!", "'sprnt'"),
        ("#mode=<b>", "'<b>'"),
        ("#sprint40", "'sprint40'"),
        ("#seed=1,000", "seed"),
        ("#seed=1%20000", "seed"),
    ],
)
def test_a_slip_is_still_named(link, named):
    visit = Visit(link)
    assert (visit.screen, named in visit.text()) == ("menu", True)


def test_no_option_has_the_name_of_a_tracking_parameter():
    link = "&".join(f"{name}=1" for mode in MODES.values() for name in mode.options)
    assert without_tracking(link) == link


def test_a_name_keeps_its_own_punctuation():
    assert game_of(Visit("#mode=custom&name=Why%3F%26si%3D1%21&fbclid=x")).mode.given_name == "Why?&si=1!"


@pytest.mark.parametrize(
    ("link", "screen"),
    [(REPLAY, "replay"), (CHALLENGE, "challenge"), (A_BOT, "workshop")],
    ids=["replay", "challenge", "bot"],
)
def test_a_link_stays_in_the_address_until_its_screen_is_left(link, screen):
    visit = Visit(link + "&fbclid=AbC123!").wait_for(screen, 5000)
    assert not visit.sent("forget_link")
    visit.send("back")
    assert (visit.screen, bool(visit.sent("forget_link"))) == ("menu", True)


def test_a_replay_s_link_outlasts_the_screens_over_it_and_the_replay_before():
    visit = Visit(REPLAY).wait_for("replay")
    visit.send("link", REPLAY + ".")
    visit.wait(100).use("review").wait_for("review").send("back")
    assert not visit.sent("forget_link")
    visit.send("back")
    assert (visit.screen, len(visit.sent("forget_link"))) == ("replay", 1)


def test_a_bot_s_link_goes_once_the_workshop_is_used():
    assert Visit(A_BOT).wait_for("workshop").use("bots").sent("forget_link")


@pytest.mark.parametrize(
    ("link", "screen", "to_the_list"),
    [(CHALLENGE, "challenge", ("back", "friends")), (A_BOT, "workshop", ("bots",))],
    ids=["challenge", "bot"],
)
def test_a_reload_keeps_nothing_twice(link, screen, to_the_list):
    first = Visit(link).wait_for(screen)
    listed = first.use(*to_the_list).wait(100).text()
    assert Visit(link, first.store).wait_for(screen).use(*to_the_list).wait(100).text() == listed


def test_a_damaged_link_is_dropped():
    assert Visit(REPLAY[:-9]).wait(100).sent("forget_link")


@pytest.mark.parametrize(
    "way", [("train", "practice", "paint"), ("train", "practice", "menu"), ("train", "finesse"), ("play",)]
)
def test_back_again_and_again_leads_to_the_menu(way):
    visit = Visit().use(*way)
    for _press in range(4):
        visit.send("back")
    assert visit.wait(100).screen == "menu"


def test_back_out_of_a_game_keeps_it_to_carry_on():
    visit = playing().tap("Space")
    board = visit.state["board"]
    visit.send("back")
    visit.send("back")
    assert visit.use("carry-on").wait(100).state["board"] == board
