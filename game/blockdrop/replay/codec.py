"""A replay as text, and back. A `.blockdrop` file is that text and a line break; docs/formats.md has more.

Whatever decodes is safe to hand to the engine, and is within the limits here.
"""

from blockdrop.base.errors import PlayerError
from blockdrop.base.jobs import Job, finish, stage
from blockdrop.play.inputs import Input
from blockdrop.replay.digits import Reader
from blockdrop.replay.envelope import REPLAY, Kind, NewerVersionError, altered, unwrap, wrap
from blockdrop.replay.header import read_header, write_header
from blockdrop.replay.replay import MAX_INPUTS, MAX_PLAYED_AT, Replay
from blockdrop.replay.stream import InputReader, InputWriter
from blockdrop.text import _

FILE_ENDING = ".blockdrop"
MAX_HOURS = 24
MAX_BODY = 5_000_000  # characters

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
    inputs, writer = replay.inputs, InputWriter()
    _check_limits(len(inputs), replay.end_time)
    parts = [write_header(replay)]
    for start in range(0, len(inputs), _SLICE):
        parts.append(writer.write(inputs[start : start + _SLICE]))
        yield start / len(inputs)
    if writer.time > replay.end_time:
        raise ValueError("A replay can't end before its last input.")
    body = "".join(parts)
    _check_limits(characters=len(body))
    return body


def link_to(code: str, site_url: str, kind: Kind = REPLAY) -> str:
    """Without a web address to link to, this is the code alone: a `file:` link opens for nobody else."""
    if not site_url.lower().startswith(("https://", "http://")):
        return code
    return f"{site_url.partition('#')[0]}#{kind.name}={code}"


def decoding(data: bytes | str) -> Job[Replay]:
    """From a file's bytes, a link, a code, or a message with one of those in it."""
    body = yield from stage(unwrap(REPLAY, data), 0, 0.05)
    return (yield from stage(reading_body(body), 0.05, 1))


def reading_body(body: str) -> Job[Replay]:
    _check_limits(characters=len(body))
    reader = Reader(body)
    try:
        replay = read_header(reader)
    except NewerVersionError:
        raise
    except (LookupError, ValueError):
        raise altered(REPLAY) from None
    _check_limits(time=replay.end_time)
    stream = InputReader(reader, seats=len(replay.setup.seats))
    inputs: list[Input] = []
    while reader.at < len(body) and stream.time <= replay.end_time:
        try:
            inputs += stream.read(_SLICE)
        except (LookupError, ValueError):
            raise altered(REPLAY) from None
        _check_limits(len(inputs))
        yield reader.at / len(body)
    if stream.time > replay.end_time or replay.played_at > MAX_PLAYED_AT:
        raise altered(REPLAY)
    return replay._replace(inputs=tuple(inputs))


def _check_limits(inputs: int = 0, time: int = 0, characters: int = 0) -> None:
    if inputs > MAX_INPUTS:
        raise PlayerError(_("This replay is too long: the limit is {most} inputs.", most=MAX_INPUTS))
    if time > MAX_HOURS * 3_600_000:
        raise PlayerError(_("This replay is too long: the limit is {most} hours.", most=MAX_HOURS))
    if characters > MAX_BODY:
        raise PlayerError(_("This replay is too long: the limit is {most} characters.", most=MAX_BODY))
