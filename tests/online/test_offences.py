"""What no honest device sends costs its sender their seat, and nobody else anything."""

import json
import random
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from blockdrop.online import packets
from blockdrop.online.packets import LONGEST_PACKET, Card, Excerpt, Offence, Packet, Signal
from blockdrop.online.state import (
    GRACE_MS,
    MOST_MEMBERS,
    MOST_REMEMBERED,
    Entrant,
    Mark,
    Match,
    Member,
    Options,
    RoomState,
)
from blockdrop.play.handicaps import EVEN
from blockdrop.play.inputs import Input
from blockdrop.replay.envelope import ALPHANUMERIC
from tests.support.network import Device, Network, Weather, room_of
from tests.support.online_play import finish, match_of, names, tap, top_out
from tests.support.tampering import going_on_with, packet_of, story_of, tell


def too_many_keys(device):
    through = device.game.through[device.seat]
    log = [Input(through, kind, "left") for kind in ["press", "release"] * 1500]
    return [story_of(device, log[: first + 60], through, first) for first in range(0, 3000, 60)]


OFFENCES = {
    "not JSON": lambda device: ["hello"],
    "the wrong shape": lambda device: ["[1,2,3]"],
    "deeply nested": lambda device: ["[" * 30_000],
    "oversized": lambda device: [packet_of(device) + " " * LONGEST_PACKET],
    "a name that is not text": lambda device: [
        packet_of(device, card=device.room.card._replace(name="a\nb"))
    ],
    "a flood": lambda device: [packet_of(device) + " " * 30_000] * 120,
    "a log that can't be read": lambda device: [packet_of(device, Excerpt(device.seat, 0, "z!", 900, None))],
    "a log that isn't signed": lambda device: [packet_of(device, Excerpt(device.seat, 0, "", 9000, None))],
    "a checkpoint that can't be read": lambda device: [packet_of(device) + "\n"],
    "a seat that the match lacks": lambda device: [packet_of(device, Excerpt(7, 0, "", 900, None))],
    "an attack that no clear earned": lambda device: [going_on_with(device, Input(0, "attack", target=1))],
    "a key in the past": lambda device: [going_on_with(device, Input(-300, "press", "left"))],
    "a round of its own": lambda device: [going_on_with(device, Input(0, "start_round"))],
    "a key after the end": lambda device: [
        going_on_with(device, Input(0, "leave"), Input(0, "press", "left"))
    ],
    "too many keys": too_many_keys,
}


@pytest.mark.parametrize("offender", [0, 2], ids=["by the host", "by a guest"])
@pytest.mark.parametrize("offence", OFFENCES)
def test_an_offence_costs_its_sender_their_seat_and_the_others_play_on(offence, offender):
    devices = match_of(3, game="battle")
    network = devices[0].network.wait(1000)
    sender = devices.pop(offender)
    sender.is_asleep = True
    network.wait(100)
    tell(sender, devices, *OFFENCES[offence](sender))
    network.wait(1500)
    for each in devices:
        assert names(each) == [each.room.card.name for each in devices]
        assert each.game.contest.places[offender] == 3
        assert not any(given.kind == "garbage" for log in each.game.logs for given in log)
    top_out(devices[0])
    assert finish(devices) == devices[1].seat


def test_a_flood_of_small_packets_is_caught_within_seconds():
    host, guest = match_of(2)
    host.network.wait(6000)
    for _step in range(100):
        host.port.news += [["heard", guest.room.me, packet_of(guest), True]] * 6
        host.network.wait(16)
    assert guest.room.ending == "removed"


def test_a_member_cannot_provoke_another_into_an_offence():
    """By the largest figures, which others echo, and by the longest names, changed as fast as is allowed."""
    host, sender, *others = room_of(MOST_MEMBERS, Network(step_ms=50))
    for each in others:
        each.room.set_name("🙂" * 30)
    sender.is_asleep = True
    for step in range(100):
        card = sender.room.card._replace(name=str(step))
        packet = Packet(packets.LARGEST - 99 + step, packets.LARGEST, (0, 0), card=card)
        tell(sender, [host, *others], packets.write(packet, is_host=False))
    host.network.wait(3000)
    assert all(len(names(each)) == MOST_MEMBERS and each.room.state.host == host.room.me for each in others)


