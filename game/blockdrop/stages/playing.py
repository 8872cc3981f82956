"""From a stage to a game, and from the game's end to its stars."""

from typing import NamedTuple

from blockdrop.base.checks import check_choice
from blockdrop.base.errors import PlayerError
from blockdrop.base.jobs import finish
from blockdrop.core.board import EMPTY
from blockdrop.core.pieces import HEIGHT
from blockdrop.core.randomness import Dice
from blockdrop.modes.stage import Stage
from blockdrop.modes.stage_goals import StageGoal, goal_of
from blockdrop.play.contest import Contest
from blockdrop.play.engine import ACTIONS, Engine
from blockdrop.play.inputs import Input
from blockdrop.play.seats import BOT_NAMES
from blockdrop.play.setup import Setup
from blockdrop.replay.playback import locks, resume
from blockdrop.replay.recording import Recording
from blockdrop.solver.patterns import read_queue
from blockdrop.text import Text, _, figures, joined, ngettext
from blockdrop.train.boards import PIECE_PAUSE_MS, pause_after

MOST_STARS = 3

_NEEDS_BONUSES = ("t-spins", "t-spin-doubles", "t-spin-triples", "perfect-clears", "back-to-backs", "combo")


class Figures(NamedTuple):
    """Of a game that cleared its stage."""

    pieces: int
    ms: int
    score: int


def setup_of(stage: Stage, any_seed: int = 0) -> Setup:
    """`any_seed` is for a stage that has none of its own. With no gravity, nothing locks by itself either."""
    seed, pattern = stage.seed or any_seed, read_queue(stage.queue)
    queue = pattern.drawn(Dice(seed).below)[: pattern.length if stage.deal == "nothing" else None]
    held = stage.held or None
    if pattern.held is not None:
        held, queue = pattern.held or None, queue[len(pattern.held) :]
    # A replay carries its stage, and would give the answer away.
    played = stage.setting("solution", "").setting("hint", "")
    setup = Setup(stage.rules, played, seed, board=stage.plain_rows, queue=queue, hold=held)
    return setup._replace(auto_lock=stage.gravity != 0).seated()


def check_playable(stage: Stage) -> None:
    """Each option has checked itself. This is for what they make together. Raises a PlayerError."""
    try:
        setup = setup_of(stage)
    except PlayerError as error:
        raise PlayerError(_("{name}: {result}", name=Stage.queue.label, result=error.text)) from None
    for number, row in enumerate(stage.plain_rows, 1):
        if EMPTY not in row:
            raise PlayerError(_("Leave a gap in each row. Row {number} from the top is full.", number=number))
    if stage.goal in ("rescue", "shape") and not stage.marked_cells:
        raise PlayerError(_("This goal needs marks on the board: gems to rescue, or an outline to fill."))
    if stage.goal == "grey-rows" and stage.count > stage.rows_to_dig and not _has_garbage(stage):
        raise PlayerError(_("The board has fewer grey rows than the goal asks for."))
    if stage.goal in _NEEDS_BONUSES and not setup.rule_set.bonuses:
        raise PlayerError(_("The Simple rules don't count what this goal asks for."))
    if not (setup.queue or setup.rule_set.deals_on):
        raise PlayerError(_("There are no pieces: the queue is empty, and nothing comes after it."))
    if Engine(setup).status != "playing":
        raise PlayerError(_("The first piece has no room."))
    if stage.stars != "nothing" and not _are_in_order(stage):
        raise PlayerError(_("The stars need two marks above 0, and the third star must be the harder."))
    for tap in stage.solution.replace(",", " ").split():
        check_choice("solution", tap, [each for each in ACTIONS if each != "hard_drop"])


def _has_garbage(stage: Stage) -> bool:
    return bool(stage.garbage) or stage.garbage_training().is_on


def _are_in_order(stage: Stage) -> bool:
    return min(stage.two_stars, stage.three_stars) > 0 and _meets(stage, stage.three_stars, stage.two_stars)


def is_untimed(stage: Stage) -> bool:
    """Whether nothing happens until the player acts, and waiting costs nothing."""
    return can_take_back(stage) and not (stage.seconds or stage.stars == "seconds" or stage.goal == "survive")


