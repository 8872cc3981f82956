"""Bringing a TETR.IO file to a visit, as a player does."""

import json

from tests.support.tetrio_files import match_text
from tests.support.visit import Visit

MATCH = match_text()


def settled(visit):
    while visit.screen == "working":
        visit.wait(16)
    return visit


def dropped(data=MATCH, visit=None, answer="i-am-0"):
    visit = visit or Visit()
    visit.send("opened", data if isinstance(data, str) else json.dumps(data), "game.ttrm")
    return visit.use(answer) if settled(visit).screen == "question" and answer else visit


def ids(visit, start):
    return [each["id"] for each in visit.attributes() if each.get("id", "").startswith(start)]
