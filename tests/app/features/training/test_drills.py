import json
from pathlib import Path

import pytest

from blockdrop.app.features.training.drill_results import DrillResults
from blockdrop.fumen import Page, Piece, encode
from tests.support.browser_storage import BrowserStorage
from tests.support.drills import follow, taps_to
from tests.support.players import KEYS
from tests.support.visit import Visit

DOCUMENTS = json.loads((Path(__file__).parents[3] / "fixtures" / "drills-1.json").read_text("utf-8"))
TKI = encode([Page(["L..ZZ.S...", "LTTTZZSSOO", "LLTIIIISOO"])])


def drilling(*controls, store=None):
    return Visit(store=store).use("train", *controls).wait_for("drill").wait(1000)


def make_a_move(visit):
    board = visit.app.screen.board
    move = board.way.moves[0]
    if board.engine.falling.piece.letter != move.letter:
        visit.tap("KeyC").wait(200)
    return visit.tap(*[KEYS[each] for each in taps_to(board.engine, move.cells)]).wait(1500)


def solve(visit):
    while not visit.app.screen.board.outcome:
        make_a_move(visit)
    return visit


def miss(visit):
    while not visit.app.screen.board.outcome:
        visit.tap(*["ArrowLeft"] * 5, "Space").wait(1500)
    return visit


def onward(visit):
    return visit.tap("KeyI").wait_for("drill").wait(1000)


def case_of(visit):
    case = visit.app.screen.board.case
    return case.board, case.queue


def result(visit, key):
    return DrillResults(visit.app.saves).read().of(key)


def marks(visit):
    return {style for style, _ in visit.sent("live")[-1][2]}


def test_a_pass_is_counted_and_one_key_gives_the_next_case():
    visit = drilling("perfect-clears", "drill-perfect-4")
    first = case_of(visit)
    assert "Solved" in solve(visit).text("well-note")
    assert visit.kept["screen"]["focus"] == "onward"
    assert case_of(onward(visit)) != first
    assert "Success 100% Streak 1" in visit.text("stats")
    assert "First tries passed: 1 of the last 1" in visit.use("back").text()


def test_a_miss_names_the_move_and_one_key_gives_the_same_again():
    visit = drilling("perfect-clears", "drill-perfect-4")
    start = visit.state["board"], visit.state["piece"]
    assert "made a perfect clear impossible" in miss(visit).text()
    assert "fault" in marks(visit)
    visit.tap("KeyR").wait(1000)
    assert (visit.state["board"], visit.state["piece"]) == start
    assert result(solve(visit), "perfect-4").recent == "0"


@pytest.mark.parametrize("help_", ["hint", "solution"])
def test_help_makes_it_a_miss(help_):
    visit = drilling("spins", "drill-t-spin-double").use(help_).wait(100)
    assert ("target" in marks(visit)) == (help_ == "hint")
    solve(visit) if help_ == "hint" else visit.wait(30_000)
    assert (visit.app.screen.board.outcome, result(visit, "t-spin-double").recent) == ("solved", "0")


def test_passing_a_case_by_counts_for_nothing():
    assert result(onward(drilling("spins", "drill-tucks").tap("KeyR")), "tucks").tried == 0


def test_a_missed_case_comes_back_until_it_is_passed():
    visit = drilling("spins", "drill-twists")
    missed, seen = case_of(miss(visit)), []
    for number in range(8):
        seen.append(case_of(onward(visit)) == missed)
        assert ("One that you missed" in visit.text()) == seen[-1]
        miss(visit) if number == 1 else solve(visit)
    assert seen == [False, True, False, False, True, False, False, False]


def test_the_outline_goes_after_three_passes_and_comes_back_after_a_miss():
    visit = drilling("openers", "drill-tki")
    for _ in range(3):
        assert marks(visit) >= set("ILOSTZ")
        onward(solve(visit))
    assert (marks(visit), "From memory" in visit.text()) == (set(), True)
    assert marks(onward(miss(visit))) >= set("ILOSTZ")


