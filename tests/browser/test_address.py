"""The browser's Back, a reload, and the address that the page puts in its links."""

import re

from tests.browser.driving import FIXTURES, click, focused, follow_link, screen_of, until, wait_for

REPLAY = "replay=" + "".join(next((FIXTURES / "replays").glob("*sprint*")).read_text().split())


def back(page):
    """Returns the screen, once the page is ready for another Back."""
    page.evaluate(
        "() => new Promise((done) => { addEventListener('popstate', done, { once: true }); history.back(); })"
    )
    return until(page, "s.screen === 'menu' || history.state === 'second'")["screen"]


def reload(page):
    page.reload()
    page.evaluate("async () => { await blockdrop.ready; }")


def test_back_steps_through_the_screens_and_leaves_only_from_the_menu(open_game):
    page = open_game()
    click(page, "#train", "#spins", "button.entry")
    wait_for(page, "drill")
    entries = page.evaluate("history.length")
    assert [back(page), back(page)] == ["drills", "train"]
    assert focused(page) == "spins"
    assert page.evaluate("history.length") == entries, "Chrome skips a page that adds an entry after Back"
    assert back(page) == "menu"

    click(page, "#play")
    assert back(page) == "paused"
    assert back(page) == "menu"
    click(page, "#records", "#back")
    page.evaluate("setTimeout(() => history.back(), 100)")
    page.wait_for_url("about:blank")


def test_a_reload_gives_a_linked_replay_again_until_it_is_left(open_game):
    page = open_game(REPLAY)
    wait_for(page, "replay")
    reload(page)
    wait_for(page, "replay")
    assert back(page) == "menu"
    page.evaluate("history.forward()")
    until(page, "history.state === 'second'")
    assert (screen_of(page), page.evaluate("location.hash")) == ("menu", "")

    follow_link(page, REPLAY)
    wait_for(page, "replay")
    assert (back(page), page.evaluate("location.hash")) == ("menu", "")


def test_with_no_page_before_it_the_menu_leaves_back_to_the_system(open_game):
    page = open_game()
    page.context.new_cdp_session(page).send("Page.resetNavigationHistory")
    click(page, "#records", "#back")
    until(page, "history.state === 'first'")
    click(page, "#settings")
    assert back(page) == "menu"


def test_a_page_served_over_https_links_to_itself(browser, site):
    address = "https://localhost/games/drop.html"
    built_for = re.search(r'siteUrl:"(.*?)"', (site / "index.html").read_text("utf-8"))[1]
    with browser.new_context() as context:
        context.route("**/*", lambda route: route.abort())  # so nothing reaches a socket
        context.route(f"{address}*", lambda route: route.fulfill(path=site / "index.html"))
        context.add_init_script("navigator.clipboard.writeText = async (text) => { window.copied = text; };")
        page = context.new_page()
        page.goto(f"{address}?fbclid=AbC123")
        page.evaluate("async () => { await blockdrop.ready; }")
        click(page, "#mode-custom", "#custom-set-up", "text=Copy a link")
        assert page.evaluate("copied").partition("#")[0] == (built_for or address)
