"""The first release and this one at one address, in one profile."""

import shutil

import pytest

from tests.browser.driving import click, until, wait_for
from tests.browser.stores import stored_in_database
from tests.browser.visits import another_tab, lose_a_game, top_ten, until_moved
from tests.support.releases import release
from tests.support.saved_games import as_the_first_release_kept
from tools.instruments import HELD_CLOCK

# The page's first write to the database lands, and its second is the last thing that it does.
# It must not read localStorage: so early, on file://, that can leave Chromium's tab with an empty one.
STALL_ON_SECOND_WRITE = """{
  const { put } = IDBObjectStore.prototype;
  const transactions = new Set();
  IDBObjectStore.prototype.put = function (row) {
    const request = put.call(this, row);
    if (transactions.add(this.transaction).size > 1) {
      console.log("stalled");
      for (;;);
    }
    return request;
  };
}"""


@pytest.mark.release
def test_the_games_of_an_old_tab_and_of_an_old_copy_turn_up_and_a_deleted_one_does_not(
    open_game, site, tmp_path
):
    file = tmp_path / "index.html"
    shutil.copy(release(), file)
    old = open_game(url=file.as_uri(), init_script=HELD_CLOCK)
    scores = [lose_a_game(old)]
    as_it_was = old.evaluate("({ ...localStorage })")

    shutil.copy(site / "index.html", file)
    new = another_tab(old)
    until_moved(new)
    assert top_ten(new) == scores
    click(new, "#records", ".entry", "#delete", "#delete-it")
    wait_for(new, "records")
    old.bring_to_front()
    old.evaluate("(items) => { Object.assign(localStorage, items); }", as_it_was)
    scores = [lose_a_game(old, "left")]
    until_moved(old)
    new.bring_to_front()
    until(
        new,
        f"[...document.querySelectorAll('.entry strong')].map((each) => each.textContent) == '{scores[0]}'",
    )

    new.close()
    shutil.copy(release(), file)
    old.reload()
    old.evaluate("async () => { await blockdrop.ready; }")
    scores.append(lose_a_game(old, "right", "right"))
    shutil.copy(site / "index.html", file)
    new = another_tab(old)
    until_moved(new)
    assert top_ten(new) == sorted(scores)


def test_a_tab_killed_in_the_middle_of_the_move_loses_nothing(open_game, site, tmp_path):
    items = as_the_first_release_kept(*[(number, {"time_ms": 9000 + number}) for number in range(70)])
    file = tmp_path / "index.html"
    file.write_text("A page that only looks on.")
    witness = open_game(url=file.as_uri(), wait=False)
    witness.evaluate("(items) => { Object.assign(localStorage, items); }", items)
    shutil.copy(site / "index.html", file)
    doomed = witness.context.new_page()
    doomed.add_init_script(STALL_ON_SECOND_WRITE)
    with doomed.expect_console_message(lambda message: message.text == "stalled"):
        doomed.goto(witness.url, wait_until="commit")
    doomed.close()
    assert 0 < len(stored_in_database(witness)) < len(items)

    page = another_tab(witness)
    until_moved(page)
    assert stored_in_database(page) == {key.removeprefix("blockdrop:"): text for key, text in items.items()}
