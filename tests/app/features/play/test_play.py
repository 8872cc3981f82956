import random
from copy import deepcopy

import pytest

from blockdrop.app.page.clock import Clock
from blockdrop.base.jobs import finish
from blockdrop.replay.playback import resume
from tests.support.browser_storage import Tab
from tests.support.saved_games import table
from tests.support.visit import Visit, playing


def next_shown(visit):
    *_, latest = (pieces for _well, which, pieces, *_ in visit.sent("previews") if which == "next")
    return "".join(letter for letter, _ in latest)


def test_the_clock_never_goes_back_and_loses_no_fractions():
    clock = Clock()
    stamps = (100.9, 116.4, 110.0, 133.2, 133.9, 150.0)
    assert [clock.passed(stamp, is_frame=True) for stamp in stamps] == [0, 16, 0, 17, 0, 17]


def test_the_countdown_shows_the_queue_from_the_first_piece():
    visit = Visit("#seed=3")
    shown = next_shown(visit)
    assert (visit.screen, shown) == ("countdown", (visit.state["piece"] + visit.state["next"])[:5])


def test_a_direction_held_through_the_countdown_is_charged_and_a_hard_drop_is_not_made():
    visit = Visit("#rules=modern&seed=7")
    visit.down("ArrowLeft")
    visit.down("Space")
    visit.wait_for("playing").wait(50)
    assert (visit.column, visit.state["pieces"]) == (0, 0)


@pytest.mark.parametrize("hertz", [30, 120, 144])
def test_the_frame_rate_changes_nothing(hertz):
    def play(frame_ms):
        visit = Visit("#rules=guideline&seed=5&level=9")
        visit.frame()
        for number, code in enumerate(["ArrowLeft", "KeyX", "Space", "ArrowRight", "ArrowDown", "Space"] * 4):
            visit.wait(1503 if number == 0 else 37, frame_ms).down(code)
            visit.wait(341, frame_ms).up(code)
        return visit.state

    assert play(1000 / hertz) == play(1000 / 60)
    assert play(1000 / hertz)["pieces"] >= 8


def test_a_frozen_frame_pauses_and_loses_no_time():
    visit = playing()
    before = visit.state
    visit.wait(2000, frame_ms=2000)
    assert visit.state == before | {"screen": "paused"}


@pytest.mark.parametrize("code", ["Space", "Escape", "KeyP"])
def test_a_key_that_ends_a_freeze_neither_plays_nor_resumes(code):
    visit = playing()
    visit.now += 2000
    assert visit.down(code) is True
    assert (visit.screen, visit.state["pieces"]) == ("paused", 0)


def test_a_soft_drop_held_through_the_countdown_acts():
    visit = Visit("#seed=7")
    visit.down("ArrowDown")
    assert visit.wait_for("playing").wait(300).state["score"] >= 6


def test_no_key_is_stuck_after_leaving_the_window():
    visit = playing()
    visit.down("ArrowDown")
    visit.send("interrupt")
    score = visit.state["score"]
    visit.wait(30_000).tap("KeyP").wait(900)
    assert (visit.screen, visit.state["score"]) == ("playing", score)


def test_a_fast_game_resumes_with_a_countdown():
    visit = playing("level=12").tap("KeyP", "KeyP")
    time = visit.state["time_ms"]
    assert (visit.wait(1000).screen, visit.state["time_ms"]) == ("countdown", time)
    assert visit.wait(600).screen == "playing"


def test_a_fight_resumes_with_a_countdown_once_its_ramps_have_made_it_fast():
    visit = playing("rules=league&mode=versus&strength=1&ramps=0")
    assert visit.tap("KeyP", "KeyP").screen == "playing"
    assert visit.wait(20_000, 100).tap("KeyP", "KeyP").screen == "countdown"


def test_an_action_stays_down_until_its_last_key_is_up():
    visit = playing()
    visit.app.settings.set_bindings("keys", {"left": ["ArrowLeft", "KeyJ"]})
    start = visit.column
    visit.down("ArrowLeft")
    visit.down("KeyJ")
    visit.up("ArrowLeft")
    assert visit.column == start - 1
    assert visit.wait(300).column == 0


