"""The events that programs and scripts are told of, as docs/api.md lists them."""

from typing import Any

from blockdrop.play.events import Dissolved, Ended, Event, GarbageRose, Held, LevelledUp, Locked, Spawned

PUBLIC_EVENTS = {
    Spawned: "spawn",
    Held: "hold",
    Locked: "lock",
    GarbageRose: "garbage",
    LevelledUp: "level",
    Dissolved: "dissolve",
    Ended: "end",
}


def described(event: Event) -> dict[str, Any]:
    return {"type": PUBLIC_EVENTS[type(event)], "time_ms": event.time, **_facts(event)}


def _facts(event: Event) -> dict[str, Any]:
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
                "attack": clear.attack,
                "surge": clear.surge,
            }
        case GarbageRose(rows=rows):
            return {"rows": rows}
        case LevelledUp(level=level):
            return {"level": level}
        case Ended(won=won):
            return {"status": "won" if won else "lost"}
    return {}
