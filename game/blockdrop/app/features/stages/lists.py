"""The lists: the lessons, the player's packs, and the stages of one."""

from functools import partial

from blockdrop.app import words
from blockdrop.app.dialogs import with_delete
from blockdrop.app.features import records
from blockdrop.app.features.stages.editor import EditorScreen
from blockdrop.app.features.stages.pictures import picture_of, star_count, star_row
from blockdrop.app.features.stages.play import Course, start
from blockdrop.app.features.stages.sharing import ReceiptScreen, SharePackScreen
from blockdrop.app.features.stages.stored import KeptPack, Stars, keep, kept_packs
from blockdrop.app.screen import App, Screen
from blockdrop.app.ui.icons import icon
from blockdrop.app.ui.nodes import Child, Node, el
from blockdrop.app.ui.widgets import Action, button, entry, field, listing, setting
from blockdrop.base.jobs import Job
from blockdrop.modes.stage import Stage
from blockdrop.stages.lessons import LESSONS
from blockdrop.stages.packs import Pack, reading_file
from blockdrop.stages.playing import MOST_STARS, task_of
from blockdrop.text import Text, _, ngettext

_PICTURE_ROWS = 6
_ROWS_A_PAGE = 40
_NEW_STAGE = Stage(count=2, gravity=0)


def open_lessons(app: App, first: str) -> None:
    app.push(screen := LessonsScreen(app))
    if first:
        screen.play([each.id for each in LESSONS.stages].index(first))


def open_pack(app: App, reading: Job[Pack], *, starts: bool = False) -> None:
    """It joins the player's packs."""

    def keeping() -> Job[KeptPack]:
        pack = yield from reading
        yield from app.saves.settled()
        return keep(app, pack)

    def show(kept: KeptPack) -> None:
        app.push_or_replace(screen := PackScreen(app, kept))
        if starts:
            screen.play(0)

    app.run(words.OPENING, keeping(), show)


def open_new_pack(app: App, first: Stage = _NEW_STAGE) -> None:
    taken = {each.pack.name for each in kept_packs(app)}
    names = (str(_("Pack {number}", number=number + 1)) for number in range(len(taken) + 1))
    kept = keep(app, Pack(next(name for name in names if name not in taken), ()))
    app.push(screen := PackScreen(app, kept))
    screen.add(first)


class _StagesScreen(Screen):
    """A pack's stages, any of which can be played."""

    _first_shown = 0

    @property
    def pack(self) -> Pack:
        raise NotImplementedError

    def play(self, number: int) -> None:
        stages = self.pack.stages
        caption = _("{some} of {all}", some=number + 1, all=len(stages))
        for stage in stages[number:][:1]:  # another tab may have deleted it
            start(self.app, Course(stage, caption, self.name, partial(self._onward, number)))

    def _onward(self, number: int) -> tuple[Text, Action] | None:
        stars = Stars(self.app).of_pack(self.pack)
        if number + 1 < len(stars):
            return _("Next stage") if stars[number] else _("Skip it"), partial(self.play, number + 1)
        return (_("Finish"), self._finish) if any(stars[number:]) else None

    def _finish(self) -> None:
        self.app.back_to(self.name)
        if all(Stars(self.app).of_pack(self.pack)):
            self.app.push(ReceiptScreen(self.app, self.pack))

    def _id_of(self, number: int) -> str:
        return f"stage-{number + 1}"

    def _row(self, number: int, stage: Stage, stars: int) -> Node:
        picture, play = picture_of(stage, _PICTURE_ROWS), partial(self.play, number)
        return entry(self._id_of(number), stage.heading, task_of(stage), play, picture, star_row(stars))

    def _list(self) -> list[Child]:
        pack = self.pack
        stars = Stars(self.app).of_pack(pack)
        first = self._first_shown = self._first_shown if self._first_shown < len(stars) else 0
        numbers = range(first, min(len(stars), first + _ROWS_A_PAGE))
        if all(stars):
            lead = button("receipt", _("Get your code"), self.opens(ReceiptScreen, pack), "primary", "tick")
        else:
            lead = button("play", _("Play"), partial(self.play, stars.index(0)), "primary", "play")
        self.first_focus = lead.attributes["id"] if stars else "back"
        turn = partial(setattr, self, "_first_shown")
        pages = el(
            ".row",
            button(
                "previous-page", _("Previous page"), partial(turn, first - _ROWS_A_PAGE), enabled=first > 0
            ),
            button(
                "next-page", _("Next page"), partial(turn, numbers.stop), enabled=numbers.stop < len(stars)
            ),
        )
        return [
            el(".slot", el(".row", lead) if stars else None),
            el(
                ".slot",
                listing(*[self._row(each, pack.stages[each], stars[each]) for each in numbers])
                if stars
                else None,
            ),
            el(".slot", pages if len(stars) > _ROWS_A_PAGE else None),
        ]


