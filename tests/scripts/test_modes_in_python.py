import copy
import json
import pickle
import random
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from blockdrop import Game
from blockdrop.base.errors import PlayerError
from blockdrop.base.jobs import Waiting, finish
from blockdrop.bot.hands import play_out
from blockdrop.bot.player import BotPlayer
from blockdrop.cli import main
from blockdrop.guests.script import load_mode
from blockdrop.modes.endless import Endless
from blockdrop.play.engine import ACTIONS
from blockdrop.play.events import Locked
from blockdrop.play.inputs import Input
from blockdrop.play.setup import Setup
from blockdrop.replay.codec import decode, encode
from blockdrop.replay.playback import resume
from blockdrop.replay.scripted_recording import ScriptedRecording
from blockdrop.replay.summary import summarise
from blockdrop.workshop.modes import EXAMPLES, FIRST_MODE

FIXTURES = Path(__file__).parents[1] / "fixtures" / "stages-1"
BUSY = """\
import random
calls = 0

def start(game):
    game.board = ["XXXX..XXXX"]
    game.queue = "OI"

def on_lock(game, lock):
    global calls
    calls += 1
    game.score += random.randrange(100)
    game.say(lock["piece"], calls)
    if calls % 3 == 0:
        game.board = [row[::-1] for row in game.board]

def on_second(game):
    game.counter("Roll", random.random())
    game.gravity = random.choice([0, 1, 7.5, 1200])
    game.add_garbage(random.randrange(3))
"""


def drop(game, times=1):
    for _ in range(times):
        game.press("hard_drop")
        game.release("hard_drop")
        game.tick(400)
    return game


def replayed(data):
    return finish(resume(decode(data)))


def test_start_comes_before_the_first_piece_and_on_lock_before_the_next():
    game = Game(
        script='def start(game): game.queue = "Z"\ndef on_lock(game, lock): game.queue = lock["piece"]'
    )
    assert [game.state()["piece"], drop(game, 3).state()["piece"]] == ["Z", "Z"]


def test_on_lock_is_given_the_event_that_a_program_is():
    game = drop(Game(script='def on_lock(game, lock): print(lock) or game.say(lock["cells"], len(lock))'))
    lock = next(each for each in game.events() if each["type"] == "lock")
    assert game.state()["words"] == f"{lock['cells']} {len(lock)}"


def test_on_second_acts_at_the_second_itself_and_lifts_the_piece():
    game = Game(script="def on_second(game): game.add_garbage(6)", rules="modern")
    for _row in range(20):
        game.press("soft_drop")
        game.release("soft_drop")
    game.tick(400)
    game.press("rotate_cw")
    game.tick(599)
    height = len(game.state()["board"])
    game.tick(1)
    assert len(game.state()["board"]) == height + 6
    assert {"type": "garbage", "time_ms": 1000, "rows": 6} in game.events()


@pytest.mark.parametrize(("call", "status"), [("win", "won"), ("lose", "lost")])
def test_it_can_end_the_game_and_still_have_the_last_word(call, status):
    game = Game(script=f"def on_second(game):\n    game.{call}()\n    game.score = 7\n    game.say('Bye')")
    game.tick(5000)
    state = game.state()
    assert (state["status"], state["time_ms"], state["score"], state["words"]) == (status, 1000, 7, "Bye")
    assert summarise(replayed(game.replay())).score == 7


def test_a_new_board_can_save_a_game_that_would_top_out():
    rescue = "def on_lock(game, lock):\n    if len(game.board) > 19:\n        game.board = []"
    assert drop(Game(script=rescue), 60).state()["status"] == "playing"
    assert drop(Game(script="def start(game): pass"), 60).state()["status"] == "lost"


def test_the_same_gravity_each_second_does_not_hold_a_slow_piece_up():
    game = Game(script="def start(game): game.gravity = 0.5\non_second = start")
    top = game.state()["cells"][0][1]
    game.tick(4000)
    assert game.state()["cells"][0][1] == top - 2


def test_its_replay_plays_and_verifies_with_no_code(tmp_path, capsys):
    game = drop(Game(script=BUSY, seed=3), 8)
    (file := tmp_path / "game.blockdrop").write_bytes(game.replay())
    assert main(["verify", str(file), "--json"]) == 0
    said = json.loads(capsys.readouterr().out)
    assert (said["state"], said["statistics"]["score"]) == (game.state(), game.state()["score"])
    assert said["statistics"]["script"] == "mode"


