import argparse
import json
from pathlib import Path

import pytest

from blockdrop import Game
from blockdrop.commands import verify

GOLDEN = Path(__file__).parent.parent / "fixtures" / "replays"


def run(*arguments):
    parser = argparse.ArgumentParser()
    verify.add_arguments(parser)
    return verify.run(parser.parse_args(map(str, arguments)))


@pytest.mark.parametrize(
    ("name", "line"),
    [
        ("modern-sprint", "Time 1:16.739"),
        ("modern-versus", "Result won, 2-1"),
        ("simple-marathon", "Result won, then kept going"),
    ],
)
def test_it_prints_the_result(name, line, capsys):
    assert run(GOLDEN / f"{name}.blockdrop") == 0
    assert line.split() in [each.split() for each in capsys.readouterr().out.splitlines()]


def test_it_prints_every_option_that_was_changed(tmp_path, capsys):
    (tmp_path / "game").write_bytes(Game(mode="dig", dig_rows=18).replay())
    run(tmp_path / "game")
    assert "Options            dig_rows=18" in capsys.readouterr().out.splitlines()


def test_json_has_the_final_state_and_the_statistics(capsys):
    run(GOLDEN / "guideline-ultra.blockdrop", "--json")
    printed = json.loads(capsys.readouterr().out)
    assert printed["state"] == json.loads((GOLDEN / "endings.json").read_text())["guideline-ultra.blockdrop"]
    assert printed["statistics"]["score"] == printed["state"]["score"]


def test_a_bad_file_prints_no_result(tmp_path, capsys):
    file = tmp_path / "replay.txt"
    file.write_bytes((GOLDEN / "modern-sprint.blockdrop").read_bytes()[:500])
    with pytest.raises(ValueError, match="cut short"):
        run(file)
    assert not capsys.readouterr().out


def test_a_code_in_place_of_a_file_is_not_quoted_whole():
    with pytest.raises(ValueError, match=r"\A.{41}: no such file.{,60}\Z"):
        run((GOLDEN / "modern-sprint.blockdrop").read_text())
