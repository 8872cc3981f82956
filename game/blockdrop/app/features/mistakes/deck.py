"""The deck: its cards, how each has gone from day to day, and so when it comes back.

Review has just shown the answer, so one success proves little. A card leaves once it is solved unaided
twice running, on different days.
"""

from typing import NamedTuple

from blockdrop.app.features import tetrio
from blockdrop.app.features.mistakes.card import Card, card_of, read_card
from blockdrop.app.screen import App
from blockdrop.base.checks import check_switch
from blockdrop.bot.review import Review
from blockdrop.saves.documents import Document
from blockdrop.saves.edits import fingerprint
from blockdrop.text import _

# By how many of its latest tries were solved: the days until it comes back. After more, it never does.
_DAYS_AWAY = (1, 3)


class Try(NamedTuple):
    card: str
    day: int
    is_solved: bool


def _read_try(key: str, is_solved: bool) -> Try:
    card, day = key.split("/")
    check_switch("a try", is_solved)
    return Try(card, int(day), is_solved)


CARDS = Document("mistakes", read_card, grows=True, title=_("training"))
TRIES = Document("mistake-tries", _read_try, grows=True, title=_("training"))


class Standing(NamedTuple):
    due: list[str]  # the keys of today's cards, in the order to deal them
    waits: list[int]  # the days until each of the others
    learned: int


class Deck:
    def __init__(self, app: App) -> None:
        self._app, self._documents, self._host = app, app.saves.documents, app.host

    @property
    def cards(self) -> dict[str, Card]:
        owners = "", tetrio.own_id(self._app)
        return {key: card for key, card in self._documents.read(CARDS).items() if card.owner in owners}

    def add(self, review: Review, owner: str) -> bool:
        """A position is one card, however often it is met. Returns whether any of these is still to come."""
        cards = {
            fingerprint([card[:5], owner]): card._replace(owner=owner)
            for card in filter(None, map(card_of, review.mistakes))
        }
        known = self.cards
        self._documents.write(CARDS, {key: card._asdict() for key, card in cards.items() if key not in known})
        due_days = self._due_days()
        return any(due_days.get(key) is not None for key in cards)

    def note(self, key: str, *, is_solved: bool) -> None:
        """Only a day's first try counts."""
        if (entry := f"{key}/{self._host.local_day}") not in self._documents.read(TRIES):
            self._documents.write(TRIES, {entry: is_solved})

    def days_until(self, key: str) -> int | None:
        """None once it is learned."""
        day = self._due_days().get(key)
        return None if day is None else max(0, day - self._host.local_day)

    def standing(self) -> Standing:
        """Cards that are coming back are dealt before new ones, and the costliest of each come first."""
        cards, today = self.cards, self._host.local_day
        days = {key: day for key, day in self._due_days().items() if day is not None}
        due = sorted(
            [key for key in days if days[key] <= today], key=lambda key: (not days[key], -cards[key].cost)
        )
        return Standing(due, [day - today for day in days.values() if day > today], len(cards) - len(days))

    def _due_days(self) -> dict[str, int | None]:
        """By card: 0 for a new one, and None for one that is learned."""
        days: dict[str, int | None] = dict.fromkeys(self.cards, 0)
        runs: dict[str, int] = {}
        for card, day, is_solved in sorted(self._documents.read(TRIES).values()):
            if days.get(card) is not None:
                runs[card] = run = runs.get(card, 0) + 1 if is_solved else 0
                days[card] = day + _DAYS_AWAY[run] if run < len(_DAYS_AWAY) else None
        return days
