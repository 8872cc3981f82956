"""A match that is set up: its rounds, its bot's pace, its garbage and its ramps."""

import pytest

from blockdrop import Game, Match
from blockdrop.base.jobs import finish
from blockdrop.bot.hands import think_and_advance
from blockdrop.bot.player import bots_of
from blockdrop.core.attack import ONE
from blockdrop.modes.battle import Battle
from blockdrop.modes.versus import Versus
from blockdrop.play.contestant import ROUND_BREAK_MS
from blockdrop.play.engine import Engine
from blockdrop.play.handicaps import Handicap
from blockdrop.replay.codec import decode, encode
from blockdrop.replay.playback import resume
from blockdrop.replay.recording import Recording
from tests.support.matches import top_out, wait
from tests.support.setups import setup_of
from tests.support.steps import play


def lost_by_the_first(setup):
    recording = Recording(setup)
    while not recording.contest.is_over:
        top_out(recording, 0)
        wait(recording, ROUND_BREAK_MS)
    return recording


@pytest.mark.parametrize("wins", [1, 2, 7])
def test_it_takes_so_many_rounds_and_so_does_its_replay(wins):
    recording = lost_by_the_first(setup_of("modern", "versus", wins=wins))
    again = finish(resume(decode(encode(recording.replay())))).contest
    assert (recording.contest.wins, again.wins, again.is_over) == ((0, wins), (0, wins), True)


def test_a_seat_s_handicap_replaces_the_match_s_rounds():
    setup = setup_of("modern", "versus", wins=7).with_seat(1, handicap=Handicap(wins=2))
    assert decode(encode(lost_by_the_first(setup).replay())).setup == setup
    assert lost_by_the_first(setup).contest.wins == (0, 2)


@pytest.mark.parametrize("rules", ["guideline", "league"])
@pytest.mark.parametrize(("strength", "pps"), [(3, 5), (4, 2.3), (5, 0.5)])
def test_the_bot_keeps_its_pace_through_the_pauses_for_clears(rules, strength, pps):
    """Its rival never drops, and nothing rises in a well where no piece locks."""
    recording = Recording(setup_of(rules, "versus", 2, strength=strength, pps=pps, auto_lock=False))
    recording.seat(*bots_of(recording.contest.setup))
    contest, until = recording.contest, round(40_000 / pps)
    while contest.time < until:
        think_and_advance(recording, min(until, contest.time + 100))
    assert contest.wells[1].playfield.lines >= 5
    assert contest.wells[1].playfield.pieces == pytest.approx(40, abs=1)


def test_the_pace_is_every_rival_s_and_not_the_watched_bot_s():
    bots = bots_of(setup_of("modern", "battle", players=4, pps=4, played_by=2))
    assert [each.pace.piece_ms for each in bots] == [1400, 250, 250, 250]


@pytest.mark.parametrize("mode", ["versus", "battle"])
@pytest.mark.parametrize(("messiness", "moves"), [(0, 0), (100, 7)])
def test_messiness_moves_the_hole(mode, messiness, moves):
    well = Engine(setup_of("modern", mode, messiness=messiness))
    well.playfield.receive(8, 0, [])
    holes = [row.index(".") for row in play(well, 500, "hard_drop").state()["board"] if row.count("X") == 9]
    assert sum(holes[at] != holes[at + 1] for at in range(7)) == moves


@pytest.mark.parametrize(("options", "starts_at"), [({}, 120_000), ({"ramps": 30}, 30_000)])
def test_gravity_grows_from_the_ramps_start_and_attacks_a_minute_later(options, starts_at):
    well = Engine(setup_of("league", "versus", **options)).playfield
    assert well.fall_interval(0) == well.fall_interval(starts_at) != well.fall_interval(starts_at + 1)
    assert ONE == well.multiplier(starts_at + 60_000) < well.multiplier(starts_at + 60_001)


def test_ramps_that_never_start_leave_a_fight_its_gravity():
    never, usual = (
        Engine(setup_of("league", "versus", **each)).playfield for each in ({"ramps": "never"}, {})
    )
    assert (never.fall_interval(10**7), never.multiplier(10**7)) == (usual.fall_interval(0), ONE)


@pytest.mark.parametrize("kind", [Versus, Battle])
@pytest.mark.parametrize("options", [{"pps": 0.5}, {"messiness": 1}, {"ramps": "never"}])
def test_a_changed_set_up_has_its_own_table_and_no_medals(kind, options):
    standard, changed = kind(strength=6), kind(strength=6, **options)
    assert changed.table("league") != standard.table("league")
    assert (len(standard.medal_targets("league")), changed.medal_targets("league")) == (3, [])


def test_the_standard_game_is_as_it_was_and_ramps_change_nothing_where_there_are_none():
    assert (Versus().values, Versus(wins=2, pps=0.0).table("modern")) == ({"strength": 2}, "versus/modern/2")
    assert Versus(pps=2).table("modern") == Versus(pps=2.0).table("modern") == "versus/modern/2/pps=2"
    ramped = Versus(ramps=0)
    assert (ramped.table("modern"), ramped.terms("modern")) == ("versus/modern/2", [])
    assert ramped.medal_targets("modern") == Versus().medal_targets("modern")


@pytest.mark.parametrize("pps", [0.4, 5.1, 2.35, -1, True, "2", None, float("nan"), float("inf"), 10**400])
def test_a_bad_pace_is_refused(pps):
    with pytest.raises(ValueError, match=r"pps must be a number from 0\.5 to 5"):
        Game(mode="versus", pps=pps)


def test_a_match_between_bots_takes_the_options():
    match = Match(lambda game: game.placements()[0], 1, pps=20, wins=3, messiness=20)
    assert (match.play(), match.state()["rounds"]) == (1, [0, 3])
    with pytest.raises(ValueError, match="battle has no option wins"):
        Match([1, 1, 1], wins=3)
    for name in ("most_pieces", "sides", "seats", "options"):
        with pytest.raises(ValueError, match=f"one of wins, messiness, ramps, not '{name}'"):
            Match(1, 2, **{name: 3})
