"""Links and files come at any moment. One that would cut an import short waits for it to end."""

from typing import Literal

from blockdrop.app.opening import Opener
from blockdrop.app.page.outbox import Outbox
from blockdrop.app.shell import Shell
from blockdrop.text import _

Kind = Literal["link", "file"]  # what is pasted counts as a file


class Arrivals:
    def __init__(self, shell: Shell, out: Outbox, opener: Opener) -> None:
        self._shell, self._out, self._opener = shell, out, opener
        self.waiting: list[tuple[Kind, str, str]] = []

    def link(self, fragment: str) -> None:
        self._shell.link_changed()
        self._arrive("link", fragment)

    def file(self, text: str, name: str = "") -> None:
        self._arrive("file", text, name)

    def open_waiting(self) -> None:
        while self.waiting and self._can_open(self.waiting[0][0]):
            if problem := self._shell.screen.problem:  # the next screen would take it away unread
                self._out.send.toast(problem)
            self._arrive(*self.waiting.pop(0))

    def _arrive(self, kind: Kind, text: str, name: str = "") -> None:
        self._shell.interrupt()
        if not self._can_open(kind):
            self._wait(kind, text, name)
        elif kind == "link":
            self._opener.open_link(text, self._shell.keep_link)
        else:
            self._opener.open_text(text, name)

    def _wait(self, kind: Kind, text: str, name: str) -> None:
        if (kind, text, name) not in self.waiting:
            self.waiting.append((kind, text, name))
            self._out.send.toast(_("That will open when this has finished."))

    def _can_open(self, kind: Kind) -> bool:
        screen = self._shell.screen
        return screen.takes_links if kind == "link" else screen.takes_files
