"""Whole games on a page whose clock is held, further tabs, and waiting for a game to be stored."""

from tests.browser.driving import COUNTDOWN_MS, click, press, run, see_results, stack_up, until


def another_tab(page):
    tab = page.context.new_page()
    tab.goto(page.url.partition("#")[0])
    tab.evaluate("async () => { await blockdrop.ready; }")
    return tab


def lose_a_game(page, *first_keys):
    """From the menu, and back to it. Returns the score as it is written."""
    click(page, "#play")
    run(page, COUNTDOWN_MS, 500)
    press(page, *first_keys)
    score = stack_up(page)["score"]
    see_results(page)
    click(page, "#menu")
    return f"{score:,}"


def top_ten(page):
    click(page, "#records")
    results = page.locator("button.entry strong").all_text_contents()
    click(page, "#back")
    return sorted(results)


def until_moved(page):
    """Until no finished game is left in the small store."""
    until(page, "!Object.keys(localStorage).some((key) => /^blockdrop:(game|replay):/.test(key))")
