"""Real touch events, for a page whose clock is held."""

from tests.browser.driving import centre_of_cell, run, state


class Fingers:
    """Each event is stamped by the held clock."""

    def __init__(self, page):
        self._page, self._session, self._down = page, page.context.new_cdp_session(page), {}

    def _send(self, kind, points):
        points = [{"id": finger, "x": x, "y": y} for finger, (x, y) in points.items()]
        self._session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})

    def _on(self, action):
        box = self._page.locator(f"[data-action={action}]").bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def down(self, where=(5, 16), finger=0):
        """On a button, by its action, or on a cell of the well."""
        self.down_at(
            self._on(where) if isinstance(where, str) else centre_of_cell(self._page, *where), finger
        )

    def down_at(self, point, finger=0):
        self._down[finger] = point
        self._send("touchStart", self._down)

    def drag(self, dx, dy, ms, steps=6):
        x, y = self._down[0]
        for step in range(1, steps + 1):
            run(self._page, ms / steps, 1000)
            self._down[0] = x + dx * step / steps, y + dy * step / steps
            self._send("touchMove", self._down)

    def roll_to(self, action):
        (x, y), (to_x, to_y) = self._down[0], self._on(action)
        self.drag(to_x - x, to_y - y, 30, 3)

    def up(self, finger=0):
        self._send("touchEnd", {finger: self._down.pop(finger)})
        return state(self._page)

    def cancel(self):
        if self._down:
            self._down.clear()
            self._send("touchCancel", {})

    def tap(self, where=(5, 16)):
        self.down(where)
        return self.up()

    def swipe(self, dx, dy, ms, steps=6, start=(5, 16)):
        self.down(start)
        self.drag(dx, dy, ms, steps)
        return self.up()
