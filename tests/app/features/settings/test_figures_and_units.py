"""Live figures, the opponent's pieces, and handling in the units of other games."""

from fractions import Fraction

import pytest

from blockdrop.app.player.options import HANDLING
from blockdrop.app.stage.gauges import Gauges
from blockdrop.app.ui.timings import FACTOR, FRAMES, timing_row
from blockdrop.base.options import Whole
from tests.app.test_stage import QUAD, Show
from tests.support.careers import Career
from tests.support.visit import Visit, playing


def labels(visit):
    return visit.text("stats").split()[::2]


@pytest.mark.parametrize(
    ("link", "shown"),
    [
        ("mode=marathon", ["Score", "Level", "Rows", "Time"]),
        ("mode=sprint", ["PPS", "KPP", "Finesse", "Time"]),
        ("mode=versus", ["PPS", "APM", "B2B", "Combo"]),
        ("mode=versus&players=2", ["PPS", "APM", "B2B", "Combo"]),
        ("mode=versus&rules=simple", ["PPS", "APM"]),
    ],
)
def test_each_mode_has_its_own_figures_and_none_that_its_rules_lack(link, shown):
    assert labels(playing(link)) == shown


def test_the_live_figures_agree_with_the_results():
    visit = playing("rules=modern&mode=sprint&seed=1")
    while visit.state["status"] == "playing":
        visit.wait(300).tap("ArrowLeft", "ArrowRight", "Space")
    _, pace, _, keys, _, extra, *_time = visit.wait(50).text("stats").split()
    results = visit.wait_for("results").use("all-the-figures").text()
    assert f"Pieces a second {pace} Keys a piece {keys}" in results
    assert (f"Extra presses {extra}" in results, int(extra) > 10) == (True, True)


def test_back_to_back_and_combo_count_their_runs_and_end_with_them():
    show, gauges = Show(board=("XXXXXXXXX.",) * 13, queue="IIIOI"), Gauges(0)
    runs = []
    for steps in (QUAD, QUAD, QUAD, ["hard_drop"], QUAD):
        show.play(*steps)
        runs.append([value for _label, value in gauges.read(("back_to_back", "combo"), show.well, 0)])
    assert runs == [["0", "0"], ["1", "1"], ["2", "2"], ["2", "0"], ["0", "0"]]


def test_picks_made_in_a_pause_are_for_that_mode_and_show_at_once():
    visit = (
        playing("mode=sprint").tap("Escape").use("settings", "figures", "show-kpp", "show-apm", "show-score")
    )
    assert labels(visit.use("back", "back", "resume").wait(50)) == ["Score", "PPS", "APM", "Finesse", "Time"]
    assert labels(playing("mode=marathon", store=visit.store)) == ["Score", "Level", "Rows", "Time"]


def test_a_seventh_figure_is_refused_and_the_usual_ones_come_back():
    visit = Visit().use("settings", "figures", "show-pps", "show-apm", "show-kpp")
    assert visit.sent("toast") == [["There is room for 6 figures. Turn one off first."]]
    assert len(labels(playing("mode=marathon", store=visit.store))) == 6
    assert len(labels(playing("mode=marathon", store=visit.use("usual-figures").store))) == 4


def test_a_later_release_s_figures_are_passed_over():
    store = Career().document("settings", {"figures": {"sprint": ["vs", "apm"], "flood": ["time"]}}).store
    assert labels(playing("mode=sprint", store=store)) == ["APM"]


def test_versus_shows_the_opponent_s_name_hold_and_next():
    visit = playing("rules=modern&mode=versus&strength=4&seed=1")
    while not visit.state["opponent"]["hold"]:
        visit.wait(100)
    theirs = {
        which: "".join(letter for letter, _cells in pieces)
        for well, which, pieces, *_ in visit.sent("previews")
        if well == 1
    }
    assert theirs == {name: visit.state["opponent"][name] for name in ("hold", "next")}
    assert visit.text(("caption", 1)) == "Dynamo"


