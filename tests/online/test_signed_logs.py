"""Any member can pass a player's log on, and show the host what is wrong with it. None can alter it."""

import pytest

from blockdrop.online import packets
from blockdrop.online.packets import MOST_INPUTS, Card, Excerpt
from blockdrop.online.signed_log import SignedLog
from blockdrop.online.state import GRACE_MS, Mark
from blockdrop.play.handling import Handling
from blockdrop.play.inputs import Input
from blockdrop.replay.logs import LogWriter
from tests.support.network import Device, Network, Weather
from tests.support.online_play import cut_off, finish, match_of, names, reconnect, tap, top_out
from tests.support.tampering import going_on_with, packet_of, story_of, tell

LEFT, RIGHT = ([Input(0, "press", key), Input(0, "release", key)] for key in ("left", "right"))


def keys(count, action="left"):
    return [Input(10 * number, ("press", "release")[number % 2], action) for number in range(count)]


def written(log, through=None):
    signed = SignedLog()
    signed.write(log, through or log[-1].time, signer="me", match=1, seat=0)
    return signed


def withhold(sender, *victims):
    """Nothing of theirs reaches the victims, by any path."""
    network, carry = sender.network, sender.network.carry
    barred = [(sender.port, each.port) for each in victims]
    network.carry = lambda *ends_and_news: ends_and_news[:2] in barred or carry(*ends_and_news)


