"""What the screens of a challenge say of its result, and of the player's own."""

from blockdrop.app.player.races import Race
from blockdrop.app.ui.nodes import Node, el
from blockdrop.play.rankings import Outcome
from blockdrop.replay.challenge import Challenge, compare
from blockdrop.text import Text, _

NO_RECORD = _("A race is on known pieces, so it sets no record.")


def result_of(challenge: Challenge) -> Text | str:
    result = challenge.goal.headline(challenge.outcome)
    return result if challenge.is_verified else _("{result}, claimed", result=result)


def who_is_ahead(race: Race, mine: Outcome | None) -> Text:
    if mine is None:
        return _("Not raced yet")
    verdict = compare(race.challenge.goal, mine, race.challenge.outcome)
    if verdict == 0:
        return _("A dead heat")
    return _("You are ahead") if verdict > 0 else _("{name} is ahead", name=race.rival_name)


def side_by_side(race: Race, mine: Outcome) -> Node:
    theirs, goal = race.challenge, race.challenge.goal
    verdict = compare(goal, mine, theirs.outcome)
    is_claimed = race.rival == "friend" and not theirs.is_verified

    def side(name: Text | str, outcome: Outcome, other: Outcome, is_ahead: bool, note: Text | None) -> Node:
        result, beaten = goal.ranking.result(outcome), goal.ranking.result(other)
        margin = goal.ranking.margin(result, beaten) if is_ahead and result and beaten else None
        return el(
            ".card.mark.ahead" if is_ahead else ".card.mark",
            el("span.whom", name),
            el("strong", goal.headline(outcome)),
            el("span.note.good", margin) if margin else None,
            el("span.note", note) if note else None,
        )

    return el(
        ".marks",
        side(_("You"), mine, theirs.outcome, verdict > 0, None),
        side(
            race.rival_name,
            theirs.outcome,
            mine,
            verdict < 0,
            _("Claimed, not verified") if is_claimed else None,
        ),
    )
