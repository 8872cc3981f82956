"""What holds for every feature, and what a new one gets for declaring itself."""

import json
import pkgutil
import random
import subprocess
import sys
from importlib import import_module
from pathlib import Path

import pytest

import blockdrop.app
from blockdrop.app import features
from blockdrop.app.features import Feature
from blockdrop.app.screen import Screen
from blockdrop.app.shell import every_document
from blockdrop.saves.documents import Document, read_text
from tests.app.features.replays.test_replays import SPRINT
from tests.support.backups import backup_from
from tests.support.visit import Visit
from tests.support.ways import screens_in_the_source, ways_to

FOLDERS = Path(features.__file__).parent


def test_every_folder_is_named_once():
    assert sorted(features.NAMES) == [each.name for each in pkgutil.iter_modules([FOLDERS])]


@pytest.mark.parametrize("name", features.NAMES)
def test_no_route_has_the_name_of_a_module_beside_it(name):
    """Importing the module would put it in the route's place."""
    source = (FOLDERS / name / "__init__.py").read_text("utf-8")
    assert [
        each.name for each in pkgutil.iter_modules([FOLDERS / name]) if f"def {each.name}(" in source
    ] == []


def test_every_document_is_declared_once_and_so_is_taken_from_a_backup():
    modules = [
        import_module(each.name) for each in pkgutil.walk_packages(blockdrop.app.__path__, "blockdrop.app.")
    ]
    made = {each.name for module in modules for each in vars(module).values() if isinstance(each, Document)}
    declared = [each.name for each in every_document()]
    assert made - set(declared) == set(), "give it in `documents` of its FEATURE"
    assert len(declared) == len(set(declared))


def test_no_feature_but_the_menu_loads_a_screen_at_start_up():
    script = """
import blockdrop.app.bridge
from blockdrop.app.screen import Screen
print(*{kind.__module__.rpartition(".")[0] for kind in Screen.__subclasses__()})
"""
    found = subprocess.run(
        [sys.executable, "-c", script], cwd=FOLDERS.parents[2], capture_output=True, text=True
    )
    assert sorted(found.stdout.split()) == ["blockdrop.app", "blockdrop.app.features.menu"], found.stderr


class NoteScreen(Screen):
    name = "note"


NOTES = Document("notes", read_text)


def open_note(app, text, file_name=""):
    if is_claimed := text.startswith("note="):
        app.saves.documents.write(NOTES, {"latest": text.removeprefix("note=")})
        app.push(NoteScreen(app))
    return is_claimed


@pytest.mark.parametrize("event", ["link", "opened"])
def test_a_new_feature_gets_its_links_and_files_and_its_document_goes_through_a_backup(monkeypatch, event):
    with_notes = [
        *features.declared(),
        Feature(documents=lambda: [NOTES], open_link=open_note, open_file=open_note),
    ]
    monkeypatch.setattr(features, "declared", lambda: with_notes)
    there, here = Visit(), Visit()
    there.send(event, "note=hello")
    assert there.screen == "note"
    here.send("opened", backup_from(there.tap("Escape")))
    assert here.wait_for("menu").app.saves.documents.read(NOTES) == {"latest": "hello"}


def test_the_way_to_a_screen_is_found_or_its_lack_is_reported():
    ways = ways_to({"lessons", "fumen"})
    assert [step.value for step in ways["lessons"]] == ["train", "lessons"]
    assert [(step.kind, step.screen) for step in ways["fumen"]] == [("file", "fumen")]
    assert {"lessons", "fumen", "menu"} <= screens_in_the_source()
    with pytest.raises(LookupError, match="nowhere"):
        ways_to({"nowhere"}, most_places=2)


@pytest.mark.parametrize("seed", range(6))
def test_no_walk_through_the_controls_throws_or_repeats_an_id(seed):
    chance, visit, screens = random.Random(seed), Visit(touch=seed % 2 == 0), set()
    keys = [
        "Escape",
        "Space",
        "ArrowLeft",
        "ArrowDown",
        "KeyX",
        "KeyC",
        "KeyR",
        "KeyP",
        "KeyU",
        "KeyH",
        "Enter",
    ]
    for _ in range(700):
        attributes = visit.attributes()
        ids = [each["id"] for each in attributes if "id" in each]
        assert len(ids) == len(set(ids)), visit.screen
        controls = [each for each in attributes if "data-control" in each]
        if controls and chance.random() < 0.6:
            control = chance.choice(controls)
            values = [value for value, _ in json.loads(control.get("data-options", "[]"))]
            visit.use(
                control["data-control"],
                value=chance.choice(values or [control.get("data-value", control.get("max", ""))]),
            )
        elif chance.random() < 0.02:
            visit.send("opened", chance.choice([SPRINT, "v115@vhBAgHAAA"]))
        else:
            visit.tap(chance.choice(keys)).wait(100, frame_ms=50)
        screens.add(visit.screen)
    assert len(screens) >= 8
