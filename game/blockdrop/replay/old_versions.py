"""Reads replays of versions 1 and 2, wherever they are: in a file, a challenge or a saved game.

Version 1 has a level, Dig's rows and a strength in every game, whatever the mode, and so do the statistics of
`verify --json`. Its Daily is a Sprint whose origin is "daily". Values that a game had no use for are kept in
`Setup.unused_options`, since its id depends on them.

In both versions a match has the keys of its two seats in one stream, and no garbage. So it is played again
under a referee, which gives each seat its log.
"""

from typing import Any

from blockdrop.base.checks import check_choice
from blockdrop.base.jobs import Job
from blockdrop.core.board import EMPTY
from blockdrop.core.pieces import WIDTH
from blockdrop.modes import MODES, TAKEN_BY_ALL, mode_named
from blockdrop.play.inputs import Input
from blockdrop.play.seats import PERSON, Seat, bot
from blockdrop.play.setup import Setup
from blockdrop.replay import header
from blockdrop.replay.digits import Reader
from blockdrop.replay.envelope import REPLAY, newer
from blockdrop.replay.logs import KEYS, LogReader, read_handling
from blockdrop.replay.recording import Recording
from blockdrop.replay.replay import ORIGINS, Origin, Replay, check_limits

# Both versions name a revision of the rules. In the first, a top-out by a key ended its round at once, and
# the other seat's keys in that millisecond were too late to make it a draw.
_REVISIONS = (1, 2)
_VERSION_2 = 0  # its opening. Version 1 opens with its revision
_OTHER_SEAT = "zr"  # a word
_SLICE_WORDS, _SLICE_MS = 40, 3000

_RULES = ("simple", "guideline", "modern")
_MODES = ("endless", "marathon", "sprint", "ultra", "dig", "versus")
_ORIGINS = ("player", "daily", "chosen_seed", "bot")
_EMPTY_CELL = "0"


def fields_of(setup: Setup, origin: Origin) -> dict[str, Any]:
    mode, first = setup.mode.undated(), setup.seats[0]
    options: dict[str, Any] = {name: option.default for name, option in TAKEN_BY_ALL.items()}
    options |= {"strength": first.strength} if first.strength else {}
    options |= {name: value for name, value in mode.values.items() if name in options}
    return {
        "rules": setup.rules,
        "mode": mode.key,
        "seed": setup.seed,
        **options | dict(setup.unused_options),
        "origin": setup.mode.key if setup.mode.is_dated else origin,
    }


def game_of(
    fields: dict[str, Any], options: dict[str, object], seats: tuple[Seat, ...] = ()
) -> tuple[Setup, Origin]:
    """The reverse of `fields_of`, given whatever a later version says beside the fields."""
    shared = {name: fields[name] for name in TAKEN_BY_ALL}
    mode, origin = mode_named(fields["mode"], shared | options), fields["origin"]
    if origin == "daily":
        mode, origin = MODES[origin](), "player"
    check_choice("origin", origin, ORIGINS)
    setup = Setup(fields["rules"], mode, fields["seed"], seats)
    if not seats:
        setup = setup.seated(bot(fields["strength"]) if origin == "bot" else PERSON)
    implied = fields_of(setup, origin)
    unused = [(name, value) for name, value in shared.items() if value != implied[name]]
    return setup._replace(unused_options=tuple(unused)), origin


def read_header(reader: Reader, opening: int) -> tuple[Replay, int]:
    """What follows the opening: a replay with no logs yet, and its revision."""
    if opening != _VERSION_2:
        return _read_header_1(reader), opening
    described = header.read_description(reader)
    if (revision := described.pop("revision", _REVISIONS[-1])) not in _REVISIONS:
        raise newer(REPLAY)
    return header.read_rest(described, reader), revision


def _read_header_1(reader: Reader) -> Replay:
    fields: dict[str, Any] = {"rules": reader.choice(_RULES), "mode": reader.choice(_MODES)}
    fields |= {name: reader.number() for name in ("seed", "level", "dig_rows", "strength")}
    gravity, auto_lock = reader.switch(), reader.switch()
    fields["origin"], played_at = reader.choice(_ORIGINS), reader.number()
    gestures, end_time = reader.switch(), reader.number()
    cells, queue, hold = reader.text().replace(_EMPTY_CELL, EMPTY), reader.text(), reader.text()
    board = tuple(cells[at : at + WIDTH] for at in range(0, len(cells), WIDTH))

    setup, origin = game_of(fields, {})
    first, *rivals = setup.seats
    setup = setup._replace(
        seats=(first._replace(handling=read_handling(reader)), *rivals),
        board=board,
        queue=queue,
        hold=hold or None,
        gravity=gravity,
        auto_lock=auto_lock,
    )
    return Replay(setup.checked(), (), end_time, origin, played_at, gestures)


def reading_match(replay: Replay, reader: Reader, revision: int) -> Job[Replay]:
    """Gives a header its logs, from the words that follow it. Only a match needs this."""
    if len(replay.setup.seats) != 2:
        raise LookupError("a match that these versions could not hold")
    recording, stream, seat = Recording(replay.setup), LogReader(reader), 0
    words = count = 0
    contest, others_keys = recording.contest, [False] * len(KEYS)
    while reader.at < len(reader.digits):
        words += 1
        if reader.digits.startswith(_OTHER_SEAT, reader.at):
            reader.word()
            seat, stream.down, others_keys = 1 - seat, others_keys, stream.down
        else:
            for given in stream.read(1):
                check_limits(count := count + 1)
                yield from _playing_to(given.time, recording, replay)
                if _was_in_time(given, seat, recording, revision):
                    recording.apply(seat, given)
        if words % _SLICE_WORDS == 0:
            recording.take_events()
            yield contest.time / max(1, replay.end_time)
    yield from _playing_to(max(stream.time, replay.end_time), recording, replay)
    return replay._replace(logs=recording.replay().logs)


def _playing_to(time: int, recording: Recording, replay: Replay) -> Job[None]:
    contest = recording.contest
    if time > replay.end_time:
        raise LookupError("an input after the end")
    while contest.time + _SLICE_MS < time and not contest.is_over:
        recording.advance_to(contest.time + _SLICE_MS)
        recording.take_events()
        yield contest.time / replay.end_time
    recording.advance_to(time)
    check_limits(waiting_attacks=contest.most_attacks_waiting)


def _was_in_time(given: Input, seat: int, recording: Recording, revision: int) -> bool:
    """Whether the input still acted, under that revision, given how the round and the match stand."""
    contest = recording.contest
    if revision == _REVISIONS[0] and contest.losers and contest.is_in_play(seat):
        return given.handling is not None
    return not contest.is_over or contest.is_in_play(seat)
