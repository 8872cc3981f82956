import json
import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from blockdrop.bot.bout import Bout
from blockdrop.cli import main
from blockdrop.commands.match import wilson_interval
from tests.support.own_bots import LOWEST, TIDY, after_three_pieces

GAME = Path(__file__).parents[2] / "game"


@pytest.fixture
def match(tmp_path, monkeypatch, capfd):
    """Runs the command with `mine.py` beside it, and gives its JSON and what else it said."""
    monkeypatch.chdir(tmp_path)

    def run(source, *words):
        Path("mine.py").write_bytes(source if isinstance(source, bytes) else source.encode())
        assert main(["match", *words, "--json"]) == 0
        out, err = capfd.readouterr()
        return json.loads(out), err

    return run


def test_each_match_leaves_a_replay_of_the_result_that_was_reported(match, capfd):
    found, progress = match(TIDY, "1", "mine.py", "--games", "3", "--seed", "7", "--out", "a/b")
    assert found["wins"] == [0, 3] and found["draws"] == 0
    assert [each["seed"] for each in found["matches"]] == [7, 8, 9]
    assert "3/3" in progress and len(list(Path("a/b").glob("*.blockdrop"))) == 3
    for each in found["matches"]:
        assert main(["verify", each["file"], "--json"]) == 0
        verified = json.loads(capfd.readouterr().out)["statistics"]
        assert (verified["wins"], verified["pieces"]) == (each["rounds"], each["pieces"][0])
        assert verified["seats"][1] == {"kind": "bot", "name": "mine.py", "strength": None}


def test_a_match_is_set_up_by_its_flags(match, capfd):
    found, _ = match(TIDY, "1", "mine.py", *["--games=1", "--wins=1", "--messiness=40", "--out=a"])
    assert found["matches"][0]["rounds"] == [0, 1]
    assert main(["verify", found["matches"][0]["file"], "--json"]) == 0
    options = json.loads(capfd.readouterr().out)["statistics"]["options"]
    assert (options["wins"], options["messiness"]) == (1, 40)


def test_a_seed_gives_the_same_match_even_of_a_bot_that_uses_chance(match):
    source = "import random\ndef choose(game):\n    return random.choice(list(set(game.placements())))"
    first, second = (match(source, "mine.py", "mine.py", "--games", "2")[0] for _ in range(2))
    assert first == second and not any(each["forfeit"] for each in first["matches"])


@pytest.mark.parametrize("pps", [0.5, 2.3, 8])
def test_both_sides_keep_the_pace_that_is_asked_for(match, capfd, pps):
    found, _ = match(TIDY, "mine.py", "1", "--games", "1", "--pps", str(pps), "--out", ".")
    (only,) = found["matches"]
    main(["verify", only["file"], "--json"])
    assert json.loads(capfd.readouterr().out)["statistics"]["pieces_per_second"] == pytest.approx(
        pps, rel=0.05
    )
    assert only["pieces"][1] == pytest.approx(only["pieces"][0], abs=4)


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        (after_three_pieces("1 / 0"), "raised an error on line 4. ZeroDivisionError"),
        (after_three_pieces("while True: pass"), "hung"),
        (after_three_pieces("sys.exit()"), "exited"),
        (after_three_pieces("os._exit(3)"), "exited before the game was over, with status 3"),
        (after_three_pieces("return 'left'"), "impossible move: choose returned 'left'"),
        (after_three_pieces("return"), "Is a return missing?"),
        (
            after_three_pieces("return type(game)(board=['XXXXXXXXX.'] * 15).placements()[0]"),
            "impossible move: ",
        ),
        ("def choose(game)\n", "line 1. SyntaxError"),
        ("def pick(game): pass", "no function choose(game)"),
    ],
    ids=["raises", "hangs", "exits", "dies", "text", "nothing", "mid-air", "syntax", "no choose"],
)
def test_a_bot_that_fails_forfeits_with_the_reason(match, source, cause):
    found, said = match(source, "mine.py", "1", "--games", "1", "--timeout", "1")
    assert found["wins"] == [0, 1] and cause in found["matches"][0]["forfeit"]
    assert "A (mine.py) forfeits." in said and "Traceback" not in said


def test_the_other_matches_are_kept_when_one_is_forfeited(match):
    opening = Bout((1, 1), "modern", 0).contest.wells[0].state()["next"]
    source = TIDY.replace("    options =", f"    assert game.state()['next'] != {opening!r}\n    options =")
    found, _ = match(source, "mine.py", "1", "--games", "3", "--out", "kept")
    assert [bool(each["forfeit"]) for each in found["matches"]] == [True, False, False]
    assert found["wins"] == [2, 1] and len(os.listdir("kept")) == 3


