"""A room whose other members cost the machine little, though what they send to a page is all real.

They run the protocol in CPython, and press scripted keys. One bare page holds the game's own transport for
each, which carries all that goes through the relay or to the measured page. Only their direct packets to
each other take a short cut.
"""

import json
import secrets
import threading
import time
from collections import deque
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from playwright.sync_api import Browser
from websockets.exceptions import ConnectionClosed
from websockets.sync.server import ServerConnection, serve

from blockdrop.online.invitation import Invitation, new_code
from blockdrop.online.packets import Card
from blockdrop.online.room import Room
from blockdrop.online.state import Options
from blockdrop.play.inputs import Input
from tests.support.nostr import sign_checkpoints
from tests.support.servers import LOOPBACK
from tools.bench._rivals import SEED, write_script
from tools.browser import FOR_WEBRTC
from tools.instruments import instruments
from tools.page.assemble import bundle
from tools.paths import WEB

TAP_MS = 200  # a press and a release, so ten key events a second
_HELD_MS = 45
_STAGGER_MS = 27  # between one member's keys and the next's
_STEP_S = 1 / 60
_CARRY = """async ([address, count, transportScript, workerScript, delayMs]) => {
  links.delayMs = delayMs;
  const module = new Blob([transportScript], { type: "text/javascript" });
  const { createTransport } = await import(URL.createObjectURL(module));
  const socket = new WebSocket(address);
  const transports = [...Array(count).keys()].map((number) =>
    createTransport((_, news) => socket.send(`[${number},${news}]`), workerScript));
  socket.onmessage = ({ data }) => {
    const [number, name, ...values] = JSON.parse(data);
    transports[number][name](...values);
  };
}"""


def _now() -> int:
    return int(1000 * time.monotonic())


class Member:
    """It is its own room's `Wire`. The first is the host, and is the last to be ready."""

    def __init__(self, number: int, socket: ServerConnection, fellows: dict[str, "Member"]) -> None:
        self._number, self._socket, self._fellows = number, socket, fellows
        self.news: list[list[Any]] = []
        self.room: Room | None = None
        self._id = self._secret = ""
        self._keys: deque[Input] = deque()

    def tell(self, name: str, *values: object) -> None:
        self._socket.send(json.dumps([self._number, name, *values]))

    def room_publish(self, text: str, via: Sequence[str]) -> None:
        self.tell("publish", text, via)

    def room_send(self, peers: Sequence[str], text: str) -> None:
        text = sign_checkpoints(text, self._secret)
        for peer in self._fellows.keys() & peers:
            self._fellows[peer].news += [["link", self._id, True], ["heard", self._id, text, True]]
        self.tell("send", [peer for peer in peers if peer not in self._fellows], text)

    def room_dial(self, peer: str, call: int) -> None:
        if peer in self._fellows:
            self.news.append(["link", peer, True])
        else:
            self.tell("dial", peer, call)

    def room_answer(self, peer: str, call: int, offer: str) -> None:
        self.tell("answer", peer, call, offer)

    def room_accept(self, peer: str, call: int, answer: str) -> None:
        self.tell("accept", peer, call, answer)

    def room_hang_up(self, peer: str) -> None:
        self.tell("hangUp", peer)

    def enter(self, id: str, secret: str, options: Options, actions: list[str]) -> None:
        self._id, self._secret, self._fellows[id] = id, secret, self
        card = Card(f"Rival {self._number + 1}")
        self.room = Room(id, card, self, _now(), lambda: SEED, time.time)
        if self._number == 0:
            self.room.create(options)
        for beat, action in enumerate(actions):
            due = beat * TAP_MS + self._number * _STAGGER_MS
            self._keys += [Input(due, "press", action), Input(due + _HELD_MS, "release", action)]

    def step(self, members: int) -> None:
        if (room := self.room) is None:
            return
        news, self.news = self.news, []
        for kind, *values in news:
            room.take_news(kind, values, _now())
        if not (room.following or room.is_ready) and len(room.roster()) == members:
            room.set_ready(True)
        room.advance(_now())
        if room.following and (seat := room.following.own_seat) is not None:
            game = room.following.game
            while self._keys and self._keys[0].time < game.contest.time:
                game.apply(seat, self._keys.popleft()._replace(time=game.contest.time))
            game.take_events()
        room.flush()


@contextmanager
def room_of_rivals(
    browser: Browser, relay: str, count: int, options: Options, delay_ms: int = 0, pages: int = 1
) -> Iterator[str]:
    """Gives the invitation. The match starts when so many pages have come, and are ready."""
    invitation, script = Invitation(new_code(lambda: secrets.token_hex(5)), (relay,)), write_script()

    def run(socket: ServerConnection) -> None:
        fellows: dict[str, Member] = {}
        members = [Member(number, socket, fellows) for number in range(count)]
        with suppress(ConnectionClosed):
            for member in members:
                member.tell("open", invitation.code, invitation.relays, [], "")
            while True:
                with suppress(TimeoutError):
                    while True:
                        number, news = json.loads(socket.recv(0))
                        members[number].news += news
                        if news and news[0][0] == "opened":
                            _opened, id, secret = news[0]
                            members[number].enter(id, secret, options, script.warm_up + script.measured)
                for member in members:
                    member.step(count + pages)
                time.sleep(_STEP_S)

    with (
        serve(run, LOOPBACK, 0, compression=None) as server,
        TemporaryDirectory() as folder,
        browser.new_context(permissions=FOR_WEBRTC) as context,
    ):
        threading.Thread(target=server.serve_forever, daemon=True).start()
        (blank := Path(folder, "index.html")).touch()
        context.add_init_script(instruments("links"))
        page = context.new_page()
        page.goto(blank.as_uri())
        address = f"ws://{LOOPBACK}:{server.socket.getsockname()[1]}"
        page.evaluate(_CARRY, [address, count, *_transport(), delay_ms])
        yield invitation.fragment


@cache
def _transport() -> tuple[str, str]:
    return bundle(WEB / "js/online/main.js", has_exports=True), bundle(WEB / "js/online/worker/main.js")
