"""Landscapes, cheers, block styles and pictures, as they are really drawn."""

import json
import struct
from typing import get_args

import pytest

from blockdrop.app.player.options import BLOCKS, EARNED_BLOCKS
from blockdrop.fumen import Page, encode
from blockdrop.modes import MODES
from blockdrop.play.mode import Place
from tests.browser.driving import (
    centre_of_cell,
    click,
    download,
    open_text,
    press,
    run,
    see_results,
    stack_up,
    start,
    store_settings,
    top_out,
    until,
    wait_for,
)
from tests.browser.fitting import MANY_SIZES, misfits
from tests.browser.pixels import assert_stack_is_drawn, colour_at, contrast_at, ink_on
from tools.instruments import HELD_CLOCK, STOP_FRAMES, instruments

RUNNING = """document.getAnimations()
    .filter((each) => each.playState === "running")
    .map((each) => each.effect.target.classList[0])"""
FLOOD_THE_CHEER = """() => {
    const canvas = document.querySelector("#well .cheer"), [showing] = canvas.getAnimations();
    canvas.style.background = "#ff00ff";
    showing.pause();
}"""
SAMPLE = "document.querySelector('.sample canvas').toDataURL()"
# Whether there is a gap after each of the first three columns, in the lowest row.
SEAMS = """() => {
    const canvas = document.getElementById("well-stack"), cell = canvas.width / 10;
    const pen = new OffscreenCanvas(canvas.width, canvas.height).getContext("2d");
    pen.drawImage(canvas, 0, 0);
    const alphaAt = (x) => pen.getImageData(x * cell, canvas.height - cell / 2, 1, 1).data[3];
    return [1, 2, 3].map((x) => alphaAt(x) < 100);
}"""
SIX = ["score", "pps", "apm", "finesse", "back_to_back", "combo"]


def arrive_at(page, place):
    until(page, f"document.getElementById('scenery').dataset.place === '{place}'")


@pytest.mark.parametrize("theme", ["dark", "light"])
def test_words_can_be_read_on_the_wash_of_every_place(page, theme):
    store_settings(page, theme=theme, motion="reduced")
    places = {kind.place: key for key, kind in MODES.items() if kind.place}
    assert places.keys() == set(get_args(Place))
    for place, mode in places.items():
        click(page, f"#mode-{mode}")
        arrive_at(page, place)
        click(page, "#how-to-play")
        assert contrast_at(page, 640, 1) >= 4.5, place  # where the wash is strongest
        click(page, "#back")


@pytest.mark.parametrize(
    ("look", "is_shown", "drifts"),
    [
        ({}, True, True),
        ({"motion": "reduced"}, True, False),
        ({"contrast": "high"}, False, False),
        ({"scenery": False}, False, False),
    ],
)
def test_the_landscape_follows_the_settings(page, look, is_shown, drifts):
    store_settings(page, **look)
    start(page, "mode=marathon&level=8")
    arrive_at(page, "canyon")
    assert (page.is_visible("#scenery canvas >> nth=-1"), "air" in page.evaluate(RUNNING)) == (
        is_shown,
        drifts,
    )


def test_running_through_the_modes_changes_the_landscape_at_most_three_times_a_second(page):
    page.evaluate(
        """() => {
            window.changes = [];
            const note = () => changes.push(Date.now());
            new MutationObserver(note).observe(scenery, { attributeFilter: ["data-place"] });
        }"""
    )
    for _ in range(4 * len(MODES)):
        page.keyboard.press("ArrowRight", delay=30)
    times = page.evaluate("changes")
    assert len(times) > 3
    assert all(later - earlier > 1000 for earlier, later in zip(times, times[3:], strict=False))


def land_a_quad(page, at_once="() => {}"):
    """On a stack that stays six rows high. The piece in play is an O."""
    open_text(page, encode([Page(["XXXXXXXXX."] * 4 + [".XXXXXXXXX"] * 6, "#Q=[](I)OOOO")]))
    wait_for(page, "fumen")
    click(page, "#play-from-here")
    until(page, "window.offscreenIsUp")
    press(page, "rotate_cw", *["right"] * 4, "hard_drop")
    page.evaluate(f"clock.frame(), ({at_once})()")
    return run(page, 600)


