"""The bots and modes that the player has written or opened, and which of each is in this tab's editor."""

from collections.abc import Iterable, Iterator
from itertools import count
from typing import NamedTuple

from blockdrop.app.player.import_questions import Answer, Copies, Question, field_of
from blockdrop.app.screen import App
from blockdrop.base.checks import refuse
from blockdrop.base.errors import PlayerError
from blockdrop.base.jobs import Job
from blockdrop.base.options import Name
from blockdrop.replay.envelope import BOT, SCRIPT, Kind
from blockdrop.saves.documents import Document
from blockdrop.saves.edits import fingerprint
from blockdrop.saves.small_store import Data
from blockdrop.text import Text, _, ngettext
from blockdrop.workshop.files import Program
from blockdrop.workshop.modes import FIRST_MODE
from blockdrop.workshop.tutorial import FIRST_BOT


class KeptProgram(NamedTuple):
    id: str
    name: str
    source: str
    from_elsewhere: bool = False  # until it is first run

    @property
    def file(self) -> Program:
        return Program(self.name, self.source)


def _read(key: str, stored: Data) -> Data:
    if not (Name.is_allowed(stored["name"]) and isinstance(stored["source"], str)):
        raise refuse("a program", "a name and its source", stored)
    return stored


def _earlier(stored: Data) -> Data:
    """Version 1 knew a bot by its name, and had the open one first."""
    bots = stored["kept"]
    names = _distinct([str(bot["name"]) for bot in bots])
    return {f"0-{fingerprint(name)}": bot for name, bot in reversed(list(zip(names, bots, strict=True)))}


BOTS = Document("own-bots", _read, earlier=_earlier, grows=True, keeps_both=True, title=_("bots"))
MODES = Document("own-modes", _read, grows=True, keeps_both=True, title=_("modes"))


def _distinct(names: list[str]) -> list[str]:
    """A name that is already taken gets a number."""
    taken, numbers = set(names), dict[str, Iterator[int]]()
    distinct = []
    for name in names:
        if name in numbers:
            numbered = (f"{name[: Name.LONGEST - len(str(each)) - 1]} {each}" for each in numbers[name])
            distinct.append(next(each for each in numbered if each not in taken))
            taken.add(distinct[-1])
        else:
            distinct.append(name)
            numbers[name] = count(2)
    return distinct