def in_frames():
    return Visit().use("settings", "handling").use("units", value="frames")


def box(visit, name):
    return next(each["value"] for each in visit.attributes() if each.get("id") == f"{name}-exact")


@pytest.mark.parametrize(
    ("control", "typed", "ms", "shown"),
    [
        ("slide-delay-das", "7", 117, "7"),
        ("slide-delay-das", " 7,3 F", 122, "7.3"),
        ("slide-delay-das", "100ms", 100, "6"),
        ("slide-interval-arr", ".5", 8, "0.5"),
        ("slide-interval-arr", "0", 0, "0"),
        ("soft-drop", "6.5x", 51, "6.5"),
        ("soft-drop", "41", 0, "∞"),
        ("soft-drop", "∞", 0, "∞"),
        ("soft-drop", "Infinity", 0, "∞"),
    ],
)
def test_handling_is_typed_in_frames_and_kept_in_milliseconds(control, typed, ms, shown):
    visit = in_frames().type(f"{control}-exact", typed)
    assert visit.app.settings.own_handling("guideline") == {HANDLING[control].name: ms}
    assert (box(visit, control), f"{ms} ms" in visit.text()) == (shown, True)


def test_every_factor_of_a_soft_drop_is_tetrio_s_and_reads_back_as_itself():
    visit = in_frames()
    for factor in range(1, 41):
        handling = visit.type("soft-drop-exact", str(factor)).app.settings.handling("modern", "keys")
        top, bottom = handling.soft_drop_interval((1000, 1))
        assert (box(visit, "soft-drop"), Fraction(1000 * bottom, 60 * top)) == (
            str(factor),
            Fraction(factor, 20),
        )
    assert visit.type("soft-drop-exact", "25 ms").app.settings.own_handling("modern") == {"soft_drop": 25}


def test_a_stored_soft_drop_keeps_its_speed_and_shows_as_a_third_of_its_old_factor():
    stored = {"handling_units": "frames", "handling": {"all": {"soft_drop": 17}}}
    visit = Visit(store=Career().document("settings", stored).store).use("settings", "handling")
    assert box(visit, "soft-drop") == "20"
    assert visit.app.settings.handling("modern", "keys").soft_drop_interval((1000, 1)) == (17, 1)


@pytest.mark.parametrize(
    ("control", "typed", "reason"),
    [
        ("slide-delay-das", "61", "from 0.06 to 60"),
        ("slide-delay-das", "∞", "from 0.06 to 60"),
        ("slide-delay-das", "7x", "from 0.06 to 60"),
        ("soft-drop", "0", "from 0.667 to ∞"),
        ("soft-drop", "1e9", "from 0.667 to ∞"),
        ("soft-drop", "inf1", "from 0.667 to ∞"),
    ],
)
def test_a_number_that_cannot_be_taken_is_refused_in_the_units_on_show(control, typed, reason):
    visit = in_frames().type(f"{control}-exact", typed)
    assert (visit.app.settings.own_handling("guideline"), reason in visit.text()) == ({}, True)


def test_milliseconds_take_frames_by_name_and_the_units_change_nothing():
    visit = Visit().use("settings", "handling").type("slide-delay-das-exact", "8f")
    assert box(visit, "slide-delay-das") == "133"
    assert visit.use("units", value="frames").app.settings.own_handling("guideline") == {"das": 133}


@pytest.mark.parametrize("option", [each for each in HANDLING.values() if isinstance(each, Whole)])
def test_every_time_reads_back_as_itself_and_every_step_of_a_slider_is_allowed(option):
    unit, taken = FACTOR if option.name == "soft_drop" else FRAMES, []
    for ms in range(option.span[0], option.span[1] + 1):
        slider, field, *_units = timing_row("id", option, ms, unit, True, taken.append).children[1].children
        field.handler(field.attributes["value"])
        assert round(taken.pop()) == ms
    for step in range(int(slider.attributes["min"]), int(slider.attributes["max"]) + 1):
        slider.handler(str(step))
        option.check(round(taken.pop()))
