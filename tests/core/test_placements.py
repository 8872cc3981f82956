import random
import subprocess
import sys
import zlib
from pathlib import Path

import pytest

import blockdrop
from blockdrop import Game, Handling
from blockdrop.core import routes
from blockdrop.core.board import Board
from blockdrop.core.pieces import spawn
from blockdrop.core.placements import places_for, resting_places
from blockdrop.core.reach import Mobility, Reach, piece_at
from blockdrop.core.rules import RULE_SETS
from blockdrop.core.walk import Start, walk
from blockdrop.play.events import Locked
from blockdrop.play.placements import mobility_of, placement_on
from tests.support.plain_search import PERFT, perft, plain_search, plain_walk

TAPS = ("left", "right", "soft_drop", "rotate_cw", "rotate_ccw", "rotate_180")


def tap(game, *actions):
    for action in actions:
        game.press(action)
        game.release(action)


def random_game(chance, rules, mode="sprint", **options):
    """Ragged and full of caves, from empty to above the well."""
    density = chance.choice((0.15, 0.3, 0.5, 0.7))
    rows = []
    for _ in range(chance.choice((0, 2, 4, 7, 10, 14, 15, 16, 18, 19, 20))):
        row = ["X" if chance.random() < density else "." for _ in range(10)]
        row[chance.randrange(10)] = "."
        rows.append("".join(row))
    return Game(rules=rules, mode=mode, board=rows, queue=chance.choice("IJLOSZTTT"), **options)


def found(game):
    places = [(placement.cells, placement.spin) for placement in game.placements()]
    assert len(set(places)) == len(places)
    return set(places)


def assert_actions_play(game):
    for placement in game.placements():
        engine = game._engine.copy()
        tap(engine, *placement.actions[:-1])
        assert engine.playfield.pieces == game.state()["pieces"], "it locked before the hard drop"
        assert placement.actions[-1] == "hard_drop"
        tap(engine, "hard_drop")
        (locked,) = [event for event in engine.events if isinstance(event, Locked)]
        assert (locked.piece.cells, locked.clear.spin) == (placement.cells, placement.spin)
        assert locked.clear.attack == placement.attack


def assert_walks_as_the_real_piece(game):
    falling, mobility = game._engine.falling, mobility_of(game._engine)
    walked = walk(Start(*[getattr(falling, name) for name in Start._fields]), mobility)
    assert [
        (piece_at(falling.piece.letter, state, position).cells, spin, route)
        for (state, position, spin), route in walked
    ] == plain_walk(falling, mobility.rules, instant_drop=mobility.instant_drop)


@pytest.mark.parametrize(("rules", "queue", "count"), PERFT[:2])
def test_perft(rules, queue, count):
    """The benchmark runs the deeper ones."""
    assert perft(rules, queue) == count


@pytest.mark.parametrize("soft_drop", [50, 0])
@pytest.mark.parametrize("rules", RULE_SETS)
def test_agrees_with_a_plain_search_from_wherever_the_piece_is(rules, soft_drop):
    chance = random.Random(rules)
    for number in range(70):
        game = random_game(chance, rules, handling=Handling(soft_drop=soft_drop))
        if number % 2:
            tap(game, *["soft_drop"] * chance.randrange(18), *chance.choices(TAPS, k=3))
        falling = game._engine.falling
        expected = plain_search(
            falling.board, falling.piece, RULE_SETS[rules], falling.spin, instant_drop=soft_drop == 0
        )
        assert found(game) == expected
        if number % 5 == 0:
            assert_actions_play(game)


@pytest.mark.parametrize("soft_drop", [50, 0])
def test_league_finds_the_spins_of_every_piece_even_from_inside_one(soft_drop):
    chance, spun = random.Random(soft_drop), set()
    for _ in range(120):
        rows = ["".join(chance.sample("XXXXX.....", 10)) for _ in range(chance.randint(3, 7))]
        game = Game(
            "league", board=rows, queue=chance.choice("IJLSTZ"), handling=Handling(soft_drop=soft_drop)
        )
        falling, rules = game._engine.falling, RULE_SETS["league"]
        assert found(game) == plain_search(falling.board, falling.piece, rules, instant_drop=soft_drop == 0)
        for mini in [each for each in game.placements() if each.spin == "mini"][:1]:
            spun.add(mini.letter)
            assert_actions_play(game)
            tap(game, *mini.actions[:-1])
            for falling.spin in ("mini", None):  # as when garbage has closed round it
                reach = Reach(falling.board.bits, falling.piece, mobility_of(game._engine))
                places = [
                    (piece.cells, spin) for piece, spin in resting_places(reach, mini.letter, falling.spin)
                ]
                assert sorted(places, key=str) == sorted(
                    plain_search(
                        falling.board, falling.piece, rules, falling.spin, instant_drop=soft_drop == 0
                    ),
                    key=str,
                )
    assert spun == set("IJLSTZ")


@pytest.mark.parametrize("rules", RULE_SETS)
def test_actions_play_when_the_piece_has_been_fidgeted_with(rules):
    chance = random.Random(rules)
    for _ in range(20):
        game = random_game(chance, rules)
        tap(game, *["soft_drop"] * 20, *chance.choices(TAPS, k=chance.randrange(10, 40)))
        assert_actions_play(game)