@pytest.mark.parametrize(
    ("link", "screen"), [("sprint", "countdown"), ("marathon", "paused"), ("dig&dig_rows=100", "paused")]
)
def test_restart_is_guarded_only_in_a_long_game(link, screen):
    visit = playing(f"mode={link}").tap("Space", "KeyR")
    assert visit.screen == screen
    assert (visit.wait(500).tap("KeyR").screen, visit.state["pieces"]) == ("countdown", 0)


def test_a_paused_sprint_restarts_at_once_too():
    assert playing("mode=sprint").tap("Space", "KeyP", "KeyR").screen == "countdown"


def test_a_restart_key_that_menus_take_is_not_the_one_asked_for():
    visit = playing()
    visit.app.settings.set_bindings("keys", {"restart": ["Enter"]})
    assert "Choose Restart" in visit.tap("Space", "Enter").text()


def test_a_restart_deals_new_pieces_unless_the_seed_was_chosen():
    for link, same in (("mode=sprint", False), ("mode=sprint&seed=4", True)):
        visit = playing(link)
        first = visit.state["next"]
        assert (visit.tap("KeyR").state["next"] == first) is same


def test_a_game_is_recorded_as_it_was_played_through_pauses_and_devices():
    visit = playing(touch=True)
    visit.down("ArrowRight")
    visit.wait(200).tap("Space", "Escape")
    visit.app.settings.set_handling("modern", {"arr": 0})
    visit.tap("Escape").wait(40).up("ArrowRight")
    visit.send("thumb", 1, "left", visit.now - 30)  # stamped before the last frame
    visit.wait(400).send("thumb", 1, "", visit.now)
    ending = visit.top_out().state
    tab = Tab(visit.store)
    replay = tab.run(tab.history.replay_of(tab.records.recent().games[0]))
    assert finish(resume(replay)).contest.state() | {"screen": "results"} == ending
    assert {"charge", "handling"} <= {each.kind for each in replay.logs[0]}


def test_a_record_shows_on_the_menu_but_a_chosen_seed_sets_none():
    chosen = playing("seed=1").top_out()
    assert chosen.use("menu").best("marathon") == "–"
    own = playing("mode=marathon").top_out()
    score = own.state["score"]
    assert "Personal best" in own.text()
    assert own.use("menu").best("marathon") == str(score)


def test_a_closed_tab_offers_its_game_from_the_last_piece():
    visit = playing().tap("Space", "ArrowLeft", "Space")
    later = Visit(store=visit.store).use("carry-on").wait_for("countdown")
    assert later.state == visit.state | {"screen": "countdown"}
    later.wait_for("playing").top_out()
    assert "Carry on" not in Visit(store=visit.store).text()


def ten_pieces_in():
    visit = playing("rules=modern&mode=endless")
    for moves in range(10):
        visit.tap(*["ArrowLeft" if moves % 2 else "ArrowRight"] * (moves % 5), "Space")
    return visit


def test_an_offered_game_is_given_up_only_after_asking_and_keeps_its_score():
    played = ten_pieces_in()
    visit = Visit(store=played.store).use("discard", "discard")  # a double click
    assert "Carry on" in visit.text()
    visit.use("discard", "give-up").wait_for("menu")
    assert visit.app.saves.records.best(table("modern", "endless")).summary.score == played.state["score"]
    assert "Carry on" not in visit.text()


def test_an_unfinished_daily_is_offered_as_one():
    store = Visit().use("mode", value="daily").use("play").wait_for("playing").tap("Space").store
    assert "Daily · 0:00" in Visit(store=store).text()


