"""The challenges that the player has been sent, their own best on those pieces, and the name they sign.

Also the player's stored games as challenges: a given one, or their best on a friend's pieces.
"""

from binascii import crc32
from functools import partial
from typing import Any, NamedTuple

from blockdrop.app.player.identity import id_in, own_id, own_ids
from blockdrop.app.player.preferences import Preferences
from blockdrop.base.checks import check_choice, check_switch, check_whole
from blockdrop.base.jobs import Job, stage
from blockdrop.modes import MODES
from blockdrop.play.rankings import Outcome
from blockdrop.play.seats import NAME, UNKNOWN
from blockdrop.play.setup import Setup
from blockdrop.replay.challenge import Challenge, compare, of_replay, of_summary, standing
from blockdrop.replay.challenge_codec import code_to_keep, reading, setup_in
from blockdrop.replay.replay import MAX_PLAYED_AT
from blockdrop.replay.summary import LARGEST
from blockdrop.saves.documents import Document
from blockdrop.saves.edits import fingerprint
from blockdrop.saves.entries import Entry
from blockdrop.saves.small_store import Data
from blockdrop.saves.storage import Saves
from blockdrop.saves.tables import table_of
from blockdrop.text import _


class Taken(NamedTuple):
    challenge: Challenge  # its setup and outcome alone
    code: str
    opened_at: int


def pieces_of(setup: Setup) -> str:
    """A key that two games share if they have the same rules, mode and seed."""
    mode = setup.mode.undated()
    return "/".join(
        [setup.rules, mode.key, str(setup.seed), *[f"{name}={each}" for name, each in mode.changes.items()]]
    )


def _checksum(challenge: Challenge) -> str:
    """Identifies a challenge from a release that wrote no sender's id."""
    facts = [challenge.name, pieces_of(challenge.setup), *map(str, challenge.outcome)]
    return str(crc32(" ".join(facts).encode()))


def _row_of(challenge: Challenge) -> tuple[str, str]:
    """Its row in the list: sender and pieces. Names may be shared, so a game with no id gets its own row."""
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


TAKEN = Document(
    "challenges",
    _read_taken,
    earlier=lambda old: _entries(*old["taken"][::-1]),
    grows=True,
    title=_("challenges"),
)
OWN_BESTS = Document("own-bests", _read_outcome, earlier=lambda old: old["own"], was=TAKEN.name, grows=True)
OWN_NAME = Preferences(
    "own-name",
    lambda stored: NAME.check(stored.get("name", "")),
    lambda old: {"name": old["name"]} if old["name"] else {},
    was=TAKEN.name,
)
# The checksums of the challenges that the player sent before those had ids.
SENT = Document(
    "sent-challenges",
    check_switch,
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
        return str(self._documents.read(OWN_NAME).get("name", ""))

    def rename(self, name: str) -> None:
        self._documents.write(OWN_NAME, {"name": name})

    def signed(self, challenge: Challenge) -> Challenge:
        """With the player's name and id."""
        return challenge.signed(self.name, own_id(self._saves))

    def was_sent(self, challenge: Challenge) -> bool:
        """Whether it is one that this player sent."""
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
        """Each sender's best on each set of pieces, newest first. If unverified, their best verified too."""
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
        """The sender's best challenge on the same pieces."""
        tries = [challenge, *[each.challenge for each in self._tries(challenge).values()]]
        return max(tries, key=lambda each: standing(each.goal, each.outcome))

    def take(self, challenge: Challenge, unix_seconds: float) -> None:
        stored = {
            "code": code_to_keep(challenge),
            "outcome": list(challenge.outcome),
            "verified": challenge.is_verified,
            "opened_at": int(unix_seconds),
        }
        # An earlier release kept the same game under another code, and so under another key.
        same = [
            key
            for key, each in self._tries(challenge).items()
            if (each.challenge.outcome, each.challenge.is_verified)
            == (challenge.outcome, challenge.is_verified)
        ]
        self._documents.write(TAKEN, dict.fromkeys(same) | _entries(stored))

    def forget(self, challenge: Challenge) -> None:
        self._documents.write(TAKEN, dict.fromkeys(self._tries(challenge)))

    def _tries(self, challenge: Challenge) -> dict[str, Taken]:
        row, taken = _row_of(challenge), self._documents.read(TAKEN)
        return {key: each for key, each in taken.items() if _row_of(each.challenge) == row}


def of_entry(saves: Saves, entry: Entry) -> Job[Challenge]:
    replay = yield from stage(saves.history.replay_of(entry), 0, 0.1)
    return (yield from stage(of_replay(replay), 0.1, 1)) if replay else of_summary(entry.summary)


def best_reply(saves: Saves, theirs: Challenge, best: Outcome) -> Job[Challenge]:
    """The player's game with this outcome. If it has been deleted, the reply holds the result alone."""
    entry = yield from stage(best_stored(saves, theirs.setup), 0, 0.3)
    if entry and compare(theirs.goal, entry.summary.outcome, best) >= 0:
        return (yield from stage(of_entry(saves, entry), 0.3, 1))
    return Challenge(theirs.setup_to_race(), best, [(best.progressed_at, best.progress)])


def best_stored(saves: Saves, setup: Setup) -> Job[Entry | None]:
    """The best of the player's stored games on these pieces."""
    from blockdrop.saves.statistics import games_on_seed  # late, as a first game does without it

    games: list[Entry] = []
    yield from stage(saves.settled(), 0, 0)
    dated = [kind() for kind in MODES.values() if kind().is_dated and kind().undated() == setup.mode]
    for mode in (setup.mode, *dated):
        table = table_of(setup._replace(mode=mode)).name
        for game in (yield from games_on_seed(saves, table, setup.seed)):
            if len(game.summary.setup.people) == 1 and pieces_of(game.summary.setup) == pieces_of(setup):
                games.append(game)
    return max(games, key=lambda game: standing(game.summary.goal, game.summary.outcome), default=None)


def reopening(code: str, was_verified: bool) -> Job[Challenge]:
    """An earlier release stored only the pace of a very long game, after verifying it. It stays verified."""
    challenge = yield from reading(code)
    return challenge._replace(is_verified=challenge.is_verified or was_verified)
