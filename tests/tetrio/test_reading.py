"""A whole file: its figures, the self-check, what is refused, and what becomes of a damaged one."""

import copy
import json
from itertools import islice

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from blockdrop.base.errors import PlayerError
from blockdrop.base.jobs import finish
from blockdrop.play.setup import MAX_QUEUE
from blockdrop.replay.playback import load, locks, resume
from blockdrop.tetrio import kind_of
from blockdrop.tetrio.chance import bags
from blockdrop.tetrio.file import MOST_MEGABYTES, MOST_ROUNDS
from blockdrop.tetrio.match import reading
from blockdrop.tetrio.replays import replay_of, statistics_of
from tests.support.tetrio_files import (
    FIGURES,
    FIRST_SEASON,
    LEAGUE,
    Keys,
    match_of,
    rounds_of,
    solo_of,
    stacked,
)

ROUNDS = rounds_of(3)


def read(data):
    return finish(reading(data if isinstance(data, str) else json.dumps(data)))


def refusal(data):
    with pytest.raises(PlayerError) as raised:
        read(data)
    return str(raised.value)


def replay_in(match):
    return finish(replay_of(match.followed, match.players, match.played_at, is_own=False))


def test_the_deal():
    assert list(islice(bags(1, eases_start=False), 2)) == ["OJILSTZ", "TOLJSIZ"]
    assert list(islice(bags(1, eases_start=True), 2)) == ["JILSTZO", "TOLJSIZ"]


@pytest.mark.parametrize("options", [FIRST_SEASON, LEAGUE])
def test_every_piece_figure_and_garbage_hole_is_found_and_plays_back_the_same(options):
    rounds = rounds_of(4, 70, options)
    match = read(match_of(*rounds))
    assert (len(match.followed), match.wins, match.played_at) == (4, [3, 1], 1_785_609_000)
    assert all(sum(keys.figures[name] for keys, *_ in rounds) for name in FIGURES)
    replay = replay_in(match)
    for seat in (0, 1):
        assert [each.piece.cells for each in finish(locks(replay, seat))] == [
            cells for both in rounds for cells in both[seat].places
        ]
    played = finish(resume(replay))
    assert [well.playfield.board for well in played.contest.wells] == [keys.board for keys in rounds[-1][:2]]
    assert (played.contest.wins, played.contest.status) == ((3, 1), "won")
    counted = statistics_of(match.followed, match.players)
    for ours, as_played in zip(counted, played.match_stats.rounds(played.contest), strict=True):
        assert (ours.start, ours.end, ours.winner) == (as_played.start, as_played.end, as_played.winner)
        assert [side.figures[1:] for side in ours.sides] == [side.figures[1:] for side in as_played.sides]


def test_only_a_top_out_is_charted_as_one():
    data = match_of(*ROUNDS[:2])
    data["replay"]["rounds"][0][1]["replay"]["results"]["gameoverreason"] = "garbagesmash"
    match = read(data)
    counted = statistics_of(match.followed, match.players)
    assert [[bool(side.topped_out_at) for side in each.sides] for each in counted] == [
        [False, True],
        [False, False],
    ]


def test_a_seek_shows_what_playing_does():
    playback, seen = finish(load(replay_in(read(match_of(*ROUNDS))))), {}
    for time in range(0, playback.duration, 777):
        playback.advance_to(time)
        seen[time] = playback.contest.state()
    for time in reversed(seen):
        playback.seek(time)
        assert playback.contest.state() == seen[time]


@pytest.mark.parametrize(
    ("path", "figure"),
    [
        ("piecesplaced", "pieces"),
        ("lines", "lines"),
        ("attack", "attack"),
        ("sent", "sent"),
        ("cleared", "garbage_cleared"),
    ],
)
@pytest.mark.parametrize("recorded", [999, None])
def test_each_figure_is_checked_and_never_copied(path, figure, recorded):
    data = match_of(*ROUNDS)
    stats = data["replay"]["rounds"][1][0]["replay"]["results"]["stats"]
    (stats if path in stats else stats["garbage"])[path] = recorded
    match = read(data)
    assert [each.number for each in match.followed] == [1, 3]
    assert match.rounds[1].sides[0].differences == {figure: (ROUNDS[1][1].figures[figure], recorded)}
    assert match.wins == [2, 1]


@pytest.mark.parametrize(
    ("option", "value"),
    [
        ("kickset", "ARS"), ("boardwidth", 4), ("bagtype", "14-bag"), ("spinbonuses", "stupid"),
        ("version", 20), ("garbageholesize", 2), ("roundmode", "rng"), ("are", 12), ("b2bchaining", False),
        ("g", "fast"), ("passthrough", "full"), ("version", 16),
    ],
)  # fmt: skip
def test_an_option_is_refused_by_name_and_the_other_rounds_still_open(option, value):
    data = match_of(*ROUNDS)
    data["replay"]["rounds"][0][1]["replay"]["options"][option] = value
    match = read(data)
    assert f"{option} = {json.dumps(value).strip(chr(34))}." in str(match.rounds[0].refusal)
    assert [each.number for each in match.followed] == [2, 3]
    assert finish(resume(replay_in(match))).contest.wins == (1, 1)


def test_a_whole_file_is_refused_by_name():
    data = match_of(*ROUNDS)
    assert "gamemode = zenith" in refusal(data | {"gamemode": "zenith"})
    assert "version = 2" in refusal(data | {"version": 2})
    assert "old format" in refusal({"ismulti": True, "endcontext": [], "data": [{"replays": []}]})
    data["replay"]["rounds"][2][0]["id"] = "a third"
    assert "players = 3" in refusal(data)
    assert "boardheight = 50" in refusal(solo_of(Keys(boardheight=50)))


