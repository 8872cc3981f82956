"""The room's screens, on several visits that share a simulated network."""

import json

import pytest

from tests.app.features.online.samples import INVITATION, NEW_ROOM
from tests.support.network import RELAY, Device, Network, OnlineVisit, Weather
from tests.support.visit import Visit


def hosting(name="Ann", network=None, **facts):
    visit = OnlineVisit(network or Network(step_ms=50), NEW_ROOM, **facts)
    return visit.type("your-name", name).use("create-room").wait(200)


def joining(host, name="Bob", **facts):
    visit = OnlineVisit(host.network, host.state["room"]["invitation"], **facts)
    return visit.type("your-name", name).use("join").wait(3000)


def ids(visit):
    return {each.get("id") for each in visit.attributes()}


def members(visit, key="name"):
    return [each[key] for each in visit.state["room"]["members"]]


def spoken(visit):
    return " ".join(text for (text,) in visit.sent("announce"))


def hear(visit, *news):
    visit.send("room", json.dumps(news), visit.now)
    return visit


def lose_a_match(loser, *others):
    for each in (loser, *others):
        each.wait_for("playing", 10_000)
    loser.top_out()
    for each in others:
        each.wait_for("results", 10_000)


@pytest.fixture
def pair():
    host = hosting()
    return host, joining(host)


@pytest.mark.parametrize(
    ("facts", "site"),
    [
        ({}, ""),
        ({"lan_url": "http://192.0.2.7:8000/"}, "http://192.0.2.7:8000/"),
        ({"site_url": "https://games.example/"}, "https://games.example/"),
        ({"site_url": "https://games.example/", "relay": "ws://192.0.2.7:8000"}, "http://192.0.2.7:8000/"),
    ],
)
def test_what_is_copied_shared_and_drawn_lets_a_friend_in(facts, site):
    host = hosting(shares=True, **facts).use("copy", "send")
    link = f"{site}#{host.state['room']['invitation']}"
    drawn = [each["text"] for each in host.attributes() if "text" in each]
    assert [host.kept["copy"], host.kept["share"], *drawn] == [link] * 3
    guest = OnlineVisit(host.network)
    guest.send("opened", link)
    guest.use("join").wait(3000)
    assert members(host, "id") == members(guest, "id") == [host.port.id, guest.port.id]


def test_the_invitation_folds_away_once_someone_has_come_unless_the_window_is_large():
    host = hosting()
    assert host.kept["screen"]["focus"] == "copy"
    guest = joining(host, width=375, height=667)
    assert ("copy" in ids(host), "copy" in ids(guest)) == (True, False)
    assert host.kept["screen"]["focus"] == "ready"
    assert "copy" in ids(guest.use("invite"))
    assert guest.kept["screen"]["focus"] == "invite"
    assert "Bob has joined" in spoken(host)
    assert spoken(guest) == ""


def test_people_with_no_name_or_the_same_one_are_told_apart():
    host = hosting("Ann")
    joining(host, "ann")
    joining(host, "").app.screen.party.room.set_name("")
    nameless = joining(host, "")
    assert members(host)[3].startswith("Player ")
    assert all(each in host.text() for each in ("Ann", "ann (2)", "Player 3", members(host)[3]))
    nameless.use("member-3").type("your-name", "<b>Cy</b>").wait(1000)
    assert "<b>Cy</b>" in host.text()


def test_only_the_host_sets_up_and_the_guests_see_it(pair):
    host, guest = pair
    host.use("set-up").use("game", value="sprint").use("rules", value="league").use("rows", value=20)
    host.use("wins", value=3).use("done", "add-bot").use("bot-0", value=4)
    host.use("member-1").use("speed", value=200).use("done").wait(1000)
    assert all(
        each in guest.text() for each in ("Race", "League · 20 rows · First to 3", "Dynamo", "Speed: 2×")
    )
    assert not ids(guest) & {"set-up", "add-bot", "bot-0", "member-0"}
    assert "speed" not in ids(guest.use("member-1"))
    assert "Dynamo" not in host.use("remove-bot-0").text()


