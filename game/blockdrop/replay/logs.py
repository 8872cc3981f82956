"""The second part of a replay's body: each seat's log, as words.

The usual input is one word, holding a key and the time since the last input. Both ends remember which keys
are down, so the word need not say whether it is a press or a release. Nothing is compressed: the same
inputs give the same text on every platform.

The logs are in pieces, parted by NEXT_SEAT and dealt to the seats in turn. A file has one piece a seat,
and a game in progress can append another round of them.
"""

import json
from collections.abc import Iterable, Sequence

from blockdrop.play.handling import ON_RELEASE, Handling
from blockdrop.play.inputs import AIMS, MOST_ROWS, Input, Kind
from blockdrop.replay.digits import Reader, number, text, word
from blockdrop.replay.untrusted import read_json

NEXT_SEAT = "-"

KEYS = ("left", "right", "soft_drop", "hard_drop", "rotate_cw", "rotate_ccw", "rotate_180", "hold")
_KEY_NUMBERS = {key: index for index, key in enumerate(KEYS)}

_BEAT_MS = 470  # a key's word holds any gap shorter than this
_MOST_BEATS = 64

# Below the first of these, a word is gap * 8 + key.
_WAIT_BEATS = _BEAT_MS * len(KEYS)  # + beats - 1
# + key: swaps down and up with no input, so that a press can follow a press
_FLIP = _WAIT_BEATS + _MOST_BEATS
_CHARGE = _FLIP + len(KEYS)  # + key, left or right
_WAIT, _GARBAGE, _HANDLING, _KEEP_GOING, _AIM, _RESIGN, _STOP_ROUND, _START_ROUND, _LEAVE, _ATTACK = range(
    _CHARGE + 2, _CHARGE + 12
)
_SCRIPT = _ATTACK  # two digits hold no more words, and a game with a script has nobody to attack
_BARE_WORDS: dict[Kind, int] = {
    "keep_going": _KEEP_GOING,
    "resign": _RESIGN,
    "stop_round": _STOP_ROUND,
    "start_round": _START_ROUND,
    "leave": _LEAVE,
}
_BARE_KINDS = {value: kind for kind, value in _BARE_WORDS.items()}


def write_handling(handling: Handling) -> str:
    das, arr = (0 if value is None else value + 1 for value in (handling.das, handling.arr))
    timings = (das, arr, handling.soft_drop, handling.das_cut, handling.drop_guard)
    rest = handling.drop_before_slide + 2 * handling.cut_if_blocked + 4 * handling.guard_if_timed_out
    rest += 8 * ON_RELEASE.index(handling.on_release) + 32 * handling.soft_drop_factor
    return "".join(map(number, (*timings, handling.keep_charge, rest)))


def read_handling(reader: Reader) -> Handling:
    das, arr, soft_drop, das_cut, drop_guard = (reader.number() for _ in range(5))
    keep_charge, rest = reader.switch(), reader.number()
    return Handling(
        das - 1 if das else None,
        arr - 1 if arr else None,
        soft_drop,
        das_cut,
        drop_guard,
        keep_charge,
        drop_before_slide=bool(rest & 1),
        cut_if_blocked=bool(rest & 2),
        guard_if_timed_out=bool(rest & 4),
        on_release=ON_RELEASE[rest >> 3 & 3],
        soft_drop_factor=rest >> 5,
    )


def _changes_as_text(given: Input) -> str:
    """JSON, in hexadecimal. Most locks have no changes, and so no text."""
    written = json.dumps(given.step, separators=(",", ":"))
    return "" if written == "[]" else written.encode().hex()


def _script_input(time: int, digits: str) -> Input:
    from blockdrop.play.scripted import read_changes  # late, as the page starts without it

    return Input(time, "script", step=read_changes(read_json(bytes.fromhex(digits)) if digits else []))


def logs_in(pieces: str, seats: int) -> list[str]:
    """The words of each seat."""
    parts = pieces.split(NEXT_SEAT)
    return ["".join(parts[seat::seats]) for seat in range(seats)]


