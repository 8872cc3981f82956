"""How to play: the controls as they are bound now, the scoring and attack of a rule set, and the modes."""

from blockdrop.app import words
from blockdrop.app.live.guides import gesture_guide
from blockdrop.app.player.controls import ESCAPE
from blockdrop.app.screen import App, Screen
from blockdrop.app.stage.buttons import thumb_actions
from blockdrop.app.ui.icons import icon
from blockdrop.app.ui.nodes import Child, Node, el
from blockdrop.app.ui.option_rows import rules_choices
from blockdrop.app.ui.widgets import keycaps, section, table
from blockdrop.core import scoring
from blockdrop.core.rules import LINES_PER_LEVEL, RULE_SETS, RuleSet
from blockdrop.core.scoring import NO_CHAIN
from blockdrop.core.spins import Spin
from blockdrop.modes import MODES
from blockdrop.play.mode import Mode
from blockdrop.text import Text, _, figures, joined, ngettext, pgettext

_BASICS = _(
    "Fill a row from wall to wall and it clears. The more rows at once, the more they score. The outline "
    "shows where the piece will land, and Hold keeps one for later. Don't let the stack reach the top."
)
_FRIENDS = _(
    "Under Friends, two can share this screen, for a fight or a race. Or finish any game and choose "
    "“Challenge a friend”: they get the same pieces and your game to race, and can send theirs back."
)
_ANY_MINI = _("Mini, of any piece")


class HelpScreen(Screen):
    name = "help"

    def __init__(self, app: App, rules: str) -> None:
        super().__init__(app)
        self._rules = rules

    def _choose(self, rules: str) -> None:
        self._rules = rules

    def view(self) -> Node:
        rules = RULE_SETS[self._rules]
        touch = section(_("Touch"), el(".card", gesture_guide(rules)), *self._touch_buttons(rules))
        keys = section(_("Keyboard"), self._controls("keys", rules))
        pad = section(_("Gamepad"), self._controls("pad", rules))
        scores = section(
            _("Scoring"),
            rules_choices(self._rules, self._choose),
            el("p.note", words.RULES_LINES[self._rules]),
            el(".card.list", _points(rules)),
            *[el("p.note", line) for line in _scoring_notes(rules)],
        )
        attack = section(
            _("Attack"),
            el(
                "p.note",
                _(
                    "The rows of garbage that a clear sends, under the {rules} rules.",
                    rules=words.RULES_TITLES[self._rules],
                ),
            ),
            el(".card.list", _attacks(rules)),
            *[el("p.note", line) for line in _fighting_notes(rules)],
        )
        friends = section(_("With a friend"), el("p", _FRIENDS))
        bots = section(_("Your own bot"), el("p", _("Write one in Python in the Workshop, under Train.")))
        parts = (
            (touch, scores, attack, keys, pad)
            if self.app.devices.has_touch
            else (keys, scores, attack, pad, touch)
        )
        return self.page(
            _("How to play"), el("p", _BASICS), el(".columns", *parts), _modes(), friends, bots, kind="wide"
        )

    def _touch_buttons(self, rules: RuleSet) -> list[Child]:
        if not self.app.devices.has_touch:
            return []
        if self.app.settings["buttons"] == "hidden":
            hidden = _("There are buttons too. They are hidden: to show them, see Touch in Settings.")
            return [el("p.note", hidden)]
        actions = [action for cluster in thumb_actions(rules) for action in cluster]
        lines = [
            el("li", icon(action), el("span", words.ACTION_NAMES[action])) for action in [*actions, "pause"]
        ]
        note = _("Or use the buttons. Keep a finger on left or right, and the piece slides.")
        return [el("p.note", note), el(".card", el("ul.gestures", *lines))]

    def _controls(self, device: str, rules: RuleSet) -> Node:
        labels, bindings = self.app.devices.labels, self.app.settings.bindings[device]
        rows: list[list[Child]] = []
        for action, name in words.ACTION_NAMES.items():
            if rules.has_action(action):
                controls = bindings.controls_that_do(action) + [ESCAPE[device]] * (action == "pause")
                rows.append([name, keycaps(labels[each] for each in controls) if controls else _("Not set")])
        return el(".card.list", table((), rows))


def _modes() -> Node:
    rows = [el("div", el("dt", mode.title), el("dd.note", _explanation(mode()))) for mode in MODES.values()]
    return section(_("Modes"), el("dl.card.explained", *rows))


def _explanation(mode: Mode) -> Text:
    """The ranking of custom rules depends on their options, so their own screen explains it instead."""
    return joined(" ", [mode.about, None if mode.name_option() else mode.to_win().ranking.line])


