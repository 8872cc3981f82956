"""A replay as text, and back. A `.blockdrop` file is that text and a line break; docs/formats.md has more.

Whatever decodes is safe to hand to the engine, and is within the limits of a replay.
"""

from blockdrop.base.jobs import Job, finish, stage
from blockdrop.play.inputs import Input, Log
from blockdrop.replay import header, old_versions
from blockdrop.replay.digits import Reader
from blockdrop.replay.envelope import REPLAY, Kind, NewerVersionError, altered, newer, unwrap, wrap
from blockdrop.replay.logs import NEXT_SEAT, LogReader, LogWriter, logs_in
from blockdrop.replay.replay import MAX_PLAYED_AT, Replay, TooLongError, check_limits

FILE_ENDING = ".blockdrop"

_SLICE = 1000  # inputs or words


def encode(replay: Replay) -> bytes:
    return finish(encoding(replay))


def decode(data: bytes | str) -> Replay:
    return finish(decoding(data))


def encoding(replay: Replay) -> Job[bytes]:
    code = yield from writing_code(replay)
    return f"{code}\n".encode()


def writing_code(replay: Replay) -> Job[str]:
    """The text alone, as it goes into a link or into storage."""
    return wrap(REPLAY, (yield from writing_body(replay)))


def writing_body(replay: Replay) -> Job[str]:
    check_limits(sum(map(len, replay.logs)), replay.end_time)
    body = header.write_header(replay) + (yield from writing_logs(replay))
    check_limits(characters=len(body))
    return body


def writing_logs(replay: Replay) -> Job[str]:
    pieces = []
    for seat, log in enumerate(replay.logs):
        writer, parts = LogWriter(), []
        for start in range(0, len(log), _SLICE):
            parts.append(writer.write(log[start : start + _SLICE]))
            yield (seat + start / len(log)) / len(replay.logs)
        if writer.time > replay.end_time:
            raise ValueError("A replay can't end before its last input.")
        pieces.append("".join(parts))
    return NEXT_SEAT.join(pieces)


def link_to(code: str, site_url: str, kind: Kind = REPLAY) -> str:
    """Without a web address to link to, this is the code alone: a `file:` link opens for nobody else."""
    if not site_url.lower().startswith(("https://", "http://")):
        return code
    return f"{site_url.partition('#')[0]}#{kind.name}={code}"


def decoding(data: bytes | str) -> Job[Replay]:
    """From a file's bytes, a link, a code, or a message with one of those in it."""
    body = yield from stage(unwrap(REPLAY, data), 0, 0.05)
    return (yield from stage(reading_body(body), 0.05, 1))


def read_header(reader: Reader) -> Replay:
    """Of any version: a replay with no logs yet. Raises LookupError or ValueError if it makes no sense."""
    return _read_header(reader)[0]


def _read_header(reader: Reader) -> tuple[Replay, int | None]:
    """With the revision of the rules, if it is of an old version."""
    if (opening := reader.number()) > REPLAY.version:
        raise newer(REPLAY)
    if opening < REPLAY.version:
        return old_versions.read_header(reader, opening)
    return header.read_rest(header.read_description(reader), reader), None


def reading_body(body: str) -> Job[Replay]:
    check_limits(characters=len(body))
    reader = Reader(body)
    try:
        replay, old_revision = _read_header(reader)
        check_limits(time=replay.end_time)
        if replay.played_at > MAX_PLAYED_AT:
            raise LookupError("a date that no game has")
        if old_revision and replay.setup.is_match:
            return (yield from old_versions.reading_match(replay, reader, old_revision))
        return replay._replace(logs=(yield from _reading_logs(replay, body[reader.at :])))
    except (NewerVersionError, TooLongError):
        raise
    except (LookupError, ValueError):
        raise altered(REPLAY) from None


def _reading_logs(replay: Replay, pieces: str) -> Job[tuple[Log, ...]]:
    seats, logs = len(replay.setup.seats), list[Log]()
    for seat, words in enumerate(logs_in(pieces, seats)):
        reader, log = Reader(words), list[Input]()
        stream = LogReader(reader, replay.setup.rivals_of(seat), has_script=bool(replay.setup.script))
        while reader.at < len(words):
            log += stream.read(_SLICE)
            if stream.time > replay.end_time:
                raise LookupError("an input after the end")
            check_limits(len(log) + sum(map(len, logs)))
            yield (seat + reader.at / len(words)) / seats
        logs.append(tuple(log))
    return tuple(logs)


def goes_on_from(later: str, earlier: str) -> bool:
    """Whether one replay's body is the same game as another's, played at least as far."""
    readers = Reader(later), Reader(earlier)
    try:
        (last, last_is_old), (first, first_is_old) = map(_read_header, readers)
        if (last.setup, last.played_at) != (first.setup, first.played_at) or last.end_time < first.end_time:
            return False
        # An old match has no log for each seat, so it must be given them to be compared with a new one.
        if last.setup.is_match and bool(last_is_old) != bool(first_is_old):
            pieces = [finish(writing_logs(finish(reading_body(body)))) for body in (later, earlier)]
        else:
            pieces = [reader.digits[reader.at :] for reader in readers]
    except (LookupError, ValueError):
        return False
    return all(map(str.startswith, *[logs_in(each, len(last.setup.seats)) for each in pieces]))
