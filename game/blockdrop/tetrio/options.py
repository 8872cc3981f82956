"""A game's options in TETR.IO's file: which of our rule parts they come to, and what we can't follow.

The file lists only those that differ from TETR.IO's defaults.
"""

import json
from collections.abc import Mapping
from math import ceil
from typing import Any, NamedTuple

from blockdrop.core.attack import ONE, AttackRule, LevelledAttack, MultipliedAttack
from blockdrop.core.pieces import HALF_TURN
from blockdrop.core.rules import EVERY_RULE_SET, GarbageRule, Ramps, RuleSet
from blockdrop.tetrio.file import cannot_follow

TENTHS = 10  # of a frame: the unit of TETR.IO's clock
INSTANT_FACTOR = 41
LEAST_SOFT_DROP = 0.05  # rows a frame, before the factor

_MODES = ("", "league", "versus", "custom", "40l", "blitz")
_MATCH_VERSION = 19
_OLDEST_SOLO_VERSION = 15
_LONGEST = 10**6  # frames, of any delay

# Each must have one of these values, of which the first is the default.
_FIXED: dict[str, tuple[object, ...]] = {
    "boardwidth": (10,), "boardheight": (20,), "boardbuffer": (20,), "map": ("",),
    "bagtype": ("7-bag", "7bag"), "are": (0,), "lineclear_are": (0,),
    "allow_harddrop": (True,), "infinite_hold": (False,), "infinite_movement": (False,),
    "infinitemovement": (False,), "inverted": (False,), "can_undo": (False,), "stock": (0,),
    "masterlevels": (False,), "survivalmode": ("none",), "zenith": (False,), "usebombs": (False,),
    "objective_type": ("none", "lines", "timed"),
}  # fmt: skip
_FIXED_WITH_GARBAGE: dict[str, tuple[object, ...]] = {
    "combotable": ("multiplier",), "garbageblocking": ("combo blocking",), "roundmode": ("down",),
    "garbagemultiplier": (1,), "receivemultiplier": (1,), "cancelmultiplier": (1,),
    "garbageentry": ("instant",), "garbagequeue": (False,), "garbagephase": (0,), "garbageholesize": (1,),
    "garbagecapincrease": (0,), "garbageabsolutecap": (0,), "garbageattackcap": (0,), "garbagefavor": (0,),
    "messiness_change": (1,), "messiness_inner": (0,), "messiness_nosame": (False,),
    "messiness_center": (False,), "messiness_timeout": (0,), "b2bextras": (False,),
    "allclear_charges": (False,), "shielded": (0,),
}  # fmt: skip

# TETR.IO changed these rules at these Unix times, and kept its version number.
_FULL_OPENER_FROM = 1_739_664_000  # 16 February 2025
_CANCELLING_MOVES_HOLES_FROM = 1_746_558_000  # 6 May 2025


def ms_of(tenths: int) -> int:
    """A tenth is longer than a millisecond, so this keeps every order, and makes no new tie."""
    return tenths * 5 // 3


class RampsByFrame(Ramps):
    """An attack's multiplier grows once a frame."""

    __slots__ = ()

    def multiplier(self, now: int) -> int:
        thirds = (3 * now + 2) // 50 * 50  # of a millisecond, at the start of this frame
        return ONE + self.attack_gain * max(0, thirds - 3 * self.attack_from_ms) // 3


class Handling(NamedTuple):
    """Under TETR.IO's names. The times are in frames."""

    das: float
    arr: float
    dcd: float
    sdf: int
    safelock: bool
    cancel: bool
    may20g: bool
    irs: str
    ihs: str


class Gravity(NamedTuple):
    """In rows a frame."""

    start: float
    gain: float  # each second
    margin: int  # frames, before it gains

    def at(self, frame: int) -> float:
        return self.start + self.gain * max(0, frame - self.margin) / 60


