"""The replay viewer, and every way in and out for a replay."""

import json

import pytest
from playwright.sync_api import expect

from blockdrop.replay import digits
from blockdrop.replay.codec import decode, encode
from blockdrop.replay.envelope import REPLAY, to_base_64, wrap
from tests.browser.driving import (
    COUNTDOWN_MS,
    FIXTURES,
    SharedPage,
    click,
    download,
    follow_link,
    open_text,
    paste,
    pick,
    press,
    run,
    see_results,
    stack_up,
    start,
    state,
    wait_for,
)
from tests.browser.stores import stored
from tests.support.manglings import MANGLINGS
from tests.support.matches import as_released
from tools.instruments import HELD_CLOCK

REPLAYS = FIXTURES / "replays"
ENDINGS = json.loads((REPLAYS / "endings.json").read_text())
NAME = "simple-marathon.blockdrop"
TEXT = (REPLAYS / NAME).read_text()
CODE = TEXT.strip()
CLIPBOARD = "navigator.clipboard.writeText = async (text) => { window.copied = text; };"


@pytest.fixture(scope="module")
def shared(browser, site):
    with SharedPage(browser, site, CLIPBOARD) as shared:
        yield shared


def watch(page, text=TEXT):
    open_text(page, text)
    return wait_for(page, "replay")


def ending_of(page):
    wait_for(page, "replay")
    page.locator("#position").press("End")
    game = state(page)
    assert game.pop("screen") == "replay"
    return game


@pytest.mark.parametrize("mode", ["endless", "marathon", "sprint", "ultra", "dig", "versus"])
def test_golden_replays_end_as_they_do_in_cpython(page, mode):
    for rules in ("simple", "guideline", "modern"):
        name = f"{rules}-{mode}.blockdrop"
        watch(page, (REPLAYS / name).read_text())
        assert as_released(ending_of(page), ENDINGS[name]) == ENDINGS[name]
        assert press(page, "Escape")["screen"] == "menu"
    games = [key for key in stored(page) if key.startswith(("game:", "replay:", "save:"))]
    assert games == [], "an import sets no record"


def test_the_viewer_pauses_steps_and_changes_speed_by_keys(page):
    watch(page)
    assert run(page, 400)["time_ms"] == 400
    press(page, "Space")
    paused = run(page, 400)
    assert paused["time_ms"] == 400
    assert press(page, "ArrowRight", "ArrowRight")["pieces"] == paused["pieces"] + 2
    stepped = press(page, "ArrowLeft")
    assert stepped["pieces"] == paused["pieces"] + 1
    press(page, *["ArrowDown"] * 3, "Space")
    assert run(page, 400)["time_ms"] == stepped["time_ms"] + 100
    press(page, *["ArrowUp"] * 6)
    assert run(page, 100)["time_ms"] == stepped["time_ms"] + 900


def test_watching_twice_seeking_and_exporting_change_nothing(page):
    watch(page)
    press(page, *["ArrowUp"] * 3)
    ending = ENDINGS[NAME] | {"screen": "replay"}
    assert run(page, 1200) == ending
    assert click(page, "#play")["time_ms"] == 0
    for share in (0.8, 0.2, 0.5):
        track = page.locator("#position")
        track.click(position={"x": share * track.bounding_box()["width"], "y": 10})
        assert state(page)["time_ms"] / ending["time_ms"] == pytest.approx(share, abs=0.05)
    assert run(page, 1200) == ending
    click(page, "#share")
    saved = download(page, "#save-as-a-file")
    assert saved.suggested_filename.endswith(".blockdrop")
    assert saved.path().read_bytes() == encode(decode(TEXT)), "the same game, in today's version"


def test_a_game_just_played_is_shared_as_a_code_and_as_a_challenge(page):
    click(page, "#play")
    first = run(page, COUNTDOWN_MS)
    ending = stack_up(page)
    see_results(page)
    click(page, "#share", "#copy")
    code = page.evaluate("copied")
    click(page, "#copy-the-seed")
    challenge = page.evaluate("copied")
    assert "file:" not in code + challenge
    click(page, "#play-this-seed")
    assert run(page, COUNTDOWN_MS) == first
    paste(page, f"Beat this: {challenge}.")
    assert run(page, COUNTDOWN_MS) == first
    paste(page, code)
    assert ending_of(page) | {"screen": "ending"} == ending


def test_a_replay_opens_by_picker_and_from_the_box(page, tmp_path):
    click(page, "#records", "#import")
    for mangling in ("CRLF and a BOM", "UTF-16"):
        (tmp_path / "game.txt").write_bytes(MANGLINGS[mangling](TEXT))
        pick(page, tmp_path / "game.txt")
        assert ending_of(page) == ENDINGS[NAME]
        press(page, "Escape")
    page.fill("textarea", CODE)
    click(page, "#open")
    assert ending_of(page) == ENDINGS[NAME]


def test_a_link_opens_whatever_a_chat_did_to_it(page):
    for mangling in ("as it is", "spaces", "percent-encoded", "a full stop", "a tracking tail"):
        follow_link(page, "replay=" + MANGLINGS[mangling](CODE))
        assert ending_of(page) == ENDINGS[NAME], mangling
        press(page, "Escape")


def test_a_replay_link_opens_on_a_first_visit(open_game):
    assert ending_of(open_game(f"replay={CODE}", init_script=HELD_CLOCK)) == ENDINGS[NAME]


def test_bad_input_gets_its_cause_and_changes_nothing(page):
    middle = len(CODE) // 2
    causes = {
        CODE[:middle]: "cut short",
        CODE[:middle] + ("A" if CODE[middle] != "A" else "B") + CODE[middle + 1 :]: "altered",
        "A shopping list": "not a",
        "": "empty",
        "v105@7eEfEfAAA": "older",
        wrap(REPLAY, f"3{digits.text(to_base_64(b'[' * 14_000))}0000"): "altered",  # deeper than the stack
    }
    before = state(page), page.evaluate("({ ...localStorage })")
    for text, cause in causes.items():
        open_text(page, text)
        expect(page.locator(".problem")).to_contain_text(cause)
        assert (state(page), page.evaluate("({ ...localStorage })")) == before


def test_a_refusal_is_seen_on_a_screen_that_is_scrolled(page):
    page.set_viewport_size({"width": 568, "height": 320})
    click(page, "#records")
    page.locator("#export-a-backup").focus()
    paste(page, "A shopping list")
    expect(page.locator(".problem")).to_be_in_viewport()


def test_a_stray_paste_costs_no_game(page):
    start(page)
    before = press(page, "hard_drop")
    paste(page, "A shopping list")
    assert press(page, "Escape") == before


def test_a_replay_is_practised_from_any_moment(page):
    watch(page)
    moment = press(page, *["ArrowRight"] * 5)
    practice = click(page, "#practise-from-here")
    assert practice["screen"] == "practice"
    for part in ("board", "piece", "hold", "next"):
        assert practice[part] == moment[part]
    press(page, "hard_drop", "Escape")
    assert click(page, "#leave") == moment
