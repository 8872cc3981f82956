"""Turns the engine's events into sounds, effects, call-outs, buzzes and words for a screen reader."""

from collections.abc import Sequence

from blockdrop.app.page.messages import Sound
from blockdrop.app.page.outbox import Outbox
from blockdrop.app.player.settings import Settings
from blockdrop.app.stage.atmosphere import PLACES, place_of
from blockdrop.app.ui.nodes import el, flatten
from blockdrop.app.words import clear_label
from blockdrop.core.pieces import VISIBLE_ROWS
from blockdrop.core.rules import RuleSet
from blockdrop.core.scoring import Clear
from blockdrop.play.contest import Contest
from blockdrop.play.engine import Engine
from blockdrop.play.events import (
    Dissolved,
    Event,
    GarbageRose,
    HardDropped,
    Held,
    LevelledUp,
    Locked,
    Moved,
    SoftDropped,
    Turned,
)
from blockdrop.replay.tally import BACK_TO_BACK, PERFECT_CLEAR
from blockdrop.text import Text, _, joined

MOST_FLASHES = 3  # in any second
ANNOUNCE_EVERY_MS = 2500
LONG_COMBO = 4
_WARN_EVERY_MS = 5000

# The sizes of a cheer. A game that is won gets that of a perfect clear.
QUAD, SPIN, COMBO, PERFECT, BEST = range(1, 6)
_CHEER_ROW = 6  # where a cheer starts, if it isn't for a clear

_SOUNDS: dict[type, Sound] = {
    Moved: "move",
    SoftDropped: "soft_drop",
    Held: "hold",
    GarbageRose: "garbage",
    LevelledUp: "level_up",
}


def has_won(contest: Contest, seat: int) -> bool:
    """The game, or else the round that has just ended."""
    status = contest.status_of(seat)
    return seat not in contest.losers if contest.losers and status == "playing" else status == "won"


def cheer_for(clear: Clear) -> int:
    """The size, or 0 for none."""
    if clear.perfect:
        return PERFECT
    if clear.combo >= LONG_COMBO or clear.surge:
        return COMBO
    return SPIN if clear.rows and clear.spin else QUAD if clear.rows == 4 else 0


def _lines_for(clear: Clear, rules: RuleSet) -> list[Text]:
    """What a clear is called, the chief thing first."""
    # Translators: the garbage that is sent all at once as a long back-to-back chain ends.
    lines = [_("Surge {rows}", rows=clear.surge)] if clear.surge else []
    lines += [clear_label(key) for key in (PERFECT_CLEAR * clear.perfect, clear.name) if key]
    if clear.back_to_back:
        length = f"×{clear.streak - 1}" if rules.attack.charged_at else None
        lines.append(joined(" ", [clear_label(BACK_TO_BACK), length]))
    return [*lines, _("Combo {count}", count=clear.combo)] if clear.combo > 0 else lines


