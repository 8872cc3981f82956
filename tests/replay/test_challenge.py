"""A challenge goes into a link or a file, and comes back."""

import json
import re
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from blockdrop.base.errors import PlayerError
from blockdrop.base.jobs import finish
from blockdrop.cli import main
from blockdrop.modes import MODES
from blockdrop.play.inputs import Input
from blockdrop.play.rankings import Outcome
from blockdrop.replay.challenge import compare, of_replay
from blockdrop.replay.challenge_codec import pace_link, reading, whole_link, writing_file
from blockdrop.replay.envelope import CHALLENGE, unwrap, wrap
from blockdrop.replay.playback import resume
from blockdrop.replay.recording import Recording
from blockdrop.replay.taps import read_taps, write_taps
from tests.support.challenges import SITE, challenge_of, link_of
from tests.support.manglings import MANGLINGS
from tests.support.players import handlings, steps
from tests.support.setups import setup_of
from tests.support.stacker import played
from tests.support.whole_games import verified

GOLDEN = Path(__file__).parents[1] / "fixtures" / "challenges"
ENDINGS = json.loads((GOLDEN / "endings.json").read_text("utf-8"))
GOLDEN_2 = GOLDEN.with_name("challenges-2")
ENDINGS_2 = json.loads((GOLDEN_2 / "endings.json").read_text("utf-8"))
LONG_GAME = ("guideline", "sprint")


def read(data):
    return finish(reading(data))


def facts(challenge):
    return challenge.name, challenge.setup, challenge.outcome, challenge.pace


@pytest.mark.parametrize("name", ENDINGS)
def test_each_form_of_version_1_opens_as_it_did(name):
    challenge = read((GOLDEN / f"{name}.blockdrop").read_bytes())
    assert [challenge.name, challenge.is_verified, *challenge.outcome] == ENDINGS[name]


def test_a_match_of_version_1_opens_as_it_did():
    challenge = read((GOLDEN / "match.blockdrop").read_bytes())
    assert [challenge.name, challenge.is_verified, *challenge.outcome] == [
        "Sam",
        True,
        "won",
        73586,
        22442,
        65,
        72517,
    ]


@pytest.mark.parametrize("name", ENDINGS_2)
def test_each_form_of_version_2_opens_as_it_did(name):
    challenge = read((GOLDEN_2 / f"{name}.blockdrop").read_bytes())
    assert [challenge.name, challenge.is_verified, *challenge.outcome] == ENDINGS_2[name]


def test_a_link_is_no_longer_than_it_was_in_version_1():
    old = (GOLDEN / "taps-with-id.blockdrop").read_text().strip()
    assert len(whole_link(read(old))) <= len(old)


def test_a_free_for_all_is_no_challenge():
    with pytest.raises(PlayerError, match="challenge has been altered"):
        read(pace_link(challenge_of("Sam", "modern", "battle", pieces=3)))


@pytest.mark.parametrize("name", ENDINGS)
def test_each_form_opens_with_its_sender_s_id_and_the_same_ending(name):
    challenge = read((GOLDEN / f"{name}-with-id.blockdrop").read_bytes())
    assert [challenge.name, challenge.is_verified, *challenge.outcome] == ENDINGS[name]
    assert challenge.setup.seats[0].id == "5f0c21d97e4a8"


@pytest.mark.parametrize("key", [key for key, kind in MODES.items() if kind.can_be_raced])
def test_a_game_of_any_mode_comes_back_with_its_result_and_its_pace(key):
    sent = challenge_of("Zoë", MODES[key].suggested_rules, key, pieces=30)
    whole, claimed = read(finish(writing_file(sent))), read(pace_link(sent))
    assert facts(whole) == facts(claimed) == facts(sent)
    assert (whole.is_verified, claimed.is_verified, claimed.playback) == (True, False, None)
    assert whole.playback.replay.logs == sent.playback.replay.logs


@pytest.mark.parametrize("pace", [0.4, 1, 2.5])
@pytest.mark.parametrize("rules", ["simple", "guideline", "modern"])
def test_a_sprint_fits_whole_in_a_link_at_any_pace(rules, pace):
    sent = challenge_of("Sam", rules, "sprint", pace=pace)
    opened = read(whole_link(sent, SITE))
    assert (facts(opened), opened.is_verified) == (facts(sent), True)


@pytest.mark.parametrize("name", ["", "😀" * 30, "عبد الله", "<b>&x=%41#"])
@pytest.mark.parametrize("rows", [20, 100])
def test_a_link_is_short_has_separators_and_keeps_any_name(name, rows):
    link = link_of(name, *LONG_GAME, rows=rows, site=SITE)
    assert len(link) < 2000
    assert max(map(len, re.findall("[0-9A-Za-z_]+", link))) <= 50
    assert re.fullmatch(r"[\w-]*[0-9A-Za-z]", link.removeprefix(f"{SITE}#challenge="), re.ASCII)
    assert (read(link).name, read(link).is_verified) == (name, rows == 20)


