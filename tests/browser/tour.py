"""A walk through every screen, by the same controls that a player uses."""

import json
from pathlib import Path

from blockdrop.fumen import Page, encode
from blockdrop.modes import MODES
from tests.app.features.practice.samples import FUMEN
from tests.app.features.stages.samples import LONG_PACK
from tests.browser.driving import follow_link, open_text, screen_of, state, top_out, until, wait_for
from tests.browser.one_relay import guard
from tests.browser.visits import another_tab
from tests.support.browser_storage import BrowserStorage, Tab
from tests.support.challenges import link_of
from tests.support.own_bots import LOWEST
from tests.support.servers import Relay
from tests.support.stacker import played
from tests.support.tetrio_files import match_of, rounds_of
from tests.support.ways import PASSING_SCREENS, samples, screens_in_the_source, ways_to
from tools.instruments import STOP_FRAMES

REPLAYS = Path(__file__).parents[1] / "fixtures" / "replays"
OPENER = encode([Page(["OO........", "OOIIII...."])])
ROOM_FOR_TWO = {"width": 640, "height": 600}
BROWSERS_BACK = """() => new Promise((done) => {
    addEventListener("popstate", () => setTimeout(done, 50), { once: true });
    history.back();
})"""
LONGEST_NAME = "W" * 30
MANY_QUEUES = "*p7,*p4"  # too many to be counted while a test looks on


def leave_games_unfinished(page):
    """Two, as if in another tab."""
    tab = Tab(BrowserStorage())
    for mode in ("marathon", "versus"):
        tab.autosaves.save(played(mode=mode, seed=len(mode), pieces=12))
    page.evaluate(
        """(items) => {
            Object.assign(localStorage, items);
            dispatchEvent(new StorageEvent("storage"));
        }""",
        tab.storage.items,
    )


def tour(page, *, touch=False):
    """Yields the name of each stop, with the page standing there. It starts and ends on the menu."""

    def use(*selectors):
        for selector in selectors:
            control = page.locator(f"{selector} >> visible=true").first
            control.tap() if touch else control.click()

    def visit(selector, screen):
        use(selector)
        wait_for(page, screen)
        return screen

    unseen = screens_in_the_source() - PASSING_SCREENS
    for stop in _planned_stops(page, use, visit):
        unseen.discard(screen_of(page))
        yield stop
    for screen, way in ways_to(unseen).items():
        for step in way:
            take_step(page, step, use)
            wait_for(page, step.screen)
        yield screen
        _back_to_the_menu(page)
    for walk in samples("WALKS"):
        for step in walk:
            use(f"#{step}") if isinstance(step, str) else page.fill(f"#{step[0]}", step[1])
        yield f"after-{walk[-1]}"
        _back_to_the_menu(page)


def _back_to_the_menu(page):
    while screen_of(page) != "menu":
        page.evaluate(BROWSERS_BACK)


def take_step(page, step, use):
    if step.kind == "button":
        use(f"#{step.value}")
    elif step.kind == "link":
        page.evaluate("(fragment) => { location.hash = fragment; }", step.value)
    else:
        open_text(page, step.value)


