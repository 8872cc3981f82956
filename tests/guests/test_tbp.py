import io
import json
import sys
from contextlib import closing
from pathlib import Path

import pytest

from blockdrop.base.jobs import finish
from blockdrop.bot.bout import Bout
from blockdrop.bot.guest import Guest, GuestPlayer
from blockdrop.bot.hands import play_out
from blockdrop.bot.mind import Forfeit, Turn
from blockdrop.bot.pace import at_rate
from blockdrop.cli import main
from blockdrop.core.rules import RULE_SETS
from blockdrop.guests.outside import tbp
from blockdrop.guests.outside.tbp import TbpBot, TbpServer, read_move, written_move
from blockdrop.modes.custom import Custom
from blockdrop.play.engine import Engine
from blockdrop.play.seats import guest
from blockdrop.play.setup import Setup
from blockdrop.play.sight import as_seen
from blockdrop.replay.recording import Recording

GAME = Path(__file__).parents[2] / "game"
SLOT = ("XXXX......", "XXX...XXXX", "XXXX.XXXXX")
# Each piece's cells around its centre, facing north, by the protocol's text. The rest are true rotations.
NORTH = {
    "I": [(-1, 0), (0, 0), (1, 0), (2, 0)],
    "O": [(0, 0), (1, 0), (0, 1), (1, 1)],
    "T": [(-1, 0), (0, 0), (1, 0), (0, 1)],
    "L": [(-1, 0), (0, 0), (1, 0), (1, 1)],
    "J": [(-1, 0), (0, 0), (1, 0), (-1, 1)],
    "S": [(-1, 0), (0, 0), (0, 1), (1, 1)],
    "Z": [(1, 0), (0, 0), (0, 1), (-1, 1)],
}


def move(letter, orientation, x, y, spin="none"):
    return {"location": {"type": letter, "orientation": orientation, "x": x, "y": y}, "spin": spin}


def start(rows=(), queue="", hold=None):
    board = [[None if mark == "." else "G" for mark in row] for row in reversed(rows)]
    board += [[None] * 10] * (40 - len(rows))
    return {
        "type": "start",
        "hold": hold,
        "queue": list(queue),
        "combo": 0,
        "back_to_back": False,
        "board": board,
    }


@pytest.mark.parametrize("letter", NORTH)
def test_a_location_is_of_the_centre_of_true_rotation(letter):
    cells = NORTH[letter]
    for orientation in ("north", "east", "south", "west"):
        given = move(letter, orientation, 4, 7)
        assert list(read_move(given).cells) == sorted((4 + x, 7 + y) for x, y in cells)
        assert written_move(read_move(given)) == given
        cells = [(y, -x) for x, y in cells]


@pytest.fixture
def ours_says(monkeypatch, capsys):
    def converse(*messages, flags=()):
        lines = [each if isinstance(each, str) else json.dumps(each) for each in messages]
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO("\r\n".join(lines).encode())))
        assert main(["tbp", *flags]) == 0
        out, converse.complaints = capsys.readouterr()
        assert max(map(len, out.splitlines(keepends=True))) < 4096  # all that some games read
        return [json.loads(line) for line in out.splitlines()]

    return converse


SUGGEST = {"type": "suggest"}


@pytest.mark.parametrize("strength", ["5", "6"])
def test_ours_takes_a_t_spin_from_hold_and_follows_the_move_that_was_played(ours_says, strength):
    other = move("T", "north", 8, 2)
    info, ready, first, second = ours_says(
        {"type": "rules"},
        start(SLOT, "O", hold="T"),
        SUGGEST,
        {"type": "play", "move": other},
        {"type": "new_piece", "piece": "O"},
        {"type": "of a later version"},
        SUGGEST,
        {"type": "quit"},
        SUGGEST,
        flags=["--strength", strength],
    )
    assert info.keys() == {"type", "name", "version", "author", "features"} and ready == {"type": "ready"}
    assert first["moves"][0] == move("T", "south", 4, 1, "full")
    for each in map(read_move, second["moves"]):
        assert each.letter == "O" and not set(each.cells) & set(read_move(other).cells)
    assert second["moves"]


def play(*location):
    return {"type": "play", "move": move(*location)}


BAD_MESSAGES = {
    "not JSON": ("{oops", "must be JSON"),
    "nested without end": ("[" * 100_000, "must be JSON"),
    "not an object": ("[]", "must be an object"),
    "no board": ({"type": "start"}, "board must be"),
    "no such piece": ({"type": "new_piece", "piece": "X" * 100_000}, "a piece must be"),
    "no move": ({"type": "play"}, "a location and a spin"),
    "not in the queue": (play("I", "north", 4, 3), "the piece in play"),
    "on the stack's cells": (play("T", "north", 1, 0), "free cells"),
    "in the air": (play("T", "north", 4, 10), "where the piece rests"),
    "far outside": (play("T", "north", 10**1000, 0), "free cells"),
}


