"""The Workshop: writing a bot, running it, and sending it on."""

from typing import TYPE_CHECKING, Any

from blockdrop.app.features import LONGEST_MESSAGE, Feature
from blockdrop.app.screen import App
from blockdrop.replay.envelope import BOT, opens_as
from blockdrop.saves.documents import Document

if TYPE_CHECKING:
    from blockdrop.app.player.import_questions import Copies, Question

_CHOOSE_WITHIN = 200_000  # characters


def show_workshop(app: App) -> None:
    from blockdrop.app.features.workshop.editor import open_editor

    open_editor(app, app.push)


def _open(app: App, text: str, file_name: str | None = None) -> None:
    from blockdrop.app.features.workshop.editor import open_bot

    open_bot(app, text, file_name)


def _open_link(app: App, fragment: str) -> bool:
    if is_claimed := fragment.startswith(("bot=", "bot%")):
        app.keep_link("workshop", until_used=True)  # after an edit, it would add the first version again
        _open(app, f"#{fragment}")
    return is_claimed


def _open_file(app: App, text: str, file_name: str) -> bool:
    if file_name.lower().endswith((".py", ".py.txt")) or "def choose(" in text[:_CHOOSE_WITHIN]:
        _open(app, text, file_name)
    elif opens_as(BOT, text) or f"#{BOT.name}=" in text[:LONGEST_MESSAGE]:
        _open(app, text)
    else:
        return False
    return True


def _documents() -> list[Document[Any]]:
    from blockdrop.app.features.workshop.own_bots import BOTS

    return [BOTS]


def _import_question(copies: "Copies") -> "Question | None":
    from blockdrop.app.features.workshop.own_bots import add_older_bots

    return add_older_bots(copies)


FEATURE = Feature(
    documents=_documents, import_question=_import_question, open_link=_open_link, open_file=_open_file
)
