"""The events that the public API tells of, as plain dicts. docs/api.md lists them."""

from typing import Any

from blockdrop.core.rules import RuleSet
from blockdrop.play.events import Dissolved, Ended, Event, GarbageRose, Held, LevelledUp, Locked, Spawned

TOLD = {
    Spawned: "spawn",
    Held: "hold",
    Locked: "lock",
    GarbageRose: "garbage",
    LevelledUp: "level",
    Dissolved: "dissolve",
    Ended: "end",
}
MOST_EVENTS = 10_000  # that wait to be asked for; a program that never asks must not fill its memory


def described(event: Event, rules: RuleSet) -> dict[str, Any]:
    return {"type": TOLD[type(event)], "time_ms": event.time, **_facts(event, rules)}


def _facts(event: Event, rules: RuleSet) -> dict[str, Any]:
    match event:
        case Spawned(piece=piece):
            return {"piece": piece.letter}
        case Held(letter=letter):
            return {"piece": letter}
        case Locked(piece=piece, clear=clear, points=points):
            return {
                "piece": piece.letter,
                "cells": [list(cell) for cell in piece.cells],
                "lines": clear.rows,
                "spin": clear.spin,
                "combo": clear.combo,
                "back_to_back": clear.back_to_back,
                "perfect_clear": clear.perfect,
                "points": points,
                "attack": rules.attack.of(clear),
            }
        case GarbageRose(rows=rows):
            return {"rows": rows}
        case LevelledUp(level=level):
            return {"level": level}
        case Ended(won=won):
            return {"status": "won" if won else "lost"}
    return {}
