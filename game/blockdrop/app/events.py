"""Every event that the page can send, as a method of its name. Times are the browser's, in milliseconds.

One that returns True has used the event, so the browser should do nothing more with it.
"""

import json
from typing import Literal

from blockdrop.app.dialogs import WorkingScreen
from blockdrop.app.dispatch import Dispatch
from blockdrop.app.features import settings
from blockdrop.app.opening import Arrivals
from blockdrop.app.page.language import read_language
from blockdrop.app.page.outbox import Message
from blockdrop.app.shell import Shell
from blockdrop.app.workers.pool import News
from blockdrop.saves.edits import EDIT
from blockdrop.saves.game_rows import DATABASE_PREFIXES
from blockdrop.saves.journals import SAVE
from blockdrop.saves.small_store import CHANGED, PREFIX, is_document
from blockdrop.text import _


class PageEvents:
    def __init__(self, app: Shell) -> None:
        self.app, self._arrivals = app, Arrivals(app)
        # These events go straight to their receivers, which saves a call on each key press.
        dispatch = Dispatch(app)
        self.key_down, self.key_up, self.chord = dispatch.key_down, dispatch.key_up, dispatch.chord
        self.pad, self.pad_repeat = dispatch.pad, dispatch.pad_repeat
        self.pad_unplugged = dispatch.pad_unplugged
        self.pointer, self.thumb, self.measured = dispatch.pointer, dispatch.thumb, dispatch.measured
        self.pointing = app.devices.pointed
        self.typed, self.commit, self.interrupt = app.type_in, app.leave_field, app.interrupt
        self.opened, self.large_file = self._arrivals.file, self._arrivals.large_file

    def handle(self, kind: str, *arguments: object) -> list[Message]:
        if getattr(self, kind)(*arguments):
            self.app.out.send.used()
        if self._arrivals.waiting:
            self._arrivals.open_waiting()
        return self.app.present()

    def frame(self, time: float) -> None:
        self.app.pass_time(time, is_frame=True)

    def work(self, spent_ms: float) -> None:
        self.app.screen.work(spent_ms / 1000)

    def control(self, name: str, value: str, time: float) -> None:
        self.app.pass_time(time)
        self.app.use_control(name, value)

    def back(self) -> None:
        """The browser's Back, or Android's."""
        self.app.redraw()
        self.app.screen.step_back()

    def link(self, fragment: str) -> None:
        self.app.link_changed()
        self._arrivals.link(fragment)

    def notices(self, licences: str) -> None:
        settings.show_about(self.app, licences)

    def unreadable(self, name: str) -> None:
        self.app.complain(_("“{name}” couldn't be read. Is it a folder, or has it moved?", name=name))

    def touched(self) -> None:
        self.app.devices.has_touch = True
        self.app.redraw()

    def resized(self, width: int, height: int, is_typing: bool = False) -> None:
        devices = self.app.devices
        old_width, old_height = devices.window
        if is_typing and devices.has_touch and width == old_width and height < old_height:
            return  # the on-screen keyboard has taken the room, and will give it back
        devices.window = (width, height)
        self.app.screen.resized()

    def language(self, checksums: str, content: str, shown_toast: str = "") -> None:
        """A toast that came with the change of language, as after an import, is sent again in the new one."""
        toast = self.app.out.last_toast
        is_showing = str(toast) == shown_toast
        self.app.use_language(read_language(checksums, content))
        if toast and is_showing:
            self.app.out.send.toast(toast)

    def key_labels(self, pairs: str) -> None:
        for code, label in json.loads(pairs):
            self.app.devices.labels.learn(code, label)
        if len(self.app.screens) > 1:  # this comes as the page starts, and the menu names no key
            self.app.redraw()

    def stored_elsewhere(self, key: str) -> None:
        """Another tab wrote this key. If it is empty, any key may have changed."""
        name = key.removeprefix(PREFIX)
        if key and name == key:  # the key belongs to another page of this site
            return
        saves = self.app.saves
        if is_document(name):
            saves.upgrade.take_changes()
        if not name or name.startswith(CHANGED):
            saves.refresh()
        elif name.startswith(DATABASE_PREFIXES):
            saves.history.refresh()
        elif name.startswith(EDIT):
            saves.edit_store.refresh()
        if is_document(name) or name.startswith((SAVE, EDIT)):
            self.app.load_documents()

    def database(self, number: int, kind: Literal["progress", "done", "refused"], value: str) -> None:
        self.app.saves.hear_database(number, kind, json.loads(value))
        if isinstance(self.app.screen, WorkingScreen):  # its job may be waiting for this answer
            self.app.screen.work(0)

    def worker(self, name: str, kind: News, text: str) -> None:
        self.app.workers.hear(name, kind, text)
        if self.app.screen.uses_workers:
            self.app.screen.work(0)

    def room(self, news: str, time: float) -> None:
        from blockdrop.app.features.online.connection import Connection  # late, as most visits have no room

        self.app.shared(Connection).hear(news, time)

    def no_editor(self) -> None:
        self.app.complain(_("The editor couldn't be unpacked. This copy of the game may be cut short."))

    def persisted(self, is_granted: bool) -> None:
        self.app.persistence.hear(is_granted)
        self.app.redraw()

    def copied(self, worked: bool) -> None:
        refusal = _("The browser wouldn't copy it. Select the text in the box and copy that.")
        self.app.out.send.toast(_("Copied.") if worked else refusal)

    def not_shared(self) -> None:
        self.app.out.send.toast(_("The browser wouldn't open its share sheet. Copy it instead."))
