"""The imported games, newest first. They are apart from the player's own records."""

from functools import partial

from blockdrop.app import words
from blockdrop.app.dialogs import with_delete
from blockdrop.app.features.tetrio.importing import open_kept
from blockdrop.app.features.tetrio.match_screen import NOT_OURS
from blockdrop.app.features.tetrio.stored import GAMES, Heading, own_seat
from blockdrop.app.screen import App, Screen
from blockdrop.app.ui.icons import icon
from blockdrop.app.ui.nodes import Node, el
from blockdrop.app.ui.widgets import button, entry, listing
from blockdrop.saves import attachments
from blockdrop.text import _, figures, joined

_A_PAGE = 20


class GamesScreen(Screen):
    name = "imported_games"
    first_focus = "choose-a-file"

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._page = 0

    def saves_changed(self) -> None:
        self.app.redraw()

    def _turn_to(self, page: int) -> None:
        self._page = page

    def _delete(self, key: str) -> None:
        job = attachments.deleting(self.app.saves, GAMES, key)
        self.app.run(_("Deleting"), job, lambda done: self.app.refocus(), cancellable_until=0)

    def view(self) -> Node:
        games = sorted(self.app.saves.documents.read(GAMES).items(), key=lambda each: -each[1].played_at)
        last = max(0, len(games) - 1) // _A_PAGE
        page = min(self._page, last)
        rows = [self._row(number, *game) for number, game in enumerate(games[page * _A_PAGE :][:_A_PAGE])]
        pager = el(
            ".row",
            button("newer", _("Newer"), partial(self._turn_to, page - 1), enabled=page > 0),
            button("older", _("Older"), partial(self._turn_to, page + 1), enabled=page < last),
        )
        return self.page(
            _("TETR.IO games"),
            el(
                "p",
                _(
                    "Open a replay (.ttrm or .ttr) to be coached on it, "
                    "or your settings (.ttc) to use them here."
                ),
            ),
            el(
                ".row",
                button(
                    "choose-a-file", _("Choose a file"), self.app.out.send.pick_file, "primary", "download"
                ),
            ),
            el(".slot", pager if last else None),
            el(".slot.imported-list", listing(*rows) if rows else None),
            el("p.note", NOT_OURS),
        )

    def _row(self, number: int, key: str, game: Heading) -> Node:
        order = sorted(range(len(game.players)), key=(own_seat(self.app.saves, game.players) or 0).__ne__)
        names = [words.person_name(game.players[seat].name, seat) for seat in order]
        if len(order) == 2:
            title = str(_("{first} against {second}", first=names[0], second=names[1]))
            result = figures.rounds((game.wins[order[0]], game.wins[order[1]]))
        else:
            title, result = str(names[0]), figures.clock(game.ms, 3)
        line = joined(" · ", [self.app.host.local_date(game.played_at) if game.played_at else None, result])
        lead = icon("sword" if len(order) == 2 else "play")
        row = entry(f"imported-{number}", title, line, partial(open_kept, self.app, key), lead)
        return with_delete(self.app, row, number, title, partial(self._delete, key))
