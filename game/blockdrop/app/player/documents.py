"""Every document, for an import and for taking in what an earlier release stored."""

from typing import Any

from blockdrop.app.features.challenges.rivals import RACES
from blockdrop.app.features.challenges.stored import OWN_BESTS, OWN_NAME, SENT, TAKEN
from blockdrop.app.features.custom_rules.kept_rules import KEPT_RULES
from blockdrop.app.features.practice.saved_boards import BOARDS, PRACTICE
from blockdrop.app.features.training.drill_results import DRILLS
from blockdrop.app.features.training.progress import TRAINING
from blockdrop.app.features.two_players.pair import PAIR
from blockdrop.app.features.two_players.tally import RECENT_MATCHES
from blockdrop.app.features.workshop.own_bots import BOTS
from blockdrop.app.features.zen.positions import MODE_POSITIONS
from blockdrop.app.player.choice import MENU
from blockdrop.app.player.identity import IDS
from blockdrop.app.player.persistence import BROWSER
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
    RECENT_MATCHES,
    TAKEN,
    OWN_BESTS,
    OWN_NAME,
    SENT,
    RACES,
    IDS,
    BROWSER,
    LINEAGES,
]
