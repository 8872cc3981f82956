"""Every event that the page can send, as a method of its name. Times are the browser's, in milliseconds.

One that returns True has used the event, so the browser should do nothing more with it.
"""

import json

from blockdrop.app.app import App
from blockdrop.app.opening import open_link, open_text
from blockdrop.app.outbox import Message
from blockdrop.saves.shelf import PREFIX


class PageEvents:
    def __init__(self, app: App) -> None:
        self.app = app
        controls = app.controls
        self.key_down, self.key_up, self.chord = controls.key_down, controls.key_up, controls.chord
        self.pad, self.pad_repeat, self.pad_unplugged = (
            controls.pad,
            controls.pad_repeat,
            controls.pad_unplugged,
        )
        self.pointer, self.thumb, self.measured = controls.pointer, controls.thumb, controls.measured
        self.pointing = controls.tail.end
        self.typed, self.commit, self.interrupt = app.type_in, app.leave_field, app.interrupt

    def handle(self, kind: str, *arguments: object) -> list[Message]:
        if getattr(self, kind)(*arguments):
            self.app.out.send("used")
        return self.app.present()

    def frame(self, time: float) -> None:
        self.app.pass_time(time, is_frame=True)

    def work(self, spent_ms: float) -> None:
        self.app.screen.work(spent_ms / 1000)

    def control(self, name: str, value: str, time: float) -> None:
        self.app.pass_time(time)
        self.app.use_control(name, value)

    def back(self) -> None:
        """Android's own button or swipe."""
        self.app.redraw()
        self.app.screen.escape()

    def link(self, fragment: str) -> None:
        self.app.interrupt()
        open_link(self.app, fragment)

    def opened(self, text: str) -> None:
        self.app.interrupt()
        if self.app.screen.takes_files:
            open_text(self.app, text)

    def unreadable(self, name: str) -> None:
        self.app.complain(f"“{name}” couldn't be read. Is it a folder, or has it moved?")

    def touched(self) -> None:
        self.app.host = self.app.host._replace(touch=True)
        self.app.redraw()

    def key_labels(self, pairs: str) -> None:
        for code, label in json.loads(pairs):
            self.app.controls.labels.learn(code, label)
        self.app.redraw()

    def stored_elsewhere(self, key: str) -> None:
        """Another tab wrote it. A document's key has no second colon."""
        self.app.vault.refresh()
        if ":" not in key.removeprefix(PREFIX):
            self.app.load_documents()
        self.app.redraw()

    def copied(self, worked: bool) -> None:
        refusal = "The browser wouldn't copy it. Select the text in the box and copy that."
        self.app.out.send("toast", "Copied." if worked else refusal)

    def notices(self, text: str) -> None:
        from blockdrop.app.screens.about import AboutScreen

        self.app.push(AboutScreen(self.app, text))
