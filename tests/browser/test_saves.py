"""What a player has stored survives closed tabs, second tabs, bad storage and a move to another copy."""

import json
import random
import re

import pytest
from playwright.sync_api import expect

from blockdrop.base.jobs import finish
from blockdrop.saves.backup import unpacking
from tests.browser.driving import (
    COUNTDOWN_MS,
    chosen_mode,
    click,
    download,
    open_text,
    pick,
    play_tidily,
    press,
    run,
    see_results,
    stack_up,
    state,
    until,
    wait_for,
)
from tests.browser.stores import WITH_ROWS, stored, stored_in_database
from tests.browser.visits import another_tab, lose_a_game, top_ten, until_moved
from tests.support.saved_games import backup_of
from tests.support.site_server import SiteServer
from tools.instruments import HELD_CLOCK

BLOCK_STORAGE = """Object.defineProperty(window, "localStorage", {
  get() { throw new DOMException("Access is denied.", "SecurityError"); },
});"""
FILL_STORAGE = """() => {
  for (let size = 2 ** 22, n = 0; size >= 1; ) {
    try { localStorage.setItem(`other${n++}`, "x".repeat(size)); } catch { size /= 2; }
  }
}"""
DATABASE_TROUBLES = {
    "missing": "Object.defineProperty(window, 'indexedDB', { value: undefined });",
    "denied": "IDBFactory.prototype.open = () => { throw new DOMException('Denied.', 'SecurityError'); };",
}
COUNT_TOASTS = """() => {
  window.toasts = [];
  const note = (changes) =>
    toasts.push(...changes.flatMap((each) => [...each.addedNodes].map((n) => n.data)));
  new MutationObserver(note).observe(document.getElementById("toast"), { childList: true });
}"""


def test_a_game_is_carried_on_after_its_tab_is_killed_or_reloaded(open_game):
    page = open_game("rules=modern&mode=marathon&seed=5", init_script=HELD_CLOCK)
    run(page, COUNTDOWN_MS + 300)
    played = play_tidily(page, 6)
    page.evaluate("Storage.prototype.setItem = () => {}")  # a killed tab gets no last word
    page, killed = another_tab(page), page
    killed.close()
    expect(page.locator(".unfinished")).to_contain_text(f"{played['score']:,} points")
    click(page, "#carry-on")
    wait_for(page, "countdown")
    assert run(page, COUNTDOWN_MS) == played

    page.keyboard.down("ArrowLeft")
    played = run(page, 20)
    page.reload()
    page.keyboard.up("ArrowLeft")
    click(page, "#carry-on")
    wait_for(page, "countdown")
    assert run(page, COUNTDOWN_MS + 400)["cells"] == played["cells"]
    stack_up(page)
    see_results(page)
    click(page, "#menu")
    expect(page.locator(".unfinished")).to_have_count(0)


def test_two_tabs_keep_each_others_records_and_settings(open_game):
    first = open_game(init_script=HELD_CLOCK)
    second = another_tab(first)
    scores = []
    for tab, setting in ((first, "#theme-dark"), (second, "#patterns")):
        tab.bring_to_front()
        scores.append(lose_a_game(tab, *["left"] * len(scores)))
        click(tab, "#settings", "#look", setting, "#back", "#back")
    for tab in (first, second):
        tab.bring_to_front()
        expect(tab.locator("html")).to_have_attribute("data-patterns", "true")
        expect(tab.locator("html")).to_have_attribute("data-theme", "dark")
        until(tab, f"document.querySelector('#mode-marathon .best').textContent === '{max(scores)}'")
        assert top_ten(tab) == sorted(scores)


@pytest.mark.parametrize("trouble", ["blocking", "full"])
def test_without_storage_it_plays_on_and_says_so_once(open_game, trouble):
    page = open_game(init_script=HELD_CLOCK + BLOCK_STORAGE * (trouble == "blocking"))
    scores = []
    if trouble == "full":
        scores.append(lose_a_game(page))
        page.evaluate(FILL_STORAGE)
        kept = stored(page)
    page.evaluate(COUNT_TOASTS)
    scores += [lose_a_game(page), lose_a_game(page, "left")]
    assert top_ten(page) == sorted(scores)
    assert [trouble in toast for toast in page.evaluate("toasts")] == [True]
    if trouble == "full":
        assert stored(page).items() >= kept.items()


def test_damaged_and_newer_entries_are_set_aside_and_the_rest_loads(open_game):
    entries = {
        "blockdrop:settings": '{"version":1,"data":{"theme":"da',
        "blockdrop:training": '{"version":99,"data":{}}',
        "blockdrop:menu": '{"version":1,"data":{"mode":"ultra"}}',
    }
    fill = f"if (location.protocol === 'file:') Object.assign(localStorage, {json.dumps(entries)});"
    page = open_game(wait=False, init_script=fill)
    expect(page.locator("#toast")).to_contain_text("is damaged", timeout=60_000)
    expect(page.locator("#toast")).to_contain_text("newer version")
    expect(chosen_mode(page)).to_have_text("Ultra")
    until(page, "!Object.keys(localStorage).some((key) => key.includes('aside:'))")
    assert set(stored(page).values()) >= set(entries.values())
    assert sorted(key.split(":")[-1] for key in stored_in_database(page)) == ["settings", "training"]


