"""Whom a race is against, and how the two results are compared on screen.

The rival of each unfinished race is stored, so that it is still a race when it is carried on.
"""

from typing import Any, Literal, NamedTuple, get_args

from blockdrop.app import words
from blockdrop.app.ui.nodes import Node, el
from blockdrop.base.checks import check_choice, check_switch, refuse
from blockdrop.play.rankings import Outcome
from blockdrop.replay.challenge import Challenge, compare
from blockdrop.replay.challenge_codec import code_to_keep
from blockdrop.replay.recording import Recording
from blockdrop.saves.documents import Document
from blockdrop.saves.storage import Saves
from blockdrop.text import Text, _

_HOUR = 3600

Rival = Literal["friend", "best", "replay"]


NO_RECORD = _("A race is on known pieces, so it sets no record.")


class Race(NamedTuple):
    challenge: Challenge
    rival: Rival

    @property
    def rival_name(self) -> Text | str:
        if self.rival == "best":
            return _("Your best")
        if name := self.challenge.name:
            return words.isolated(name)
        if not self.challenge.setup.has_person:
            return words.seat_name(self.challenge.setup, 0)
        return _("Your friend") if self.rival == "friend" else _("The replay")


class StoredRace(NamedTuple):
    game: str  # the date and the seed of the player's own game
    code: str
    rival: Rival
    verified: bool


def _read(key: str, stored: Any) -> StoredRace:
    race = StoredRace(*[stored[name] for name in StoredRace._fields])
    check_choice("rival", race.rival, get_args(Rival))
    check_switch("verified", race.verified)
    if not (isinstance(race.code, str) and _date_in(race.game) >= 0):
        raise refuse(key, "a race", stored)
    return race


RACES = Document(
    "races",
    _read,
    earlier=lambda old: {game: race | {"game": game} for game, race in old.items()},
    grows=True,
)


def remember(saves: Saves, recording: Recording, race: Race) -> None:
    """It reuses the entry of a finished race, so that the document doesn't grow with every race."""
    unfinished = {_key(game.played_at, game.setup.seed) for game in saves.autosaves.stored()}

    def is_over(other: StoredRace) -> bool:
        """A recent one may be starting in another tab, with no piece placed and so nothing saved."""
        return other.game not in unfinished and _date_in(other.game) < recording.played_at - _HOUR

    game, stored = _key_of(recording), saves.documents.versions(RACES)
    key = next((key for key, others in stored.items() if all(map(is_over, others))), game)
    entry = StoredRace(game, code_to_keep(race.challenge), race.rival, race.challenge.is_verified)
    saves.documents.write(RACES, {key: entry._asdict()})


def race_of(saves: Saves, recording: Recording) -> StoredRace | None:
    races = [race for versions in saves.documents.versions(RACES).values() for race in versions]
    return next((race for race in reversed(races) if race.game == _key_of(recording)), None)


def _date_in(game: str) -> int:
    return int(game.partition("-")[0])


def _key_of(recording: Recording) -> str:
    return _key(recording.played_at, recording.contest.setup.seed)


def _key(played_at: int, seed: int) -> str:
    return f"{played_at}-{seed}"


def result_of(challenge: Challenge) -> Text | str:
    result = challenge.goal.headline(challenge.outcome)
    return result if challenge.is_verified else _("{result}, claimed", result=result)


def who_is_ahead(race: Race, mine: Outcome | None) -> Text:
    if mine is None:
        return _("Not raced yet")
    verdict = compare(race.challenge.goal, mine, race.challenge.outcome)
    if verdict == 0:
        return _("A dead heat")
    return _("You are ahead") if verdict > 0 else _("{name} is ahead", name=race.rival_name)


def side_by_side(race: Race, mine: Outcome) -> Node:
    theirs, goal = race.challenge, race.challenge.goal
    verdict = compare(goal, mine, theirs.outcome)
    is_claimed = race.rival == "friend" and not theirs.is_verified

    def side(name: Text | str, outcome: Outcome, other: Outcome, is_ahead: bool, note: Text | None) -> Node:
        result, beaten = goal.ranking.result(outcome), goal.ranking.result(other)
        margin = goal.ranking.margin(result, beaten) if is_ahead and result and beaten else None
        return el(
            ".card.mark.ahead" if is_ahead else ".card.mark",
            el("span.whom", name),
            el("strong", goal.headline(outcome)),
            el("span.note.good", margin) if margin else None,
            el("span.note", note) if note else None,
        )

    claimed = _("Claimed, not verified") if is_claimed else None
    return el(
        ".marks",
        side(_("You"), mine, theirs.outcome, verdict > 0, None),
        side(race.rival_name, theirs.outcome, mine, verdict < 0, claimed),
    )