def test_a_match_starts_when_all_are_ready_and_a_rematch_is_one_tap_each(pair):
    host, guest = pair
    host.use("set-up").use("wins", value=1).use("done", "ready").wait(1000)
    assert "Waiting for Bob" in host.text()
    guest.use("ready")
    lose_a_match(guest, host)
    assert host.kept["screen"]["focus"] == "rematch"
    guest.use("react-1", "rematch").wait(1000)
    assert "Good game!" in host.text()
    assert "Bob is ready" in spoken(host)
    host.use("rematch")
    lose_a_match(guest, host)
    assert members(guest.use("to-the-room").wait(1000), "wins") == [2, 0]
    assert "Matches won 2" in guest.text()


def test_start_now_leaves_out_whoever_is_not_ready_and_they_play_the_next(pair):
    host, guest = pair
    slow = joining(host, "Cy")
    host.use("set-up").use("wins", value=1).use("done").wait(200)
    assert "start-now" not in ids(host)
    guest.use("ready")
    host.use("ready").wait(1000).use("start-now")
    lose_a_match(guest, host)
    assert "Play next" in slow.wait_for("results", 10_000).text()
    assert members(slow.use("rematch", "to-the-room"), "status")[2] == "ready"


def test_a_well_that_went_astray_is_named_in_the_results(pair):
    host, guest = pair
    host.use("set-up").use("wins", value=1).use("done", "ready").wait(200)
    guest.use("ready")
    host.wait_for("playing", 10_000).app.screen.recording.astray.add(1)
    lose_a_match(guest, host)
    assert "may differ from the others': Bob." in host.text()
    assert "may differ" not in guest.text()


def test_one_who_just_watches_holds_nobody_up(pair):
    host, guest = pair
    guest.use("watching").wait(1000)
    assert members(host, "status") == ["not_ready", "watching"]
    assert "It takes two" in host.text()
    host.use("add-bot", "ready").wait_for("playing", 10_000)


def test_leaving_asks_first_only_if_others_are_there(pair):
    host, guest = pair
    assert host.tap("Escape").screen == "question"
    assert host.use("stay").screen == "room"
    host.use("back", "leave").wait(4000)
    assert (host.screen, len(host.sent("room_close")), len(host.sent("forget_link"))) == ("online", 1, 1)
    assert "Ann has left" in spoken(guest)
    assert "The host is now Bob" in spoken(guest)
    assert guest.use("back").screen == "online"


def test_a_reload_goes_back_in_with_no_question(pair):
    host, guest = pair
    again = guest.reloaded().wait(3000)
    assert (again.screen, members(again), members(host)) == ("room", ["Ann", "Bob"], ["Ann", "Bob"])


def test_the_rooms_own_link_changes_nothing_and_another_waits_at_the_door(pair):
    _host, guest = pair
    guest.send("link", guest.state["room"]["invitation"])
    assert guest.screen == "room"
    guest.send("link", INVITATION)
    assert (guest.screen, len(guest.sent("room_open"))) == ("online", 1)
    guest.messages.clear()
    assert members(guest.use("back")) == ["Ann", "Bob"]
    assert (guest.sent("show_link"), guest.sent("forget_link")) == ([[guest.state["room"]["invitation"]]], [])


def test_a_delay_that_wavers_leaves_the_screen_alone():
    host = hosting(network=Network(Weather(delay_ms=100, jitter_ms=30), step_ms=10))
    joining(host).wait(5000)
    drawn = len(host.sent("screen"))
    delays = {members(host.wait(500), "delay_ms")[1] for _ in range(20)}
    assert len(delays) > 1
    assert len(host.sent("screen")) == drawn
    assert "0 ms" in host.text()


