"""What things are called, and how figures are written."""

from blockdrop.play.modes import MODES
from blockdrop.play.setup import Setup
from blockdrop.replay.tally import Summary
from blockdrop.saves.entries import is_timed, table_of

RULES_LINES = {
    "simple": "Short and friendly: plain turns, plain scoring.",
    "guideline": "The standard: T-spins, combos, back-to-back.",
    "modern": "Competitive: no delays, and a half turn.",
}

MODE_LINES = {
    "endless": "Play on as it speeds up, until you top out.",
    "marathon": "Clear level 15.",
    "sprint": "Clear 40 rows as fast as you can.",
    "ultra": "Score all you can in three minutes.",
    "dig": "Dig down to the floor, against the clock.",
    "versus": "Bury the bot. First to two wins.",
    "daily": "Today's Sprint, the same for everyone.",
}

RULES_TITLES = {rules: rules.title() for rules in RULES_LINES}
MODE_TITLES = {mode: mode.title() for mode in MODE_LINES}

STRENGTHS = {1: "Novice", 2: "Casual", 3: "Skilled", 4: "Expert", 5: "Master"}

ACTION_NAMES = {
    "left": "Move left",
    "right": "Move right",
    "soft_drop": "Soft drop",
    "hard_drop": "Hard drop",
    "rotate_cw": "Turn clockwise",
    "rotate_ccw": "Turn counterclockwise",
    "rotate_180": "Half turn",
    "hold": "Hold",
    "pause": "Pause",
    "restart": "Restart",
    "mute": "Mute",
    "undo": "Undo in Practice",
    "redo": "Redo in Practice",
    "hint": "Hint in training",
}


def clock(ms: int, decimals: int = 0) -> str:
    """Such as "1:05.3". It never rounds up, so a clock doesn't run ahead."""
    minutes, seconds = divmod(ms // 1000, 60)
    whole = f"{minutes // 60}:{minutes % 60:02}:{seconds:02}" if minutes >= 60 else f"{minutes}:{seconds:02}"
    return f"{whole}.{ms % 1000:03}"[: len(whole) + 1 + decimals] if decimals else whole


def split(ms: int) -> str:
    return f"{'−' if ms < 0 else '+'}{abs(ms) / 1000:.2f}"


def counted(count: int, thing: str) -> str:
    return f"{count:,} {thing}{'' if count == 1 else 's'}"


def size(characters: int) -> str:
    """What is stored is ASCII, so a character is a byte."""
    if characters < 999_950:
        return f"{characters / 1000:.1f} KB"
    return f"{characters / 10**6:.1f} MB"


def rounds(wins: tuple[int, int]) -> str:
    return f"{wins[0]}–{wins[1]}"


def game_title(game: Setup | Summary, origin: str = "player") -> str:
    if origin == "daily":
        return "Daily"
    mode = MODES[game.mode]
    option = f" {game.dig_rows}" if mode.digs else f" {STRENGTHS[game.strength]}" if mode.has_opponent else ""
    return f"{game.mode.title()}{option} · {game.rules.title()}"


def result(summary: Summary) -> str:
    """The one figure that a game is judged by."""
    if not is_timed(table_of(summary)):
        return f"{summary.score:,}"
    if summary.status == "won":
        return clock(summary.time_ms, 3)
    return rounds(summary.wins) if summary.wins else counted(summary.lines, "row")
