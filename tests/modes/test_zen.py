import pytest

from blockdrop import Game
from blockdrop.modes.zen import Zen
from blockdrop.replay.recording import Recording
from blockdrop.saves.journals import is_lifelong
from tests.support import stacker
from tests.support.browser_storage import BrowserStorage, Tab
from tests.support.rule_tables import RULES
from tests.support.saved_games import add
from tests.support.setups import setup_of
from tests.support.steps import at, play
from tests.support.whole_games import golden_ending, round_trip

GAP = "XXXX..XXXX"


@pytest.mark.parametrize("rules", RULES)
def test_at_a_top_out_the_stack_dissolves_and_play_goes_on(rules):
    game = Game(rules, "zen", queue="O" * 20)
    heights = [len(play(game, "hard_drop", 100).state()["board"]) for _ in range(13)]
    assert heights[:9] == list(range(2, 20, 2))
    assert heights[heights.index(0) + 1] == 2
    play(game, 3_600_000, {"status": "playing"})


def test_it_stays_at_a_row_a_second():
    game = play(Game("modern", "zen", level=9, board=[GAP] * 12, queue="O" * 7), "hard_drop*6")
    play(game, {"lines": 12, "level": 1}, 999, at(4, 19), 1, at(4, 18))


def test_it_shows_no_clock_counts_rows_and_takes_no_rank():
    recording = stacker.played(mode="zen", pieces=30)
    entry = add(Tab(BrowserStorage()), recording).entry
    goal, rows = entry.summary.goal, entry.summary.lines
    assert (goal.clock_decimals, goal.has_end, entry.result) == (None, False, None)
    assert str(goal.headline(entry.summary.outcome)) == f"{rows} rows" != "0 rows"


def test_the_players_own_game_is_a_session_of_one_that_goes_on():
    setup = setup_of(mode="zen")
    assert Zen.keeps_position
    assert [is_lifelong(Recording(setup, origin)) for origin in ("player", "chosen_seed")] == [True, False]


def test_it_has_no_options():
    with pytest.raises(ValueError, match=r"^zen has no options, so it takes no rows$"):
        Game(mode="zen", rows=40)


def test_a_session_is_played_again_from_its_position_and_through_a_top_out(tmp_path, capsys):
    recording = stacker.play(Recording(setup_of(mode="zen", board=(GAP,) * 2, queue="O", hold="T")), 1)
    recording.contest.advance_to(600_000)
    rows, statistics = round_trip(recording, tmp_path, capsys)
    assert (rows["Game"], rows["Result"], rows["Lines"]) == ("zen under guideline, seed 0", "unfinished", "2")
    assert statistics["pieces"] > 30


def test_its_golden_replay_ends_as_it_did(capsys):
    assert golden_ending("zen", capsys) == ("playing", 318600, 3030, 5, 48)
