"""The manual's examples run, and its links lead somewhere."""

import doctest
import os
import re
import shutil
import subprocess
import sys
import textwrap
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(language):
    return [
        pytest.param(code, id=f"{page.stem}-{number}")
        for page in PAGES
        for number, code in enumerate(
            re.findall(rf"```{language}\n(.*?)```", page.read_text("utf-8"), re.DOTALL)
        )
    ]


FEATURE_RECIPE = (ROOT / "docs" / "architecture.md").read_text("utf-8").partition("## Adding a feature")[2]


@pytest.mark.parametrize("code", [each for each in blocks("python") if each.values[0] not in FEATURE_RECIPE])
def test_a_program_runs(code):
    exec(textwrap.dedent(code), {})


def test_the_recipe_for_a_feature_makes_one_that_passes_its_test(tmp_path):
    shutil.copytree(ROOT / "game" / "blockdrop", tmp_path / "blockdrop")
    features = tmp_path / "blockdrop" / "app" / "features"
    (features / "notes").mkdir()
    *modules, test = map(textwrap.dedent, re.findall(r"```python\n(.*?)```", FEATURE_RECIPE, re.DOTALL))
    for name, code in zip(("stored.py", "screens.py", "__init__.py"), modules, strict=True):
        (features / "notes" / name).write_text(code, "utf-8")
    listing = features / "__init__.py"
    listing.write_text(listing.read_text("utf-8").replace("NAMES = (", 'NAMES = ("notes",'), "utf-8")
    (name,) = re.findall(r"def (test_\w+)", test)
    environment = os.environ | {"PYTHONPATH": os.pathsep.join([str(tmp_path), str(ROOT)])}
    subprocess.run([sys.executable, "-c", f"{test}\n{name}()"], cwd=tmp_path, env=environment, check=True)


@pytest.mark.parametrize(
    "page", [page for page in PAGES if ">>>" in page.read_text("utf-8")], ids=lambda page: page.stem
)
def test_a_session_prints_what_it_says(page):
    failed, attempted = doctest.testfile(str(page), module_relative=False, encoding="utf-8")
    assert attempted and not failed


@pytest.mark.parametrize("session", blocks("console"))
def test_a_command_prints_what_it_says(session, tmp_path):
    (bot,) = [code for (code,), *_ in blocks("python") if code.startswith("# mybot.py")]
    (tmp_path / "mybot.py").write_text(bot)
    launcher = tmp_path / "blockdrop"
    launcher.write_text(f'#!/bin/sh\nexec "{sys.executable}" -m blockdrop "$@"\n')
    launcher.chmod(0o755)
    environment = {"PATH": str(tmp_path), "PYTHONPATH": str(ROOT / "game")}
    for example in session.split("$ ")[1:]:
        command, _, expected = example.partition("\n")
        assert (
            subprocess.check_output(command, shell=True, cwd=tmp_path, env=environment, text=True) == expected
        )


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text("utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.stem)
def test_links_lead_somewhere(page):
    prose = re.sub(r"`[^`\n]*`", "", page.read_text("utf-8"))
    for file, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose):
        target = page.parent / file if file else page
        assert target.exists(), file
        assert not anchor or anchor in anchors(target), f"{file}#{anchor}"
