"""A day's results as a few lines of text, with a challenge to one of its games."""

from contextlib import suppress

from blockdrop.app import words
from blockdrop.app.career import medals
from blockdrop.app.career.days import DAILY, Day, twist_choice, written
from blockdrop.app.player.challenges import Challenges
from blockdrop.app.player.own_games import of_entry
from blockdrop.base.jobs import Job, stage
from blockdrop.modes.twists import twist_on
from blockdrop.replay.challenge import Challenge
from blockdrop.replay.challenge_codec import pace_link, whole_link
from blockdrop.saves.storage import Saves
from blockdrop.text import Text, _, figures, joined

_LONGEST_MESSAGE = 2000  # Discord's


def challenge_of(saves: Saves, day: Day) -> Job[Challenge | None]:
    """To the day's best race, or else to its best twist."""
    game = day.daily if day.daily and (day.daily.result or not day.twist) else day.twist
    if game is None:
        return None
    with suppress(ValueError):
        entry = yield from stage(saves.history.entry_under(game.key), 0, 0.1)
        return Challenges(saves).signed((yield from stage(of_entry(saves, entry), 0.1, 1)))
    return None


def report(number: int, day: Day, streak: int, challenge: Challenge | None, site_url: str) -> Text:
    lines = [_("Block Drop, {date}", date=figures.date(number * figures.SECONDS_A_DAY))]
    if day.daily:
        medal = medals.earned_by(DAILY.mode, DAILY.rules, day.daily.result)
        result = joined(
            " ", [written(DAILY, day.daily) or _("topped out"), words.MEDALS[medal].emoji if medal else None]
        )
        lines.append(_("{game}: {result}", game=DAILY.mode.title, result=result))
    if day.has_solved_the_puzzle:
        lines.append(_("Puzzle: solved"))
    if day.twist:
        lines.append(
            _(
                "{game}: {result}",
                game=twist_on(number).title,
                result=written(twist_choice(number), day.twist),
            )
        )
    if streak > 1:
        lines.append(joined(" ", [words.streak(streak), "🔥"]))
    if challenge is None:
        return joined("\n", [*lines, site_url])
    links = filter(None, [whole_link(challenge, site_url), pace_link(challenge, site_url)])
    reports = [joined("\n", [*lines, _("Race me: {link}", link=link)]) for link in links]
    return next((each for each in reports if len(str(each)) <= _LONGEST_MESSAGE), joined("\n", lines))