class Levels(NamedTuple):
    first: int
    base: float
    decline: float
    speed: float
    fixed_rows: int  # that each level takes, if they don't grow with it

    def gravity(self, lines: int) -> Gravity:
        """After so many rows."""
        level = self.first
        while (lines := lines - (self.fixed_rows or ceil(5 * level * self.speed))) >= 0:
            level += 1
        seconds_a_row = max(0, self.base - (level - 1) * self.decline) ** (level - 1)
        return Gravity(1 / 60 / max(seconds_a_row, 1e-6), 0, 0)


class Options(NamedTuple):
    seed: int
    eases_start: bool
    rules: RuleSet
    handling: Handling
    gravity: Gravity
    levels: Levels | None
    sinks_at_20g: bool
    lock_delay: float  # frames
    lock_restarts: int
    has_garbage: bool
    travel_frames: int
    cancels_in_flight: bool  # whether two attacks that cross on the network cancel
    cancelling_moves_holes: bool
    rows_to_win: int  # or 0

    def gravity_after(self, lines: int) -> Gravity:
        return self.levels.gravity(lines) if self.levels else self.gravity


class _Given:
    """Reads options, and refuses by name any whose value is out of range."""

    def __init__(self, options: Mapping[str, Any]) -> None:
        self._options = options

    def _refusal(self, name: str, value: object) -> Exception:
        return cannot_follow(f"{name} = {value if isinstance(value, str) else json.dumps(value)}")

    def one_of(self, name: str, *allowed: Any, default: object = None) -> Any:
        """The first that is allowed is the default, unless another is given."""
        value = self._options.get(name, allowed[0] if default is None else default)
        if value not in allowed:
            raise self._refusal(name, value)
        return value

    def switch(self, name: str, default: bool) -> bool:
        return bool(self.one_of(name, default, not default))

    def number(self, name: str, default: float, most: float, least: float = 0) -> float:
        """Real settings have some numbers as texts."""
        value = self._options.get(name, default)
        try:
            number = float(value)
        except (TypeError, ValueError, OverflowError):
            raise self._refusal(name, value) from None
        if not least <= number <= most:
            raise self._refusal(name, value)
        return number

    def whole(self, name: str, default: int, most: int, least: int = 0) -> int:
        return int(self.number(name, default, most, least))

    def frames(self, name: str, default: float, most: float) -> float:
        return round(self.number(name, default, most), 3)


def check_mode(mode: str) -> None:
    _Given({"gamemode": mode}).one_of("gamemode", *_MODES)


def handling_of(fields: Mapping[str, Any]) -> Handling:
    given = _Given(fields)
    return Handling(
        given.frames("das", 10, 60),
        given.frames("arr", 2, 30),
        given.frames("dcd", 0, 30),
        given.whole("sdf", 6, INSTANT_FACTOR, 1),
        given.switch("safelock", True),
        given.switch("cancel", False),
        given.switch("may20g", True),
        given.one_of("irs", "tap", "hold", "off"),
        given.one_of("ihs", "tap", "hold", "off"),
    )


def options_of(fields: Mapping[str, Any], played_at: int, *, is_match: bool) -> Options:
    """Raises a PlayerError that names the first option that we can't follow."""
    given = _Given(fields)
    has_garbage = is_match or given.switch("hasgarbage", False)
    given.whole("version", 0, _MATCH_VERSION, _MATCH_VERSION if has_garbage else _OLDEST_SOLO_VERSION)
    for name, allowed in (_FIXED | (_FIXED_WITH_GARBAGE if has_garbage else {})).items():
        given.one_of(name, *allowed)
    gravity = Gravity(
        given.number("g", 0.02, 1000), given.number("gincrease", 0, 10), given.whole("gmargin", 0, _LONGEST)
    )
    rules = _rules_of(given)
    if has_garbage:
        has_short_opener = 0 < played_at < _FULL_OPENER_FROM
        rules = _with_garbage(rules, given, gravity, has_short_opener=has_short_opener)
    return Options(
        seed=given.whole("seed", -1, 2**53),
        eases_start=given.switch("no_szo", False),
        rules=rules,
        handling=handling_of(fields.get("handling", {})),
        gravity=gravity,
        levels=_levels_of(given) if given.switch("levels", False) else None,
        sinks_at_20g=given.switch("gravitymay20g", True),
        lock_delay=given.frames("locktime", 30, _LONGEST),
        lock_restarts=given.whole("lockresets", 15, 30),
        has_garbage=has_garbage,
        travel_frames=given.whole("garbagespeed", 20, _LONGEST),
        cancels_in_flight=given.one_of("passthrough", "zero", "limited") == "zero",
        cancelling_moves_holes=not 0 < played_at < _CANCELLING_MOVES_HOLES_FROM,
        rows_to_win=given.whole("objective_count", 0, 10**6)
        if fields.get("objective_type") == "lines"
        else 0,
    )