class LessonsScreen(_StagesScreen):
    name = "lessons"

    @property
    def pack(self) -> Pack:
        return LESSONS

    def _id_of(self, number: int) -> str:
        return f"lesson-{LESSONS.stages[number].id}"

    def view(self) -> Node:
        return self.page(LESSONS.heading, *self._list())


class PackScreen(_StagesScreen):
    name = "pack"

    def __init__(self, app: App, kept: KeptPack) -> None:
        super().__init__(app)
        self._kept = kept

    @property
    def pack(self) -> Pack:
        return self._kept.pack

    def add(self, stage: Stage = _NEW_STAGE) -> None:
        number = len(self.pack.stages)
        self._kept.put(number, stage.setting("name", str(_("Stage {number}", number=number + 1))))
        self._edit(number, self.pack.stages[number])

    def _edit(self, number: int, stage: Stage) -> None:
        self.app.push(EditorScreen(self.app, self._kept, number, stage))

    def _rename(self, typed: str) -> None:
        self._kept.write(self.pack._replace(name=words.typed_name(typed)))

    def _row(self, number: int, stage: Stage, stars: int) -> Node:
        label, edit = _("Edit {name}", name=stage.heading), partial(self._edit, number, stage)
        return el(
            ".kept",
            super()._row(number, stage, stars),
            button(f"edit-{number + 1}", label, edit, "quiet.square", "paint"),
        )

    def view(self) -> Node:
        pack = self.pack
        share = self.opens(SharePackScreen, self._kept)
        return self.page(
            pack.heading,
            *self._list(),
            el(
                ".row",
                button("add-a-stage", _("Add a stage"), self.add, "", "plus"),
                button("share", _("Share"), share, "", "share", enabled=bool(pack.stages)),
            ),
            listing(setting(_("Name"), None, field("name", _("Name"), pack.name, self._rename))),
            kind="pack",
        )


class PacksScreen(Screen):
    name = "packs"
    first_focus = "make-a-stage"

    def _row(self, number: int, kept: KeptPack, stars: Stars) -> Node:
        pack = kept.pack
        count = ngettext("{count} stage", "{count} stages", len(pack.stages))
        picture = picture_of(pack.stages[0], _PICTURE_ROWS) if pack.stages else icon("book")
        earned = star_count(sum(stars.of_pack(pack)), MOST_STARS * len(pack.stages))
        row = entry(f"pack-{number}", pack.heading, count, self.opens(PackScreen, kept), picture, earned)
        return with_delete(self.app, row, number, str(pack.heading), kept.delete)

    def _ask_for_a_pack(self) -> None:
        records.show_import(self.app, lambda app, text: open_pack(app, reading_file(text)))

    def view(self) -> Node:
        stars = Stars(self.app)
        rows = [self._row(number, kept, stars) for number, kept in enumerate(kept_packs(self.app))]
        return self.page(
            _("Your own stages"),
            el("p", _("Paint a board, set a goal, and clear it. Then send it to a friend.")),
            el(
                ".row",
                button(
                    "make-a-stage", _("Make a stage"), partial(open_new_pack, self.app), "primary", "plus"
                ),
                button("open-a-pack", _("Open a pack"), self._ask_for_a_pack, "", "download"),
            ),
            el(".slot", listing(*rows) if rows else None),
        )
