"""Two on one screen, from the set-up to the rematch."""

import pytest

from blockdrop.app.features.two_players.pair import LONGEST_BREAK_SECONDS
from blockdrop.app.features.two_players.seats import TwoPlayers
from blockdrop.base.jobs import finish
from blockdrop.play.handicaps import Handicap
from blockdrop.play.seats import Seat
from blockdrop.replay.codec import decode
from blockdrop.replay.playback import resume
from blockdrop.replay.recording import Recording
from blockdrop.replay.summary import summarise
from tests.support.browser_storage import BrowserStorage, Tab
from tests.support.pairs import FIGHT, columns, fighting, lobby, lose_the_match, pieces
from tests.support.saved_games import add, table
from tests.support.setups import setup_of
from tests.support.stacker import play
from tests.support.visit import Visit, playing


def named(first="Zoë", second="Sam", **facts):
    return lobby(**facts).type("name-0", first).type("name-1", second).use("rules", value="modern")


def test_the_link_starts_a_match_with_no_bot():
    visit = fighting("#mode=versus&players=2").wait(3000)
    assert (pieces(visit), visit.state["wins"], visit.sizes) == ([0, 0], [0, 0], ["large", "large"])
    assert visit.state["next"] == visit.state["opponent"]["next"]
    assert playing("mode=versus&players=1").sizes == ["large", "medium"]


@pytest.mark.parametrize(
    ("link", "cause"),
    [("mode=versus&players=3", "players must be one of 1, 2"), ("players=2", "versus, sprint")],
)
def test_a_link_that_two_cannot_play_says_why(link, cause):
    assert cause in Visit(f"#{link}").text()


def test_the_menu_leads_to_the_chosen_mode_for_two():
    visit = Visit().use("mode", value="sprint").use("sprint-rows", value=20).use("two-players")
    assert "Garbage taken" not in visit.text()
    assert "Race 20" in visit.use("play").tap("Escape").text()


def test_names_and_handicaps_reach_the_match_and_the_next_visit():
    visit = named().use("wins-0", value=3).use("speed-0", value=500).use("garbage-1", value=25)
    seats = Visit(FIGHT, store=visit.store).app.screen.contest.setup.seats
    assert [(seat.name, seat.handicap) for seat in seats] == [
        ("Zoë", (3, 500, 100)),
        ("Sam", (None, 100, 25)),
    ]


def test_a_name_that_is_too_long_is_refused_with_the_limit():
    visit = named().type("name-0", "é" * 31)
    assert "at most 30 characters" in visit.text()
    assert visit.app.shared(TwoPlayers).pair.players[0].name == "Zoë"


def test_a_name_that_cannot_be_seen_is_no_name():
    assert named("\u200b ").use("play").text("plate") == "Player 1"


def test_a_seat_s_keys_are_its_own():
    visit = named().use("controls-0", "add-left").wait(600).tap("ArrowLeft")
    assert "Sam has ←" in visit.text()
    visit.tap("KeyJ").use("back", "play").wait_for("playing")
    start = columns(visit)[0]
    assert columns(visit.tap("KeyJ")) == [start - 1, start]
    assert visit.app.settings.bindings["keys"].action("KeyJ") is None


def test_each_has_their_own_handling_and_the_first_starts_with_the_solo_player_s():
    visit = Visit()
    visit.app.settings.set_handling("guideline", {"das": 90})
    visit.use("friends", "two-players", "handling-1").use("slide-delay-das", value=400).use("back", "play")
    assert [well.handling.das for well in visit.app.screen.contest.wells] == [90, 400]
    assert visit.app.settings.handling("guideline", "keys").das == 90


def test_a_seat_s_own_modern_handling_holds_under_league():
    visit = Visit().use("friends", "two-players").use("rules", value="modern").use("handling-0")
    visit.use("slide-delay-das", value=70).use("back").use("rules", value="league").use("play")
    assert visit.app.screen.contest.wells[0].handling.das == 70


def test_the_results_name_the_winner_and_set_no_record():
    visit = lose_the_match(named().use("play").wait_for("playing"), 0)
    assert "Sam wins Zoë 0–2 Sam Matches so far: Sam leads 1–0" in visit.text()
    assert visit.app.saves.records.best(table("modern", "versus")) is None
    assert "Fight · Modern · 0–2" in visit.use("menu", "records").use("list", value="recent").text()
    (entry,) = visit.app.saves.records.recent().games
    assert "Sam wins Zoë 0–2 Sam" in visit.use(f"game-{entry.id}").wait_for("results").text()


