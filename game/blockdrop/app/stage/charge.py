"""What raises the stakes of a fight, as a well shows it: the charge of a chain, and the ramps."""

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
    rows = attack.charge(chain.streak, well.playfield.multiplier(_last_second(well)))
    return Charge(chain.back_to_backs, attack.charged_at - 1, rows)


def charge_nodes(charge: Charge | None) -> list[Child]:
    """Pips while it builds, and then the rows of its surge."""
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


def ramp_node(well: Engine) -> Node | None:
    """Once a long fight's gravity has begun to grow, and then its attacks."""
    ramps, second = well.playfield.ramps, _last_second(well)
    if ramps is None or ramps.fall_interval(second) == ramps.fall_interval(0):
        return None
    if (multiplier := ramps.multiplier(second)) == ONE:
        return el(".lead.bad", el(".label", _("Speed")), el("strong", "▲"))
    factor = arranged("{factor}×", factor=figures.decimal(multiplier / ONE, 2))
    return el(".lead.bad", el(".label", _("Attack")), el("strong", factor))


def _last_second(well: Engine) -> int:
    """A scene is made anew once a second, so what grows smoothly is shown as it was then."""
    return well.time - well.time % 1000