def test_a_backup_moves_everything_to_another_copy_and_merges(open_game):
    old = open_game(init_script=HELD_CLOCK)
    scores = [lose_a_game(old)]
    click(old, "#settings", "#look", "#theme-dark", "#back", "#back", "#records")
    backup = download(old, "#export-a-backup").path()

    new = open_game(init_script=HELD_CLOCK)
    scores.append(lose_a_game(new, "left"))
    click(new, "#records", "#import")
    before = stored(new)
    open_text(new, backup.read_text()[:-40])
    expect(new.locator(".problem")).to_contain_text("cut short")
    assert stored(new) == before
    pick(new, backup)
    click(new, "#use-its-settings")
    expect(new.locator("#toast")).to_contain_text("1 new")
    pick(new, backup)
    expect(new.locator("#toast")).to_contain_text("1 known")
    expect(new.locator(".problem")).to_have_count(0)
    expect(new.locator("html")).to_have_attribute("data-theme", "dark")
    click(new, "#back", "#back")
    assert top_ten(new) == sorted(scores)


@pytest.mark.parametrize("trouble", DATABASE_TROUBLES)
def test_without_its_database_it_plays_on_and_a_later_visit_gets_the_games(open_game, trouble):
    page = open_game(init_script=HELD_CLOCK)
    page.add_init_script(DATABASE_TROUBLES[trouble])  # for this tab only
    page.reload()
    expect(page.locator("#toast")).to_contain_text("blocking the game's database")
    scores = [lose_a_game(page)]
    assert top_ten(page) == scores
    page = another_tab(page)
    until_moved(page)
    assert (top_ten(page), len(stored_in_database(page))) == (scores, 2)


def test_a_full_database_refuses_an_import_whole_and_a_lost_connection_comes_back(open_game, site):
    note_connection = """const { transaction } = IDBDatabase.prototype;
    IDBDatabase.prototype.transaction = function (...given) {
      window.connection = this;
      return transaction.apply(this, given);
    };"""
    with SiteServer(site) as server:
        page = open_game(url=server.url, init_script=HELD_CLOCK + note_connection, service_workers="block")
        quota = {"origin": page.evaluate("location.origin"), "quotaSize": 200_000}
        page.context.new_cdp_session(page).send("Storage.overrideQuotaForOrigin", quota)
        page.reload()
        page.evaluate("blockdrop.ready")
        until(page, "window.connection")
        page.evaluate("connection.close()")
        scores = [lose_a_game(page)]
        until_moved(page)
        before = stored(page)
        chance = random.Random(1)
        open_text(page, backup_of({f"aside:0:{n}": chance.randbytes(1000).hex() for n in range(600)}))
        until(page, "document.querySelector('.problem')")
        assert re.search("storage is full.*Nothing has been changed", page.text_content(".problem"))
        assert (stored(page), top_ten(page)) == (before, scores)


def test_an_import_that_breaks_part_way_leaves_nothing(page):
    page.evaluate("""() => {
      const { put } = IDBObjectStore.prototype;
      window.mend = () => { IDBObjectStore.prototype.put = put; };
      IDBObjectStore.prototype.put = function (row) {
        if (row.key === "aside:0:400") throw new DOMException("Full.", "QuotaExceededError");
        return put.call(this, row);
      };
    }""")
    open_text(page, backup_of({f"aside:0:{number}": "text" for number in range(600)}))
    until(page, "document.querySelector('.problem')")
    page.evaluate("mend()")
    assert "storage is full" in page.text_content(".problem")
    assert stored_in_database(page) == {}


def test_a_backup_too_large_for_one_message_goes_in_and_comes_out(page, tmp_path):
    chance, file = random.Random(1), tmp_path / "backup.txt"
    items = {f"aside:0:{number}": chance.randbytes(2000).hex() for number in range(700)}
    file.write_text(backup_of(items) + " " * 16_000_000)
    click(page, "#records", "#import")
    pick(page, file)
    until(page, "document.getElementById('toast').textContent.includes('merged')")
    with page.expect_download() as started:
        click(page, "#back", "#export-a-backup")
        wait_for(page, "records")
    assert finish(unpacking(started.value.path().read_bytes())).items() > items.items()
    click(page, "#storage")
    wait_for(page, "storage")
    expect(page.locator(".usage")).to_contain_text("Set aside7002.8 MB")
    click(page, "#delete-what-is-set-aside", "#delete-it")
    until(page, "document.getElementById('toast').textContent.includes('deleted')")
    assert stored_in_database(page) == {}


def test_an_unfinished_game_is_offered_while_the_page_loads(open_game, site):
    with SiteServer(site, paced=True) as server:
        server.send_up_to(None)
        page = open_game("mode=dig", url=server.url, init_script=HELD_CLOCK, service_workers="block")
        run(page, COUNTDOWN_MS)
        board = press(page, "hard_drop")["board"]
        server.send_up_to(150_000)
        page.reload(wait_until="commit")
        page.click("#carry-on")
        assert state(page) == {"screen": "menu"}
        server.send_up_to(None)
        assert wait_for(page, "countdown")["board"] == board


def test_a_database_that_stalls_is_given_up_with_the_cause_and_writes_nothing_later(page):
    page.evaluate(f"""() => {{
      const {{ setInterval }} = window;
      window.setInterval = (tick) => setInterval(tick, 5);
      window.release = () => {{ window.setInterval = setInterval; window.isReleased = true; }};
      window.held = ({WITH_ROWS})("readwrite", function hold(rows) {{
        return Object.assign(rows.count(), {{ onsuccess: () => window.isReleased || hold(rows) }});
      }});
    }}""")
    click(page, "#records", "#export-a-backup")
    until(page, "document.getElementById('toast').textContent.includes('not answering')")
    open_text(page, backup_of({"aside:0:1": "text"}))
    until(page, "document.querySelector('.problem')")
    page.evaluate("release(), held")
    assert re.search("not answering.*Nothing has been changed", page.text_content(".problem"))
    assert not [key for key in stored_in_database(page) if key.startswith("aside:")]
