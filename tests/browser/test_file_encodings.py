"""A file opens however an editor or a browser saved it."""

import pytest

from tests.browser.driving import FIXTURES, click, download, pick, wait_for
from tests.browser.visits import lose_a_game
from tools.instruments import HELD_CLOCK

REPLAY = (FIXTURES / "replays-3" / "sprint.blockdrop").read_text("utf-8")
BYTE_ORDER_MARK = "\ufeff"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be"])
def test_a_file_is_read_by_its_byte_order_mark(page, tmp_path, encoding):
    file = tmp_path / "game.txt"
    file.write_bytes((BYTE_ORDER_MARK + REPLAY).encode(encoding))
    click(page, "#records", "#import")
    pick(page, file)
    wait_for(page, "replay")
    click(page, "#share")
    assert download(page, "#save-as-a-file").path().read_text("utf-8") == REPLAY


def test_a_copy_of_the_page_saved_as_it_stands_after_a_game_starts_and_plays(open_game, browser, tmp_path):
    page = open_game(init_script=HELD_CLOCK)
    score, file = lose_a_game(page), tmp_path / "Block Drop.html"
    file.write_text(page.content(), "utf-8")
    # Not by `open_game`: the page's policy rightly reports the style attributes that were written out.
    with browser.new_page(offline=True) as copy:
        copy.add_init_script(HELD_CLOCK)
        copy.goto(file.as_uri())
        copy.evaluate("async () => { await blockdrop.ready; }")
        assert (lose_a_game(copy), copy.locator(".large-view").count()) == (score, 1)
