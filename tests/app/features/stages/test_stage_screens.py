"""The journey, the lessons and packs, as a player meets them."""

from pathlib import Path

import pytest

from blockdrop.app.features.stages.stored import BESTS, Stars, kept_packs
from blockdrop.app.features.training.progress import TRAINING
from blockdrop.app.features.workshop.programs import MODES
from blockdrop.fumen import Page, Piece, encode
from blockdrop.stages.journey import JOURNEY
from blockdrop.stages.lessons import LESSONS
from blockdrop.stages.packs import code_of, file_of
from blockdrop.stages.playing import Figures
from tests.support.backups import backup_from, imported
from tests.support.stages import CLASS_PACK, GAP, solve
from tests.support.visit import Visit

FIXTURES = Path(__file__).parents[3] / "fixtures" / "stages-1"
STAGES = JOURNEY.stages


def stars_of(visit, pack=JOURNEY):
    return Stars(Visit(store=visit.store).app).of_pack(pack)


def having_cleared(stages, **facts):
    visit = Visit(**facts)
    best = Figures(pieces=1, ms=1, score=10**6)._asdict()
    visit.app.saves.documents.write(BESTS, {each.id: best for each in stages})
    return visit


def toasts(visit):
    return " ".join(text for (text,) in visit.sent("toast"))


def test_two_taps_from_the_menu_a_piece_is_in_play_and_next_leads_on():
    visit = Visit().use("journey", "stage-1").wait(32)
    assert (visit.screen, visit.state["piece"]) == ("playing", "O")
    solve(visit, STAGES[0].solution)
    assert (visit.state["stars"], visit.app.screen.first_focus, stars_of(visit)[:2]) == (3, "onward", [3, 0])
    assert STAGES[1].words in visit.use("onward").text("guide")
    assert [each.name for each in visit.app.screens[:-1]] == ["menu", "journey"]


def test_a_stage_is_neither_among_the_records_nor_offered_as_unfinished():
    visit = Visit().use("journey", "stage-1").wait(32).tap("Space").wait(1000)
    assert visit.app.saves.autosaves.stored() == []
    solve(visit, ",,,")
    assert list(visit.app.saves.records.recent().games) == []


@pytest.mark.parametrize(("touch", "line"), [(True, "Drag sideways"), (False, "Move ← →")])
def test_a_control_is_taught_for_the_device_in_hand(touch, line):
    visit = Visit(touch=touch)
    visit.use("journey", "stage-2").wait(32)
    assert line in visit.text("guide") and "Hold" not in visit.text("guide")


def test_a_stage_that_is_locked_says_what_opens_it():
    assert "Clear stage 1 or 2 to go on." in toasts(Visit().use("journey", "stage-3"))
    visit, slow = Visit(), Figures(pieces=99, ms=10**6, score=600)._asdict()
    visit.app.saves.documents.write(BESTS, {each.id: slow for each in STAGES[:16]})
    visit.app.saves.documents.write(BESTS, {STAGES[10].id: None})
    visit.use("journey", "stage-17")
    assert (visit.screen, toasts(visit)) == ("journey", "1 more star opens it.")


def test_undo_takes_a_misdrop_back_even_the_last():
    visit = Visit().use("journey", "stage-1").wait(32).tap("Space").wait(600)
    before = visit.state
    after = visit.tap("ArrowLeft", "Space").wait(600).tap("KeyU").wait(32).state
    assert after | {"time_ms": 0} == before | {"time_ms": 0} and after["time_ms"] > before["time_ms"]
    assert solve(visit, ",,,").state["stars"] == 3
    visit = solve(Visit().use("train", "lessons", "lesson-move"), "")
    assert solve(visit.use("undo"), "right right right").state["stars"] == 3


def test_undo_can_be_pressed_quickly_and_keeps_the_hint_that_asked_for_it():
    visit = Visit().use("journey", "stage-1").wait(32)
    for _piece in range(2):
        visit.tap("ArrowLeft", "Space").wait(600)
    visit.tap("KeyH", "KeyU").wait(32).tap("KeyH", "KeyU").wait(32)
    assert (visit.screen, visit.state["pieces"], visit.app.screen._is_hinting) == ("playing", 0, True)


def test_a_failure_offers_a_retry_the_solution_and_a_skip_and_the_solution_earns_nothing():
    visit = solve(Visit().use("journey", "stage-2"), "," * 7)
    assert (visit.state["stars"], visit.app.screen.first_focus) == (0, "retry")
    visit.use("solution").tap("Space").wait_for("stage_verdict")
    assert (visit.state["status"], "Solution shown" in visit.text(), sum(stars_of(visit))) == ("won", True, 0)
    assert "Skip it" not in visit.text()
    assert "Skip it" in solve(Visit().use("journey", "stage-1"), "left" + ",left" * 5).text()


def test_the_hint_shows_the_solution_s_next_piece_until_the_player_leaves_it():
    visit = Visit().use("journey", "stage-2").wait(32).tap("KeyH").wait(32)
    assert visit.app.stage.shown[0].marks[0] == ("O", ((6, 10), (6, 11), (7, 10), (7, 11)))
    assert "Undo for a hint" in visit.tap("Space").wait(600).text("well-note")
    assert visit.tap("KeyU").wait(32).app.stage.shown[0].marks


def test_a_worse_game_takes_no_star_away():
    visit = solve(Visit().use("journey", "stage-2"), STAGES[1].solution)
    solve(visit.use("retry"), STAGES[1].solution.rsplit(",", 1)[0] + ",left left left left,left")
    assert (visit.state["stars"], stars_of(visit)[1]) == (2, 3)


