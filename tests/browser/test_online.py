"""Whole matches between real browsers, through real relays and a real TURN server on loopback.

Each ends by a quick top-out. No clock is held, so every step waits for what it needs to see.
"""

import json
import os
import re
import shutil

import pytest

from blockdrop.online import packets
from blockdrop.replay.codec import decode
from tests.browser import engines
from tests.browser.driving import state, until, wait_for
from tests.browser.stores import stored
from tests.browser.visits import until_moved
from tests.support.servers import Classroom, Relay, Turn
from tests.support.site_server import SiteServer
from tools.browser import LAN_HOST
from tools.instruments import instruments

pytest.importorskip("nostr_relay")

PHONE = {"viewport": {"width": 375, "height": 667}, "is_mobile": True, "has_touch": True}
WATCH_LINKS = instruments("links")
NO_WEBRTC = "delete window.RTCPeerConnection; delete window.webkitRTCPeerConnection;"


@pytest.fixture
def device(open_game):
    """Opens the game in a profile of its own. `page.sockets` lists the WebSockets that it has opened."""

    def device(fragment="", init_script=WATCH_LINKS, **options):
        page = open_game(fragment, wait=False, init_script=init_script, offline=False, **options)
        page.sockets = []
        page.on("websocket", lambda socket: page.sockets.append(socket.url.rstrip("/")))
        page.wait_for_load_state()
        page.evaluate("async () => { await blockdrop.ready; }")
        return page

    return device


@pytest.fixture
def turn():
    if not shutil.which(Turn.PROGRAM):
        (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)("TURN is not tested: install coturn")
    with Turn() as turn:
        yield turn


def new_room_on(*relays):
    return "room=new" + "".join(f"&relay={each.url}" for each in relays)


def create(host):
    """A fight of one round. Returns the room, as `state()` has it."""
    for button in ("#create-room", "#set-up", "#wins-1", "#done"):
        host.click(button)
    return wait_for(host, "room")["room"]


def until_met(*pages, direct):
    """`direct` is how many direct links each has."""
    for page, count in zip(pages, direct, strict=True):
        until(page, f"s.room?.phase === 'in' && s.room.members.length === {len(pages)}")
        until(page, f"s.room.members.filter((each) => each.is_direct).length === {count}")


def start_the_match(*pages):
    for page in pages:
        page.click("#ready")
    for page in pages:
        wait_for(page, "playing")


def drop(page):
    """By the keyboard, or on a phone by its button. Returns the state at the next piece, or once out."""
    pieces = state(page)["pieces"]
    if getattr(page, "viewport_size", None) == PHONE["viewport"]:
        page.tap("[data-action=hard_drop]")
    else:
        getattr(page, "keyboard", page).press("Space")  # Selenium's window is its own keyboard
    return until(page, f"s.pieces > {pieces} && s.piece || s.target === null")


def drop_in_sight_of(page, *rivals):
    """Until each of the rivals shows the well as its own device does."""
    well = drop(page)
    board = json.dumps("".join(well["board"]))
    for rival in rivals:
        until(rival, f"s.opponents.some((o) => o.seat === {well['seat']} && o.board.join('') === {board})")


def top_out(page):
    while drop(page)["piece"]:
        pass


def assert_won_by(winner, *others):
    """Every device has stored the same logs, and names the same winner."""
    pages = [winner, *others]
    results = [wait_for(page, "results") for page in pages]
    assert [each["status"] for each in results] == ["won"] + ["lost"] * len(others)
    for result in results:
        firsts = [well["seat"] for well in (result, *result["opponents"]) if well["place"] == 1]
        assert firsts == [results[0]["seat"]]
    replays = []
    for page in pages:
        until_moved(page)
        (code,) = [text for key, text in stored(page).items() if key.startswith("replay:")]
        replays.append(decode(code))
    assert [each.setup.room_seat for each in replays] == [each["seat"] for each in results]
    assert all(each.logs == replays[0].logs for each in replays)
    assert all(any(each.kind == "press" for each in log) for log in replays[0].logs)


def test_a_file_in_chromium_plays_a_hosted_page_in_a_hidden_firefox_after_the_relay_has_died(
    device, site, request
):
    with Relay() as relay, SiteServer(site) as server, engines.window_of("firefox", request) as firefox:
        chromium = device(new_room_on(relay))
        firefox.goto(f"{server.url}#{create(chromium)['invitation'].removeprefix('#')}")
        wait_for(firefox, "online")
        firefox.click("#join")
        until_met(chromium, firefox, direct=[1, 1])
        start_the_match(firefox, chromium)
        relay.kill()
        drop_in_sight_of(firefox, chromium)
        drop_in_sight_of(chromium, firefox)
        firefox.evaluate(
            "addEventListener('visibilitychange', () => { window.wasHidden ||= document.hidden; })"
        )
        with firefox.hidden():
            top_out(chromium)
            wait_for(chromium, "results")  # which takes the hidden tab's word that it was still standing
        assert firefox.evaluate("wasHidden")
        assert_won_by(firefox, chromium)


