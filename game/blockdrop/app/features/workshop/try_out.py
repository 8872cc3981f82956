"""A game that the player plays to try their program. Nothing of it is kept, and it ends in the Workshop."""

from blockdrop.app import words
from blockdrop.app.features.workshop.runs import Runs
from blockdrop.app.live.screen import LiveScreen
from blockdrop.bot.mind import Forfeit
from blockdrop.text import Text, _, joined


class TryOutScreen(LiveScreen):
    is_kept = False
    quit_label = _("Back to the Workshop")
    quits_without_loss = True
    editor: str  # the name of the screen to go back to

    def _figure(self) -> Text | str:
        """What the Workshop shows of the game, beside how it ended."""
        raise NotImplementedError

    def restart(self) -> None:
        self.app.shared(Runs).is_wanted_again = True
        self._leave()

    def quit(self) -> None:
        self._end()

    def _end(self) -> None:
        ending = words.ending(self.contest.setup, self.contest.status)
        self.app.shared(Runs).end(joined(" · ", [ending, self._figure()]), self.recording)
        self._leave()

    def _fail(self, forfeit: Forfeit) -> None:
        self.app.shared(Runs).fail(forfeit, self.recording)
        self._leave()

    def _leave(self) -> None:
        self._session.close()
        self.app.back_to(self.editor)
