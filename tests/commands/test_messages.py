"""Bad input gets one short line that names the cause."""

import io
import sys
from pathlib import Path

import pytest

from blockdrop import cli
from blockdrop.cli import main
from blockdrop.commands import serve
from tests.support.own_bots import LOWEST

LONG = "x" * 100_000


@pytest.fixture
def refusal(tmp_path, monkeypatch, capfd):
    monkeypatch.chdir(tmp_path)

    def run(*words):
        try:
            status = main(words)
        except SystemExit as stop:
            status = stop.code
        (line,) = capfd.readouterr().err.splitlines()
        assert status and len(line) < 300
        return line

    return run


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("match LONG 1", "is not a bot"),
        ("match LONG.py 1", "x.py: File name too long"),
        ("match tbp:LONG 1", "there is no program"),
        ("match ~LONG 1", "is not a bot"),
        ("match ~no-such-user/x.py 1", "No such file"),
        ("match tbp:~no-such-user/x 1", "there is no program"),
        ("match 1 1 --out LONG", "File name too long"),
        ("match 1 1 --rules LONG", "modern"),
        ("match 1 1 LONG", "unrecognized arguments: xxx"),
        ("match 1 1" + " x" * 1000, "unrecognized arguments"),
        ("bot --out LONG", "File name too long"),
        ("bot --player=", "'' is not a bot"),
        ("verify two\nlines", "two lines: No such file"),
    ],
    ids=lambda each: each[:30],
)
def test_what_was_typed_is_not_echoed_whole(refusal, words, cause):
    assert cause in refusal(*words.replace("LONG", LONG).split(" "))


def test_a_long_command_is_cut_in_a_forfeit(refusal):
    assert "forfeits. It exited" in refusal("bot", "--player", f"tbp:'{sys.executable}' -c pass {LONG}")


@pytest.mark.parametrize("encoding", ["utf-16", "utf-16-le", "utf-16-be"])
@pytest.mark.parametrize("words", ["match mine.py 1", "bot --player mine.py"])
def test_a_bot_saved_as_utf_16_is_refused_before_any_game(refusal, words, encoding):
    Path("mine.py").write_text(LOWEST, encoding)
    assert refusal(*words.split()) == "blockdrop: mine.py is UTF-16, or is not text: save it as UTF-8"


def test_a_program_without_its_prefix_is_told_of_it(refusal):
    assert "put tbp:" in refusal("match", sys.executable, "1")


def test_a_file_is_no_folder_for_replays(refusal):
    Path("notes").touch()
    assert "notes: it is a file, and --out takes a folder" in refusal("match", "1", "1", "--out", "notes")


def test_a_host_that_cannot_be_encoded_is_named(refusal, monkeypatch):
    def bind(*_):
        raise TypeError("encoding of hostname failed")  # as a socket does

    monkeypatch.setattr(serve, "read_page", bytes)
    monkeypatch.setattr(serve, "PageServer", bind)
    assert "not an address" in refusal("serve", "--host", "é" * 1000)


def test_a_name_that_the_terminal_cannot_show_costs_no_result(tmp_path, monkeypatch):
    monkeypatch.setattr(sys, "stdout", io.TextIOWrapper(io.BytesIO(), "ascii"))
    assert main(["bot", "--pieces", "1", "--out", str(tmp_path / "é")]) == 0
    assert b"\\xe9" in sys.stdout.buffer.getvalue()


def test_help_lists_every_command_and_imports_none(monkeypatch, capsys):
    monkeypatch.setattr(cli, "import_module", pytest.fail)
    with pytest.raises(SystemExit):
        main(["--help"])
    listed = " ".join(capsys.readouterr().out.split())
    assert all(f"{name} {summary}" in listed for name, summary in cli.COMMANDS.items())