class LogWriter:
    def __init__(self) -> None:
        self.time = self.count = 0  # of the inputs so far
        self._down = [False] * len(KEYS)

    def write(self, inputs: Iterable[Input]) -> str:
        """The text that follows on from what was written before."""
        return "".join(map(self._one, inputs))

    def _one(self, given: Input) -> str:
        kind, action, down = given.kind, given.action, self._down
        gap, self.time, self.count = given.time - self.time, given.time, self.count + 1
        if gap < 0:
            raise ValueError("A log must be in order of time.")
        if kind == "press" or kind == "release":
            key, pressed = _KEY_NUMBERS[action], kind == "press"
            words = word(_FLIP + key) if down[key] == pressed else ""
            down[key] = pressed
            beats, gap = divmod(gap, _BEAT_MS)
            if beats > _MOST_BEATS:
                words += word(_WAIT) + number(beats * _BEAT_MS)
            elif beats:
                words += word(_WAIT_BEATS + beats - 1)
            return words + word(gap * len(KEYS) + key)
        return (word(_WAIT) + number(gap) if gap else "") + self._unusual(given)

    def _unusual(self, given: Input) -> str:
        if given.kind == "charge":
            key = KEYS.index(given.action, 0, 2)
            self._down[key] = True
            return word(_CHARGE + key)
        if given.kind == "garbage":
            return word(_GARBAGE) + number(given.rows) + number(given.sender)
        if given.kind == "attack":
            return word(_ATTACK) + number(given.target)
        if given.kind == "aim":
            return word(_AIM) + number(AIMS.index(given.action))
        if given.kind == "script":
            return word(_SCRIPT) + text(_changes_as_text(given))
        if given.handling is not None:
            return word(_HANDLING) + write_handling(given.handling)
        return word(_BARE_WORDS[given.kind])


class Appender:
    """Writes the logs of a game as they grow."""

    def __init__(self, seats: int) -> None:
        self._writers = [LogWriter() for _seat in range(seats)]

    def left(self, logs: Sequence[Sequence[Input]]) -> int:
        """How many inputs are yet to be written."""
        return sum([len(log) - writer.count for log, writer in zip(logs, self._writers, strict=True)])

    def write(self, logs: Sequence[Sequence[Input]], most: int) -> str:
        """A piece for each seat, of up to so many inputs. It follows on from the last call's text."""
        writers = self._writers
        if not self.left(logs):
            return ""
        follows = len(writers) > 1 and any(writer.count for writer in writers)
        pieces = [
            each.write(log[each.count : each.count + most]) for log, each in zip(logs, writers, strict=True)
        ]
        return NEXT_SEAT * follows + NEXT_SEAT.join(pieces)


class LogReader:
    """Raises LookupError or ValueError wherever the words make no sense."""

    def __init__(self, reader: Reader, rivals: Sequence[int] = (), *, has_script: bool = False) -> None:
        """`rivals` are the seats that garbage may come from."""
        self.time = 0
        self.down = [False] * len(KEYS)
        self._reader, self._rivals, self._has_script = reader, rivals, has_script

    def read(self, most_words: int) -> list[Input]:
        reader, inputs = self._reader, []
        for _ in range(most_words):
            if reader.at == len(reader.digits):
                break
            if (value := reader.word()) < _WAIT_BEATS:
                gap, key = divmod(value, len(KEYS))
                self.time += gap
                self.down[key] = is_down = not self.down[key]
                inputs.append(Input(self.time, "press" if is_down else "release", KEYS[key]))
            elif given := self._unusual(value):
                inputs.append(given)
        return inputs

    def _unusual(self, value: int) -> Input | None:
        down, reader = self.down, self._reader
        if value < _FLIP:
            self.time += (value - _WAIT_BEATS + 1) * _BEAT_MS
        elif value < _CHARGE:
            down[value - _FLIP] = not down[value - _FLIP]
        elif value < _WAIT:
            down[value - _CHARGE] = True
            return Input(self.time, "charge", KEYS[value - _CHARGE])
        elif value == _WAIT:
            self.time += reader.number()
        elif value == _HANDLING:
            return Input(self.time, "handling", handling=read_handling(reader))
        elif value == _KEEP_GOING:
            return Input(self.time, "keep_going")
        elif value == _SCRIPT and self._has_script:
            return _script_input(self.time, reader.text())
        elif self._rivals:
            return self._of_a_match(value)
        else:
            raise LookupError("a word of a match, in a game for one")
        return None

    def _of_a_match(self, value: int) -> Input:
        if value == _AIM:
            return Input(self.time, "aim", self._reader.choice(AIMS))
        if value == _ATTACK:
            if (target := self._reader.number()) not in self._rivals:
                raise LookupError("an attack on nobody")
            return Input(self.time, "attack", target=target)
        if value != _GARBAGE:
            return Input(self.time, _BARE_KINDS[value])
        rows, sender = self._reader.number(), self._reader.number()
        if not (rows <= MOST_ROWS and sender in self._rivals):
            raise LookupError("garbage that nobody could have sent")
        return Input(self.time, "garbage", rows=rows, sender=sender)
