"""A gamepad for a Visit, reported as the page reports one."""

from math import trunc


class Pad:
    def __init__(self, visit, index=0, *, standard=True, buttons=17, axes=(0, 0, 0, 0)):
        self._visit, self._index, self._standard = visit, index, standard
        self._count, self._held, self._axes = buttons, (), list(axes)
        self._report()

    def _report(self):
        buttons = "".join(str(int(each in self._held)) for each in range(self._count))
        axes = ",".join(str(trunc(each * 10) / 10) for each in self._axes)
        return self._visit.send("pad", self._index, self._standard, buttons, axes, self._visit.now)

    def hold(self, *buttons):
        """These and no others. Returns whether the app used it."""
        self._held = buttons
        return self._report()

    def tap(self, *buttons):
        for button in buttons:
            self.hold(button)
            self.hold()
        return self

    def lean(self, axis, *values):
        for value in values:
            self._axes[axis] = value
            self._report()
        return self
