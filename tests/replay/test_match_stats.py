"""The figures that explain a match."""

import pytest

from blockdrop.base.jobs import finish
from blockdrop.bot.player import play
from blockdrop.play.contestant import ROUND_BREAK_MS
from blockdrop.replay.match_stats import Figures, total
from blockdrop.replay.playback import load, resume
from blockdrop.replay.recording import Recording
from blockdrop.replay.summary import summarise
from tests.support.matches import QUAD, tap, top_out, wait
from tests.support.setups import setup_of


def rounds_of(recording):
    recording.take_events()
    return recording.match_stats.rounds(recording.contest)


def ready_for_quads():
    """Both wells have room for three, on rows of garbage."""
    return Recording(setup_of("modern", "versus", board=("XXXXXXXXX.",) * 13, queue="IIII"))


@pytest.fixture(scope="module")
def fought():
    return play(setup_of("league", "versus", 3, strength=2, played_by=3, messiness=30))


def test_each_figure_of_a_round_that_is_worked_out_by_hand():
    match = ready_for_quads()
    tap(match, 0, *QUAD)  # sends 4
    wait(match, 1000)
    tap(match, 0, *QUAD)  # 5, with the back-to-back
    tap(match, 1, *QUAD)  # cancels 4
    wait(match, 1000)
    tap(match, 1, "hard_drop")  # takes 5
    (round,) = rounds_of(match)
    first, second = (side.figures for side in round.sides)
    assert first == Figures(2000, 2, attack=9, sent=9, cleared=8, longest_chain=2, largest_spike=9)
    assert second == Figures(2000, 2, attack=4, taken=5, cancelled=4, cleared=4, longest_chain=1)
    assert (first.pieces_per_second, first.attack_per_minute, first.attack_per_piece) == (1, 270, 4.5)
    assert (first.vs_score, second.vs_score, round.winner) == (850, 400, None)
    assert round.sides[0].attacks == [(0, 4), (1000, 5)]


def test_a_spike_ends_after_a_second_without_garbage_sent():
    match = ready_for_quads()
    tap(match, 0, *QUAD)
    wait(match, 1001)
    tap(match, 0, *QUAD)
    assert rounds_of(match)[0].sides[0].figures.largest_spike == 5


def test_a_draw_has_no_winner_and_a_round_of_no_time_has_no_rates():
    match = Recording(setup_of("modern", "versus"))
    top_out(match, 0)
    top_out(match, 1)
    wait(match, ROUND_BREAK_MS + 700)
    top_out(match, 1)
    drawn, won = rounds_of(match)
    assert [(each.start, each.end, each.winner) for each in (drawn, won)] == [(0, 0, None), (3500, 4200, 0)]
    assert [side.topped_out_at for side in won.sides] == [None, 4200]
    assert drawn.sides[0].figures.pieces_per_second == total([]).vs_score == 0


def test_the_totals_agree_with_the_summary_and_the_referee(fought):
    rounds, summary = rounds_of(fought), summarise(fought)
    own = total([each.sides[0].figures for each in rounds])
    assert (own.pieces, own.attack) == (summary.pieces, fought.tally.attack)
    assert own.pieces_per_second == pytest.approx(summary.pieces_per_second, abs=0.001)
    assert tuple(sum(each.winner == seat for each in rounds) for seat in (0, 1)) == fought.contest.wins


def test_every_row_that_is_sent_is_taken_cancelled_or_still_waiting(fought):
    sides = rounds_of(fought)[-1].sides
    for seat, well in enumerate(fought.contest.wells):
        own, waiting = sides[seat].figures, well.playfield.incoming.rows()
        assert sides[1 - seat].figures.sent == own.taken + own.cancelled + waiting
    assert sum(side.figures.taken for side in sides) > 0


def test_a_replay_gives_the_same_and_shows_each_height_at_its_time(fought):
    rounds, playback = rounds_of(fought), finish(load(fought.replay()))
    assert rounds_of(finish(resume(fought.replay()))) == rounds
    for seat, side in enumerate(rounds[-1].sides):
        assert len(side.heights) > 10
        for time, height in dict(side.heights).items():
            playback.advance_to(time)
            assert playback.contest.wells[seat].playfield.board.height == height


def test_a_free_for_all_times_each_seat_until_it_is_out():
    match = Recording(setup_of("modern", "battle", players=3))
    for seat in (2, 0):
        wait(match, 1000)
        top_out(match, seat)
    (round,) = rounds_of(match)
    assert (round.winner, [side.figures.time_ms for side in round.sides]) == (1, [2000, 2000, 1000])