class OwnPrograms:
    """It reads the document each time, since another tab or a backup may have changed it."""

    document: Document[Data]
    link: Kind
    first_name: Text
    first_source: Text

    def __init__(self, app: App) -> None:
        self._saves, self._documents = app.saves, app.saves.documents
        self._id = app.host.open_bot
        self._last_seen: KeptProgram | None = None  # the open one, which stays open if another tab deletes it
        self._untouched = ""  # the id of the starter program, while it is not yet stored
        self._handles: dict[str, str] = {}

    def loading(self) -> Job[None]:
        """Run each time that the Workshop is opened."""
        yield from self._saves.settled()
        self._last_seen = None

    def receiving(self, file: Program) -> Job[None]:
        yield from self._saves.settled()
        self.take_in(file, from_elsewhere=True)

    def _stored(self) -> dict[str, KeptProgram]:
        """The one changed last is at the end. Two tabs or devices may have given two programs one name."""
        entries = self._documents.read(self.document)
        ids = sorted(entries)
        names = dict(zip(ids, _distinct([entries[id]["name"] for id in ids]), strict=True))
        return {
            id: KeptProgram(id, names[id], entry["source"], bool(entry.get("from_elsewhere")))
            for id, entry in entries.items()
        }

    @property
    def current(self) -> KeptProgram:
        stored, seen = self._stored(), self._last_seen
        own = self._documents.written_here(self.document, self._id)
        if seen and own in stored and stored[own].source == seen.source:
            self._carry_on_as(own)
        program = stored.get(self._id) or seen or self._next_to_open(stored.values())
        if program.id == self._untouched:  # another tab may have taken its name
            program = program._replace(name=self._free(program.name))
        self._id, self._last_seen = program.id, program
        return program

    def _next_to_open(self, programs: Iterable[KeptProgram]) -> KeptProgram:
        """A stranger's code never takes the place of a program that this tab had open."""
        if choices := [program for program in programs if not (self._id and program.from_elsewhere)]:
            return choices[-1]
        program = self._made(self._first())
        self._untouched = program.id
        return program

    def all(self) -> list[KeptProgram]:
        """The open one, and then the others, latest first."""
        current = self.current
        return [
            current,
            *[program for program in reversed(self._stored().values()) if program.id != current.id],
        ]

    def handle(self, program: KeptProgram) -> str:
        """The key of a program's results and Undo in this tab. Unlike its id, it survives `_carry_on_as`."""
        return self._handles.get(program.id, program.id)

    def why_unsaved(self) -> Text | None:
        if self._documents.is_unsaved(self.document):
            return _("This browser's storage is full or blocked. Save your code as a file.")
        if self._id != self._untouched and self._id not in self._documents.read(self.document):
            return _("This code has been deleted in another tab.")
        return None

    def rewrite(self, shown: KeptProgram, source: str) -> None:
        """If another tab has changed the code since it was `shown`, both versions are kept."""
        program = self.current
        if program.source not in (shown.source, source):
            program = self._made(shown.file, from_elsewhere=shown.from_elsewhere)
            self._carry_on_as(program.id)
        self._write(program._replace(source=source))

    def _carry_on_as(self, id: str) -> None:
        """Edits in two tabs have split the open one in two. Go on with this id, which has this tab's code."""
        handles, old = self._handles, self._id
        if id != old:
            handles[id], handles[old], self._id = handles.get(old, old), handles.get(id, id), id

    def rename(self, name: str) -> None:
        program, *others = self.all()
        if not name:
            raise PlayerError(_("It needs a name."))
        if any(each.name == name for each in others):
            raise PlayerError(_("“{name}” is taken. Choose another name, or delete that one.", name=name))
        self._write(program._replace(name=name))

    def note_run(self) -> None:
        if (program := self.current).from_elsewhere:
            self._write(program._replace(from_elsewhere=False))

    def open(self, program: KeptProgram) -> None:
        if program.id != self._id:
            self._keep_untouched()
            self._id, self._last_seen = program.id, program

    def add_new(self) -> None:
        self._keep_untouched()
        self._write(self._made(self._first()))

    def take_in(self, file: Program, *, from_elsewhere: bool = False) -> None:
        """It is added, unless one has the same code."""
        self._keep_untouched()
        twins = [program for program in self._stored().values() if program.source == file.source]
        if twins:
            self.open(max(twins, key=lambda program: program.name == file.name))
        else:
            self._write(self._made(file, from_elsewhere=from_elsewhere))

    def delete(self, program: KeptProgram) -> None:
        if program.id in self._documents.read(self.document):
            self._documents.write(self.document, {program.id: None})
        if program.id == self._id:
            self._last_seen = None

    def _keep_untouched(self) -> None:
        if self._last_seen and self._id == self._untouched:
            self._write(self.current)

    def _made(self, file: Program, *, from_elsewhere: bool = False) -> KeptProgram:
        return KeptProgram(self._documents.new_key(), self._free(file.name), file.source, from_elsewhere)

    def _free(self, name: str) -> str:
        return _distinct([*[program.name for program in self._stored().values()], name])[-1]

    def _write(self, program: KeptProgram) -> None:
        """It becomes the open one. Any field that a later release has added to it stays."""
        fields = {"name": program.name, "source": program.source, "from_elsewhere": program.from_elsewhere}
        self._documents.write(
            self.document, {program.id: self._documents.read(self.document).get(program.id, {}) | fields}
        )
        self._id, self._last_seen, self._untouched = program.id, program, ""

    def _first(self) -> Program:
        return Program(str(self.first_name), str(self.first_source))


class OwnBots(OwnPrograms):
    document, link, first_name, first_source = BOTS, BOT, _("My bot"), FIRST_BOT


class OwnModes(OwnPrograms):
    document, link, first_name, first_source = MODES, SCRIPT, _("My mode"), FIRST_MODE


def add_older_bots(copies: Copies) -> Question | None:
    """Offers the backup's older versions, which are how a player recovers a bot that they have spoiled."""
    _deleted, outdated = BOTS.left_out(copies.their_latest, copies.merged_edits)
    sources = [bot["source"] for bot in BOTS.entries(copies.my_edits).values()]
    older = {key: bot for key, bot in outdated.items() if field_of(bot, "source") not in sources}
    if not older:
        return None
    return Question(
        _("Add older bots?"),
        ngettext(
            "This backup has an older version of {count} of your bots. Either way, yours stays as it is.",
            "This backup has older versions of {count} of your bots. Either way, yours stay as they are.",
            len(older),
        ),
        [
            Answer("only-the-latest", _("Only the latest"), {}),
            Answer("add-the-older", _("Keep both versions"), {BOTS: older}),
        ],
    )