def test_the_largest_packet_that_a_device_could_want_to_send_is_cut_down_to_one_that_is_read():
    ids, name = [f"{number:064x}" for number in range(MOST_REMEMBERED)], "🙂" * 30
    members = [Member(id, name) if id in ids[:MOST_MEMBERS] else Member(id, "", "removed") for id in ids]
    match = Match(1, Options(), 0, tuple([Entrant(id, name, None, EVEN, id) for id in ids[:8]]))
    packet = Packet(
        *(0, 0, (1, 1), 1, [Mark()] * 8, [Excerpt(0, 0, "0" * 8000, 0, None)] * 16, Card(name)),
        echoes={id[-8:]: packets.LARGEST for id in ids},
        signals=[Signal(ids[0], 0, "x" * packets.LONGEST_SIGNAL)] * packets.MOST_SIGNALS,
        state=RoomState(1, 1, ids[0], tuple(members), match=match),
        refusals=dict.fromkeys(ids, "locked"),
    )
    read = packets.read(packets.write(packet, is_host=True))
    assert read.state == packet.state and read.signals


@pytest.mark.parametrize("count", [2, 3])
@pytest.mark.parametrize("as_whom", ["itself", "the host"])
def test_a_member_cannot_take_the_room_from_a_host_who_is_there(count, as_whom):
    host, *others, sender = match_of(count)
    state = host.room.state
    claim = state._replace(
        term=99, host=sender.room.me if as_whom == "itself" else state.host, is_locked=True
    )
    tell(
        sender, [host, *others], packet_of(sender, card=sender.room.card, state=claim, edition=claim.edition)
    )
    assert all(each.room.state == state for each in (host, *others))


def test_a_stranger_cannot_take_a_locked_room_from_a_host_who_has_been_away():
    host, guest = room_of(2)
    host.room.set_locked(True)
    host.network.wait(500)
    host.reload(20_000)
    stranger = Device(host.network, "Stranger")
    claim = host.room.state._replace(term=99, host=stranger.room.me).with_member(Member(stranger.room.me))
    stranger.is_asleep, packet = True, Packet(1, 0, claim.edition, card=Card(), state=claim)
    tell(stranger, [host, guest], packets.write(packet, is_host=True))
    assert host.room.state.host == guest.room.state.host == host.room.me


def test_a_member_who_keeps_changing_their_name_costs_nobody_their_seat():
    host, guest, pest = match_of(3, Network(Weather(80), step_ms=50), game="sprint")
    for step in range(500):
        pest.room.set_name(str(step))
        host.network.wait(100)
    assert not any(each.has_left for each in guest.game.contest.contestants)


