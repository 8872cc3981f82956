"""What holds for each mode that is registered, and that nothing else knows one by name."""

import ast
import pickle
import re
from pathlib import Path

import pytest

import blockdrop
from blockdrop import Game
from blockdrop.base.jobs import finish
from blockdrop.modes import MODES, undated_modes
from blockdrop.replay.codec import decode, encode
from blockdrop.replay.playback import resume
from blockdrop.replay.summary import summarise
from blockdrop.saves.tables import table_of
from blockdrop.text import Text
from tests.support.browser_storage import BrowserStorage, Tab
from tests.support.saved_games import add
from tests.support.stacker import played
from tests.support.steps import play

PACKAGE = Path(blockdrop.__file__).parent
# The list of features is among them, as a feature may share a mode's name.
MAY_NAME_A_MODE = ("tetrio/", "modes/", "replay/old_versions.py", "train/", "app/features/__init__.py")
# A link, `Game` or the command has these beside the mode's options.
TAKEN_NAMES = {"rules", "mode", "seed", "replay", "challenge"}
TAKEN_NAMES |= {"board", "queue", "handling", "pieces", "out", "help"}


@pytest.mark.parametrize("key", MODES)
def test_it_declares_all_that_the_menu_and_the_help_show(key):
    mode = MODES[key]
    assert re.fullmatch("[a-z]+", key)
    assert all(isinstance(text, Text) for text in (mode.title, mode.line, mode.about))
    assert (len(mode.emblem), len(set(map(len, mode.emblem)))) == (5, 1)
    assert set("".join(mode.emblem)) <= set(".XIJLOSTZ")


@pytest.mark.parametrize("key", MODES)
def test_its_defaults_are_allowed_and_its_options_have_free_names(key):
    mode = MODES[key]
    assert mode(**mode().values) == mode()
    assert not mode.options.keys() & TAKEN_NAMES
    assert not (mode.title_for_two and "players" in mode.options)  # a link could then not ask for two people


@pytest.mark.parametrize("key", undated_modes())
def test_its_game_can_be_pickled(key):
    game = play(Game(mode=key), "hard_drop", 500)
    twin = pickle.loads(pickle.dumps(game))
    assert play(twin, 20_000).state() == play(game, 20_000).state()


@pytest.mark.parametrize("key", MODES)
def test_its_game_comes_back_from_a_replay_and_from_the_saves(key):
    recording, store = played(MODES[key].suggested_rules, key, pieces=12), BrowserStorage()
    assert finish(resume(decode(encode(recording.replay())))).contest.state() == recording.contest.state()
    add(Tab(store), recording)
    (entry,) = Tab(store).records.recent().games
    assert (entry.summary, entry.table) == (summarise(recording), table_of(recording.contest.setup))


def modes_named_in(source):
    """By key, by title or by import. Prose in comments and docstrings is free to give examples."""
    tree = ast.parse(source)
    prose = {node.value for node in ast.walk(tree) if isinstance(node, ast.Expr)}
    for node in ast.walk(tree):
        if isinstance(node, ast.Call) and getattr(node.func, "id", "") == "pgettext":
            prose.update(node.args)  # its context says that the word means something else
    words = set()
    for node in ast.walk(tree):
        if isinstance(node, ast.Constant) and isinstance(node.value, str) and node not in prose:
            words.update([node.value.lower()] if " " not in node.value else [])
            words.update(re.findall(r"(\w+)/", node.value) + re.findall(r"mode=(\w+)", node.value))
            words.update(word.lower() for word in re.findall(r"\b[A-Z][a-z]+\b", node.value))
        elif isinstance(node, ast.Import | ast.ImportFrom):
            paths = [f"{getattr(node, 'module', '')}.{each.name}" for each in node.names]
            words.update(re.findall(r"\bmodes\.(\w+)", " ".join(paths)))
    return words & MODES.keys()


@pytest.mark.parametrize(
    "source",
    [
        'if mode.key == "ultra": pass',
        'table = f"ultra/{rules}"',
        '_("Try an Ultra next.")',
        "from blockdrop.modes.ultra import Ultra",
        "from blockdrop.modes import ultra",
        "import blockdrop.modes.ultra",
    ],
)
def test_each_way_to_name_a_mode_is_seen(source):
    assert modes_named_in(source) == {"ultra"}


def test_only_the_readers_of_other_formats_and_the_drills_name_a_mode():
    files = {file.relative_to(PACKAGE).as_posix(): file for file in PACKAGE.rglob("*.py")}
    named = {name: modes_named_in(file.read_text("utf-8")) for name, file in files.items()}
    assert named["replay/old_versions.py"]
    assert {name: keys for name, keys in named.items() if keys and not name.startswith(MAY_NAME_A_MODE)} == {}
