"""A stand-in for the page: it sends the app events, and keeps what the app sends back."""

import json
from itertools import count

from blockdrop.app.events import PageEvents
from blockdrop.app.live.screen import LiveScreen
from blockdrop.app.page.host import Host
from blockdrop.app.page.outbox import to_json
from blockdrop.app.shell import Shell
from tests.support.browser_storage import BrowserStorage, draw_id

NOON = 1_800_014_400  # 2027-01-15, UTC
FRAME_MS = 16


class Visit:
    def __init__(self, fragment="", store=None, **facts):
        self.store = BrowserStorage() if store is None else store
        self.now = 0.0
        self.rests = False  # whether to leave frames out, as the page does
        self.spent_ms = 0  # on each frame, before its long work
        self.messages = []
        self.kept = {}
        self._ticks = {}  # by view: the times and the texts that its clock has been promised
        ticks, seeds = count(), count(1)
        # The stopwatch moves with each look at it, so that work is sliced the same on any machine.
        host = Host(
            self.store,
            lambda: NOON + self.now / 1000,
            lambda: next(ticks) / 5000,
            seeds.__next__,
            draw_id,
            **facts,
        )
        self.app = Shell(host)
        self._events = PageEvents(self.app)
        self.send("link", fragment)

    def send(self, kind, *arguments):
        """Returns whether the app used the event."""
        self._tick_the_clocks()
        messages = json.loads(to_json(self._events.handle(kind, *arguments)))
        self._keep(messages)
        self._check_the_stage()
        for name, *values in messages:
            if name == "database" and (answer := self.store.database.carry_out(*values)):
                self.send("database", values[0], answer[0], json.dumps(answer[1]))
        return ["used"] in messages

    def _tick_the_clocks(self):
        for view, ticks in self._ticks.items():
            while ticks and ticks[0][0] <= self.now:
                self._stats(view)[-1][-1][2:] = [ticks.pop(0)[1]]

    def _stats(self, view):
        return self.kept.get(("stats", view) if view else "stats", [])

    def _keep(self, messages):
        self.messages += messages
        for name, *values in messages:
            if name == "part":  # the first view's go by their names alone
                view, part, nodes = values
                self.kept[(part, view) if view else part] = nodes
            elif name == "figures":
                view, texts = values
                self._ticks.pop(view, None)
                for stat, text in zip(self._stats(view), texts, strict=True):
                    stat[-1][2:] = [text]
            elif name == "clock_ahead":
                view, first, step, texts = values
                self._ticks[view] = [(int(self.now) + first + n * step, text) for n, text in enumerate(texts)]
            elif name == "rest":
                self.kept["rest"], self.kept["needs_frame"] = values
            else:
                self.kept[values[0] if name == "slot" else name] = values[-1] if values else None

    def _check_the_stage(self):
        """A live game saves work by showing only what it knows to have changed. It must miss nothing."""
        if isinstance(self.app.screen, LiveScreen):
            assert self.app.stage.shown == self.scene_on_show() == self.app.screen.scene(), (
                "the stage is out of date"
            )

    def scene_on_show(self):
        """With the figures that the page has now, as its clocks tick by themselves."""
        scene = []
        for number, view in enumerate(self.app.stage.shown):
            texts = [stat[-1][2] for stat in self._stats(number)] if view.stats else []
            labels = [label for label, _value in view.stats]
            scene.append(view._replace(stats=tuple(zip(labels, texts, strict=True))))
        return tuple(scene)

    def sent(self, name):
        return [values for each, *values in self.messages if each == name]

    @property
    def state(self):
        return self.app.state()

    @property
    def screen(self):
        return self.state["screen"]

    @property
    def sizes(self):
        """Of the views on the stage."""
        return [size + " upside down" * is_upside_down for size, is_upside_down in self.kept["views"]]

    @property
    def column(self):
        return self.state["cells"][0][0]

    def wait(self, ms, frame_ms=FRAME_MS):
        end = self.now + ms
        while self.now < end:
            self.now = min(end, self.now + frame_ms)
            self.frame()
        return self

    def frame(self):
        self._tick_the_clocks()
        if self.kept["frames"] and not (self.rests and self.now < self.kept["rest"]):
            self.send("frame", self.now)
        if self.kept["working"]:
            self.send("work", self.spent_ms)

    def wait_for(self, screen, most_ms=600_000):
        end = self.now + most_ms
        while self.screen != screen:
            assert self.now < end, f"still on {self.screen}"
            self.wait(FRAME_MS)
        return self

    def reviewed(self):
        """Waits for Review's search, and turns to what it found."""
        self.wait_for("review")
        while self.kept["working"]:
            self.wait(FRAME_MS)
        return self.use("part", value="stacking") if "Stacking" in self.text() else self

    def down(self, code, key="Unidentified", repeat=False):
        return self.send("key_down", code, key, repeat, self.now)

    def up(self, code):
        return self.send("key_up", code, self.now)

    def tap(self, *codes):
        for code in codes:
            self.down(code)
            self.up(code)
        return self

    def use(self, *names, value=""):
        """By a click."""
        for name in names:
            assert any(each.get("data-control") == name for each in self.attributes()), (
                f"no {name} on {self.screen}"
            )
            self.send("pointing")
            self.send("control", name, str(value), self.now)
        return self

    def type(self, name, text):
        """Into a field, which is then left."""
        self.send("typed", name, text)
        self.send("commit", name)
        return self

    def top_out(self):
        while self.state["status"] == "playing":
            self.tap("Space").wait(120)
        return self.wait_for("results")

    def attributes(self, slot="screen"):
        return [node[1] for node in self._walk(slot) if isinstance(node, list)]

    def text(self, slot="screen"):
        return " ".join(node for node in self._walk(slot) if isinstance(node, str))

    def best(self, mode):
        """As the mode's tile on the menu has it."""
        tile = next(
            node
            for node in self._walk("screen")
            if isinstance(node, list) and node[1].get("id") == f"mode-{mode}"
        )
        return tile[-1][-1]

    def _walk(self, slot):
        nodes = list(reversed(self.kept[slot]["nodes"] if slot == "screen" else self.kept.get(slot, [])))
        while nodes:
            node = nodes.pop()
            if isinstance(node, str) or "hidden" not in node[1]:
                yield node
                nodes += reversed(node[2:]) if isinstance(node, list) else []


def playing(fragment="rules=modern&mode=endless&seed=7", **facts):
    return Visit(fragment, **facts).wait_for("playing")
