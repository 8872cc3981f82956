import pytest

from blockdrop.cli import main
from blockdrop.commands import bot
from blockdrop.modes import undated_modes


def test_it_writes_a_replay_that_verifies_and_is_the_same_every_time(tmp_path, capsys):
    files = [tmp_path / "one", tmp_path / "two"]
    for file in files:
        assert (
            main(["bot", "--mode", "sprint", "--rules", "modern", "--strength", "3", "--out", str(file)]) == 0
        )
    assert "50 pieces" in capsys.readouterr().err
    assert files[0].read_bytes() == files[1].read_bytes()
    assert main(["verify", str(files[0])]) == 0
    assert "won" in capsys.readouterr().out


def test_endless_stops_at_the_piece_limit(capsys):
    assert main(["bot", "--mode", "endless", "--strength", "2", "--pieces", "12"]) == 0
    assert ": 12 pieces" in capsys.readouterr().out


@pytest.mark.parametrize("key", [key for key, mode in undated_modes().items() if not mode().to_win().has_end])
def test_a_game_with_no_end_stops_by_itself(key, monkeypatch, capsys):
    monkeypatch.setattr(bot, "_PIECES_WITH_NO_END", 15)
    assert main(["bot", "--mode", key, "--strength", "2"]) == 0
    result = capsys.readouterr().out
    assert result.startswith("Stopped") and ": 15 pieces" in result


def test_versus_is_bot_against_bot(capsys):
    assert main(["bot", "--mode", "versus", "--strength", "3", "--opponent", "1"]) == 0
    assert capsys.readouterr().out.startswith("Won 2-0")


@pytest.mark.parametrize(
    ("option", "value", "cause"),
    [
        ("--seed", "-1", "seed must be"),
        ("--pieces", "0", "pieces must be"),
        ("--out", "missing/game", "missing"),
    ],
)
def test_a_bad_option_is_refused_before_the_game(option, value, cause, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    assert main(["bot", option, value]) == 1
    (line,) = capsys.readouterr().err.splitlines()
    assert cause in line