def test_the_mirror_is_remembered_and_counted_apart():
    visit = Visit().use("train", "openers").use("side", value="mirrored")
    visit = solve(drilling("openers", "drill-tki-mirrored", store=visit.store))
    assert [result(visit, key).tried for key in ("tki", "tki-mirrored")] == [0, 1]


def test_four_wide_keeps_a_best_but_not_one_that_had_help():
    visit = drilling("drill-four-wide")
    for _ in range(4):
        make_a_move(visit)
    make_a_move(visit.tap("KeyH").wait(1000))
    assert "Combo 4 Best 3" in visit.text("stats")
    assert "Best combo 3" in Visit(store=visit.store).use("train").text()


def test_the_daily_puzzle_is_the_same_for_everyone_and_counts_once():
    visit, other = drilling("drill-daily"), Visit().use("rules", value="modern").use("train", "drill-daily")
    assert case_of(visit) == case_of(other.wait_for("drill"))
    assert "Friday 2027-01-15" in visit.text()
    again = solve(drilling("drill-daily", store=miss(visit).store))
    assert result(again, "daily").recent == "0"
    assert "Thursday 2027-01-14" in onward(again).text()
    assert "Solved today" in again.use("back").text()


def test_simple_rules_have_no_spins_so_drills_use_guideline():
    visit = Visit().use("rules", value="simple").use("train", "spins", "drill-t-spin-triple")
    assert solve(visit.wait_for("drill").wait(1000)).app.screen.board.outcome == "solved"


def test_a_drill_shows_five_next_pieces_whatever_the_setting_and_a_wrong_one_is_not_among_them():
    visit = Visit()
    visit.app.settings.set("previews", 0)
    visit = Visit(store=visit.store).use("train", "openers", "drill-dt-cannon").wait_for("drill").wait(1000)
    queue = visit.app.screen.board.case.queue

    def upcoming():
        return "".join(
            letter for letter, _ in [each for each in visit.sent("previews") if each[1] == "next"][-1][2]
        )

    assert (upcoming(), queue[6:11] in visit.text("stats")) == (queue[1:6], True)
    visit.tap("ArrowUp", *["ArrowRight"] * 2, "Space").wait(1000)
    assert (visit.app.screen.board.outcome, upcoming()) == ("failed", queue[1:6])


def test_a_hint_says_hold_first_only_while_hold_can_be_used():
    visit = Visit().use("train", "openers", "drill-dt-cannon").wait_for("drill").wait(1000)
    board, notes = visit.app.screen.board, set()
    while not board.outcome:
        must_hold = board.way.moves[0].letter != visit.state["piece"]
        notes.add((must_hold, visit.tap("KeyH").wait(100).text("well-note")))
        assert visit.tap("KeyC").wait(100).text("well-note") == ""
        visit.tap("KeyH").wait(100)
        follow(board, 1)
        visit.wait(1000)
    assert notes == {(False, ""), (True, "Hold first")}


def adding(fumen, name="Mine", visit=None):
    visit = (visit or Visit().use("train", "openers")).use("add-an-opener")
    return visit.use("fumen", value=fumen).type("name", name).use("add").wait(2000)


@pytest.mark.parametrize(
    "fumen",
    [
        f"Look: https://harddrop.com/fumen/?{TKI} !",
        encode(
            [
                Page(
                    ["L..ZZ.S...", "L...ZZSSOO", "LL.IIIISOO"],
                    piece=Piece("T", ((1, 1), (2, 0), (2, 1), (3, 1))),
                )
            ]
        ),
    ],
)
def test_a_fumen_becomes_an_opener_that_can_be_played_and_deleted(fumen):
    visit = adding(fumen, "<b>Mine")
    entry = next(each["id"] for each in visit.attributes() if each.get("id", "").startswith("drill-own"))
    solve(visit.use(entry).wait_for("drill").wait(1000))
    assert visit.app.screen.board.locks[-1].clear.name == "T-spin Double"
    assert "<b>Mine From a fumen of your own. First tries passed: 1" in visit.use("back").text()
    assert "Mine" not in visit.use("delete-0", "delete-it").text()


