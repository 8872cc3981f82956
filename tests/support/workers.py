"""A visit whose workers are real servers, in this process. Each works for one slice a frame."""

import sys
from itertools import count

from blockdrop.app.workers.server import Server
from tests.support.visit import Visit


class VisitWithWorkers(Visit):
    starts_in_ms = 200
    can_start = True
    are_stalled = False

    def __init__(self, *arguments, **facts):
        self.servers = {}
        self._starting = {}  # by name: when it will be ready
        self._said = []
        self._read = 0  # of the app's messages
        super().__init__(*arguments, **facts)

    @property
    def running(self):
        self._carry()
        return {*self.servers, *self._starting}

    def stall_at_the_next_request(self):
        while any(server.work() for server in self.servers.values()) or self._said:
            self.wait(16)
        asked, self.are_stalled = len(self.sent("to_worker")), True
        while len(self.sent("to_worker")) == asked:
            self.wait(16)
        return self

    def kill(self, name):
        del self.servers[name]
        self.send("worker", name, "failed", "")

    def frame(self):
        super().frame()
        self._carry()
        for name in [name for name, due in self._starting.items() if due <= self.now]:
            self._finish_starting(name)
        for server in [] if self.are_stalled else list(self.servers.values()):
            stdout, sys.stdout = sys.stdout, server.printer
            try:
                server.work()
            finally:
                sys.stdout = stdout
        while self._said:
            name, text = self._said.pop(0)
            self.send("worker", name, "said", text)

    def _finish_starting(self, name):
        del self._starting[name]
        if self.can_start:
            ticks = count()
            self.servers[name] = Server(
                lambda text: self._said.append((name, text)), lambda: next(ticks) / 50_000
            )
        self.send("worker", name, "ready" if self.can_start else "failed", "")

    def _carry(self):
        unread, self._read = self.messages[self._read :], len(self.messages)
        for message in unread:
            match message:
                case ["start_worker", name, *_]:
                    self._starting[name] = self.now + self.starts_in_ms
                case ["stop_worker", name]:
                    self._starting.pop(name, None)
                    self.servers.pop(name, None)
                case ["to_worker", name, text] if name in self.servers:
                    self.servers[name].hear(text)
