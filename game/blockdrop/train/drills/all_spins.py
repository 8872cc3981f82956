"""Spins of the S, Z, L, J and I, which only `league` counts. The slots are drawn as in `spins.py`."""

from blockdrop.base.jobs import Job
from blockdrop.core.kicks import KickTable
from blockdrop.core.pieces import HALF_TURN
from blockdrop.core.reach import Mobility
from blockdrop.core.rules import RULE_SETS
from blockdrop.text import _
from blockdrop.train.drills.drill import Case
from blockdrop.train.drills.spins import Slot, SpinsIntoSlots

# A mirror makes a Z of each S, and a J of each L. A row under the piece with a hole is garbage to uncover.
S_SLOTS: tuple[Slot, ...] = (
    ("...X", "XSSX", "SSXX"),
    ("XSSX", "SSXX"),
    ("XSS.", "SSXX"),
    ("XSSX", "SSX."),
    ("XSSX", "SSXX", ".XXX"),
    ("..XX", "XSSX", "SSXX"),
    ("XX..", "XS..", "XSSX", "XXSX"),
    ("...X", "XSXX", "XSSX", "XXSX"),
    ("X..X", "XSXX", "XSSX", "XXSX", "XX.X"),
    ("XX...", "X....", "XSXXX", "XSSXX", "XXSXX"),
)
L_SLOTS: tuple[Slot, ...] = (
    ("X...", "XXLX", "LLLX"),
    ("XXLX", "LLLX"),
    ("XXLX", "LLLX", "X.XX"),
    ("XXL.", "LLLX"),
    ("X.LX", "LLLX"),
    ("X..X", "LLLX", "LXXX"),
    ("XX..", "LLL.", "LXXX"),
    ("XX..", "LLLX", "LXXX"),
    ("..XX", "LLLX", "LXXX", ".XXX"),
    ("XX..", "X...", "XLX.", "XLXX", "XLLX"),
    ("XX...", "X....", "XLXXX", "XLXXX", "XLLXX"),
)
I_SLOTS: tuple[Slot, ...] = (
    ("XXX...", "XIIIIX", "XXX.XX"),
    ("XXX.XX", "XIIIIX", "XXX.XX"),
    ("XX..XX", "XIIIIX", "XXX.XX"),
    ("X.XXXX", "XIIIIX", "X.XXXX"),
    ("...XXX", "XIIIIX", "X.XXXX"),
    ("XXX.", "IIII"),
    ("X....", "I....", "I....", "I....", "IXXXX"),
    ("X....", "I....", "I....", "IXXXX", "IXXXX"),
    ("X....", "I....", "I.XXX", "IXXXX", "IXXXX"),
    ("X....", "I....", "IXXXX", "IXXXX", "IXXXX"),
    ("XX....", "XI....", "XIXXXX", "XIXXXX", "XIXXXX", "XXX.XX"),
)

_LEAGUE = RULE_SETS["league"]
_QUARTER_TURNS: KickTable = {turn: tests for turn, tests in _LEAGUE.kicks.items() if turn[2] != HALF_TURN}
# No case needs a half turn, or a stop halfway down.
_PLAINEST_MOVES = Mobility(_LEAGUE._replace(kicks=_QUARTER_TURNS), instant_drop=True)


class AllSpins(SpinsIntoSlots):
    def deal(self, seed: int, mobility: Mobility) -> Job[Case]:
        """A seed gives the same case, whichever rules and soft drop the player has."""
        case = yield from super().deal(seed, _PLAINEST_MOVES)
        case.rules = _LEAGUE.name
        return case


ALL_SPINS = (
    AllSpins(
        "s-and-z-spins",
        _("S and Z spins"),
        _("Two turns screw it into a gap that no drop can fill."),
        S_SLOTS,
    ),
    AllSpins(
        "l-and-j-spins", _("L and J spins"), _("Hook it into a gap, under a roof or round a corner."), L_SLOTS
    ),
    AllSpins("i-spins", _("I spins"), _("Lay it flat under a roof, or stand it under a ledge."), I_SLOTS),
)