def _planned_stops(page, use, visit):
    """Those that are worth seeing in a certain state, or that no button leads to."""
    yield "menu"
    use("#mode-custom")
    yield visit("#custom-set-up", "own_rules")
    page.fill("#name", LONGEST_NAME)
    use("#goal-rows", "#keep")
    yield "kept-rules"
    use("#back")
    yield "menu-with-kept-rules"
    use("#mode-versus")
    yield visit("#versus-set-up", "match_setup")  # `ways_to` would find it last of all, after a long search
    use("#back", "#mode-marathon")

    yield visit("#settings", "settings")
    for name in ("handling", "controls", "touch", "look", "figures", "sound", "language", "about"):
        yield visit(f"#{name}", name)
        use("#back")
    use("#back")

    yield visit("#train", "train")
    yield visit("#lessons", "lessons")
    visit("#lesson-tuck", "playing")
    use("[data-action=hint]")
    yield "lesson-hint"
    page.keyboard.press("Escape")
    use("#quit-to-menu", "#back")
    yield from _through_the_drills(page, use, visit)
    use("#finesse")
    for key in ("ArrowLeft", "ArrowRight", "ArrowLeft", "ArrowRight", "ArrowLeft", "ArrowRight", "Space"):
        page.keyboard.press(key)
    yield screen_of(page)
    use("#back")
    yield visit("#practice", "practice")
    use("#paint")
    yield "paint"
    use("#paint")
    yield visit("#menu", "practice_menu")
    page.fill("#queue", MANY_QUEUES)
    yield visit("#odds", "working")
    use("#cancel")
    visit("#kept-positions", "kept_positions")
    page.fill("#name", LONGEST_NAME)
    use("#keep")
    yield "kept_positions"
    use("#back", "#leave")
    yield visit("#open-a-fumen", "import")
    page.fill("textarea", "not a replay")
    use("#open")
    page.wait_for_selector(".problem")
    yield "refusal"
    page.fill("textarea", FUMEN)
    yield visit("#open", "fumen")
    use("#back", "#back")
    yield from _through_the_workshop(page, use, visit)
    use("#back")
    yield from _through_the_stages(page, use, visit)

    # Time stands still at these stops, however long they are looked at.
    page.evaluate(STOP_FRAMES)
    yield visit("#play", "countdown")
    page.evaluate("clock.startFrames()")
    wait_for(page, "playing")
    page.keyboard.press("Space")
    page.evaluate(STOP_FRAMES)
    yield "playing"
    page.evaluate("clock.startFrames()")
    page.evaluate("dispatchEvent(new Event('blur'))")
    yield screen_of(page)
    use("#resume")
    top_out(page)
    yield "results"
    use("#all-the-figures")
    yield "results-with-all-the-figures"
    yield visit("#picture", "picture")
    use("#back")
    visit("#review", "review")
    page.wait_for_selector(".review .chart")
    yield "review"
    use("#back")
    yield visit("#challenge", "send_challenge")
    use("#back")
    yield visit("#share", "share")
    use("#back", "#menu")

    visit("#todays-twist", "playing")
    top_out(page)
    yield visit("#today", "today")
    use("#back", "#play-again")
    wait_for(page, "playing")
    top_out(page)
    use("#menu")
    yield visit("#my-progress", "progress")
    use("#back")

    yield visit("#records", "records")
    use("#list-recent")
    yield "recent"
    visit("button.entry", "results")
    yield "stored-results"
    yield visit("#delete", "question")
    use("#keep-it", "#back")
    yield visit("#storage", "storage")
    use("#export-a-backup")
    page.wait_for_selector("#unsaved")
    yield "file-on-offer"
    use("#back", "#back")

    yield from _with_friends(page, use, visit)
    with Relay() as relay:
        yield from _through_a_room(page, use, visit, relay)
    yield from _through_a_battle(page, use, visit)

    leave_games_unfinished(page)
    page.wait_for_selector("#more-unfinished")
    yield "menu-with-unfinished-games"
    yield visit("#more-unfinished", "unfinished")
    use("#back")

    open_text(page, next(REPLAYS.glob("*versus*")).read_text())
    wait_for(page, "replay")
    page.locator("#position").fill("150")
    yield "replay"
    visit("#results", "results")
    page.wait_for_selector("#moment")
    yield "match-results"
    use("#round-1")
    page.press("#moment", "ArrowRight")
    yield "round-results"
    use("#back")
    use("#back")
    yield from _through_an_import(page, use, visit)
    yield from _through_a_sprint(page, use, visit)


def _through_an_import(page, use, visit):
    match = match_of(*rounds_of(3, 14), names=(LONGEST_NAME, "Zoë"))
    match["replay"]["rounds"][1][0]["replay"]["results"]["stats"]["lines"] = 99
    match["replay"]["rounds"][2][0]["replay"]["options"]["kickset"] = LONGEST_NAME
    open_text(page, json.dumps(match), "match.ttrm")
    wait_for(page, "question")
    yield visit("#i-am-0", "imported_match")
    use("#review")
    page.wait_for_selector(".mistake")
    use("#back", "#back", "#records")
    yield visit("#tetrio-games", "imported_games")
    use("#back", "#back", "#train")
    yield visit("#your-mistakes", "deck")
    visit("#start", "mistake")
    page.keyboard.press("Space")
    page.wait_for_selector("#onward")
    yield "mistake"
    use("#back", "#back", "#back")


