"""A result as a picture, to send, copy or save."""

from functools import partial

from blockdrop.app import medals, words
from blockdrop.app.features.play.verdict import facts_of
from blockdrop.app.live.results import Verdict
from blockdrop.app.page.messages import Blocks, Poster
from blockdrop.app.screen import App, Screen
from blockdrop.app.stage.atmosphere import place_reached
from blockdrop.app.ui.nodes import Node
from blockdrop.app.ui.pictures import poster_picture, whole_well
from blockdrop.app.ui.widgets import sending_row
from blockdrop.text import _, joined


class PictureScreen(Screen):
    name = "picture"

    def __init__(self, app: App, verdict: Verdict, board: Blocks | None) -> None:
        super().__init__(app)
        self._verdict, self._board = verdict, board or whole_well()
        self.first_focus = "send" if app.host.shares else "copy"

    def _poster(self) -> Poster:
        summary, title, headline, standing, medal = self._verdict
        site = self.app.host.site_url.partition("//")[2].removesuffix("index.html").rstrip("/")
        return {
            "place": place_reached(summary),
            "board": self._board,
            "game": words.game_title(summary.setup),
            "title": title,
            "headline": headline,
            "standing": standing or "",
            "medal": medals.MEDALS[medal].colour if medal else "",
            "medal_name": medals.MEDALS[medal].title if medal else "",
            "facts": facts_of(summary),
            "footer": joined(" · ", [self.app.host.local_date(summary.played_at, summary.setup.mode), site]),
        }

    def view(self) -> Node:
        poster, summary, send = self._poster(), self._verdict.summary, self.app.out.send
        mode = summary.setup.mode
        name = f"block-drop-{mode.key}-{self.app.host.file_date(summary.played_at, mode)}.png"
        described = joined(". ", [poster["game"], poster["title"], poster["headline"], poster["medal_name"]])
        share = partial(send.share_picture, name) if self.app.host.shares else None
        ways = sending_row(share, _("Copy"), send.copy_picture, partial(send.save_picture, name))
        return self.page(_("Picture"), poster_picture(poster, described), ways)
