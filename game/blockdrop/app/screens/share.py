"""Ways to hand a game on: its replay, its seed, and its boards as a fumen."""

from functools import partial
from typing import TYPE_CHECKING

from blockdrop.app.links import challenge
from blockdrop.app.screens.game import start_game
from blockdrop.app.screens.screen import Screen
from blockdrop.app.ui.nodes import Node, el
from blockdrop.app.ui.widgets import button, section, text_box
from blockdrop.replay.codec import FILE_ENDING, encoding, link_to, writing_code
from blockdrop.replay.recording import Replay
from blockdrop.saves.daily import date_text

if TYPE_CHECKING:
    from blockdrop.app.app import App


def open_share(app: "App", replay: Replay) -> None:
    app.run("Packing the replay", writing_code(replay), lambda code: app.push(ShareScreen(app, replay, code)))


class ShareScreen(Screen):
    name = "share"

    def __init__(self, app: "App", replay: Replay, code: str) -> None:
        super().__init__(app)
        self._replay = replay
        self._link = link_to(code, app.host.site_url)
        self._fumen = ""

    def view(self) -> Node:
        app, setup = self.app, self._replay.setup
        kind = "link" if app.host.site_url else "code"
        where = "" if app.host.site_url else " A friend pastes it into their own copy of the game."
        dare = challenge(setup, app.host.site_url)
        return self.page(
            "Share",
            section(
                "The replay",
                el("p.note", f"The {kind} holds the whole game.{where}"),
                text_box(f"Replay {kind}", self._link),
                el(
                    ".row",
                    button(
                        f"Copy the {kind}",
                        partial(app.out.send, "copy", self._link),
                        "primary",
                        "copy",
                        id="copy-replay",
                    ),
                    button("Save as a file", self._save, "", "download"),
                ),
            ),
            section(
                "The same pieces",
                el("p.note.selectable", dare, translate="no"),
                el(
                    ".row",
                    button("Copy a challenge", partial(app.out.send, "copy", dare), "", "copy"),
                    button("Play this seed", partial(start_game, app, setup, "chosen_seed"), "", "play"),
                ),
            ),
            section(
                "The boards",
                text_box("Fumen", self._fumen) if self._fumen else None,
                button("Copy as a fumen", self._copy_fumen, "", "copy"),
            ),
        )

    def _save(self) -> None:
        app, replay = self.app, self._replay
        name = f"{replay.setup.mode}-{date_text(replay.played_at)}{FILE_ENDING}"
        app.run(
            "Packing the replay",
            encoding(replay),
            lambda data: app.out.send("save_file", name, data.decode()),
        )

    def _copy_fumen(self) -> None:
        from blockdrop.app.fumen_export import replay_as_fumen

        def copy(fumen: str) -> None:
            self._fumen = fumen
            self.app.out.send("copy", fumen)

        self.app.run("Writing the fumen", replay_as_fumen(self._replay), copy)
