"""Sending a pack on, and the code that says that someone has finished one."""

from functools import partial

from blockdrop.app import words
from blockdrop.app.features.stages.pictures import picture_of, star_count, stars_in_words
from blockdrop.app.features.stages.play import Course, start
from blockdrop.app.features.stages.stored import KeptPack, Stars, kept_packs
from blockdrop.app.screen import App, Command, Screen
from blockdrop.app.ui.nodes import Node, el
from blockdrop.app.ui.widgets import entry, field, listing, sending_row, setting, text_box
from blockdrop.base.errors import PlayerError
from blockdrop.base.jobs import Job
from blockdrop.base.options import file_name_of
from blockdrop.replay.codec import link_to
from blockdrop.replay.envelope import PACK
from blockdrop.stages import FILE_ENDING, packs, receipts
from blockdrop.stages.lessons import LESSONS
from blockdrop.stages.playing import MOST_STARS, check_playable, task_of
from blockdrop.text import _, arranged, joined

_MOST_LISTED = 10  # of the stages that are yet to be cleared


class SharePackScreen(Screen):
    name = "share_pack"
    first_focus = "copy"

    def __init__(self, app: App, kept: KeptPack) -> None:
        super().__init__(app)
        self._kept = kept

    def view(self) -> Node:
        pack = self._kept.pack
        stars = Stars(self.app).of_pack(pack)
        if not all(stars):
            return self._what_is_left(pack, [number for number, earned in enumerate(stars) if not earned])
        try:
            for number, stage in enumerate(pack.stages, 1):  # noqa: B007 - the refusal names the last
                check_playable(stage)  # its stars may have been changed since it was cleared
        except PlayerError as error:
            self.first_focus = "back"
            return self.page(_("Share"), el("p.problem", packs.at_stage(number, stage.name, error.text).text))
        host, send = self.app.host, self.app.out.send
        link = link_to(packs.code_of(pack), host.site_url, PACK)
        how = _("A friend can paste this into the game, under Records and then Import.")
        share = partial(send.share, arranged("{link}", link=link)) if host.shares else None
        save = partial(send.save_file, file_name_of(pack.name, "pack") + FILE_ENDING, packs.file_of(pack))
        copy = _("Copy the link") if host.site_url else _("Copy the code")
        return self.page(
            _("Share"),
            el("p.pack-name", el("strong", pack.heading)),
            text_box("link", _("Link or code"), link),
            sending_row(share, copy, partial(send.copy, link), save),
            el(
                "p.note",
                joined(
                    " ", [None if host.site_url else how, _("The file can be changed in any text editor.")]
                ),
            ),
        )

    def _what_is_left(self, pack: packs.Pack, numbers: list[int]) -> Node:
        rows = []
        for number in numbers[:_MOST_LISTED]:
            stage = pack.stages[number]
            course = Course(
                stage, None, self.name, lambda: (_("Share"), partial(self.app.back_to, self.name))
            )
            play = partial(start, self.app, course)
            rows.append(
                entry(f"stage-{number + 1}", stage.heading, task_of(stage), play, picture_of(stage, 6))
            )
        self.first_focus = f"stage-{numbers[0] + 1}"
        return self.page(
            _("Share"), el("p", _("Clear each stage yourself first. These are left:")), listing(*rows)
        )


class ReceiptScreen(Screen):
    name = "receipt"
    first_focus = "your-name"

    def __init__(self, app: App, pack: packs.Pack) -> None:
        super().__init__(app)
        self._pack, self._name = pack, ""

    def _sign(self, typed: str) -> None:
        self._name = words.typed_name(typed)

    def _code(self) -> str:
        pack = self._pack
        stars = sum(Stars(self.app).of_pack(pack))
        return receipts.code_of(receipts.Receipt(pack.checksum, len(pack.stages), stars, self._name))

    def view(self) -> Node:
        pack, send = self._pack, self.app.out.send
        earned = star_count(sum(Stars(self.app).of_pack(pack)), MOST_STARS * len(pack.stages))
        # The code is made as the button is pressed, which is also what ends the typing of the name.
        share = (lambda: send.share(arranged("{link}", link=self._code()))) if self.app.host.shares else None
        return self.page(
            _("Complete!"),
            el("p.pack-name", el("strong", pack.heading), earned),
            el(
                "p",
                _("This code tells a teacher or a friend that you have finished, and with how many stars."),
            ),
            listing(
                setting(_("Your name"), None, field("your-name", _("Your name"), self._name, self._sign))
            ),
            text_box("code", _("Link or code"), self._code(), rows=2),
            sending_row(share, _("Copy the code"), lambda: send.copy(self._code()), None),
        )


def open_receipt(app: App, text: str) -> None:
    def reading() -> Job[receipts.Receipt]:
        yield from app.saves.settled()
        return (yield from receipts.reading(text))

    def show(receipt: receipts.Receipt) -> None:
        known = [LESSONS, *[each.pack for each in kept_packs(app)]]
        pack = next((each for each in known if each.checksum == receipt.pack), None)
        which = pack.heading if pack else _("A pack that you don't have")
        line = joined(" · ", [which, stars_in_words(receipt.stars, MOST_STARS * receipt.stages)])
        who = words.isolated(receipt.name) or _("A friend")
        app.ask(_("{name} has finished", name=who), line, [Command("done", _("Done"))])

    app.run(words.OPENING, reading(), show)
