"""Rooms, in real browsers and through a real relay on loopback. Name parts as arguments to run only those."""

import json
import mmap
import sys
import time
from collections import Counter
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from itertools import product
from pathlib import Path
from statistics import median
from typing import Any

from playwright.sync_api import Browser, Page, WebSocket

from blockdrop.online.state import Options
from tests.support.nostr import Device
from tests.support.servers import Classroom, Relay
from tools.bench import _playing as playing
from tools.bench import _rivals as rivals
from tools.bench import phone
from tools.bench._room import TAP_MS, room_of_rivals
from tools.bench._targets import require
from tools.browser import FOR_WEBRTC
from tools.instruments import instruments
from tools.paths import built_site

JOINS, LONGEST_JOIN_MS = 3, 3000
DELAYS_MS, MOST_ADDED_MS = (0, 100), 50
LONG_DELAY_MS = 200
ROUNDS = 2
MOST_POINTS_MORE = 1  # than tetr.js
MOST_EVENTS_A_SECOND = 2
SECONDS = 12
ROOMS, ROOM_SIZE, EVENT_CHARACTERS = 5, 6, 1000

FIGHT, FREE_FOR_ALL = Options("versus", "modern"), Options("battle", "modern")
_UNTIL = """async () => {{
  for (const end = performance.now() + 60000; performance.now() < end; ) {{
    const {{ room }} = blockdrop.state();
    if (room && {}) return performance.now();
    await new Promise((go) => setTimeout(go, 10));
  }}
  throw new Error(JSON.stringify(blockdrop.state().room));
}}"""


@contextmanager
def at_the_door(browser: Browser, link: str, script: str = "", **options: Any) -> Iterator[Page]:
    file, script = built_site() / "index.html", instruments("links") + script
    with rivals.ours_ready(browser, file, script, offline=False, permissions=FOR_WEBRTC, **options) as page:
        page.evaluate("(link) => { location.hash = link; }", link)
        playing.wait_for(page, "online")
        yield page


def until(page: Page, condition: str) -> float:
    """The page's time when a condition on `room` is first seen to hold."""
    return float(page.evaluate(_UNTIL.format(condition)))


def until_met(page: Page, members: int, links: int) -> float:
    until(page, f"room.phase === 'in' && room.members.length === {members}")
    return until(page, f"room.members.filter((each) => each.is_direct).length === {links}")


def create(host: Page) -> str:
    host.click("#create-room")
    until_met(host, 1, 0)
    return str(playing.state(host)["room"]["invitation"])


def join_and_start(page: Page, members: int, links: int) -> None:
    page.click("#join")
    until_met(page, members, links)
    page.click("#ready")
    playing.wait_for(page, "playing")


def check_in_play(page: Page, links: int) -> None:
    """So that a figure is never of a room that had fallen apart."""
    seen = playing.state(page)
    direct = sum(each["is_direct"] for each in seen["room"]["members"])
    moving = [each["status"] == "playing" and each["pieces"] > 5 for each in seen["opponents"]]
    if (seen["screen"], direct) != ("playing", links) or not all(moving):
        raise SystemExit(f"the room ended on {seen['screen']!r}, with {direct} links; wells moving: {moving}")


def joining(browser: Browser, relay: str) -> bool:
    times = []
    for _ in range(JOINS):
        with (
            at_the_door(browser, f"room=new&relay={relay}") as host,
            at_the_door(browser, create(host)) as guest,
        ):
            guest.evaluate("addEventListener('click', (event) => { window.began = event.timeStamp; }, true)")
            guest.click("#join")
            ends = until(guest, "room.phase === 'in'"), until_met(guest, 2, 1)
            times.append([end - guest.evaluate("began") for end in ends])
    inside, linked = zip(*times, strict=True)
    print(f"From Join to being in the room: median {median(inside):.0f} ms, longest {max(inside):.0f} ms")
    print(f"  To a direct link: median {median(linked):.0f} ms, longest {max(linked):.0f} ms")
    return bool(max(inside) <= LONGEST_JOIN_MS)