def _points(rules: RuleSet) -> Node:
    def row(name: Text, points: tuple[int, ...]) -> list[Child]:
        return [name, *[figures.number(each) if each else "–" for each in (*points, 0, 0)[:5]]]

    rows = [row(pgettext("of rows", "Clear"), scoring.CLEAR_POINTS[None])]
    if rules.spins:
        minis = scoring.CLEAR_POINTS["mini"]
        rows += [
            row(_ANY_MINI, minis)
            if rules.spins.any_piece
            else row(words.clear_label("T-spin Mini"), minis[:3]),
            row(words.clear_label("T-spin"), scoring.CLEAR_POINTS["full"]),
        ]
    if rules.bonuses:
        rows.append(row(_("Perfect clear, on top"), scoring.PERFECT_POINTS))
    return table((_("Rows"), "0", "1", "2", "3", "4"), rows)


def _scoring_notes(rules: RuleSet) -> list[Text]:
    notes = [
        _(
            "These are multiplied by the level. A soft drop scores {soft} a row, and a hard drop {hard}.",
            soft=scoring.SOFT_DROP_POINTS,
            hard=scoring.HARD_DROP_POINTS,
        )
    ]
    if rules.spins:
        notes.append(_("T-spin: the T's last move is a turn, and three of the corners around it are filled."))
    if rules.spins and rules.spins.any_piece:
        notes.append(_("Mini: any piece's last move is a turn, and it can't move up, down, left or right."))
    if rules.bonuses:
        notes += [
            _(
                "Back-to-back: four rows or a spin clear, with no plain clear since the last, scores half "
                "as much again. As a perfect clear, four such rows add {points}.",
                points=scoring.BACK_TO_BACK_PERFECT_POINTS,
            ),
            _(
                "Combo: each further piece in a row that clears adds {points} more, by level.",
                points=scoring.COMBO_POINTS,
            ),
        ]
    if rules.levels_by_effective_lines:
        level = ngettext(
            "A level is {count} row, and a clear counts as its points over 100: a Quad is 8.",
            "A level is {count} rows, and a clear counts as its points over 100: a Quad is 8.",
            LINES_PER_LEVEL,
        )
    else:
        level = ngettext(
            "The level rises every {count} row.", "The level rises every {count} rows.", LINES_PER_LEVEL
        )
    return [*notes, level]


def _attacks(rules: RuleSet) -> Node:
    def row(name: Text, most_rows: int, spin: Spin = None, *, emptied: bool = False) -> list[Child]:
        clears = [rules.judge(NO_CHAIN, "T", rows + 1, spin, emptied=emptied)[0] for rows in range(most_rows)]
        return [name, *[figures.number(each.attack) for each in clears], *["–"] * (4 - most_rows)]

    rows = [row(pgettext("of rows", "Clear"), 4)]
    if rules.spins:
        mini = (_ANY_MINI, 4) if rules.spins.any_piece else (words.clear_label("T-spin Mini"), 2)
        rows += [row(*mini, "mini"), row(words.clear_label("T-spin"), 3, "full")]
    if rules.bonuses:
        rows.append(row(words.clear_label("Perfect clear"), 4, emptied=True))
    return table((_("Rows"), "1", "2", "3", "4"), rows)


def _fighting_notes(rules: RuleSet) -> list[Text]:
    notes = [_("The meter: garbage on its way is a thin line. Garbage that is ready to rise is a full bar.")]
    if rules.bonuses and not rules.attack.charged_at:
        notes.append(_("A back-to-back adds a row, and a combo adds more the longer it goes on."))
    if rules.attack.charged_at:
        notes.append(
            _(
                "A back-to-back adds a row, and each step of a combo adds a quarter. "
                "A Quad or a spin that clears garbage sends one row more."
            )
        )
        notes.append(
            _(
                "Surge: from Back-to-back ×{count}, a chain is charged. A plain clear ends it, "
                "and sends a row for each back-to-back.",
                count=rules.attack.charged_at - 1,
            )
        )
    if rules.garbage.opener_pieces:
        notes.append(
            _(
                "Opener: up to piece {count}, your attacks cancel double, "
                "if at least as many rows wait as you have sent.",
                count=rules.garbage.opener_pieces,
            )
        )
    if rules.losing.clutch:
        notes.append(_("Clutch: just after a clear, a new piece that is blocked moves up until it fits."))
    if rules.ramps:
        notes.append(_("In a long fight, gravity and then every attack keep growing."))
    return notes
