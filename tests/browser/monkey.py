"""A seeded monkey: everything that a player, a window or a device can do to the page, in any order.

It runs on the virtual clock, so a seed gives much the same run on any machine. It checks nothing itself.
"""

import random
from contextlib import suppress

from blockdrop.modes import undated_modes
from tests.app.features.practice.samples import FUMEN
from tests.browser.driving import KEYS, open_text
from tests.browser.tour import REPLAYS
from tools.instruments import SIMULATED_CLOCK, instruments

INIT_SCRIPT = instruments("python_probe") + SIMULATED_CLOCK + instruments("fake_pad")
SIZES = [(1280, 800), (390, 844), (320, 568), (768, 1024), (1920, 1080), (500, 500), (280, 653)]
LARGEST_HEAP = 300_000_000

_GAME_KEYS = [*KEYS.values(), "Space", "ArrowLeft", "ArrowRight"]
_OTHER_KEYS = ["Enter", "Escape", "Tab", "Backspace", "Home", "End", "PageDown", "Digit1", "Slash"]
_OTHER_KEYS += ["ShiftLeft", "ControlLeft", "MetaLeft", "AltLeft", *(f"Key{letter}" for letter in "PRMUIHXY")]
_TEXTS = [
    "",
    "<b>hello</b>",
    "v115@",
    "v115@vhAAgH",
    FUMEN,
    "mode=nonsense",
    "replay=x",
    "🙂" * 50,
    "seed=-1",
]
_MODES = list(undated_modes())

_CONTROLS = ":is(#app, #unsaved) :is(button, input, textarea, summary, [role=spinbutton])"
_POINT_ON = """([selector, pick, across]) => {
  const shown = [...document.querySelectorAll(selector)].filter((each) => each.getClientRects().length);
  const control = shown[Math.floor(pick * shown.length)];
  if (!control) return null;
  control.scrollIntoView({ block: "nearest" });
  const { x, y, width, height } = control.getBoundingClientRect();
  return { x: x + width * across, y: y + height / 2 };
}"""
# A page can't make a browser drop a 2D context, so this does to each canvas what the browser would.
_LOSE_CONTEXTS = """() => {
  const lentToTheWorker = ".effects, .cheer, .stats canvas";
  for (const canvas of document.querySelectorAll(`canvas:not(${lentToTheWorker})`)) {
    canvas.dispatchEvent(new Event("contextlost"));
    if (!canvas.getContext("bitmaprenderer")) canvas.getContext("2d").reset(); // a bitmap isn't lost
    canvas.dispatchEvent(new Event("contextrestored"));
  }
}"""
_LOSE_FOCUS = """(hides) => {
  window.swallow = (event) => event.stopImmediatePropagation();
  addEventListener("keyup", swallow, { capture: true });
  if (!hides) return dispatchEvent(new Event("blur"));
  Object.defineProperty(document, "hidden", { value: true, configurable: true });
  document.dispatchEvent(new Event("visibilitychange"));
}"""
_REGAIN_FOCUS = """() => {
  removeEventListener("keyup", swallow, { capture: true });
  if (document.hidden && delete document.hidden) document.dispatchEvent(new Event("visibilitychange"));
  dispatchEvent(new Event("focus"));
}"""


