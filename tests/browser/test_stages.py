"""Lessons, the journey, the editor and a mode of one's own, by real keys and touches."""

from playwright.sync_api import expect

from blockdrop import Game
from blockdrop.replay.codec import decode
from blockdrop.stages.lessons import LESSONS
from blockdrop.stages.packs import file_of
from tests.browser.driving import (
    centre_of_cell,
    click,
    open_text,
    press,
    run,
    screen_of,
    until,
    wait_for,
)
from tests.scripts.test_modes_in_python import BUSY
from tests.support.stages import CLASS_PACK, GAP

FIRST, SECOND = LESSONS.stages[:2]


def verdict(page):
    run(page, 2000)
    assert screen_of(page) == "stage_verdict"
    run(page, 1000)
    return page.locator("#panel h1")


def test_a_lesson_is_failed_retried_and_solved_by_keys_alone(page):
    click(page, "#train", "#lessons")
    press(page, "Enter")
    run(page, 20)
    press(page, "KeyH")
    expect(page.locator("#guide")).to_contain_text(FIRST.hint)
    press(page, "hard_drop")
    expect(verdict(page)).to_have_text("Not enough pieces left")
    assert press(page, "Enter")["pieces"] == 0
    run(page, 20)
    press(page, *FIRST.solution.split(), "hard_drop")
    expect(verdict(page)).to_have_text("Complete!")
    press(page, "Enter")
    expect(page.locator("#guide h1")).to_have_text(SECOND.name)


def test_a_stage_is_painted_tried_and_undone_by_touch(open_game):
    page = open_game(has_touch=True, is_mobile=True, viewport={"width": 375, "height": 667})
    for control in ("#journey", "#own-stages", "#make-a-stage"):
        page.tap(control)
    wait_for(page, "stage_editor")
    page.wait_for_timeout(500)  # a touch that soon is taken for one on the last screen
    session = page.context.new_cdp_session(page)
    for y in (0, 1):
        for start, end in ((0, 3), (9, 6)):
            for kind, x in (("touchStart", start), ("touchMove", end), ("touchEnd", end)):
                point = dict(zip("xy", centre_of_cell(page, x, y), strict=True))
                session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [point]})
    for control in ("#set-up", "#add-T", "#add-O", "#try"):
        page.tap(control)
    assert until(page, "s.screen === 'playing'")["board"] == [GAP, GAP]
    page.wait_for_timeout(500)
    for action, then in (
        ("hard_drop", "s.piece === 'O'"),
        ("undo", "s.piece === 'T'"),
        ("hold", "s.piece === 'O'"),
    ):
        page.tap(f"[data-action={action}]")
        until(page, f"s.screen === 'playing' && {then}")
    page.tap("[data-action=hard_drop]")
    assert wait_for(page, "stage_verdict")["stars"] == 3


def test_the_page_reads_a_pack_s_file_and_names_the_line_of_a_fault(page):
    open_text(page, file_of(CLASS_PACK).replace("count = 2", "count = 2027-01-04 x"), "week.toml")
    expect(page.locator(".problem")).to_contain_text("line 6")
    open_text(page, file_of(CLASS_PACK), "week.toml")
    wait_for(page, "pack")
    expect(page.locator("#stage-2")).to_contain_text("Zoë <b>")


def test_a_mode_gives_the_same_game_in_the_sandbox_as_in_a_program_and_a_runaway_one_is_stopped(open_game):
    page = open_game()
    open_text(page, BUSY, "busy.py")
    wait_for(page, "mode_workshop")
    click(page, "#run")
    wait_for(page, "playing")
    while screen_of(page) != "mode_workshop":
        for key in ("ArrowLeft", "ArrowUp", "Space"):
            page.keyboard.press(key, delay=45) if screen_of(page) == "playing" else page.wait_for_timeout(50)
    click(page, "#replay", "#share")
    replay = decode(page.input_value("#replay-code"))
    game = Game(script=BUSY, seed=replay.setup.seed, handling=replay.setup.seats[0].handling)
    for given in replay.logs[0]:
        game.tick(given.time - game.state()["time_ms"])
        if given.kind in ("press", "release"):
            getattr(game, given.kind)(given.action)
    game.tick(replay.end_time - game.state()["time_ms"])
    scripts = [
        [each for each in log if each.kind == "script"]
        for log in (replay.logs[0], decode(game.replay()).logs[0])
    ]
    assert scripts[0] == scripts[1] and len(scripts[0]) > 5

    click(page, "#back", "#back")
    page.fill("#code", "def on_second(game):\n    while True: pass")
    click(page, "#run")
    expect(page.locator(".report.fault")).to_contain_text("on_second() is too slow")