@pytest.mark.parametrize("mangling", MANGLINGS)
def test_a_link_survives_being_sent(mangling):
    assert facts(read(MANGLINGS[mangling](link_of(site=SITE)))) == facts(challenge_of())


def test_a_link_that_is_cut_anywhere_says_so():
    link = link_of(site=SITE)
    for end in range(len(f"{SITE}#challenge="), len(link)):
        with pytest.raises(PlayerError, match="challenge is cut short"):
            read(link[:end])


def test_a_link_with_any_character_changed_says_so():
    code = link_of()
    for at in range(len("blockdrop-challenge-1-") + 5, len(code), 7):
        with pytest.raises(PlayerError, match="altered"):
            read(code[:at] + ("x" if code[at] != "x" else "y") + code[at + 1 :])


@settings(max_examples=150)
@given(st.sampled_from([whole_link, pace_link]), st.data())
def test_a_body_that_is_rewritten_under_a_sound_checksum_opens_or_is_refused_as_a_challenge(form, data):
    body = finish(unwrap(CHALLENGE, form(challenge_of("Sam", "modern", "sprint", pieces=12))))
    at = data.draw(st.integers(0, len(body)))
    body = body[:at] + data.draw(st.text("0Az9y-", max_size=3)) + body[at + data.draw(st.integers(0, 3)) :]
    try:
        opened = read(wrap(CHALLENGE, body))
    except PlayerError as error:
        assert "challenge" in str(error) or "too long" in str(error)
    else:
        assert opened.is_verified == (opened.playback is not None)


def test_a_newer_version_or_form_is_called_newer():
    for code in (wrap(CHALLENGE._replace(version=CHALLENGE.version + 1), "0"), wrap(CHALLENGE, "3")):
        with pytest.raises(PlayerError, match="challenge is from a newer version"):
            read(code)


@given(st.sampled_from(["simple", "guideline", "modern"]), handlings, handlings, steps)
def test_taps_play_the_same_game_as_the_keys_did(rules, handling, later_handling, steps):
    recording, time, down = Recording(setup_of(rules, "endless", handling=handling)), 0, {"left"}
    recording.apply(0, Input(0, "charge", "left"))

    def change(kind, action):
        if (action in down) != (kind == "press"):
            down.symmetric_difference_update({action})
            recording.apply(0, Input(time, kind, action))

    for number, step in enumerate(steps):
        if number == 15:
            recording.apply(0, Input(time, "handling", handling=later_handling))
        if isinstance(step, int):
            time += step
        elif step[0] in "+-":
            change("press" if step[0] == "+" else "release", step[1:])
        else:
            change("press", step)
            time += 13 * (number % 9)
            change("release", step)
    recording.contest.advance_to(time + 300)
    replay = recording.replay()
    again = finish(resume(replay._replace(logs=(read_taps(write_taps(replay)),))))
    assert again.contest.state() == recording.contest.state()


def test_inputs_that_taps_would_change_go_as_they_are():
    recording = Recording(setup_of("modern"))
    for time in (10, 20):  # the second press of a key that is down does nothing
        recording.apply(0, Input(time, "press", "hard_drop"))
    assert read(whole_link(finish(of_replay(recording.replay())))).playback.replay == recording.replay()


@pytest.mark.parametrize(
    ("mode", "better", "worse"),
    [
        ("sprint", Outcome("won", 60_000, 0, 40, 0), Outcome("won", 60_001, 9, 40, 0)),
        ("sprint", Outcome("won", 600_000, 0, 40, 0), Outcome("lost", 5, 0, 39, 0)),
        ("sprint", Outcome("lost", 9, 0, 12, 0), Outcome("playing", 5, 0, 11, 0)),
        ("ultra", Outcome("lost", 5, 901, 901, 0), Outcome("won", 180_000, 900, 900, 0)),
        ("survival", Outcome("lost", 61, 0, 1, 0), Outcome("lost", 60, 0, 50, 0)),
        ("master", Outcome("lost", 90, 0, 2, 10), Outcome("lost", 20, 0, 2, 11)),
        ("zen", Outcome("playing", 5, 0, 3, 0), Outcome("playing", 5, 99, 2, 0)),
    ],
)
def test_the_verdict_goes_by_the_mode_s_own_ranking(mode, better, worse):
    goal = MODES[mode]().to_win()
    assert [compare(goal, *pair) for pair in ((better, worse), (worse, better), (worse, worse))] == [1, -1, 0]


def test_verify_plays_a_challenge_again_and_refuses_a_claim(tmp_path, capsys):
    file = tmp_path / "challenge.txt"
    file.write_text(f"Beat this: {link_of(site=SITE)}")
    assert verified(file, capsys)[1]["state"] == played().contest.state()
    file.write_text(pace_link(challenge_of()))
    assert main(["verify", str(file)]) == 1
    assert "only claims its result" in capsys.readouterr().err
