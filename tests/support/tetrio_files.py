"""Files in TETR.IO's formats, of our own making.

`Keys` writes one player's events. `stacked` plays a round by taps alone, and works out its figures with a
plain model of the garbage that shares no code with the reader.
"""

import json
import random
from collections import Counter

from blockdrop.core.board import Board
from blockdrop.core.locking import lock
from blockdrop.core.pieces import spawn
from blockdrop.core.rules import EVERY_RULE_SET
from blockdrop.core.scoring import NO_CHAIN
from tests.support.stacker import tidiest_place

PLAYED = "2026-08-01T18:30:00.000Z"
FIRST_SEASON = {"b2bchaining": True}
LEAGUE = {
    "spinbonuses": "all-mini+", "b2bcharging": True, "b2bcharge_base": 3, "allclear_garbage": 5,
    "allclear_b2b": 1, "openerphase": 14, "garbagespecialbonus": True,
}  # fmt: skip
FIGURES = ("pieces", "lines", "attack", "sent", "garbage_cleared")


def fractions(seed):
    while True:
        seed = 16807 * seed % 2147483647
        yield (seed - 1) / 2147483646


def deal(seed):
    chance = fractions(seed)
    while True:
        bag = list("ZLOSIJT")
        for last in range(6, 0, -1):
            pick = int(next(chance) * (last + 1))
            bag[last], bag[pick] = bag[pick], bag[last]
        yield from bag


class Keys:
    def __init__(self, seed=1, handling=(), **options):
        self.options = {"version": 19, "seed": seed, "allow180": True, "handling": dict(handling), **options}
        self.events = [{"frame": 0, "type": "start", "data": {}}]
        self.figures, self.places, self.tenths, self._attacks = Counter(), [], 0, 0

    def _add(self, kind, data):
        self.events.append({"frame": self.tenths // 10, "type": kind, "data": data})
        return self

    def wait(self, frames):
        self.tenths += round(10 * frames)
        return self

    def down(self, key, **more):
        return self._add("keydown", {"key": key, "subframe": self.tenths % 10 / 10, **more})

    def up(self, key):
        return self._add("keyup", {"key": key, "subframe": self.tenths % 10 / 10})

    def tap(self, *keys):
        for key in keys:
            self.down(key).wait(1.3).up(key).wait(1.4)
        return self

    def attack(self, rows, seen=10**6):
        """By default, its sender has seen every attack of this player's."""
        self._attacks += 1
        data = {"type": "garbage", "amt": rows, "gameid": 2, "iid": self._attacks, "ackiid": seen, "size": 1}
        return self._add("ige", {"type": "interaction", "data": data})

    def confirm(self):
        return self._add(
            "ige",
            {"type": "interaction_confirm", "data": {"type": "garbage", "gameid": 2, "iid": self._attacks}},
        )

    def replay(self, reason):
        pieces, lines, attack, sent, cleared = (self.figures[name] for name in FIGURES)
        stats = {
            "piecesplaced": pieces,
            "lines": lines,
            "garbage": {"attack": attack, "sent": sent, "cleared": cleared},
        }
        frames = self.tenths // 10 + 1
        events = [*self.events, {"frame": frames, "type": "end", "data": {}}]
        results = {"stats": stats, "gameoverreason": reason}
        return {"frames": frames, "events": events, "options": dict(self.options), "results": results}


def stacked(seed, pieces, attacks=(), blunders=(), options=FIRST_SEASON):
    """`attacks` has the rows that arrive, by the number of the piece, just too late to rise at its lock."""
    rules = EVERY_RULE_SET["league" if options is LEAGUE else "first_season"]
    keys, chance, attacks = Keys(seed, **options), fractions(seed), dict(attacks)
    board, chain, waiting, hole = (
        Board(),
        NO_CHAIN,
        [],
        None,
    )  # each row that waits: whether it ends its attack
    for number, letter in zip(range(1, pieces + 1), deal(seed), strict=False):
        piece = board.dropped(spawn(letter)) if number in blunders else tidiest_place(board, letter)
        across = piece.x - spawn(letter).x
        keys.wait(20).tap(
            *["rotateCW"] * piece.state, *["moveRight" if across > 0 else "moveLeft"] * abs(across)
        )
        ready = min(8, len(waiting))
        if number in attacks:
            keys.attack(attacks[number]).confirm()
            waiting += [False] * (attacks[number] - 1) + [True]
        keys.tap("hardDrop").places.append(piece.cells)
        board, clear, chain, _rows, dug = lock(rules, board, chain, piece, None)
        gone = 0 if clear.rows else ready
        for rows in clear.attacks:
            left = len(waiting) - gone
            is_doubled = number <= rules.garbage.opener_pieces and left >= keys.figures["sent"]
            gone += min(left, rows * (1 + is_doubled))
            keys.figures["sent"] += max(0, rows - left)
        for ends_its_attack in waiting[:gone]:
            if not clear.rows:
                drawn = int(10 * next(chance))
                hole = drawn if hole is None else hole
                board = board.raised([hole])
            if ends_its_attack:
                next(chance)
                hole = int(10 * next(chance))
        del waiting[:gone]
        keys.figures.update(pieces=1, lines=clear.rows, attack=clear.attack, garbage_cleared=dug)
    keys.board = board
    return keys


def match_of(*rounds, names=("ada", "bo")):
    """Each round is the `Keys` of the two players, and the seat that won, which is listed first."""
    listed = [
        [
            {"id": f"id-{seat}", "username": names[seat], "alive": seat == winner}
            | {"replay": both[seat].replay("winner" if seat == winner else "forfeit")}
            for seat in (winner, 1 - winner)
        ]
        for *both, winner in rounds
    ]
    return {"gamemode": "league", "ts": PLAYED, "replay": {"rounds": listed}, "version": 1}


def solo_of(keys, reason="clear", mode="40l"):
    users = [{"id": "id-0", "username": "ada"}]
    return {"gamemode": mode, "ts": PLAYED, "users": users, "replay": keys.replay(reason), "version": 1}


def rounds_of(count, pieces=30, options=FIRST_SEASON):
    """Ada blunders in each, and loses only the second."""
    rounds = []
    for seed in range(1, count + 1):
        chance = random.Random(seed)
        attacks = [{number: chance.randint(1, 3) for number in range(4 + seat, pieces, 9)} for seat in (0, 1)]
        both = [stacked(seed, pieces, attacks[seat], (9,) * (1 - seat), options) for seat in (0, 1)]
        rounds.append((*both, int(seed == 2)))
    return rounds


def match_text(count=3, pieces=30, **more):
    return json.dumps(match_of(*rounds_of(count, pieces), **more))


def settings_text(style="custom", keys=(), **handling):
    """As a real one has them, numbers may be texts."""
    handling = {"arr": "0", "das": 6.6, "dcd": 2, "sdf": "20", "safelock": True, "cancel": False} | handling
    custom = {
        "moveLeft": ["KEYJ"],
        "moveRight": ["KEYL"],
        "hardDrop": ["SPACE", ""],
        "chat": ["KEYT"],
    } | dict(keys)
    return json.dumps({"controls": {"style": style, "custom": custom}, "handling": handling, "volume": {}})
