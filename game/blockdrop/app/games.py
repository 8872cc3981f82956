"""Starting a game, carrying one on, and keeping or dropping it at its end."""

from collections.abc import Callable
from functools import cached_property
from typing import TYPE_CHECKING

from blockdrop.app import words
from blockdrop.app.features.zen.positions import Positions
from blockdrop.app.input.devices import Devices
from blockdrop.app.navigator import Navigator
from blockdrop.app.page.host import Host
from blockdrop.app.player.choice import GameChoice, choice_of
from blockdrop.app.player.settings import Settings
from blockdrop.base.jobs import Job
from blockdrop.play.seats import bot
from blockdrop.play.setup import Setup
from blockdrop.replay.recording import Recording
from blockdrop.replay.replay import Origin
from blockdrop.saves.journals import Unfinished
from blockdrop.saves.records import Placing
from blockdrop.saves.storage import Saves
from blockdrop.text import Text, _, ngettext

if TYPE_CHECKING:
    from blockdrop.app.features.two_players.seats import TwoPlayers

WORTH_KEEPING = 10  # pieces, of a game that is given up


def is_worth_keeping(recording: Recording) -> bool:
    """Whether the game has ended, or is a long one that is well under way."""
    contest = recording.contest
    return contest.status != "playing" or (recording.pieces >= WORTH_KEEPING and not contest.is_brief)


class Games:
    def __init__(self, go: Navigator, host: Host, saves: Saves, settings: Settings, devices: Devices) -> None:
        self._go, self._host, self._saves, self._settings, self._devices = go, host, saves, settings, devices

    @cached_property
    def two(self) -> "TwoPlayers":
        from blockdrop.app.features.two_players.seats import TwoPlayers  # late, as the page starts without it

        return TwoPlayers(self._host, self._saves, self._settings, self._devices)

    def play(self, choice: GameChoice, seed: int | None = None) -> None:
        if choice.players == 2:
            self._play_with_two(choice, seed)
        elif seed is not None:
            self._start(choice._replace(mode=choice.mode.undated()).setup(seed), "chosen_seed")
        else:
            mode = choice.mode
            dated_seed = mode.seed_at(self._host.unix_seconds())
            setup = choice.setup(self._host.draw_seed() if dated_seed is None else dated_seed)
            self._start(
                Positions(self._saves).of(mode.key).put_in(setup) if mode.keeps_position else setup, "player"
            )

    def _play_with_two(self, choice: GameChoice, seed: int | None) -> None:
        if self.two.lack_of_room():
            self._go.two_players(choice)
            return
        setup = self.two.seated(choice.setup(self._host.draw_seed() if seed is None else seed))
        self._go.game(
            Recording(setup, "player" if seed is None else "chosen_seed", int(self._host.unix_seconds()))
        )

    def watch(self, choice: GameChoice, strength: int) -> None:
        self._start(choice.setup(self._host.draw_seed()).seated(bot(strength)), "bot")

    def play_again(self, recording: Recording) -> None:
        """On other pieces, unless the seed was chosen."""
        setup = recording.contest.setup
        if strength := setup.seats[setup.lead].strength:
            self.watch(choice_of(setup), strength)
        else:
            self.play(choice_of(setup), setup.seed if recording.origin == "chosen_seed" else None)

    def _start(self, setup: Setup, origin: Origin) -> None:
        self._go.game(self.recording_of(setup, origin))

    def recording_of(self, setup: Setup, origin: Origin) -> Recording:
        """Of a new game, with the solo player's handling."""
        setup = setup.with_handling(self._settings.handling(setup.rules, self._devices.last_used))
        return Recording(setup, origin, int(self._host.unix_seconds()))

    def carry_on(self, game: Unfinished) -> None:
        self._find(game, self._go.carry_on)

    def give_up_unfinished(self, game: Unfinished) -> None:
        self._find(game, lambda recording: self.give_up(recording, self._go.refocus))

    def give_up(self, recording: Recording, then: Callable[[], object]) -> None:
        if is_worth_keeping(recording):
            self.keep(recording, lambda placing: then())
        else:
            self._saves.autosaves.forget(recording)
            then()

    def keep(self, recording: Recording, then: Callable[[Placing], object]) -> None:
        self._go.run(_("Saving"), self._keeping(recording), then, cancellable_until=0)

    def _keeping(self, recording: Recording) -> Job[Placing]:
        placing = yield from self._saves.finish_game(recording)
        summary = placing.entry.summary
        if len(summary.setup.people) == 1 and (
            summary.origin == "chosen_seed" or summary.setup.mode.is_dated
        ):
            from blockdrop.app.features.challenges.stored import (
                Challenges,
            )  # late: no other game is on a friend's pieces

            Challenges(self._saves).note_if_challenged(summary.setup, summary.outcome)
        return placing

    def _find(self, game: Unfinished, then: Callable[[Recording], object]) -> None:
        self._go.run(_("Finding your place"), self._saves.autosaves.carry_on(game), then)


def best_of(choice: GameChoice, saves: Saves, unix_seconds: float) -> Text | str | None:
    """None if there is none, or if the database has yet to answer. The screen is drawn again when it has."""
    if choice.mode.keeps_position:
        rows = Positions(saves).of(choice.mode.key).rows_for_life
        return ngettext("{count} row", "{count} rows", rows) if rows else None
    table = choice.table_at(unix_seconds)
    saves.history.follow(table)
    best = saves.records.best(table)
    return words.result(best.summary) if best else None
