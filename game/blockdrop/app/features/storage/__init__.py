"""The room that the saves take, deleting them, and backups."""

from functools import partial

from blockdrop.app.features import Feature
from blockdrop.app.screen import App
from blockdrop.app.ui.nodes import Node
from blockdrop.app.ui.widgets import button
from blockdrop.replay.envelope import BACKUP, opens_as
from blockdrop.text import _


def show_storage(app: App) -> None:
    from blockdrop.app.features.storage.screen import StorageScreen
    from blockdrop.saves.cleanup import measure

    app.persistence.look()
    app.run(_("Counting"), measure(app.saves), lambda usage: app.push(StorageScreen(app, usage)))


def export_button(app: App) -> Node:
    return button("export-a-backup", _("Export a backup"), partial(_export, app), "", "share")


def _export(app: App) -> None:
    from blockdrop.app.features.storage.backups import export

    export(app)


def _open_file(app: App, text: str, file_name: str) -> bool:
    if is_claimed := opens_as(BACKUP, text):
        from blockdrop.app.features.storage.backups import BackupImport

        BackupImport(app).open(text)
    return is_claimed


FEATURE = Feature(open_file=_open_file)
