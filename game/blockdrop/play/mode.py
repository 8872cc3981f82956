"""What every mode is made from. The modes themselves are in `blockdrop.modes`, one module each."""

from typing import Any, ClassVar, Literal, NamedTuple, Self, TypeAlias

from blockdrop.base.checks import shortened
from blockdrop.base.errors import PlayerError
from blockdrop.base.options import Choice, Name, Option, Value, Whole
from blockdrop.core.pieces import Cells
from blockdrop.core.rules import RuleSet
from blockdrop.play.garbage import Floor
from blockdrop.play.garbage_training import GarbageTraining
from blockdrop.play.goals import Goal
from blockdrop.play.handicaps import USUAL_WINS
from blockdrop.play.medals import Target
from blockdrop.play.seats import Seat
from blockdrop.text import Text, _, joined

# The landscapes that a mode may be set in.
Place: TypeAlias = Literal["shore", "forest", "canyon", "peaks", "city", "orbit", "cavern", "garden"]

# The figures that can stand beside the well. These are stored in the settings, so they never change.
Figure: TypeAlias = Literal[
    "score", "level", "lines", "pieces", "time", "pps", "apm", "kpp", "finesse", "back_to_back", "combo",
]  # fmt: skip


MAX_START_LEVEL = 15


class RoomGame(NamedTuple):
    """How a mode is offered in a room."""

    title: Text
    line: Text
    icon: str  # from app/ui/icons.py


