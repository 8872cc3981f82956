import random
from functools import partial
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from blockdrop.base.errors import PlayerError
from blockdrop.base.jobs import finish
from blockdrop.base.options import Choice, Name, Switch
from blockdrop.core.rules import RULE_SETS
from blockdrop.modes import MODES
from blockdrop.play.engine import ACTIONS
from blockdrop.play.handicaps import EVEN, OPTIONS, Handicap
from blockdrop.play.handling import RANGES_MS, Handling
from blockdrop.play.inputs import AIMS, Input
from blockdrop.play.scripted import Changes
from blockdrop.play.seats import MOST_SEATS, STRENGTHS, Seat
from blockdrop.play.setup import MAX_QUEUE, Setup
from blockdrop.replay import header, logs
from blockdrop.replay import replay as limits
from blockdrop.replay.codec import decode, decoding, encode
from blockdrop.replay.envelope import ALPHANUMERIC, REPLAY, unwrap, wrap
from blockdrop.replay.playback import load
from blockdrop.replay.replay import ORIGINS, Replay
from tests.support.setups import setup_of
from tests.support.stacker import played

handlings = st.builds(
    Handling,
    das=st.none() | st.integers(*RANGES_MS["das"]),
    arr=st.none() | st.integers(*RANGES_MS["arr"]),
    **{name: st.integers(*RANGES_MS[name]) for name in ("soft_drop", "das_cut", "drop_guard")},
    keep_charge=st.booleans(),
    drop_before_slide=st.booleans(),
    soft_drop_factor=st.integers(0, 40),
    cut_if_blocked=st.booleans(),
    guard_if_timed_out=st.booleans(),
    on_release=st.sampled_from(["restart", "resume", "cancel"]),
)
names = st.text(st.characters(exclude_categories=["Cc", "Cs"]), max_size=Name.LONGEST)
handicaps = st.builds(
    Handicap, **{name: st.sampled_from(list(each.choices)) for name, each in OPTIONS.items()}
)
ids = st.text("0123456789abcdef", max_size=32)
seats = st.builds(Seat, st.just("person"), names, st.none(), handlings, handicaps, ids) | st.builds(
    Seat, st.just("bot"), names, st.sampled_from(list(STRENGTHS)), handlings, st.just(EVEN), ids
)


def values_of(option):
    if isinstance(option, Choice):
        return st.sampled_from(list(option.choices))
    if isinstance(option, Switch):
        return st.booleans()
    return names if isinstance(option, Name) else st.integers(*option.span)


@st.composite
def modes(draw):
    mode = draw(st.sampled_from(list(MODES.values())))()
    for name, option in mode.options.items():
        if name in mode.values:
            mode = mode.setting(name, draw(values_of(option)))
    return mode


SETUP_FIELDS = {
    "rules": st.sampled_from(list(RULE_SETS)),
    "mode": modes(),
    "seed": st.integers(0, 2**32 - 1),
    "seats": st.tuples(*[seats] * MOST_SEATS),
    "board": st.lists(st.text(".XIO", min_size=9, max_size=9).map(lambda row: row + "."), max_size=4).map(
        tuple
    ),
    "queue": st.text("IJLOSTZ", max_size=40),
    "hold": st.sampled_from([None, *"IJLOSTZ"]),
    "gravity": st.booleans(),
    "auto_lock": st.booleans(),
    "script": st.just("") | names,
    "room_seat": st.none() | st.integers(0, MOST_SEATS - 1),
    "unused_options": st.sampled_from([(), (("level", 7),), (("dig_rows", 18), ("strength", 5))]),
}
gaps = st.integers(0, 1000) | st.sampled_from([469, 470, 30_079, 30_080, 30_549, 30_550, 1_000_000])
happenings = st.one_of(
    st.tuples(st.sampled_from(["press", "release"]), st.sampled_from(ACTIONS), st.none()),
    st.tuples(st.just("charge"), st.sampled_from(["left", "right"]), st.none()),
    st.tuples(st.just("handling"), st.just(""), handlings),
    st.just(("keep_going", "", None)),
)


changes = st.tuples(st.just("say"), names) | st.sampled_from(
    [
        ("win",),
        ("garbage", 3),
        ("score", 10**12),
        ("gravity", 0.5),
        ("queue", "IT"),
        ("board", ("XX.XXXXXXX",)),
    ]
)


def inputs_of(setup, seat):
    """At time 0."""
    alone = happenings.map(lambda each: Input(0, *each))
    if setup.script:
        return alone | st.lists(changes, max_size=3).map(lambda each: Input(0, "script", step=Changes(each)))
    if not setup.is_match:
        return alone
    senders = st.sampled_from(setup.rivals_of(seat))
    return st.one_of(
        alone,
        st.builds(partial(Input, 0, "garbage", "", None), st.integers(0, 100), senders),
        st.builds(partial(Input, 0, "attack", "", None, 0, 0), senders),
        st.builds(partial(Input, 0, "aim"), st.sampled_from(AIMS)),
        st.builds(partial(Input, 0), st.sampled_from(["resign", "stop_round", "start_round", "leave"])),
    )