def test_a_cheer_lies_behind_the_stack_and_then_goes(open_game):
    page = open_game(init_script=HELD_CLOCK + instruments("held_effects") + "holdEffects(200)")
    assert land_a_quad(page, FLOOD_THE_CHEER)["lines"] == 4
    until(page, f"{ink_on('#well .cheer')} && {ink_on('#well .effects')}")
    block, hole = (colour_at(page, *centre_of_cell(page, x, 1)) for x in (4, 0))
    assert (hole, block == hole) == ([255, 0, 255], False)
    page.evaluate("document.querySelector('#well .cheer').getAnimations()[0].finish()")
    assert colour_at(page, *centre_of_cell(page, 0, 1)) != hole


def test_reduced_motion_has_the_call_out_and_no_cheer(page):
    store_settings(page, motion="reduced")
    land_a_quad(page)
    assert page.text_content("#callout") == "Quad"
    assert not {"cheer", "halo"} & set(page.evaluate(RUNNING))


def test_each_style_is_its_own_and_settings_show_it_at_once(page):
    click(page, "#settings", "#look")
    samples = set()
    for style in BLOCKS.choices:
        if style in EARNED_BLOCKS:
            store_settings(page, blocks=style)
        click(page, f"#blocks-{style}")
        samples.add(page.evaluate(SAMPLE))
    click(page, "#colours-original")
    samples.add(page.evaluate(SAMPLE))
    assert len(samples) == len(BLOCKS.choices) + 1


def test_joined_blocks_leave_a_seam_only_between_pieces(page):
    store_settings(page, blocks="joined", grid=False)
    open_text(page, encode([Page([], "#Q=[](O)OOOO")]))
    wait_for(page, "fumen")
    click(page, "#play-from-here")
    for shifts in (4, 2):
        press(page, *["left"] * shifts, "hard_drop")
        game = run(page, 500)
    assert_stack_is_drawn(page, game["board"])
    assert page.evaluate(SEAMS) == [False, True, False]


def test_a_result_is_saved_as_a_picture(page):
    start(page, "mode=marathon")
    stack_up(page)
    see_results(page)
    click(page, "#picture")
    saved = download(page, "#save-as-a-file")
    picture = saved.path().read_bytes()
    assert saved.suggested_filename.startswith("block-drop-marathon-")
    assert (picture[:4], struct.unpack(">II", picture[16:24])) == (b"\x89PNG", (1200, 800))
    assert len(picture) > 30_000  # a blank one packs to far less


@pytest.mark.parametrize("takes_files", [True, False])
def test_a_picture_goes_to_the_share_sheet_or_else_is_saved(open_game, takes_files):
    sheet = f"""navigator.canShare = () => {json.dumps(takes_files)};
        navigator.share = async ({{ files }}) => {{ window.shared = files[0].type }};"""
    page = open_game("rules=modern", init_script=sheet)
    wait_for(page, "playing")
    top_out(page)
    click(page, "#picture")
    if takes_files:
        click(page, "#send")
        until(page, "window.shared")
        assert page.evaluate("shared") == "image/png"
    else:
        assert download(page, "#send").suggested_filename.endswith(".png")


@pytest.mark.parametrize("link", ["mode=versus", "mode=marathon&level=15"])
def test_six_figures_fit_any_window(open_game, link):
    settings = json.dumps(
        {"version": 1, "data": {"figures": dict.fromkeys(MODES, SIX), "seen_gestures": True}}
    )
    store = f"if (location.protocol === 'file:') localStorage['blockdrop:settings'] = '{settings}'"
    page = open_game(link, init_script=store, has_touch=True, is_mobile=True)
    page.evaluate(STOP_FRAMES)
    assert page.locator("#stats > *").count() == len(SIX)
    assert misfits(page, *MANY_SIZES, (375, 667), (360, 740), (1280, 800), (900, 480)) == []
