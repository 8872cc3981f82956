"""The stage that is in the editor: its changes, their undoing, and its trial."""

from functools import partial

from blockdrop.app.features.stages.play import Course, start
from blockdrop.app.features.stages.sharing import SharePackScreen
from blockdrop.app.features.stages.stored import KeptPack, Stars
from blockdrop.app.screen import App
from blockdrop.app.ui.widgets import Action
from blockdrop.modes.stage import Stage
from blockdrop.text import Text, _


class Draft:
    def __init__(self, app: App, kept: KeptPack, number: int, stage: Stage) -> None:
        self._app, self.kept, self._number, self.stage = app, kept, number, stage
        self._before: list[Stage] = []

    @property
    def number(self) -> int:
        """If another tab has changed or deleted this stage, the next change here adds it again."""
        self._number = self.kept.number_of(self.stage, self._number)
        return self._number

    @property
    def can_undo(self) -> bool:
        return bool(self._before)

    def change(self, stage: Stage) -> None:
        if (before := self.stage) != stage:
            self._write(stage)
            self._before.append(before)

    def undo(self) -> None:
        if self._before:
            self._write(self._before.pop())

    def _write(self, stage: Stage) -> None:
        self.kept.put(self.number, stage)
        self.stage = stage

    def move_earlier(self) -> None:
        number, pack = self.number, self.kept.pack
        stages = [*pack.stages[:number], *pack.stages[number + 1 :]]
        self._number = max(0, number - 1)
        stages.insert(self._number, self.stage)
        self.kept.write(pack._replace(stages=tuple(stages)))

    def move_to(self, other: KeptPack) -> None:
        other.put(len(other.pack.stages), self.stage)
        self.delete()

    def delete(self) -> None:
        """A pack goes with its last stage."""
        self.kept.put(self.number)
        if not self.kept.pack.stages:
            self.kept.delete()

    def try_out(self, back_to: str) -> None:
        start(self._app, Course(self.stage, None, back_to, partial(self._onward, back_to)))

    def _onward(self, back_to: str) -> tuple[Text, Action] | None:
        def share() -> None:
            self._app.back_to(back_to)
            self._app.push(SharePackScreen(self._app, self.kept))

        return (_("Share"), share) if Stars(self._app).of(self.stage) else None