@st.composite
def replays(draw):
    setup = draw(st.builds(Setup, **SETUP_FIELDS))
    if setup.is_online and setup.mode.rivals and setup.seats[setup.lead].is_person:
        setup = setup._replace(seats=setup.seats[: setup.lead + 2])
    else:
        setup = setup._replace(seats=setup.seats[: 1 + len(setup.mode.rivals)], room_seat=None)
    if setup.is_match:
        setup = setup._replace(script="")
    if setup.mode.has_fixed_rules:
        setup = setup._replace(rules=setup.mode.suggested_rules)
    written, end_time = [], 0
    for seat in range(len(setup.seats)):
        time, log = 0, []
        for gap, each in draw(st.lists(st.tuples(gaps, inputs_of(setup, seat)), max_size=30)):
            log.append(each._replace(time=(time := time + gap)))
        written.append(tuple(log))
        end_time = max(end_time, time)
    origin, played_at = draw(st.sampled_from(ORIGINS)), draw(st.integers(0, 2**33))
    return Replay(setup, tuple(written), end_time + draw(gaps), origin, played_at, draw(st.booleans()))


@settings(max_examples=150)
@given(replays())
def test_any_replay_comes_back_whole(replay):
    assert decode(encode(replay)) == replay


def test_the_format_knows_every_field_and_name_of_the_engine():
    assert tuple(SETUP_FIELDS) == Setup._fields
    changed = Handling(1, 1, 1, 1, 1, True, True, 1, True, True, "cancel")._asdict()
    each_alone = [Handling(), *[Handling(**{name: changed[name]}) for name in Handling._fields]]
    assert len({logs.write_handling(each) for each in each_alone}) == len(each_alone)
    assert set(logs.KEYS) == set(ACTIONS)


def test_the_longest_description_fits():
    seat = Seat(name="😀" * Name.LONGEST, handling=Handling(1000, 500, 500, 500, 500))
    setup = setup_of(mode="versus", seed=2**32 - 1, board=("XXXXXXXXX.",) * 40, queue="T" * MAX_QUEUE)
    replay = Replay(setup._replace(seats=(seat, seat)), ((), ()), 0)
    assert decode(encode(replay)) == replay


@pytest.mark.parametrize("pace", [0.4, 1, 2])
def test_a_sprint_fits_in_2_kb(pace):
    recording = played(pace=pace)
    assert recording.contest.status == "won"
    assert recording.tally.pieces >= 100
    assert len(recording.logs[0]) >= 650
    assert len(encode(recording.replay())) <= 2000


def body_with(mode, given):
    return header.write_header(Replay(setup_of(mode=mode), (), 5)) + logs.LogWriter().write([given])


LEVEL_16_IN_VERSION_1 = "1110GA5110000000" + logs.write_handling(Handling())


def test_a_version_1_header_is_read_by_position():
    replay = decode(wrap(REPLAY._replace(version=1), LEVEL_16_IN_VERSION_1.replace("G", "F")))
    assert replay == Replay(setup_of(level=15, unused_options=(("strength", 5),)), ((),), 0)


@pytest.mark.parametrize(
    ("body", "message"),
    [
        (header.write_header(Replay(setup_of(), (), 24 * 3_600_000 + 1)), "limit is 24 hours"),
        ("0" * (limits.MAX_BODY + 1), "limit is 5,000,000 characters"),
        (LEVEL_16_IN_VERSION_1, "altered"),
        (header.write_header(Replay(setup_of(), (), 5)) + "10", "altered"),
        (body_with("sprint", Input(0, "garbage", rows=1, sender=1)), "altered"),
        (body_with("sprint", Input(0, "stop_round")), "altered"),
        (body_with("versus", Input(0, "garbage", rows=1, sender=0)), "altered"),
        (body_with("versus", Input(0, "garbage", rows=1, sender=2)), "altered"),
        (body_with("versus", Input(0, "garbage", rows=101, sender=1)), "altered"),
    ],
    ids=[
        "duration",
        "size",
        "level",
        "input after the end",
        "garbage alone",
        "a round alone",
        "own garbage",
        "no such sender",
        "too much garbage",
    ],
)
def test_a_sound_envelope_does_not_excuse_its_body(body, message):
    with pytest.raises(ValueError, match=message):
        decode(wrap(REPLAY, body))


def test_too_many_inputs_are_refused_both_ways(monkeypatch):
    replay = played().replay()
    data = encode(replay)
    monkeypatch.setattr(limits, "MAX_INPUTS", len(replay.logs[0]) - 1)
    with pytest.raises(ValueError, match=r"too long.*inputs"):
        decode(data)
    with pytest.raises(ValueError, match=r"too long.*inputs"):
        encode(replay)


def test_a_big_replay_is_decoded_in_many_slices():
    data = wrap(REPLAY, header.write_header(Replay(setup_of(), (), 0)) + "00" * 50_000)
    progress = list(decoding(data))
    assert len(progress) >= 50
    assert progress == sorted(progress)
    assert 0 <= progress[0] < progress[-1] <= 1


def test_fuzzed_bodies_are_refused_or_play():
    """Each has a correct checksum, so that the damage reaches the reader and the engine."""
    chance, played_out = random.Random(5), 0
    games = [played(mode=mode, pieces=12).replay() for mode in ("sprint", "versus", "dig", "battle")]
    bodies = [finish(unwrap(REPLAY, encode(game))) for game in games]
    old = Path(__file__).parents[1] / "fixtures" / "revisions" / "together-1.blockdrop"
    bodies.append(finish(unwrap(REPLAY, old.read_bytes())))
    for _ in range(1500):
        body = list(chance.choice(bodies))
        for _ in range(chance.randint(1, 3)):
            at = chance.randrange(chance.choice([40, len(body)]))
            body[at : at + chance.randint(0, 2)] = chance.choices(
                ALPHANUMERIC + "-zzzz", k=chance.randint(0, 2)
            )
        try:
            replay = decode(wrap(REPLAY, "".join(body)))
        except PlayerError as error:
            assert str(error).startswith("This replay ")
            continue
        assert decode(encode(replay)) == replay
        assert finish(load(replay)).duration <= replay.end_time
        played_out += 1
    assert played_out > 100
