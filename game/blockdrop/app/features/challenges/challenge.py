"""A challenge that has been opened: who dares the player to what, and the mark to beat."""

from functools import partial

from blockdrop.app import words
from blockdrop.app.dialogs import KEEP_IT
from blockdrop.app.features import replays
from blockdrop.app.features.challenges import rivals
from blockdrop.app.features.challenges.race import start_race
from blockdrop.app.features.challenges.rivals import Race
from blockdrop.app.features.challenges.send import send_best_back
from blockdrop.app.features.challenges.stored import Challenges, Taken, best_stored, reopening
from blockdrop.app.player.identity import is_own_game, marked
from blockdrop.app.screen import App, Command, Screen
from blockdrop.app.ui.nodes import Child, Node, el
from blockdrop.app.ui.pictures import emblem
from blockdrop.app.ui.widgets import back_button, button
from blockdrop.base.jobs import Job, stage
from blockdrop.replay.challenge import Challenge
from blockdrop.replay.challenge_codec import reading
from blockdrop.saves.storage import Saves
from blockdrop.text import Text, _, figures, joined

_VERIFIED = _("Verified: the game was played again here, key by key.")
_WAS_VERIFIED = _("Verified when it came. It is too long to keep whole: open its file to see their well.")
_CLAIMED = _("Claimed, not verified: this holds the pace and the result, but not the game.")


def open_challenge(app: App, text: str) -> None:
    """From a link, a code or a file. A friend's is kept."""

    def taking() -> Job[Challenge]:
        saves, kept = app.saves, Challenges(app.saves)
        challenge = yield from stage(reading(text), 0, 0.8)
        yield from stage(saves.settled(), 0.8, 0.8)
        is_own, replay = kept.was_sent(challenge), challenge.replay
        if replay and not is_own:
            is_own = yield from stage(is_own_game(saves, replay), 0.8, 0.9)
        challenge = challenge._replace(setup=marked(challenge.setup, is_own=is_own))
        if not challenge.is_own:
            yield from stage(_noting_own_best(saves, challenge), 0.9, 1)
            kept.take(challenge, app.host.unix_seconds())
        return challenge

    _show(app, taking())


def open_taken(app: App, taken: Taken) -> None:
    def reading_again() -> Job[Challenge]:
        challenge = yield from stage(reopening(taken.code, taken.challenge.is_verified), 0, 0.9)
        yield from stage(_noting_own_best(app.saves, challenge), 0.9, 1)
        return challenge._replace(setup=marked(challenge.setup, is_own=False))

    _show(app, reading_again())


def _noting_own_best(saves: Saves, challenge: Challenge) -> Job[None]:
    """The player may have played these pieces outside a race: as a Daily, or in a shared game."""
    if played := (yield from best_stored(saves, challenge.setup)):
        Challenges(saves).note_own(challenge.setup, played.summary.outcome)


def _show(app: App, job: Job[Challenge]) -> None:
    app.run(_("Reading the challenge"), job, lambda read: app.push_or_replace(ChallengeScreen(app, read)))


class ChallengeScreen(Screen):
    name = "challenge"
    first_focus = "accept"

    def __init__(self, app: App, challenge: Challenge) -> None:
        super().__init__(app)
        self._challenge = challenge
        kept = Challenges(app.saves)
        self._mine = None if challenge.is_own else kept.own_best(challenge.setup)
        self._their_best = kept.best_of_sender(challenge)
        self._race = Race(challenge, "replay" if challenge.is_own else "friend")

    def _title(self) -> Text:
        if self._challenge.is_own:
            return _("This is your own challenge")
        if name := self._challenge.name:
            return _("{name} challenges you", name=words.isolated(name))
        return _("A friend challenges you")

    def _task(self) -> Text:
        setup, challenge = self._challenge.setup, self._challenge
        timed = _("You have as long as they took: {time}.", time=figures.clock(challenge.outcome.time_ms))
        return joined(
            " ",
            [
                timed if setup.mode.forgives_top_out else challenge.goal.ranking.line,
                _("You get the same pieces, from the same position.")
                if setup.has_position
                else _("You get the same pieces."),
                None if setup.has_person else _("This game was played by the bot."),
                rivals.NO_RECORD,
            ],
        )

    def _mark(self) -> list[Child]:
        challenge, best = self._challenge, self._their_best
        if self._mine:
            # This may be an old link from a friend who has since done better. Their best is what counts.
            better = _("Their best on these pieces is {result}.", result=rivals.result_of(best))
            return [
                el("p", rivals.who_is_ahead(self._race._replace(challenge=best), self._mine)),
                rivals.side_by_side(self._race, self._mine),
                None if best is challenge else el("p.note", better),
            ]
        return [
            el(".label", _("The mark to beat")),
            el("p.headline", challenge.goal.headline(challenge.outcome)),
        ]

    def _ask_to_forget(self) -> None:
        def forget() -> None:
            Challenges(self.app.saves).forget(self._challenge)
            self.app.back()

        line = _("It leaves your list of challenges. Its link still opens it.")
        self.app.ask(
            _("Forget this challenge?"), line, [KEEP_IT, Command("forget-it", _("Forget it"), forget, "bad")]
        )

    def _ways_on(self) -> Node:
        challenge, replay, mine = self._challenge, self._challenge.replay, self._mine
        reply = mine and partial(send_best_back, self.app, challenge, mine)
        watch = replay and partial(replays.show_viewer, self.app, replay)
        forget = button("forget", _("Forget this challenge"), self._ask_to_forget, "square", "bin")
        return el(
            ".stacked",
            button("accept", _("Race it"), partial(start_race, self.app, self._race), "primary", "flag"),
            button("send-it-back", _("Send it back"), reply, "", "friends") if reply else None,
            el(
                ".row",
                back_button(self.escape, ""),
                button("watch", _("Watch"), watch, "", "play") if watch else None,
                None if challenge.is_own else forget,
            ),
        )

    def view(self) -> Node:
        challenge, setup = self._challenge, self._challenge.setup
        verified = el("p.note.good", _VERIFIED if challenge.replay else _WAS_VERIFIED)
        return el(
            ".page.centred.dare",
            el(
                ".stacked",
                emblem(setup.mode.emblem),
                el("h1", self._title()),
                el("p", words.game_title(setup)),
            ),
            self.problem_box(),
            el(".outcome", *self._mark(), verified if challenge.is_verified else el("p.note", _CLAIMED)),
            self._ways_on(),
            el("p.note", self._task()),
        )
