"""Every document, for an import and for taking in what an earlier release stored."""

from typing import Any

from blockdrop.app.player.challenges import OWN_BESTS, OWN_NAME, SENT, TAKEN
from blockdrop.app.player.choice import MENU
from blockdrop.app.player.drill_results import DRILLS
from blockdrop.app.player.evening import EVENING
from blockdrop.app.player.identity import IDS
from blockdrop.app.player.kept_rules import KEPT_RULES
from blockdrop.app.player.own_bots import BOTS
from blockdrop.app.player.pair import PAIR
from blockdrop.app.player.persistence import BROWSER
from blockdrop.app.player.positions import MODE_POSITIONS
from blockdrop.app.player.progress import TRAINING
from blockdrop.app.player.races import RACES
from blockdrop.app.player.saved_boards import BOARDS, PRACTICE
from blockdrop.app.player.settings import SETTINGS
from blockdrop.app.player.shelves import OPENERS, POSITIONS
from blockdrop.saves.counts import LINEAGES
from blockdrop.saves.documents import Document

DOCUMENTS: list[Document[Any]] = [
    SETTINGS,
    MENU,
    PAIR,
    TRAINING,
    DRILLS,
    PRACTICE,
    BOARDS,
    POSITIONS,
    OPENERS,
    KEPT_RULES,
    BOTS,
    *MODE_POSITIONS.values(),
    EVENING,
    TAKEN,
    OWN_BESTS,
    OWN_NAME,
    SENT,
    RACES,
    IDS,
    BROWSER,
    LINEAGES,
]
