"""A challenge as text, and back. docs/formats.md has the layout."""

from collections.abc import Iterator
from contextlib import contextmanager

from blockdrop.base.errors import PlayerError
from blockdrop.base.jobs import Job, finish, stage
from blockdrop.play.rankings import Outcome, Status
from blockdrop.play.setup import Setup
from blockdrop.replay.challenge import LONGEST_LINK, Challenge, of_replay
from blockdrop.replay.codec import link_to, read_header, reading_body, writing_body
from blockdrop.replay.digits import Reader, number
from blockdrop.replay.envelope import CHALLENGE, REPLAY, NewerVersionError, altered, newer, unwrap, wrap
from blockdrop.replay.header import write_header
from blockdrop.replay.replay import MAX_HOURS, MAX_PLAYED_AT, Replay
from blockdrop.replay.taps import read_taps

_CLAIM, _TAPS, _REPLAY = range(3)  # what follows the header
_STATUSES: tuple[Status, ...] = ("playing", "won", "lost")
_MOST_POINTS = 200
_RUN = 50  # characters between dashes. iOS has been seen to end a link within 200 that have no separator


def whole_link(challenge: Challenge, site_url: str = "") -> str | None:
    """With the game in it, if that fits. With no site, it is a code."""
    code = _whole(challenge)
    return _if_it_fits(code, site_url) if code else None


def pace_link(challenge: Challenge, site_url: str = "") -> str | None:
    """With the result and the pace alone. Only a game from a very long position doesn't fit."""
    return _if_it_fits(_claim(challenge), site_url)


def code_to_keep(challenge: Challenge) -> str:
    return _whole(challenge) or _claim(challenge)


def writing_file(challenge: Challenge) -> Job[str]:
    """With every input as it was given, if it has the game."""
    replay = challenge.replay
    code = _wrapped(_REPLAY, (yield from writing_body(replay))) if replay else _claim(challenge)
    return code + "\n"


def _if_it_fits(code: str, site_url: str) -> str | None:
    link = link_to(code, site_url, CHALLENGE)
    return link if len(link) <= LONGEST_LINK else None


def _whole(challenge: Challenge) -> str | None:
    if (replay := challenge.replay) is None:
        return None
    header = write_header(replay)
    if challenge.taps is None:
        return _wrapped(_REPLAY, header + challenge.words)
    return _wrapped(_TAPS, header + challenge.taps)


def _claim(challenge: Challenge) -> str:
    outcome, pace = challenge.outcome, challenge.pace
    numbers = [_STATUSES.index(outcome.status), outcome.score, len(pace)]
    for (time, progress), (time_before, progress_before) in zip(pace, [(0, 0), *pace], strict=False):
        numbers += [time - time_before, progress - progress_before]
    return _wrapped(
        _CLAIM, write_header(Replay(challenge.setup, (), outcome.time_ms)) + "".join(map(number, numbers))
    )


def _wrapped(form: int, digits: str) -> str:
    body = number(form) + digits
    return wrap(CHALLENGE, "-".join([body[at : at + _RUN] for at in range(0, len(body), _RUN)]))


def reading(data: bytes | str) -> Job[Challenge]:
    """From a file, a link, a code, or a message with one of those in it. Any game in it is played again."""
    form, digits = yield from stage(_unwrapped(data), 0, 0.05)
    with _as_a_challenge():
        reader = Reader(digits)
        replay = read_header(reader)
        if (
            replay.setup.is_between_people
            or not replay.setup.can_be_raced
            or replay.end_time > MAX_HOURS * 3_600_000
            or replay.played_at > MAX_PLAYED_AT
        ):
            raise altered(CHALLENGE)
        if form == _CLAIM:
            return _read_claim(replay, reader)
        if form == _TAPS:
            replay = _with_taps(replay, digits[reader.at :])
        else:
            replay = yield from stage(reading_body(digits), 0.05, 0.2)
    return (yield from stage(of_replay(replay), 0.2, 1))


def setup_in(code: str) -> Setup:
    """Without playing the game."""
    _form, digits = finish(_unwrapped(code))
    with _as_a_challenge():
        return read_header(Reader(digits)).setup


def _unwrapped(data: bytes | str) -> Job[tuple[int, str]]:
    dashed = yield from unwrap(CHALLENGE, data)
    reader = Reader("".join([dashed[at : at + _RUN] for at in range(0, len(dashed), _RUN + 1)]))
    with _as_a_challenge():
        if (form := reader.number()) > _REPLAY:
            raise newer()
    return form, reader.digits[reader.at :]


@contextmanager
def _as_a_challenge() -> Iterator[None]:
    """The parts that it shares with a replay would otherwise speak of one. A limit keeps its own words."""
    try:
        yield
    except NewerVersionError:
        raise newer(CHALLENGE) from None
    except (LookupError, ValueError) as error:
        if isinstance(error, PlayerError) and error.text != REPLAY.altered:
            raise
        raise altered(CHALLENGE) from None


def _read_claim(header: Replay, reader: Reader) -> Challenge:
    status, score, count = reader.choice(_STATUSES), reader.number(), reader.number()
    time = progress = 0
    pace = []
    for _point in range(min(count, _MOST_POINTS)):
        time, progress = time + reader.number(), progress + reader.number()
        pace.append((time, progress))
    if count > _MOST_POINTS or time > header.end_time or reader.at < len(reader.digits):
        raise altered(CHALLENGE)
    return Challenge(header.setup, Outcome(status, header.end_time, score, progress, time), pace)


def _with_taps(header: Replay, taps: str) -> Replay:
    if len(taps) > LONGEST_LINK or header.setup.is_match:
        raise altered(CHALLENGE)
    inputs = read_taps(taps)
    if inputs and inputs[-1].time > header.end_time:
        raise altered(CHALLENGE)
    return header._replace(logs=(inputs,))
