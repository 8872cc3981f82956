"""Zen is always there to carry on."""

from tests.support.backups import backup_from, imported
from tests.support.players import KEYS, tidy_steps
from tests.support.visit import Visit, playing

ZEN = "rules=modern&mode=zen"
POSITION = ("board", "piece", "next", "hold")


def session(pieces, **facts):
    visit = playing(ZEN, **facts)
    for _ in range(pieces):
        visit.tap(*[KEYS[step] for step in tidy_steps(visit.state)]).wait(50)
    return visit


def position(visit):
    return [visit.state[key] for key in POSITION]


def test_a_closed_tab_comes_back_to_the_same_well_with_its_rows_counted():
    first = session(20).tap("KeyC", "Escape")
    menu = Visit(store=first.store)
    assert menu.best("zen") == f"{first.state['lines']} rows"
    assert "Carry on" not in menu.text()
    assert position(menu.use("mode", value="zen").use("play").wait_for("playing")) == position(first)
    second = session(20, store=first.store)
    assert second.text("goal") == f"All rows {first.state['lines'] + second.state['lines']}"


def test_it_shows_no_clock_and_a_top_out_ends_nothing():
    visit = playing(ZEN)
    for _ in range(40):
        visit.tap("Space").wait(50)
    assert (visit.screen, visit.state["pieces"], "Time" in visit.text("stats")) == ("playing", 40, False)


def test_the_latest_session_is_the_replay_and_none_joins_the_records():
    store = session(12).tap("Escape").use("quit-to-menu").store
    latest = session(5, store=store).tap("Escape").use("quit-to-menu")
    visit = Visit(store=store).use("mode", value="zen").use("records", "latest-session").wait_for("results")
    visit.use("replay").wait_for("replay").use("position", value=500)
    assert (visit.state["pieces"], visit.state["board"]) == (5, latest.state["board"])
    assert (len(visit.app.saves.autosaves.sessions("zen")), visit.app.saves.records.recent().games) == (1, [])


def test_a_restart_asks_and_empties_the_well_but_keeps_the_count():
    visit = session(20)
    count = visit.text("goal")
    assert "empty well" in visit.tap("KeyR").text()
    visit.use("restart").wait_for("playing")
    assert (set("".join(visit.state["board"])) <= {"."}, visit.text("goal")) == (True, count)


def test_a_game_on_a_chosen_seed_leaves_the_position_alone():
    store = session(9).store
    before = position(playing(ZEN, store=store))
    playing(ZEN + "&seed=4", store=store).tap("Space", "Escape")
    assert position(playing(ZEN, store=store)) == before


def test_a_backup_carries_the_position_and_adds_the_rows():
    far, near = session(30), session(8)
    for source, target, answer in ((near, far, "keep-my-well"), (far, near, "use-its-well")):
        imported(backup_from(source), Visit(store=target.store), answer)
        assert Visit(store=target.store).best("zen") == f"{far.state['lines'] + near.state['lines']} rows"
    assert position(playing(ZEN, store=near.store))[0] == far.state["board"]
