"""The player's stored games as challenges: a given one, or their best on a friend's pieces."""

from contextlib import suppress

from blockdrop.app.features.challenges.stored import pieces_of
from blockdrop.base.jobs import Job, stage, step
from blockdrop.modes import MODES
from blockdrop.play.rankings import Outcome
from blockdrop.play.setup import Setup
from blockdrop.replay.challenge import Challenge, compare, of_replay, of_summary, standing
from blockdrop.saves.database import RefusedError, in_parts, keys_from
from blockdrop.saves.entries import GAME, Entry, read_entry
from blockdrop.saves.storage import Saves
from blockdrop.saves.tables import table_of

_GAMES_A_READ = 250


def of_entry(saves: Saves, entry: Entry) -> Job[Challenge]:
    replay = yield from stage(saves.history.replay_of(entry), 0, 0.1)
    return (yield from stage(of_replay(replay), 0.1, 1)) if replay else of_summary(entry.summary)


def best_reply(saves: Saves, theirs: Challenge, best: Outcome) -> Job[Challenge]:
    """The player's game with this outcome, on their pieces. If it has been deleted, only that is claimed."""
    entry = yield from stage(best_stored(saves, theirs.setup), 0, 0.3)
    if entry and compare(theirs.goal, entry.summary.outcome, best) >= 0:
        return (yield from stage(of_entry(saves, entry), 0.3, 1))
    return Challenge(theirs.setup_to_race(), best, [(best.progressed_at, best.progress)])


def best_stored(saves: Saves, setup: Setup) -> Job[Entry | None]:
    """Of the player's games on these pieces."""
    yield from stage(saves.settled(), 0, 0)
    dated = [kind() for kind in MODES.values() if kind().is_dated and kind().undated() == setup.mode]
    games: list[Entry] = []
    for mode in (setup.mode, *dated):
        table = f"{GAME}{table_of(setup._replace(mode=mode)).name}:"
        games += _on_the_pieces(saves.small_store.items(saves.small_store.keys(table)), setup)
        with suppress(RefusedError):
            (found,) = yield from stage(saves.database.read([keys_from(table, with_texts=False)]), 0, 0)
            parts = in_parts(found, _GAMES_A_READ)
            for done, some in enumerate(parts):
                (texts,) = yield from step(saves.database.read([some]), done, len(parts))
                games += _on_the_pieces(texts, setup)
    return max(games, key=lambda game: standing(game.summary.goal, game.summary.outcome), default=None)


def _on_the_pieces(texts: dict[str, str], setup: Setup) -> list[Entry]:
    games = []
    for key, text in texts.items():
        if str(setup.seed) in text:  # which spares reading nearly all of them
            with suppress(ValueError):
                entry = read_entry(key, text)
                if len(entry.summary.setup.people) == 1 and pieces_of(entry.summary.setup) == pieces_of(
                    setup
                ):
                    games.append(entry)
    return games
