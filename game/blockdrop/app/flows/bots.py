"""Taking in a bot from a file, a link or the clipboard. It is kept and shown, and nothing here runs it."""

from blockdrop.app.navigator import Navigator
from blockdrop.app.player.own_bots import OwnBots
from blockdrop.base.jobs import Job
from blockdrop.text import _
from blockdrop.workshop.files import of_file, reading_code


def take_in_bot(go: Navigator, bots: OwnBots, text: str, file_name: str | None) -> None:
    """With no `file_name`, not even an empty one, the text is a link or its code."""

    def keeping() -> Job[None]:
        bot = (yield from reading_code(text)) if file_name is None else of_file(file_name, text)
        yield from bots.receiving(bot)

    go.run(_("Opening the bot"), keeping(), lambda done: go.workshop(has_strangers_code=True))