@pytest.mark.parametrize(
    ("fumen", "name", "cause"),
    [
        ("hello", "New", "No fumen found"),
        (encode([Page(["TT........"])]), "New", "the cells of the T"),
        (encode([Page(["OO........"] * 2)] * 201), "New", "at most 200 pages, not 201"),
        (TKI, "New", "You have this one already, as “Mine”"),
        (encode([Page(["IIII......"])]), "Mine", "“Mine” is taken"),
    ],
)
def test_a_refused_opener_names_the_cause_and_loses_nothing(fumen, name, cause):
    visit = adding(fumen, name, adding(TKI))
    assert (visit.screen, cause in visit.text()) == ("add_opener", True)
    assert {fumen, name} <= {each.get("value") for each in visit.attributes()}


@pytest.mark.parametrize("good", range(1, 7))
@pytest.mark.parametrize(
    ("slip", "cause"),
    [("....TTT...", "the cells of the T"), ("....IIII..", "one would float")],
)
def test_the_pages_before_a_slip_are_offered(good, slip, cause):
    new, old = ["OO........"] * 2, ["XX........"] * 2
    pages = [Page(new + old * number) for number in range(good)]
    faulty = Page([slip, *old * good])
    fumen = encode([*pages, *[faulty] * (7 - good)])
    visit = adding(fumen)
    assert (visit.screen, cause in visit.text()) == ("question", True)
    assert fumen in {each.get("value") for each in visit.use("add-none").attributes()}
    visit.use("add").wait(2000).use("add-those")
    entry = next(each["id"] for each in visit.attributes() if each.get("id", "").startswith("drill-own"))
    board = solve(visit.use(entry).wait_for("drill").wait(1000)).app.screen.board
    assert (board.outcome, [lock.piece.letter for lock in board.locks].count("O")) == ("solved", good)


def store_of_version_1():
    store = BrowserStorage()
    store.items = dict(DOCUMENTS)
    return store


def assert_has_version_1(visit):
    text = visit.use("train").text()
    assert "Solved today · First tries passed: 1 of the last 1" in text and "Best combo 14" in text
    assert "Zoë's From a fumen of your own." in visit.use("openers").text()
    assert "First tries passed: 2 of the last 3" in visit.text()
    assert "小明 Queue T,*p4 · Hold I" in visit.use("back", "practice", "menu", "kept-positions").text()


def test_the_documents_of_version_1_open_whole():
    visit = Visit(store=store_of_version_1())
    assert_has_version_1(visit)
    assert visit.sent("toast") == []


def test_a_backup_adds_its_drills_openers_and_positions_to_those_here():
    there, here = Visit(store=store_of_version_1()), adding(encode([Page(["IIII......"])]))
    solve(here.use("back", "spins", "drill-tucks").wait_for("drill").wait(1000))
    there.use("records", "export-a-backup").wait_for("records")
    here = Visit(store=here.store)
    for _ in range(2):
        here.send("opened", "".join(text for _, text in there.sent("file_part")))
        here.wait(3000)
    assert "training" in here.sent("toast")[0][0] and "training" not in here.sent("toast")[1][0]
    assert result(here, "tucks").tried == 1
    assert "Mine" in Visit(store=here.store).use("train", "openers").text()
    assert_has_version_1(here.use("train", "openers").use("side", value="mirrored").use("back", "back"))


def test_all_spins_are_played_under_league_and_say_so():
    visit = drilling("all-spins", "drill-s-and-z-spins")
    assert (visit.app.choice.current.rules, visit.app.screen.board.engine.rules.name) == (
        "guideline",
        "league",
    )
    assert "League rules" in visit.text()
    assert result(solve(visit), "s-and-z-spins").recent == "1"
    assert "target" in marks(onward(visit).use("hint").wait(100))
