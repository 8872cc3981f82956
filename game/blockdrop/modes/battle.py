"""Battle: a free-for-all against bots. The last one standing wins."""

from blockdrop.base.options import Whole
from blockdrop.modes.fight import MESSINESS, PPS, RAMPS, Fight
from blockdrop.play.medals import Target, wins_against
from blockdrop.play.mode import RoomGame
from blockdrop.play.seats import MOST_SEATS, OPPONENT, STRENGTHS, Seat, bot
from blockdrop.text import Text, _, figures, joined

USUAL_PLAYERS = 6
FLOOD_STARTS_MS = 120_000
_FIRST_INTERVAL_MS = 4000
_SHORTEST_INTERVAL_MS = 100
_QUICKENING_MS = 15_000  # in which the floor adds its first rate again


class Battle(Fight):
    key = "battle"
    title = _("Battle")
    line = _("A free-for-all with bots. The last one standing wins.")
    about = _(
        "Big clears send garbage to your target, and cancel what is waiting for you. "
        "Whoever tops out is out. After {time}, garbage rises for everyone, faster and faster.",
        time=figures.clock(FLOOD_STARTS_MS),
    )
    emblem = ("SS..T..ZZ", ".SS.T.ZZ.", "....O....", ".JJ.I.LL.", "JJ..I..LL")

    has_rounds = False
    can_be_raced = False
    in_a_room = RoomGame(
        _("Free-for-all"), _("One round, with places. Late on, garbage rises for everyone."), "crosshair"
    )
    place = "canyon"
    live_figures = ("pps", "apm", "time")

    players = Whole(_("Players"), USUAL_PLAYERS, (3, MOST_SEATS))
    strength = OPPONENT
    pps = PPS
    messiness = MESSINESS
    ramps = RAMPS

    @property
    def rivals(self) -> tuple[Seat, ...]:
        return (bot(self.strength),) * (self.players - 1)

    def rise_interval(self, now: int) -> int:
        if now < FLOOD_STARTS_MS:
            return FLOOD_STARTS_MS - now
        quickened = _FIRST_INTERVAL_MS * _QUICKENING_MS // (_QUICKENING_MS + now - FLOOD_STARTS_MS)
        return max(_SHORTEST_INTERVAL_MS, quickened)

    def table(self, rules: str) -> str:
        """`players` isn't declared as ranked, since every visit reads the head of each table that is."""
        return f"{super().table(rules)}/{self.players}"

    @property
    def heading(self) -> Text:
        return joined(" · ", [joined(" ", [self.title, str(self.players)]), STRENGTHS[self.strength]])

    def _standard_targets(self) -> list[Target]:
        return wins_against(
            self.strength if self.players == USUAL_PLAYERS else 0,
            lambda name: _("Win a game of six against {strength} bots.", strength=name),
        )
