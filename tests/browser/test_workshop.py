"""The Workshop and the helper, with real workers and the real editor."""

import pytest
from playwright.sync_api import expect

from blockdrop.workshop.tutorial import FIRST_BOT
from tests.browser.driving import NO_WORKERS, click, download, focused, screen_of, state, until
from tests.support.own_bots import LOWEST

# This runs in the sandbox's frame too.
KEEP_WORKERS = """
top.workers ??= [];
window.Worker = class extends Worker {
  constructor(...given) {
    super(...given);
    if (given[1].name !== "offscreen") top.workers.push(this);
    this.addEventListener("message", ({ data }) => { this.hasAnswered ||= /^done/.test(data[1]); });
  }
  terminate() { this.isGone = true; super.terminate(); }
};
"""


@pytest.fixture
def workshop(open_game):
    page = open_game(init_script=KEEP_WORKERS)
    click(page, "#train", "#workshop")
    page.wait_for_selector("#code")
    return page


def run_code(page, source):
    page.fill("#code", source)
    page.keyboard.press("Control+Enter")


def test_typing_is_indented_highlighted_and_kept_and_never_plays_the_game(workshop):
    page = workshop
    page.fill("#code", "")
    page.keyboard.type("def choose(game):\nprint('<b>m p r</b>')\nreturn game.placements()[0]")
    source = "def choose(game):\n    print('<b>m p r</b>')\n    return game.placements()[0]"
    expect(page.locator("#code")).to_have_value(source)
    expect(page.locator("code-editor .keyword").first).to_have_text("def")
    page.keyboard.press("Escape")
    assert (screen_of(page), focused(page)) == ("workshop", "run")
    page.reload()
    page.evaluate("blockdrop.ready")
    click(page, "#train", "#workshop")
    expect(page.locator("#code")).to_have_value(source)
    click(page, "#run")
    expect(page.locator("#printed")).to_contain_text("<b>m p r</b>")


def test_indented_code_that_is_pasted_after_enter_keeps_its_own_indent(workshop):
    page = workshop
    page.fill("#code", "    a = 1\n    b = 2")
    for key in ("Control+a", "Control+x"):
        page.keyboard.press(key)
    page.keyboard.type("def f():\nif x:\npass\n")
    page.keyboard.press("Control+v")
    expect(page.locator("#code")).to_have_value("def f():\n    if x:\n        pass\n    a = 1\n    b = 2")


def test_stop_always_works_and_the_next_run_does_too(workshop):
    page = workshop
    for loop in ("while True: pass", "while True: print('x' * 99)", "sum(range(10**15))"):
        run_code(page, f"def choose(game):\n    {loop}")
        expect(page.locator(".note.bad")).to_contain_text("a loop that never ends")
        click(page, "#stop")
        assert screen_of(page) == "workshop"
    run_code(page, "print('here')\nwhile True: pass")
    expect(page.locator("#printed")).to_have_text("here")
    click(page, "#run")
    expect(page.locator(".report")).to_have_text("Stopped.")
    run_code(page, LOWEST)
    until(page, "s.screen === 'bot_run' && s.pieces")
    click(page, "#stop", "#back")
    assert page.evaluate("workers.every((each) => each.isGone)")


def test_running_out_of_memory_is_an_error_on_its_line(workshop):
    run_code(workshop, "def choose(game):\n    kept = []\n    while True: kept.append([0] * 100_000)")
    expect(workshop.locator(".report.fault")).to_contain_text("ran out of memory on line 3")
    expect(workshop.locator("code-editor.faulty .marked")).to_contain_text("while True")


def test_each_promised_module_works_in_the_page(workshop):
    run_code(
        workshop,
        "import blockdrop, copy, random, math, itertools, collections, functools, heapq\n"
        "match = blockdrop.Match(1, lambda game: game.placements()[0])\n"
        "print(match.play(), len(match.replay()) > 0, blockdrop.solve(['XXXXXX....'] * 2, 'OO', 2).solved,\n"
        "  copy.deepcopy([random.Random('a').choice([7])]), math.isqrt(9), *itertools.pairwise('ab'),\n"
        "  collections.Counter('aab').most_common(1), functools.cache(abs)(-1), heapq.nlargest(1, 'ab'))\n"
        "import os",
    )
    expect(workshop.locator("#printed")).to_have_text("0 True 1 [7] 3 ('a', 'b') [('a', 2)] 1 ['b']")
    expect(workshop.locator(".report.fault")).to_contain_text("“os” isn't in the Workshop")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_a_bot_goes_out_as_a_file_and_comes_in_without_running(workshop, tmp_path, encoding):
    page = workshop
    click(page, "#bots")
    saved = download(page, "#save-as-a-file")
    assert (saved.suggested_filename, saved.path().read_text("utf-8")) == ("My bot.py", FIRST_BOT.english)
    source = "print('Zoë')\n" + LOWEST
    (tmp_path / "theirs.py").write_text(source, encoding, newline="\r\n")
    with page.expect_file_chooser() as opened:
        click(page, "#open-a-file")
    opened.value.set_files(tmp_path / "theirs.py")
    expect(page.locator("#code")).to_have_value(source)
    expect(page.locator(".report")).to_contain_text("has not been run")
    assert not page.evaluate("workers.some((each) => each.hasAnswered)")


def test_with_no_workers_our_bot_plays_as_ever_and_the_workshop_says_why_it_cannot(open_game):
    page = open_game(init_script=NO_WORKERS)
    click(page, "#train", "#workshop", "#run")
    expect(page.locator(".report.fault")).to_contain_text("couldn't start")
    click(page, "#back", "#watch-the-bot", "#watch")
    until(page, "s.pieces >= 5")


def test_our_bot_plays_on_when_its_worker_dies_without_a_word(open_game):
    page = open_game(init_script=KEEP_WORKERS)
    assert page.evaluate("workers.length") == 0
    click(page, "#train", "#watch-the-bot", "#watch")
    until(page, "workers[0]?.hasAnswered")
    page.evaluate("workers[0].terminate()")
    until(page, f"s.pieces >= {state(page)['pieces'] + 5}")
    assert page.evaluate("workers.length") == 1