def key_to_rival(browser: Browser, relay: str) -> bool:
    added = []
    for members, delay_ms in product((2, 8), DELAYS_MS):
        script = instruments("rival") + f"links.delayMs = {delay_ms};"
        with _two_pages_in_play(browser, relay, members, delay_ms, script) as (sender, hearer):
            sender.wait_for_timeout(500)
            keys, shown = sender.evaluate_handle("watchKeys()"), hearer.evaluate_handle("watchRival()")
            rivals.type_in(sender, (["left"] * 3 + ["right"] * 3) * 16)
            sender.wait_for_timeout(500)
            waits = _waits(keys.json_value(), shown.json_value(), delay_ms)
        middle, slow = median(waits), playing.percentile(waits, 0.95)
        print(f"From a key to the rival's screen, in a match of {members} at {delay_ms} ms of delay", end="")
        print(f": median {middle:.0f} ms, 95% within {slow:.0f} ms, of {len(waits)} keys")
        added.append(middle - delay_ms)
    return max(added) <= MOST_ADDED_MS


@contextmanager
def _two_pages_in_play(
    browser: Browser, relay: str, members: int, delay_ms: int, script: str
) -> Iterator[tuple[Page, Page]]:
    """They have the last two seats."""
    with ExitStack() as stack:
        if members == 2:
            first = stack.enter_context(at_the_door(browser, f"room=new&relay={relay}", script))
            invitation = create(first)
        else:
            others = room_of_rivals(browser, relay, members - 2, FREE_FOR_ALL, delay_ms, pages=2)
            invitation = stack.enter_context(others)
            first = stack.enter_context(at_the_door(browser, invitation, script))
            first.click("#join")
            until_met(first, members - 1, members - 2)
        second = stack.enter_context(at_the_door(browser, invitation, script))
        first.click("#ready")
        join_and_start(second, members, members - 1)
        playing.wait_for(first, "playing")
        yield first, second


def _waits(keys: list[list[float]], shown: list[list[float]], delay_ms: int) -> list[float]:
    """A move that no frame showed counts until its column is next shown, which is long."""
    return [
        min([at for at, drawn in shown if drawn == column and at > pressed + delay_ms], default=float("inf"))
        - pressed
        for pressed, column in keys
    ]


def next_frame(browser: Browser, relay: str) -> bool:
    script = instruments("next_frame") + f"links.delayMs = {LONG_DELAY_MS};"
    with (
        room_of_rivals(browser, relay, 1, FIGHT, LONG_DELAY_MS) as invitation,
        at_the_door(browser, invitation, script) as page,
    ):
        join_and_start(page, 2, 1)
        watched = page.evaluate_handle("watchPresses()")
        _play_for(page, playing.TAP_MS)
        check_in_play(page, 1)
        presses = watched.json_value()
    drawn = sum(bool(press["drawn"]) for press in presses)
    print(f"At {LONG_DELAY_MS} ms of delay: {drawn} of {len(presses)} presses drawn in the very next frame")
    return drawn == len(presses) > 0


def _play_for(page: Page, tap_ms: int) -> None:
    """With real key events. It waits through the page, so that Playwright goes on reporting."""
    due = time.monotonic()
    deadline = due + SECONDS
    while time.monotonic() < deadline:
        seen = playing.state(page)
        for action in playing.choose_taps(seen, "modern", tap_ms) if seen["piece"] else [""]:
            if action:
                playing.press_key(page, action)
            due = max(due + tap_ms / 1000, time.monotonic())
            page.wait_for_timeout(max(0, 1000 * (due - time.monotonic())))


def late_frames(browser: Browser, relay: str) -> bool:
    script = rivals.write_script()

    def ours() -> list[float]:
        with (
            room_of_rivals(browser, relay, 7, FREE_FOR_ALL) as invitation,
            at_the_door(browser, invitation, **phone.PHONE) as page,
        ):
            join_and_start(page, 8, 7)
            gaps = phone.frame_gaps(page, script)
            check_in_play(page, 7)
            return gaps

    games = {"tetr.js": lambda: phone.theirs(script, browser), "A room of eight": ours}
    rounds = [{name: play() for name, play in games.items()} for _ in range(ROUNDS)]
    theirs, own = (phone.late_points(name, rounds) for name in games)
    return own <= theirs + MOST_POINTS_MORE


