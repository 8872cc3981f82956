"""Coming and going, hosting, and the paths between members."""

from itertools import pairwise

import pytest

from blockdrop.online import packets
from blockdrop.online.state import GRACE_MS, MOST_MEMBERS, Options
from blockdrop.play.handicaps import Handicap
from tests.support.network import Device, Network, Weather, room_of
from tests.support.online_play import cut_off, finish, match_of, names, reconnect, started, tap, top_out


def test_a_guest_is_in_the_room_after_one_round_trip_and_has_a_link_soon_after():
    network = Network(Weather(delay_ms=50))
    host = Device(network, "Ann", options=Options())
    guest = Device(network.wait(3000), "Bo")
    network.wait_until(lambda: guest.room.phase == "in", 100 + 100)
    assert names(host) == names(guest) == ["Ann", "Bo"]
    network.wait_until(lambda: guest.room.roster()[0].is_direct, 2 * 520 + 400)


def test_the_roster_has_each_ones_delay_path_and_reaction():
    network = Network(Weather(delay_ms=96))
    host, guest = room_of(2, network)
    far = Device(network, "Far", is_relay_only=True)
    network.wait(5000)
    guest.room.react(3)
    network.wait(200)
    _own, near_row, far_row = host.room.roster()
    assert (near_row.is_direct, near_row.delay_ms, near_row.reaction) == (True, 96, 3)
    assert (far_row.is_direct, far_row.delay_ms, far_row.reaction) == (False, 96, None)
    assert not far.port.calls and far.room.me not in host.port.calls
    network.wait(4000)
    assert host.room.roster()[1].reaction is None


@pytest.mark.parametrize("why", ["locked", "full"])
def test_one_who_cannot_come_in_is_told_why_and_is_not_let_in_later(why):
    host, *others = room_of(MOST_MEMBERS if why == "full" else 2, Network(step_ms=100), has_webrtc=False)
    host.room.set_locked(why == "locked")
    late = Device(host.network, "Late")
    host.network.wait_until(lambda: late.room.ending)
    assert late.room.ending == why
    host.room.set_locked(False)
    others[0].room.leave_at_once()
    host.network.wait(2000)
    assert "Late" not in names(host)


@pytest.mark.parametrize(
    ("name", "value", "ending"),
    [("VERSION", 2, "newer"), ("VERSION", 0, "older"), ("rules_mark", lambda: 7, "other_rules")],
)
def test_another_release_is_told_so_at_the_door(monkeypatch, name, value, ending):
    network = Network()
    host = Device(network, "Ann", options=Options())
    step = host.step

    def step_as_the_other_release():
        with monkeypatch.context() as patch:
            patch.setattr(packets, name, value)
            step()

    host.step = step_as_the_other_release
    guest = Device(network.wait(2000), "Bo")
    network.wait_until(lambda: guest.room.ending, 1000)
    assert (guest.room.ending, names(host)) == (ending, ["Ann"])


def test_the_rules_mark_changes_with_any_figure_of_a_rule_set(monkeypatch):
    league = packets.RULE_SETS["league"]
    before = packets.rules_mark.__wrapped__()
    monkeypatch.setitem(
        packets.RULE_SETS, "league", league._replace(garbage=league.garbage._replace(travel_ms=334))
    )
    assert packets.rules_mark.__wrapped__() != before


def test_a_removed_member_is_told_and_stays_out_and_only_the_host_can_do_that():
    host, guest, other = room_of(3)
    guest.room.remove(other.room.me)
    guest.room.set_locked(True)
    host.room.remove(guest.room.me)
    host.network.wait(5000)
    assert (guest.room.ending, names(other), other.room.state.is_locked) == ("removed", ["P0", "P2"], False)


@pytest.mark.parametrize(("going", "most_ms"), [("leave", 1000), ("vanish", GRACE_MS + 1000)])
def test_when_the_host_goes_the_next_to_have_come_takes_over_with_the_tally(going, most_ms):
    host, second, third = devices = match_of(3)
    top_out(host), top_out(second)
    finish(devices)
    host.room.leave() if going == "leave" else host.vanish()
    host.network.wait_until(lambda: names(third) == ["P1", "P2"], most_ms)
    assert [(row.is_host, row.wins) for row in third.room.roster()] == [(True, 0), (False, 1)]


def test_a_host_who_slept_past_the_grace_comes_back_as_a_guest_even_to_a_locked_room():
    host, guest = room_of(2)
    host.room.set_locked(True)
    host.network.wait(500)
    host.is_asleep, host.port.side = True, 1
    host.network.wait(GRACE_MS + 5000)
    host.is_asleep, host.port.side = False, 0
    host.network.wait(5000)
    assert names(host) == names(guest) == ["P0", "P1"]
    assert (host.room.is_host, guest.room.is_host, host.room.state) == (False, True, guest.room.state)


