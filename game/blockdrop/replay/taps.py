"""One seat's inputs in less room than a replay takes, for a link.

A tap is one word here, not two: when its key came up is left out, wherever that can't change the game.
"""

from collections.abc import Iterator

from blockdrop.play.handling import DIRECTIONS
from blockdrop.play.inputs import Input, Log
from blockdrop.replay.digits import BASE, Reader, text, word
from blockdrop.replay.envelope import ALPHANUMERIC
from blockdrop.replay.logs import KEYS, LogReader, LogWriter
from blockdrop.replay.replay import Replay

# A word is gap * _CODES + code. The first codes tap a key. The next press or release one that can be held.
_HELD_KEYS = ("left", "right", "soft_drop")
_OTHER = len(KEYS) + len(_HELD_KEYS)  # a text follows, with one input as a replay writes it
_CODES = _OTHER + 1

_WAITS = ALPHANUMERIC[-6:]  # no word starts with one of these. Alone, it waits for 1 to 6 beats
_BEAT_MS = (BASE - len(_WAITS)) * BASE // _CODES


def write_taps(replay: Replay) -> str:
    parts, now = [], 0
    for given, code in _coded(replay):
        beats, gap = divmod(given.time - now, _BEAT_MS)
        longest, rest = divmod(beats, len(_WAITS))
        parts += [_WAITS[-1] * longest, _WAITS[rest - 1] if rest else "", word(gap * _CODES + code)]
        if code == _OTHER:
            parts.append(text(LogWriter().write([given._replace(time=0)])))
        now = given.time
    return "".join(parts)


def _coded(replay: Replay) -> Iterator[tuple[Input, int]]:
    inputs, usual_das = replay.logs[0], replay.setup.rule_set.das
    das, held = replay.setup.seats[0].handling.das or usual_das, set[str]()
    for at, given in enumerate(inputs):
        action = given.action
        if given.kind not in ("press", "release"):
            held |= {action}  # a charge is a press
            das = (given.handling.das or usual_das) if given.handling else das
            yield given, _OTHER
        elif given.kind == "press" and (action not in _HELD_KEYS or _is_tap(inputs, at, das, held)):
            yield given, KEYS.index(action)
        elif action in _HELD_KEYS and (given.kind == "press") != (action in held):
            held ^= {action}
            yield given, len(KEYS) + _HELD_KEYS.index(action)


def _is_tap(inputs: Log, at: int, das: int, held: set[str]) -> bool:
    """Whether this press of a key that can be held is over before the holding does anything."""
    press = inputs[at]
    slides = press.action in DIRECTIONS
    if slides and held & DIRECTIONS.keys():
        return False
    for later in inputs[at + 1 : at + 12]:
        if later.action == press.action or later.action in DIRECTIONS or not (later.action and slides):
            is_release = (later.kind, later.action) == ("release", press.action)
            return is_release and later.time - press.time < (das if slides else 1)
    return False


def read_taps(digits: str) -> Log:
    """Raises LookupError or ValueError if they make no sense."""
    reader, now, held = Reader(digits), 0, set[str]()
    inputs: list[Input] = []
    while reader.at < len(digits):
        if digits[reader.at] in _WAITS:
            now += (_WAITS.index(digits[reader.at]) + 1) * _BEAT_MS
            reader.at += 1
            continue
        gap, code = divmod(reader.word(), _CODES)
        now += gap
        if code < len(KEYS):
            inputs += [Input(now, "press", KEYS[code]), Input(now, "release", KEYS[code])]
        elif code < _OTHER:
            action = _HELD_KEYS[code - len(KEYS)]
            held ^= {action}
            inputs.append(Input(now, "press" if action in held else "release", action))
        else:
            (given,) = LogReader(Reader(reader.text())).read(1)
            held |= {given.action}
            inputs.append(given._replace(time=now))
    return tuple(inputs)
