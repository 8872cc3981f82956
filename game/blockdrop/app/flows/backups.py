"""Exporting a backup, and opening one."""

from collections.abc import Callable

from blockdrop.app.flows.backup_import import BackupImport
from blockdrop.app.navigator import Navigator
from blockdrop.app.page.host import Host
from blockdrop.app.page.outbox import Outbox
from blockdrop.app.player.identity import own_id
from blockdrop.base.jobs import Job, Waiting, stage
from blockdrop.saves.backup import exporting
from blockdrop.saves.storage import Saves
from blockdrop.text import Text, _

_PART = 1_000_000  # characters; Pyodide is slow to hand over one very long text


class Backups:
    def __init__(
        self, go: Navigator, out: Outbox, host: Host, saves: Saves, on_import: Callable[[], object]
    ) -> None:
        self._go, self._out, self._host, self._saves, self._on_import = go, out, host, saves, on_import

    def export(self) -> None:
        own_id(self._saves)  # so that what this device sends later is known wherever the backup goes
        name = f"block-drop-backup-{self._host.file_date(self._host.unix_seconds())}.txt"
        self._go.run(_("Packing the backup"), self._packing(), lambda done: self._out.send.save_parts(name))

    def open(self, text: str) -> None:
        def imported(report: Text) -> None:
            self._on_import()
            self._out.send.toast(report)

        BackupImport(self._go, self._saves, imported).open(text)

    def _packing(self) -> Job[None]:
        text = yield from stage(exporting(self._saves), 0, 0.9)
        for index, start in enumerate(range(0, len(text), _PART)):
            if index:
                yield Waiting(0.9 + 0.1 * start / len(text))
            self._out.send.file_part(index, text[start : start + _PART])
