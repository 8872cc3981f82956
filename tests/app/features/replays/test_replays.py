"""Opening, watching, sharing and reviewing a replay."""

import json
from pathlib import Path

import pytest

from blockdrop import fumen
from blockdrop.core.scoring import Chain
from blockdrop.play.inputs import Input
from blockdrop.replay.codec import decode, encode
from blockdrop.replay.recording import Recording
from tests.support.saved_games import table
from tests.support.setups import setup_of
from tests.support.visit import Visit, playing

REPLAYS = Path(__file__).parents[3] / "fixtures" / "replays"
SPRINT = (REPLAYS / "modern-sprint.blockdrop").read_text()
ENDINGS = json.loads((REPLAYS / "endings.json").read_text())


def watching(code=SPRINT):
    return Visit(f"#replay={code}").wait_for("replay")


def test_a_replay_plays_to_its_ending_at_top_speed_and_sets_no_record():
    visit = watching().use("speed", value=32)
    ending = next(state for name, state in ENDINGS.items() if name.startswith("modern-sprint"))
    visit.wait(ending["time_ms"] // 8 + 100)
    assert visit.state == ending | {"screen": "replay"}
    assert visit.kept["frames"] is False
    assert visit.app.saves.records.best(table("modern", "sprint")) is None


def test_a_quarter_speed_loses_no_time():
    visit = watching().use("speed", value=1)
    visit.frame()
    assert visit.wait(1000, frame_ms=7).state["time_ms"] == 250


def test_practice_opens_at_the_moment_that_the_viewer_shows():
    visit = watching().use(*["next-piece"] * 12)
    moment = visit.state
    visit.use("practise-from-here")
    assert (moment["pieces"], visit.screen) == (12, "practice")
    assert all(visit.state[key] == moment[key] for key in ("board", "piece", "hold", "next"))


def test_practice_goes_on_with_the_chain_of_that_moment():
    recording = Recording(setup_of("league", "endless", board=("JJJJJJJJJ.",) * 13, queue="III"))
    for time in (100, 200):
        for action in ("rotate_cw", *["right"] * 4, "hard_drop"):
            for kind in ("press", "release"):
                recording.apply(0, Input(time, kind, action))
    recording.advance_to(300)
    visit = watching(encode(recording.replay()).decode()).wait(500).use("practise-from-here")
    assert visit.app.screen.board.engine.playfield.chain == Chain(run=2, streak=2)


def test_sharing_gives_the_same_replay_back_and_a_page_for_each_piece():
    visit = watching().use("share", "save-as-a-file", "copy-as-a-fumen").wait(500)
    assert decode(visit.kept["save_file"]) == decode(SPRINT)
    assert len(fumen.decode(visit.kept["copy"])) == watching().use("position", value=500).state["pieces"]


@pytest.mark.parametrize(
    ("site", "start"),
    [("", "blockdrop-replay-"), ("https://example.org/g/", "https://example.org/g/#replay=")],
)
def test_a_link_is_only_offered_where_there_is_a_site(site, start):
    visit = Visit(f"#replay={SPRINT}", site_url=site).wait_for("replay").use("share", "copy")
    assert visit.kept["copy"].startswith(start)
    assert decode(visit.kept["copy"]) == decode(SPRINT)


@pytest.mark.parametrize(
    ("text", "cause"), [(SPRINT[:200], "cut short"), ("v105@vhAAgH", "older"), ("hello", "not a Block Drop")]
)
def test_a_refusal_names_its_cause_and_changes_nothing(text, cause):
    visit = playing().tap("Space")
    visit.send("interrupt")
    state, stored = visit.state, dict(visit.store.items)
    visit.send("opened", text)
    assert cause in visit.text()
    assert (visit.state, visit.store.items) == (state, stored)


def test_a_review_can_be_left_during_its_search():
    visit = watching().use("review").wait_for("review").wait(50)
    assert visit.kept["working"]
    assert (visit.use("back").wait(200).screen, visit.kept["working"]) == ("replay", False)


def test_a_replay_does_not_buzz_the_phone():
    assert watching().wait(3000).sent("vibrate") == []
    assert playing().tap("Space").sent("vibrate") != []