def _through_a_sprint(page, use, visit):
    open_text(page, (REPLAYS / "modern-sprint.blockdrop").read_text())
    wait_for(page, "replay")
    visit("#results", "results")
    yield "sprint-results"
    visit("#review", "review")
    yield "review-of-speed"
    use("#restart-on-fault")
    visit("[id^=fault-]", "replay")
    page.wait_for_selector(".shorter .key")
    yield "replay-at-a-fault"
    follow_link(page, "mode=sprint")
    wait_for(page, "playing")
    while not page.locator(".fault-note").count():
        for key in ("ArrowLeft", "ArrowRight", "Space"):
            page.keyboard.press(key, delay=30)
    page.evaluate(STOP_FRAMES)
    yield "restarted-for-a-fault"
    page.evaluate("clock.startFrames()")
    page.evaluate("dispatchEvent(new Event('blur'))")
    yield "sprint-paused"
    use("#restart-on-fault", "#quit-to-menu")


def through_the_modes(page):
    """Each has words of its own, on the menu and beside the well. It starts on the menu."""
    page.evaluate(STOP_FRAMES)
    for key in MODES:
        page.click(f"#mode-{key}")
        yield f"menu-of-{key}"
    for key in MODES:
        follow_link(page, f"mode={key}")
        yield key


def _through_the_drills(page, use, visit):
    visit("#drill-daily", "drill")
    yield "daily-puzzle"
    page.keyboard.press("Escape")
    yield screen_of(page)
    use("#leave")
    yield visit("#spins", "drills")
    use("#back")
    visit("#openers", "openers")
    yield visit("#add-an-opener", "add_opener")
    page.fill("textarea", OPENER)
    page.fill("#name", LONGEST_NAME)
    yield visit("#add", "openers")
    yield visit("#drill-single-double-pc", "drill")
    for key in ("ArrowUp", "Space"):  # no piece of this opener stands upright in the middle
        page.keyboard.press(key)
    until(page, "document.activeElement.id === 'retry'")
    yield "drill-missed"
    use("#back", "#back")


def _through_the_workshop(page, use, visit):
    visit("#workshop", "workshop")
    page.wait_for_selector("#code")
    yield "workshop"
    use("#guide-1", "#take-the-step")
    yield "workshop-with-a-step"
    visit("#bots", "own_bots")
    page.fill("#name", LONGEST_NAME)
    use("#copy-the-bot")
    yield "own_bots"
    use("#back", "#guide-reference")
    page.fill("#code", "print('Hello')\n" + LOWEST)
    use("#trial")
    page.wait_for_selector(".trial")
    yield "workshop-with-a-trial"
    use("#guide-1", "#rival-bot")
    visit("#run", "bot_run")
    use("#pause")
    yield "bot_run"
    use("#stop")
    page.fill("#code", "def choose(game):\n    return bytes(10**9)")  # an error with no words of Python's
    use("#run")
    page.wait_for_selector(".report.fault")
    yield "workshop-with-a-fault"
    visit("#kind-mode", "mode_workshop")
    use("#guide-examples")
    yield "mode_workshop"
    use("#example-1", "#guide-reference")
    yield "mode-reference"
    yield visit("#modes", "own_modes")
    use("#back")
    visit("#run", "countdown")
    page.wait_for_selector(".said p:not(:empty)")
    page.evaluate(STOP_FRAMES)
    yield "own-mode"
    page.evaluate("clock.startFrames()")
    page.keyboard.press("Escape")
    use("#quit-to-menu", "#kind-bot", "#back")


def _through_the_stages(page, use, visit):
    yield visit("#journey", "journey")
    visit("#own-stages", "packs")
    yield visit("#make-a-stage", "stage_editor")
    visit("#set-up", "stage_settings")
    page.fill("#name", LONGEST_NAME)
    use("#stars-seconds", "#more")
    yield "stage_settings"
    use("#back", "#back")
    yield visit("#share", "share_pack")
    use("#back", "#back")
    open_text(page, LONG_PACK, "long.toml")
    wait_for(page, "pack")
    yield "pack"
    yield visit("#play", "stage_card")
    visit("#play", "playing")
    page.keyboard.press("Space")
    wait_for(page, "stage_verdict")
    yield "stage_verdict"
    yield visit("#onward", "receipt")
    use("#back")
    visit("#share", "share_pack")
    yield "pack-to-send"
    use("#back", "#back")
    yield "packs"
    use("#back", "#back")


