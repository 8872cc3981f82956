"""Starting a game, carrying one on, keeping or dropping it at its end, and looking back at one."""

from collections.abc import Callable

from blockdrop.app import features, words
from blockdrop.app.features import challenges, play, two_players, zen
from blockdrop.app.player.choice import GameChoice, choice_of
from blockdrop.app.screen import App
from blockdrop.app.ui.widgets import Action
from blockdrop.base.jobs import Job
from blockdrop.play.seats import bot
from blockdrop.play.setup import Setup
from blockdrop.replay.recording import Recording
from blockdrop.replay.replay import Origin, Replay
from blockdrop.replay.summary import Summary
from blockdrop.saves.journals import Unfinished
from blockdrop.saves.records import Placing
from blockdrop.text import Text, _, ngettext

WORTH_KEEPING = 10  # pieces, of a game that is given up


def is_worth_keeping(recording: Recording) -> bool:
    """Whether the game has ended, or is a long one that is well under way."""
    contest = recording.contest
    return contest.status != "playing" or (recording.pieces >= WORTH_KEEPING and not contest.is_brief)


def start(app: App, choice: GameChoice, seed: int | None = None) -> None:
    if choice.players == 2:
        two_players.start(app, choice, seed)
    elif seed is not None:
        _start(app, choice._replace(mode=choice.mode.undated()).setup(seed), "chosen_seed")
    else:
        mode = choice.mode
        dated_seed = mode.seed_at(app.host.unix_seconds())
        setup = choice.setup(app.host.draw_seed() if dated_seed is None else dated_seed)
        _start(app, zen.with_saved_position(app, setup) if mode.keeps_position else setup, "player")


def watch(app: App, choice: GameChoice, strength: int) -> None:
    _start(app, choice.setup(app.host.draw_seed()).seated(bot(strength)), "bot")


def play_again(app: App, recording: Recording) -> None:
    """On other pieces, unless the seed was chosen."""
    setup = recording.contest.setup
    if strength := setup.seats[setup.lead].strength:
        watch(app, choice_of(setup), strength)
    else:
        start(app, choice_of(setup), setup.seed if recording.origin == "chosen_seed" else None)


def _start(app: App, setup: Setup, origin: Origin) -> None:
    show(app, recording_of(app, setup, origin))


def recording_of(app: App, setup: Setup, origin: Origin) -> Recording:
    """Of a new game, with the solo player's handling."""
    setup = setup.with_handling(app.settings.handling(setup.rules, app.devices.last_used))
    return Recording(setup, origin, int(app.host.unix_seconds()))


def show(app: App, recording: Recording) -> None:
    """On the screen of the feature that claims it, in place of every screen but the menu."""
    claims = (feature.game_screen(app, recording) for feature in features.declared())
    app.home(next(filter(None, claims), None) or play.game_screen(app, recording))


def carry_on(app: App, game: Unfinished) -> None:
    def go_on(recording: Recording) -> None:
        if recording.origin == "chosen_seed":  # it may have been a race
            challenges.carry_on(app, recording)
        else:
            show(app, recording)

    _find(app, game, go_on)


def give_up_unfinished(app: App, game: Unfinished) -> None:
    _find(app, game, lambda recording: give_up(app, recording, app.refocus))


def _find(app: App, game: Unfinished, then: Callable[[Recording], object]) -> None:
    app.run(_("Finding your place"), app.saves.autosaves.carry_on(game), then)


def give_up(app: App, recording: Recording, then: Callable[[], object]) -> None:
    if is_worth_keeping(recording):
        keep(app, recording, lambda placing: then())
    else:
        app.saves.autosaves.forget(recording)
        then()


def keep(app: App, recording: Recording, then: Callable[[Placing], object]) -> None:
    def keeping() -> Job[Placing]:
        placing = yield from app.saves.finish_game(recording)
        challenges.note_result(app, placing.entry.summary)
        return placing

    app.run(_("Saving"), keeping(), then, cancellable_until=0)


def show_results(app: App, summary: Summary, replay: Replay | None, delete: Action | None = None) -> None:
    """Of an earlier game. Only one that is opened from the records can be deleted."""
    if not (replay and any(feature.show_results(app, replay, delete) for feature in features.declared())):
        play.show_results(app, summary, replay, delete)


def best_of(app: App, choice: GameChoice) -> Text | str | None:
    """The player's best, in a few characters. None also until the database answers, which redraws."""
    if choice.mode.keeps_position:
        rows = zen.lifetime_rows(app, choice.mode.key)
        return ngettext("{count} row", "{count} rows", rows) if rows else None
    table = choice.table_at(app.host.unix_seconds())
    app.saves.history.follow(table)
    best = app.saves.records.best(table)
    return words.result(best.summary) if best else None
