import json
import random
from itertools import permutations

import pytest

from blockdrop import Game, solve
from blockdrop.base.jobs import finish
from blockdrop.bot.hint import suggest
from blockdrop.cli import main
from blockdrop.core.board import Board
from blockdrop.core.reach import Mobility
from blockdrop.core.rules import RULE_SETS
from blockdrop.fumen import Page, decode, encode, quiz_of
from blockdrop.play.engine import Engine
from blockdrop.play.setup import Setup
from blockdrop.solver import search
from blockdrop.solver.search import perfect_clear
from blockdrop.solving import solving
from tests.support.plain_solver import plainly_solvable, play

GUIDELINE = Mobility(RULE_SETS["guideline"])
CORNER = ["XXXXXX....", "XXXXXXX...", "XXXXXXXX..", "XXXXXXX..."]
ROOFED = ["XXXXX...XX", "XXXX....XX", "XXXXX..XXX", "XXXXX...XX"]


def hollowed(chance, rows, pieces):
    """Full rows with room for so many pieces dug out by a random walk, which leaves roofs and pockets."""
    while True:
        x, y, dug = chance.randrange(10), rows - 1, set()
        while len(dug) < 4 * pieces:
            dug.add((x, y))
            dx, dy = chance.choice([(1, 0), (-1, 0), (0, 1), (0, 1), (0, -1)])
            x, y = min(max(x + dx, 0), 9), min(max(y + dy, 0), rows - 1)
        if len({y for _, y in dug}) == rows:
            return tuple("".join("X."[(x, y) in dug] for x in range(10)) for y in reversed(range(rows)))


@pytest.mark.parametrize("rules", RULE_SETS)
def test_it_agrees_with_a_plain_search_on_every_queue(rules):
    chance, solved, total = random.Random(rules), 0, 0
    for _ in range(12):
        rows = chance.choice([2, 3, 4, 4, 5])
        board, (pattern, length) = hollowed(chance, rows, 3), chance.choice([("*p4", 4), ("*p3", 3)])
        queues = ["".join(each) for each in permutations("IJLOSTZ", length)]
        found = solve(board, pattern, rows, rules)
        assert found.failed == [each for each in queues if not plainly_solvable(rules, board, rows, each)], (
            board
        )
        solved, total = solved + found.solved, total + found.total
    assert total / 20 < solved < total / 2


@pytest.mark.parametrize(
    "board", [("XXX....XXX",) * 4, ("XX......XX", "XXX....XXX", "XXXX..XXXX", "XXX....XXX")]
)
def test_it_agrees_on_longer_queues_with_repeated_pieces(board):
    found = solve(board, "[ST],[LZ],[IOT],[JL],[TZ]")
    queues = [a + b + c + d + e for a in "ST" for b in "LZ" for c in "IOT" for d in "JL" for e in "TZ"]
    assert found.failed == [each for each in queues if not plainly_solvable("guideline", board, 4, each)]
    assert 0 < found.solved < found.total == 48


@pytest.mark.parametrize(
    ("board", "queue", "solved_under"),
    [
        (("XX....XXXX", "XX....XXXX", "X....XXXXX"), "IOO", "modern"),
        (("XXXXXX...X", "XXXXXX....", "XXXXXXXX..", "XXXXXXXXX.", "XXXXXXXX.."), "IJL", "league"),
    ],
)
@pytest.mark.parametrize("rules", ["modern", "league"])
def test_it_follows_the_kicks_of_league_s_i(board, queue, solved_under, rules, capsys):
    assert plainly_solvable(rules, board, len(board), queue) == (rules == solved_under)
    main(["solve", encode([Page(list(board))]), queue, "--rows", str(len(board)), "--rules", rules, "--json"])
    assert json.loads(capsys.readouterr().out)["solved"] == (rules == solved_under)
    hint = finish(suggest(Engine(Setup(rules, board=board, queue=queue + "SSSS"))))
    assert (hint.perfect_in == 3) == (rules == solved_under)


@pytest.mark.parametrize(("board", "queue"), [(CORNER, "OTLJ"), (ROOFED, "ZLT"), ([], "TIOLJSZTIOL")])
def test_a_solution_is_a_fumen_that_plays(board, queue):
    found = solve(encode([Page(board)]), queue)
    assert found[:3] == (1, 1, [])
    pages, game = decode(found.solution), Game(board=board, queue=queue)
    assert quiz_of(pages[0].comment) == (None, queue)
    for page in pages:
        assert game.state()["board"] == page.board
        play(game, *page.piece)
    assert (game.state()["board"], game.state()["lines"]) == ([], 4)


@pytest.mark.parametrize("between", [";", "\n", "  # a comment\r\n"])
def test_patterns_on_several_lines_are_added_together(between):
    assert solve("v115@9gF8DeF8DeF8DeF8NeAgH", f"I,[TSZL]p3{between}T,[OIJL]p3")[:2] == (32, 48)


