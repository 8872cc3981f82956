from blockdrop.app.features.stages.stored import kept_packs
from blockdrop.base.jobs import finish
from blockdrop.stages.packs import reading_code
from tests.app.features.replays.test_replays import SPRINT
from tests.support.stages import GAP, pack_in, solve
from tests.support.visit import Visit


def editor(**facts):
    return Visit(**facts).use("train", "own-stages", "make-a-stage")


def stroke(visit, *cells):
    screen = visit.app.screen
    for number, cell in enumerate(cells):
        screen.point("move" if number else "down", *cell)
    screen.point("up", *cells[-1])
    return visit.use("brush", value=screen._brush)


def with_a_gap(visit):
    for y in (0, 1):
        stroke(stroke(visit, (0, y), (3, y)), (6, y), (9, y))
    return visit.use("set-up").use("add-T", "remove-a-piece", "add-O").use("back")


def stages_in(visit):
    return [each.pack.stages for each in kept_packs(Visit(store=visit.store).app)]


def test_a_stage_is_painted_cleared_and_only_then_shared():
    visit = with_a_gap(editor()).use("back", "share")
    assert "Clear each stage yourself" in visit.text() and "copy" not in str(visit.attributes())
    solve(visit.use("stage-1"), "").use("onward", "copy", "save-as-a-file")
    ((link,),), ((name, text),) = visit.sent("copy"), visit.sent("save_file")
    assert finish(reading_code(link)) == pack_in(text) == kept_packs(visit.app)[0].pack
    assert (name, pack_in(text).stages[0].rows) == ("Pack 1.toml", (GAP, GAP))


def test_a_change_to_the_game_needs_a_new_clear_and_a_change_to_its_words_does_not():
    visit = solve(with_a_gap(editor()).use("try"), "").use("back", "set-up").type("words", "Drop it")
    assert "Copy" in visit.use("back", "back", "share").text()
    stroke(visit.use("back", "edit-1"), (0, 2))
    assert "Clear each stage yourself" in visit.use("back", "share").text()


def test_stars_that_are_out_of_order_are_not_shared():
    visit = solve(with_a_gap(editor()).use("try"), "").use("back", "set-up").use("stars", value="pieces")
    assert "Use 1 piece at most." in visit.text()
    assert "the harder" in visit.type("three-stars-exact", "9").use("back", "back", "share").text()


def test_the_goal_follows_the_marks_and_undo_takes_a_whole_stroke_back():
    visit = stroke(editor().use("brush", value="gem"), (0, 0), (2, 0))
    assert (stages_in(visit)[0][0].rows, "gem" in visit.text()) == (("***.......",), True)
    assert stages_in(stroke(visit, (2, 0), (0, 0)))[0][0].goal == "rows"
    assert stages_in(visit.use("undo"))[0][0].goal == "rescue"


def test_it_is_painted_by_keys_too():
    visit = editor().use("cursor").tap("ArrowUp", "Enter", "ArrowLeft", "Enter", "Escape")
    assert (visit.screen, stages_in(visit)[0][0].rows) == ("stage_editor", ("....XX....", ".........."))


def test_a_stage_that_cannot_be_played_says_why_and_is_still_kept():
    visit = stroke(editor(), (0, 0), (9, 0)).use("try")
    assert (visit.screen, visit.sent("toast")[-1]) == (
        "stage_editor",
        ["Leave a gap in each row. Row 1 from the top is full."],
    )
    assert stages_in(visit)[0][0].rows == ("X" * 10,)


def test_a_practice_position_and_a_moment_of_a_replay_become_stages():
    visit = Visit().use("train", "practice").tap("KeyC", "Space").wait(500)
    state = visit.state
    ((stage,),) = stages_in(visit.use("menu", "make-a-stage"))
    assert (list(stage.rows), stage.held, stage.queue[:6]) == (
        state["board"],
        state["hold"],
        state["piece"] + state["next"],
    )
    visit = Visit()
    visit.send("opened", SPRINT)
    board = visit.wait_for("replay").use("position", value=250).state["board"]
    assert visit.use("make-a-stage").use("try").wait_for("playing").state["board"] == board != []


def test_stages_are_reordered_moved_and_deleted_and_an_emptied_pack_goes():
    visit = editor().use("back", "add-a-stage", "set-up", "earlier", "back", "back", "back")
    assert [each.name for each in stages_in(visit)[0]] == ["Stage 2", "Stage 1"]
    visit.use("make-a-stage", "set-up").type("name", "Third").use("move", "to-pack-0")
    assert (visit.screen, [[each.name for each in pack] for pack in stages_in(visit)]) == (
        "packs",
        [["Stage 2", "Stage 1", "Third"]],
    )
    visit.use("pack-0", "edit-1", "set-up", "delete", "delete-it")
    assert (visit.screen, len(stages_in(visit)[0])) == ("pack", 2)


def test_an_edit_never_takes_the_place_of_another_tab_s():
    visit = editor().use("back", "add-a-stage")
    other = Visit(store=visit.store).use(
        "train", "own-stages", "pack-0", "edit-1", "set-up", "delete", "delete-it"
    )
    other.use("add-a-stage", "set-up").type("name", "Theirs")
    visit.send("stored_elsewhere", "")
    stroke(visit.wait(16), (0, 0))
    assert [(each.name, each.board) for each in stages_in(visit)[0]] == [
        ("Stage 2", "X........."),
        ("Theirs", ""),
    ]