def test_a_timed_stage_opens_on_its_card_and_a_match_has_a_face():
    visit = having_cleared(STAGES[:7]).use("journey", "stage-8")
    assert (visit.screen, "Beat Blip." in visit.text()) == ("stage_card", True)
    assert visit.use("play").screen == "countdown"
    while visit.screen != "stage_verdict":
        visit.tap("Space").wait(200, 100)
    assert "Blip wins" in visit.text()
    assert (
        "Blip wins" in visit.use("replay").wait_for("replay").use("results").wait_for("stage_verdict").text()
    )


def test_stars_earn_a_look_and_none_of_the_old_ones_is_locked():
    def looks(visit):
        buttons = Visit(store=visit.store).use("settings", "look").attributes()
        return [each["data-value"] for each in buttons if each.get("data-control") == "blocks"]

    visit = having_cleared(STAGES[1:4])
    assert looks(visit) == ["glazed", "joined", "flat", "gem", "glass"]
    solve(visit.use("journey", "stage-1"), STAGES[0].solution).use("use-bubble")
    assert (looks(visit)[-1], visit.app.settings["blocks"]) == ("bubble", "bubble")


def test_every_lesson_is_open_and_one_solved_in_an_earlier_release_stays_solved():
    visit = Visit()
    visit.app.saves.documents.write(TRAINING, {"solved/turn": True})
    solve(visit.use("train", "lessons", "lesson-perfect-clear"), LESSONS.stages[-1].solution)
    assert stars_of(visit, LESSONS) == [0, 3, *[0] * 10, 3]
    assert "2 of 13 solved" in Visit(store=visit.store).use("train").text()


def test_two_devices_keep_the_better_game_of_each_stage():
    here = solve(Visit().use("journey", "stage-2"), STAGES[1].solution)
    there = solve(Visit().wait(5000).use("journey", "stage-1"), STAGES[0].solution)
    solve(there.use("onward"), STAGES[1].solution.rsplit(",", 1)[0] + ",left left left left,left")
    assert stars_of(imported(backup_from(there), Visit(store=here.store)))[:3] == [3, 3, 0]


@pytest.mark.parametrize("event", [("link", f"pack={code_of(CLASS_PACK)}"), ("opened", file_of(CLASS_PACK))])
def test_a_pack_is_kept_once_and_finishing_it_gives_a_code_that_its_maker_can_read(event):
    visit = Visit()
    for _twice in range(2):
        visit.send(*event)
        visit.wait_for("pack")
    assert [each.pack for each in kept_packs(visit.app)] == [CLASS_PACK]
    assert "Zoë <b>" in visit.text()
    solve(solve(visit.use("stage-1"), "").use("onward"), "right right").use("onward")
    ((code,),) = visit.type("your-name", "Zoë").use("copy").sent("copy")
    assert code == (FIXTURES / "finished.txt").read_text().strip()
    visit.send("opened", f"Done! {code}")
    assert "Zoë has finished Week 1 · 6 of 6 stars" in visit.text()


def test_a_newcomer_to_someone_else_s_stage_is_shown_the_controls():
    assert "Hard drop" in Visit(f"pack={code_of(CLASS_PACK)}").wait_for("pack").use("stage-1").text("guide")


def test_a_faulty_pack_is_refused_by_its_place_and_adds_nothing():
    visit = Visit()
    visit.send("opened", file_of(CLASS_PACK).replace("count = 2", "count = 0"))
    assert "Stage 1 “One drop”: count must be" in visit.wait_for("menu").text()
    assert kept_packs(visit.app) == []


def test_a_fumen_s_link_starts_its_first_page_and_next_leads_to_the_second():
    piece = Piece("O", ((4, 0), (4, 1), (5, 0), (5, 1)))
    visit = Visit("fumen=" + encode([Page([GAP] * 4, "", piece), Page([GAP] * 2, "#Q=[](O)")]))
    assert visit.wait_for("playing").state["board"] == [GAP] * 4
    assert solve(visit, "").use("onward").wait_for("playing").state["board"] == [GAP] * 2
    assert Visit("fumen=" + encode([Page([GAP])])).screen == "fumen"


def test_a_stage_s_replay_can_be_watched_reviewed_shared_and_played():
    visit = Visit()
    visit.send("opened", (FIXTURES / "stage.blockdrop").read_text())
    visit.wait_for("replay").wait(3000).use("review").reviewed().use("back", "share")
    assert "The same pieces" not in visit.text()
    visit.use("back", "practise-from-here").wait_for("practice").use("menu", "leave", "results")
    assert visit.state["stars"] == 3 and not visit.app.saves.documents.read(BESTS)
    assert solve(visit.use("retry"), "").state["stars"] == 3


def test_today_shows_the_stars_of_the_day_s_twist():
    visit = Visit().use("todays-twist").wait_for("playing").top_out().use("today").wait_for("today")
    assert [each["aria-label"] for each in visit.attributes() if "star-row" in each.get("class", "")] == [
        "0 of 3 stars"
    ]


def test_what_this_release_stores_still_opens():
    visit = imported((FIXTURES / "backup.txt").read_text())
    assert (stars_of(visit)[0], [each.pack for each in kept_packs(visit.app)]) == (3, [CLASS_PACK])
    assert [each["name"] for each in visit.app.saves.documents.read(MODES).values()] == ["Mine"]