@pytest.mark.parametrize(("bad", "cause"), BAD_MESSAGES.values(), ids=BAD_MESSAGES)
def test_after_a_bad_message_ours_sends_no_error_and_no_move_until_a_start(ours_says, bad, cause):
    _, stale, fresh = ours_says(start(SLOT, "TO"), bad, SUGGEST, start(queue="SZ"), SUGGEST)
    assert stale == {"type": "suggestion", "moves": []} and fresh["moves"]
    (line,) = ours_says.complaints.splitlines()
    assert cause in line and len(line) < 200


@pytest.mark.parametrize("rules", ["modern", "league"])
def test_ours_follows_a_game_that_gives_an_i_a_full_spin(ours_says, rules):
    told = start(["XXXXXXXXX."] * 5, "IOT"), play("I", "east", 9, 2, "full"), SUGGEST
    _, suggestion = ours_says(*told, flags=["--rules", rules])
    assert {each["location"]["type"] for each in suggestion["moves"]} <= {"O", "T"} and suggestion["moves"]


def test_a_game_that_plays_the_last_suggestion_gets_the_best_and_others_have_a_choice(ours_says):
    _, suggestion = ours_says(start(SLOT, "TLJ"), SUGGEST)
    moves = suggestion["moves"]
    assert moves[0] == moves[-1] == move("T", "south", 4, 1, "full")
    assert {each["location"]["type"] for each in moves} == {"T", "L"}


def seven_bag(letters):
    return {"randomizer": {"type": "seven_bag", "bag_state": list(letters)}}


def general_bag(current, filled):
    return {"randomizer": {"type": "general_bag", "current_bag": current, "filled_bag": filled}}


def dealing(letter):
    return {"type": "new_piece", "piece": letter}


@pytest.mark.parametrize(
    ("told", "as_if"),
    [
        ([start(queue="JO") | seven_bag("T")], "JOT"),
        ([start(queue="J") | seven_bag("TO"), dealing("O")], "JOT"),
        ([start(queue="JO") | general_bag({"T": 2, "I": 0}, {"T": 2, "I": 1})], "JOT"),
        ([start(queue="J") | general_bag({"O": 1}, {"T": 1}), dealing("O")], "JOT"),
        ([start(queue="JO") | seven_bag("TI")], "JO"),
        ([start(queue="J") | seven_bag("T")], "J"),
        ([start(queue="J") | seven_bag("T"), dealing("O")], "JO"),
        ([start(queue="JO") | general_bag({"T": 10**12}, {"T": "many"})], "JO"),
        ([start(queue="JO") | {"randomizer": {"type": "of a later version"}}], "JO"),
    ],
)
def test_ours_plans_for_a_piece_that_the_bag_makes_certain(ours_says, told, as_if):
    assert ours_says(*told, SUGGEST) == ours_says(start(queue=as_if), SUGGEST)


def test_that_certain_piece_changes_the_move(ours_says):
    assert ours_says(start(queue="JO"), SUGGEST) != ours_says(start(queue="JOT"), SUGGEST)


def test_ours_has_no_move_with_no_piece_or_no_room(ours_says):
    _, *replies = ours_says(SUGGEST, start(), SUGGEST, start(["XXXXXXXXX."] * 24, "TO"), SUGGEST)
    assert replies == [{"type": "suggestion", "moves": []}] * 3


def test_ours_as_an_outside_bot_is_never_out_of_step_through_holds_garbage_and_rounds(monkeypatch):
    monkeypatch.chdir(GAME)
    with closing(TbpBot([sys.executable, "-m", "blockdrop", "tbp", "--strength", "3"], 60)) as mind:
        bout, risen = Bout((Guest("", mind), 2), "guideline", 5), 0
        while not bout.is_over:
            risen += sum(type(event).__name__ == "GarbageRose" for event in bout.stride()[0])
    assert (bout.forfeit, bout.winner, mind.passed_over) == (None, 0, 0) and risen


class Listener:
    """In place of a process: our own server, and a record of what it is sent."""

    def __init__(self, _command):
        self.server = TbpServer(1, RULE_SETS["modern"])
        self.heard, self.replies = [], [self.server.info()]

    def send(self, line):
        self.heard.append(json.loads(line))
        self.replies += filter(None, [self.server.hear(self.heard[-1])])

    def receive(self):
        return json.dumps(self.replies.pop(0))

    def allow(self, _seconds):
        pass


