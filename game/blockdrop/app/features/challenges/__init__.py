"""Challenges: sending a game to a friend, opening theirs, and racing it, a record or a replay."""

from typing import TYPE_CHECKING, Any

from blockdrop.app.features import LONGEST_MESSAGE, Feature, MenuButton
from blockdrop.app.screen import App
from blockdrop.base.jobs import Job
from blockdrop.replay.envelope import CHALLENGE, opens_as
from blockdrop.replay.recording import Recording
from blockdrop.replay.replay import Replay
from blockdrop.replay.summary import Summary
from blockdrop.saves.documents import Document
from blockdrop.saves.entries import Entry
from blockdrop.text import _

if TYPE_CHECKING:
    from blockdrop.replay.challenge import Challenge

_LINK = f"#{CHALLENGE.name}="


def show_friends(app: App) -> None:
    from blockdrop.app.features.challenges.friends import FriendsScreen

    app.push(FriendsScreen(app))


def show_send(app: App, replay: Replay) -> None:
    from blockdrop.app.features.challenges.send import send_game

    send_game(app, replay)


def race_replay(app: App, replay: Replay) -> None:
    from blockdrop.app.features.challenges.race import against_replay

    against_replay(app, replay)


def race_best(app: App, best: Entry) -> None:
    from blockdrop.app.features.challenges.race import against_best

    against_best(app, best)


def carry_on(app: App, recording: Recording) -> None:
    """As a race if it was one, and its rival can still be read. Otherwise as an ordinary game."""
    from blockdrop.app.features.challenges.race import resume_race

    resume_race(app, recording)


def challenge_to(app: App, game: Entry) -> "Job[Challenge]":
    """One of the player's stored games, under their name."""
    from blockdrop.app.features.challenges.stored import Challenges, of_entry

    return Challenges(app.saves).signed((yield from of_entry(app.saves, game)))


def own_name(app: App) -> str:
    from blockdrop.app.features.challenges.stored import Challenges

    return Challenges(app.saves).name


def rename(app: App, name: str) -> None:
    from blockdrop.app.features.challenges.stored import Challenges

    Challenges(app.saves).rename(name)


def note_sent(app: App, challenge: "Challenge") -> None:
    from blockdrop.app.features.challenges.stored import Challenges

    Challenges(app.saves).note_own(challenge.setup, challenge.outcome)


def note_result(app: App, summary: Summary) -> None:
    """A game on a chosen seed, or on the day's, may be on the pieces of a friend's challenge."""
    setup = summary.setup
    if len(setup.people) == 1 and (summary.origin == "chosen_seed" or setup.mode.is_dated):
        from blockdrop.app.features.challenges.stored import Challenges

        Challenges(app.saves).note_if_challenged(setup, summary.outcome)


def _open(app: App, text: str) -> None:
    from blockdrop.app.features.challenges.challenge import open_challenge

    open_challenge(app, text)


def _open_link(app: App, fragment: str) -> bool:
    starts_like_one = fragment != "" and CHALLENGE.name.startswith(fragment[: len(CHALLENGE.name)])
    if is_claimed := starts_like_one or (fragment != "" and opens_as(CHALLENGE, fragment)):
        app.keep_link("challenge")
        is_cut_before_the_code = len(fragment) < len(_LINK)
        _open(app, _LINK if is_cut_before_the_code else f"#{fragment}")
    return is_claimed


def _open_file(app: App, text: str, file_name: str) -> bool:
    if is_claimed := opens_as(CHALLENGE, text) or _LINK in text[:LONGEST_MESSAGE]:
        _open(app, text)
    return is_claimed


def _documents() -> list[Document[Any]]:
    from blockdrop.app.features.challenges.rivals import RACES
    from blockdrop.app.features.challenges.stored import OWN_BESTS, OWN_NAME, SENT, TAKEN

    return [TAKEN, OWN_BESTS, OWN_NAME, SENT, RACES]


FEATURE = Feature(
    menu_button=MenuButton("friends", _("Friends"), "friends", show_friends),
    documents=_documents,
    open_link=_open_link,
    open_file=_open_file,
)
