"""Re-playing and saving, in CPython: speed against real time, and how each cost grows with the game.

Times are the processor's, so other work on the machine disturbs them little.
"""

import statistics
import time
from collections.abc import Callable
from functools import partial

from blockdrop.base.jobs import Job, finish
from blockdrop.bot.player import play
from blockdrop.modes.endless import Endless
from blockdrop.play.seats import bot
from blockdrop.play.setup import Setup
from blockdrop.replay.challenge import of_replay
from blockdrop.replay.challenge_codec import pace_link, whole_link
from blockdrop.replay.codec import decode, decoding, encode, encoding
from blockdrop.replay.playback import Playback, load
from blockdrop.replay.recording import Recording
from blockdrop.replay.replay import Replay
from blockdrop.saves.autosave import Autosaves
from blockdrop.saves.notices import Notices
from blockdrop.saves.small_store import SmallStore
from blockdrop.saves.store import MemoryStore
from tools.bench._targets import require
from tools.paths import ROOT

GOLDEN = ROOT / "tests/fixtures/replays"
ROUNDS = 5
LONG_PIECES = 1500
STRENGTH = 3
LEAST_SPEED = 500  # times real time
MOST_GROWTH = 13  # in cost, for ten times the length
SITE = "https://example.github.io/block-drop/"


def once_ms(work: Callable[[], object]) -> float:
    start = time.process_time()
    work()
    return (time.process_time() - start) * 1000


def median_ms(work: Callable[[], object]) -> float:
    return statistics.median(once_ms(work) for _ in range(ROUNDS))


def replay(data: bytes) -> Playback:
    """From the file's bytes to a playback that is ready to seek."""
    return finish(load(decode(data)))


def slices_ms(job: Job[object]) -> list[float]:
    times, start = [], time.process_time()
    for _ in job:
        times.append((time.process_time() - start) * 1000)
        start = time.process_time()
    return [*times, (time.process_time() - start) * 1000]


def report_golden() -> bool:
    files = [file.read_bytes() for file in sorted(GOLDEN.glob("*.blockdrop"))]
    speeds = [decode(data).end_time / median_ms(partial(replay, data)) for data in files]
    print(f"Golden replays: median {statistics.median(speeds):,.0f}x real time, slowest {min(speeds):,.0f}x")
    return statistics.median(speeds) >= LEAST_SPEED


def report_growth(long: Replay) -> bool:
    end = long.end_time // 10
    short = long._replace(logs=(tuple(each for each in long.logs[0] if each.time <= end),), end_time=end)
    short_data, long_data = encode(short), encode(long)
    # In turn, and for as long each, as a shared processor's speed drifts.
    rounds = [
        (once_ms(lambda: replay(long_data)), once_ms(lambda: [replay(short_data) for _ in range(10)]) / 10)
        for _ in range(ROUNDS)
    ]
    speed = long.end_time / statistics.median(long_ms for long_ms, _ in rounds)
    growth = statistics.median(long_ms / short_ms for long_ms, short_ms in rounds)
    print(f"A game of {long.end_time / 60_000:.1f} minutes and {len(long.logs[0]):,} inputs:")
    print(f"  {speed:,.0f}x real time; {growth:.1f}x its first tenth's cost")
    playback = finish(load(long))
    seeks = [once_ms(partial(playback.seek, at)) for at in range(long.end_time, 0, -long.end_time // 300)]
    print(f"  a seek: median {statistics.median(seeks):.2f} ms, slowest {max(seeks):.2f} ms")
    jobs: dict[str, Job[object]] = {
        "encoding": encoding(long),
        "decoding": decoding(encode(long)),
        "loading": load(long),
    }
    for name, job in jobs.items():
        slices = slices_ms(job)
        print(f"  a slice of {name}: median {statistics.median(slices):.2f} ms, slowest {max(slices):.2f} ms")
    return speed >= LEAST_SPEED and growth <= MOST_GROWTH


def report_autosave(long: Replay) -> None:
    autosaves = Autosaves(SmallStore(MemoryStore(), Notices()))
    recording, timings = Recording(long.setup), []
    for given in long.logs[0]:
        recording.apply(0, given)
        if (given.kind, given.action) == ("press", "hard_drop"):
            timings.append(once_ms(lambda: autosaves.save(recording)))
    first, last = statistics.median(timings[:100]), statistics.median(timings[-100:])
    print(f"  an autosave: {first:.3f} ms at the start, {last / first:.1f}x that at the end")


def report_links() -> None:
    for file in sorted((ROOT / "tests/fixtures/replays").glob("*-sprint.blockdrop")):
        challenge = finish(of_replay(decode(file.read_bytes()))).signed("Alexandra", "0123456789abc")
        whole, claim = (len(link(challenge, SITE) or "") for link in (whole_link, pace_link))
        print(f"{file.stem} as a challenge link: {whole:,} characters, or {claim} with its pace alone")


def main() -> None:
    met = report_golden()
    setup = Setup("modern", Endless(), seed=1, gravity=False).seated(bot(STRENGTH))
    long = play(setup, max_pieces=LONG_PIECES).replay()
    met &= report_growth(long)
    report_autosave(long)
    report_links()
    require(met)


if __name__ == "__main__":
    main()