@pytest.mark.parametrize("count", [1, 200, 201, 1500])
def test_a_log_of_any_length_can_be_passed_on_from_anywhere_in_it(count):
    original = written(keys(count))
    for start in {0, 1, count // 2}:
        copy = written(keys(start)) if start else SignedLog()
        while copy.mark < original.mark:
            stretch = original.stretch_from(len(copy.inputs))
            assert len(stretch.inputs) <= MOST_INPUTS and copy.take(stretch)
        assert copy.inputs == original.inputs and not copy.is_disputed


def test_a_log_that_grows_by_a_key_at_a_time_keeps_few_checkpoints():
    log, signed = keys(1000), SignedLog()
    for count in range(1, 1001):
        signed.write(log[:count], log[count - 1].time, signer="me", match=1, seat=0)
    assert [each.mark.inputs for each in signed.checkpoints] == [200, 400, 600, 800, 1000]


def test_an_altered_stretch_is_refused_and_casts_no_blame_on_the_player():
    copy, stretch = SignedLog(), written(keys(6)).stretch_from(0)
    assert not copy.take(stretch._replace(inputs=keys(6, "right")))
    assert (copy.inputs, copy.is_disputed) == ([], False)


@pytest.mark.parametrize(
    "other",
    [written(keys(8, "right")), written(keys(4, "right")), written(keys(4), through=45)],
    ids=["longer", "shorter", "with a key left out"],
)
def test_two_stories_are_a_dispute_whether_the_other_comes_whole_or_as_a_checkpoint(other):
    taken, compared = written(keys(6)), written(keys(8))
    taken.take(other.stretch_from(0))
    compared.compare(other.checkpoints[-1])
    assert taken.is_disputed and compared.is_disputed and taken.inputs == keys(6)


def test_the_longest_inputs_fit_an_excerpt_so_nobody_is_blamed_for_passing_them_on():
    longest = Input(packets.LARGEST, "handling", handling=Handling(1000, 500, 500, 500, 500))
    excerpt = Excerpt(0, 0, LogWriter().write([longest]) * MOST_INPUTS, 0, None)
    assert packets.read(packets.write(packets.Packet(0, 0, (0, 0), 1, [], [excerpt]), is_host=True)).excerpts


@pytest.mark.parametrize("has_webrtc", [True, False])
def test_a_player_who_keeps_their_log_from_one_member_costs_that_one_nothing(has_webrtc):
    network = Network(Weather(40), step_ms=50)
    host, victim, sender = devices = match_of(3, network, wins=2, of_each={"has_webrtc": has_webrtc})
    withhold(sender, victim)
    for _round in range(2):
        tap(sender, "left", "rotate_cw")
        top_out(sender), top_out(host)
        network.wait(2 * GRACE_MS)
        if _round == 0:
            assert names(host) == ["P0", "P1", "P2"]
    assert finish(devices) == victim.seat


def test_a_player_who_keeps_their_loss_from_the_host_costs_the_guest_who_saw_it_nothing():
    host, victim, sender = match_of(3, Network(step_ms=50), game="battle")
    network, carry = host.network, host.network.carry
    top_out(host)

    def without_the_log(source, to, news):
        if (source, to) == (sender.port, host.port):
            packet = packets.read(news[2])._replace(excerpts=[], checkpoints=[])
            news = [*news[:2], packets.write(packet, is_host=False), news[3]]
        carry(source, to, news)

    network.wait(1000).carry = without_the_log
    sender.game.leave(sender.seat)
    assert finish([host, victim]) == victim.seat


def test_an_illegal_input_that_only_a_guest_is_sent_costs_its_sender_their_seat():
    host, victim, sender = match_of(3, game="battle")
    sender.is_asleep = True
    tell(sender, [victim], going_on_with(sender, Input(16, "attack", target=1)))
    host.network.wait(2000)
    assert host.room.state.member(sender.room.me).presence == "removed"
    top_out(host)
    assert finish([host, victim]) == victim.seat


def test_junk_that_only_a_guest_is_sent_costs_its_sender_that_link_and_then_their_seat_if_it_goes_on():
    host, victim, sender = match_of(3, game="battle")
    tell(sender, [victim], "junk")
    host.network.wait(3000)
    assert [row.is_direct for row in victim.room.roster()] == [True, False, False]
    sender.port.room_publish("junk", [])
    host.network.wait(1000)
    assert names(victim) == ["P0", "P1"]


@pytest.mark.parametrize("told_first", [0, 1], ids=["the host and a guest", "two guests"])
def test_a_player_who_tells_two_stories_is_found_out_and_the_others_end_the_match(told_first):
    *others, sender = match_of(4, game="battle")
    network, host, sender.is_asleep = sender.network, others[0], True
    network.wait(200)
    one, other = going_on_with(sender, *LEFT), going_on_with(sender, *RIGHT, *RIGHT)
    tell(sender, [others[told_first]], one)
    tell(sender, [others[2]], other)
    network.wait(15_000)
    assert host.room.state.member(sender.room.me).presence == "removed"
    top_out(others[0]), top_out(others[1])
    network.wait_until(lambda: all(each.game.contest.is_over for each in others))
    assert [each.game.contest.standings.winner for each in others] == [2, 2, 2]
    assert all(names(each) == ["P0", "P1", "P2"] for each in others)
    assert [each.game.astray for each in others] == [
        {3} if seat == told_first else set() for seat in range(3)
    ]


def test_a_match_that_two_stories_keep_from_ending_is_called_off_and_only_the_liar_is_removed():
    host, victim, sender = match_of(3, Network(step_ms=50), game="battle")
    top_out(host)
    sender.is_asleep = True
    host.network.wait(1000)
    tell(sender, [victim], going_on_with(sender, Input(0, "leave")))
    tell(sender, [host], going_on_with(sender, *[each._replace(time=2000) for each in LEFT]))
    host.network.wait(32_000)  # 15 s to fall far behind, and 15 more of holding the match up
    assert not victim.room.is_match_on and victim.game.contest.standings.winner == victim.seat
    host.network.wait(2 * GRACE_MS)
    assert names(host) == ["P0", "P1"] and not any(each.wins for each in host.room.state.members)


def test_a_host_who_was_told_another_story_can_reload_and_let_a_watcher_in():
    host, heir, sender = match_of(3, Network(step_ms=50), wins=3)
    network, sender.is_asleep = host.network, True
    network.wait(200)
    tell(sender, [host], going_on_with(sender, *[each._replace(time=3000) for each in LEFT * 4]))
    tell(sender, [heir], going_on_with(sender, *RIGHT * 3))
    network.wait(5000)
    top_out(heir)
    network.wait(6000)
    before = list(host.room.following.signed[2].inputs)
    host.reload(300)
    assert host.game.astray == {2}
    late = Device(network, "Late")
    network.wait(15_000)
    assert host.room.following.signed[2].inputs == before
    assert late.game.logs[2] == heir.game.logs[2]


def test_a_forfeit_that_the_next_host_never_heard_of_does_not_stall_the_match():
    host, successor, witness, leaver = match_of(4, Network(step_ms=50), game="battle")
    network, leaver.is_asleep = host.network, True
    network.wait(300)
    tell(leaver, [host, successor, witness], packet_of(leaver, card=Card(is_leaving=True)))
    network.wait_until(lambda: successor.room.state.member(leaver.room.me).presence == "gone")
    withhold(host, successor)
    network.wait_until(lambda: witness.game.logs[3])
    host.vanish()
    network.wait(GRACE_MS - 3000)
    cut_off(witness, is_asleep=False)
    network.wait(12_000)
    reconnect(witness)
    network.wait(5000)
    top_out(successor)
    assert finish([successor, witness]) == witness.seat


def test_a_watcher_who_had_more_of_a_log_and_missed_two_departures_fetches_the_match_afresh():
    host, other, heir, leaver = match_of(4, Network(step_ms=50), game="battle")
    network, watcher = host.network, Device(host.network, "Watcher")
    network.wait(4000)
    withhold(leaver, host, other)
    tap(leaver, "left")
    network.wait(200)
    withhold(leaver, heir)
    leaver.game.apply(3, Input(leaver.game.contest.time, "press", "rotate_cw"))
    network.wait(200)
    leaver.is_asleep = True
    cut_off(watcher, is_asleep=False)
    tell(leaver, [host, other, heir], packet_of(leaver, card=Card(is_leaving=True)))
    network.wait(6000)
    heir.room.leave()
    network.wait(5000)
    reconnect(watcher)
    network.wait(5000)
    top_out(host)
    assert finish([host, other, watcher]) == other.seat


def test_a_leaver_who_tells_two_stories_does_not_get_their_heir_removed():
    host, heir, sender = match_of(3, game="battle")
    sender.is_asleep = True
    host.network.wait(200)
    tell(sender, [host], going_on_with(sender, Input(0, "leave")))
    tell(sender, [heir], going_on_with(sender, *LEFT))
    tell(sender, [host, heir], packet_of(sender, card=Card(is_leaving=True)))
    host.network.wait(3000)
    assert (names(host), host.game.astray) == (["P0", "P1"], {2})


def test_a_member_cannot_write_anothers_log():
    host, victim, sender = devices = match_of(3)
    for forger in (sender, host):
        hearers = [each for each in devices if each is not forger]
        tell(forger, hearers, going_on_with(forger, Input(50, "leave"), seat=victim.seat))
    host.network.wait(1000)
    assert [each.game.logs[1] for each in devices] == [[], [], []]


def test_a_member_cannot_get_a_player_blamed_by_altering_what_they_signed():
    host, victim, forger = match_of(3)
    withhold(victim, host)
    tap(victim, "left")
    host.network.wait(500)
    checkpoint = forger.room.following.signed[1].checkpoints[-1]
    words = LogWriter().write([Input(victim.game.logs[1][0].time, kind) for kind in ("leave", "leave")])
    excerpt = Excerpt(1, 0, words, checkpoint.mark.through, None)
    tell(forger, [host], packet_of(forger, excerpt, checkpoints=[checkpoint]))
    host.network.wait(1000)
    assert (host.game.logs[1], names(host)) == ([], ["P0", "P1", "P2"])


def with_a_false_heir(claimed):
    """The last player leaves. The heir has claimed to hold so much more of their log, and fallen asleep."""
    host, witness, heir, leaver = match_of(4, Network(step_ms=50), game="battle")
    tap(leaver, "left", "hard_drop")
    host.network.wait(500)
    leaver.is_asleep = True
    host.network.wait(200)
    genuine, mark = list(leaver.game.logs[3]), heir.game.marks[3]
    heir.is_asleep = True
    tell(leaver, [host, witness], packet_of(leaver, card=Card(is_leaving=True)))
    host.network.wait(300)
    marks = [*heir.game.marks[:3], Mark(mark.inputs + claimed.inputs, mark.through + claimed.through)]
    tell(heir, [host, witness], packet_of(heir, at=heir.now, edition=host.room.state.edition, marks=marks))
    host.network.wait(300)
    assert host.room.state.match.entrants[3].author == heir.room.me
    return [host, witness], heir, genuine, mark


@pytest.mark.parametrize(
    ("claimed", "ending"),
    [
        (
            Mark(2, 100),
            [Input(50, "press", "hard_drop"), Input(50, "release", "hard_drop"), Input(100, "leave")],
        ),
        (Mark(0, 1), [Input(1, "press", "hard_drop"), Input(1, "leave")]),
        (Mark(0, 1), [Input(4000, "leave")]),
    ],
    ids=["keys before the end", "keys after it", "a later forfeit"],
)
def test_an_heir_cannot_play_on_for_one_who_has_left(claimed, ending):
    honest, heir, genuine, mark = with_a_false_heir(claimed)
    words = LogWriter().write([each._replace(time=mark.through + each.time) for each in ending])
    excerpt = Excerpt(3, mark.inputs, words, mark.through + ending[-1].time, None)
    tell(heir, honest, packet_of(heir, excerpt, at=heir.now, edition=honest[0].room.state.edition))
    heir.network.wait(GRACE_MS + 2000)
    top_out(honest[0])
    assert finish(honest) == 1
    assert honest[0].game.logs[3] == [*genuine, Input(mark.through, "leave")]


def test_an_heir_who_reloads_can_still_pass_on_what_the_leaver_signed():
    host, heir, leaver = match_of(3, Network(step_ms=50), game="battle")
    withhold(leaver, host)
    tap(leaver, "left", "hard_drop")
    host.network.wait(300)
    heir.reload(300)
    leaver.vanish()
    host.network.wait(GRACE_MS + 3000)
    top_out(host)
    assert finish([host, heir]) == 1
    assert host.game.logs[2][:-1] == leaver.game.logs[2]


def test_inputs_that_are_not_yet_due_cannot_be_piled_up():
    host, sender = match_of(2)
    sender.is_asleep = True
    log = [each._replace(time=each.time + 10**6) for each in keys(2000)]
    for end in range(MOST_INPUTS, 2001, MOST_INPUTS):
        tell(sender, [host], story_of(sender, log[:end], log[end - 1].time, end - MOST_INPUTS))
    assert len(host.room.following.signed[1].inputs) == MOST_INPUTS
