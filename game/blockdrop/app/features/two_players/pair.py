"""The two people who share this screen: their names, handicaps and controls, their game, and their wins."""

from collections.abc import Callable
from typing import NamedTuple

from blockdrop.app import words
from blockdrop.app.player.choice import GameChoice
from blockdrop.app.player.controls import ALL_RULES, BORROWS_FROM, Controls, Fields, check_controls
from blockdrop.app.player.preferences import Preferences, entries_of
from blockdrop.base.checks import check_choice, check_whole
from blockdrop.core.rules import RULE_SETS
from blockdrop.modes import mode_named, modes_for_two
from blockdrop.play.engine import ACTIONS
from blockdrop.play.handicaps import WINS, handicap_of
from blockdrop.play.seats import NAME, Seat
from blockdrop.replay.replay import MAX_PLAYED_AT
from blockdrop.replay.summary import Summary
from blockdrop.saves.documents import Document
from blockdrop.saves.small_store import Data
from blockdrop.saves.storage import Saves
from blockdrop.text import Text

SEATS = ("first", "second")
_MOST_PADS = 255

# In the order of ACTIONS. Each half can be played with one hand.
_KEYS = (
    ("KeyA", "KeyD", "KeyS", "KeyW", "KeyE", "KeyQ", "KeyR", "KeyF"),
    ("ArrowLeft", "ArrowRight", "ArrowDown", "ArrowUp", "Slash", "Period", "Comma", "ShiftRight"),
)
LONGEST_BREAK_SECONDS = 6 * 3600


def check(stored: Data) -> None:
    check_choice("seats", stored.get("seats", "beside"), ("beside", "facing"))
    _choice_in(stored)
    for pad in stored.get("pads", [])[:2]:
        check_whole("a pad", 0 if pad is None else pad, 0, _MOST_PADS)
    for seat in (stored.get("first", {}), stored.get("second", {})):
        NAME.check(seat.get("name", ""))
        handicap_of(seat.get("handicap", {}))
        check_controls(seat)


def _choice_in(stored: Data) -> GameChoice:
    modes = modes_for_two()
    key, options = stored.get("game", (next(iter(modes)), {}))
    check_choice("rules", stored.get("rules"), (None, *RULE_SETS))
    mode = mode_named(key, options, modes)
    return GameChoice(mode, stored.get("rules"), players=2)


def _earlier(stored: Data) -> Data:
    """A mode and its options are one entry, as neither can be read without the other."""
    game = [stored["mode"], stored.get("options", {})] if "mode" in stored else None
    return entries_of(stored | {"game": game, "mode": None, "options": None})


PAIR = Preferences("two-players", check, _earlier, asks_about=SEATS)


class LocalPlayer(Controls):
    """Both start with the solo player's pad bindings, and the first with the solo handling too."""

    other: "LocalPlayer"

    def __init__(self, number: int, solo: Controls, save: Callable[[Data], None]) -> None:
        self._number, self._solo, self._save = number, solo, save

    def take(self, stored: Data) -> None:
        self.name: str = stored.get("name", "")
        self.handicap = handicap_of(stored.get("handicap", {}))
        self.owner = words.person_name(self.name, self._number)
        keys = {action: [key] for action, key in zip(ACTIONS, _KEYS[self._number], strict=True)}
        pad = {action: self._solo.bindings["pad"].controls[action] for action in ACTIONS}
        self._take_controls(stored, {"keys": keys, "pad": pad})

    def seat(self, rules: str) -> Seat:
        return Seat(name=self.name, handling=self.handling(rules, "keys"), handicap=self.handicap)

    def rename(self, typed: str) -> None:
        self._store("name", words.typed_name(typed))

    def set_handicap(self, name: str, value: int | None) -> None:
        self._store("handicap", handicap_of(self.handicap._asdict() | {name: value}).changes)

    @property
    def handlings(self) -> dict[str, Fields]:
        own = super().handlings
        if self._number or ALL_RULES in own:
            return own
        if not own:
            return self._solo.handlings
        unset = [rules for rules in RULE_SETS if BORROWS_FROM.get(rules) not in own]
        return {rules: self._solo.own_handling(rules) for rules in unset} | own

    def other_owner(self, device: str, control: str) -> Text | str | None:
        return self.other.owner if device == "keys" and self.other.bindings[device].action(control) else None

    def _store(self, name: str, value: object) -> None:
        self._save(self._stored | {name: value})


class Pair:
    def __init__(self, saves: Saves, solo: Controls) -> None:
        self._saves = saves
        first = LocalPlayer(0, solo, lambda seat: self._store(first=seat))
        second = LocalPlayer(1, solo, lambda seat: self._store(second=seat))
        first.other, second.other = second, first
        self.players = (first, second)
        self.load()

    def load(self) -> None:
        self._take(PAIR.load(self._saves.documents))

    def choose(self, choice: GameChoice) -> None:
        """A seat's own number of rounds was set against the old number, so a new one evens them."""
        if choice.mode.rounds_to_win != self.choice.mode.rounds_to_win:
            for player in self.players:
                player.set_handicap(WINS.name, None)
        self._store(game=[choice.mode.key, choice.mode.changes], rules=choice.wanted_rules)

    def set_seats(self, seats: str) -> None:
        self._store(seats=seats)

    def note_pads(self, pads: list[int | None]) -> None:
        if pads != self.pads:
            self._store(pads=pads)

    def _store(self, **changes: object) -> None:
        self._take(PAIR.change(self._saves.documents, self._stored, self._stored | changes))

    def _take(self, stored: Data) -> None:
        self._stored = stored
        self.choice = _choice_in(stored)
        self.seats: str = stored.get("seats", "beside")  # at a touch screen
        self.pads: list[int | None] = stored.get("pads", [None, None])[:2]  # by seat, in the latest match
        for player, name in zip(self.players, SEATS, strict=True):
            player.take(stored.get(name, {}))


class _Match(NamedTuple):
    ended_at: int
    names: tuple[str, ...]  # by seat
    winner: int


def _read_matches(key: str, stored: list[Data]) -> list[_Match]:
    matches = [_Match(each["ended_at"], tuple(each["names"]), each["winner"]) for each in stored]
    for match in matches:
        check_whole("ended_at", match.ended_at, 0, MAX_PLAYED_AT)
        check_whole("winner", match.winner, 0, 1)
        first, second = match.names
        NAME.check(first)
        NAME.check(second)
    return matches


RECENT_MATCHES = Document("evening", _read_matches, earlier=dict)


def note_match(saves: Saves, summary: Summary, now: int) -> None:
    names = tuple([seat.name for seat in summary.setup.seats])
    matches = [*_since_the_break(saves, now), _Match(now, names, int(summary.status != "won"))]
    saves.documents.write(RECENT_MATCHES, {"matches": [each._asdict() for each in matches]})


def matches_won(saves: Saves, names: tuple[str, ...], now: int) -> tuple[int, int]:
    """How many each of these two has lately won against the other, from either seat."""
    winners = [
        match.winner if match.names == names else 1 - match.winner
        for match in _since_the_break(saves, now)
        if names in (match.names, match.names[::-1])
    ]
    return winners.count(0), winners.count(1)


def _since_the_break(saves: Saves, now: int) -> list[_Match]:
    """The matches since the last long break. Other tabs and devices may have had some of their own."""
    versions = saves.documents.versions(RECENT_MATCHES).get("matches", ())
    matches = sorted({match for each in versions for match in each})
    since, first = now, len(matches)
    while first and since - matches[first - 1].ended_at <= LONGEST_BREAK_SECONDS:
        first -= 1
        since = matches[first].ended_at
    return matches[first:]