def test_a_replay_of_version_3_with_a_script_still_plays():
    state = replayed((FIXTURES / "script.blockdrop").read_bytes()).contest.state()
    assert state == json.loads((FIXTURES / "script-ending.json").read_text())


def test_an_ordinary_replay_cannot_be_given_a_script_s_changes():
    replay = decode(Game(script="def start(game): game.win()").replay())
    with pytest.raises(PlayerError, match="altered"):
        decode(encode(replay._replace(setup=replay.setup._replace(script=""))))


def test_its_chance_follows_the_seed_and_leaves_the_program_s_alone():
    random.seed(1)
    before = random.getstate()
    scores = [drop(Game(script=BUSY, seed=seed), 4).state()["counters"] for seed in (1, 1, 2)]
    assert scores[0] == scores[1] != scores[2]
    assert random.getstate() == before


@pytest.mark.parametrize("twin_of", [copy.copy, copy.deepcopy, lambda game: pickle.loads(pickle.dumps(game))])
def test_a_copy_has_the_script_s_variables_and_changes_none_of_the_original_s(twin_of):
    game = drop(Game(script=BUSY), 3)
    twin = drop(twin_of(game), 3)
    assert drop(game, 3).state() == twin.state()
    assert game.replay() == twin.replay()


@pytest.mark.parametrize(
    ("script", "message"),
    [
        ("def choose(game): pass", "none of the functions"),
        ("def start(game): game.add_garbage('2')", "rows must be a whole number from 0 to 40, not '2'"),
        ("def start(game): game.board = ['XX']", "rows of 10 characters"),
        ("def start(game): game.queue = 'Q'", "letters out of IJLOSTZ"),
        ("def start(game):\n  while True: game.score += 1", "200 times at most"),
        ("def on_lock(game): pass", r"like this: def on_lock\(game, lock\):"),
        ("def start(game): pass\ndef on_secnd(game): pass", "Nothing calls on_secnd"),
        ("def start(game):\n    def on_lock(game, lock): pass", "Nothing calls on_lock"),
        ("def strat(game): pass\ndef on_second(game): pass", "Nothing calls strat"),
        ("def on_second(game):\n    if game.lines: game.win", r"like this: game.win\(\)"),
        ("def on_second(game): game.gravty = 20", "like this: game.gravity"),
        ("def on_second(game): game.Score += 1", "like this: game.score"),
        ("def start(game): game.say = 'hi'", r"write game.say\(...\)"),
        ("def start(game): game.level = 5", "can be read, but not set"),
        ("def start(game): game.lifes", "game has no lifes, but it has add_garbage, board"),
        (7, "script must be a file"),
    ],
)
def test_a_wrong_use_is_named(script, message):
    with pytest.raises((ValueError, AttributeError), match=message):
        Game(script=script)


def test_what_beginners_write_is_understood():
    script = """
def on_hit(game): game.counter("Hits", game.pieces)
def start(*given): given[0].queue, given[0].board = ["i", "t"], ["xxxx..xxxx"]
def on_second(game): game.scores, game.unread = [game.scores], "game.win"
def on_lock(game, lock, extra=None):
    on_hit(game)
    for label in ("Old", "Piece", "Gone", "Rows"):
        game.counter(label, lock.piece)
        game.counter("Gone", None)
"""
    state = drop(Game(script=script)).state()
    assert (state["piece"], state["board"][-1]) == ("T", "XXXX..XXXX")
    assert state["counters"] == {"Old": "I", "Piece": "I", "Rows": "I"}


def late(answerer, delays):
    """Each answer comes after so many looks for it."""

    def answering(well, call):
        for _look in range(next(delays, 0)):
            yield Waiting(0)
        return (yield from answerer(well, call))

    return answering


STEPS = st.sampled_from([*ACTIONS, "hard_drop", "left", 1, 60, 250, 700, 1000])


