"""What a game achieved, and what to try for next, in plain words."""

from typing import NamedTuple

from blockdrop.app import medals, words
from blockdrop.app.live.results import Verdict
from blockdrop.play.medals import NO_MEDAL
from blockdrop.play.rankings import ByTime
from blockdrop.replay.recording import Recording
from blockdrop.replay.summary import Summary
from blockdrop.replay.tally import OTHER_PIECES, feats_in, spins_in
from blockdrop.saves.entries import Entry
from blockdrop.saves.records import Placing, Records
from blockdrop.saves.tables import table_of
from blockdrop.text import Text, _, figures, joined, pgettext

_NEXT = pgettext("what to aim for", "Next")
_UNRANKED = {"bot": _("Played by the bot"), "chosen_seed": _("A chosen seed sets no record")}
_FACTS = 3


class Outlook(NamedTuple):
    """What to try for next."""

    held: int | None  # the best medal, in a mode that has them
    is_new: bool  # whether this game has just earned it
    label: Text
    task: Text


def other_best(records: Records, summary: Summary, placing: Placing | None) -> Entry | None:
    """The best that this game is measured against."""
    best = placing.previous_best if placing else records.best(table_of(summary.setup))
    return best if best and best.summary != summary else None


def verdict_of(summary: Summary, placing: Placing | None, best: Entry | None, *, counts: bool) -> Verdict:
    setup = summary.setup
    title = _("Won, and kept going") if summary.kept_going else words.ending_of(summary)
    headline = figures.rounds(summary.wins) if summary.wins and not setup.is_online else words.result(summary)
    result = summary.goal.ranking.result(summary.outcome) if counts else None
    return Verdict(
        summary,
        title,
        headline,
        _standing(summary, placing, best),
        medals.earned_by(setup.mode, setup.rules, result),
    )


def _standing(summary: Summary, placing: Placing | None, best: Entry | None) -> Text | None:
    if player := words.played_by(summary.setup):
        return player
    if placing and placing.is_best:
        title = _("New personal best") if best else _("Personal best")
        margin = best and summary.goal.ranking.margin(placing.entry.result or 0, best.result or 0)
        return joined(
            " · ", [_("Your best on these pieces") if summary.setup.mode.is_dated else title, margin]
        )
    rank = placing.rank if placing else None
    parts = (
        _UNRANKED.get(summary.origin),
        _("Number {rank} of your top ten", rank=rank) if rank else None,
        _("Best {result}", result=words.result(best.summary)) if best else None,
    )
    return joined(" · ", parts) if any(parts) else None


def medal_at_the_win(summary: Summary, recording: Recording) -> int:
    """The medal that a game had already earned when it was won, before it was kept going."""
    score = recording.tallies[recording.contest.lead].winning_score
    if not summary.kept_going or score is None:
        return NO_MEDAL
    result = summary.goal.ranking.result(summary.outcome._replace(score=score))
    return medals.earned_by(summary.setup.mode, summary.setup.rules, result)


def outlook_after(
    records: Records, verdict: Verdict, placing: Placing | None, *, had: int, is_of_today: bool
) -> Outlook | None:
    """The player's next goal, if there is one. `had` is the medal that this game had earned earlier."""
    setup = verdict.summary.setup
    mode, held, is_new = setup.mode, None, False
    if mode.medal_targets(setup.rules):
        before = max(had, medals.held(records, type(mode), but_for=placing.entry.id if placing else ""))
        held, is_new = max(before, verdict.medal), verdict.medal > before
        if target := medals.next_target(mode, setup.rules, held):
            return Outlook(held, is_new, _("Next: {medal}", medal=medals.MEDALS[held + 1].title), target.task)
    if mode.is_dated and not is_of_today:
        return Outlook(held, is_new, _NEXT, _("Take on today's pieces."))
    if best := records.best(table_of(setup)):
        return Outlook(held, is_new, _NEXT, _("Beat your best, {result}.", result=words.result(best.summary)))
    return None if held is None else Outlook(held, is_new, _NEXT, _("Set a best in this game too."))


def facts_of(summary: Summary) -> list[tuple[Text, str]]:
    """The three figures to show beside the headline. In most modes, a beginner can read them all."""
    pace = (_("Pieces a second"), figures.decimal(summary.pieces_per_second, 2))
    if summary.setup.mode.coaches_speed:
        return [pace, *_economy_of(summary)]
    if summary.setup.mode.rivals or summary.setup.mode.garbage_training().has_attacks:
        attack = (_("Attack a minute"), figures.decimal(summary.attack_per_minute, 1))
        return [pace, attack, (_("Time"), figures.clock(summary.time_ms))]
    quads, spins, perfect_clears = feats_in(summary.clears)
    other_spins = spins_in(summary.clears, OTHER_PIECES)
    feats = [
        (_("Perfect clears"), perfect_clears),
        (_("Spins"), spins + other_spins) if other_spins else (_("T-spins"), spins),
        (_("Quads"), quads),
        (_("Best combo"), summary.best_combo if summary.best_combo > 1 else 0),
    ]
    goal = summary.goal
    is_timed = isinstance(goal.ranking, ByTime) and not summary.wins and goal.ranking.result(summary.outcome)
    facts = [
        (_("Level"), str(summary.level_reached))
        if summary.setup.mode.levels_rise and summary.level_reached
        else None,
        (_("Rows"), figures.number(summary.lines)),
        *[(label, figures.number(count)) for label, count in feats if count][:1],
        None if is_timed else (_("Time"), figures.clock(summary.time_ms)),
        (_("Pieces"), figures.number(summary.pieces)),
        pace,
    ]
    return [each for each in facts if each][:_FACTS]


def _economy_of(summary: Summary) -> list[tuple[Text, str]]:
    """A gesture is many presses, so a game with any has plain counts instead."""
    if (extra := summary.extra_presses) is None:
        return [(_("Rows"), figures.number(summary.lines)), (_("Pieces"), figures.number(summary.pieces))]
    return [
        (_("Keys a piece"), figures.decimal(summary.keys_per_piece, 2)),
        (_("Finesse"), f"+{figures.number(extra)}" if extra else "0"),
    ]
