"""A match between devices: who waits for whom, and what happens when one goes."""

from itertools import pairwise

import pytest

from blockdrop.online.state import GRACE_MS
from blockdrop.play.contestant import ROUND_BREAK_MS
from blockdrop.replay.codec import decode, encode
from tests.support.network import Device, Network, Weather
from tests.support.online_play import cut_off, finish, match_of, names, reconnect, started, tap, top_out


def piece_of(device, seat):
    return device.game.contest.wells[seat].falling.piece


def test_a_key_acts_at_once_at_home_and_one_delay_later_on_a_direct_link():
    host, guest = match_of(2, Network(Weather(delay_ms=200), step_ms=4))
    before = piece_of(host, 0)
    tap(host, "left")
    assert piece_of(host, 0).x == before.x - 1
    host.network.wait(196)
    assert piece_of(guest, 0).x == before.x
    host.network.wait(8 + 16)
    assert piece_of(guest, 0).x == before.x - 1


def test_keys_that_come_by_a_relay_are_shown_one_by_one():
    host, guest = match_of(2, of_each={"has_webrtc": False})
    seen = []
    for step in range(100):
        if step % 6 == 0:
            tap(host, "left" if step // 18 % 2 else "right")
        host.network.wait(16)
        seen.append(len(guest.game.logs[0]))
    assert seen[-1] > 20 and max(after - before for before, after in pairwise(seen)) == 2


def test_the_first_to_top_out_by_the_logs_loses_whoever_hears_first():
    host, guest = match_of(2)
    guest.port.side = 1
    top_out(guest)
    host.network.wait(2000)
    top_out(host)
    assert host.game.contest.standings.winner is guest.game.contest.standings.winner is None
    guest.port.side = 0
    assert finish([host, guest]) == 0


def test_one_who_hears_late_that_a_round_is_over_still_gets_a_countdown():
    host, guest, third = devices = match_of(3, wins=2)
    top_out(guest)
    third.port.side = 1
    top_out(third)
    host.network.wait(ROUND_BREAK_MS + 3000)
    third.port.side, healed_at = 0, host.game.contest.time
    host.network.wait_until(lambda: all(each.game.contest.contestants[each.seat].round for each in devices))
    assert all(
        each.game.contest.contestants[each.seat].round_started_at > healed_at + 1400 for each in devices
    )
    top_out(guest), top_out(third)
    assert finish(devices) == 0


def test_a_sleeping_device_holds_up_nobody_and_its_clock_has_run_on_when_it_wakes():
    host, guest = match_of(2)
    guest.is_asleep, guest.port.side = True, 1
    host.network.wait(GRACE_MS - 3000)
    assert host.game.contest.wells[0].time >= GRACE_MS - 3000
    guest.is_asleep, guest.port.side = False, 0
    host.network.wait(2000)
    assert abs(guest.game.contest.wells[1].time - host.game.contest.wells[0].time) < 100
    top_out(host)
    assert finish([host, guest]) == 1


@pytest.mark.parametrize("sleeper", [0, 1], ids=["the host", "a guest"])
@pytest.mark.parametrize("is_asleep", [True, False], ids=["asleep", "offline and playing on"])
def test_past_the_grace_a_seat_forfeits_and_its_player_comes_back_to_the_same_result(sleeper, is_asleep):
    devices = match_of(2, wins=3)
    away, stayer = devices[sleeper], devices[1 - sleeper]
    cut_off(away, is_asleep=is_asleep)
    stayer.network.wait(1000)
    tap(away, "hard_drop")
    assert finish([stayer], GRACE_MS + 1000) == 1 - sleeper
    stayer.network.wait(5000)
    reconnect(away)
    assert finish(devices) == 1 - sleeper
    stayer.network.wait_until(lambda: away.room.phase == "in")
    top_out(started(devices)[0])


def test_a_frozen_tab_does_not_win_on_the_packets_that_waited_for_it():
    host, guest = match_of(2)
    guest.is_asleep = True
    host.network.wait(500)
    top_out(host)
    host.network.wait(GRACE_MS + 5000)
    guest.is_asleep = False
    assert finish([host, guest]) == 0


def test_a_winner_who_goes_offline_before_anyone_knows_comes_back_to_the_rooms_result():
    host, guest = match_of(2, Network(Weather(40)), of_each={"has_webrtc": False})
    top_out(host)
    host.network.wait_until(lambda: guest.game.contest.is_over)
    cut_off(guest)
    host.network.wait(GRACE_MS + 5000)
    assert not guest.room.following.is_settled
    reconnect(guest)
    host.network.wait(5000)
    finish([host, guest])
    assert guest.room.following.is_settled


@pytest.mark.parametrize("is_asleep", [True, False])
def test_one_who_missed_two_heirs_comes_back_to_the_rooms_result(is_asleep):
    first, second, away = match_of(3, Network(Weather(40), step_ms=50), game="battle")
    cut_off(away, is_asleep=is_asleep)
    first.network.wait(500)
    tap(away, "hard_drop")
    first.network.wait(GRACE_MS + 3000)
    top_out(first)
    finish([first, second])
    first.room.leave()
    first.network.wait(5000)
    reconnect(away)
    assert finish([second, away]) == 1 and names(away) == ["P1", "P2"]


def test_a_watcher_who_is_away_does_not_hold_up_a_forfeit():
    host, guest = match_of(2, Network(step_ms=100))
    watcher = Device(host.network, "Watcher")
    host.network.wait(3000)
    cut_off(guest)
    host.network.wait(GRACE_MS - 5000)
    cut_off(watcher)
    assert finish([host], 6000) == 0


def test_a_rematch_that_all_are_ready_for_waits_until_they_have_the_end_of_the_match():
    host, guest = devices = match_of(2, Network(Weather(60)), game="battle", bots=(2, 2))
    game = guest.game
    for each in devices:
        top_out(each)
        each.room.set_ready(True)
    host.network.wait_until(lambda: guest.game is not game)
    assert game.contest.is_over


def test_a_match_that_is_left_after_a_sleep_of_a_day_is_a_replay_that_opens():
    _host, guest = match_of(2)
    for _turn in range(1600):
        guest.room.advance(guest.now + 25 * 3_600_000)
    assert decode(encode(guest.room.following.game.replay())).end_time < 600_000


def test_one_who_wakes_in_an_empty_room_does_not_claim_the_match():
    host, guest = match_of(2)
    guest.is_asleep = True
    finish([host], GRACE_MS + 1000)
    host.vanish()
    game, waiting, guest.is_asleep = guest.game, guest.port.take_news(), False
    guest.network.wait(200)
    guest.port.news += waiting[:10]
    guest.network.wait(GRACE_MS + 2000)
    assert (guest.game, guest.room.is_match_on, game.contest.standings.winner) == (None, False, None)
    assert [(row.name, row.wins) for row in guest.room.roster()] == [("P1", 0)]


@pytest.mark.parametrize("who", [0, 1], ids=["the host", "a guest"])
def test_a_reload_in_the_second_round_goes_on_with_the_same_well(who):
    devices = match_of(2, wins=2, bots=(1,))
    device, network = devices[who], devices[0].network
    top_out(devices[0]), top_out(devices[1])
    network.wait_until(lambda: device.game.contest.contestants[who].round).wait(200)
    tap(device, "left", "hard_drop", "hold", "hard_drop")
    board = device.game.contest.wells[who].playfield.board
    device.reload()
    assert (device.seat, device.game.contest.wells[who].playfield.board) == (who, board)
    network.wait(100)
    top_out(devices[0]), top_out(devices[1])
    assert finish(devices) == 2
    assert not any(each.has_left for each in device.game.contest.contestants)


def test_a_late_arrival_catches_up_on_a_long_match_with_a_leaver_in_it_and_plays_the_next():
    host, guest, leaver = match_of(3, game="battle")
    for _tap in range(500):
        for each in (host, guest, leaver):
            tap(each, "left", "right")
        host.network.wait(32)
    leaver.room.leave()
    late = Device(host.network.wait(2000), "Late")
    host.network.wait_until(lambda: late.game and late.room.following.is_caught_up, 6000)
    top_out(host)
    assert finish([host, guest, late]) == 1 and late.game.contest.places == (2, 1, 3)
    assert [each.seat for each in started([host, guest, late])] == [0, 1, 2]


def test_bots_play_on_when_their_host_leaves():
    host, guest = match_of(2, game="battle", bots=(2, 2))
    host.network.wait(3000)
    host.room.leave()
    host.network.wait(2000)
    pieces = guest.game.contest.wells[2].playfield.pieces
    host.network.wait(3000)
    assert guest.game.contest.wells[2].playfield.pieces > pieces
    assert (host.room.ending, guest.game.contest.places, names(guest)) == (
        "left",
        (4, None, None, None),
        ["P1"],
    )


def test_nobody_waits_long_for_bots_once_every_person_is_out():
    devices = match_of(2, game="battle", bots=(4, 4, 4))
    top_out(devices[0])
    devices[0].network.wait(8000)
    assert devices[1].game.contest.places.count(None) == 4
    top_out(devices[1])
    winner = finish(devices, 8000)
    assert winner >= 2 and devices[0].game.contest.wells[winner].status == "playing"


def test_the_winner_may_leave_at_once_and_has_still_won():
    host, guest = match_of(2, Network(Weather(delay_ms=100, loss=0.3), seed=3), of_each={"has_webrtc": False})
    top_out(guest)
    host.network.wait_until(lambda: host.game.contest.is_over)
    host.room.leave()
    assert finish([guest], GRACE_MS + 5000) == 0
    assert guest.game.logs == host.game.logs


def test_one_who_gives_up_a_long_match_in_a_break_stays_in_the_room_and_the_other_takes_it():
    host, guest = devices = match_of(2, wins=7)
    top_out(host)
    host.network.wait(500)
    guest.game.leave(guest.seat)
    assert finish(devices) == 0
    assert [row.wins for row in guest.room.roster()] == [1, 0]


def test_a_well_that_has_gone_astray_is_flagged():
    host, guest = match_of(2)
    host.network.wait(500)
    assert not guest.game.astray
    host.game.contest.wells[0].playfield.score += 1
    host.network.wait(500)
    assert (guest.game.astray, host.game.astray) == ({0}, set())
