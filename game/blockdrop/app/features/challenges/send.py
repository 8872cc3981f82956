"""Making a challenge out of a game, or the reply to one."""

from functools import partial

from blockdrop.app import words
from blockdrop.app.features.challenges.stored import Challenges, best_reply
from blockdrop.app.screen import App, Screen
from blockdrop.app.ui.nodes import Node, el
from blockdrop.app.ui.widgets import field, listing, sending_row, setting, text_box
from blockdrop.base.jobs import Job
from blockdrop.play.rankings import Outcome
from blockdrop.play.seats import NAME
from blockdrop.replay.challenge import Challenge, of_replay
from blockdrop.replay.challenge_codec import pace_link, whole_link, writing_file
from blockdrop.replay.codec import FILE_ENDING
from blockdrop.replay.replay import Replay
from blockdrop.text import Text, _, arranged, joined

_WHOLE = _("It holds the whole game, which will run beside your friend's.")
_WHOLE_MATCH = _("It holds the whole match.")
_PACE = _(
    "This game is too long for a message, so only the pace and the result go in one, and they show as "
    "claimed. The file holds the whole game."
)
_FILE_ONLY = _("This game starts from a position that is too long for a message. The file holds it all.")
_NO_REPLAY = _("The replay of this game is gone, so its result shows as claimed.")
_PASSED_ON = _("This is a friend's game, so it goes out without your name.")
_PASTED = _("A friend pastes the code into their own copy of the game.")


def send_game(app: App, replay: Replay, *, is_reply: bool = False) -> None:
    _show(app, of_replay(replay), is_reply=is_reply)


def send_best_back(app: App, theirs: Challenge, best: Outcome) -> None:
    """The reply is the stored game that had this outcome on their pieces."""
    _show(app, best_reply(app.saves, theirs, best), is_reply=True)


def _show(app: App, packing: Job[Challenge], *, is_reply: bool) -> None:
    app.run(
        _("Packing the challenge"),
        packing,
        lambda packed: app.push(SendScreen(app, packed, is_reply=is_reply)),
    )


class SendScreen(Screen):
    name = "send_challenge"

    def __init__(self, app: App, challenge: Challenge, *, is_reply: bool) -> None:
        super().__init__(app)
        self._kept = Challenges(app.saves)
        self._title = _("Send it back") if is_reply else _("Challenge a friend")
        self._is_own = challenge.is_own
        if self._is_own:
            self._kept.note_own(challenge.setup, challenge.outcome)
        self._pack(challenge)
        self.first_focus = "save-as-a-file" if not self._link else "send" if app.host.shares else "copy"

    def _pack(self, challenge: Challenge) -> None:
        """A friend's game goes out as it came."""
        self._challenge = challenge = self._kept.signed(challenge) if self._is_own else challenge
        whole = whole_link(challenge, self.app.host.site_url)
        self._link = whole or pace_link(challenge, self.app.host.site_url)
        line = _WHOLE_MATCH if challenge.setup.is_match else _WHOLE
        self._line = line if whole else _PACE if self._link else _FILE_ONLY
        if challenge.replay is None:
            self._line = _NO_REPLAY

    def _rename(self, typed: str) -> None:
        self._kept.rename(words.typed_name(typed))
        self._pack(self._challenge)

    def _result(self) -> Text | str:
        return self._challenge.goal.headline(self._challenge.outcome)

    def _share(self) -> None:
        """It avoids `joined`, which puts no space after a CJK question mark. The link needs one."""
        dare = _("Can you beat {result} at Block Drop?", result=self._result())
        self.app.out.send.share(arranged("{dare} {link}", dare=dare, link=self._link))

    def _save(self) -> None:
        date = self.app.host.file_date(self.app.host.unix_seconds())
        save = partial(
            self.app.out.send.save_file, f"challenge-{self._challenge.setup.mode.key}-{date}{FILE_ENDING}"
        )
        self.app.run(_("Packing the challenge"), writing_file(self._challenge), save)

    def view(self) -> Node:
        is_link = bool(self.app.host.site_url)
        box = text_box(
            "challenge-link", _("Challenge link") if is_link else _("Challenge code"), self._link or ""
        )
        return self.page(
            self._title,
            el(
                ".outcome",
                el("p.note", words.game_title(self._challenge.setup)),
                el("p.headline", self._result()),
            ),
            self._name_row(),
            self._ways_to_send(),
            el("p.note", joined(" ", [self._line, _PASTED if self._link and not is_link else None])),
            box if self._link else None,
        )

    def _name_row(self) -> Node:
        if not self._is_own:
            name = words.isolated(self._challenge.name)
            return el(
                "p", _("It goes out under the name of its player, {name}.", name=name) if name else _PASSED_ON
            )
        line = _("Up to {most} characters. It goes in the challenge.", most=NAME.LONGEST)
        box = field(
            "your-name", _("Your name"), self._challenge.name, self._rename, placeholder=_("A friend")
        )
        return listing(setting(_("Your name"), line, box))

    def _ways_to_send(self) -> Node:
        host, link = self.app.host, self._link
        label = _("Copy the link") if host.site_url else _("Copy the code")
        copy = partial(self.app.out.send.copy, link) if link else None
        return sending_row(self._share if link and host.shares else None, label, copy, self._save)
