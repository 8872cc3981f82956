import json
from pathlib import Path

import pytest

from blockdrop import Match
from blockdrop.app.features.workshop.programs import OwnBots
from blockdrop.app.workers.server import MOST_SHOWN, Printer
from blockdrop.base.jobs import finish
from blockdrop.cli import main
from blockdrop.guests.script import load
from blockdrop.replay.codec import decoding
from blockdrop.replay.envelope import BOT
from blockdrop.workshop.files import LONGEST_SOURCE, Program, code_of
from blockdrop.workshop.sandbox import MODULES
from blockdrop.workshop.trial import play_for_a_score
from blockdrop.workshop.tutorial import STEPS, solution
from tests.support.browser_storage import BrowserStorage
from tests.support.own_bots import LOWEST, TIDY, function_of
from tests.support.workers import VisitWithWorkers

FIRST_BOT = solution(0)
RELEASED = json.loads((Path(__file__).parents[3] / "fixtures" / "bots-1.json").read_text("utf-8"))
SAMPLE = Program("Löwest <b>", "# Zoë’s first\n" + LOWEST)


def workshop(source=None, store=None):
    visit = VisitWithWorkers(store=store).use("train", "workshop")
    return visit.use("code", value=source) if source else visit


def bots_in(visit):
    return [bot.file for bot in visit.app.shared(OwnBots).all()]


def after_running(source):
    visit = workshop(source).use("run")
    while visit.screen != "workshop" or "Running" in visit.text():
        visit.wait(100)
    return visit


def marked_line(visit):
    return next(each.get("data-marked") for each in visit.attributes() if each.get("data-control") == "code")


def test_it_opens_on_a_short_bot_that_plays():
    assert len([line for line in FIRST_BOT.splitlines() if line]) <= 12
    visit = workshop().use("run").wait_for("bot_run").wait(5000)
    assert visit.state["pieces"] >= 10
    assert "Pieces: " in visit.use("stop").text() and visit.screen == "workshop"


def test_each_step_goes_into_the_player_s_own_code_once_and_is_marked():
    visit = workshop("# Mine\n" + FIRST_BOT.rstrip())
    for number, step in enumerate(STEPS, 1):
        source = bots_in(visit.use("guide", value=number).use("take-the-step"))[0].source
        assert source == "# Mine\n" + solution(number)
        assert step.edits[0].new.startswith(source.splitlines()[int(marked_line(visit)) - 1])
        assert "already" in visit.use("take-the-step").text() and bots_in(visit)[0].source == source


def test_a_step_that_has_no_place_in_the_code_says_so_and_changes_nothing():
    visit = workshop(LOWEST).use("guide", value=1).use("take-the-step")
    assert "no line “return rating”" in visit.text() and bots_in(visit)[0].source == LOWEST


def test_a_trial_that_has_gone_silent_asks_about_a_loop():
    visit = workshop().wait(500)
    visit.servers["sandbox"].hear = lambda request: None
    assert "loop" not in visit.use("trial").wait(1000).text()
    assert "a loop that never ends" in visit.wait(1500).text()
    assert not visit.use("run").wait(100).kept["frames"]


def test_the_last_step_beats_strength_2_and_the_first_bot_does_not():
    def wins(source):
        return sum(Match(function_of(source), 2, seed=seed).play() == 0 for seed in range(101, 106))

    assert wins(solution(len(STEPS))) >= 4 and wins(FIRST_BOT) == 0


def test_a_file_plays_the_same_game_here_and_under_the_command(tmp_path, capfd):
    source = "import random\ndef choose(game):\n    return random.choice(game.placements(hold=True))"
    visit = after_running(source)
    ours = visit.app.screen._runs.latest.report.replay
    (tmp_path / "bot.py").write_text(source)
    flags = f"--rules modern --mode endless --seed {ours.setup.seed} --out {tmp_path / 'game'}".split()
    assert main(["bot", "--player", str(tmp_path / "bot.py"), *flags]) == 0

    assert finish(decoding((tmp_path / "game").read_bytes())).logs == ours.logs