def sprint():
    keys = stacked(5, 25, options={"objective_type": "lines", "objective_count": 8})
    del keys.figures["attack"], keys.figures["sent"]
    return keys


def test_a_game_alone_opens_in_either_format():
    keys = sprint()
    new = solo_of(keys)
    options = {**keys.options, "version": 15, "objective": {"type": "lines", "count": 8}}
    events = [{"frame": 0, "type": "full", "data": {"options": options}}, *new["replay"]["events"]]
    events[-1] = events[-1] | {"data": {"reason": "clear"}}
    old = {
        "gametype": "40l",
        "endcontext": new["replay"]["results"]["stats"],
        "data": {"frames": new["replay"]["frames"], "events": events},
    }
    for data in (new, old):
        contest = finish(resume(replay_in(read(data)))).contest
        assert (contest.status, contest.lead_well.playfield.board) == ("won", keys.board)


@pytest.mark.parametrize(
    "saved",
    [
        lambda data: json.dumps(data, indent=2).replace("\n", "\r\n"),
        lambda data: "\ufeff " + json.dumps(data, sort_keys=True),
        lambda data: json.dumps(data | {"note": 'a name with "events": [[[ and \\'}),
    ],
)
def test_however_it_was_saved(saved):
    text = saved(match_of(*ROUNDS))
    assert (kind_of(text), len(read(text).followed)) == ("replay", 3)


def test_a_file_is_known_by_its_name_only_if_it_holds_nothing_of_ours():
    assert [kind_of("<html>", name) for name in ("A.TTRM", "a.ttr.txt", "a.ttc", "a.py")] == [
        "replay",
        "replay",
        "settings",
        None,
    ]
    assert kind_of("blockdrop-replay-3-…", "renamed.ttrm") is None


@pytest.mark.parametrize(
    "text",
    [
        "",
        "{}",
        "[]",
        '{"replay": 1}',
        '{"replay":{"rounds":[]}}',
        "[" * 100_000,
        '{"events":' + "[" * 100_000,
    ],
)
def test_what_is_no_replay_is_called_damaged(text):
    assert "damaged" in refusal(text)


def test_a_file_that_is_cut_short():
    assert "cut short" in refusal(json.dumps(match_of(*ROUNDS))[:-900])


def test_past_a_limit_nothing_is_played():
    def steps_to_refuse(text):
        steps = 0
        with pytest.raises(PlayerError) as raised:
            for _progress in reading(text):
                steps += 1
        return str(raised.value), steps

    assert steps_to_refuse(" " * (MOST_MEGABYTES * 10**6 + 1)) == (
        "This TETR.IO replay is too large: the limit is 16 MB.",
        0,
    )
    assert "limit is 500 rounds" in refusal({"replay": {"rounds": [[]] * (MOST_ROUNDS + 1)}})
    endless = solo_of(Keys(g=0))
    endless["replay"]["frames"] = 10**8
    message, steps = steps_to_refuse(json.dumps(endless))
    assert "limit is 24 hours" in message and steps < 5


def test_a_round_of_too_many_pieces_is_refused(monkeypatch):
    assert MAX_QUEUE == 10_000
    monkeypatch.setattr("blockdrop.tetrio.well.MAX_QUEUE", 10)
    assert "limit is 10 pieces" in refusal(solo_of(sprint()))


def test_ten_times_the_rounds_take_ten_times_the_slices():
    one, ten = (len(list(reading(json.dumps(match_of(*ROUNDS * copies))))) for copies in (1, 10))
    assert 9 * one <= ten <= 11 * one


def _places(value, path=()):
    yield path
    items = value.items() if isinstance(value, dict) else enumerate(value) if isinstance(value, list) else ()
    for key, each in items:
        yield from _places(each, (*path, key))


SMALL = match_of(*rounds_of(2, 6))
for _player in SMALL["replay"]["rounds"][0]:
    _player["replay"]["options"] |= {
        "g": 0.02,
        "locktime": 30,
        "garbagecap": 8,
        "levels": True,
        "levelspeed": 1,
    }
    _player["replay"]["options"]["handling"] = {"das": 10, "arr": 2, "dcd": 0, "sdf": 6, "irs": "tap"}
PLACES = list(_places(SMALL))[1:]
OUTSIDE_EVENTS = [path for path in PLACES if "events" not in path[:-1]]
ODD = st.sampled_from(
    [None, True, -1, 0, 0.5, 7, 10**9, 10**30, 1e308, float("nan"), "", "hold", "\ud800", [], [[]], {}]
)


@settings(max_examples=400)
@given(
    st.lists(
        st.tuples(st.sampled_from(PLACES) | st.sampled_from(OUTSIDE_EVENTS), ODD | st.just(...)),
        min_size=1,
        max_size=3,
    )
)
def test_any_damage_is_refused_or_else_plays_back(changes):
    data = copy.deepcopy(SMALL)
    for (*path, key), value in sorted(changes, key=lambda change: -len(change[0])):
        parent = data
        for each in path:
            parent = parent[each]
        if value is not ...:
            parent[key] = value
        elif isinstance(parent, dict):
            parent.pop(key, None)
    try:
        match = read(data)
    except PlayerError as error:
        assert str(error).encode()
        return
    json.dumps([match.players, [str(each.refusal) for each in match.rounds]], ensure_ascii=False).encode()
    if match.followed:
        played = finish(resume(replay_in(match)))
        sides = [side for each in match.followed for side in each.sides]
        assert played.pieces == sum(side.figures.pieces for side in sides)
