"""Bot against bot comes to a winner."""

import pytest

from blockdrop.bot.beam import Budget
from blockdrop.bot.hands import play_out
from blockdrop.bot.player import BotPlayer, bots_of, play
from blockdrop.bot.strengths import STRENGTHS, Beam
from blockdrop.play.engine import Engine
from blockdrop.replay.recording import Recording
from tests.support.setups import setup_of
from tests.support.visit import Visit


def are_mirror_images(contest):
    return contest.wells[0].playfield.board == contest.wells[1].playfield.board


@pytest.mark.parametrize("strength", STRENGTHS)
def test_equal_bots_part_ways_at_once_and_the_same_way_each_time(strength):
    setup = setup_of(mode="versus", strength=strength, played_by=strength)
    game, again = (play(setup, max_pieces=4) for _ in range(2))
    assert not are_mirror_images(game.contest)
    assert game.logs == again.logs


def test_so_do_those_in_the_page():
    visit = Visit()
    visit.app.choice.choose_mode("versus")
    visit.use("train", "watch-the-bot", "watch").wait_for("playing").wait(3000)
    assert visit.state["pieces"] > 1 and not are_mirror_images(visit.app.screen.contest)


def test_bots_that_never_err_and_hardly_attack_still_finish(monkeypatch):
    monkeypatch.setitem(STRENGTHS, 5, STRENGTHS[5]._replace(mind=Beam(Budget(2, 2))))
    contest = play(setup_of("simple", "versus", strength=5, played_by=5), max_pieces=1500).contest
    assert 2 in contest.wins


@pytest.mark.parametrize("own", STRENGTHS)
@pytest.mark.parametrize("rival", STRENGTHS)
def test_no_round_can_last_for_ever_and_the_stronger_bot_keeps_its_form(own, rival):
    setup = setup_of(mode="versus", strength=rival, played_by=own)
    well, player = Engine(setup), bots_of(setup)[0]
    well.time, well.playfield.pieces = 6 * 60_000, 500
    form = player.form(well)
    assert form == STRENGTHS[own] if own > rival else form.misdrops >= 100


def test_two_bots_that_top_out_together_draw():
    tower = ("X.XXXXXXXX", "XXXXXXXX.X") * 10
    recording = Recording(setup_of("simple", "versus", board=tower, queue="OO"))
    play_out(recording, [BotPlayer(0, 5, 0), BotPlayer(1, 5, 0)], max_pieces=3)
    assert (recording.contest.standings.round, recording.contest.wins) == (2, (0, 0))
    assert [given.action for log in recording.logs for given in log].count("hard_drop") >= 10
