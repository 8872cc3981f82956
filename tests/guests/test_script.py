"""Whatever a bot raises is its own error, with its line: in the Workshop's sandbox and under the command."""

import pytest

from blockdrop import Match
from blockdrop.base.jobs import finish
from blockdrop.bot.mind import Forfeit, Turn
from blockdrop.cli import main
from blockdrop.guests.wire import read_answer
from blockdrop.play.engine import Engine
from blockdrop.play.setup import Setup
from blockdrop.play.sight import as_seen
from blockdrop.workshop import sandbox
from tests.support.own_bots import function_of

RAISED = {
    "raise KeyboardInterrupt": "on line 2. KeyboardInterrupt",
    "raise GeneratorExit": "on line 2. GeneratorExit",
    "raise StopIteration": "on line 2. StopIteration",
    "raise BaseException('two\\nlines')": "on line 2. BaseException: two lines",
    "raise type('Mine', (BaseException,), {})(7)": "Mine: 7",
    "raise BaseExceptionGroup('both', [KeyboardInterrupt()])": "on line 2. BaseExceptionGroup: both",
    "e = KeyError(1); e.add_note('a note'); raise e": "on line 2. KeyError: 1",
    "raise SystemExit(3)": "It exited before the game was over.",
}


def forfeit_in_the_sandbox(source):
    with pytest.raises(Forfeit) as raised:
        read_answer(finish(sandbox.load_bot(source, 0)))
        read_answer(finish(sandbox.choose(Turn(as_seen(Engine(Setup()))))))
    return str(raised.value)


@pytest.mark.parametrize("opening", ["def choose(game):", "if True:"], ids=["choosing", "loading"])
@pytest.mark.parametrize("statement", RAISED)
def test_the_sandbox_names_what_was_raised(opening, statement):
    assert RAISED[statement] in forfeit_in_the_sandbox(f"{opening}\n    {statement}")


def test_an_answer_that_cannot_be_shown_is_the_bot_s_error_too():
    source = "class Odd:\n    def __repr__(self): return 1 / 0\ndef choose(game): return Odd()"
    assert "on line 2. ZeroDivisionError" in forfeit_in_the_sandbox(source)


def test_the_command_names_a_keyboard_interrupt(tmp_path, capfd):
    (tmp_path / "mine.py").write_text("def choose(game):\n    raise KeyboardInterrupt")
    assert main(["bot", "--player", str(tmp_path / "mine.py")]) == 1
    said = capfd.readouterr().err
    assert said == "blockdrop: mine.py forfeits. It raised an error on line 2. KeyboardInterrupt\n"


def test_ctrl_c_still_stops_a_match_in_the_author_s_own_process():
    with pytest.raises(KeyboardInterrupt):
        Match(function_of("def choose(game): raise KeyboardInterrupt"), 1).play()
    match = Match(function_of("def choose(game): raise GeneratorExit"), 1)
    assert match.play() == 1 and "GeneratorExit" in match.state()["forfeit"]
