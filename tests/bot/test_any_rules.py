"""The bot, Hint and Review play by whatever rules a mode sets."""

import pytest

from blockdrop.base.jobs import finish
from blockdrop.bot import player
from blockdrop.bot.hint import suggest
from blockdrop.bot.played_pieces import played_pieces
from blockdrop.bot.player import play
from blockdrop.bot.position import NO_GOAL, observe
from blockdrop.bot.review import review
from blockdrop.bot.taps import plan
from blockdrop.core.pieces import LETTERS
from blockdrop.core.placements import resting_places
from blockdrop.core.rules import RULE_SETS
from blockdrop.modes import MODES
from blockdrop.play.engine import Engine
from blockdrop.play.goals import ClearRows, Outlast
from blockdrop.play.inputs import Input
from blockdrop.play.placements import placements
from blockdrop.play.setup import Setup
from blockdrop.replay.playback import locks, resume
from blockdrop.replay.recording import Recording
from tests.bot.toys import TOYS, bots_game, toy
from tests.support.blunders import game_with_blunders


def turns_of(replay):
    return list(filter(None, played_pieces(replay, 0)))


def playable(engine):
    """The cells of every place for the piece in play, or for one that is in sight and that hold brings."""
    held = engine.copy()
    if engine.hold or engine.upcoming:
        held.press("hold")
    return {each.cells for well in (engine, held) for each in placements(well)}


def tap(recording, time, *actions):
    for action in actions:
        recording.apply(0, Input(time, "press", action))
        recording.apply(0, Input(time, "release", action))


@pytest.mark.parametrize("key", MODES)
def test_it_plays_every_mode_and_the_game_can_be_reviewed(key):
    mode = MODES[key]()
    recording = play(bots_game(mode, mode.suggested_rules), max_pieces=25)
    assert recording.contest.status != "lost" and recording.tally.lines >= 4
    assert finish(resume(recording.replay())).contest.state() == recording.contest.state()
    assert len(finish(review(recording.replay())).health) == recording.tally.pieces


@pytest.mark.parametrize("rules", ["guideline", "modern"])
@pytest.mark.parametrize("name", TOYS)
def test_each_piece_locks_where_the_bot_chose_and_rows_are_cleared(name, rules, monkeypatch):
    chosen = []

    def noting(well, moves, *timing):
        chosen.append(moves[0].piece.moved(0, -well.playfield.floor.dealt))
        return plan(well, moves, *timing)

    monkeypatch.setattr(player, "plan", noting)
    recording = play(bots_game(TOYS[name], rules), max_pieces=50)
    turns = turns_of(recording.replay())
    made = [turn.played.piece.moved(0, -turn.well.playfield.floor.dealt) for turn in turns]
    assert [piece.cells for piece in made] == [piece.cells for piece in chosen[:50]]
    assert recording.tally.lines >= 10


@pytest.mark.parametrize("rules", RULE_SETS)
def test_under_instant_gravity_it_knows_just_the_places_that_taps_reach(rules):
    mode = TOYS["instant gravity"]
    for turn in turns_of(play(bots_game(mode, rules, strength=1), max_pieces=40).replay()):
        for letter in LETTERS:
            engine = Engine(Setup(rules, mode, board=tuple(turn.left.picture()), queue=letter))
            reach = observe(engine).reach(turn.left.bits, engine.falling.piece)
            known = {(piece.cells, spin) for piece, spin in resting_places(reach, letter)}
            assert known == {(each.cells, each.spin) for each in placements(engine)}


@pytest.mark.parametrize("has_hold", [True, False])
@pytest.mark.parametrize("previews", [0, 1, 3])
def test_pieces_out_of_sight_change_nothing(previews, has_hold):
    """The first hold shows one more piece, and so does each lock."""
    mode, known, games, hints = toy(previews=previews, has_hold=has_hold), "SZLJTO", [], []
    for hidden in ("IIIIII", "OOOOOO", "SZSZSZ", "TTTTTT"):
        setup = bots_game(mode, strength=5, queue=known + hidden)
        turns = turns_of(play(setup, max_pieces=len(known) - previews - has_hold).replay())
        games.append([turn.played for turn in turns])
        hints.append(finish(suggest(Engine(setup._replace(queue=known[: previews + 1] + hidden)))))
    assert games[0] and games == [games[0]] * 4
    assert hints[0] and hints == [hints[0]] * 4


