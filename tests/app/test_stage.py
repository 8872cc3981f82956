import json

import pytest

from blockdrop.app.page.outbox import Outbox, to_json
from blockdrop.app.player.settings import Settings
from blockdrop.app.stage.contest_views import ContestViews
from blockdrop.app.stage.stage import Stage
from blockdrop.app.ui.nodes import flatten
from blockdrop.play import contest
from blockdrop.play.engine import Engine
from blockdrop.text import figures
from tests.support.browser_storage import BrowserStorage, Tab
from tests.support.setups import setup_of
from tests.support.steps import play

QUAD = ("rotate_cw", "right*4", "hard_drop")


class Show:
    def __init__(self, rules="modern", **setup):
        self.out = Outbox()
        self.stage = Stage(self.out, Settings(Tab(BrowserStorage())))
        self.well = Engine(setup_of(rules, "endless", **setup))

    def play(self, *steps):
        before = self.well.time
        play(self.well, *steps)
        self.stage.cues.pass_time(self.well.time - before)
        self.stage.react(self.well.take_events(), self.well)
        return json.loads(to_json(self.out.take()))


def called_out(messages):
    return [node[2] for name, *rest in messages if name == "callout" for node in rest[1]]


def test_big_clears_are_called_out_and_plain_ones_are_not():
    show = Show(board=("XXXXXXXXX.",) * 8, queue="II")
    assert called_out(show.play(*QUAD)) == ["Quad"]
    assert called_out(show.play(*QUAD)) == ["Perfect clear", "Quad", "Back-to-back", "Combo 1"]
    assert called_out(Show(board=("XXXXXXXXX.",), queue="I").play(*QUAD)) == []


def test_a_clear_has_its_own_sounds():
    sounds = [
        message[1]
        for message in Show(board=("XXXXXXXXX.",) * 5, queue="I").play(*QUAD)
        if message[0] == "sound"
    ]
    assert sounds == ["rotate", "move", "hard_drop", "quad"]


def test_rows_fall_only_when_the_clear_pause_ends():
    show = Show("guideline", board=("X.........", "XXX....XXX"), queue="I")
    show.play("hard_drop", 299)
    assert show.stage.view_of(show.well, 0).rows == ("..........", "X.........")
    show.play(1)
    assert show.stage.view_of(show.well, 0).rows == ("X.........",)


def test_a_piece_dims_as_its_half_second_runs_out():
    show = Show(queue="O")
    dimming = [
        show.play(*steps) and show.stage.view_of(show.well, 0).piece.dimming
        for steps in (["soft_drop*19"], ["left", 250])
    ]
    assert dimming == [0, 0.5]


def test_a_high_stack_is_a_warning():
    moods = [
        Show().stage.view_of(Engine(setup_of(board=("X.........",) * rows)), 0).mood for rows in (15, 16)
    ]
    assert moods == ["calm", "danger"]


def fast_singles():
    """Ten pieces a second, of which every fifth clears two rows."""
    show = Show(queue="O" * 100)
    for moves in ("left*4", "left*2", "hold", "right*2", "right*4") * 15:
        messages = show.play(100, moves, "hard_drop")
        yield from ((show.well.time, message) for message in messages)


def test_nothing_flashes_more_than_three_times_a_second():
    def flashes(name, *details):
        return details[-1] if name == "impact" else name == "sweep"

    times = [time for time, message in fast_singles() if flashes(*message)]
    assert len(times) > 10
    assert all(later - earlier > 1000 for earlier, later in zip(times, times[3:], strict=False))


def test_a_screen_reader_is_told_of_clears_and_levels_without_a_flood():
    said = [message[1] for _, message in fast_singles() if message[0] == "announce"]
    assert 2 <= len(said) <= 3
    assert "Double" in said[0]
    assert any("Level 2" in line for line in said)


@pytest.mark.parametrize(
    ("setup", "goal"),
    [
        (setup_of(mode="marathon", level=14), ("To win", "20")),
        (setup_of(mode="endless"), ("Level up", "10")),
        (setup_of(mode="sprint"), ("To go", "40")),
        (setup_of(mode="ultra"), ("Left", "3:00")),
        (setup_of(mode="dig", dig_rows=18), ("To dig", "18")),
        (setup_of(mode="versus"), ("Wins", "0–0")),
    ],
)
def test_each_mode_shows_how_far_its_goal_is(setup, goal):
    shown = ContestViews(Show().stage, setup, [0]).scene(contest.Contest(setup))[0].readout
    assert (str(shown.label), shown.value) == goal


def test_a_clock_never_rounds_up():
    assert [figures.clock(59_999, 1), figures.clock(61_005, 3), figures.clock(3_600_000)] == [
        "0:59.9",
        "1:01.005",
        "1:00:00",
    ]


def charge_shown(show):
    """The label of the charge's badge, if the stage has just been sent one."""
    show.stage.show((show.stage.view_of(show.well),))
    messages = json.loads(to_json(show.out.take()))
    parts = [rest[2] for name, *rest in messages if name == "part" and rest[1] == "charge"]
    return [nodes[0][1]["aria-label"] if nodes else None for nodes in parts]


def five_quads(rules):
    show, shown = Show(rules, board=("JJJJJJJJJ.",) * 20, queue="IIIIIIIO"), []
    for _ in range(5):
        messages = show.play(*QUAD)
        shown += charge_shown(show)
    return show, shown, messages


def test_a_charge_is_seen_to_build_and_felt_to_go():
    show, shown, messages = five_quads("league")
    assert shown == [*[f"Charge: {done} of 4" for done in range(4)], "A surge would send 4 rows"]
    assert "Back-to-back ×4" in called_out(messages)
    assert ["sound", "charge", 4] in messages
    messages = show.play("left*3", "hard_drop", "right", "hard_drop", "right*4", "hard_drop")
    assert called_out(messages) == ["Surge 4"]
    assert ["surge", 0, 0, 4] in messages
    assert ["sound", "surge"] in messages
    assert charge_shown(show) == [None]


def test_rules_with_no_surge_show_no_charge():
    _show, shown, messages = five_quads("modern")
    assert (shown, called_out(messages)[2]) == ([], "Back-to-back")


def test_a_long_fight_shows_how_far_the_attacks_have_grown():
    match = contest.Contest(setup_of("league", "versus", gravity=False))
    views = ContestViews(Show().stage, match.setup, [0])
    match.advance_to(120_999)
    assert views.scene(match)[0].tally is None
    match.advance_to(121_000)
    assert "Speed" in str(flatten([views.scene(match)[0].tally], {}))
    match.advance_to(205_000)
    assert "1.20×" in str(flatten([views.scene(match)[0].tally], {}))
