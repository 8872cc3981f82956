"""Turns the browser's timestamps into whole milliseconds that have passed.

A browser can stamp an event earlier than the last frame, or later than the next, but this never goes back.
"""

STALL_MS = 800  # a frame that is later than this means that the player wasn't seeing the game
_LONGEST_REST_MS = 500  # a stall is noticed by a late frame, so one is asked for at least this often

Still = tuple[int, int]  # the ms until anything on the stage changes by itself, and until a large well does


class Clock:
    def __init__(self) -> None:
        self.reading: int | None = None
        self._frame_at = self._frame_due = 0

    def stop(self) -> None:
        """The next timestamp starts it again, with no time passed."""
        self.reading = None

    def rest(self, still: Still) -> tuple[int, bool]:
        """The timestamp at which a frame is next wanted, or 0 for now; and whether a large well needs it."""
        ms, large_ms = still
        if self.reading is None:
            return 0, True
        self._frame_due = due = min(self.reading + max(0, ms), self._frame_at + _LONGEST_REST_MS)
        return (due, due >= self.reading + large_ms) if ms > 0 else (0, True)

    def passed(self, timestamp: float, *, is_frame: bool) -> int | None:
        """None after a stall, whose time is dropped."""
        now = int(timestamp)
        if self.reading is None:
            self.reading = self._frame_at = self._frame_due = now
        if now - self._frame_due > STALL_MS:
            self.stop()
            return None
        if is_frame:
            self._frame_at = now
        passed = max(0, now - self.reading)
        self.reading += passed
        return passed
