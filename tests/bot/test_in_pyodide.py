"""The page's Python is another version, with 32-bit hashes. The bot must play the same game in it."""

import subprocess

from tools.paths import PYODIDE, ROOT

GAME = """
from blockdrop.bot.player import play
from blockdrop.modes import mode_named
from blockdrop.play.seats import bot
from blockdrop.play.setup import Setup

versus = mode_named("versus", {"strength": 5})
setups = [Setup(rules, versus, seed=9).seated(bot(6)) for rules in ("modern", "league")]
played = repr([play(setup, max_pieces=21).logs[0] for setup in setups])
"""

RUNNER = """
const [loader, folder, code] = process.argv.slice(1);
const pyodide = await (await import(loader)).loadPyodide();
pyodide.mountNodeFS("/game", folder);
pyodide.runPython("import sys; sys.dont_write_bytecode = True; sys.path.insert(0, '/game')");
pyodide.runPython(code);
console.log(pyodide.globals.get("played"));
"""


def test_a_seed_gives_the_same_game_in_pyodide():
    loader = (PYODIDE / "pyodide.mjs").as_uri()
    command = ["node", "--input-type=module", "--eval", RUNNER, loader, ROOT / "game", GAME]
    there = subprocess.run(command, stdout=subprocess.PIPE, text=True, check=True).stdout.strip()
    here = {}
    exec(GAME, here)
    assert there == here["played"]
    assert there.count("hard_drop") >= 80