class Cues:
    """`view` is the number of a view in the scene."""

    def __init__(self, out: Outbox, settings: Settings) -> None:
        self._out = out
        self._settings = settings
        self.is_steered = False  # a game that is only watched doesn't buzz
        self.now = 0  # real time, which a replay's speed doesn't change
        self._flashes: list[int] = []
        self._warned_at = -_WARN_EVERY_MS
        self._announced_at = -ANNOUNCE_EVERY_MS
        self._unsaid: dict[tuple[int, str], Text] = {}  # for each view, the latest of each kind
        self._called_out: set[int] = set()  # the views that hold a call-out
        self.names: Sequence[Text | str] = ()  # by view, if two people play

    def pass_time(self, ms: int) -> None:
        self.now += ms
        if self._unsaid and self.now - self._announced_at >= ANNOUNCE_EVERY_MS:
            self._out.send.announce(joined(". ", self._unsaid.values()))
            self._announced_at, self._unsaid = self.now, {}

    def forget(self) -> None:
        """Drops call-outs and unspoken words, which would be wrong on another screen or in a new language."""
        self._unsaid = {}
        while self._called_out:
            self._out.send.callout(self._called_out.pop(), [], 0)

    def buzz(self, ms: int) -> None:
        if self.is_steered and self._settings["vibration"]:
            self._out.send.vibrate(ms)

    def warn(self, view: int) -> None:
        if self.now - self._warned_at >= _WARN_EVERY_MS:
            self._warned_at = self.now
            self._out.send.sound("danger")
            self.say(view, "danger", _("The stack is near the top"))

    def say(self, view: int, kind: str, text: Text) -> None:
        """To a screen reader, soon. It replaces anything of that kind that is still to be said."""
        self._unsaid[view, kind] = joined(": ", [self.names[view], text]) if self.names else text

    def play(self, view: int, events: list[Event], well: Engine) -> None:
        sounds: dict[Sound, int] = {}
        callout: list[Text] = []
        dropped_rows = size = 0
        for event in events:
            if type(event) is Turned:
                sounds["spin_turn" if event.spin else "rotate"] = 0
            elif type(event) is HardDropped:
                sounds["hard_drop"], dropped_rows = 0, event.rows
                self.buzz(12)
            elif type(event) is Locked:
                attacks = well.playfield.sends_attacks and event.clear.attack > 0
                sounds |= _lock_sounds(event.clear, well.rules, "hard_drop" in sounds, attacks)
                self._land(view, event, dropped_rows)
                callout, dropped_rows, size = self._lock(view, event, well), 0, cheer_for(event.clear)
            elif type(event) is Dissolved:
                sounds["clear"] = 1
                self._out.send.crumble(view, list(enumerate(event.board.rows[:VISIBLE_ROWS])), 0.9)
                self.say(view, "danger", _("The stack has dissolved"))
            elif type(event) in _SOUNDS:
                sounds[_SOUNDS[type(event)]] = 0
            if type(event) is LevelledUp:
                callout.append(self._level_words(event.level, well))
                self.say(view, "level", callout[-1])
        for sound in sounds.items():
            self._out.send.sound(*sound)
        if callout:
            self._call_out(view, callout, size)

    def cheer_the_win(self, view: int) -> None:
        self._out.send.cheer(view, PERFECT, _CHEER_ROW, self._may_flash(MOST_FLASHES))

    def cheer_the_best(self, view: int) -> None:
        self.proclaim(view, "best", [_("New best!")], "best", BEST)

    def proclaim(self, view: int, kind: str, lines: list[Text], sound: Sound, size: int = 0) -> None:
        """News that is heard, felt, called out and spoken. With a `size`, it is cheered too."""
        self.sound(sound)
        if size:
            self._out.send.cheer(view, size, _CHEER_ROW, self._may_flash(MOST_FLASHES))
        self._call_out(view, lines, size)
        self.say(view, kind, joined(" ", lines))
        self.buzz(_buzz_ms(0, size or BEST))

    def sound(self, name: Sound) -> None:
        self._out.send.sound(name)

    def show_attack(self, sender: int, target: int) -> None:
        self._out.send.attack(sender, target)

    def _call_out(self, view: int, lines: list[Text], size: int) -> None:
        self._called_out.add(view)
        chief, *rest = lines
        nodes = [el("strong", chief), *[el("span", line) for line in rest]]
        self._out.send.callout(view, flatten(nodes, {}), size)

    @staticmethod
    def _level_words(level: int, well: Engine) -> Text:
        mode, words = well.playfield.mode, _("Level {level}", level=level)
        place = place_of(mode, level)
        return words if place == place_of(mode, level - 1) else joined(" · ", [words, PLACES[place].title])

    def _land(self, view: int, lock: Locked, dropped_rows: int) -> None:
        piece = lock.piece
        flashes = not lock.clear.rows and self._may_flash(MOST_FLASHES - 1)  # the last is kept for a clear
        if flashes or dropped_rows:
            self._out.send.impact(view, piece.letter, piece.cells, dropped_rows, flashes)

    def _lock(self, view: int, lock: Locked, well: Engine) -> list[Text]:
        """Returns what to call out."""
        clear = lock.clear
        if not (clear.rows or clear.spin):
            return []
        lines = _lines_for(clear, well.rules)
        if clear.rows:
            size, flashes = cheer_for(clear), self._may_flash(MOST_FLASHES)  # a sweep and a halo flash as one
            self.buzz(_buzz_ms(clear.rows, size))
            self.crumble(view, lock, well)
            if flashes:
                self._out.send.sweep(view, lock.full_rows)
            if clear.surge:
                self.show_surge(view, lock)
            elif size:
                self._out.send.cheer(view, size, lock.full_rows[-1] + 1, flashes)
        if lines:
            self.say(view, "clear", joined(", ", lines))
        is_plain = clear.rows < 4 and not clear.spin
        return [line for line in lines if not (is_plain and line == clear_label(clear.name))]

    def crumble(self, view: int, lock: Locked, well: Engine) -> None:
        rows = lock.board.painted(lock.piece.cells, lock.piece.letter).rows
        # With no pause the next rows are already there, so the pieces start small and hide nothing.
        size = 0.9 if well.rules.clear_pause_ms else 0.36
        self._out.send.crumble(view, [(y, rows[y]) for y in lock.full_rows], size)

    def show_surge(self, view: int, lock: Locked) -> None:
        """A rival's is heard too, as a warning."""
        if lock.clear.surge:
            self._out.send.surge(view, lock.board.height - lock.clear.rows, lock.clear.surge)
            self.sound("surge")

    def _may_flash(self, most: int) -> bool:
        self._flashes = [time for time in self._flashes if self.now - time <= 1000]
        allowed = len(self._flashes) < most
        if allowed:
            self._flashes.append(self.now)
        return allowed


def _buzz_ms(rows: int, cheer_size: int) -> int:
    return 40 + 15 * cheer_size if cheer_size else 15 + 10 * rows


def _lock_sounds(clear: Clear, rules: RuleSet, dropped: bool, attacks: bool) -> dict[Sound, int]:
    charge = rules.attack.charge(clear.streak)
    wanted: dict[Sound, bool] = {
        "lock": not dropped,
        "spin": clear.spin is not None and clear.rows < 4,
        "quad": clear.rows == 4,
        "clear": 0 < clear.rows < 4 and not clear.spin,
        "combo": clear.combo > 0,
        "long_combo": clear.combo >= LONG_COMBO,
        "back_to_back": clear.back_to_back and not charge,
        "charge": charge > 0,
        "perfect_clear": clear.perfect,
        "attack": attacks,
    }
    amounts: dict[Sound, int] = {"combo": clear.combo, "charge": charge}
    return {name: amounts.get(name, clear.rows) for name, plays in wanted.items() if plays}
