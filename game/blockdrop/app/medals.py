"""The medals that the player holds, and their pictures. A mode has one set, for all its rules and options."""

from functools import cache
from typing import NamedTuple

from blockdrop.app.player.choice import GameChoice
from blockdrop.app.ui.nodes import Node, el
from blockdrop.core.rules import RULE_SETS
from blockdrop.modes import MODES
from blockdrop.play.medals import BRONZE, DIAMOND, GOLD, NO_MEDAL, PLATINUM, RUBY, SILVER, Target, medal_for
from blockdrop.play.mode import Mode
from blockdrop.saves.records import Records
from blockdrop.saves.tables import variants
from blockdrop.text import Text, _


class Medal(NamedTuple):
    colour: str  # as theme.css names it
    title: Text
    emoji: str = ""  # for the text of a Daily, whose medals end at gold


MEDALS = {
    BRONZE: Medal("bronze", _("Bronze"), "🥉"),
    SILVER: Medal("silver", _("Silver"), "🥈"),
    GOLD: Medal("gold", _("Gold"), "🥇"),
    # Translators: the three medals beyond gold are Platinum, Ruby and Diamond.
    PLATINUM: Medal("platinum", _("Platinum")),
    RUBY: Medal("ruby", _("Ruby")),
    DIAMOND: Medal("diamond", _("Diamond")),
}

# The blocks on their faces tell them apart without their colours.
_FACES = {
    BRONZE: "M10 12h4v4h-4z",
    SILVER: "M7.6 12h3.9v4H7.6zM12.5 12h3.9v4h-3.9z",
    GOLD: "M10.2 9.4h3.6V13h-3.6zM8 13.8h3.6v3.6H8zM12.4 13.8H16v3.6h-3.6z",
    PLATINUM: "M8 10h3.6v3.6H8zM12.4 10H16v3.6h-3.6zM8 14.4h3.6V18H8zM12.4 14.4H16V18h-3.6z",
    RUBY: "M10.4 8.4h3.2v3.2h-3.2zM6.4 12.4h3.2v3.2H6.4zM10.4 12.4h3.2v3.2h-3.2zM14.4 12.4h3.2v3.2h-3.2z"
    "M10.4 16.4h3.2v3.2h-3.2z",
    DIAMOND: "M9 9.8h6l2.6 3.2H6.4zM6.6 13.8h10.8L12 19.8z",
}


def earned_by(mode: Mode, rules: str, result: int | None) -> int:
    return medal_for(result, mode.medal_targets(rules), lowest_first=mode.to_win().ranking.lowest_first)


def held(records: Records, kind: type[Mode], *, but_for: str = "") -> int:
    """`but_for` is the id of a game to leave out."""
    medal = NO_MEDAL
    for table, (mode, rules) in _tables_of(kind.key).items():
        results = [each.result for each in records.listings(table) if each.result and each.id != but_for]
        if results:  # try both extremes, as lower is better in some modes
            medal = max(medal, earned_by(mode, rules, min(results)), earned_by(mode, rules, max(results)))
    return medal


def next_target(mode: Mode, rules: str, medal: int) -> Target | None:
    """The target for the medal after this one."""
    targets = mode.medal_targets(rules)
    return targets[medal] if medal < len(targets) else None


def aim(choice: GameChoice, medal: int) -> Text | None:
    """Such as "Silver: Earn grade C+."."""
    target = next_target(choice.mode, choice.rules, medal)
    return target and _("{medal}: {task}", medal=MEDALS[medal + 1].title, task=target.task)


def game_for(choice: GameChoice, medal: int) -> GameChoice:
    """A game in which the next medal can be earned: the choice itself, if possible."""
    for mode in (choice.mode, *variants(type(choice.mode))):
        if (target := next_target(mode, choice.rules, medal)) and target.result is not None:
            return choice._replace(mode=mode)
    return choice


def highest(kind: type[Mode]) -> int:
    """The best medal that the mode has, with any options."""
    return max([len(mode.medal_targets(rules)) for mode, rules in _tables_of(kind.key).values()])


@cache
def _tables_of(key: str) -> dict[str, tuple[Mode, str]]:
    return {mode.table(rules): (mode, rules) for mode in variants(MODES[key]) for rules in RULE_SETS}


def medal_icon(medal: int, *, is_held: bool = True, is_new: bool = False) -> Node:
    colour, title, _emoji = MEDALS[medal]
    return el(
        "svg.medal" + ("" if is_held else ".unearned") + (".new" if is_new else ""),
        el("path.band", d="M5.5 0h4.6L12 3.4 13.9 0h4.6l-4 7h-5z"),
        el("circle", cx=12, cy=14, r=8.6),
        el("path", d=_FACES[medal]),
        viewBox="0 0 24 24",
        role="img",
        aria_label=title if is_held else _("{medal}, not earned yet", medal=title),
        var_metal=f"var(--{colour})",
    )


def medal_row(held: int, last: int, *, is_new: bool = False) -> Node:
    shown = range(BRONZE, last + 1)
    icons = [medal_icon(each, is_held=each <= held, is_new=is_new and each == held) for each in shown]
    return el("span.medals", *icons)