@pytest.mark.parametrize("count", [3, 4], ids=["two and one", "two and two"])
def test_a_room_that_was_split_for_longer_than_the_grace_comes_together_again(count):
    devices = room_of(count, Network(Weather(40), step_ms=100))
    for each in devices[:2]:
        cut_off(each, is_asleep=False)
    devices[0].network.wait(GRACE_MS + 20_000)
    assert [each.room.is_host for each in devices[:3]] == [True, False, True]
    for each in devices[:2]:
        reconnect(each)
    devices[0].network.wait(15_000)
    assert all(each.room.state == devices[0].room.state and len(names(each)) == count for each in devices)


def test_nobody_is_dropped_by_a_device_that_is_itself_offline():
    host, guest = room_of(2, has_webrtc=False)
    for each in (host, guest):
        each.port.set_relay_up(False)
    host.network.wait(3 * GRACE_MS)
    assert names(host) == names(guest) == ["P0", "P1"] and not guest.room.is_host


def test_a_copy_of_a_tab_takes_its_place():
    host, guest = room_of(2)
    first = guest.room
    guest.reload()
    first.hear(first.me, guest.network.wait(100) and guest.port.published[-1][1], guest.now, is_direct=False)
    host.network.wait(1000)
    assert (first.ending, guest.room.phase, names(host)) == ("moved", "in", ["P0", "P1"])


def test_a_match_starts_when_all_who_play_are_ready_or_when_the_host_says():
    host, guest, slow, watcher = room_of(4, options=Options("sprint", wins=3, rows=20, bots=(1,) * 7))
    watcher.room.set_watching(True)
    host.room.set_handicap(guest.room.me, Handicap(wins=1, speed=50))
    host.network.wait(100)
    host.room.set_ready(True), guest.room.set_ready(True)
    host.network.wait(1000)
    assert [row.status for row in slow.room.roster()] == ["ready", "ready", "not_ready", "watching"]
    assert host.game is None and host.room.can_start
    host.room.start()
    host.network.wait(1000)
    setup = guest.game.contest.setup.checked()
    assert [seat.name or seat.strength for seat in setup.seats] == ["P0", "P1", *[1] * 6]
    assert (setup.lead, setup.wins_needed(0), setup.wins_needed(1), setup.seats[1].handicap.speed) == (
        1,
        3,
        1,
        50,
    )
    assert slow.game.contest.setup.is_watched and not setup.is_watched


def test_with_more_people_than_seats_those_who_sat_out_play_next():
    devices = room_of(9, Network(step_ms=100), Options("battle", "modern"), has_webrtc=False)
    started(devices)
    assert devices[8].seat is None
    for each in devices[1:8]:
        each.game.leave(each.seat)
    finish(devices)
    assert [each.seat for each in started(devices)] == [0, 1, 2, 3, 4, 5, 6, None, 7]


def test_with_direct_links_the_relay_is_all_but_left_alone_and_without_them_it_gets_two_events_a_second():
    host, _guest = match_of(2)
    far = Device(host.network, "Far", has_webrtc=False)
    far.is_asleep = True
    for most_in_ten_seconds in (1, 20):
        before = len(host.port.published)
        for _tap in range(200):
            tap(host, "left", "right")
            host.network.wait(48)
        times = [time for time, _text in host.port.published[before:]]
        assert most_in_ten_seconds - 2 <= len(times) <= most_in_ten_seconds
        assert all(later - earlier >= 500 for earlier, later in pairwise(times))
        far.is_asleep = False


def test_a_link_that_dies_silently_is_made_up_for_by_the_relay_and_then_dialled_again():
    host, guest = match_of(2)
    host.port.links.clear()
    tap(host, "hard_drop")
    host.network.wait_until(lambda: guest.game.logs[0] == host.game.logs[0], 2500)
    host.network.wait_until(
        lambda: guest.room.roster()[0].is_direct and guest.room.me in host.port.links, 6000
    )


def test_two_with_no_link_and_no_relay_play_on_through_a_third():
    network = Network()
    devices = [
        Device(network, "P0", options=Options(rules="modern", wins=1)),
        Device(network, "P1"),
        Device(network, "P2"),
    ]
    network.unreachable.append({devices[0].port, devices[2].port})
    network.wait(5000)
    started(devices)
    for each in devices:
        each.port.set_relay_up(False)
    top_out(devices[0]), top_out(devices[1])
    assert finish(devices) == devices[2].seat