@pytest.mark.parametrize("rules", ["guideline", "modern"])
@pytest.mark.parametrize("previews", [0, 2, 5])
def test_every_start_has_the_true_state_of_the_bag(monkeypatch, rules, previews):
    monkeypatch.setattr(tbp, "BotProcess", Listener)
    well = Engine(Setup(rules, Custom(previews=previews), seed=4))
    dealt = well.falling.piece.letter + well.queue.dealt_to(35).letters
    for taken in range(1, 17):
        mind = TbpBot(["listener"], 30)
        finish(mind(Turn(as_seen(well))))
        said_rules, said_start, _suggest = mind._process.heard
        seen = taken + previews
        assert said_rules == {"type": "rules", "randomizer": "seven_bag"}
        assert said_start["randomizer"] == seven_bag(sorted(dealt[seen : seen // 7 * 7 + 7]))["randomizer"]
        well.restart_from(well.playfield, well.queue, None)


def test_pieces_that_come_by_chance_are_called_uniform(monkeypatch):
    monkeypatch.setattr(tbp, "BotProcess", Listener)
    mind = TbpBot(["listener"], 30)
    finish(mind(Turn(as_seen(Engine(Setup("modern", Custom(deal="chance")))))))
    assert [each["randomizer"] for each in mind._process.heard[:2]] == ["uniform", {"type": "uniform"}]


def test_a_bot_is_told_of_moves_through_the_ends_of_bags_with_no_new_start(monkeypatch):
    monkeypatch.setattr(tbp, "BotProcess", Listener)
    mind, recording = TbpBot(["listener"], 30), Recording(Setup("modern").seated(guest("")))
    play_out(recording, [GuestPlayer(0, mind, at_rate(5))], max_pieces=16)
    kinds = [each["type"] for each in mind._process.heard]
    assert kinds.count("start") == 1 and kinds.count("play") >= 15


def answer_of(reply, timeout=30):
    """From a program that runs this statement when it is asked for a move, with a T over a slot."""
    program = f"""
import json, sys
def say(**message): print(json.dumps(message), flush=True)
say(type="info")
asked = []
for line in sys.stdin:
    match json.loads(line)["type"]:
        case "rules": say(type="ready")
        case "suggest": {reply}
"""
    well = as_seen(Engine(Setup("modern", board=SLOT, queue="TO")))
    with closing(TbpBot([sys.executable, "-c", program], timeout)) as mind:
        return finish(mind(Turn(well)))


def suggesting(*moves):
    return f"say(type='debug'); say(type='suggestion', moves={list(moves)})"


@pytest.mark.parametrize("claimed", ["none", "mini", "full", ""])
def test_the_spin_is_taken_from_the_cells_and_not_from_what_a_bot_claims(claimed):
    assert answer_of(suggesting(move("T", "south", 4, 1, claimed)))[0].spin == "full"
    assert answer_of(suggesting(move("T", "north", 8, 2, claimed)))[0].spin is None


def test_the_first_suggestion_that_can_be_played_is():
    (played,) = answer_of(suggesting(move("T", "north", 4, 10), move("O", "north", 8, 2)))
    assert played.cells == ((8, 2), (8, 3), (9, 2), (9, 3))


def test_a_bot_that_has_no_move_yet_is_asked_again():
    best = move("T", "south", 4, 1)
    (played,) = answer_of(f"say(type='suggestion', moves=[{best}] if asked else []); asked.append(1)")
    assert played.cells == read_move(best).cells


@pytest.mark.parametrize(
    ("reply", "cause"),
    [
        ("print('thinking…', flush=True)", "rubbish"),
        ("say(type='suggestion', moves=[{}])", "rubbish"),
        ("say(type='suggestion')", "rubbish"),
        ("sys.exit(2)", "exited before the game was over, with status 2"),
        ("say(type='error', reason='unsupported_rules')", "unsupported_rules"),
        (suggesting(move("T", "north", 4, 10)), "impossible move: T at"),
        (suggesting(move("T", "north", 10**1000, -5)), "impossible move: T at"),
        (suggesting(), "no move"),
    ],
)
def test_an_outside_bot_that_fails_forfeits_with_the_reason(reply, cause):
    with pytest.raises(Forfeit, match=cause) as raised:
        answer_of(reply)
    assert len(str(raised.value)) < 200


@pytest.mark.parametrize("reply", ["pass", "any(say(type='chatter') for _ in iter(int, 1))"])
def test_an_outside_bot_that_never_answers_has_hung(reply):
    with pytest.raises(Forfeit, match="hung"):
        answer_of(reply, timeout=0.3)