def test_what_a_bot_prints_is_shown_and_spoils_nothing(match):
    found, said = match(
        after_three_pieces("print('hello'); os.system('echo there')"), "mine.py", "1", "--games", "1"
    )
    assert found["matches"][0]["forfeit"] is None and "hello" in said and "there" in said


def test_a_file_as_windows_saves_it_plays_the_same(match):
    saved = ("\ufeff# Ünïcode\n" + LOWEST).replace("\n", "\r\n").encode()
    plain, windows = (match(source, "mine.py", "1", "--games", "1")[0] for source in (LOWEST, saved))
    assert plain == windows


def test_a_match_that_reaches_the_stated_end_is_a_draw():
    bout = Bout((3, 3), "modern", 1, most_pieces=20)
    while not bout.is_over:
        bout.stride()
    assert max(bout.pieces) == 20 and bout.winner is None


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("7 1", "'7' is not a bot"),
        ("1 missing.py", "missing.py"),
        ("1 tbp:", "needs a command"),
        ("1 tbp:no-such-program", "no program 'no-such-program'"),
        ("1 tbp:'open", "can't be read"),
        ("1 1 --games 0", "games must be"),
        ("1 1 --seed -1", "seed must be"),
        ("1 1 --pps nan", "pps must be"),
        ("1 1 --wins 8", "wins must be"),
        ("1 1 --ramps soon", "ramps must be"),
        ("1 1 --timeout 0", "timeout must be"),
    ],
)
def test_bad_input_is_refused_before_any_match(words, cause, capsys):
    assert main(["match", *words.split()]) == 1
    (line,) = capsys.readouterr().err.splitlines()
    assert cause in line


@pytest.mark.parametrize(
    ("won", "played", "interval"), [(0, 10, (0, 0.2775)), (81, 263, (0.2553, 0.3662)), (10, 10, (0.7225, 1))]
)
def test_the_interval_is_wilson_s(won, played, interval):
    assert wilson_interval(won, played) == pytest.approx(interval, abs=1e-4)


@pytest.mark.skipif(sys.platform == "win32", reason="it sends a signal to a process group")
def test_ctrl_c_ends_every_process_even_a_bot_in_an_endless_loop(tmp_path):
    bot = tmp_path / "mine.py"
    bot.write_text(after_three_pieces("print(os.getpid(), flush=True)\nwhile True: pass"))
    with subprocess.Popen(
        [sys.executable, "-m", "blockdrop", "match", bot, "1", "--games", "1", "--timeout", "600"],
        cwd=GAME,
        stderr=subprocess.PIPE,
        text=True,
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.default_int_handler),
    ) as command:
        looping = int(command.stderr.readline())
        os.killpg(command.pid, signal.SIGINT)
        assert command.wait(60) == 130 and "Traceback" not in command.stderr.read()
    with pytest.raises(ProcessLookupError):
        os.kill(looping, 0)


@pytest.mark.parametrize(
    "mode", ["sprint", "dig", "master", "versus", "zen", "custom --previews 0 --hold false"]
)
def test_a_file_plays_any_mode_and_its_replay_verifies(mode, tmp_path, capfd):
    bot, replay = tmp_path / "mine.py", str(tmp_path / "game.blockdrop")
    bot.write_text(TIDY)
    flags = ["--player", str(bot), "--strength", "1", "--pieces", "12", "--out", replay]
    assert main(["bot", "--mode", *mode.split(), *flags]) == 0
    assert ": 12 pieces" in capfd.readouterr().out
    assert main(["verify", replay, "--json"]) == 0
    assert json.loads(capfd.readouterr().out)["statistics"]["pieces"] == 12


def test_a_file_that_fails_alone_is_an_error_that_keeps_the_game_so_far(tmp_path, capfd):
    bot, replay = tmp_path / "mine.py", tmp_path / "game.blockdrop"
    bot.write_text(after_three_pieces("[][0]"))
    assert main(["bot", "--player", str(bot), "--out", str(replay)]) == 1
    out, err = capfd.readouterr()
    assert ": 3 pieces" in out and replay.exists()
    assert (
        err
        == "blockdrop: mine.py forfeits. It raised an error on line 4. IndexError: list index out of range\n"
    )
