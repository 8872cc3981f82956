"""Opening the Workshop: on its last bot or mode, or on one that has come from elsewhere."""

from collections.abc import Callable

from blockdrop.app import words
from blockdrop.app.features.workshop import Kind
from blockdrop.app.features.workshop.bot_editor import BotEditorScreen
from blockdrop.app.features.workshop.mode_editor import ModeEditorScreen
from blockdrop.app.features.workshop.programs import MODES, OwnBots, OwnModes, OwnPrograms
from blockdrop.app.features.workshop.runs import Runs
from blockdrop.app.screen import App, Screen
from blockdrop.base.jobs import Job
from blockdrop.workshop.files import of_file, reading_code


def _programs(app: App, kind: Kind) -> OwnPrograms:
    return app.shared(OwnBots) if kind == "bot" else app.shared(OwnModes)


def open_last(app: App) -> None:
    """On the kind that this tab had last, even before a reload."""

    def show(done: None) -> None:
        was_a_mode = app.host.open_bot in app.saves.documents.read(MODES)
        open_editor(app, app.shared(Runs).kind or ("mode" if was_a_mode else "bot"), app.push)

    app.run(words.OPENING, app.saves.settled(), show)


def open_editor(app: App, kind: Kind, show: Callable[[Screen], None]) -> None:
    screen = BotEditorScreen if kind == "bot" else ModeEditorScreen
    app.run(words.OPENING, _programs(app, kind).loading(), lambda done: show(screen(app)))


def open_program(app: App, kind: Kind, text: str, file_name: str | None) -> None:
    """It is kept and shown, but not run. If `file_name` is None, the text is a link or its code."""
    programs = _programs(app, kind)

    def keeping() -> Job[None]:
        program = (
            (yield from reading_code(text, programs.link)) if file_name is None else of_file(file_name, text)
        )
        yield from programs.receiving(program)

    app.run(words.OPENING, keeping(), lambda done: open_editor(app, kind, app.home))
