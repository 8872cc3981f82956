"""A room's match, played through the whole app on a simulated network."""

import random

import pytest

from blockdrop.online.state import GRACE_MS
from tests.app.features.online.samples import NEW_ROOM
from tests.support.network import Network, OnlineVisit, Weather

NAMES = ["Ann", "Bob", "Cy"]


def gathered(count=2, network=None, **facts):
    host = OnlineVisit(network or Network(step_ms=32), NEW_ROOM, **facts)
    host.type("your-name", NAMES[0]).use("create-room").wait(200)
    return [host, *[arriving(host, name, **facts) for name in NAMES[1:count]]]


def arriving(host, name, **facts):
    visit = OnlineVisit(host.network, host.state["room"]["invitation"], **facts)
    visit.type("your-name", name).use("join")
    host.network.wait_until(lambda: visit.state["room"]["phase"] == "in")
    return visit.wait(2500)


def room_of(visit):
    return visit.app.screens[2].party.room


def playing(count=2, network=None, *, facts=None, **options):
    visits = gathered(count, network, **facts or {})
    room = room_of(visits[0])
    room.set_options(room.state.options._replace(**{"rules": "modern", "wins": 1} | options))
    visits[0].network.wait_until(lambda: all(room_of(each).state == room.state for each in visits))
    for each in visits:
        each.use("ready")
    return [each.wait_for("playing", 10_000) for each in visits]


def top_out(visit):
    while visit.app.screen.contest.lead_well.status == "playing":
        visit.tap("Space").wait(64)


def stored(visit):
    return [entry.summary for entry in visit.app.saves.records.recent().games]


def test_a_press_shows_at_once_at_home_and_is_on_its_way_before_any_frame():
    host, guest = playing(network=Network(Weather(delay_ms=200)))
    column, sent = host.wait(16).column, len(host.port.sent)
    host.tap("ArrowLeft")
    assert (host.column, len(host.port.sent)) == (column - 1, sent + 1)
    guest.wait(200 + 32)
    assert guest.app.stage.shown[1].piece.cells == host.app.stage.shown[0].piece.cells


def test_in_a_crowd_too_a_press_and_a_drop_show_on_the_others_screens_without_waiting_for_a_tenth():
    host, guest, _third = playing(3, Network(step_ms=8), game="battle")
    for key in ["ArrowLeft", "ArrowUp", "Space"] * 3:
        host.wait(24).tap(key).wait(16)
        own, shown = host.app.stage.shown[0], guest.app.stage.shown[1]
        assert (shown.rows, shown.piece.cells) == (own.rows, own.piece.cells)


@pytest.mark.parametrize(
    ("names", "tags"),
    [(["Player 47", "Player 21"], ["47", "21"]), (["Bob", "Cy"], ["Bo", "Cy"]), (["Bob", "Bo"], ["2", "3"])],
)
def test_a_tiny_well_is_known_by_the_part_of_its_name_that_tells_it_from_the_others(names, tags):
    host = gathered(1)[0]
    for each in [*[arriving(host, name) for name in names], host]:
        each.use("ready")
    host.wait_for("playing", 10_000)
    assert [host.text(("caption", view)).split()[-1] for view in (1, 2)] == tags


def duplicate_of(visit, kept_room):
    facts = {"store": visit.store, "kept_room": kept_room}
    return OnlineVisit(visit.network, visit.kept["show_link"], **facts)


def test_a_duplicate_of_a_hidden_tab_takes_over_and_the_original_says_no_more():
    host, guest = playing(wins=2)
    duplicate = duplicate_of(guest.hide().wait(300), guest.port.kept)
    sent = len(guest.port.sent)
    top_out(host)
    host.wait(5000)
    assert (len(guest.port.sent), duplicate.screen) == (sent, "playing")
    assert "another tab" in guest.hide(False).wait(100).text()
    assert [each["name"] for each in host.state["room"]["members"]] == NAMES[:2]


def test_a_duplicate_that_the_original_has_played_on_from_leaves_the_seat_to_it():
    host, guest = playing(wins=2)
    kept_room = guest.hide().wait(300).port.kept
    top_out(host)
    duplicate = duplicate_of(guest.wait(1000), kept_room).wait(5000)
    assert (duplicate.screen, guest.hide(False).wait(100).screen) == ("online", "playing")
    assert [each["name"] for each in host.state["room"]["members"]] == NAMES[:2]


