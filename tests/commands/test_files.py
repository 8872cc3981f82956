"""No command replaces a file that is not its own without --force."""

import os
from pathlib import Path

import pytest

from blockdrop.cli import FAILED, main
from blockdrop.commands import bot, match, save
from blockdrop.commands import open as open_command
from blockdrop.commands.parallel import spread
from tests.support.own_bots import LOWEST

PAGE = b'<!doctype html>\n<title>Block Drop</title>\n<script id="first-paint">new</script>'
A_PERSONS_GAME = Path(__file__).parents[1] / "fixtures" / "replays" / "modern-sprint.blockdrop"


@pytest.fixture(autouse=True)
def in_a_new_home(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(Path, "home", lambda: tmp_path)
    monkeypatch.setattr(open_command, "open_in_browser", print)
    for command in (open_command, save):
        monkeypatch.setattr(command, "read_page", lambda: PAGE)


def run(words):
    return main(words.split())


def assert_kept(file, words, capfd):
    """The one line shows that it was refused before any progress or result."""
    before = Path(file).read_bytes()
    capfd.readouterr()
    assert run(words) == FAILED
    out, err = capfd.readouterr()
    (line,) = err.splitlines()
    assert not out and Path(file).name in line and "--force" in line
    assert Path(file).read_bytes() == before


def test_a_bot_s_source_is_not_replaced_by_its_replay(capfd):
    Path("x.py").write_text(LOWEST)
    assert_kept("x.py", "bot --player x.py --out x.py", capfd)


def test_only_the_same_game_by_our_bot_is_replaced_unasked(capfd):
    Path("run").touch()
    assert run("bot --pieces 1 --out run") == run("bot --pieces 2 --out run") == 0
    assert_kept("run", "bot --pieces 1 --seed 1 --out run", capfd)
    first = Path("run").read_bytes()
    assert run("bot --pieces 1 --seed 1 --out run --force") == 0
    assert Path("run").read_bytes() != first
    for other in (first + b"My notes on it", first[:-9], A_PERSONS_GAME.read_bytes()):
        Path("run").write_bytes(other)
        assert_kept("run", "bot --pieces 1 --out run", capfd)


@pytest.mark.parametrize(
    ("words", "file"),
    [
        ("bot --pieces 1 --player {} --out run", "run"),
        ("match {} 1 --games 1 --out d", "d/bot-vs-strength-1-seed-0.blockdrop"),
    ],
)
def test_the_replays_of_one_version_of_a_bot_outlast_the_next(words, file, capfd):
    for folder, index in (("v1", 0), ("v2", -1)):
        Path(folder).mkdir()
        Path(folder, "bot.py").write_text(f"def choose(game): return game.placements()[{index}]")
    assert run(words.format("v1/bot.py")) == 0
    first = Path(file).read_bytes()
    assert_kept(file, words.format("v2/bot.py"), capfd)
    assert run(words.format("v2/bot.py") + " --force") == 0
    assert Path(file).read_bytes() != first


def test_a_series_is_refused_for_its_last_file_before_its_first_match(capfd):
    Path("strength-1-vs-strength-3-seed-2.blockdrop").write_text("mine")
    assert_kept("strength-1-vs-strength-3-seed-2.blockdrop", "match 1 3 --games 3 --out .", capfd)
    assert len(os.listdir()) == 1


def test_a_series_of_our_bots_can_be_played_again_but_not_in_another_way(capfd, monkeypatch):
    monkeypatch.setattr(match, "spread", lambda work, seeds, _cores: (x for s in seeds for x in work(s)))
    assert run("match 1 2 --games 1 --out .") == run("match 1 2 --games 1 --out .") == 0
    assert_kept(*os.listdir(), "match 1 2 --games 1 --out . --rules simple", capfd)
    assert_kept(*os.listdir(), "match 1 2 --games 1 --out . --pps 3", capfd)


def test_a_file_that_appears_during_the_game_is_kept(monkeypatch):
    monkeypatch.setattr(bot, "_show_progress", lambda _recording: Path("run").write_text("mine"))
    assert run("bot --pieces 1 --out run") == FAILED
    assert Path("run").read_text() == "mine"


def test_a_file_error_in_another_process_reaches_the_command():
    with pytest.raises(FileNotFoundError, match="nowhere"):
        list(spread(os.listdir, ["nowhere"], 1))


@pytest.mark.skipif(os.name == "nt", reason="links need a privilege there")
def test_a_link_to_a_file_that_is_yet_to_be_written_stays_a_link():
    Path("latest").symlink_to("run")
    assert run("bot --pieces 1 --out latest") == 0
    assert Path("latest").is_symlink() and Path("run").stat().st_size


@pytest.mark.parametrize("words", ["", "open", "save Games"])
@pytest.mark.parametrize("other", [b"my own game", b'<!doctype html><p id="first-paint">', b"# " + PAGE])
def test_the_page_replaces_only_a_copy_of_the_game(words, other, capfd):
    file = Path("Games/block-drop.html")
    file.parent.mkdir()
    file.write_bytes(PAGE.replace(b"new", b"old"))
    assert run(words) == 0 and file.read_bytes() == PAGE
    file.write_bytes(other)
    assert_kept(file, words, capfd)
    assert run(words + " --force") == 0 and file.read_bytes() == PAGE
