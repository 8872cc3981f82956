"""Runs a player's Python: a bot as a mind, or a mode. An error is a forfeit that names the line at fault."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from traceback import TracebackException
from types import CodeType

from blockdrop.base.checks import quoted
from blockdrop.base.jobs import Job
from blockdrop.bot.mind import Forfeit, Turn
from blockdrop.bot.position import Move
from blockdrop.core.placements import Placement
from blockdrop.game import Game, game_on
from blockdrop.play.scripted import Call, Changes, ScriptedWell
from blockdrop.replay.scripted_recording import Answerer
from blockdrop.scripts.mode import ModeScript, NotAModeError, compiled, run_file
from blockdrop.text import Text, _, joined

_OUR_CALLERS = (__name__, "contextlib", quoted.__module__, ModeScript.__module__)
_MOST_CALLERS = 4
_LONGEST_ERROR = 400
# By what is in the error.
_HINTS = {
    "NoneType": _("A function that returns nothing gives None. Is a return missing?"),
    "UnboundLocalError": _(
        "If it is set outside the function, start the function with a line like this: global my_variable"
    ),
    "name 'game' is not": _("Only a function that is given game can use it."),
}


class Script:
    def __init__(self, choose: Callable[[Game], object], *, hears_ctrl_c: bool = True) -> None:
        """With `hears_ctrl_c`, a KeyboardInterrupt stops the program rather than forfeiting."""
        self.choose, self._hears_ctrl_c = choose, hears_ctrl_c

    def __call__(self, turn: Turn) -> Job[list[Move]]:
        yield 0.0
        game = game_on(turn.well)
        with _as_forfeits(self._hears_ctrl_c):
            answer = self.choose(game)
            shown = "" if isinstance(answer, Placement) else quoted(answer)  # its __repr__ may raise too
        if answer is None:
            raise Forfeit(_("choose() returned None, not a placement. Is a return missing?"))
        if not isinstance(answer, Placement):
            raise Forfeit(
                _(
                    "It named an impossible move: choose returned {value}, not one of game.placements().",
                    value=shown,
                )
            )
        return [Move(answer.piece, answer.spin)]


def load(source: str | bytes, file_name: str, given: Mapping[str, object] = {}) -> Script:
    """Runs the file, with these globals. Raises a Forfeit if that fails, or defines no `choose`.

    This is for a worker or a child process, which Ctrl-C never reaches.
    """
    code = _compiled(source, file_name)
    with _as_forfeits(hears_ctrl_c=False):
        names = run_file(code, "blockdrop_bot", given)
    if not callable(choose := names.get("choose")):
        raise Forfeit(_("It has no function choose(game)."))
    return Script(choose, hears_ctrl_c=False)


def load_mode(source: str | bytes, file_name: str, seed: int, given: Mapping[str, object] = {}) -> Answerer:
    """As `load`, for a mode."""
    code = _compiled(source, file_name)
    with _as_forfeits(hears_ctrl_c=False):
        script = ModeScript(code, seed, given)
    try:
        script.check(source)
    except NotAModeError as error:
        raise _at(error.line, error.text) from None

    def answering(well: ScriptedWell, call: Call) -> Job[Changes]:
        yield 0.0
        with _as_forfeits(hears_ctrl_c=False):
            return script.answer(well, call)

    return answering


def _compiled(source: str | bytes, file_name: str) -> CodeType:
    try:
        return compiled(source, file_name)
    except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
        line, cause = getattr(error, "lineno", None), getattr(error, "msg", error)
        raise _raised(f"{type(error).__name__}: {cause}", line, []) from None


@contextmanager
def _as_forfeits(hears_ctrl_c: bool) -> Iterator[None]:
    try:
        yield
    except SystemExit:
        raise Forfeit(_("It exited before the game was over.")) from None
    except BaseException as error:
        if hears_ctrl_c and isinstance(error, KeyboardInterrupt):
            raise
        raise _forfeit_for(error) from None


def _forfeit_for(error: BaseException) -> Forfeit:
    """Describes an error by the lines of the player's file, which is the first file called from here."""
    frames, link = [], error.__traceback__
    while link:
        if link.tb_frame.f_globals.get("__name__") not in _OUR_CALLERS:
            frames.append((link.tb_frame.f_code, link.tb_lineno))
            if isinstance(error, MemoryError):
                link.tb_frame.clear()  # there may be no room even for the message
        link = link.tb_next
    own = [(code.co_name, line) for code, line in frames if code.co_filename == frames[0][0].co_filename]
    if not own:  # the call itself failed
        return _raised(f"{type(error).__name__}: {error}", None, [])
    (_name, line), *callers = reversed(own)
    if isinstance(error, MemoryError):
        return _at(line, _("It ran out of memory on line {line}.", line=str(line)))
    described = TracebackException.from_exception(error, limit=0, lookup_lines=False)
    described.__notes__ = None  # notes would follow the error's own line, which must be last
    lines = list(dict.fromkeys(each for _name, each in callers if each != line))
    return _raised(list(described.format_exception_only())[-1].strip(), line, lines[:_MOST_CALLERS])


def _raised(error: str, line: int | None, callers: list[int]) -> Forfeit:
    error = " ".join(error[: _LONGEST_ERROR + 1].splitlines())
    error = error if len(error) <= _LONGEST_ERROR else error[:_LONGEST_ERROR] + "…"
    if line is None:
        return Forfeit(_("It raised an error. {error}", error=error))
    hints = [hint for sign, hint in _HINTS.items() if sign in error]
    if hints and not error.endswith((".", "?", "…")):
        error += "."
    what = _("It raised an error on line {line}. {error}", line=str(line), error=error)
    way = [_("(called from line {line})", line=str(each)) for each in callers]
    return _at(line, joined(" ", [what, *way, *hints]))


def _at(line: int | None, text: Text) -> Forfeit:
    forfeit = Forfeit(text)
    forfeit.line = line
    return forfeit
