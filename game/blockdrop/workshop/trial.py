"""A bot's trial: the same ten games each time, so that two versions of it can be compared."""

from time import perf_counter
from typing import NamedTuple

from blockdrop.base.jobs import Job
from blockdrop.bot.bout import Bout
from blockdrop.bot.guest import Guest, GuestPlayer
from blockdrop.bot.hands import STRIDE_MS, think_and_advance
from blockdrop.bot.mind import Mind, Turn
from blockdrop.bot.pace import USUAL_PPS, at_rate
from blockdrop.bot.position import Move
from blockdrop.guests.wire import read_answer, rubbish
from blockdrop.modes import BOT_ALONE
from blockdrop.play.seats import guest
from blockdrop.play.setup import Setup
from blockdrop.replay.recording import Recording
from blockdrop.replay.summary import LARGEST

RULES = "modern"
SEEDS = range(1, 11)
PIECES_ALONE = 300


class Score(NamedTuple):
    """The figures of one game. A bot that plays alone wins by surviving."""

    won: int
    lost: int
    pieces: int
    lines: int
    attack: int
    thinking_us: int


def alone(bot: Guest, seed: int) -> Recording:
    recording = Recording(Setup(RULES, BOT_ALONE(), seed).seated(guest(bot.name)), origin="bot")
    recording.seat(GuestPlayer(0, bot.mind, at_rate(USUAL_PPS)))
    return recording


def play_for_a_score(mind: Mind, seed: int, strength: int | None) -> Job[Score]:
    """Plays one game against that strength, or alone if it is None."""
    seconds = 0.0

    def timed(turn: Turn) -> Job[list[Move]]:
        nonlocal seconds
        began = perf_counter()
        moves = yield from mind(turn)
        seconds += perf_counter() - began
        return moves

    bot = Guest("", timed)
    recording, won, lost = yield from (_fight(bot, strength, seed) if strength else _last(bot, seed))
    tally = recording.tally
    return Score(int(won), int(lost), tally.pieces, tally.lines, tally.attack, round(seconds * 1e6))


def _last(bot: Guest, seed: int) -> Job[tuple[Recording, bool, bool]]:
    recording = alone(bot, seed)
    contest = recording.contest
    while contest.status == "playing" and recording.tally.pieces < PIECES_ALONE:
        think_and_advance(recording, contest.time + STRIDE_MS)
        recording.take_events()
        yield recording.tally.pieces / PIECES_ALONE
    return recording, contest.status != "lost", contest.status == "lost"


def _fight(bot: Guest, strength: int, seed: int) -> Job[tuple[Recording, bool, bool]]:
    bout = Bout((bot, strength), RULES, seed)
    while not bout.is_over:
        bout.stride()
        yield sum(bout.rounds) / 3
    if bout.forfeit:
        raise bout.forfeit
    return bout.recording, bout.winner == 0, bout.winner == 1


def read_score(text: str) -> Score:
    figures = read_answer(text)
    is_a_row = isinstance(figures, list) and len(figures) == len(Score._fields)
    if not (is_a_row and all(type(each) is int and 0 <= each < LARGEST for each in figures)):
        raise rubbish(text)
    return Score(*figures)