def test_with_no_webrtc_a_match_outlives_one_of_two_relays_and_a_reload(device, relay):
    with Relay() as doomed:
        host = device(new_room_on(doomed, relay), NO_WEBRTC)
        guest = device(create(host)["invitation"], NO_WEBRTC)
        guest.click("#join")
        until_met(host, guest, direct=[0, 0])
        start_the_match(host, guest)
        drop_in_sight_of(guest, host)
        assert set(guest.sockets) == {doomed.url, relay.url}
    drop_in_sight_of(host, guest)
    before = state(guest)
    guest.reload()
    after = wait_for(guest, "playing")
    assert (after["seat"], after["board"]) == (before["seat"], before["board"])
    drop_in_sight_of(guest, host)
    top_out(host)
    assert_won_by(guest, host)


def test_two_link_through_turn_while_a_third_keeps_to_the_relay(device, relay, turn):
    def behind_a_firewall(fragment):
        page = device(fragment, instruments("links", "python_probe") + "links.policy = 'relay';")
        page.click("#servers")
        for name, value in {"address": turn.url, "user": turn.username, "password": turn.credential}.items():
            page.fill(f"#turn-{name}", value)
        page.click("#back")
        return page

    host = behind_a_firewall(new_room_on(relay))
    host.evaluate("probe.timings = []")
    invitation = create(host)["invitation"]
    friend, shy = behind_a_firewall(invitation), device(invitation)
    shy.click("#relay-only")
    for page in (friend, shy):
        assert (page.sockets, page.evaluate("links.made.length")) == ([], 0)
        page.click("#join")
    until_met(host, friend, shy, direct=[1, 1, 0])
    (shy_id,) = [each["id"] for each in state(shy)["room"]["members"] if each["is_you"]]
    start_the_match(host, friend, shy)
    drop_in_sight_of(shy, host, friend)
    top_out(host)
    top_out(friend)
    assert_won_by(shy, host, friend)

    for description in ("localDescription", "remoteDescription"):
        sdp = host.evaluate(f"links.made.at(-1).{description}.sdp")
        assert set(re.findall(r" typ (\w+)", sdp)) == {"relay"}
    assert (shy.sockets, shy.evaluate("links.made.length")) == ([relay.url], 0)
    events = host.evaluate("probe.timings.filter(([kind]) => kind === 'room').map(([, news]) => news)")
    about_shy = [item for news in events for item in json.loads(news) if item[1] == shy_id]
    assert {item[0] for item in about_shy} == {"heard"}
    assert not any(packets.read(text).signals or "127.0.0.1" in text for _, _, text, _ in about_shy)


def test_a_class_plays_over_plain_http_and_a_phone_that_freezes_catches_up(device, site):
    with Classroom(site) as classroom:
        address = f"{LAN_HOST}:{classroom.port}"
        teacher, phone = device(url=f"http://{address}/"), device(url=f"http://{address}/", **PHONE)
        for page in (teacher, phone):
            assert not page.evaluate("isSecureContext")
            page.click("#friends")
            page.click("#play-online")
            assert (page.sockets, page.evaluate("links.made.length")) == ([], 0)
        phone.fill("#room-code", create(teacher)["code"].lower())
        phone.tap("#join")
        until_met(teacher, phone, direct=[1, 1])
        start_the_match(teacher, phone)
        drop_in_sight_of(phone, teacher)

        devtools = phone.context.new_cdp_session(phone)
        devtools.send("Debugger.enable")
        devtools.send("Debugger.pause")
        until(teacher, "s.room.members.some((each) => each.status === 'away')")
        drop(teacher)
        devtools.send("Debugger.disable")
        drop_in_sight_of(teacher, phone)

        top_out(phone)
        assert_won_by(teacher, phone)
        for page in (teacher, phone):
            assert set(page.sockets) == {f"ws://{address}"}
            assert page.evaluate("links.made.flatMap((each) => each.getConfiguration().iceServers)") == []


def test_a_packet_that_would_overflow_the_browsers_stack_costs_only_its_sender(device, relay):
    host = device(new_room_on(relay))
    guest = device(create(host)["invitation"])
    guest.click("#join")
    until_met(host, guest, direct=[1, 1])
    guest.evaluate(
        """() => {
            const { send } = RTCDataChannel.prototype;
            RTCDataChannel.prototype.send = function () { send.call(this, "0" + "[".repeat(31000)); };
        }"""
    )
    until(host, "s.screen === 'room' && s.room.members.length === 1")
    guest.get_by_role("heading", name="The host has removed you").wait_for()
