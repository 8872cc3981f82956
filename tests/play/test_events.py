from blockdrop.core.board import Board
from blockdrop.core.pieces import Piece
from blockdrop.core.scoring import Clear
from blockdrop.play import events as e
from blockdrop.play.engine import Engine
from tests.support.setups import setup_of
from tests.support.steps import play


def typed(events):
    """As tuples, events of two kinds could be equal."""
    return [(type(event), event) for event in events]


def test_a_turn_of_play_is_reported_in_order_and_once():
    slot = ("XXXX......", "XXX...XXXX", "XXXX.XXXXX")
    game = Engine(setup_of(board=slot, queue="OTI"))
    play(game, 5, "hold", "left", "right", "rotate_cw", "+soft_drop", 900, "rotate_cw", "hard_drop", 400)
    spun = Piece("T", 2, 3, 0)
    clear = Clear(2, "full", streak=1, attacks=(4,))
    assert typed(event for event in game.take_events() if not isinstance(event, e.Pressed)) == typed(
        [
            e.Spawned(0, Piece("O", 0, 4, 19)),
            e.Held(5, "O"),
            e.Spawned(5, Piece("T", 0, 3, 18)),
            e.Moved(5, -1),
            e.Moved(5, 1),
            e.Turned(5, None),
            *[e.SoftDropped(5 + 50 * row, 1) for row in range(18)],
            e.Turned(905, "full"),
            e.HardDropped(905, spun, 0),
            e.Locked(905, spun, Board.of_picture(slot), (0, 1), clear, 1200, 1218, dug=2, sent=4),
            e.LevelledUp(905, 2),
            e.Spawned(1305, Piece("I", 0, 3, 17)),
        ]
    )
    assert game.take_events() == []


def test_a_key_that_does_nothing_is_only_a_press():
    game = Engine(setup_of(queue="O"))
    game.take_events()
    assert typed(play(game, "+rotate_cw", "+rotate_cw").events) == typed([e.Pressed(0, "rotate_cw")])


def test_the_end_is_reported_last():
    assert typed(play(Engine(setup_of()), 10**7).events)[-1][0] is e.Ended
    assert play(Engine(setup_of(mode="ultra", gravity=False)), 10**7).events[-1] == e.Ended(180_000, True)