@settings(max_examples=80)
@given(st.lists(STEPS, max_size=50), st.lists(st.integers(0, 5)), st.sampled_from(["guideline", "modern"]))
def test_the_same_keys_give_the_same_game_however_late_the_answers_are(steps, delays, rules):
    game, now, locks = Game(script=BUSY, rules=rules, seed=5), 0, 0
    answerer = late(load_mode(BUSY, "mode.py", 5), iter(delays))
    live = ScriptedRecording(Setup(rules, Endless(), 5, script="mode"), answerer, "chosen_seed")
    for step in steps:
        live.listen()
        if isinstance(step, int):
            game.tick(step)
            live.advance_to(now := now + step)
        for kind in ("press", "release") if isinstance(step, str) else ():
            getattr(game, kind)(step)
            live.apply(0, Input(max(now, live.contest.time), kind, step))
        locks += sum(type(each) is Locked for each in live.take_events()[0])
    for _look in range(300):
        live.listen()
    assert live.contest.state() == game.state()
    assert replayed(encode(live.replay())).contest.state() == game.state()


def test_a_key_acts_at_once_while_the_script_is_thinking_and_is_told_of_once():
    answerer = late(load_mode("def on_second(game): game.add_garbage(1)", "mode.py", 0), iter([0, 1]))
    live = ScriptedRecording(Setup("modern", Endless(), script="mode"), answerer, "player")
    live.advance_to(1010)
    column = live.contest.state()["cells"][0][0]
    live.apply(0, Input(1010, "press", "left"))
    assert (live.late_ms, live.contest.state()["cells"][0][0]) == (10, column - 1)
    live.take_events()
    live.listen()
    assert [type(each).__name__ for each in live.take_events()[0]] == ["GarbageRose", "Scripted"]
    assert (live.late_ms, live.contest.state()["cells"][0][0], live.tally.keys) == (0, column - 1, 1)


@pytest.mark.parametrize("source", [str(FIRST_MODE), *[each.source for each in EXAMPLES]], ids=range(6))
def test_each_of_ours_is_short_and_can_be_won_and_lost(source):
    assert len(source.splitlines()) < 40
    game = ScriptedRecording(
        Setup("modern", Endless(), 1, script="mode"), load_mode(source, "mode.py", 1), "bot"
    )
    game.listen()
    play_out(game, [BotPlayer(0, 3, 1)], max_pieces=600)
    assert game.contest.status == ("lost" if "new_order" in source else "won")  # our bot takes no orders
    assert drop(Game(script=source), 200).state()["status"] == "lost"


def test_orders_are_won_by_clearing_what_they_say():
    set_up = """
def new_order(game, own=new_order):
    own(game)
    game.board, game.queue = ["XXXXX.XXXX"] * game.wanted, "I"
"""
    game = Game(script=EXAMPLES[3].source + set_up)
    for _order in range(8):
        assert game.state()["status"] == "playing"
        game.play(max(game.placements(), key=lambda each: each.lines), 100)
    assert game.state()["status"] == "won"


def test_the_first_is_a_dozen_lines():
    assert len([line for line in str(FIRST_MODE).splitlines() if line]) <= 12


def test_the_command_plays_the_file_as_a_game_does(tmp_path, capsys):
    (file := tmp_path / "busy.py").write_text(BUSY)
    out = tmp_path / "out.blockdrop"
    assert main(["bot", "--script", str(file), "--seed", "4", "--pieces", "12", "--out", str(out)]) == 0
    replay, game = decode(out.read_bytes()), Game(script=file, seed=4)
    for given_input in replay.logs[0]:
        game.tick(given_input.time - game.state()["time_ms"])
        if given_input.kind != "script":
            getattr(game, given_input.kind)(given_input.action)
    game.tick(replay.end_time - game.state()["time_ms"])
    assert (replay.setup.script, game.state()) == ("busy", replayed(out.read_bytes()).contest.state())
    assert game.state()["pieces"] == 12


@pytest.mark.parametrize(
    ("body", "message"),
    [("1 / 0", "It raised an error on line 2. ZeroDivisionError"), ("while True: pass", "It hung")],
)
def test_the_command_ends_the_game_with_a_message(tmp_path, capsys, body, message):
    (file := tmp_path / "bad.py").write_text(f"def on_lock(game, lock):\n    {body}\n")
    assert main(["bot", "--script", str(file), "--timeout", "1"]) == 1
    assert f"bad.py failed. {message}" in capsys.readouterr().err
