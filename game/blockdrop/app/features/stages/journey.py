"""The map of the journey."""

import json
from functools import partial

from blockdrop.app.features import stages
from blockdrop.app.features.stages.pictures import star_count, star_row, stars_in_words, symbol_of
from blockdrop.app.features.stages.play import Course, start
from blockdrop.app.features.stages.stored import Stars
from blockdrop.app.player.options import BLOCKS
from blockdrop.app.screen import Screen
from blockdrop.app.stage.atmosphere import PLACES
from blockdrop.app.ui.icons import icon
from blockdrop.app.ui.nodes import Child, Node, el
from blockdrop.app.ui.widgets import Action, back_button, button
from blockdrop.base.errors import PlayerError
from blockdrop.stages.journey import CHAPTERS, GATES, JOURNEY, open_stages
from blockdrop.stages.playing import MOST_STARS
from blockdrop.text import Text, _, joined, ngettext

_ROAD = "M12.5 25H87.5C101 25 101 75 87.5 75H12.5"  # through the middles of two rows of four


class JourneyScreen(Screen):
    name = "journey"

    def enter(self) -> None:
        self.focus = ""  # it comes back on the stage that is next

    def _stars(self) -> list[int]:
        return Stars(self.app).of_pack(JOURNEY)

    def _play(self, number: int) -> None:
        stars = self._stars()
        if not open_stages(stars)[number]:
            raise PlayerError(self._why_locked(number, stars))
        caption = _("Stage {number}", number=number + 1)
        start(self.app, Course(JOURNEY.stages[number], caption, self.name, partial(self._onward, number)))

    def _onward(self, number: int) -> tuple[Text, Action] | None:
        stars = self._stars()
        if not any(open_stages(stars)[number + 1 :][:1]):
            return (_("To the map"), partial(self.app.back_to, self.name)) if stars[number] else None
        return _("Next stage") if stars[number] else _("Skip it"), partial(self._play, number + 1)

    def _why_locked(self, number: int, stars: list[int]) -> Text:
        waiting = [each + 1 for each, is_open in enumerate(open_stages(stars)) if is_open and not stars[each]]
        if len(waiting) < 2:
            return self._lack(number, stars) or _("Locked")
        return _("Clear stage {first} or {second} to go on.", first=waiting[-2], second=waiting[-1])

    @staticmethod
    def _lack(number: int, stars: list[int]) -> Text | None:
        lack = GATES[number // len(CHAPTERS[0].stages)] - sum(stars)
        return (
            ngettext("{count} more star opens it.", "{count} more stars open it.", lack) if lack > 0 else None
        )

    def view(self) -> Node:
        stars = self._stars()
        opened = open_stages(stars)
        unplayed = [number for number, is_open in enumerate(opened) if is_open and not stars[number]]
        furthest = max([number for number, earned in enumerate(stars) if earned], default=-1)
        wanting = [number for number, earned in enumerate(stars) if opened[number] and earned < MOST_STARS]
        coming = next(iter([each for each in unplayed if each > furthest] or unplayed or wanting), None)
        self.first_focus = "back" if coming is None else f"stage-{coming + 1}"
        total = star_count(sum(stars), MOST_STARS * len(stars))
        own = button("own-stages", _("Your own stages"), partial(stages.show_packs, self.app), "", "paint")
        return el(
            ".page.wide.journey",
            el("header", back_button(self.escape), el("h1", _("Journey")), total),
            self.problem_box(),
            el(".under-the-title", self._next_look(), own),
            el(".landscapes", *[self._chapter(each, stars, opened, coming) for each in range(len(CHAPTERS))]),
        )

    def _next_look(self) -> Child:
        for style, stars in Stars(self.app).locked_looks().items():
            line = _("At {count} stars, a new look: {name}", count=stars, name=BLOCKS.choices[style])
            return el("p.note", line)
        return None

    def _chapter(self, index: int, stars: list[int], opened: list[bool], coming: int | None) -> Node:
        place, idea, own = CHAPTERS[index]
        numbers = range(index * len(own), (index + 1) * len(own))
        lack = None if opened[numbers[0]] else self._lack(numbers[0], stars)
        road = el(
            "svg.road",
            el("path", d=_ROAD),
            viewBox="0 0 100 100",
            preserveAspectRatio="none",
            aria_hidden=True,
        )
        return el(
            "section.landscape" if any(opened[each] for each in numbers) else "section.landscape.locked",
            el("place-picture", shows=json.dumps(place), aria_hidden=True),
            el(".signpost", el("h2", PLACES[place].title), el("p.note", joined(" · ", [idea, lack]))),
            el(
                ".stops",
                road,
                *[self._stop(each, stars[each], opened[each], each == coming) for each in numbers],
            ),
        )

    def _stop(self, number: int, stars: int, is_open: bool, is_coming: bool) -> Node:
        stage = JOURNEY.stages[number]
        state = "coming" if is_coming else "cleared" if stars else ""
        standing = stars_in_words(stars) if is_open else _("Locked")
        label = joined(", ", [_("Stage {number}", number=number + 1), stage.heading, standing])
        return el(
            f"button.stop.{state}.{'match' * (stage.goal == 'beat')}",
            el("span.disc", symbol_of(stage) if stage.goal == "beat" else str(number + 1)),
            star_row(stars) if is_open else el("span.star-row", icon("lock")),
            on=lambda value: self._play(number),
            type="button",
            id=f"stage-{number + 1}",
            aria_label=label,
            title=stage.heading,
            aria_disabled=None if is_open else True,
        )
