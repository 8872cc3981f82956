"""The command's flags follow from the options that the modes declare."""

import json

import pytest

from blockdrop.cli import FAILED, MISUSED, main
from tests.support.toy_modes import registered_toys  # noqa: F401


def run(flags, *more):
    try:
        return main(["bot", "--pieces", "1", *flags.split(), *more])
    except SystemExit as stop:
        return stop.code


@pytest.mark.parametrize(
    ("flags", "options"),
    [
        ("--mode race --laps 3 --fog true", {"laps": 3, "fog": True}),
        ("--mode errand --fog 1 --label 007", {"label": "007", "until": "done", "fog": 1}),
        ("--mode errand --wait 2", {"label": "", "until": "late", "wait": 2}),
        ("--mode versus --opponent 1 --wins 7 --pps 2.3", {"strength": 1, "wins": 7, "pps": 2.3}),
        ("--mode endless --level +3", {"level": 3}),
        ("--mode flood --level 3 --dig-rows 18 --opponent 1", {}),
    ],
)
def test_a_flag_sets_the_option_of_the_chosen_mode(flags, options, tmp_path, capsys):
    file = str(tmp_path / "game")
    assert run(flags, "--out", file) == main(["verify", "--json", file]) == 0
    assert json.loads(capsys.readouterr().out.splitlines()[-1])["statistics"]["options"] == options


def test_verify_prints_the_options_that_were_changed(tmp_path, capsys):
    file = str(tmp_path / "game")
    assert run("--mode race --laps 3", "--out", file) == main(["verify", file]) == 0
    assert "Options            laps=3" in capsys.readouterr().out.splitlines()


@pytest.mark.parametrize(
    ("flags", "status", "message"),
    [
        ("--mode race --laps 4", MISUSED, "--laps: invalid choice"),
        ("--mode race --fog 4", FAILED, "fog must be one of True, False, not '4'"),
        ("--mode errand --wait 10", FAILED, "wait must be a whole number from 1 to 9, not 10"),
        ("--mode race --wait 3", FAILED, "race has no option wait: it takes laps, fog"),
        ("--level x", MISUSED, "--level: invalid int value"),
        ("--level -1", FAILED, "level must be a whole number from 1 to 15, not -1"),
    ],
)
def test_a_bad_flag_is_named_in_one_line(flags, status, message, capsys):
    assert run(flags) == status
    (line,) = capsys.readouterr().err.splitlines()
    assert message in line


def test_the_help_says_what_each_mode_allows(capsys):
    assert run("--help") == 0
    printed = " ".join(capsys.readouterr().out.split())
    assert "--fog FOG in race: true, false (default false); in errand: 1 to 4 (default 1)" in printed
