"""The charge of a chain, as a well shows it: pips while it builds, and then the rows of its surge."""

from typing import NamedTuple

from blockdrop.app.ui.icons import icon
from blockdrop.app.ui.nodes import Child, Node, el
from blockdrop.core.attack import ONE
from blockdrop.play.engine import Engine
from blockdrop.text import _, arranged, figures, ngettext


class Charge(NamedTuple):
    back_to_backs: int
    needed: int  # back-to-backs, before there is anything to release
    rows: int  # that a surge would send


def charge_of(well: Engine) -> Charge | None:
    """None without a chain, or under rules with no surge."""
    chain, attack = well.playfield.chain, well.rules.attack
    if not (chain.streak and attack.charged_at):
        return None
    return Charge(chain.back_to_backs, attack.charged_at - 1, attack.charge(chain.streak, _multiplier(well)))


def charge_nodes(charge: Charge | None) -> list[Child]:
    if charge is None:
        return []
    done, needed, rows = charge
    if rows:
        label = ngettext("A surge would send {count} row", "A surge would send {count} rows", rows)
        badge = el(".battery.charged", icon("bolt"), el("strong", str(rows)), role="img", aria_label=label)
        return [badge, el("i.column", var_rows=rows)]
    pips = [el("i.pip.lit" if number < done else "i.pip") for number in range(needed)]
    label = _("Charge: {done} of {needed}", done=done, needed=needed)
    return [el(".battery", icon("bolt"), *pips, role="img", aria_label=label)]


def multiplier_node(well: Engine) -> Node | None:
    """Once the attacks of a long fight have begun to grow."""
    if (multiplier := _multiplier(well)) == ONE:
        return None
    factor = arranged("{factor}×", factor=figures.decimal(multiplier / ONE, 2))
    return el(".lead.bad", el(".label", _("Attack")), el("strong", factor))


def _multiplier(well: Engine) -> int:
    """At the last whole second, which is as often as a scene is made anew."""
    return well.playfield.multiplier(well.time - well.time % 1000)