def _through_a_battle(page, use, visit):
    follow_link(page, "mode=battle&players=8&rules=modern&strength=1")
    wait_for(page, "playing")
    page.evaluate(STOP_FRAMES)
    yield "battle"
    page.evaluate("clock.startFrames()")
    page.evaluate("dispatchEvent(new Event('blur'))")
    yield "battle-paused"
    use("#aim-attackers", "#resume")
    while until(page, "s.status !== 'playing' || (s.screen === 'playing' && s.piece)")["status"] == "playing":
        page.keyboard.press("Space")
    page.wait_for_selector("#skip")
    page.evaluate(STOP_FRAMES)
    yield "battle-watched"
    page.evaluate("clock.startFrames()")
    page.evaluate("dispatchEvent(new Event('blur'))")
    use("#quit-to-menu")
    visit("#records", "records")
    use("#list-recent")
    visit("button.entry", "results")
    page.wait_for_selector(".places")
    yield "battle-results"
    visit("#replay", "replay")
    page.locator("#position").fill("500")
    yield "battle-replay"
    use("#back", "#back", "#back")


def _through_a_room(page, use, visit, relay):
    use("#friends")
    yield visit("#play-online", "online")
    yield visit("#servers", "servers")
    use("#back", "#back", "#back")

    page.context.set_offline(False)
    guest = another_tab(page)
    for each in (page, guest):
        each.evaluate(guard(relay.url))
    follow_link(page, f"room=new&relay={relay.url}")
    page.fill("#your-name", LONGEST_NAME)
    use("#create-room")
    page.wait_for_selector("qr-code")
    yield "room-alone"
    follow_link(guest, state(page)["room"]["invitation"])
    guest.click("#join")
    visit("#member-1", "member")
    use(".stepper button")  # one round wins the match
    yield "member"
    use("#done")
    visit("#set-up", "room_setup")
    use("#game-sprint")
    yield "room_setup"
    use("#game-versus", "#wins-1", "#lock", "#done", "#add-bot", "#ready")
    if page.is_visible("#invite"):
        use("#invite")
    guest.click("#react-1")
    page.wait_for_selector(".bubble")
    yield "room"
    use("#remove-bot-0")
    guest.click("#ready")
    for each in (page, guest):  # the guest's countdown ends later, by however long the host's word took
        wait_for(each, "playing")
    page.keyboard.press("Escape")
    yield "match_menu"
    top_out(guest)
    wait_for(page, "results")
    yield "room-results"
    use("#to-the-room", "#back", "#leave")
    guest.close()
    relay.kill()
    use("#create-room")
    page.wait_for_selector(".outside .note")
    yield "no-relay"
    use("#back", "#back")

    open_text(page, (REPLAYS.parent / "rooms-3" / "fight-of-four.blockdrop").read_text())
    wait_for(page, "replay")
    visit("#results", "results")
    yield "results-of-four"
    use("#back", "#back")


def _with_friends(page, use, visit):
    open_text(page, link_of(LONGEST_NAME))
    wait_for(page, "challenge")
    yield "challenge"
    visit("#accept", "playing")
    page.evaluate(STOP_FRAMES)
    yield "race"
    page.evaluate("clock.startFrames()")
    page.evaluate("dispatchEvent(new Event('blur'))")
    use("#resume")
    top_out(page)
    yield "race-results"
    use("#menu")
    yield visit("#friends", "friends")
    visit("#challenge-0", "challenge")
    yield "challenge-raced"
    use("#back")
    yield visit("#two-players", "two_players")

    size = page.viewport_size
    page.set_viewport_size(ROOM_FOR_TWO)
    page.fill("#name-1", LONGEST_NAME)
    use("#rules-modern", ".seat + .seat .stepper button")  # the first to one round wins
    yield "set-up-for-two"
    yield visit("#controls-1", "controls")
    use("#back")
    page.evaluate(STOP_FRAMES)
    yield visit("#play", "countdown")
    page.evaluate("clock.startFrames()")
    page.evaluate("dispatchEvent(new Event('blur'))")
    page.set_viewport_size(size)
    yield "paused-for-two"
    page.set_viewport_size(ROOM_FOR_TWO)
    page.wait_for_selector(".kindly", state="detached")
    use("#resume")
    while until(page, "s.status !== 'playing' || (s.screen === 'playing' && s.piece)")["status"] == "playing":
        page.keyboard.press("KeyW")
    page.set_viewport_size(size)
    wait_for(page, "results")
    yield "match-results"
    yield visit("#review", "review")
    use("#back", "#menu")