class Monkey:
    # How many times each move comes up in one pass through the shuffled deck.
    MOVES = (
        *{"tap_key": 40, "hold_key": 20, "release_key": 10, "click": 20, "drag": 5, "tap": 12}.items(),
        *{"put_finger": 14, "move_finger": 14, "lift_finger": 8, "use_pad": 18, "unplug_pad": 2}.items(),
        *{"type_text": 3, "open_file": 2, "follow_link": 2, "resize": 3, "rotate": 3, "freeze": 2}.items(),
        *{"lose_focus": 4, "lose_contexts": 3, "grow_heap": 1, "reload": 1}.items(),
    )

    def __init__(self, page, seed):
        self.page = page
        self.chance = random.Random(seed)
        self._devtools = page.context.new_cdp_session(page)
        self._deck = []
        self._keys = []
        self._fingers = {}
        page.on("filechooser", lambda _: None)  # with a listener, no dialog opens

    def next_move(self):
        if not self._deck:
            self._deck = [name for name, count in self.MOVES for _ in range(count)]
            self.chance.shuffle(self._deck)
        return self._deck.pop()

    def let_go(self):
        while self._keys:
            self.release_key()
        while self._fingers:
            self.lift_finger()
        self.page.evaluate("fakePad.letGo()")
        self._devtools.send(
            "Emulation.setPageScaleFactor", {"pageScaleFactor": 1}
        )  # fingers may have pinched

    def point_on(self, selector, pick=0, across=0.5):
        """On a visible match, scrolled into view. None if there is none."""
        return self.page.evaluate(_POINT_ON, [selector, pick, across])

    def _anywhere(self):
        size = self.page.viewport_size
        return {"x": self.chance.randrange(size["width"]), "y": self.chance.randrange(size["height"])}

    def _on_a_control(self):
        return self.point_on(_CONTROLS, self.chance.random(), self.chance.random()) or self._anywhere()

    def _somewhere(self):
        return self.chance.choice([self._anywhere, self._on_a_control])()

    # Keyboard and mouse

    def _any_key(self):
        return self.chance.choice(self.chance.choice([_GAME_KEYS, _GAME_KEYS, _OTHER_KEYS]))

    def tap_key(self):
        key = self._any_key()
        self.page.keyboard.press(key)
        with suppress(ValueError):
            self._keys.remove(key)
        return key

    def hold_key(self):
        """One that is down already repeats."""
        key = self.chance.choice([self._any_key(), *self._keys[-1:]])
        self.page.keyboard.down(key)
        self._keys += [key] * (key not in self._keys)
        return key

    def release_key(self):
        if self._keys:
            self.page.keyboard.up(self._keys.pop(self.chance.randrange(len(self._keys))))

    def type_text(self):
        self.page.keyboard.insert_text(self.chance.choice(_TEXTS) or " ")

    def click(self):
        point = self._on_a_control()
        self.page.mouse.click(**point, click_count=self.chance.choice([1, 1, 1, 2]))
        return point

    def drag(self):
        button = self.chance.choice(["left", "left", "right"])
        self.page.mouse.move(**self._somewhere())
        self.page.mouse.down(button=button)
        self.page.mouse.move(**self._anywhere(), steps=3)
        self.page.mouse.up(button=button)

    # Fingers and pad

    def _touch(self, phase, points):
        self._devtools.send("Input.dispatchTouchEvent", {"type": phase, "touchPoints": list(points)})

    def tap(self):
        point = self.put_finger()
        self._touch("touchEnd", [self._fingers.pop(point["id"])])
        return point

    def put_finger(self):
        if len(self._fingers) == 3:
            self.lift_finger()
        finger = min({0, 1, 2} - self._fingers.keys())
        self._fingers[finger] = self._somewhere() | {"id": finger}
        self._touch("touchStart", self._fingers.values())
        return self._fingers[finger]

    def move_finger(self):
        if not self._fingers:
            self.put_finger()
        self.chance.choice(list(self._fingers.values())).update(self._somewhere())
        self._touch("touchMove", self._fingers.values())

    def lift_finger(self):
        if self._fingers and self.chance.random() < 0.2:
            self._touch("touchCancel", [])
            self._fingers.clear()
        elif self._fingers:
            self._touch("touchEnd", [self._fingers.pop(self.chance.choice(list(self._fingers)))])

    def use_pad(self):
        change = self.chance.choice(
            [
                f"buttons[{self.chance.randrange(17)}].pressed = true",
                f"axes[{self.chance.randrange(4)}] = {self.chance.choice([-1, -0.5, 0, 0.5, 1])}",
                "letGo()",
            ]
        )
        self.page.evaluate(f"() => {{ fakePad.plug(true); fakePad.{change}; }}")
        return change

    def unplug_pad(self):
        self.page.evaluate("() => { fakePad.plug(false); fakePad.letGo(); }")

    # The browser around the game

    def open_file(self):
        replay = self.chance.choice(sorted(REPLAYS.glob("*.blockdrop"))).read_text()
        backup = (REPLAYS.parent / "backup-1.txt").read_text()
        text = self.chance.choice([replay, replay, replay[:300], backup, self.chance.choice(_TEXTS)])
        open_text(self.page, text)
        return text[:40]

    def follow_link(self, link=""):
        rules, mode = self.chance.choice(["simple", "guideline", "modern"]), self.chance.choice(_MODES)
        link = link or f"rules={rules}&mode={mode}&level={self.chance.choice([1, 15])}"
        self.page.evaluate(
            """(link) => new Promise((followed) => {
                addEventListener("hashchange", () => followed(), { once: true });
                history.replaceState(null, "", "#");
                location.hash = link;
            })""",
            link,
        )
        return link

    def resize(self, size=None):
        width, height = size or self.chance.choice(SIZES)
        self.page.set_viewport_size({"width": width, "height": height})
        return width, height

    def rotate(self):
        return self.resize((self.page.viewport_size["height"], self.page.viewport_size["width"]))

    def freeze(self):
        self.page.evaluate("(ms) => clock.skip(ms)", self.chance.choice([300, 1500, 3_600_000]))

    def lose_focus(self):
        """The keys come up while another window has them."""
        self.page.evaluate(_LOSE_FOCUS, self.chance.random() < 0.5)
        while self._keys:
            self.release_key()
        self.page.evaluate(_REGAIN_FOCUS)

    def lose_contexts(self):
        self.page.evaluate(_LOSE_CONTEXTS)

    def grow_heap(self):
        """Asks Python for as much again as there is, which leaves any old view of its memory empty."""
        before = self.page.evaluate("probe.wasmBytes()")
        if before < LARGEST_HEAP:
            self.page.evaluate("(size) => probe.ask(`len(bytes(${size}))`)", before)
            assert self.page.evaluate("probe.wasmBytes()") > before

    def reload(self):
        self.page.reload()
        self.page.evaluate("blockdrop.ready")
