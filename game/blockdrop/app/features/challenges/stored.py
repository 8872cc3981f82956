"""The challenges that the player has been sent, their own best on those pieces, and the name they sign."""

from binascii import crc32
from functools import partial
from typing import Any, NamedTuple

from blockdrop.app.player.identity import id_in, own_id, own_ids
from blockdrop.base.checks import check_choice, check_switch, check_whole
from blockdrop.play.rankings import Outcome
from blockdrop.play.seats import NAME, UNKNOWN
from blockdrop.play.setup import Setup
from blockdrop.replay.challenge import Challenge, compare, standing
from blockdrop.replay.challenge_codec import code_to_keep, setup_in
from blockdrop.replay.replay import MAX_PLAYED_AT
from blockdrop.replay.summary import LARGEST
from blockdrop.saves.documents import Document
from blockdrop.saves.edits import fingerprint
from blockdrop.saves.small_store import Data
from blockdrop.saves.storage import Saves
from blockdrop.text import _


class Taken(NamedTuple):
    challenge: Challenge  # its setup and outcome alone
    code: str
    opened_at: int


def pieces_of(setup: Setup) -> str:
    """The same for games that can be compared."""
    mode = setup.mode.undated()
    return "/".join(
        [setup.rules, mode.key, str(setup.seed), *[f"{name}={each}" for name, each in mode.changes.items()]]
    )


def _checksum(challenge: Challenge) -> str:
    """What tells a game that has no id from another."""
    facts = [challenge.name, pieces_of(challenge.setup), *map(str, challenge.outcome)]
    return str(crc32(" ".join(facts).encode()))


def _row_of(challenge: Challenge) -> tuple[str, str]:
    """Its sender and its pieces. Two people may share a name, so a game with no id is a sender to itself."""
    sender = id_in(challenge.setup)
    return _checksum(challenge) if sender in ("", UNKNOWN) else sender, pieces_of(challenge.setup)


def _read_outcome(key: str, stored: Any) -> Outcome:
    outcome = Outcome._make(stored)
    check_choice("status", outcome.status, ("playing", "won", "lost"))
    for figure in outcome[1:]:
        check_whole("a figure", figure, 0, LARGEST)
    return outcome


def _read_taken(key: str, stored: Any) -> Taken:
    code, verified, opened_at = stored["code"], stored["verified"], stored["opened_at"]
    check_switch("verified", verified)
    check_whole("opened_at", opened_at, 0, MAX_PLAYED_AT)
    return Taken(
        Challenge(setup_in(code), _read_outcome(key, stored["outcome"]), [], verified), code, opened_at
    )


def _entries(*taken: Data) -> Data:
    """Each game has a key of its own, so none can replace another."""
    return {fingerprint([each["code"], each["verified"]]): each for each in taken}


def _read_name(key: str, name: Any) -> str:
    NAME.check(name)
    return str(name)


TAKEN = Document(
    "challenges",
    _read_taken,
    earlier=lambda old: _entries(*old["taken"][::-1]),
    grows=True,
    title=_("challenges"),
)
OWN_BESTS = Document("own-bests", _read_outcome, earlier=lambda old: old["own"], was=TAKEN.name, grows=True)
OWN_NAME = Document(
    "own-name", _read_name, earlier=lambda old: {"name": old["name"]} if old["name"] else {}, was=TAKEN.name
)
# The checksums of the challenges that the player sent before those had ids.
SENT = Document(
    "sent-challenges",
    lambda key, value: check_switch(key, value),
    earlier=lambda old: dict.fromkeys(map(str, old["sent"]), True),
    was=TAKEN.name,
    grows=True,
)


def _merit(taken: Taken) -> tuple[object, ...]:
    """Of two equal results, the one that holds more of the game is better."""
    challenge = taken.challenge
    return standing(challenge.goal, challenge.outcome), challenge.is_verified, len(taken.code)


class Challenges:
    def __init__(self, saves: Saves) -> None:
        self._saves, self._documents = saves, saves.documents

    @property
    def name(self) -> str:
        return self._documents.read(OWN_NAME).get("name", "")

    def rename(self, name: str) -> None:
        self._documents.write(OWN_NAME, {"name": name})

    def signed(self, challenge: Challenge) -> Challenge:
        """As the player's."""
        return challenge.signed(self.name, own_id(self._saves))

    def was_sent(self, challenge: Challenge) -> bool:
        """By this player."""
        if sender := id_in(challenge.setup):
            return sender in own_ids(self._saves)
        return _checksum(challenge) in self._documents.read(SENT)

    # The player's results

    def own_best(self, setup: Setup) -> Outcome | None:
        """Of the games on these pieces that the player has sent or raced."""
        outcomes = self._documents.versions(OWN_BESTS).get(pieces_of(setup), [])
        return max(outcomes, key=partial(standing, setup.mode.to_win()), default=None)

    def note_own(self, setup: Setup, outcome: Outcome) -> None:
        best = self.own_best(setup)
        if best is None or compare(setup.mode.to_win(), outcome, best) > 0:
            self._documents.write(OWN_BESTS, {pieces_of(setup): list(outcome)})

    def note_if_challenged(self, setup: Setup, outcome: Outcome) -> None:
        taken = self._documents.read(TAKEN).values()
        if pieces_of(setup) in [pieces_of(each.challenge.setup) for each in taken]:
            self.note_own(setup, outcome)

    # Their friends'

    def listed(self) -> list[Taken]:
        """Each sender's best on each set of pieces, newest first. Beside a claim, their best verified."""
        rows: dict[tuple[str, str], list[Taken]] = {}
        ids = own_ids(self._saves)  # a backup may since have shown that a sender is the player
        for taken in reversed(self._documents.read(TAKEN).values()):
            if id_in(taken.challenge.setup) not in ids:
                rows.setdefault(_row_of(taken.challenge), []).append(taken)
        listed = []
        for tries in rows.values():
            listed.append(best := max(tries, key=_merit))
            verified = [each for each in tries if each.challenge.is_verified]
            if verified and not best.challenge.is_verified:
                listed.append(max(verified, key=_merit))
        return sorted(listed, key=lambda each: -each.opened_at)

    def best_of_sender(self, challenge: Challenge) -> Challenge:
        """On the same pieces."""
        tries = [challenge, *[each.challenge for each in self._tries(challenge).values()]]
        return max(tries, key=lambda each: standing(each.goal, each.outcome))

    def take(self, challenge: Challenge, unix_seconds: float) -> None:
        stored = {
            "code": code_to_keep(challenge),
            "outcome": list(challenge.outcome),
            "verified": challenge.is_verified,
            "opened_at": int(unix_seconds),
        }
        self._documents.write(TAKEN, _entries(stored))

    def forget(self, challenge: Challenge) -> None:
        self._documents.write(TAKEN, dict.fromkeys(self._tries(challenge)))

    def _tries(self, challenge: Challenge) -> dict[str, Taken]:
        row, taken = _row_of(challenge), self._documents.read(TAKEN)
        return {key: each for key, each in taken.items() if _row_of(each.challenge) == row}
