"""Bots as people write them, well and badly."""

import textwrap

from blockdrop.workshop.tutorial import solution

LOWEST = """\
def choose(game):
    return min(game.placements(), key=lambda each: sum(y for x, y in each.cells))
"""
TIDY = solution(3)


def after_three_pieces(statement):
    """The statement is on line 4."""
    return (
        'import os, sys\ndef choose(game):\n    if game.state()["pieces"] == 3:\n'
        f"{textwrap.indent(statement, ' ' * 8)}\n    return game.placements()[0]\n"
    )


def function_of(source):
    names = {}
    exec(source, names)
    return names["choose"]