def test_a_duplicate_that_is_still_loading_as_its_player_goes_back_to_the_original_costs_no_seat():
    host, guest = playing(wins=2)
    kept_room = guest.hide().wait(300).port.kept
    guest.hide(False).wait(100).tap("ArrowLeft", "Space").wait(500)
    duplicate = duplicate_of(guest, kept_room).wait(5000)
    assert [each["name"] for each in host.state["room"]["members"]] == NAMES[:2]
    assert (duplicate.screen, guest.screen) == ("online", "playing")


def test_each_device_keeps_the_match_from_its_own_seat_and_a_rematch_is_one_tap():
    host, guest = playing()
    top_out(guest)
    host.wait_for("results", 3000), guest.wait_for("results", 3000)
    (mine,), (theirs,) = stored(host), stored(guest)
    assert (mine.status, mine.setup.lead, theirs.status, theirs.setup.lead) == ("won", 0, "lost", 1)
    host.use("rematch"), guest.use("rematch")
    assert host.wait_for("playing", 5000).state["pieces"] == 0


@pytest.mark.parametrize("how", ["menu", "blur", "hidden"])
def test_nothing_pauses_it(how):
    host, guest = playing()
    {"menu": lambda: host.tap("Escape"), "blur": lambda: host.send("interrupt"), "hidden": host.hide}[how]()
    guest.wait(5000)
    assert guest.state["opponent"]["time_ms"] > 4700 and not guest.text("well-note")
    assert host.screen == ("match_menu" if how == "menu" else "playing")
    top_out(guest)
    assert host.wait_for("results", 5000).state["status"] == "won"


def test_a_hidden_hosts_bots_play_on():
    host, guest = playing(game="battle", bots=(3,))
    host.hide().wait(6000)
    assert guest.state["opponents"][1]["pieces"] >= 4


def test_the_restart_key_does_nothing_and_giving_up_keeps_the_player_in_the_room():
    host, guest = playing(wins=3)
    assert guest.tap("KeyR").screen == "playing"
    assert guest.tap("Escape").use("forfeit").use("resume").screen == "playing"
    guest.tap("Escape").use("forfeit", "give-up")
    assert host.wait_for("results", 3000).state["status"] == "won"
    assert guest.wait_for("results", 3000).state["status"] == "lost"
    assert len(room_of(host).roster()) == 2


@pytest.mark.parametrize("who", [0, 1], ids=["the host", "a guest"])
def test_a_reload_goes_back_into_the_same_game_with_no_question(who):
    visits = playing()
    before = visits[who].tap("ArrowLeft", "Space", "KeyC", "Space").state
    again = visits[who].reloaded(4000).wait_for("playing", 1000)
    assert (again.state["board"], again.state["hold"]) == (before["board"], before["hold"])
    assert again.state["time_ms"] == pytest.approx(visits[1 - who].state["time_ms"], abs=100)
    assert again.port.kept == ""
    top_out(visits[1 - who])
    assert again.wait_for("results", 5000).state["status"] == "won"
    assert not any(room_of(each).game.astray for each in (again, visits[1 - who].wait_for("results")))
    assert len(stored(again.reloaded().wait(2000))) == 1


def test_a_closed_tabs_seat_goes_to_the_next_that_joins_but_an_open_ones_does_not():
    host, guest = playing()
    invitation, board = host.state["room"]["invitation"], guest.tap("Space").state["board"]
    second = OnlineVisit(host.network, invitation, store=guest.hide().store).use("join").wait(1000)
    assert second.port.id != guest.port.id
    guest.close()
    again = OnlineVisit(host.network.wait(3000), invitation, store=guest.store).wait(500)
    assert again.port.id is None
    assert again.use("join").wait_for("playing", 1000).state["board"] == board
    assert not any("room-" in key for key in again.store.keys())  # noqa: SIM118 - it isn't a dict
    reopened = OnlineVisit(host.network, invitation, store=guest.store, kept_room=guest.port.kept)
    assert reopened.wait(500).screen == "online"
    top_out(host)
    assert again.wait_for("results", 5000).state["status"] == "won"


def test_a_change_of_game_takes_back_everyones_readiness_and_shows_on_the_results():
    host, guest = playing()
    top_out(guest)
    guest.wait_for("results", 3000).use("rematch").wait(100).use("rematch")
    room = room_of(host.wait(500))
    assert [row.status for row in room.roster()] == ["not_ready", "ready"]
    room.set_options(room.state.options._replace(game="sprint", rows=100))
    assert [row.status for row in room.roster()] == ["not_ready", "not_ready"]
    assert "Play next" in guest.wait(500).text() and "Race" in guest.text()


