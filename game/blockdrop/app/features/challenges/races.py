"""Opening a challenge, and racing one, a record or a replay."""

from contextlib import suppress
from functools import partial

from blockdrop.app.features.challenges import rivals
from blockdrop.app.features.challenges.own_games import best_stored, of_entry
from blockdrop.app.features.challenges.rivals import Race, Rival
from blockdrop.app.features.challenges.stored import Challenges, Taken
from blockdrop.app.games import Games
from blockdrop.app.navigator import Navigator
from blockdrop.app.page.host import Host
from blockdrop.app.player.identity import id_in, is_own_game, marked
from blockdrop.base.errors import PlayerError
from blockdrop.base.jobs import Job, stage
from blockdrop.replay.challenge import Challenge, of_replay
from blockdrop.replay.challenge_codec import reading
from blockdrop.replay.one_person import winners_game
from blockdrop.replay.recording import Recording
from blockdrop.replay.replay import Replay
from blockdrop.saves.entries import Entry
from blockdrop.saves.storage import Saves
from blockdrop.text import _

_READING, _LINING_UP = _("Reading the challenge"), _("Setting up the race")


class Races:
    def __init__(self, go: Navigator, host: Host, saves: Saves, games: Games) -> None:
        self._go, self._host, self._saves, self._games = go, host, saves, games

    def open(self, text: str) -> None:
        self._go.run(_READING, self._taking(text), self._go.challenge)

    def _taking(self, text: str) -> Job[Challenge]:
        saves, kept = self._saves, Challenges(self._saves)
        challenge = yield from stage(reading(text), 0, 0.8)
        yield from stage(saves.settled(), 0.8, 0.8)
        is_own, replay = kept.was_sent(challenge), challenge.replay
        if replay and not is_own:
            is_own = yield from stage(is_own_game(saves, replay), 0.8, 0.9)
        challenge = challenge._replace(setup=marked(challenge.setup, is_own=is_own))
        if not challenge.is_own:
            yield from stage(self._noting_own_best(challenge), 0.9, 1)
            kept.take(challenge, self._host.unix_seconds())
        return challenge

    def open_taken(self, taken: Taken) -> None:
        def reopening() -> Job[Challenge]:
            challenge = yield from stage(_reopening(taken.code, taken.challenge.is_verified), 0, 0.9)
            yield from stage(self._noting_own_best(challenge), 0.9, 1)
            return challenge._replace(setup=marked(challenge.setup, is_own=False))

        self._go.run(_READING, reopening(), self._go.challenge)

    def _noting_own_best(self, challenge: Challenge) -> Job[None]:
        """The player may have played these pieces outside a race: as a Daily, or in a shared game."""
        if played := (yield from best_stored(self._saves, challenge.setup)):
            Challenges(self._saves).note_own(challenge.setup, played.summary.outcome)

    def start(self, race: Race) -> None:
        recording = self._games.recording_of(race.challenge.setup_to_race(), "chosen_seed")
        rivals.remember(self._saves, recording, race)
        self._go.race(recording, race)

    def against_replay(self, replay: Replay) -> None:
        def finding() -> Job[Challenge]:
            game = (
                (yield from stage(winners_game(replay), 0, 0.5)) if replay.setup.is_between_people else replay
            )
            return (yield from stage(of_replay(game), 0.5, 1))

        self._go.run(
            _LINING_UP, finding(), partial(self._start_against, "friend" if id_in(replay.setup) else "replay")
        )

    def against_best(self, best: Entry) -> None:
        self._go.run(_LINING_UP, of_entry(self._saves, best), partial(self._start_against, "best"))

    def _start_against(self, rival: Rival, challenge: Challenge) -> None:
        self.start(Race(challenge, rival))

    def carry_on(self, recording: Recording) -> None:
        """As an ordinary game, unless it was a race and its rival can still be read."""

        def finding() -> Job[Race | None]:
            yield from stage(self._saves.settled(), 0, 0)
            if stored := rivals.race_of(self._saves, recording):
                with suppress(PlayerError):
                    return Race((yield from _reopening(stored.code, stored.verified)), stored.rival)
            return None

        def go_on(race: Race | None) -> None:
            if race:
                self._go.race(recording, race)
            else:
                self._go.game(recording)

        self._go.run(_LINING_UP, finding(), go_on)


def _reopening(code: str, was_verified: bool) -> Job[Challenge]:
    """An earlier release kept a very long game as its pace alone, but it was played again when it came."""
    challenge = yield from reading(code)
    return challenge._replace(is_verified=challenge.is_verified or was_verified)