def test_a_rematch_needs_both_and_the_keys_of_the_last_moment_accept_nothing():
    visit = fighting()
    while visit.screen != "results":
        visit.tap("KeyW", "KeyW", "ArrowUp").wait(200)
    assert "is ready" not in visit.tap("KeyW", "ArrowUp").wait(1500).text()
    assert visit.tap("KeyW").wait(600).tap("KeyW").screen == "results"
    assert visit.tap("ArrowUp").screen == "countdown"


def test_a_hard_drop_on_enter_accepts_for_its_own_seat():
    visit = lobby().use("controls-1", "hard_drop-ArrowUp", "add-hard_drop").wait(600).tap("Enter")
    lose_the_match(visit.use("back", "play").wait_for("playing"), 0)
    assert "Rematch, Player 1? Player 2 is ready" in visit.tap("Enter").text()


def test_the_tally_is_kept_for_the_evening_by_name():
    visit = lose_the_match(named().use("play").wait_for("playing"), 0)

    def next_match(first, second, loser, hours_later=0):
        later = named(first, second, store=visit.store)
        later.now += hours_later * 3_600_000
        return lose_the_match(later.use("play").wait_for("playing"), loser).text()

    assert "Sam leads 2–0" in next_match("Sam", "Zoë", 1)
    assert "Sam leads 1–0" in next_match("Sam", "Mum", 1)
    assert "Sam leads 2–1" in next_match("Zoë", "Sam", 1)
    assert "Zoë leads 1–0" in next_match("Zoë", "Sam", 1, LONGEST_BREAK_SECONDS // 3600 + 1)


def test_the_match_is_saved_at_either_player_s_lock():
    visit = fighting().tap("ArrowUp", "ArrowUp")
    later = Visit(store=visit.store)
    assert "Fight" in later.text()
    assert pieces(later.use("carry-on").wait_for("playing").tap("KeyW")) == [1, 2]


def test_it_is_an_ordinary_replay_and_each_seat_has_its_review():
    visit = lose_the_match(named().use("speed-1", value=200).use("play").wait_for("playing"), 1)
    ending = visit.state
    code = visit.use("share").wait_for("share").use("copy").kept["copy"]
    assert finish(resume(decode(code))).contest.state() | {"screen": "results"} == ending
    assert "No piece" in visit.use("back", "review").wait_for("review").text()
    assert "Sam played" in visit.use("seat", value=1).reviewed().text()
    assert visit.use("back").screen == "results"


def test_a_long_race_that_the_first_seat_loses_is_kept_as_lost():
    seats = (Seat(handicap=Handicap(wins=5)), Seat(handicap=Handicap(wins=1)))
    recording = play(
        Recording(setup_of("modern", "sprint", 1, rows=100)._replace(seats=seats)), 800, pace=0.1
    )
    assert recording.contest.wins[0] >= 3
    recording.contest.advance_to(recording.contest.time + 4000)
    recording.contest.wells[0].playfield.board = recording.contest.wells[0].playfield.board.raised([0] * 20)
    recording.contest.advance_to(recording.contest.time + 60_000)
    assert [summarise(recording, seat).status for seat in (0, 1)] == ["lost", "won"]
    store = BrowserStorage()
    add(Tab(store), recording)
    assert [entry.summary for entry in Tab(store).records.recent().games] == [summarise(recording)]


def test_a_race_for_two_asks_before_it_restarts():
    visit = fighting("#mode=sprint&players=2").tap("KeyW", "Escape").use("restart")
    assert "Restart?" in visit.text()


@pytest.mark.parametrize(
    ("facts", "advice"),
    [
        ({"width": 375, "height": 667, "touch": True}, "on its side"),
        ({"width": 320, "height": 568, "touch": True}, "A tablet or a computer"),
        ({"width": 500, "height": 800}, "Make it larger"),
    ],
)
def test_a_small_screen_is_told_so_until_it_has_the_room(facts, advice):
    visit = Visit(FIGHT, **facts)
    assert (visit.screen, advice in visit.text()) == ("two_players", True)
    visit.send("resized", 667, 375)
    assert visit.use("play").screen == "countdown"
    visit.send("resized", facts["width"], facts["height"])
    assert advice in visit.use("resume").text()
    assert visit.screen == "paused"


def test_face_to_face_is_only_for_a_touch_screen():
    visit = lobby(touch=True).use("seats", value="facing").use("play")
    assert (visit.sizes[1], Visit(FIGHT, store=visit.store).sizes[1]) == ("large upside down", "large")


def test_a_screen_reader_is_told_whose_stack_is_high():
    visit = lose_the_match(named().use("play").wait_for("playing"), 1)
    assert ["Sam: The stack is near the top"] in visit.sent("announce")
