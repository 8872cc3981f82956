"""The Workshop: writing a bot or a mode, running it, and sending it on."""

from typing import TYPE_CHECKING, Any, Literal

from blockdrop.app.features import Feature, is_sent_as
from blockdrop.app.screen import App, Screen
from blockdrop.replay.envelope import BOT, SCRIPT
from blockdrop.saves.documents import Document

if TYPE_CHECKING:
    from blockdrop.app.player.import_questions import Copies, Question

Kind = Literal["bot", "mode"]

_FUNCTION_WITHIN = 200_000  # characters
_FUNCTIONS = ("def choose(", "def start(game", "def on_lock(", "def on_second(")


def show_workshop(app: App) -> None:
    from blockdrop.app.features.workshop.opening import open_last

    open_last(app)


def turn_to(app: App, kind: Kind) -> None:
    """From the Workshop for the other kind."""
    from blockdrop.app.features.workshop.opening import open_editor

    def show(screen: Screen) -> None:
        screen.focus = "kind"
        app.replace(screen)

    open_editor(app, kind, show)


def _open(app: App, kind: Kind, text: str, file_name: str | None = None) -> None:
    from blockdrop.app.features.workshop.opening import open_program

    open_program(app, kind, text, file_name)


def _open_link(app: App, fragment: str) -> bool:
    is_a_bot = fragment.startswith(("bot=", "bot%"))
    if is_claimed := is_a_bot or fragment.startswith(("script=", "script%")):
        # After an edit, it would add the first version again.
        app.keep_link("workshop" if is_a_bot else "mode_workshop", until_used=True)
        _open(app, "bot" if is_a_bot else "mode", f"#{fragment}")
    return is_claimed


def _open_file(app: App, text: str, file_name: str) -> bool:
    from blockdrop.workshop.files import is_a_mode

    start = text[:_FUNCTION_WITHIN]
    if file_name.lower().endswith((".py", ".py.txt")) or any(each in start for each in _FUNCTIONS):
        _open(app, "mode" if is_a_mode(start) else "bot", text, file_name)
    elif is_sent_as(BOT, text):
        _open(app, "bot", text)
    elif is_sent_as(SCRIPT, text):
        _open(app, "mode", text)
    else:
        return False
    return True


def _documents() -> list[Document[Any]]:
    from blockdrop.app.features.workshop.programs import BOTS, MODES

    return [BOTS, MODES]


def _import_question(copies: "Copies") -> "Question | None":
    from blockdrop.app.features.workshop.programs import add_older_bots

    return add_older_bots(copies)


FEATURE = Feature(
    documents=_documents, import_question=_import_question, open_link=_open_link, open_file=_open_file
)