def test_a_queue_with_no_solution_has_none():
    assert solve(CORNER, "SZSZ") == (0, 1, ["SZSZ"], None)


def test_pieces_that_cannot_matter_are_not_counted():
    assert solve(CORNER, "*p7,*p7") == solve(CORNER, "*p4")


def test_rows_that_are_full_at_the_start_go_first():
    assert solve([*CORNER[:2], "X" * 10, *CORNER[2:]], "*p4", rows=5) == solve(CORNER, "*p4")
    assert solve(["X" * 10], "T", rows=1)[:3] == (1, 1, [])


def test_an_early_clear_is_not_all_the_rows():
    assert solve(["XXXXXX...."], "ISZSZSZ", rows=3).solved == 0
    assert solve(["XXXXXX...."], "IOOOOO", rows=3).solved == 1


def test_the_answer_is_the_same_in_small_batches_and_with_little_memory(monkeypatch):
    whole = solve(CORNER, "*p4")
    monkeypatch.setattr(search, "_QUEUES_AT_ONCE", 97)
    monkeypatch.setattr(search, "_MOST_KNOWN", 5)
    assert solve(CORNER, "*p4") == whole


def test_long_work_comes_in_steps_whose_progress_only_rises():
    steps = list(solving(["XXXXX....."] * 4, "*p6", 4, "guideline"))
    assert len(steps) > 100
    assert steps == sorted(steps)
    assert steps[0] == 0 and 0.5 < steps[-1] <= 1


def test_a_search_of_many_pieces_gives_up_at_its_limit(monkeypatch):
    monkeypatch.setattr("blockdrop.solving._MOST_BOARDS", 1000)
    assert solve([], "TIOLJSZ" * 6, rows=16).solved == 1
    assert solve([], "SZSZTSZOSZJ").solved == 0
    with pytest.raises(ValueError, match="No answer after 1,200 boards"):
        solve([], "S" * 41, rows=16)


def test_the_lowest_clear_is_found_first():
    way = finish(perfect_clear(Board.of_picture(["XXXXXX...."]), "OIOOOOO", GUIDELINE))
    assert [piece.letter for piece in way] == ["I"]


def test_an_instant_soft_drop_cannot_stop_halfway():
    shelf = Board.of_picture(["XXXX..XXXX", "XXXX....XX", "XXXX....XX", *["XXXX..XXXX"] * 5])
    first = finish(perfect_clear(shelf, "OOOOO", GUIDELINE, lambda piece: piece.x == 6))
    assert first[0].cells == ((6, 5), (6, 6), (7, 5), (7, 6))
    assert not finish(
        perfect_clear(shelf, "OOOOO", GUIDELINE._replace(instant_drop=True), lambda p: p.x == 6)
    )


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ((CORNER, "*p2"), "takes 3 pieces, and the pattern gives 2"),
        ((CORNER, ""), "the pattern gives 0"),
        ((CORNER, "*p4", 3), "4 rows high, above the 3"),
        ((CORNER, "*p7", 5), "22 empty cells"),
        ((CORNER, "*p4", 0), "rows must be a whole number from 1 to 16"),
        ((CORNER, "*p4", 4, "nes"), "rules must be one of"),
        ((CORNER, "*q"), "At character 2"),
        ((CORNER, 7), "pattern must be text"),
        ((None, "*p4"), "board must be a fumen or a list of rows"),
        ((["XX"], "*p4"), "rows of 10 characters"),
        (("hello", "*p4"), "fumen"),
        (([], "*" * 11), "1,977,326,743 queues. The most is 5,000,000"),
    ],
)
def test_a_refusal_names_its_cause(arguments, cause):
    with pytest.raises(ValueError, match=cause) as refusal:
        solve(*arguments)
    assert refusal.type is ValueError


def test_the_command_prints_what_python_gives(capsys):
    def printed(*words):
        assert main(["solve", encode([Page(CORNER)]), *words]) == 0
        return capsys.readouterr().out

    found = solve(CORNER, "*p4", rules="modern")
    assert json.loads(printed("*p4", "--rules", "modern", "--json")) == found._asdict()
    report = printed("*p4", "--rules", "modern")
    assert report.startswith(f"{found.solved} of 840 queues") and found.failed[0] in report
    assert printed("O,T,L,J") == solve(CORNER, "OTLJ").solution + "\n"
    assert printed("SZSZ") == "There is no perfect clear with SZSZ.\n"


def test_the_command_refuses_in_one_line(capsys):
    assert main(["solve", encode([Page(CORNER)]), "[SZ"]) == 1
    assert capsys.readouterr() == ("", "blockdrop: At character 1: This [ has no ] to close it.\n")