@pytest.mark.parametrize("database_is_full", [False, True])
def test_with_storage_full_a_game_is_kept_as_a_result_or_as_its_autosave(database_is_full):
    visit = playing("rules=modern&mode=endless")
    while visit.screen == "playing":
        visit.tap("Space")
    visit.store.capacity, visit.store.database.capacity = visit.store.used, 1 if database_is_full else None
    visit.wait_for("results")
    saves = Visit(store=visit.store).app.saves
    games = (
        [each.summary for each in saves.records.top(table("modern", "endless"))],
        saves.autosaves.unfinished(),
    )
    assert [game.score for game in games[database_is_full]] == [visit.state["score"]]
    assert games[not database_is_full] == []


def test_the_bot_gives_way_on_a_slow_device_and_makes_the_same_moves_later():
    def boards(spent_ms):
        visit, seen = Visit("rules=modern&mode=versus&seed=1&strength=4"), {}
        visit.spent_ms, visit.rests = spent_ms, True
        while len(seen) < 4:
            opponent = visit.wait(16).state["opponent"]
            seen[opponent["pieces"]] = opponent["board"]
        return seen, visit.now

    (quick, soon), (slow, late) = boards(0), boards(20)
    assert quick == slow
    assert late > 2 * soon


def test_a_later_round_shows_its_queue_and_counts_down():
    visit = playing("rules=modern&mode=versus&seed=1")
    while visit.state["wins"] == [0, 0]:
        visit.messages.clear()
        visit.tap("Space")
    shown = next_shown(visit.wait(3400))
    assert [each for each in visit.sent("stack") if each[0] == 0][-1][1] == []
    visit.wait(120)
    assert shown == (visit.state["piece"] + visit.state["next"])[:5]
    assert visit.sent("sound")[-5:] == [["lose"], *[["countdown"]] * 3, ["go"]]
    assert ["Round lost"] in visit.sent("announce")


def test_the_browser_s_back_is_caught_everywhere_but_on_the_menu():
    visit = Visit()
    assert visit.kept["catch_back"] is False
    visit.use("play").send("back")
    assert (visit.screen, visit.kept["catch_back"]) == ("paused", True)


def test_a_long_game_that_is_quit_keeps_its_score():
    visit = ten_pieces_in()
    score = visit.state["score"]
    assert "Quit?" in visit.tap("Escape").use("quit-to-menu").text()
    visit.use("quit-to-menu")
    assert visit.app.saves.records.best(table("modern", "endless")).summary.score == score
    assert visit.app.saves.autosaves.unfinished() == []


@pytest.mark.parametrize("link", ["rules=modern&mode=sprint", "level=6", "mode=versus&strength=1"])
def test_no_frame_that_is_left_out_has_anything_to_show(link):
    visit, chance, left_out = playing(link), random.Random(1), 0
    visit.app.settings.set_handling("modern", {"das": 20, "arr": 10})
    visit.wait(7000)  # for the first game's guide to go
    visit.rests, contest = True, visit.app.screen.contest
    started_at = int(visit.now) - contest.time
    for _ in range(80):
        code = chance.choice(["ArrowLeft", "ArrowRight"] * 3 + ["ArrowDown", "KeyX"])
        visit.up(code) or visit.down(code)
        for _ in range(chance.randrange(60)):
            ahead, is_left_out = contest.copy(), visit.now + 7 < visit.kept["rest"]
            visit.wait(7)
            if is_left_out and visit.screen == "playing":
                left_out += 1
                ahead.advance_to(int(visit.now) - started_at)
                assert visit.app.screen._views.scene(ahead) == visit.scene_on_show()
    assert left_out > 1000


@pytest.mark.parametrize("link", ["mode=sprint", "mode=survival", "mode=versus", "mode=battle"])
def test_the_players_own_well_changes_only_in_a_frame_that_was_said_to_be_needed(link):
    visit, changes = playing(link + "&rules=modern").wait(16), {True: 0, False: 0}
    for _ in range(200):
        needs_frame, before = visit.kept["needs_frame"], visit.app.stage.shown[0]
        visit.now = visit.kept["rest"] or visit.now + 16
        visit.frame()
        after = visit.app.stage.shown[0]
        assert needs_frame or (after.rows, after.piece) == (before.rows, before.piece)
        changes[needs_frame] += 1
    assert min(changes.values()) > 1