def test_a_rematch_does_not_wait_for_a_closed_tab():
    host, guest, third = playing(3)
    top_out(guest), top_out(third)
    third.wait_for("results", 3000).close()
    host.wait_for("results", 3000).use("rematch"), guest.use("rematch")
    assert len(host.wait_for("playing", 8000).state["opponents"]) == 1


def test_a_well_catches_up_with_a_sleep_in_which_the_browsers_clock_stood_still():
    host, guest = playing()
    guest.hide().is_asleep = True
    host.wait(8000)
    guest.slept_ms, guest.is_asleep = 8000, False
    guest.wait(100).hide(False).wait(500)
    assert guest.state["time_ms"] == pytest.approx(host.state["time_ms"], abs=100)


def test_it_says_whom_it_waits_for_and_then_they_forfeit():
    host, guest = playing()
    guest.close()
    assert host.wait(4500).text("well-note") == "Waiting for Bob · 0:25"
    assert host.wait(10_000).text("well-note") == "Waiting for Bob · 0:15"
    assert host.wait_for("results", GRACE_MS).state["status"] == "won"


def test_one_who_is_cut_off_is_told_and_past_the_grace_comes_back_to_the_results():
    host, guest = playing(facts={"has_webrtc": False})
    guest.port.set_relay_up(False)
    assert not guest.wait(2000).text("well-note")
    assert "No connection" in guest.wait(1000).text("well-note")
    host.wait_for("results", GRACE_MS + 3000)
    guest.port.set_relay_up(True)
    assert guest.wait_for("results", 8000).state["status"] == "lost"
    assert [each.status for each in stored(guest)] == ["lost"]


def test_a_late_arrival_is_shown_the_match_and_can_go_back_to_the_room():
    host, guest = playing()
    late = arriving(host.tap("Space", "Space").wait(3000), "Cy")
    assert (late.screen, late.state["pieces"]) == ("playing", 2)
    late.tap("Space").use("to-the-room").wait(500)
    assert (late.screen, host.state["pieces"]) == ("room", 2)
    late.use("watch-match")
    top_out(host)
    late.wait_for("results", 3000)
    assert room_of(late).game.logs == room_of(guest).game.logs


def test_one_who_is_removed_in_mid_match_is_told_and_keeps_their_game():
    host, guest = playing()
    for keys in ["ArrowLeft"] * 4, ["ArrowRight"] * 4, []:
        for _piece in range(4):
            guest.tap(*keys, "Space").wait(32)
    room_of(host).remove(guest.port.id)
    assert "removed" in guest.wait(1000).text() and guest.screen == "room"
    assert [each.pieces for each in stored(guest)] == [12]
    assert host.wait_for("results", 3000).state["status"] == "won"


def test_opening_another_game_leaves_the_room_with_a_goodbye():
    host, guest = playing()
    guest.send("link", "#mode=sprint")
    assert host.wait_for("results", 4000).state["status"] == "won"
    assert guest.wait(2000).port not in guest.network.ports and guest.screen == "playing"


_KEYS = ["ArrowLeft", "ArrowRight", "ArrowDown", "KeyX", "KeyC", "KeyV", "Space", "Space", "Space"]


@pytest.mark.parametrize("seed", range(6))
def test_three_monkeys(seed):
    """The stand-in checks the stage after every event, and no event may raise."""
    chance = random.Random(seed)
    network = Network(Weather(chance.randint(0, 200), 60, 0.05, 0.05), seed, step_ms=48)
    game = ["versus", "battle", "sprint"][seed % 3]
    visits = playing(
        3 - seed // 4 % 2, network, facts={"has_webrtc": seed % 2 == 0}, game=game, wins=2, rows=20
    )
    for _step in range(700):
        number = chance.randrange(len(visits))
        visit, roll = visits[number], chance.random()
        controls = [each["data-control"] for each in visit.attributes() if "data-control" in each]
        wanted = {"rematch", "ready", "resume", "watch-match", "to-the-room", "forfeit", "give-up"} & set(
            controls
        )
        if roll < 0.004:
            visits[number] = visit.reloaded(chance.randint(500, 3000))
        elif roll < 0.02 or visit.is_hidden:
            visit.hide(not visit.is_hidden)
        elif roll < 0.04 and visit.screen in ("playing", "countdown", "ending"):
            visit.tap("Escape")
        elif wanted and roll < 0.4:
            visit.use(chance.choice(sorted(wanted)))
        elif visit.app.screen.plays:
            visit.tap(chance.choice(_KEYS))
        network.wait(48)
    assert all(each.app.screens[2].party.room.state.next_match > 2 for each in visits)
    assert all(stored(each) for each in visits)
