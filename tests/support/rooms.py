"""A room's games, made with no network: one referee runs every seat."""

from blockdrop.modes import mode_named
from blockdrop.play.handicaps import Handicap
from blockdrop.play.inputs import Input
from blockdrop.play.seats import WATCHER, Seat, bot
from blockdrop.play.setup import Setup
from blockdrop.replay.recording import Recording
from tests.support.matches import top_out, wait

GAMES = ("versus", "battle", "sprint")
NAMES = ("Ann", "Bo", "Cy", "Dee", "Eli", "Flo", "Gus", "Hal")
PLAYED_AT = 1_800_000_000


def room_setup(game="versus", people=2, *, own=0, bots=(), wins=2, rules="modern", seed=5):
    """`people` is a number, or their names. With `own` None it is a watcher's copy."""
    names = NAMES[:people] if isinstance(people, int) else people
    seats = [*[Seat("person", name) for name in names], *map(bot, bots)]
    if game != "battle":
        seats = [seat._replace(handicap=Handicap(wins=wins)) for seat in seats]
    mode = mode_named(game, {"rows": 20} if game == "sprint" else {})
    setup = Setup(rules, mode, seed, tuple(seats), room_seat=own or 0)
    return (setup.with_lead(id=WATCHER) if own is None else setup).checked()


def room_game(*arguments, **options):
    return Recording(room_setup(*arguments, **options), "player", PLAYED_AT)


def leave(recording, seat):
    recording.apply(seat, Input(recording.contest.time, "leave"))


def give_the_round_to(recording, winner):
    """The others top out in the order of their seats. It then waits for the next round, if there is one."""
    for seat in recording.contest.setup.rivals_of(winner):
        wait(recording, 500)
        top_out(recording, seat)
    wait(recording, recording.contest.break_left_ms)
    recording.take_events()
    return recording


def won_by(winner, *arguments, **options):
    recording = room_game(*arguments, **options)
    while not recording.contest.is_over:
        give_the_round_to(recording, winner)
    return recording
