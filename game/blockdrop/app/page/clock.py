"""Turns the browser's timestamps into whole milliseconds that have passed.

A browser can stamp an event earlier than the last frame, or later than the next, but this never goes back.
"""

STALL_MS = 1000  # a longer gap between frames means that the player wasn't seeing the game
_LONGEST_REST_MS = 200  # or steady input could put frames off for so long that it looks like a stall


class Clock:
    def __init__(self) -> None:
        self._reading: int | None = None
        self._frame_at = 0

    def stop(self) -> None:
        """The next timestamp starts it again, with no time passed."""
        self._reading = None

    def after(self, ms: int) -> int:
        """The timestamp at which a frame is next wanted, if nothing changes for so long; 0 for at once."""
        if ms <= 0 or self._reading is None:
            return 0
        return min(self._reading + ms, self._frame_at + _LONGEST_REST_MS)

    def passed(self, timestamp: float, *, is_frame: bool) -> int | None:
        """None after a stall, whose time is dropped."""
        now = int(timestamp)
        if self._reading is None:
            self._reading = self._frame_at = now
        if now - self._frame_at > STALL_MS:
            self.stop()
            return None
        if is_frame:
            self._frame_at = now
        passed = max(0, now - self._reading)
        self._reading += passed
        return passed