@pytest.mark.parametrize(
    ("source", "line", "words"),
    [
        ("def choose(game):\n    return rate(game)\n\ndef rate(game):\n    1 / 0", 5, "(called from line 2)"),
        ("def choose(game):\n\n    game.play('left')", 3, "placement must be one of placements()"),
        ("def choose(game):\nreturn 1", 2, "IndentationError"),
        ("\nimport numpy", 2, "“numpy” isn't in the Workshop"),
        ("def choose(game):\n    from os import path", 2, "“os” isn't in the Workshop"),
        ("def choose(game):\n    return choose(game)", 2, "RecursionError"),
        ("def choose(game):\n    bytes(2**50)", 2, "ran out of memory"),
        ("def choose(game):\n    game.placements()[0]", None, "Is a return missing?"),
        (FIRST_BOT.replace("return rating", "rating"), 5, "Is a return missing?"),
        ("def choose():\n    pass", None, "takes 0 positional arguments"),
    ],
)
def test_an_error_gives_its_line_in_the_player_s_code_and_nothing_of_ours(source, line, words):
    visit = after_running(source)
    report = str(visit.app.screen._runs.latest.report.text)
    assert report in visit.text() and words in report and ".py" not in report
    assert marked_line(visit) == (line and str(line)) and (line is None or f"line {line}" in report)


def test_the_promised_modules_are_there_and_print_shows():
    assert set(MODULES) == {
        "blockdrop",
        "copy",
        "random",
        "math",
        "itertools",
        "collections",
        "functools",
        "heapq",
    }
    visit = after_running(f"import {', '.join(MODULES)}\nprint('<i>', math.floor(2.5))\n{LOWEST}")
    assert "<i> 2" in visit.text() and marked_line(visit) is None


def test_a_flood_of_printing_is_sent_in_few_pieces_and_its_end_is_kept():
    sent, now = [], 0.0
    printer = Printer(sent.append, lambda: now)
    for number in range(20_000):
        now += 1e-4
        print(number, file=printer)
    printer.catch_up()
    assert len(sent) < 60 and max(map(len, sent)) <= MOST_SHOWN and sent[-1].endswith("19999\n")


@pytest.mark.parametrize(
    "lie",
    [
        "done {} junk",
        'done {} {{"answer": [[["T", 9, 0, 0], null]]}}',
        'done {} {{"answer": [[["T", 0, 3, 15], null]]}}',
    ],
)
def test_nothing_that_the_sandbox_says_is_trusted(lie):
    visit = workshop().use("run").wait_for("bot_run")
    visit.servers["sandbox"].hear = lambda request: visit._said.append(
        ("sandbox", lie.format(request.split()[0]))
    )
    for noise in ("", "progress 1 nan", "done 999 x"):
        visit.send("worker", "sandbox", "said", noise)
    visit.wait_for("workshop")
    assert "rubbish" in visit.text() or "impossible move" in visit.text()


def test_a_sandbox_that_dies_or_cannot_start_says_so_and_is_tried_again():
    visit = workshop().use("run").wait_for("bot_run").wait(1000)
    visit.can_start = False
    visit.kill("sandbox")
    assert "crashed its Python" in visit.wait_for("workshop").text()
    assert "couldn't start" in visit.use("run").wait(1000).text()
    visit.can_start = True
    assert visit.use("run").wait_for("bot_run").wait(1000).state["pieces"]


def test_a_run_goes_on_after_an_answer_came_while_it_was_covered():
    visit = workshop().use("run").wait_for("bot_run").wait(100)
    visit.stall_at_the_next_request().send("opened", RELEASED["replay"])
    visit.wait_for("replay").are_stalled = False
    pieces = visit.wait(100).use("back").state["pieces"]
    assert visit.wait(2000).state["pieces"] > pieces


def test_each_run_has_a_new_python_and_leaving_ends_it():
    visit = workshop().use("run").wait_for("bot_run")
    first = visit.servers["sandbox"]
    visit.use("stop", "run").wait_for("bot_run")
    assert visit.servers["sandbox"] is not first
    assert visit.use("stop", "back").running == set()