def can_take_back(stage: Stage) -> bool:
    """Whether only the player's own moves change the well, so that one can be undone."""
    return not (stage.gravity or stage.garbage or stage.apm or stage.rivals)


def taken_back(game: Recording) -> Recording:
    """The game without its last piece. Its clock runs on, and no key is down."""
    replay = game.replay()
    (log,), times = replay.logs, [lock.time for lock in finish(locks(replay))]
    until = times[-2] if len(times) > 1 else -1
    kept = tuple([given for given in log if given.time <= until])
    earlier = finish(resume(replay._replace(logs=(kept,), end_time=max(0, until))))
    for action in sorted(earlier.contest.lead_well.keys_down):
        earlier.apply(0, Input(earlier.contest.time, "release", action))
    earlier.advance_to(min(replay.end_time, earlier.contest.lead_well.playfield.goal.time_limit_ms - 1))
    earlier.take_events()
    return earlier


def goal_in_words(stage: Stage) -> Text:
    return _("Beat {name}.", name=BOT_NAMES[stage.opponent]) if stage.rivals else goal_of(stage).task


def task_of(stage: Stage) -> Text:
    """Its goal and its limits, in sentences."""
    if stage.rivals:
        return goal_in_words(stage)
    pieces = ngettext("You have {count} piece.", "You have {count} pieces.", stage.pieces)
    time = _("You have {time}.", time=figures.clock(1000 * stage.seconds))
    has_time = stage.seconds and stage.goal != "survive"
    return joined(" ", [goal_of(stage).task, pieces if stage.pieces else None, time if has_time else None])


# Stars


def figures_of(contest: Contest) -> Figures | None:
    """None unless the game has ended, and has cleared its stage."""
    playfield, time = contest.lead_well.playfield, contest.time
    goal, status = playfield.goal, contest.status
    is_enough = status == "lost" and isinstance(goal, StageGoal) and goal.is_enough(playfield, time)
    return Figures(playfield.pieces, time, playfield.score) if status == "won" or is_enough else None


def measured(stage: Stage, game: Figures) -> int:
    """In what its stars are given for. Seconds are whole, as the clock shows them."""
    return {"pieces": game.pieces, "seconds": game.ms // 1000, "score": game.score}.get(stage.stars, 0)


def stars_for(stage: Stage, game: Figures | None) -> int:
    if game is None:
        return 0
    if stage.stars == "nothing":
        return MOST_STARS
    return 1 + sum(
        [_meets(stage, measured(stage, game), mark) for mark in (stage.two_stars, stage.three_stars)]
    )


def merit(stage: Stage, game: Figures) -> int:
    """Of two games, the better has the greater."""
    return measured(stage, game) * (1 if wants_more(stage) else -1)


def star_task(stage: Stage, stars: int) -> Text:
    """What the second or the third star asks for."""
    mark = stage.two_stars if stars == 2 else stage.three_stars
    if stage.stars == "score":
        return _("Score {points} points.", points=mark)
    if stage.stars == "pieces":
        return ngettext("Use {count} piece at most.", "Use {count} pieces at most.", mark)
    time = figures.clock(1000 * mark)
    return _("Last for {time}.", time=time) if wants_more(stage) else _("Finish within {time}.", time=time)


def wants_more(stage: Stage) -> bool:
    return stage.stars == "score" or (stage.stars, stage.goal) == ("seconds", "survive")


def _meets(stage: Stage, figure: int, mark: int) -> bool:
    return figure >= mark if wants_more(stage) else figure <= mark


def solved(stage: Stage) -> Recording:
    """Its solution, played slowly enough to be followed. A "soft_drop" in it goes to the ground."""
    game = Recording(setup_of(stage), origin="bot")
    contest, time = game.contest, PIECE_PAUSE_MS
    for piece in stage.solution.split(","):
        for action in (*piece.split(), "hard_drop"):
            for _row in range(HEIGHT if action == "soft_drop" else 1):
                game.apply(0, Input(time, "press", action))
                game.apply(0, Input(time, "release", action))
                falling = contest.lead_well.falling
                time += pause_after(action, falling)
                if contest.is_over:
                    return game
                if not falling or falling.grounded:
                    break
    return game
