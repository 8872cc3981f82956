"""Practice, fumen and the finesse trainer."""

import re
from datetime import date

from playwright.sync_api import expect

from blockdrop import fumen
from blockdrop.train.drills.perfect_clears import DAILY
from tests.browser.driving import (
    KEYS,
    centre_of_cell,
    click,
    focused,
    paste,
    press,
    run,
    screen_of,
    state,
    until,
    wait_for,
)
from tests.browser.stores import stored
from tests.support.drills import attempt_at, dealt, place, tap, taps_to

# The cells that hold a mark, which is more opaque than a ghost and less than a block.
MARKED = """() => {
    clock.frame();
    const live = document.querySelector("#well .live");
    const size = live.width / 10;
    const cells = [];
    for (let x = 0; x < 10; x++) {
      for (let y = 0; y < 20; y++) {
        const besideAnyNumber = [(x + 0.2) * size, live.height - (y + 0.5) * size];
        const alpha = live.getContext("2d").getImageData(...besideAnyNumber, 1, 1).data[3];
        if (alpha > 60 && alpha < 120) cells.push([x, y]);
      }
    }
    return cells;
}"""

# How many of the lowest cells have solid paint in their middles, where an outline has only its numbers.
NUMBERED = """() => {
    const live = document.querySelector("#well .live");
    const size = live.width / 10;
    const isSolid = (x, y) => live.getContext("2d")
      .getImageData((x + 0.3) * size, live.height - (y + 0.7) * size, 0.4 * size, 0.4 * size)
      .data.some((value, index) => index % 4 === 3 && value === 255);
    return [...Array(100).keys()].filter((cell) => isSolid(cell % 10, Math.floor(cell / 10))).length;
}"""


def type_into(page, selector, text):
    page.locator(selector).fill("")
    page.keyboard.type(text)
    page.keyboard.press("Tab")


def test_practice_has_no_clock_and_undoes_by_keys_chords_and_buttons(page):
    first = click(page, "#train", "#practice")
    assert run(page, 3000, 500)["cells"] == first["cells"]
    boards = [[]]
    for _ in range(3):
        boards.append(press(page, "hard_drop")["board"])
        run(page, 100)
    assert press(page, "KeyU")["board"] == boards[2]
    assert press(page, "Control+KeyZ")["board"] == boards[1]
    assert click(page, "#undo")["board"] == boards[0]
    assert press(page, "Control+Shift+KeyZ")["board"] == boards[1]
    assert press(page, "KeyI")["board"] == boards[2]
    assert click(page, "#redo")["board"] == boards[3]
    assert press(page, "hard_drop")["pieces"] == 4, "Space drops, though a button has the focus"
    assert {tuple(key.split(":")[:2]) for key in stored(page)} == {("edit", "practice"), ("device", "")}


def test_a_painting_outlasts_a_fumen_and_a_reload(open_game):
    page = open_game()
    click(page, "#train", "#practice", "#paint")
    page.mouse.click(*centre_of_cell(page, 0, 0))
    paste(page, "words " * 20_000 + fumen.encode([fumen.Page(["SS........"])]) + " and more words")
    wait_for(page, "fumen")
    click(page, "#play-from-here")
    page.reload()
    page.evaluate("async () => { await window.blockdrop.ready; }")
    assert click(page, "#train", "#practice")["board"] == ["SS........"]
    assert click(page, "#undo")["board"] == ["X........."]


def test_the_board_is_painted_by_mouse_and_by_keys(page):
    click(page, "#train", "#practice", "#paint")
    page.mouse.move(*centre_of_cell(page, 0, 0))
    page.mouse.down()
    page.mouse.move(*centre_of_cell(page, 6, 0))
    page.mouse.up()
    page.mouse.move(*centre_of_cell(page, 6, 3))
    page.mouse.click(*centre_of_cell(page, 1, 0))
    assert state(page)["board"] == ["X.XXXXX..."]
    click(page, "#brush-T", "#cursor")
    assert press(page, "ArrowUp", "Enter", "ArrowLeft", "Space")["board"] == ["....TT....", "X.XXXXX..."]
    assert press(page, "Control+KeyZ")["board"] == [".....T....", "X.XXXXX..."]
    assert click(page, "#paint")["screen"] == "practice"
    assert press(page, "hard_drop")["pieces"] == 1


def test_the_queue_and_the_hold_are_typed(page):
    in_force = click(page, "#train", "#practice", "#menu")["next"]
    type_into(page, "#queue", "tiq")
    expect(page.locator("#queue")).to_have_accessible_description(re.compile("“q” is not a piece"))
    type_into(page, "#held", "q")
    expect(page.locator("#held")).to_have_value("q")
    expect(page.locator("#queue")).to_have_value("tiq")  # the reason names a place in it
    assert state(page)["next"] == in_force
    type_into(page, "#queue", "z, z o")
    page.locator("#held").fill("i")
    game = click(page, "#resume")
    assert (game["screen"], game["piece"], game["next"][:2], game["hold"]) == ("practice", "Z", "ZO", "I")


