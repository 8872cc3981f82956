"""From any moment of a game of ours, the same moves in practice meet the same garbage."""

import pytest

from blockdrop.base.jobs import finish
from blockdrop.bot.played_pieces import played_pieces
from blockdrop.bot.player import play
from blockdrop.play.seats import bot
from blockdrop.replay.later_garbage import garbage_from
from blockdrop.train.boards import Checkpoint
from blockdrop.train.practice import setup_at
from tests.support.setups import setup_of


@pytest.mark.parametrize(
    "game",
    [
        {"rules": "modern", "mode": "versus", "strength": 4, "messiness": 50},
        {"rules": "league", "mode": "versus", "strength": 4},
        {"rules": "modern", "mode": "custom", "apm": 40, "backfire": 50, "messiness": 60},
    ],
    ids=lambda game: f"{game['rules']} {game['mode']}",
)
def test_the_same_moves_meet_the_same_garbage(game):
    replay = play(setup_of(**game, seed=2).seated(bot(3)), max_pieces=70).replay()
    turns = [each for each in played_pieces(replay, 0) if each and each.round == 0]
    assert turns[-1].well.playfield.incoming.risen > 5
    for at in range(0, len(turns), 9):
        well = turns[at].well
        script = finish(garbage_from(replay, 0, turns[at].began_at, well))
        playfield = Checkpoint.opening(setup_at(well), well.playfield.chain, script).playfield
        for turn in turns[at:]:
            playfield.lock(*turn.played, 0, [])
            assert playfield.board == turn.left