@pytest.mark.parametrize("mode", ["sprint", "master"])
@pytest.mark.parametrize("rules", RULE_SETS)
def test_the_walk_finds_the_places_of_the_real_piece_in_its_order_and_by_its_routes(rules, mode):
    chance = random.Random(rules + mode)
    for _ in range(30):
        game = random_game(chance, rules, mode, handling=Handling(soft_drop=chance.choice((0, 50))))
        tap(game, *["soft_drop"] * chance.randrange(20), *chance.choices(TAPS, k=chance.randrange(15)))
        falling = game._engine.falling
        falling.upward_kicks = chance.choice((falling.upward_kicks, chance.randrange(10, 16)))
        assert_walks_as_the_real_piece(game)


def test_the_walk_comes_back_to_a_position_by_a_way_that_has_not_yet_been_as_low():
    """Only that way can still earn new restarts by going down."""
    rows = "...X...... ...X...... .....X.X.. ...X.X.... .X........ ....X...X. .......... X..X......"
    rows += " .......... .........X .X........ .......... .........X ..X..X..X. .........."
    game = Game(mode="master", board=rows.split(), queue="J", handling=Handling(soft_drop=0))
    game._engine.falling.restarts, game._engine.falling.upward_kicks = 15, 12
    assert_walks_as_the_real_piece(game)


@pytest.mark.parametrize(
    ("rules", "checksum"), [("simple", 1807255776), ("guideline", 220326224), ("modern", 2444119509)]
)
def test_the_order_and_the_routes_never_change(rules, checksum):
    """A user's bot breaks ties by the order, and a route decides the points for drops."""
    chance, listed = random.Random(rules), []
    for mode in ["sprint", "sprint", "master"] * 20:
        game = random_game(chance, rules, mode, handling=Handling(soft_drop=chance.choice((0, 50))))
        listed += [(each.cells, each.spin, each.actions) for each in game.placements(hold=True)]
    assert zlib.crc32(repr(listed).encode()) == checksum


@pytest.mark.parametrize("mode", ["sprint", "master"])
def test_a_placement_is_found_again_by_its_cells_and_spin(mode):
    chance = random.Random(mode)
    for _ in range(6):
        game = random_game(chance, "modern", mode)
        every = game.placements(hold=True)
        for each in chance.sample(every, min(6, len(every))):
            assert placement_on(game._engine, each.cells, each.spin).actions == each.actions
            for dx, dy in ((-10, 1), (10, -1), (0, -50), (0, 50)):
                assert not placement_on(game._engine, tuple((x + dx, y + dy) for x, y in each.cells), None)


def test_a_place_is_left_out_when_the_piece_would_lock_on_the_way():
    def after_fidgeting(moves):
        game = Game(board=["X.........", ".....X...."], queue="T")
        tap(game, *["right"] * 4, *["soft_drop"] * 20, *["left", "right"] * (moves // 2))
        assert_actions_play(game)
        return found(game)

    tuck_beyond_the_bump = (((0, 0), (1, 0), (1, 1), (2, 0)), None)
    assert tuck_beyond_the_bump in after_fidgeting(0) - after_fidgeting(16)


@pytest.mark.parametrize("kicks_used", [13, 14, 15])
def test_upward_kicks_run_out(kicks_used):
    game = Game(board=["XXX....XXX"] * 2, queue="T")
    tap(game, *["soft_drop"] * 20)
    game._engine.falling.upward_kicks = kicks_used
    assert_actions_play(game)
    assert any(y >= 2 for cells, _ in found(game) for _, y in cells) == (kicks_used < 15)


def test_a_t_has_an_entry_for_each_kind_of_spin():
    game = Game(board=["XXXX......", "XXX...XXXX", "XXXX.XXXXX"], queue="T")
    assert (((3, 1), (4, 0), (4, 1), (5, 1)), "full") in found(game)
    assert {spin for cells, spin in found(game) if cells == ((4, 0), (4, 1), (4, 2), (5, 1))} == {
        None,
        "mini",
    }


def test_an_open_place_needs_no_soft_drop():
    game = Game(board=["X.....X..X", "XX.XX.XX.X"], queue="L")
    plain = [each for each in game.placements() if "soft_drop" not in each.actions]
    assert len(plain) == 34


@pytest.mark.parametrize("rules", RULE_SETS)
def test_a_route_from_high_above_the_stack_is_the_same_on_every_board(rules):
    """It is found once, on whichever board comes first."""

    def routes_over(rows, letter):
        routes._from_entry.of(RULE_SETS[rules].kicks).clear()
        board = Board.of_rows(["X" * 10] * rows)
        finder = routes.RouteFinder(board, board.entering(spawn(letter)), None, Mobility(RULE_SETS[rules]))
        return [
            finder.route(*place) for place in places_for(board.bits, letter, finder.mobility) if not place[1]
        ]

    for letter in "IJLOSTZ":
        assert routes_over(0, letter) == routes_over(15, letter) != []


def test_asking_changes_nothing_and_answers_outlive_the_moment():
    game, twin = Game(queue="J"), Game(queue="J")
    placements = game.placements()
    assert game.state() == twin.state()
    tap(game, "left", "hard_drop")
    assert [each.actions for each in placements] == [each.actions for each in twin.placements()]


def test_there_are_none_without_a_piece():
    game = Game(rules="guideline")
    tap(game, "hard_drop")
    assert game.placements() == []


def test_the_search_is_not_loaded_with_the_engine():
    code = "import sys, blockdrop; blockdrop.Game(); sys.exit('blockdrop.core.reach' in sys.modules)"
    subprocess.run([sys.executable, "-c", code], cwd=Path(blockdrop.__file__).parents[1], check=True)
