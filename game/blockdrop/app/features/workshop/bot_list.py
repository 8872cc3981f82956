"""The player's bots: naming the open one, sending it out, and opening another."""

from functools import partial

from blockdrop.app.dialogs import with_delete
from blockdrop.app.features.workshop.own_bots import KeptBot, OwnBots
from blockdrop.app.screen import App, Screen
from blockdrop.app.ui.icons import icon
from blockdrop.app.ui.nodes import Node, el
from blockdrop.app.ui.widgets import button, entry, field, listing, section, setting, text_box
from blockdrop.app.words import typed_name
from blockdrop.replay.codec import link_to
from blockdrop.replay.envelope import BOT
from blockdrop.text import _, ngettext
from blockdrop.workshop.files import OwnBot, check_length, code_of


class OwnBotsScreen(Screen):
    name = "own_bots"
    first_focus = "bot-0"

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._bots = app.shared(OwnBots)
        self._links: dict[OwnBot, str] = {}  # the one that was copied, shown until the bot changes

    def _rename(self, typed: str) -> None:
        self._bots.rename(typed_name(typed))

    def _save(self) -> None:
        bot = self._bots.current.file
        self.app.out.send.save_file(bot.file_name, bot.source)

    def _copy(self) -> None:
        bot = self._bots.current.file
        check_length(bot.source)
        self._links = {bot: link_to(code_of(bot), self.app.host.site_url, BOT)}
        self.app.out.send.copy(self._links[bot])

    def _open(self, bot: KeptBot) -> None:
        self._bots.open(bot)
        self.app.back()

    def _add(self) -> None:
        self._bots.add_new()
        self.app.back()

    def _row(self, number: int, bot: KeptBot) -> Node:
        lines = ngettext("{count} line of code", "{count} lines of code", len(bot.source.splitlines()))
        row = entry(f"bot-{number}", bot.name, lines, partial(self._open, bot), icon("bot"))
        return with_delete(self.app, row, number, bot.name, partial(self._bots.delete, bot))

    def _copied_link(self, bot: OwnBot) -> list[Node]:
        if bot not in self._links:
            return []
        how = _(
            "This holds the whole bot. A friend can paste it into the game, under Records and then Import."
        )
        return [text_box("link", _("Link or code"), self._links[bot]), el("p.note", how)]

    def view(self) -> Node:
        bots = self._bots.all()
        copy = _("Copy a link") if self.app.host.site_url else _("Copy to send")
        return self.page(
            _("Bots"),
            section(
                _("In the editor"),
                listing(setting(_("Name"), None, field("name", _("Name"), bots[0].name, self._rename))),
                el(
                    ".row",
                    button("save-as-a-file", _("Save as a .py file"), self._save, "", "download"),
                    button("copy-the-bot", copy, self._copy, "", "copy"),
                ),
                *self._copied_link(bots[0].file),
            ),
            section(
                _("All your bots"),
                listing(*[self._row(*each) for each in enumerate(bots)]),
                el(
                    ".row",
                    button("new-bot", _("New bot"), self._add, "", "plus"),
                    button("open-a-file", _("Open a .py file"), self.app.out.send.pick_file, "", "share"),
                ),
            ),
        )