def test_a_pattern_keeps_its_lines_whether_typed_or_pasted(page):
    click(page, "#train", "#practice", "#menu", "#queue")
    page.keyboard.press("Control+A")
    page.keyboard.insert_text("# squares\nOOOOO")
    page.keyboard.type("\nOOOOT")
    page.click("#odds")
    run(page, 500)
    expect(page.locator("#panel")).to_contain_text("1 of 2 queues")
    expect(page.locator("#queue")).to_have_value("# squares\nOOOOO\nOOOOT")


def test_a_mistyped_queue_is_put_right_and_one_click_resumes(page):
    click(page, "#train", "#practice", "#menu")
    type_into(page, "#queue", "q")
    page.locator("#queue").fill("o")
    game = click(page, "#resume")
    assert (game["screen"], game["piece"]) == ("practice", "O")


def test_a_hint_outlines_a_place_until_the_piece_is_played(page):
    click(page, "#train", "#practice")
    assert page.evaluate(MARKED) == []
    press(page, "KeyH")
    until(page, f"({MARKED})().length === 4")
    press(page, "hard_drop")
    run(page, 1000)
    assert page.evaluate(MARKED) == []


def test_a_fumen_is_stepped_through_played_from_and_exported(page):
    boards, comment = (["XXXX..XXXX"], ["LL........", "XXXX..XXXX"]), "<img src=x> & <b>bold</b>"
    text = fumen.encode([fumen.Page(board=board, comment=comment) for board in boards])
    paste(page, f"https://example.org/fumen/?{text}")
    assert wait_for(page, "fumen")["board"] == boards[0]
    expect(page.locator(".fumen-comment")).to_have_text(comment)
    assert press(page, "ArrowRight")["board"] == boards[1]
    assert click(page, "#play-from-here")["board"] == boards[1]

    paste(page, text[:9])
    expect(page.locator("#toast")).to_contain_text("cut short")
    assert (screen_of(page), state(page)["board"]) == ("practice", boards[1])
    click(page, "#menu", "#copy-as-a-fumen")
    assert fumen.decode(page.input_value("#fumen"))[-1].board == boards[1]


def test_the_finesse_trainer_puts_a_fault_back_and_its_advice_works(page):
    first = click(page, "#train", "#finesse")
    target = page.evaluate(MARKED)
    assert len(target) == 4
    game = press(page, *["left", "right"] * 3, "hard_drop")
    assert (game["cells"], game["board"]) == (first["cells"], [])
    turns = {"Turn ↻": "rotate_cw", "Turn ↺": "rotate_ccw"}
    for advice in page.locator(".coaching kbd").all_text_contents()[:-1]:
        key = KEYS[turns.get(advice) or advice.split()[1]]
        page.keyboard.down(key)
        run(page, 700 if advice.startswith("Slide") else 0)
        page.keyboard.up(key)
    assert state(page)["ghost"] == target
    press(page, "hard_drop")
    run(page, 0)
    expect(page.locator("#stats dd")).to_have_text(["0", "1", "1"])


def drill_taps(case, moves):
    """The keys for these moves, as the engine itself would press them."""
    attempt = attempt_at(case)
    for move in moves:
        taps = ["hold"] * (attempt.engine.falling.piece.letter != move.letter)
        tap(attempt, *taps)
        taps += taps_to(attempt.engine, move.cells)
        place(attempt, move.letter, move.cells)
        yield taps


def test_an_opener_is_drawn_as_an_outline_and_a_wrong_piece_ends_it(page):
    click(page, "#train", "#openers", "#drill-pelican")
    wait_for(page, "drill")
    run(page, 1000)
    assert len(page.evaluate(MARKED)) >= 24  # the ghost may lie over four of the 28
    assert page.evaluate(NUMBERED) == 7
    press(page, "rotate_cw", "left", "left", "left", "left", "left", "hard_drop")
    run(page, 1000)
    expect(page.locator(".coaching")).to_contain_text("has no place there")
    assert focused(page) == "retry"
    press(page, "Enter")
    assert (run(page, 100)["board"], page.text_content("#well-note")) == ([], "")


def test_the_daily_puzzle_is_the_one_that_cpython_deals_and_can_be_solved_by_keys(page):
    click(page, "#train", "#drill-daily")
    wait_for(page, "drill")
    day = date.fromisoformat(page.text_content(".dock .roomy .note").split()[-1]) - date(1970, 1, 1)
    case = dealt(DAILY, day.days)
    assert run(page, 1000)["board"] == case.board.picture()
    for taps in drill_taps(case, attempt_at(case).way.moves):
        press(page, *taps)
        run(page, 1000)
    expect(page.locator("#well-note")).to_have_text("Solved")
    assert focused(page) == "onward"


def test_practice_names_the_end_of_a_bag_and_r_puts_the_position_back(page):
    start = click(page, "#train", "#practice")
    for _ in range(3):
        run(page, 1000)
        press(page, "hard_drop")
    run(page, 500)
    assert re.fullmatch(r"Next: (., ){3}end of bag, ., .", page.get_attribute("#next", "aria-label"))
    again = press(page, "KeyR")
    assert [again[key] for key in ("board", "piece", "next")] == [[], start["piece"], start["next"]]