def test_a_clocks_tenths_are_sent_ahead_and_stop_with_the_game():
    visit = playing("rules=modern&mode=sprint")
    visit.wait(1000 - visit.state["time_ms"]).messages.clear()
    visit.rests = True
    assert visit.wait(350).text("stats").endswith("0:01.3")
    assert visit.messages == []
    assert visit.tap("Escape").wait(1000).text("stats").endswith("0:01.3")


def test_a_move_sends_only_the_piece_and_its_release_nothing():
    visit = playing().wait(100)
    visit.messages.clear()
    visit.down("ArrowLeft")
    assert {name for name, *_ in visit.messages} - {"rest"} == {"sound", "live", "used"}
    visit.messages.clear()
    visit.up("ArrowLeft")
    assert {name for name, *_ in visit.messages} <= {"rest", "used"}
    assert not visit.kept["needs_frame"]  # as the piece would have, had it begun to slide


@pytest.mark.parametrize("handling", [{"das": 20, "arr": 10}, {"das": 20, "arr": 0, "soft_drop": 0}])
def test_a_release_that_may_wait_changes_nothing_on_the_page_and_brings_no_frame_forward(handling):
    visit, chance, waited = playing(), random.Random(1), 0
    visit.app.settings.set_handling("modern", handling)
    for _ in range(400):
        code = chance.choice(["ArrowLeft", "ArrowRight", "ArrowDown", "KeyX"])
        visit.wait(chance.randrange(1, 40), 5).messages.clear()
        may_wait, rest = visit.kept["releases_wait"], visit.kept["rest"]
        if not visit.up(code):
            visit.down(code)
        elif may_wait:
            waited += 1
            assert {name for name, *_ in visit.messages} <= {"used", "rest"}
            assert visit.kept["rest"] >= rest
    assert waited > 10
    assert visit.tap("Escape").kept["releases_wait"] is False


def saved_pieces(visit):
    """In the game that another tab would carry on, were this one killed now."""
    other = Visit(store=deepcopy(visit.store))
    return other.use("carry-on").wait_for("playing").state["pieces"]


def test_a_lock_is_saved_after_its_frame_and_before_any_other_lock():
    visit = playing().tap("Space").wait(300)
    visit.down("Space")
    assert saved_pieces(visit.wait(10)) == 1
    assert saved_pieces(visit.wait(16)) == 2
    visit.up("Space")
    visit.down("Space")
    visit.app.screen.release(0, "hard_drop")
    visit.app.screen.press(0, "hard_drop")
    assert saved_pieces(visit) == visit.state["pieces"] == 4


def test_a_tab_that_is_hidden_as_a_piece_locks_loses_nothing():
    visit = playing()
    visit.down("Space")
    visit.send("interrupt")
    assert saved_pieces(visit) == 1


def test_a_game_that_is_given_up_as_a_piece_locks_is_not_saved_again():
    visit = playing("mode=sprint").tap("Space").wait(300)
    visit.down("Space")
    visit.app.screen.restart()
    assert visit.tap("KeyY").wait(100).app.saves.autosaves.unfinished() == []


@pytest.mark.parametrize(("late_ms", "screen"), [(750, "playing"), (850, "paused")])
def test_a_stall_is_judged_by_how_late_the_frame_is(late_ms, screen):
    visit = playing().wait(100)
    assert visit.kept["rest"] - visit.now > 400
    visit.now = visit.kept["rest"] + late_ms
    visit.frame()
    assert visit.screen == screen


def test_inputs_that_come_before_every_frame_are_not_taken_for_a_stall():
    visit = playing()
    visit.rests = True
    for _ in range(200):
        visit.now += 16
        visit.send("pointer", "move", 1, False, 50, 50, visit.now)
        visit.frame()
    assert visit.screen == "playing"


def test_nothing_is_drawn_for_a_frame_in_which_nothing_changed():
    visit = playing().wait(100)
    visit.messages.clear()
    assert {name for name, *_ in visit.wait(300).messages} == {"rest"}
    assert visit.tap("Escape").kept["frames"] is False
