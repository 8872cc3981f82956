"""Finds the slips in a mode's file that Python lets pass, and that would leave a beginner with no message."""

import ast
from collections import Counter
from collections.abc import Container, Iterator

from blockdrop.scripts.game import SETTABLE, ModeGame
from blockdrop.text import Text, _

ARGUMENTS = {"start": ["game"], "on_lock": ["game", "lock"], "on_second": ["game"]}


def slips_in(source: str | bytes, functions: Container[str]) -> Iterator[tuple[int, Text]]:
    """Each with its line. `functions` are those that the game will call."""
    nodes = list(ast.walk(ast.parse(source)))
    names = {node.id for node in nodes if isinstance(node, ast.Name)}
    read = {node.attr for node in nodes if isinstance(node, ast.Attribute) and isinstance(node.ctx, ast.Load)}
    for node in nodes:
        match node:
            case ast.FunctionDef(name) if name not in functions and _is_meant_for_the_game(name, names):
                unused = _(
                    "Nothing calls {name}(). The game calls start, on_lock and on_second, "
                    "if they are not indented.",
                    name=name,
                )
                yield node.lineno, unused
            case ast.Expr(ast.Attribute(ast.Name("game"), name)) if callable(getattr(ModeGame, name, None)):
                yield node.lineno, written_as(f"game.{name}()")
            case ast.Attribute(ast.Name("game"), name) if name not in SETTABLE and name not in read:
                for meant in SETTABLE:
                    if _is_misspelling(name, meant):
                        yield node.lineno, written_as(f"game.{meant}")


def written_as(code: str) -> Text:
    return _("Write it like this: {code}", code=code)


def _is_meant_for_the_game(function: str, used: Container[str]) -> bool:
    looks_so = function.startswith("on_") or any(_is_misspelling(function, each) for each in ARGUMENTS)
    return function in ARGUMENTS or (looks_so and function not in used)


def _is_misspelling(name: str, meant: str) -> bool:
    """With capitals, with its letters in another order, or with one too few or too many."""
    typed, wanted = Counter(name.lower()), Counter(meant)
    return (typed - wanted).total() + (wanted - typed).total() <= 1
