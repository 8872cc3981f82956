"""The quick check misses no test that it could run, and no failure."""

import subprocess
import sys

import pytest

from tools import quick_check
from tools.paths import ROOT
from tools.steps import BuildError


def test_every_test_file_outside_the_browsers_folder_is_run_once(tmp_path, monkeypatch):
    wanted = [tmp_path / name for name in ("test_a.py", "new/test_b.py", "new/deeper/test_c.py")]
    for file in (*wanted, tmp_path / "browser/test_d.py", tmp_path / "support/players.py"):
        file.parent.mkdir(parents=True, exist_ok=True)
        file.touch()
    given = []
    monkeypatch.setattr(quick_check, "TESTS", tmp_path)
    monkeypatch.setattr(quick_check, "pytest", lambda *files: given.extend(files))
    quick_check.run_checks(quick_check.checks_by_test_folder())
    assert sorted(given) == sorted(map(str, wanted))


def test_every_failure_is_shown_and_named(capsys):
    def fail():
        raise BuildError("what it printed")

    with pytest.raises(BuildError, match=r"failed: First; Last$"):
        quick_check.run_checks({"First": fail, "Sound": lambda: None}, {"Last": fail})
    assert capsys.readouterr().out.count("what it printed") == 2


def test_it_is_refused_with_an_option_that_needs_a_build():
    # With no Node on PATH, a build that was not refused stops before it can run this test again.
    command = [sys.executable, ROOT / "build.py", "--quick", "--open"]
    result = subprocess.run(command, env={"PATH": ""}, capture_output=True, text=True)
    assert result.returncode == 2
    assert "takes no other option" in result.stderr
