"""Makes the parts of the app, and joins them. Nothing below this module knows of it."""

from collections.abc import Sequence
from typing import Any

from blockdrop.app.arrivals import Arrivals
from blockdrop.app.dispatch import Dispatch
from blockdrop.app.features.training.progress import TrainingProgress
from blockdrop.app.input.devices import Devices
from blockdrop.app.page.host import Host
from blockdrop.app.page.outbox import Outbox
from blockdrop.app.player.choice import SavedChoice
from blockdrop.app.player.persistence import Persistence
from blockdrop.app.player.settings import Settings
from blockdrop.app.router import Router
from blockdrop.app.screen import Screen
from blockdrop.app.shell import Shell
from blockdrop.app.stage.stage import Stage
from blockdrop.app.workers.pool import Workers
from blockdrop.play.engine import Engine
from blockdrop.saves.documents import Document
from blockdrop.saves.storage import Saves
from blockdrop.text import catalog
from blockdrop.text.catalog import Language


def _declared() -> Sequence[Document[Any]]:
    from blockdrop.app.player.documents import DOCUMENTS  # late, as most visits need only a few of them

    return DOCUMENTS


class App:
    def __init__(self, host: Host) -> None:
        self.out = out = Outbox()
        self.saves = Saves(
            host.store, out.send.database, host.unix_seconds, host.draw_id, _declared, self._saves_changed
        )
        self.saves.upgrade.take_changes()
        self.settings = Settings(self.saves)
        self.choice = SavedChoice(self.saves)
        self.progress = TrainingProgress(self.saves)
        self.persistence = Persistence(self.saves, out, host)
        self.devices = Devices(has_touch=host.touch, window=(host.width, host.height))
        self.stage = Stage(out, self.settings)
        self.workers = Workers(out, host.stopwatch)
        self.shell = Shell(out, self.settings, self.devices, self.stage, self.saves.notices, self.workers)
        self.router = Router(
            shell=self.shell,
            host=host,
            out=out,
            saves=self.saves,
            settings=self.settings,
            choice=self.choice,
            progress=self.progress,
            persistence=self.persistence,
            devices=self.devices,
            stage=self.stage,
            workers=self.workers,
            load_documents=self.load_documents,
        )
        self.dispatch = Dispatch(self.shell, out, self.settings, self.devices, self.stage.cues)
        self.arrivals = Arrivals(self.shell, out, self.router.opener)
        self.router.start()
        self.saves.refresh()

    @property
    def screen(self) -> Screen:
        return self.shell.screen

    def state(self) -> dict[str, Any]:
        """Of the nearest screen that has a game; from the menu, of the game that it offers, at seed 0."""
        game = self.shell.game_state() or Engine(self.choice.current.setup()).state()
        return game | {"screen": self.screen.name}

    def load_documents(self) -> None:
        """Read again what another tab, an import or a deletion has changed."""
        self.settings.load()
        self.choice.load()
        self.shell.redraw()

    def speak(self, language: Language) -> None:
        """Texts are translated as they are sent, so whatever the page has is sent again."""
        catalog.use(language)
        self.stage.show_again()
        self.workers.tell_language()
        self.shell.redraw()

    def _saves_changed(self) -> None:
        self.load_documents()
        self.shell.saves_changed()
