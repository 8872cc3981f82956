import json
import random
from pathlib import Path

import pytest

from blockdrop import fumen
from blockdrop.app.features.training.progress import TrainingProgress
from blockdrop.bot.player import play
from blockdrop.replay.codec import decode
from blockdrop.train.lessons import LESSONS
from tests.support.saved_games import table
from tests.support.visit import Visit, playing

REPLAYS = Path(__file__).parents[1] / "fixtures" / "replays"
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


def test_sharing_gives_the_same_replay_back_and_a_page_for_each_piece():
    visit = watching().use("share", "save-as-a-file", "copy-as-a-fumen").wait(500)
    assert decode(visit.kept["save_file"]) == decode(SPRINT)
    assert len(fumen.decode(visit.kept["copy"])) == watching().use("position", value=500).state["pieces"]


@pytest.mark.parametrize(
    ("site", "start"),
    [("", "blockdrop-replay-"), ("https://example.org/g/", "https://example.org/g/#replay=")],
)
def test_a_link_is_only_offered_where_there_is_a_site(site, start):
    visit = Visit(f"#replay={SPRINT}", site_url=site).wait_for("replay").use("share", "copy-replay")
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


def test_a_review_can_be_cancelled():
    visit = watching().use("review")
    assert visit.screen == "working"
    assert visit.use("cancel").wait(200).screen == "replay"


def test_a_hint_outlines_a_place_that_the_piece_can_rest_in():
    visit = Visit().use("train", "practice").tap("KeyH")
    while visit.kept["working"]:
        visit.wait(16)
    ((style, cells),) = visit.app.screen.marks()
    assert (style, len(cells), min(y for _, y in cells)) == ("target", 4, 0)
    assert visit.tap("Space").app.screen.marks() == ()


def test_a_lesson_counts_when_solved_and_not_when_shown():
    visit = Visit().use("train", "lessons", f"lesson-{LESSONS[0].id}", "solution").wait(5000)
    assert visit.state["lines"] == 2
    assert TrainingProgress(visit.app.saves).solved == []
    visit.use("retry").tap("ArrowRight", "ArrowRight", "ArrowRight", "Space").wait(1000)
    assert TrainingProgress(Visit(store=visit.store).app.saves).solved == [LESSONS[0].id]
    assert str(LESSONS[1].task) in visit.use("onward").text()


def test_watching_the_bot_gives_the_game_that_the_command_would():
    visit = (
        Visit().use("train", "watch-the-bot").use("mode", value="dig").use("strength", value=3).use("watch")
    )
    setup = visit.app.screen.contest.setup
    assert setup.seats[0].strength == 3
    assert visit.tap("Space").wait_for("results").state == play(setup).contest.state() | {"screen": "results"}
    assert visit.app.saves.records.best(table("guideline", "dig")) is None


@pytest.mark.parametrize("seed", range(6))
def test_no_walk_through_the_controls_throws_or_repeats_an_id(seed):
    chance, visit, screens = random.Random(seed), Visit(touch=seed % 2 == 0), set()
    keys = [
        "Escape",
        "Space",
        "ArrowLeft",
        "ArrowDown",
        "KeyX",
        "KeyC",
        "KeyR",
        "KeyP",
        "KeyU",
        "KeyH",
        "Enter",
    ]
    for _ in range(700):
        attributes = visit.attributes()
        ids = [each["id"] for each in attributes if "id" in each]
        assert len(ids) == len(set(ids)), visit.screen
        controls = [each for each in attributes if "data-control" in each]
        if controls and chance.random() < 0.6:
            control = chance.choice(controls)
            values = [value for value, _ in json.loads(control.get("data-options", "[]"))]
            visit.use(
                control["data-control"],
                value=chance.choice(values or [control.get("data-value", control.get("max", ""))]),
            )
        elif chance.random() < 0.02:
            visit.send("opened", chance.choice([SPRINT, "v115@vhBAgHAAA"]))
        else:
            visit.tap(chance.choice(keys)).wait(100, frame_ms=50)
        screens.add(visit.screen)
    assert len(screens) >= 8


def test_a_replay_does_not_buzz_the_phone():
    assert watching().wait(3000).sent("vibrate") == []
    assert playing().tap("Space").sent("vibrate") != []


def test_the_pause_key_does_not_leave_the_finesse_trainer():
    assert Visit().use("train", "finesse").tap("KeyP").screen == "finesse"


def test_a_typed_queue_is_shown_and_exported_whole():
    visit = Visit().use("train", "practice", "menu").use("queue", value="TIOLJSZTTTIII").use("resume")
    visit.tap("Space").wait(500).use("menu", "copy-as-a-fumen")
    assert fumen.quiz_of(fumen.decode(visit.kept["copy"])[0].comment) == (None, "IOLJSZTTTIII")
