"""The Workshop's editor: Undo, input methods, texts that are hard to show, and two tabs."""

import pytest
from playwright.sync_api import expect

from blockdrop.replay.envelope import BOT
from blockdrop.workshop.files import Program, code_of
from blockdrop.workshop.tutorial import solution
from tests.browser.driving import click, focused, open_text, screen_of, wait_for

FIRST = solution(0)
FILL_THE_SMALL_STORE = """
for (let size = 2 ** 22, key = 0; size >= 1; ) {
  try { localStorage.setItem(`x${key++}`, "0".repeat(size)); } catch { size /= 2; }
}
"""
IS_IN_THE_DATABASE = """async (text) => {
  const answer = (request) => new Promise((done) => (request.onsuccess = () => done(request.result)));
  const db = await answer(indexedDB.open("blockdrop"));
  for (const end = Date.now() + 60000; Date.now() < end; ) {
    const rows = await answer(db.transaction("rows").objectStore("rows").getAll());
    if (rows.some((row) => row.text.includes(text))) return true;
  }
}"""


def to_the_editor(page):
    page.evaluate("blockdrop.ready")
    click(page, "#train", "#workshop")
    wait_for(page, "workshop")
    return page.locator("#code")


def with_code(page, source):
    open_text(page, source, "theirs.py")
    wait_for(page, "workshop")
    page.wait_for_selector("#code")
    return page.locator("#code")


def test_each_step_is_one_undo_wherever_the_focus_is_and_earlier_typing_is_the_next(page):
    code = to_the_editor(page)
    code.press("Control+Home")
    page.keyboard.insert_text("#mine")
    page.keyboard.press("Enter")
    click(page, "#guide-1", "#take-the-step", "#guide-2", "#take-the-step")
    expect(code).to_have_value("#mine\n" + solution(2))
    for source in ("#mine\n" + solution(1), "#mine\n" + FIRST):
        assert focused(page) != "code"
        page.keyboard.press("Control+z")
        expect(code).to_have_value(source)
    page.keyboard.press("Control+Shift+z")
    expect(code).to_have_value("#mine\n" + solution(1))
    click(page, "#bots", "#new-bot")
    code.press("Control+z")
    expect(code).to_have_value(FIRST)
    click(page, "#bots", "#bot-1")
    for _ in range(3):
        code.press("Control+z")
    expect(code).to_have_value(FIRST)
    expect(page.locator("code-editor")).to_have_attribute("value", FIRST)


def test_keys_that_belong_to_an_input_method_are_left_to_it(page):
    code = to_the_editor(page)
    code.press("Control+End")
    for key, number in {"Escape": 27, "Enter": 13, "Tab": 9}.items():
        for how in ({"isComposing": True, "keyCode": number}, {"isComposing": False, "keyCode": 229}):
            init = {"key": key, "code": key, "bubbles": True, "cancelable": True} | how
            assert code.evaluate("(box, init) => box.dispatchEvent(new KeyboardEvent('keydown', init))", init)
    assert (screen_of(page), focused(page), code.input_value()) == ("workshop", "code", FIRST)


def test_colours_follow_python_and_a_string_that_is_never_closed_is_read_once(page):
    with_code(page, "def f(x1=.5e-3):  # it's\n    return len('#\\'') or '''a\nb'''\nx=\"" + '\\"' * 45_000)
    tokens = page.locator("code-editor .token").evaluate_all(
        "(all) => all.map((each) => [each.classList[1], each.textContent])"
    )
    assert tokens == [
        ["keyword", "def"],
        ["name", "f"],
        ["number", ".5e-3"],
        ["comment", "# it's"],
        ["keyword", "return"],
        ["name", "len"],
        ["string", "'#\\''"],
        ["keyword", "or"],
        ["string", "'''a"],
        ["string", "b'''"],
        ["string", '"' + '\\"' * 45_000],
    ]


def test_a_line_has_few_coloured_parts_and_all_of_its_text(page):
    with_code(page, "1 (" * 30_000)
    assert page.locator("code-editor .token").count() == 200
    assert page.text_content(".pce-line") == "1 (" * 30_000 + "\n"


@pytest.mark.parametrize("unit", ["aא", "\u0301"], ids=["two directions", "accents"])
def test_a_line_that_is_slow_to_lay_out_is_folded_on_screen_but_not_in_the_code(page, unit):
    line = "# " + unit * 5000
    code = with_code(page, f"{line}\n{FIRST}")
    assert max(map(len, code.input_value().split("\n"))) < 1010
    for key in ("Control+a", "Control+x"):
        code.press(key)
    expect(page.locator("code-editor")).to_have_attribute("value", "")
    code.press("Control+v")
    expect(page.locator("code-editor")).to_have_attribute("value", f"{line}\n{FIRST}")
    assert max(map(len, code.input_value().split("\n"))) < 1010
    click(page, "#guide-3", "#take-the-step")
    expect(page.locator(".marked")).to_contain_text("hold=True")


def test_two_tabs_keep_their_own_bots_in_the_database_when_the_small_store_is_full(open_game):
    here = open_game()
    here.evaluate(FILL_THE_SMALL_STORE)
    to_the_editor(here).fill("# mine")
    there = here.context.new_page()
    there.goto(f"{here.url.split('#')[0]}#bot={code_of(Program('Theirs', '# theirs'), BOT)}")
    expect(there.locator("#code")).to_have_value("# theirs")
    assert here.evaluate(IS_IN_THE_DATABASE, "# theirs")
    expect(here.locator("#code")).to_have_value("# mine")
    here.reload()
    expect(to_the_editor(here)).to_have_value("# mine")
    click(here, "#bots", "#bot-1")
    expect(here.locator(".report")).to_contain_text("came from elsewhere")
    there.fill("#code", "# changed there")
    assert here.evaluate(IS_IN_THE_DATABASE, "# changed there")
    here.evaluate(
        "document.dispatchEvent(new Event('visibilitychange'))"
    )  # as when the player comes back to it
    expect(here.locator("#code")).to_have_value("# changed there")
