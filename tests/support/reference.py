"""A second, deliberately naive game, following docs/rules.md sentence by sentence.

It steps through every millisecond with counters, and keeps its board as a dict. It shares no code with the
engine but the random numbers, and is handed its pieces. It plays the four modes that have no garbage,
Custom's garbage training, and one well of Versus, which is handed its attacks and their holes.
"""

import math
from fractions import Fraction

from blockdrop.core.randomness import draw
from tests.support.rule_tables import (
    COMBO_ROWS,
    DAS_ARR,
    GRAVITY_MS,
    PERFECT_POINTS,
    POINTS,
    QUARTERS,
    ROWS_SENT,
    cells_of,
    offsets,
)

SIDES = {"left": -1, "right": 1}


class Reference:
    def __init__(
        self, rules, mode, level, board, pieces, handling, ramps_from=(120_000, 180_000), training=None
    ):
        self.rules, self.mode, self.queue, self.handling = rules, mode, list(pieces), handling
        self.das = DAS_ARR[rules][0] if handling.das is None else handling.das
        self.arr = DAS_ARR[rules][1] if handling.arr is None else handling.arr
        self.blocks = {
            (x, y): mark for y, row in enumerate(reversed(board)) for x, mark in enumerate(row) if mark != "."
        }
        self.level = level if mode in ("endless", "marathon") else 1
        self.status, self.letter, self.hold, self.may_hold = "playing", None, None, True
        self.time = self.score = self.lines = self.pieces = self.toward_level = 0
        self.combo, self.chain, self.since_lock = -1, 0, 10**9
        self.ramps_from = ramps_from if (rules, mode) == ("league", "versus") else None
        self.waiting, self.sent, self.attack = (
            [],
            [],
            0,
        )  # each waiting row is its hole and its time of arrival
        self.seen = set()  # the rare rules that came into play
        self.down, self.slide_wait, self.charged = [], 0, False
        self.was_blocked = False
        self.delay, self.early_turn, self.early_hold = 0, None, False
        self.training = training
        if training:
            training.begin(self)
        self.spawn_next()

    def state(self):
        height = max((y + 1 for _, y in self.blocks), default=0)
        fall = 0
        while self.letter and self.fits(0, -fall - 1):
            fall += 1
        return {
            "status": self.status,
            "time_ms": self.time,
            "score": self.score,
            "lines": self.lines,
            "level": self.level,
            "pieces": self.pieces,
            "board": ["".join(self.blocks.get((x, y), ".") for x in range(10)) for y in range(height)][::-1],
            "piece": self.letter,
            "hold": self.hold,
            "cells": [[x, y] for x, y in self.cells()] if self.letter else [],
            "ghost": [[x, y - fall] for x, y in self.cells()] if self.letter else [],
            "next": "".join(self.queue[:5]),
        }

    def tick(self, ms):
        for _ in range(ms):
            if self.status == "playing":
                self.millisecond()

    def millisecond(self):
        self.time += 1
        self.since_lock += 1
        self.slide_wait -= 1
        beat = self.slide_wait == 0
        if beat:
            self.slide_wait, self.charged = self.arr, True
        if not self.letter:
            self.delay -= 1
            if self.delay == 0:
                self.spawn_next()
        elif self.grounded:
            self.waited, self.lock_timer = 0, self.lock_timer + 1
            if self.lock_timer == 500:
                self.lock()
        else:
            self.waited += 1
            if self.waited >= self.interval():
                self.waited -= self.interval()
                self.score += self.move(0, -1) and "soft_drop" in self.down
        self.instant_moves()
        if beat and self.charged and self.side():
            self.move(self.side(), 0)
            self.instant_moves()
        if self.training and self.status == "playing":
            self.training.millisecond(self)
        if self.mode == "ultra" and self.time == 180_000 and self.status == "playing":
            self.status = "won"

    def press(self, action):
        if self.status != "playing" or action in self.down:
            return
        if action in SIDES:
            self.older_wait = 1 if self.charged else self.slide_wait
        if action in SIDES and not (self.side() and self.handling.keep_charge):
            self.slide_wait, self.charged = self.das, False
        self.down.append(action)
        if action in SIDES:
            self.move(SIDES[action], 0)
        elif action == "soft_drop":
            self.waited = 0
            self.score += self.move(0, -1)
        elif action == "hard_drop":
            if self.letter and self.since_lock >= self.handling.drop_guard:
                was_blocked = self.is_blocked()
                self.score += 2 * self.drop()
                self.lock(was_blocked)
        elif action == "hold":
            if not self.letter:
                self.early_hold = True
            elif self.may_hold:
                self.was_blocked = self.is_blocked()
                self.spawn(self.swap(self.letter), None)
        elif self.letter:
            self.turn(QUARTERS[action])
        elif action != "rotate_180":
            self.early_turn = QUARTERS[action]
        self.instant_moves()

    def release(self, action):
        if self.status != "playing" or action not in self.down:
            return
        side = self.side()
        self.down.remove(action)
        if action in SIDES and self.handling.on_release == "cancel":
            self.slide_wait, self.charged = self.das, False
        elif self.side() != side and self.side() and self.handling.on_release == "resume":
            self.slide_wait, self.charged = self.older_wait, False
        elif self.side() != side and not self.handling.keep_charge:
            self.slide_wait, self.charged = self.das, False
        if action == "soft_drop":
            self.waited = 0
        self.instant_moves()

    def receive(self, rows, hole):
        """The hole may be a function, which is called as each row rises."""
        self.waiting += [(hole, self.time)] * rows

    def side(self):
        return next((SIDES[key] for key in reversed(self.down) if key in SIDES), 0)

    def is_blocked(self):
        return bool(self.side()) and not self.fits(self.side(), 0)

    def cut_slide(self, was_blocked):
        cut = self.handling.das_cut
        if cut and (was_blocked or not self.handling.cut_if_blocked):
            self.slide_wait, self.charged = cut if self.charged else max(cut, self.slide_wait), False

    def instant_moves(self):
        while self.letter:
            drops = self.handling.soft_drop == 0 and "soft_drop" in self.down and not self.grounded
            slides = self.arr == 0 and self.charged and self.side() and self.fits(self.side(), 0)
            if self.doomed:
                self.lock()
            elif drops and (self.handling.drop_before_slide or not slides):
                self.score += self.drop()
            elif slides:
                self.move(self.side(), 0)
            else:
                return

    def interval(self):
        if self.ramps_from:
            seconds = Fraction(max(0, self.spawned_at - self.ramps_from[0]), 1000)
            gravity = Fraction(1000, 60) / (Fraction("0.02") + Fraction("0.0035") * seconds)
        elif self.rules == "simple":
            gravity = 1000 * Fraction(82, 100) ** (min(self.level, 20) - 1)
        else:
            gravity = GRAVITY_MS[min(self.level, 16) - 1]
        if "soft_drop" in self.down and self.handling.soft_drop and self.handling.soft_drop_factor:
            return min(Fraction(gravity), Fraction(1000, 3)) / self.handling.soft_drop_factor
        return min(gravity, self.handling.soft_drop or gravity) if "soft_drop" in self.down else gravity

    def cells(self, dx=0, dy=0, quarters=0):
        return cells_of(self.letter, (self.facing + quarters) % 4, self.x + dx, self.y + dy)

    def is_filled(self, x, y):
        return x not in range(10) or y < 0 or (x, y) in self.blocks

    def fits(self, dx=0, dy=0, quarters=0):
        return not any(self.is_filled(x, y) or y > 39 for x, y in self.cells(dx, dy, quarters))

    def drop(self):
        rows = 0
        while self.move(0, -1):
            rows += 1
        return rows

    def move(self, dx, dy, quarters=0):
        if not (self.letter and self.fits(dx, dy, quarters)):
            return False
        self.x, self.y, self.facing = self.x + dx, self.y + dy, (self.facing + quarters) % 4
        self.kick_test = None
        if self.grounded and self.restarts < 15:
            self.restarts, self.lock_timer = self.restarts + 1, 0
        if (lowest := min(y for _, y in self.cells())) < self.lowest:
            self.lowest, self.restarts, self.lock_timer = lowest, 0, 0
        was_grounded, self.grounded = self.grounded, not self.fits(0, -1)
        self.doomed = self.grounded and not was_grounded and self.restarts == 15
        return True

    def turn(self, quarters):
        was_blocked = self.is_blocked()
        for test, (dx, dy) in enumerate(offsets(self.rules, self.letter, self.facing, quarters), 1):
            if (dy <= 0 or self.climbs < 15) and self.move(dx, dy, quarters):
                self.climbs += dy > 0
                self.kick_test = 1 if quarters == 2 else test
                self.kicked_down = dy < 0
                self.cut_slide(was_blocked)
                return

    def swap(self, letter):
        incoming, self.hold, self.may_hold = self.hold or self.queue.pop(0), letter, False
        return incoming

    def spawn_next(self):
        letter = self.queue.pop(0)
        self.spawn(self.swap(letter) if self.early_hold else letter, self.early_turn)
        self.early_turn, self.early_hold = None, False

    def spawn(self, letter, quarters):
        self.letter, self.facing, self.climbs = letter, 0, 0
        self.x, self.y = {"I": (3, 18), "O": (4, 20)}.get(letter, (3, 19))
        for dx, dy in offsets(self.rules, letter, 0, quarters) if quarters else []:
            if self.fits(dx, dy, quarters):
                self.x, self.y, self.facing, self.climbs = self.x + dx, self.y + dy, quarters, int(dy > 0)
                break
        while self.rules == "league" and self.combo >= 0 and not self.fits() and self.y < 40:
            self.y += 1
            self.seen.add("clutch")
        if not self.fits():
            self.status, self.letter = "lost", None
            return
        self.y -= self.fits(0, -1)
        self.spawned_at = self.time
        self.grounded, self.lowest = not self.fits(0, -1), min(y for _, y in self.cells())
        self.waited = self.lock_timer = self.restarts = 0
        self.kick_test, self.doomed = None, False
        self.cut_slide(self.was_blocked)

    def spin(self):
        if self.rules == "simple" or self.kick_test is None:
            return None
        can_move = self.fits(1, 0) or self.fits(-1, 0) or self.fits(0, 1) or self.fits(0, -1)
        return (self.letter == "T" and self.t_spin()) or (
            "mini" if self.rules == "league" and not can_move else None
        )

    def t_spin(self):
        if self.rules == "guideline" and self.kick_test >= 4:
            return "full"
        corners = [(x, y) for x in (-1, 1) for y in (-1, 1) if self.is_filled(self.x + 1 + x, self.y + 1 + y)]
        if len(corners) < 3:
            return None
        ahead_x, ahead_y = ((0, 1), (1, 0), (0, -1), (-1, 0))[self.facing]
        in_front = sum(x * ahead_x + y * ahead_y > 0 for x, y in corners)
        by_kick = self.kick_test == 5 and (self.rules != "league" or self.kicked_down)
        return "full" if in_front == 2 or by_kick else "mini"

    def lock(self, blocked_before_drop=None):
        self.was_blocked = self.is_blocked() if blocked_before_drop is None else blocked_before_drop
        spin, cells = self.spin(), self.cells()
        self.blocks |= dict.fromkeys(cells, self.letter)
        full = [y for y in range(40) if all((x, y) in self.blocks for x in range(10))]
        dug = sum(any(self.blocks[x, y] == "X" for x in range(10)) for y in full)
        self.blocks = {
            (x, y - sum(row < y for row in full)): mark
            for (x, y), mark in self.blocks.items()
            if y not in full
        }
        self.letter, self.may_hold = None, True
        if blocked_before_drop is None or not self.handling.guard_if_timed_out:
            self.since_lock = 0
        chain_before, sent_before = self.chain, len(self.sent)
        self.count(len(full), spin)
        if not full:
            self.raise_garbage()
        elif self.rules == "league":
            self.send(self.league_attacks(len(full), spin, dug, chain_before))
        else:
            self.send([self.plain_attack(len(full), spin)])
        if self.training:
            self.training.locked(self, dug, self.sent[sent_before:])
        self.delay = (400 if full else 100) if self.rules == "guideline" else 0
        if (self.mode == "marathon" and self.level > 15) or (self.mode == "sprint" and self.lines >= 40):
            self.status, self.level = "won", min(self.level, 16)
        elif any(y > 39 for _, y in self.blocks) or self.is_locked_out(cells):
            self.status, self.blocks = (
                "lost",
                {(x, y): mark for (x, y), mark in self.blocks.items() if y < 40},
            )
        elif not self.delay:
            self.spawn_next()

    def is_locked_out(self, cells):
        if self.rules == "simple":
            return any(y > 19 for _, y in self.blocks)
        return self.rules != "league" and all(y > 19 for _, y in cells)

    def raise_garbage(self):
        travel = 333 if self.rules == "league" else 500
        for _ in range(8):
            if self.waiting and self.time - self.waiting[0][1] >= travel:
                hole, _ = self.waiting.pop(0)
                self.raise_row(hole() if callable(hole) else hole)
        if self.waiting:
            self.seen.add("travelling" if self.time - self.waiting[0][1] < travel else "cap")

    def raise_row(self, hole):
        self.blocks = {(x, y + 1): mark for (x, y), mark in self.blocks.items()}
        self.blocks |= {(x, 0): "X" for x in range(10) if x != hole}

    def plain_attack(self, rows, spin):
        if self.rules == "simple":
            return ROWS_SENT[None][rows]
        if not self.blocks:
            return 10
        return ROWS_SENT[spin][rows] + (self.chain >= 2) + COMBO_ROWS[min(self.combo, 12)]

    def league_attacks(self, rows, spin, dug, chain_before):
        seconds = Fraction(max(0, self.time - self.ramps_from[1]), 1000) if self.ramps_from else 0
        margin = 1 + Fraction("0.008") * seconds
        own = (ROWS_SENT[spin][rows] + (self.chain >= 2)) * (1 + Fraction(self.combo, 4))
        if self.combo >= 2:
            own = max(own, math.log(1 + 1.25 * self.combo))
        if int(own * margin) > own:
            self.seen.add("margin")
        attacks = [int(own * margin) + (dug > 0 and (rows == 4 or spin is not None))]
        if not self.blocks:
            self.seen.add("perfect")
            attacks.append(int(5 * margin))
        if chain_before >= 5 and not self.chain:
            self.seen.add("surge")
            surge = int((chain_before - 1) * margin)
            attacks[:0] = [round(surge / 3), round(surge / 3), surge - 2 * round(surge / 3)]
        return attacks

    def send(self, attacks):
        for rows in attacks:
            self.attack += rows
            is_opener = self.rules == "league" and self.pieces <= 14 and len(self.waiting) >= sum(self.sent)
            extra = rows if is_opener else 0
            while self.waiting and rows + extra:
                self.seen.add("cancel" if rows else "opener")
                self.waiting.pop(0)
                rows, extra = (rows - 1, extra) if rows else (0, extra - 1)
            self.sent += [rows] if rows else []

    def count(self, rows, spin):
        points, extra = POINTS[spin][rows], 0
        self.combo = self.combo + 1 if rows else -1
        if rows and self.rules != "simple":
            difficult = rows == 4 or spin is not None
            self.chain = self.chain + 1 if difficult or (self.rules == "league" and not self.blocks) else 0
            back_to_back = difficult and self.chain >= 2
            points += points // 2 * back_to_back
            extra = 50 * self.combo
            if not self.blocks:
                extra += 3200 if back_to_back and rows == 4 else PERFECT_POINTS[rows]
        self.score += (points + extra) * self.level
        self.lines += rows
        self.pieces += 1
        if self.mode in ("endless", "marathon"):
            levels, self.toward_level = divmod(
                self.toward_level + (points // 100 if self.rules == "guideline" else rows), 10
            )
            self.level += levels


HOLES, RIVALS, MESS = 1, 5, 6  # streams of a seed


class Training:
    """Backfire, cheese and bursts, for a `Reference`."""

    def __init__(self, seed, backfire=0, cheese=0, apm=0, messiness="auto"):
        self.seed, self.own_seed = seed, draw(seed, RIVALS, 0, 2**32)
        self.backfire, self.cheese, self.apm, self.messiness = backfire, cheese, apm, messiness
        self.owed = self.waited = self.bursts = self.attacks = self.risen = self.dug = self.cheese_hole = 0
        self.is_paused = False

    def begin(self, game):
        self.locked(game, 0, [])

    def millisecond(self, game):
        if self.apm and not self.is_paused:
            self.waited += 1
            rows = (1, 1, 2, 2, 2, 4, 4, 4, 4, 5, 6, 7)[draw(self.own_seed, RIVALS, self.bursts, 12)]
            if self.waited == rows * 60_000 // self.apm:
                self.attack(game, rows)
                game.seen.add("burst")
                self.waited, self.bursts, self.is_paused = 0, self.bursts + 1, len(game.waiting) >= 200

    def locked(self, game, dug, sent):
        self.dug, self.is_paused = self.dug + dug, False
        for rows in sent:
            self.owed += Fraction(rows * self.backfire, 100)
            if self.owed >= 1:
                game.seen.add("backfire")
                self.attack(game, int(self.owed))
                self.owed %= 1
        while (grey := len({y for (_, y), mark in game.blocks.items() if mark == "X"})) < self.cheese:
            row = self.dug + grey
            if row == 0:
                self.cheese_hole = (1 + draw(self.seed, HOLES, 0, 10)) % 10
            elif self.messiness == "auto" or draw(self.seed, MESS, row, 100) < self.messiness:
                self.cheese_hole = (self.cheese_hole + 1 + draw(self.seed, HOLES, row, 9)) % 10
            game.raise_row(self.cheese_hole)
            game.seen |= {"refill"} if dug else set()

    def attack(self, game, rows):
        hole = draw(self.own_seed, HOLES, self.attacks, 10)
        self.attacks += 1

        def next_hole():
            nonlocal hole
            self.risen += 1
            own, (chance, step) = hole, divmod(draw(self.own_seed, MESS, self.risen, 900), 9)
            if self.messiness != "auto" and chance < self.messiness:
                hole = (hole + 1 + step) % 10
            return own

        game.receive(rows, next_hole)