def test_a_trial_has_the_figures_of_ten_seeds_beside_those_before():
    def after_a_trial(source):
        visit.use("code", value=source).use("trial")
        while "Running" in visit.wait(100).text():
            pass
        return visit.text()

    def pieces_a_game(source):
        scores = [finish(play_for_a_score(load(source, "bot.py"), seed, None)) for seed in range(1, 11)]
        return f"{sum(each.pieces for each in scores) / 10:.1f}"

    visit, first, last = workshop(), *[f"def choose(game): return game.placements()[{at}]" for at in (0, -1)]
    assert "Before" not in after_a_trial(first)
    assert f"Pieces per game {pieces_a_game(last)} {pieces_a_game(first)}" in after_a_trial(last)


@pytest.mark.parametrize("rival", ["nobody", "bot", "you"])
def test_its_games_are_not_stored(rival):
    visit = workshop("def choose(game): return game.placements()[0]").use("rival", value=rival)
    visit.app.screen._runs.piece_ms = 200
    visit.use("run").wait_for("playing" if rival == "you" else "bot_run").tap("Space").wait(1000)
    assert "Replay" in visit.wait_for("workshop").text()
    assert all(
        key.startswith(("edit:own-bots:", "edit:settings:", "device:")) for key in visit.store.everything
    )
    assert visit.use("replay").wait_for("replay").wait(2000).state["pieces"]
    assert "Challenge a friend" not in visit.use("results").text()


@pytest.mark.parametrize(
    "arrival",
    [
        ("opened", SAMPLE.source, "Löwest <b>.py"),
        ("opened", "\ufeff" + SAMPLE.source.replace("\n", "\r\n"), "Löwest <b>.PY.txt"),
        ("opened", f"Try this: https://example.org/#bot={RELEASED['code']}."),
        ("link", f"bot={RELEASED['code']}"),
    ],
    ids=["file", "from Notepad", "message", "link"],
)
def test_code_from_elsewhere_is_shown_and_kept_but_never_run_unasked(arrival):
    visit = workshop(TIDY)
    visit.send(*arrival)
    visit.wait(2000)
    assert bots_in(visit) == [SAMPLE, Program("My bot", TIDY)]
    assert "has not been run" in visit.text() and visit.kept["screen"]["focus"] != "run"
    assert not visit.sent("to_worker")


@pytest.mark.parametrize(
    ("arrival", "cause"),
    [
        (("opened", " \n", "bot.py"), "empty"),
        (("opened", "a\0b", "bot.py"), "not text"),
        (("opened", "#" * (LONGEST_SOURCE + 1), "bot.py"), "too long"),
        (("link", f"bot={code_of(SAMPLE, BOT)[:-9]}"), "cut short"),
    ],
)
def test_a_bad_file_or_link_names_its_fault_and_changes_nothing(arrival, cause):
    visit = workshop(TIDY)
    visit.send(*arrival)
    assert cause in visit.wait(200).text() + str(visit.sent("toast"))
    assert bots_in(visit) == [Program("My bot", TIDY)]


def test_a_bot_goes_out_as_its_own_text():
    visit = workshop(TIDY).use("bots").type("name", "a/b").use("save-as-a-file")
    assert visit.sent("save_file") == [["a-b.py", TIDY]]


def test_a_backup_carries_bots_and_loses_neither_of_two_with_one_name():
    theirs = workshop(LOWEST).use("back", "back", "records").wait(200).use("export-a-backup").wait(1000)
    mine = workshop(TIDY).use("back", "back")
    for _ in range(2):
        mine.send("opened", "".join(text for _, text in theirs.sent("file_part")))
        own, imported = bots_in(mine.wait(1000))
        assert (own.source, imported.source) == (TIDY, LOWEST)
        assert {own.name, imported.name} == {"My bot", "My bot 2"}


def test_what_was_stored_with_version_1_opens():
    store = BrowserStorage()
    store.items.update(RELEASED["stored"])
    visit = workshop(store=store)
    assert bots_in(visit) == [SAMPLE]
    visit.send("opened", RELEASED["replay"])
    visit.wait_for("replay").use("position", value=10**6)
    assert visit.state["wins"] == RELEASED["rounds"]