def test_a_locked_room_can_be_tried_again():
    host = hosting().use("set-up", "lock", "done")
    guest = joining(host)
    assert "The room is locked" in guest.text()
    assert guest.kept["screen"]["focus"] == "try-again"
    host.use("set-up", "lock", "done")
    assert members(guest.use("try-again").wait(3000)) == ["Ann", "Bob"]
    assert guest.kept["screen"]["focus"] == "ready"


def test_one_who_is_removed_is_told(pair):
    host, guest = pair
    guest.use("member-1")
    host.use("member-1", "remove", "remove-them").wait(3000)
    assert (host.screen, members(host)) == ("room", ["Ann"])
    assert "The host has removed you" in guest.text()


def test_a_knock_goes_on_until_a_sleeping_host_wakes():
    host = hosting()
    host.is_asleep = True
    guest = joining(host)
    assert "Knocking…" in guest.text()
    assert "Nobody answers yet" in guest.wait(4000).text()
    host.is_asleep = False
    assert members(guest.wait(3000)) == ["Ann", "Bob"]


@pytest.mark.parametrize(
    ("news", "said"),
    [
        (["relay", RELAY, "down"], "No relay answers"),
        (["relay", RELAY, "refusing"], "date and time"),
        (["relay", RELAY, "insecure"], "ws://"),
        (["failed"], "Reload the page"),
    ],
)
def test_a_failure_to_connect_says_what_to_try_and_stays_through_the_next_attempt(news, said):
    visit = hear(Visit(NEW_ROOM).use("create-room"), ["opened", "a" * 64, "secret"])
    assert "Connecting…" in visit.text()
    assert said in hear(visit, news).text()
    assert said in hear(visit, ["relay", RELAY, "connecting"]).text()


def test_a_relay_that_never_says_anything_is_given_up_on():
    assert "No relay answers" in hear(Visit(NEW_ROOM).use("create-room").wait(7000)).text()


def test_a_lost_relay_and_a_lost_connection_are_told_apart(pair):
    _host, guest = pair
    guest.port.set_relay_up(False)
    assert "You can play on" in guest.wait(1000).text()
    guest.port.side = 1
    assert "kept for 30 seconds" in guest.wait(6000).text()
    guest.port.side = 0
    guest.port.set_relay_up(True)
    assert "Connection lost" not in guest.wait(3000).text()


def test_a_late_arrival_can_leave_the_match_and_watch_it_again(pair):
    host, guest = pair
    host.use("ready")
    guest.use("ready").wait_for("playing", 10_000)
    late = joining(host, "Cy").wait_for("playing", 10_000).tap("Escape")
    assert "A match is under way." in late.text()
    assert late.kept["screen"]["focus"] == "watch-match"
    assert late.use("watch-match").wait(200).screen == "playing"


def test_only_the_handicaps_that_count_are_shown(pair):
    host, _guest = pair
    host.use("member-1").use("wins", value=1).use("garbage", value=50).use("done")
    assert "Rounds to win: 1 · Garbage taken: 50%" in host.text()
    assert "Rounds to win" not in host.use("set-up").use("game", value="battle").use("done").text()
    assert "Garbage" not in host.use("set-up").use("game", value="sprint").use("done").text()


def test_a_full_room_says_so_and_its_bots_give_up_their_seats():
    host = hosting().use("add-bot")
    for number in range(15):
        Device(host.network, f"P{number}", has_webrtc=False).port.code = host.port.code
    assert len(members(host.wait(2000))) == 16
    assert "No seat" in host.text()
    assert "It starts when everyone is ready." in host.text()
    assert "Waiting for 15 players" in host.use("ready").text()
    assert "add-bot" not in ids(host)
    assert "The room is full" in joining(host).text()


def test_a_copied_tab_takes_the_place_and_the_first_is_told(pair):
    host, guest = pair
    kept = guest.hide().port.kept
    copy = OnlineVisit(host.network, guest.kept["show_link"], kept_room=kept).wait(12_000)
    assert members(copy) == ["Ann", "Bob"]
    assert "open in another tab" in guest.text()
