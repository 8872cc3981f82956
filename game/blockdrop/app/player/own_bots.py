"""The bots that the player has written or opened. The first is the one in the editor."""

from collections.abc import Iterable
from itertools import count

from blockdrop.app.page.host import Host
from blockdrop.base.checks import refuse
from blockdrop.base.errors import PlayerError
from blockdrop.base.jobs import Job
from blockdrop.base.options import Name
from blockdrop.saves.everything import Saves
from blockdrop.saves.small_store import Data
from blockdrop.text import _
from blockdrop.workshop.files import OwnBot, check_length
from blockdrop.workshop.steps import FIRST_BOT

DOCUMENT = "own-bots"
MOST_BOTS = 100
MOST_CHARACTERS = 500_000  # of them all: they are written at each key, and share a store with the autosave


def parse(stored: Data) -> list[OwnBot]:
    bots = [OwnBot(**each) for each in stored["kept"]]
    for bot in bots:
        if not (Name.is_allowed(bot.name) and isinstance(bot.source, str)):
            raise refuse("a bot", "a name and its source", bot)
    return bots


def merged(mine: Data, theirs: Data) -> Data:
    """Code that is new here is added. If its name is taken, it gets a number."""
    bots = parse(mine)
    sources, names = {bot.source for bot in bots}, {bot.name for bot in bots}
    for bot in parse(theirs):
        if bot.source not in sources:
            bots.append(bot._replace(name=_free_name(bot.name, names)))
            names.add(bots[-1].name)
    return _stored(bots)


def _stored(bots: Iterable[OwnBot]) -> Data:
    return {"kept": [bot._asdict() for bot in bots]}


def _free_name(wanted: str, taken: set[str]) -> str:
    numbered = (f"{wanted[: Name.LONGEST - len(str(number)) - 1]} {number}" for number in count(2))
    return next(name for name in numbered if name not in taken) if wanted in taken else wanted


def _new_bot() -> OwnBot:
    return OwnBot(str(_("My bot")), str(FIRST_BOT))


class OwnBots:
    """It reads the store each time, since another tab or a backup may have changed it."""

    def __init__(self, saves: Saves, host: Host | None = None) -> None:
        self._saves = saves

    def loading(self) -> Job[None]:
        self.all()
        yield 1.0

    def all(self) -> list[OwnBot]:
        return parse(self._saves.read_document(DOCUMENT, parse) or {"kept": []}) or [_new_bot()]

    @property
    def current(self) -> OwnBot:
        return self.all()[0]

    def rewrite(self, source: str) -> None:
        check_length(source)
        bot, *others = self.all()
        self._write([bot._replace(source=source), *others], grows=len(source) > len(bot.source))

    def rename(self, name: str) -> None:
        bot, *others = self.all()
        if not name:
            raise PlayerError(_("A bot needs a name."))
        if any(each.name == name for each in others):
            raise PlayerError(_("“{name}” is taken. Choose another name, or delete that one.", name=name))
        self._write([bot._replace(name=name), *others])

    def add_new(self) -> None:
        self._add(_new_bot())

    def open(self, bot: OwnBot) -> None:
        """It is added, unless one has the same code."""
        bots = self.all()
        twins = [each for each in bots if each.source == bot.source]
        if twin := bot if bot in twins else next(iter(twins), None):
            self._write([twin, *[each for each in bots if each != twin]])
        else:
            self._add(bot)

    def delete(self, bot: OwnBot) -> None:
        self._write([each for each in self.all() if each != bot])

    def _add(self, bot: OwnBot) -> None:
        bots = self.all()
        if len(bots) >= MOST_BOTS:
            raise PlayerError(_("There is room for {most} bots. Delete one first.", most=MOST_BOTS))
        self._write(
            [bot._replace(name=_free_name(bot.name, {each.name for each in bots})), *bots], grows=True
        )

    def _write(self, bots: list[OwnBot], *, grows: bool = False) -> None:
        if grows and sum(len(bot.source) for bot in bots) > MOST_CHARACTERS:
            raise PlayerError(
                _("Your bots have room for {most} characters in all. Delete one first.", most=MOST_CHARACTERS)
            )
        self._saves.write_document(DOCUMENT, _stored(bots))