def test_with_no_hold_it_never_presses_the_key():
    assert "hold" not in {each.action for each in play(bots_game(TOYS["no hold"]), max_pieces=20).logs[0]}


def test_with_no_previews_it_fills_the_hold_so_as_to_have_a_choice():
    assert play(bots_game(TOYS["no previews"]), max_pieces=1).logs[0][0].action == "hold"


def test_garbage_is_singled_out_only_when_it_is_the_goal():
    def seen(goal):
        engine = Engine(Setup(mode=toy(goal, rises_every=300)))
        engine.advance_to(1000)
        return observe(engine).dig_rows, observe(engine).rows_to_win

    assert seen(ClearRows(20)) == (0, 20)
    assert seen(Outlast()) == (3, NO_GOAL)


def test_a_piece_meant_for_the_floor_drops_into_a_hole_that_rises_under_it():
    """With this seed, the first row's hole is under the well."""
    setup = bots_game(
        toy(ClearRows(40), rises_every=400), strength=5, seed=12, board=("XXXXXXXXX.",) * 4, queue="IOOOOO"
    )
    (lock,) = finish(locks(play(setup, max_pieces=1).replay()))
    assert lock.piece.cells == tuple((9, y) for y in range(4))
    assert lock.board.height == 5


def test_it_wins_a_goal_of_rows_on_a_rising_floor():
    assert play(bots_game(toy(ClearRows(20), rises_every=4000)), max_pieces=50).contest.status == "won"


def test_it_plays_on_when_the_stack_dissolves_and_the_review_follows():
    recording = play(bots_game(toy(rises_every=230, forgives=True), strength=2), max_pieces=30)
    assert recording.tally.pieces == 30 and recording.contest.lead_well.playfield.floor.dug > 100
    judged = [turn for turn in turns_of(recording.replay()) if turn.played]
    assert len(judged) > 20
    assert all(turn.position.board.dropped(turn.played.piece) == turn.played.piece for turn in judged)
    assert all(turn.position.board.fits(turn.played.piece) for turn in judged)


@pytest.mark.parametrize("name", TOYS)
def test_a_hint_can_be_played(name):
    for turn in turns_of(play(bots_game(TOYS[name], strength=1), max_pieces=20).replay())[::5]:
        assert finish(suggest(turn.well)).cells in playable(turn.well)


@pytest.mark.parametrize("name", TOYS)
def test_the_review_finds_a_blunder_and_offers_moves_that_can_be_played(name):
    replay, planted = game_with_blunders(Setup("modern", TOYS[name], seed=3), 16, (5, 10, 15), strength=4)
    mistakes = finish(review(replay)).mistakes
    assert {mistake.piece_number for mistake in mistakes} & set(planted)
    for mistake in mistakes:
        well = mistake.well
        assert mistake.better[0].move.cells in playable(well)
        assert len(mistake.better) <= 1 + well.rules.previews
        assert well.rules.has_hold or not any(step.holds for step in mistake.better)


def test_a_move_is_judged_on_the_board_that_its_piece_appeared_over():
    recording = Recording(Setup("modern", toy(rises_every=400), queue="O"))
    tap(recording, 900, "hard_drop")
    (lock,), (turn,) = finish(locks(recording.replay())), turns_of(recording.replay())
    assert (lock.piece.lowest_row, turn.played.piece.lowest_row, turn.position.board.height) == (2, 0, 0)


def test_a_move_into_a_row_that_rose_later_is_charted_but_not_judged():
    recording = Recording(Setup("modern", toy(rises_every=400), queue="I"))
    recording.contest.advance_to(500)
    tap(
        recording,
        500,
        *next(p for p in placements(recording.contest.lead_well) if p.piece.lowest_row == 0).actions,
    )
    assert [turn.played for turn in turns_of(recording.replay())] == [None]
    found = finish(review(recording.replay()))
    assert (len(found.health), found.mistakes) == (1, [])


def test_a_hold_that_brings_an_unseen_piece_is_not_held_against_the_player():
    recording = Recording(Setup("modern", TOYS["no previews"], queue="SI"))
    tap(recording, 100, "hold", "hard_drop")
    (turn,) = turns_of(recording.replay())
    assert (turn.position.letters, turn.position.may_hold) == ("IS", False)
    assert finish(review(recording.replay())).mistakes == []