def test_the_next_in_line_takes_over_if_the_first_does_not():
    host, idler, guest = match_of(3, Network(step_ms=100))
    host.vanish()
    idler.is_asleep = True
    for second in range(GRACE_MS // 1000 + 7):
        tell(idler, [guest], packet_of(idler, at=idler.room.now + 1000 * second, edition=(9999, 0)))
        guest.network.wait(900)
    assert guest.room.is_host


def test_a_host_cannot_leave_counts_that_a_successor_could_not_go_on_from():
    host, guest = match_of(2)
    claim = host.room.state._replace(version=packets.LARGEST)
    tell(host, [guest], packet_of(host, card=host.room.card, state=claim))
    assert guest.room.state == host.room.state


def test_a_match_that_is_said_to_be_years_old_is_caught_up_on_a_minute_at_a_time():
    host, guest = match_of(2)
    state = host.room.state
    claim = state._replace(version=state.version + 1, match=state.match._replace(number=2))
    tell(host, [guest], packet_of(host, card=host.room.card, state=claim, match_time=2**36))
    assert guest.game.contest.time == 60_000


def test_an_old_packet_that_is_sent_again_neither_floods_nor_keeps_its_sender_present():
    host, guest = match_of(2, of_each={"has_webrtc": False})
    old = guest.port.published[-1][1]
    guest.vanish()
    for _second in range(GRACE_MS // 1000 + 2):
        host.port.news += [["heard", guest.room.me, old, False]] * 300
        host.network.wait(1000)
    assert host.room.state.member(guest.room.me).presence == "gone"


@pytest.mark.parametrize("stall", ["stopping early", "a slow clock"])
def test_a_member_cannot_hold_the_verdict_up_for_ever(stall):
    host, guest = match_of(2, Network(step_ms=100))
    guest.is_asleep, frozen = True, guest.game.through[1]
    log = [Input(frozen, "stop_round")] if stall == "stopping early" else []
    host.network.wait(500)
    top_out(host)
    for _second in range(2 * GRACE_MS // 1000 + 3):
        tell(guest, [host], story_of(guest, log, frozen, at=host.now, edition=host.room.state.edition))
        host.network.wait(900)
    assert finish([host]) == 0


values = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=5),
    lambda inner: st.lists(inner, max_size=9) | st.dictionaries(st.text(max_size=3), inner, max_size=2),
    max_leaves=12,
)


@settings(max_examples=200)
@given(
    st.text()
    | values.map(json.dumps)
    | st.lists(values, max_size=12).map(lambda rest: json.dumps([1, packets.rules_mark(), *rest]))
)
def test_the_reader_raises_nothing_but_an_offence(text):
    with pytest.raises(Offence):
        packets.read(text)


_ODD = [
    None,
    True,
    False,
    0,
    1,
    2,
    7,
    8,
    -1,
    999,
    2**39,
    2**40,
    2**70,
    0.5,
    float("nan"),
    "",
    "x",
    "\ud800",
    [],
    {},
    [[]],
    [0, 0],
]


def mutated(value, chance, pool):
    """With one part replaced, by something odd or by a part of any real packet."""
    if isinstance(value, list) and value and chance.random() < 0.93:
        at = chance.choices(range(len(value)), [len(json.dumps(each)) ** 0.5 for each in value])[0]
        return [*value[:at], mutated(value[at], chance, pool), *value[at + 1 :]]
    if isinstance(value, str) and chance.random() < 0.6:
        at = chance.randint(0, len(value))
        return (
            value[:at]
            + "".join(chance.choices(ALPHANUMERIC + "zzzz", k=chance.randint(1, 4)))
            + value[at + chance.randint(0, 2) :]
        )
    if type(value) is int and chance.random() < 0.6:
        return value + chance.choice([-1000, -1, 1, 50, 5000, 10**6])
    return chance.choice(_ODD if chance.random() < 0.6 else pool)


def mutated_checkpoint(line, sender, chance):
    """A member can sign anything in their own name."""
    checkpoint = packets.read_checkpoint(line)
    if checkpoint.signer != sender.room.me or chance.random() < 0.8:
        return line
    mark = Mark(*[max(0, each + chance.choice([-1000, -1, 0, 0, 1, 5000])) for each in checkpoint.mark])
    seat = chance.choice([checkpoint.seat, chance.randrange(9)])
    return packets.write_checkpoint(checkpoint._replace(mark=mark, seat=seat))


def parts_of(value):
    return (
        [value, *[part for each in value for part in parts_of(each)]] if isinstance(value, list) else [value]
    )


def fuzz(seed, count):
    """Mutations of what one member really sends go to the others. Returns how many the reader let through."""
    chance = random.Random(seed)
    devices = match_of(
        3, Network(step_ms=50), game=chance.choice(["versus", "battle", "sprint"]), wins=2, bots=(1,)
    )
    sender, network, passed = devices.pop(seed % 3), devices[0].network, 0
    real = [json.loads(text.partition("\n")[0]) for _time, text in sender.port.published]
    pool = [part for each in real for part in parts_of(each)]
    for _packet in range(count):
        if sender.game and sender.seat is not None:
            tap(sender, chance.choice(["left", "rotate_cw", "hard_drop"]))
        head, *checkpoints = sender.port.sent[-1][1].split("\n")
        latest = json.loads(head)
        if chance.random() < 0.5:  # a newer state than any that is real
            state = json.loads(
                json.dumps(sender.room.state._replace(version=sender.room.state.version + _packet + 1))
            )
            latest = [*latest[:9], json.loads(json.dumps(sender.room.card)), {}, [], state, 0, {}]
        text = json.dumps(mutated(chance.choice([latest, latest, chance.choice(real)]), chance, pool))
        text = "\n".join([text, *[mutated_checkpoint(each, sender, chance) for each in checkpoints]])
        with suppress(Offence):
            passed += bool(packets.read(text))
        for each in devices:
            each.room.hear(sender.room.me, text, each.now, is_direct=False)
            each.room._members.peers[sender.room.me].has_offended = False  # so that it goes on being heard
            each.room.roster()
        network.wait(50)
        for each in devices:
            packets.read(
                (each.port.sent or each.port.published)[-1][1]
            )  # it never passes on what it can't read
    return passed


@pytest.mark.parametrize("seed", range(6))
def test_no_mutation_of_a_real_packet_breaks_the_device_that_hears_it(seed):
    assert fuzz(seed, 250) > 25