class Mode:
    """A way to play, with its options set: an immutable value. As it stands here, it is free play.

    A subclass declares its options as attributes, and overrides the hooks in which it differs. Hooks hold
    no state and use no chance, so that a replay plays out the same every time.
    """

    key: ClassVar[str] = ""  # in links, replays and records, so it never changes
    title: ClassVar[Text]
    line: ClassVar[Text]  # on the menu
    about: ClassVar[Text]  # in the help
    emblem: ClassVar[tuple[str, ...]]  # five rows of piece letters
    options: ClassVar[dict[str, Option[Any]]] = {}  # collected from the attributes

    suggested_rules = "guideline"  # until the player has chosen a rule set
    has_fixed_rules = False  # if so, it is only played under the suggested ones
    levels_rise = False
    forgives_top_out = False  # if so, the stack dissolves and play goes on
    keeps_position = False  # if so, each game starts where the last one stopped
    is_imported = False  # from another program. If so, it is in no registry, and is never stored or sent
    can_be_raced = True  # on the same pieces, as a challenge or against a replay
    coaches_speed = False  # if so, its results and Review lead with speed, and a fault may restart it
    has_rounds = True  # in a match. If not, it is a single round that ranks every seat
    title_for_two: Text | None = None  # if it has one, two people can play it as a match
    in_a_room: RoomGame | None = None  # if it has one, two to eight can play it online
    place: Place | None = None  # with none, the levels are a journey through several
    live_figures: tuple[Figure, ...] = ("score", "level", "lines", "time")  # until the player picks others

    def __init_subclass__(cls) -> None:
        cls.options = cls.options | {
            name: each for name, each in vars(cls).items() if isinstance(each, Option)
        }

    def __init__(self, /, **values: object) -> None:
        """Raises a PlayerError that names a bad option, and what is allowed."""
        for name, value in values.items():
            self._option(name).check(value)
        vars(self).update(values)
        # A changed value goes first, so that the order of the arguments never matters.
        for name in sorted(values, key=lambda name: (values[name] == self.options[name].default, name)):
            self._meet_condition(self.options[name])

    # Hooks: the game

    @property
    def start_level(self) -> int:
        return 1

    @property
    def rivals(self) -> tuple[Seat, ...]:
        """Who has the other seats when one person plays. If anyone does, clears send attacks."""
        return ()

    @property
    def rivals_pace(self) -> float | None:
        """The pieces a second of the bots among them, if not those of their strength."""
        return None

    @property
    def rivals_garbage(self) -> int:
        """The grey rows that each of them starts with."""
        return 0

    @property
    def rounds_to_win(self) -> int:
        return USUAL_WINS

    @property
    def hides_stack(self) -> bool:
        return False

    @property
    def marked_cells(self) -> Cells:
        """Of the first board. Each moves with its row, until a piece fills it or the row is cleared."""
        return ()

    @property
    def rows_to_dig(self) -> int:
        """How many of the first board's rows, from the floor up, count as its own garbage."""
        return 0

    def adapt(self, rules: RuleSet) -> RuleSet:
        """The rule set as this mode plays it: another gravity, lock delay, deal, and so on."""
        return rules

    def to_win(self) -> Goal:
        return Goal()

    def garbage_owed(self, floor: Floor) -> int:
        """How many rows rise at the start, and after each lock."""
        return 0

    def rise_interval(self, now: int) -> int | None:
        """The ms until a row rises by the clock. Asked at the start, and as each one rises."""
        return None

    def garbage_training(self) -> GarbageTraining:
        """Attacks that come back, cheese and bursts. Its `adapt` belongs in the mode's."""
        return GarbageTraining()

    def seed_at(self, unix_seconds: float) -> int | None:
        """For a mode that picks its pieces by the date. Each seed then has its own records."""
        return None

    def for_two(self) -> "Mode":
        """Without what only a bot has a use for."""
        return self

    def undated(self) -> "Mode":
        """The mode in which those pieces can be played at any other time."""
        return self

    # Hooks: how it is told apart from others

    def table(self, rules: str) -> str:
        """The name of its table of records, such as "dig/modern/18" or "versus/league/6/wins=7"."""
        ranked = [str(getattr(self, each.name)) for each in self.ranked_options()]
        extras = [f"{each.name}={each.written(getattr(self, each.name))}" for each in self.extras(rules)]
        return "/".join([self.key, rules, *ranked, *extras])

    def medal_targets(self, rules: str) -> list[Target]:
        """From bronze up, if it has medals. `tools/bench/medals.py` shows how hard they are."""
        return []

    @property
    def heading(self) -> Text | str:
        """Such as "Dig 18"."""
        return self.given_name or joined(" ", [self.title, *self._ranked_labels(self.ranked_options())])

    @property
    def heading_for_two(self) -> Text:
        return joined(" ", [self.title_for_two, *self._ranked_labels(self.options_for_two())])

    def terms(self, rules: str) -> list[Text]:
        """How it differs from the standard game."""
        return [self.term(each) for each in self.extras(rules)]

    def term(self, option: Option[Any]) -> Text:
        """An extra option as it is set, such as "First to 7"."""
        raise NotImplementedError

    def _ranked_labels(self, options: list[Choice[Any]]) -> list[Text | str]:
        return [each.choices[getattr(self, each.name)] for each in options]

    # Options

    @classmethod
    def options_for_two(cls) -> list[Choice[Any]]:
        """Those that still matter when a person is in the other well."""
        return cls.ranked_options()

    @classmethod
    def ranked_options(cls) -> list[Choice[Any]]:
        return [each for each in cls.options.values() if isinstance(each, Choice) and each.ranked]

    @classmethod
    def menu_options(cls) -> list[Option[Any]]:
        return [each for each in cls.options.values() if not each.extra]

    @classmethod
    def extra_options(cls, rules: str) -> list[Option[Any]]:
        """Those that make a difference under this rule set."""
        return [each for each in cls.options.values() if each.extra]

    @classmethod
    def extras_for_two(cls, rules: str) -> list[Option[Any]]:
        return cls.extra_options(rules)

    def extras(self, rules: str) -> list[Option[Any]]:
        """Those of `extra_options` that are changed. With none, it is the standard game."""
        return [each for each in self.extra_options(rules) if getattr(self, each.name) != each.default]

    def standard(self) -> Self:
        """The same, with every extra option at its default."""
        return self.with_extras_of(type(self)())

    def with_extras_of(self, other: "Mode") -> Self:
        extras = {name: getattr(other, name) for name, each in self.options.items() if each.extra}
        return type(self)(**self.changes | extras)

    @classmethod
    def name_option(cls) -> Name | None:
        """A mode that has one can be kept under a name, with its other options."""
        return next((each for each in cls.options.values() if isinstance(each, Name)), None)

    @property
    def given_name(self) -> str:
        option = self.name_option()
        return str(getattr(self, option.name)).strip() if option else ""

    @property
    def is_dated(self) -> bool:
        return self.seed_at(0) is not None

    @property
    def values(self) -> dict[str, Value]:
        """Of every option that matters as the others stand. An extra one is left out until it is changed."""
        return {name: getattr(self, name) for name, each in self.options.items() if self._matters(each)}

    @property
    def changes(self) -> dict[str, Value]:
        """The values that are not their option's default."""
        return {name: value for name, value in self.values.items() if value != self.options[name].default}

    def setting(self, name: str, value: object) -> Self:
        """The same but for one option. Any that depended on its old value go back to their defaults."""
        kept = {
            each: old for each, old in self.changes.items() if (self.options[each].when or [""])[0] != name
        }
        return type(self)(**kept | {name: value})

    @classmethod
    def _option(cls, name: str) -> Option[Any]:
        if name in cls.options:
            return cls.options[name]
        name = shortened(name)
        if not cls.options:
            raise PlayerError(_("{mode} has no options, so it takes no {name}", mode=cls.key, name=name))
        message = _(
            "{mode} has no option {name}: it takes {options}",
            mode=cls.key,
            name=name,
            options=", ".join(cls.options),
        )
        raise PlayerError(message)

    def _matters(self, option: Option[Any]) -> bool:
        if option.extra:
            return bool(getattr(self, option.name) != option.default)
        return option.when is None or bool(getattr(self, option.when[0]) == option.when[1])

    def _meet_condition(self, option: Option[Any]) -> None:
        """An option that was given implies the value that it needs of another."""
        if option.when is None:
            return
        other, needed = option.when
        if vars(self).setdefault(other, needed) != needed and getattr(self, option.name) != option.default:
            raise PlayerError(
                _("{name} only goes with {other}={needed}", name=option.name, other=other, needed=needed)
            )

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Mode) and (type(self), self.values) == (type(other), other.values)

    def __hash__(self) -> int:
        return hash(self.key)

    def __repr__(self) -> str:
        return (
            f"{type(self).__name__}({', '.join(f'{name}={value!r}' for name, value in self.changes.items())})"
        )


class FromLevel(Mode):
    """Free play from a level of the player's choice."""

    level = Whole(_("Starting level"), 1, (1, MAX_START_LEVEL))

    @property
    def start_level(self) -> int:
        return self.level
