"""Whatever a player brings in, by link, picker, drop or paste: tell what it is, and open it.

A refusal names its cause, and changes nothing.
"""

import re
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from blockdrop.app import progress
from blockdrop.app.links import link_in, read_link
from blockdrop.app.screens import routes
from blockdrop.replay.codec import decoding
from blockdrop.replay.envelope import REPLAY, opens_as
from blockdrop.saves.backup import WRITES_FROM
from blockdrop.saves.vault import Report, is_backup

if TYPE_CHECKING:
    from blockdrop.app.app import App

_LONGEST_MESSAGE = 2000  # that a challenge is looked for in
_FUMEN_WITHIN = 4_000_000  # characters; searching all of a stray video would freeze the page
_ESCAPE = r"%(?:25)*([0-9A-Fa-f]{2})"  # a link inside a link is encoded more than once

Opener = Callable[["App", str], None]


def open_link(app: "App", fragment: str) -> None:
    fragment = fragment.removeprefix("#")
    if fragment.startswith(("replay=", "replay%")):
        app.out.send("forget_link")
        open_replay(app, fragment)
    elif fragment:
        app.go_home()
        _start_linked_game(app, _unescaped(fragment).rstrip(".)]"))


def open_replay(app: "App", text: str) -> None:
    app.run("Reading the replay", decoding(text), lambda replay: routes.viewer(app, replay))


def open_text(app: "App", text: str, otherwise: Opener = open_replay) -> None:
    """`otherwise` gets what is of no known kind, to say what it lacks."""
    if is_backup(text):
        job = app.vault.import_backup(text)
        app.run("Reading the backup", job, partial(_restored, app), binding_from=WRITES_FROM)
    elif opens_as(REPLAY, text):
        open_replay(app, text)
    elif _holds_fumen(text):
        routes.fumen(app, text)
    elif len(text) < _LONGEST_MESSAGE and (link := link_in(_unescaped(text))):
        _start_linked_game(app, link)
    else:
        otherwise(app, text)


def _holds_fumen(text: str) -> bool:
    from blockdrop.fumen.links import fumens_in  # late, as the page starts without it

    return bool(fumens_in(text[:_FUMEN_WITHIN]))


def _unescaped(text: str) -> str:
    if "%" not in text:
        return text
    return re.sub(_ESCAPE, lambda match: chr(int(match[1], 16)), text.replace("\n", ""))


def _start_linked_game(app: "App", fragment: str) -> None:
    try:
        choice, seed = read_link(fragment)
    except ValueError as error:
        app.complain(f"That link doesn't start a game: {error}.")
    else:
        routes.play(app, choice, seed)


def _restored(app: "App", report: Report) -> None:
    if progress.DOCUMENT in report.documents:
        app.progress.merge_stored()
    app.load_documents()
    parts = [f"{report.games_added} new and {report.games_known} known games"]
    parts += ["settings and progress"] * bool(report.documents)
    parts += [f"{report.unfinished} unfinished"] * bool(report.unfinished)
    parts += [f"{report.set_aside} unreadable and set aside"] * bool(report.set_aside)
    app.out.send("toast", f"Backup merged: {'; '.join(parts)}.")
