import io
import json
import sys
from contextlib import closing
from pathlib import Path

import pytest

from blockdrop.base.jobs import finish
from blockdrop.bot.bout import Bout
from blockdrop.bot.guest import Guest
from blockdrop.bot.mind import Forfeit, Turn
from blockdrop.cli import main
from blockdrop.guests.outside.tbp import read_move, written_move
from blockdrop.guests.outside.tbp_bot import TbpBot
from blockdrop.play.engine import Engine
from blockdrop.play.setup import Setup
from blockdrop.play.sight import as_seen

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
        return [json.loads(line) for line in capsys.readouterr().out.splitlines()]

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
    assert first["moves"][0] == move("T", "south", 4, 1, "full") and other in first["moves"]
    for each in map(read_move, second["moves"]):
        assert each.letter == "O" and not set(each.cells) & set(read_move(other).cells)
    assert second["moves"]


@pytest.mark.parametrize(
    "bad",
    ["{oops", "[]", {"type": "start"}, start(queue="X"), {"type": "play", "move": move("I", "north", 4, 0)}],
    ids=["not JSON", "not an object", "no board", "no such piece", "not in the queue"],
)
def test_ours_names_a_bad_message_and_goes_on(ours_says, bad):
    _, error, suggestion = ours_says(start(queue="TO"), bad, start(queue="SZ"), SUGGEST)
    assert error["type"] == "error" and error["reason"] and suggestion["moves"]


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


def answer_of(reply, timeout=30):
    """From a program that runs this statement when it is asked for a move, with a T over a slot."""
    program = f"""
import json, sys
def say(**message): print(json.dumps(message), flush=True)
say(type="info")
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


@pytest.mark.parametrize(
    ("reply", "cause"),
    [
        ("print('thinking…', flush=True)", "rubbish"),
        ("say(type='suggestion', moves=[{}])", "rubbish"),
        ("say(type='suggestion')", "rubbish"),
        ("sys.exit(2)", "exited before the game was over, with status 2"),
        ("say(type='error', reason='unsupported_rules')", "unsupported_rules"),
        (suggesting(move("T", "north", 4, 10)), "impossible move: T at"),
        (suggesting(move("T", "north", 10**30, -5)), "impossible move: T at"),
        (suggesting(), "no move"),
    ],
)
def test_an_outside_bot_that_fails_forfeits_with_the_reason(reply, cause):
    with pytest.raises(Forfeit, match=cause):
        answer_of(reply)


@pytest.mark.parametrize("reply", ["pass", "any(say(type='chatter') for _ in iter(int, 1))"])
def test_an_outside_bot_that_never_answers_has_hung(reply):
    with pytest.raises(Forfeit, match="hung"):
        answer_of(reply, timeout=0.3)