def traffic(browser: Browser, relay: str) -> bool:
    peaks = []
    for title, count, is_relay_only in (
        ("A fight on a direct link", 1, False),
        ("A fight by the relay", 1, True),
        ("A room of eight by the relay", 7, True),
    ):
        with (
            room_of_rivals(browser, relay, count, FIGHT if count == 1 else FREE_FOR_ALL) as invitation,
            at_the_door(browser, invitation) as page,
        ):
            meter, links = _Meter(page), 0 if is_relay_only else count
            if is_relay_only:
                page.click("#relay-only")
            join_and_start(page, count + 1, links)
            began, (events, sent, received) = time.monotonic(), meter.totals()
            _play_for(page, TAP_MS)
            seconds, totals = time.monotonic() - began, meter.totals()
            check_in_play(page, links)
        events, sent, received = totals[0] - events, totals[1] - sent, totals[2] - received
        peaks.append(meter.most_in_a_second())
        print(f"{title}: {events / seconds:.2f} events a second, and at most {peaks[-1]} in any", end="")
        print(f"; {sent / seconds:,.0f} bytes a second up, and {received / seconds:,.0f} down")
    return max(peaks) <= MOST_EVENTS_A_SECOND


class _Meter:
    """Counts a page's WebSocket messages, before any compression."""

    def __init__(self, page: Page) -> None:
        self._events = Counter[int]()  # by the second that each is stamped with
        self._sent = self._received = 0
        page.on("websocket", self._watch)

    def _watch(self, socket: WebSocket) -> None:
        socket.on("framesent", self._note_sent)
        socket.on("framereceived", self._note_received)

    def _note_sent(self, text: str | bytes) -> None:
        self._sent += len(text)
        if (message := json.loads(text))[0] == "EVENT":
            self._events[message[1]["created_at"]] += 1

    def _note_received(self, text: str | bytes) -> None:
        self._received += len(text)

    def totals(self) -> tuple[int, int, int]:
        return self._events.total(), self._sent, self._received

    def most_in_a_second(self) -> int:
        return max(self._events.values())


def classroom(_browser: Browser, _relay: str) -> bool:
    count, events = ROOMS * ROOM_SIZE, SECONDS * MOST_EVENTS_A_SECOND

    def talk(number: int, device: Device) -> list[float]:
        waits = []
        for turn in range(events):
            time.sleep(max(0, began + (turn + number / count) / MOST_EVENTS_A_SECOND - time.monotonic()))
            text, sent_at = f"{number} {turn}".ljust(EVENT_CHARACTERS), time.monotonic()
            device.publish(text)
            while device.hear() != text:
                heard[number] += 1
            waits.append(1000 * (time.monotonic() - sent_at))
        for _ in range(heard[number], (ROOM_SIZE - 1) * events):
            device.hear()  # it fails if one was lost
        return waits

    with Classroom(built_site()) as server, ExitStack() as stack, ThreadPoolExecutor(count) as pool:
        devices = [stack.enter_context(Device(server.url, str(each % ROOMS))) for each in range(count)]
        heard, began, (used, _) = [0] * count, time.monotonic(), _usage(server.process.pid)
        waits = [wait for each in pool.map(talk, range(count), devices) for wait in each]
        used_by_now, megabytes = _usage(server.process.pid)
    middle, slow = median(waits), playing.percentile(waits, 0.99)
    print(
        f"`serve --relay`, with {count} devices in {ROOMS} rooms: all {len(waits)} events reached their rooms"
    )
    print(f"  Back at the sender: median {middle:.1f} ms, 99% within {slow:.1f} ms", end="")
    print(f"; {(used_by_now - used) / SECONDS:.0%} of a core, and {megabytes:.0f} MB")
    return True


def _usage(process: int) -> tuple[float, float]:
    """Its processor time in seconds, and its resident megabytes, from Linux."""
    fields = Path(f"/proc/{process}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / 100, int(fields[21]) * mmap.PAGESIZE / 1e6


PARTS: list[Callable[[Browser, str], bool]] = [
    joining,
    key_to_rival,
    next_frame,
    late_frames,
    traffic,
    classroom,
]


def main() -> None:
    parts = {part.__name__: part for part in PARTS}
    if unknown := set(sys.argv[1:]) - parts.keys():
        raise SystemExit(f"there is no part {min(unknown)!r}: choose from {', '.join(parts)}")
    with Relay() as relay, playing.chromium() as browser:
        met = [parts[name](browser, relay.url) for name in sys.argv[1:] or parts]
    require(all(met))


if __name__ == "__main__":
    main()