def _rules_of(given: _Given) -> RuleSet:
    """It has the name of the rule set of ours that is nearest, under which its positions are practised."""
    has_all_spins = given.one_of("spinbonuses", "T-spins", "all-mini+") == "all-mini+"
    rules = EVERY_RULE_SET["league" if has_all_spins else "first_season"]
    kicks = (
        rules.kicks if given.one_of("kickset", "SRS+", "SRS") == "SRS+" else EVERY_RULE_SET["modern"].kicks
    )
    if not given.switch("allow180", False):
        kicks = {key: offsets for key, offsets in kicks.items() if key[2] != HALF_TURN}
    return rules._replace(
        kicks=kicks,
        has_hold=given.switch("display_hold", True),
        previews=min(rules.previews, given.whole("nextcount", 5, 100)) * given.switch("display_next", True),
        losing=rules.losing._replace(clutch=given.switch("clutch", True)),
    )


def _with_garbage(rules: RuleSet, given: _Given, gravity: Gravity, *, has_short_opener: bool) -> RuleSet:
    most_rising = min(given.whole("garbagecap", 8, 100), given.whole("garbagecapmax", 40, 100))
    opener = max(0, given.whole("openerphase", 0, 1000) - has_short_opener)
    ramps = RampsByFrame(
        gravity_from_ms=ms_of(TENTHS * gravity.margin),
        attack_from_ms=ms_of(TENTHS * given.whole("garbagemargin", 0, _LONGEST)),
        gravity=round(60e9 * gravity.start),
        gravity_gain=round(60e6 * gravity.gain),
        attack_gain=round(1000 * given.number("garbageincrease", 0, 1)),
    )
    garbage = GarbageRule(ms_of(TENTHS * given.whole("garbagespeed", 20, _LONGEST)), most_rising, opener)
    return rules._replace(attack=_attack_of(given), garbage=garbage, ramps=ramps)


def _attack_of(given: _Given) -> AttackRule:
    perfect = given.whole("allclear_garbage", 10, 100) * given.switch("allclears", True)
    if not given.switch("b2bcharging", False):
        given.one_of("b2bchaining", True, default=False)
        given.one_of("garbagespecialbonus", False)
        given.one_of("allclear_b2b", 0)
        return LevelledAttack(perfect)
    given.one_of("b2bchaining", False)
    longest_uncharged = given.whole("b2bcharge_at", 4, 100)
    return MultipliedAttack(
        perfect,
        charged_at=longest_uncharged + 1,
        uncharged=longest_uncharged - given.whole("b2bcharge_base", 0, 100),
        dig_bonus=given.switch("garbagespecialbonus", False),
        perfect_keeps_chain=given.one_of("allclear_b2b", 0, 1) == 1,
    )


def _levels_of(given: _Given) -> Levels:
    return Levels(
        given.whole("startinglevel", 1, 100, 1),
        given.number("levelgbase", 0.8, 1),
        given.number("levelgspeed", 0.007, 1),
        given.number("levelspeed", 1, 100, 0.01),
        given.whole("levelstaticspeed", 10, 1000, 1) * given.switch("levelstatic", False),
    )
