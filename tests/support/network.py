"""A simulated network for rooms: relays and direct links that delay, lose, copy and reorder, from a seed.

A `Device` is the protocol alone. An `OnlineVisit` is the whole app, with a `Port` in place of its transport.
"""

import hashlib
import heapq
import json
import random
from itertools import count
from typing import NamedTuple

from blockdrop.online.packets import UNSIGNED, Card
from blockdrop.online.reloading import Snapshots, restore
from blockdrop.online.room import Room
from blockdrop.online.state import Options
from tests.support.visit import FRAME_MS, NOON, Visit

RELAY = "ws://127.0.0.1:1"
PULSE_MS = 100


class Weather(NamedTuple):
    delay_ms: int = 0  # one way
    jitter_ms: int = 0
    loss: float = 0
    copies: float = 0


class Port:
    """One device's transport. It takes the `room_*` messages, and gathers news as the page gives it."""

    def __init__(self, network, has_webrtc=True):
        self.network, self.has_webrtc = network, has_webrtc
        self.id = self.code = None
        self.news = []
        self.links = {}  # by peer: the call that opened it
        self.calls = {}  # by peer: the latest that was dialled or answered
        self.published, self.sent = [], []  # each a time and a text
        self.kept = ""
        self.side = 0  # only ports on one side of a partition hear each other
        self.is_relay_up = True

    def room_open(self, code, relays, ice_servers, secret):
        self.room_close()
        secret = secret or f"{self.network.chance.getrandbits(256):064x}"
        self.id, self.code, self.relays = hashlib.sha256(secret.encode()).hexdigest(), code, relays
        self.network.ports.append(self)
        self.news.append(["opened", self.id, secret])
        self.set_relay_up(self.is_relay_up)

    def set_relay_up(self, is_up):
        self.is_relay_up = is_up
        self.news += [["relay", url, "up" if is_up else "down"] for url in self.relays]

    def room_close(self):
        if self in self.network.ports:
            self.network.ports.remove(self)
        self.links, self.calls = {}, {}

    def _others(self):
        return [each for each in self.network.ports if each is not self and each.code == self.code]

    def _is_linked_to(self, port):
        return port.id in self.links and port.links.get(self.id) == self.links[port.id]

    def sign(self, text):
        """Only a member's own port can, and none may send a checkpoint that its signer's hasn't."""
        head, *lines = text.split("\n")
        for number, line in enumerate(filter(None, lines)):
            signer, signature, claim = line.split(" ", 2)
            genuine = hashlib.sha512(f"{signer} {claim}".encode()).hexdigest()
            assert signature == genuine or (signer, signature) == (self.id, UNSIGNED), "a forgery"
            lines[number] = f"{signer} {genuine} {claim}"
        return "\n".join([head, *lines])

    def room_publish(self, text, via):
        text = self.sign(text)
        self.published.append((self.network.now, text))
        helpers = [each for each in self._others() if each.id in via and self._is_linked_to(each)]
        for port in self._others():
            is_passed_on = any(each.side == self.side and each._is_linked_to(port) for each in helpers)
            if (self.is_relay_up and port.is_relay_up) or is_passed_on:
                self.network.carry(self, port, ["heard", self.id, text, False])

    def room_send(self, peers, text):
        text = self.sign(text)
        self.sent.append((self.network.now, text))
        for port in self._others():
            if port.id in peers and self._is_linked_to(port):
                self.network.carry(self, port, ["heard", self.id, text, True])

    def room_dial(self, peer, call, text="offer"):
        self.room_hang_up(peer)
        if self.has_webrtc:
            self.calls[peer] = call
            self.news.append(["signal", peer, call, text])

    def room_answer(self, peer, call, offer):
        self.room_dial(peer, call, "answer")

    def room_accept(self, peer, call, answer):
        for port in self._others():
            if {self, port} in self.network.unreachable:
                continue
            if port.id == peer and port.calls.get(self.id) == self.calls.get(peer) == call:
                self.links[peer] = port.links[self.id] = call
                self.news.append(["link", peer, True])
                port.news.append(["link", self.id, True])

    def room_hang_up(self, peer):
        self.links.pop(peer, None)
        self.calls.pop(peer, None)

    def room_keep(self, text):
        self.kept = text

    def room_pace(self, gather_ms):
        pass

    def take_news(self):
        news, self.news = self.news, []
        return news


