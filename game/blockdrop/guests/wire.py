"""A turn and its answer as single lines of text, for a bot in another process.

A turn goes out pickled. An answer comes back as JSON and is checked, since unpickling what a stranger's code
wrote would run that code on this side.
"""

import json
from binascii import a2b_base64, b2a_base64
from contextlib import suppress
from pickle import dumps, loads
from typing import Any

from blockdrop.base.checks import quoted
from blockdrop.bot.mind import Forfeit
from blockdrop.bot.position import Move
from blockdrop.core.pieces import HEIGHT, SHAPES, Piece
from blockdrop.play.scripted import Changes, read_changes
from blockdrop.replay.untrusted import read_json
from blockdrop.text import _, joined

_LONGEST_ANSWER = 200_000


def packed(value: object) -> str:
    return b2a_base64(dumps(value), newline=False).decode()


def unpacked(text: str) -> Any:
    """Unpickles, so it must only be given what our own code packed."""
    return loads(a2b_base64(text))


def answer(value: object) -> str:
    """`value` is anything that JSON can hold, such as moves."""
    return json.dumps({"answer": value})


def refusal(forfeit: Forfeit) -> str:
    return json.dumps({"forfeit": str(forfeit.text), "line": forfeit.line})


def read_answer(text: str) -> Any:
    """The answer's value. Raises a Forfeit if the other side sent one, or sent nothing readable."""
    try:
        message = read_json(text[:_LONGEST_ANSWER])
    except ValueError:
        raise rubbish(text) from None
    match message:
        case {"answer": value}:
            return value
        case {"forfeit": str(reason), "line": int() | None as line}:
            forfeit = Forfeit(joined("", [reason]))
            forfeit.line = line
            raise forfeit
    raise rubbish(text)


def read_moves(text: str) -> list[Move]:
    match read_answer(text):
        case [[[str(letter), int(state), int(x), int(y)], None | "mini" | "full" as spin]]:
            if letter in SHAPES and state in range(4) and max(abs(x), abs(y)) <= HEIGHT:
                return [Move(Piece(letter, state, x, y), spin)]
    raise rubbish(text)


def read_mode_changes(text: str) -> Changes:
    listed = read_answer(text)
    with suppress(ValueError):
        return read_changes(listed)
    raise rubbish(text)


def rubbish(text: str) -> Forfeit:
    return Forfeit(_("It printed rubbish in place of a move: {text}", text=quoted(text)))
