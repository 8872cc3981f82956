"""The way in to playing with another person, and the challenges that have been taken."""

from functools import partial

from blockdrop.app import words
from blockdrop.app.features import online, records, two_players
from blockdrop.app.features.challenges import rivals
from blockdrop.app.features.challenges.challenge import open_taken
from blockdrop.app.features.challenges.rivals import Race
from blockdrop.app.features.challenges.stored import Challenges, Taken
from blockdrop.app.screen import Screen
from blockdrop.app.ui.icons import icon
from blockdrop.app.ui.nodes import Node, el
from blockdrop.app.ui.widgets import button, entry, listing, section
from blockdrop.text import _, joined

_NONE_YET = _("Those that you open will be here. To send one, finish a game and choose “Challenge a friend”.")
_ROWS_A_PAGE = 20


class FriendsScreen(Screen):
    name = "friends"
    first_focus = "play-online"
    _first = 0  # of the rows on show

    def view(self) -> Node:
        kept = Challenges(self.app.saves)
        listed = kept.listed()
        self._first = first = self._first if self._first < len(listed) else 0
        rows = [
            self._row(number, taken, kept)
            for number, taken in enumerate(listed[first : first + _ROWS_A_PAGE], first)
        ]
        anywhere = _("Up to eight in a room, each on their own device")
        together = _("A fight or a race on this screen, with handicaps")
        sources = _("From a link, a code or a file")
        show_lobby, show_import = (
            partial(two_players.show_lobby, self.app),
            partial(records.show_import, self.app),
        )
        return self.page(
            _("Friends"),
            listing(
                entry(
                    "play-online",
                    _("Play online"),
                    anywhere,
                    partial(online.show_door, self.app),
                    icon("globe"),
                ),
                entry("two-players", _("Two players"), together, show_lobby, icon("friends")),
                entry("open-a-challenge", _("Open a challenge"), sources, show_import, icon("download")),
            ),
            section(
                _("Challenges"),
                self._pager(len(listed)) if len(listed) > _ROWS_A_PAGE else None,
                listing(*rows) if rows else el("p.empty", _NONE_YET),
            ),
            kind="friends",
        )

    def _pager(self, count: int) -> Node:
        newer, older = self._first - _ROWS_A_PAGE, self._first + _ROWS_A_PAGE
        return el(
            ".row",
            button("newer", _("Newer"), partial(self._turn_to, newer), enabled=newer >= 0),
            button("older", _("Older"), partial(self._turn_to, older), enabled=older < count),
        )

    def _turn_to(self, first: int) -> None:
        self._first = first

    def _row(self, number: int, taken: Taken, kept: Challenges) -> Node:
        theirs = taken.challenge
        race, mine = Race(theirs, "friend"), kept.own_best(theirs.setup)
        title = joined(" · ", [race.rival_name, words.game_title(theirs.setup), rivals.result_of(theirs)])
        yours = _("Yours: {result}", result=theirs.goal.headline(mine)) if mine else None
        line = joined(
            " · ", [self.app.host.local_date(taken.opened_at), rivals.who_is_ahead(race, mine), yours]
        )
        return entry(f"challenge-{number}", title, line, partial(open_taken, self.app, taken), icon("flag"))