class Network:
    def __init__(self, weather=None, seed=0, step_ms=FRAME_MS):
        self.weather, self.chance, self.step_ms = weather or Weather(), random.Random(seed), step_ms
        self.now = 0
        self.ports, self.members = [], []  # each member takes a `step` in turn
        self.unreachable = []  # pairs of ports between which no direct link opens
        self._on_the_way, self._order = [], count()

    def carry(self, sender, receiver, news):
        weather, chance = self.weather, self.chance
        if sender.side == receiver.side and chance.random() >= weather.loss:
            for _copy in range(1 + (chance.random() < weather.copies)):
                due = self.now + weather.delay_ms + chance.randint(0, weather.jitter_ms)
                heapq.heappush(self._on_the_way, (due, next(self._order), receiver, news))

    def wait(self, ms):
        end = self.now + ms
        while self.now < end:
            self.now += self.step_ms
            while self._on_the_way and self._on_the_way[0][0] <= self.now:
                _due, _order, receiver, news = heapq.heappop(self._on_the_way)
                receiver.news.append(news)
            for member in list(self.members):
                if not member.is_asleep:
                    member.step()
        return self

    def wait_until(self, is_done, most_ms=20_000):
        end = self.now + most_ms
        while not is_done():
            assert self.now < end, "it never happened"
            self.wait(self.step_ms)
        return self


class Device:
    """Its clock starts anywhere, and may run fast or slow."""

    def __init__(self, network, name="", *, options=None, has_webrtc=True, clock=(0, 1.0), **card):
        """It creates the room if it is given `options`."""
        self.network, self._clock, self.is_asleep = network, clock, False
        self.port = Port(network, has_webrtc)
        self._open("", Card(name, **card))
        if options:
            self.room.create(options)
        network.members.append(self)

    def _open(self, secret, card):
        self.port.room_open("code", [RELAY], [], secret)
        _opened, me, self._secret = self.port.news.pop(0)
        self.room = Room(
            me, card, self.port, self.now, lambda: self.network.chance.getrandbits(32), lambda: NOON
        )

    @property
    def now(self):
        start, rate = self._clock
        return start + int(self.network.now * rate)

    @property
    def game(self):
        return self.room.game

    @property
    def seat(self):
        return self.room.following and self.room.following.own_seat

    def step(self):
        room = self.room
        for kind, *values in self.port.take_news():
            room.take_news(kind, values, self.now)
        room.advance(self.now)
        if game := room.game:
            self.play(game)
            game.take_events()
        room.flush()

    def play(self, game):
        for driver in game.drivers:
            while driver.think(game.contest):
                pass

    def vanish(self):
        self.network.members.remove(self)
        self.port.room_close()

    def reload(self, takes_ms=1500):
        kept = json.dumps(Snapshots().take_if_changed(self.room))
        self.vanish()
        self.network.wait(takes_ms)
        self.port.news = []
        self._open(self._secret, Card())
        restore(self.room, json.loads(kept))
        self.network.members.append(self)


def room_of(count, network=None, options=None, **of_each):
    """Devices that are all in one room. The first is its host."""
    network = network or Network()
    devices = [Device(network, "P0", options=options or Options(rules="modern"), **of_each)]
    for number in range(1, count):
        devices.append(Device(network, f"P{number}", **of_each))
        network.wait_until(lambda: devices[-1].room.phase == "in")
    network.wait_until(lambda: all(len(each.room.roster()) == count for each in devices)).wait(3000)
    return devices


class OnlineVisit(Visit):
    """Its time passes with the network's, so `wait` moves every member on."""

    def __init__(self, network, fragment="", *, has_webrtc=True, **facts):
        self.network, self.port, self.is_asleep, self.is_hidden = (
            network,
            Port(network, has_webrtc),
            False,
            False,
        )
        self._pulsed_at, self._facts = 0, facts
        self.slept_ms = 0  # that the browser's own clock has missed
        network.members.append(self)
        super().__init__(fragment, **facts)
        self.now = float(network.now)
        self.app.host = self.app.host._replace(unix_seconds=lambda: NOON + network.now / 1000)

    def _keep(self, messages):
        super()._keep(messages)
        for name, *values in messages:
            if name.startswith("room_"):
                getattr(self.port, name)(*values)

    def step(self):
        self.now = float(self.network.now - self.slept_ms)
        if self.port in self.network.ports and (self.port.news or self.now >= self._pulsed_at + PULSE_MS):
            self._pulsed_at = self.now
            self.send("room", json.dumps(self.port.take_news()), self.now)
        if not self.is_hidden:
            self.frame()

    def wait(self, ms, frame_ms=FRAME_MS):
        self.network.wait(ms)
        return self

    def hide(self, is_hidden=True):
        self.is_hidden = is_hidden
        self.send("room", json.dumps([["hidden", is_hidden]]), self.now)
        if is_hidden:
            self.send("interrupt")
        return self

    def close(self):
        self.hide().send("room", '[["closing"]]', self.now)
        self.network.members.remove(self)
        self.port.room_close()

    def reloaded(self, takes_ms=1500):
        """The next page in this tab."""
        self.close()
        self.network.wait(takes_ms)
        facts = self._facts | {"store": self.store, "kept_room": self.port.kept}
        return OnlineVisit(self.network, self.kept["show_link"], has_webrtc=self.port.has_webrtc, **facts)
