"""A challenge that has been opened: who dares the player to what, and the mark to beat."""

from functools import partial

from blockdrop.app import words
from blockdrop.app.features.challenges import rivals
from blockdrop.app.features.challenges.races import Races
from blockdrop.app.features.challenges.rivals import Race
from blockdrop.app.features.challenges.stored import Challenges
from blockdrop.app.navigator import KEEP_IT, Command, Navigator
from blockdrop.app.screen import Screen
from blockdrop.app.ui.nodes import Child, Node, el
from blockdrop.app.ui.pictures import emblem
from blockdrop.app.ui.widgets import back_button, button
from blockdrop.replay.challenge import Challenge
from blockdrop.saves.storage import Saves
from blockdrop.text import Text, _, figures, joined

_VERIFIED = _("Verified: the game was played again here, key by key.")
_WAS_VERIFIED = _("Verified when it came. It is too long to keep whole: open its file to see their well.")
_CLAIMED = _("Claimed, not verified: this holds the pace and the result, but not the game.")


class ChallengeScreen(Screen):
    name = "challenge"
    first_focus = "accept"

    def __init__(self, go: Navigator, saves: Saves, races: Races, challenge: Challenge) -> None:
        super().__init__(go)
        self._saves, self._races, self._challenge = saves, races, challenge
        kept = Challenges(saves)
        self._is_own = challenge.is_own
        self._mine = None if self._is_own else kept.own_best(challenge.setup)
        self._their_best = kept.best_of_sender(challenge)
        self._race = Race(challenge, "replay" if self._is_own else "friend")

    def _title(self) -> Text:
        if self._is_own:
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
            # An older link may be opened after a better reply, and it is the best that counts.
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
            Challenges(self._saves).forget(self._challenge)
            self.go.back()

        line = _("It leaves your list of challenges. Its link still opens it.")
        self.go.ask(
            _("Forget this challenge?"), line, [KEEP_IT, Command("forget-it", _("Forget it"), forget, "bad")]
        )

    def view(self) -> Node:
        challenge, replay, mine = self._challenge, self._challenge.replay, self._mine
        accept = partial(self._races.start, self._race)
        return el(
            ".page.centred.dare",
            el(
                ".stacked",
                emblem(challenge.setup.mode.emblem),
                el("h1", self._title()),
                el("p", words.game_title(challenge.setup)),
            ),
            self.problem_box(),
            el(
                ".outcome",
                *self._mark(),
                el("p.note.good", _VERIFIED if replay else _WAS_VERIFIED)
                if challenge.is_verified
                else el("p.note", _CLAIMED),
            ),
            el(
                ".stacked",
                button("accept", _("Race it"), accept, "primary", "flag"),
                button(
                    "send-it-back",
                    _("Send it back"),
                    partial(self.go.send_best_back, challenge, mine),
                    "",
                    "friends",
                )
                if mine
                else None,
                el(
                    ".row",
                    back_button(self.escape, ""),
                    button("watch", _("Watch"), partial(self.go.viewer, replay), "", "play")
                    if replay
                    else None,
                    None
                    if self._is_own
                    else button("forget", _("Forget this challenge"), self._ask_to_forget, "square", "bin"),
                ),
            ),
            el("p.note", self._task()),
        )
