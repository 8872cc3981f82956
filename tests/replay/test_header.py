"""A header describes a game by name: its mode, its options and its seats."""

import base64
import json
from pathlib import Path

import pytest

from blockdrop import Handling
from blockdrop.base.errors import PlayerError
from blockdrop.base.jobs import finish
from blockdrop.play.seats import Seat
from blockdrop.play.setup import Setup
from blockdrop.replay import digits
from blockdrop.replay.codec import decode, encode
from blockdrop.replay.envelope import REPLAY, wrap
from blockdrop.replay.playback import resume
from blockdrop.replay.replay import Replay
from blockdrop.saves.entries import identify
from tests.support.matches import as_released
from tests.support.toy_modes import Race, registered_toys  # noqa: F401

GOLDEN = Path(__file__).parents[1] / "fixtures" / "replays-2"
ENDINGS = json.loads((GOLDEN / "endings.json").read_text())
GOLDEN_3 = GOLDEN.with_name("replays-3")
ENDINGS_3 = json.loads((GOLDEN_3 / "endings.json").read_text())
ANN = {"kind": "person", "name": "Ann"}
RACE = {"rules": "modern", "mode": "race", "options": {"laps": 3}, "seed": 7, "seats": [ANN]}


def code_of(described, origin=0):
    """As docs/formats.md lays it out."""
    packed = base64.urlsafe_b64encode(json.dumps(described, separators=(",", ":")).encode()).decode()
    numbers = "".join(map(digits.number, (origin, 1234, 0, 56)))
    return wrap(REPLAY, "3" + digits.text(packed.rstrip("=")) + numbers)


def test_a_new_mode_is_written_and_read_by_name():
    replay = Replay(Setup("modern", Race(laps=3), 7, (Seat(name="Ann"),)), ((),), 56, played_at=1234)
    assert decode(code_of(RACE)) == replay
    assert encode(replay).decode().strip() == code_of(RACE)


@pytest.mark.parametrize(
    "later",
    [
        {"mode": "relay"},
        {"options": {"wind": 3}},
        {"options": {"laps": 50}},
        {"rules": "classic"},
        {"weather": "rain"},
        {"revision": 3},
        {"seats": [{"kind": "ghost"}]},
        {"seats": [ANN | {"team": "red"}]},
        {"seats": [{"kind": "bot", "strength": 7}]},
        {"seats": [ANN] * 3},
    ],
    ids=str,
)
def test_what_this_release_does_not_know_is_called_newer(later):
    with pytest.raises(PlayerError) as raised:
        decode(code_of(RACE | later))
    assert raised.value.text == REPLAY.newer


def test_so_is_an_unknown_origin():
    with pytest.raises(PlayerError, match="from a newer version of Block Drop"):
        decode(code_of(RACE, origin=3))


@pytest.mark.parametrize(
    "described",
    [
        [],
        None,
        {},
        RACE | {"options": []},
        RACE | {"seats": 1},
        RACE | {"seats": [ANN | {"id": ["a"]}]},
        RACE | {"board": ["X"]},
    ],
    ids=str,
)
def test_a_description_of_the_wrong_shape_is_called_damaged(described):
    with pytest.raises(PlayerError) as raised:
        decode(code_of(described))
    assert raised.value.text == REPLAY.altered


@pytest.mark.parametrize("name", ENDINGS)
def test_a_golden_replay_ends_as_it_did_and_is_shared_as_the_same_game(name):
    data = (GOLDEN / name).read_bytes()
    recording = finish(resume(decode(data)))
    assert as_released(recording.contest.state(), ENDINGS[name]) == ENDINGS[name]
    assert decode(encode(recording.replay())) == decode(data)
    assert recording.contest.setup.is_match or len(encode(recording.replay())) <= len(data)


@pytest.mark.parametrize("name", ENDINGS_3)
def test_one_of_this_version_ends_as_it_did_and_is_written_the_same(name):
    data = (GOLDEN_3 / name).read_bytes()
    recording = finish(resume(decode(data)))
    assert as_released(recording.contest.state(), ENDINGS_3[name]) == ENDINGS_3[name]
    assert encode(recording.replay()) == data


def test_a_player_s_id_changes_neither_a_game_s_id_nor_its_ending():
    plain, sent = (decode((GOLDEN / f"{name}.blockdrop").read_bytes()) for name in ("daily", "daily-with-id"))
    assert (plain.setup.seats[0].id, sent.setup.seats[0].id) == ("", "5f0c21d97e4a8")
    assert finish(identify(sent)) == finish(identify(plain))
    assert finish(resume(sent)).contest.state() == ENDINGS["daily.blockdrop"]


def test_each_seat_has_its_own_name_and_handling():
    assert decode((GOLDEN / "two-people.blockdrop").read_bytes()).setup.seats == (
        Seat(name="Zoë", handling=Handling(das=90)),
        Seat(name="小明", handling=Handling(arr=0)),
    )
