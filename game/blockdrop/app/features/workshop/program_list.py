"""The player's bots, or their modes: naming the open one, sending it out, and opening another."""

from functools import partial

from blockdrop.app.dialogs import with_delete
from blockdrop.app.features.workshop.programs import KeptProgram, OwnBots, OwnModes, OwnPrograms
from blockdrop.app.screen import App, Screen
from blockdrop.app.ui.icons import icon
from blockdrop.app.ui.nodes import Node, el
from blockdrop.app.ui.widgets import button, entry, field, listing, section, setting, text_box
from blockdrop.app.words import typed_name
from blockdrop.replay.codec import link_to
from blockdrop.text import Text, _, ngettext
from blockdrop.workshop.files import Program, check_length, code_of


class _ProgramsScreen(Screen):
    kind: str  # in the ids of its controls
    symbol: str
    title: Text
    all_of_them: Text
    new_one: Text

    def __init__(self, app: App, programs: OwnPrograms) -> None:
        super().__init__(app)
        self._programs, self.first_focus = programs, f"{self.kind}-0"
        self._links: dict[Program, str] = {}  # the one that was copied, shown until the program changes

    def _rename(self, typed: str) -> None:
        self._programs.rename(typed_name(typed))

    def _save(self) -> None:
        program = self._programs.current.file
        self.app.out.send.save_file(program.file_name, program.source)

    def _copy(self) -> None:
        program = self._programs.current.file
        check_length(program.source)
        link = self._programs.link
        self._links = {program: link_to(code_of(program, link), self.app.host.site_url, link)}
        self.app.out.send.copy(self._links[program])

    def _open(self, program: KeptProgram) -> None:
        self._programs.open(program)
        self.app.back()

    def _add(self) -> None:
        self._programs.add_new()
        self.app.back()

    def _row(self, number: int, program: KeptProgram) -> Node:
        lines = ngettext("{count} line of code", "{count} lines of code", len(program.source.splitlines()))
        row = entry(
            f"{self.kind}-{number}", program.name, lines, partial(self._open, program), icon(self.symbol)
        )
        return with_delete(self.app, row, number, program.name, partial(self._programs.delete, program))

    def _copied_link(self, program: Program) -> list[Node]:
        if program not in self._links:
            return []
        how = _("A friend can paste this into the game, under Records and then Import.")
        return [text_box("link", _("Link or code"), self._links[program]), el("p.note", how)]

    def view(self) -> Node:
        programs = self._programs.all()
        copy = _("Copy a link") if self.app.host.site_url else _("Copy to send")
        return self.page(
            self.title,
            section(
                _("In the editor"),
                listing(setting(_("Name"), None, field("name", _("Name"), programs[0].name, self._rename))),
                el(
                    ".row",
                    button("save-as-a-file", _("Save as a .py file"), self._save, "", "download"),
                    button(f"copy-the-{self.kind}", copy, self._copy, "", "copy"),
                ),
                *self._copied_link(programs[0].file),
            ),
            section(
                self.all_of_them,
                listing(*[self._row(*each) for each in enumerate(programs)]),
                el(
                    ".row",
                    button(f"new-{self.kind}", self.new_one, self._add, "", "plus"),
                    button("open-a-file", _("Open a .py file"), self.app.out.send.pick_file, "", "share"),
                ),
            ),
        )


class OwnBotsScreen(_ProgramsScreen):
    name = "own_bots"
    kind = symbol = "bot"
    title, all_of_them, new_one = _("Bots"), _("All your bots"), _("New bot")

    def __init__(self, app: App) -> None:
        super().__init__(app, app.shared(OwnBots))


class OwnModesScreen(_ProgramsScreen):
    name = "own_modes"
    kind, symbol = "mode", "code"
    title, all_of_them, new_one = _("Modes"), _("All your modes"), _("New mode")

    def __init__(self, app: App) -> None:
        super().__init__(app, app.shared(OwnModes))
