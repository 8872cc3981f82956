"""Opening a TETR.IO replay: a new file, which is then kept, or one that was kept before."""

from functools import partial

from blockdrop.app import words
from blockdrop.app.features.tetrio.match_screen import NOT_MINE, MatchScreen
from blockdrop.app.features.tetrio.stored import GAMES, heading_of, key_of, own_player, set_own_player
from blockdrop.app.screen import App, Command
from blockdrop.base.jobs import Job, stage
from blockdrop.saves import attachments
from blockdrop.saves.database import RefusedError
from blockdrop.saves.notices import DATABASE_CAUSES
from blockdrop.tetrio.file import MOST_MEGABYTES, Player
from blockdrop.tetrio.match import Match, reading
from blockdrop.text import _, arranged, joined

_READING = _("Reading the replay")
_READING_SHARE = 0.9  # of the progress bar


def import_replay(app: App, text: str) -> None:
    def importing() -> Job[Match]:
        match = yield from stage(reading(text), 0, _READING_SHARE)
        keeping = attachments.keeping(app.saves, GAMES, key_of(match), heading_of(match)._asdict(), text)
        try:
            yield from stage(keeping, _READING_SHARE, 1)
        except RefusedError as error:
            app.out.send.toast(joined(" ", [DATABASE_CAUSES[error.refusal], _("This game won't be kept.")]))
        return match

    app.run(_READING, importing(), partial(_ask_whose, app), cancellable_until=_READING_SHARE)


def open_kept(app: App, key: str) -> None:
    def reopening() -> Job[Match]:
        text = yield from stage(
            attachments.reading(app.saves, GAMES, key, 4 * MOST_MEGABYTES * 10**6), 0, 0.05
        )
        return (yield from stage(reading(text), 0.05, 1))

    app.run(_READING, reopening(), partial(_show, app))


def _show(app: App, match: Match) -> None:
    app.push_or_replace(MatchScreen(app, match))


def _ask_whose(app: App, match: Match) -> None:
    """The results are under the question, so leaving it unanswered loses nothing."""
    _show(app, match)
    app.persistence.ask_once()
    if own_player(app.saves) is None:

        def answer(seat: int, player: Player) -> Command:
            name = arranged("{name}", name=words.person_name(player.name, seat))
            return Command(f"i-am-{seat}", name, partial(set_own_player, app.saves, player))

        answers = [answer(seat, player) for seat, player in enumerate(match.players)]
        line = _("Your own mistakes become drills, and your games are shown from your side.")
        app.ask(_("Which name is yours?"), line, [*answers, Command("not-mine", NOT_MINE)], is_urgent=True)
