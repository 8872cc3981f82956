"""What is pasted or dropped goes to the right reader, and a refusal costs the player nothing."""

import pytest

from blockdrop.app.links import same_pieces
from blockdrop.replay.codec import encode
from tests.support.manglings import MANGLINGS
from tests.support.setups import setup_of
from tests.support.stacker import played
from tests.support.visit import Visit

GAME = played(pieces=15)
CODE = encode(GAME.replay()).decode().strip()
DARE = setup_of("simple", "endless", 1234567890, level=12)
TEXT_MANGLINGS = [name for name, mangle in MANGLINGS.items() if isinstance(mangle("x"), str)]


def opened(text, visit=None):
    visit = visit or Visit()
    visit.send("opened", text)
    return visit.wait(100)


@pytest.mark.parametrize(
    "before", ["sam123@example.org wrote:\n> ", "my seed=1 run: ", "https://example.org/?mode=dark#replay="]
)
def test_a_replay_is_found_whatever_comes_before_it(before):
    assert opened(before + CODE).screen == "replay"


@pytest.mark.parametrize("mangling", TEXT_MANGLINGS)
def test_a_mangled_challenge_starts_the_same_game(mangling):
    link = same_pieces(DARE, "https://example.org/a/long/way/down/")
    assert opened(MANGLINGS[mangling](link)).app.screen.contest.setup[:4] == DARE[:4]


def test_a_challenge_may_be_broken_anywhere_and_followed_by_a_number():
    link = same_pieces(DARE, "")
    for at in range(len(link)):
        text = f"my mode=best: {link[:at]}\n{link[at:]} 100 points to beat"
        assert opened(text).app.screen.contest.setup[:4] == DARE[:4]


@pytest.mark.parametrize(
    "text", ["https://example.org/?mode=dark", "#rules=modern&mode=spr", "#seed=1&lvel=2"]
)
def test_a_refused_link_leaves_the_practice_board(text):
    visit = Visit().use("train", "practice").tap("Space").wait(500)
    before = visit.state
    assert "doesn't start a game" in opened(text, visit).kept["toast"]
    assert visit.state | {"time_ms": 0} == before | {"time_ms": 0}


def test_a_refusal_shows_on_a_drill_s_menu():
    visit = Visit().use("train", "drill-four-wide").wait_for("drill").tap("KeyP")
    assert (visit.screen, "not a Block Drop" in opened("hello", visit).text()) == ("tool_menu", True)


def test_a_fumen_that_lost_its_prefix_is_refused_as_a_fumen():
    visit = Visit().use("train", "open-a-fumen").use("link-or-code", value="15@vhAAgH").use("open")
    assert "No fumen found" in visit.text()
