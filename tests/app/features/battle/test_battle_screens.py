"""The free-for-all on screen: aiming, knock-outs, watching on, and the places."""

import pytest

from blockdrop.app import games
from blockdrop.app.features import challenges
from blockdrop.app.live.watching import LAST_LOOK_MS
from blockdrop.base.errors import PlayerError
from blockdrop.modes.battle import Battle
from blockdrop.play.inputs import Input
from blockdrop.replay.recording import Recording
from tests.support import matches
from tests.support.pads import Pad
from tests.support.setups import setup_of
from tests.support.visit import Visit, playing

FOUR = "rules=modern&mode=battle&players=4&strength=1&seed=5"
QUAD = ("ArrowUp", *["ArrowRight"] * 4, "Space")


def signs(visit, view):
    return {each["aria-label"] for each in visit.attributes(("caption", view)) if each.get("role") == "img"}


def knock_out(visit, seat, by=None):
    recording = visit.app.screen.recording
    if by is not None:
        recording.apply(seat, Input(recording.contest.time, "garbage", rows=1, sender=by))
    matches.top_out(recording, seat)
    return visit.wait(120)


def drop_until_out(visit):
    while visit.state["status"] == "playing":
        visit.tap("Space").wait(50)
    return visit


def watching():
    return drop_until_out(playing(FOUR)).wait(LAST_LOOK_MS + 100)


def places_shown(visit):
    return [word for word in visit.text().split() if word.startswith("#")]


@pytest.mark.parametrize("players", range(3, 9))
def test_each_other_seat_has_a_small_view_with_a_name_of_its_own(players):
    visit = playing(f"mode=battle&players={players}")
    assert visit.sizes == ["large", *["small"] * (players - 1)]
    assert len({visit.text(("caption", view)) for view in range(1, players)}) == players - 1
    assert f"Still in {players}/{players}" in visit.text("goal")


def test_the_menu_sets_the_players_and_the_strength():
    visit = Visit().use("mode", value="battle").use("battle-players", value=8).use("strength", value=1)
    assert visit.use("play").app.screen.contest.setup.mode == Battle(players=8, strength=1)


def test_a_key_a_pad_a_thumb_and_the_pause_each_choose_the_aim():
    visit = playing(FOUR)
    assert visit.tap("KeyV").state["aim"] == "attackers"
    Pad(visit).tap(10)
    assert (visit.state["aim"], "Weakest" in visit.text("control")) == ("top", True)
    visit.send("thumb", 1, "left", visit.now)
    visit.send("thumb", 2, "aim", visit.now)
    assert (visit.state["aim"], visit.app.devices.actions_down(0)) == ("anyone", ["left"])
    assert visit.tap("Escape").use("aim", value="top").use("resume").state["aim"] == "top"
    assert visit.sent("announce")[0][0].startswith("Target: Attackers, Blip ")


def test_a_player_who_has_its_key_for_something_else_gets_another():
    visit = Visit()
    visit.app.settings.set_bindings("keys", {"hold": ["KeyV"]})
    visit.send("link", FOUR)
    state = visit.wait_for("playing").tap("KeyV").state
    assert (state["aim"], state["hold"] is not None) == ("anyone", True)
    assert (visit.tap("KeyB").state["aim"], visit.text("control")) == ("attackers", "Target Attackers B")


def test_the_signs_follow_the_target_and_the_attackers():
    visit, seen = playing(FOUR), set()
    for _ in range(5):
        state = visit.wait(4992).state
        for other in state["opponents"]:
            expected = {"Target"} if state["target"] == other["seat"] else set()
            assert signs(visit, other["seat"]) == expected | (
                {"Attackers"} if other["target"] == 0 else set()
            )
            seen.add(frozenset(signs(visit, other["seat"])))
    assert len(seen) >= 3


def test_an_attack_flies_to_the_target():
    visit = Visit()
    setup = setup_of("modern", "battle", players=4, board=("XXXXXXXXX.",) * 5, queue="I")
    games.show(visit.app, Recording(setup))
    visit.send("frame", visit.now)
    target = visit.wait_for("playing").state["target"]
    assert [0, target] in visit.tap(*QUAD).wait(120).sent("attack")


def test_the_others_are_silent_and_only_what_changes_in_them_is_sent():
    visit = playing("rules=modern&mode=battle&players=8&strength=4&seed=5")
    visit.messages.clear()
    state = visit.wait(6000).state
    assert sum(other["lines"] for other in state["opponents"]) > 0
    assert not any(
        visit.sent(name) for name in ("sound", "crumble", "impact", "callout", "previews", "views")
    )
    for other in state["opponents"]:
        sent = [sum(each[0] == other["seat"] for each in visit.sent(name)) for name in ("stack", "live")]
        assert 0 < sent[0] <= other["pieces"] and sent[1] <= 61


def test_a_knock_out_shows_its_place_and_whose_it_was():
    visit = knock_out(knock_out(playing(FOUR), 2, by=0), 3, by=1).wait(2600)
    assert [visit.text(("well-note", view)) for view in (1, 2, 3)] == ["", "#4", "#3"]
    assert (signs(visit, 2), signs(visit, 3)) == ({"KOs"}, set())
    assert "Still in 2/4" in visit.text("goal") and "KOs 1" in visit.text("goal")
    assert [each[0] for each in visit.sent("sound") if "out" in each[0]] == ["knock_out", "out"]
    said = " ".join(text for (text,) in visit.sent("announce"))
    assert "Knock-out! Blip 3 is out" in said and "Blip 4 is out" in said


def test_the_last_one_standing_wins():
    visit = knock_out(knock_out(knock_out(playing(FOUR), 1), 2), 3, by=0)
    assert (visit.text("well-note"), visit.sent("callout")) == ("You win", [])
    assert "#1 You" in visit.wait_for("results").text()


def test_the_flood_is_stated_counted_down_and_felt(monkeypatch):
    assert "Garbage rises for everyone after 2:00." in Visit(FOUR).text("well-note")
    monkeypatch.setattr("blockdrop.modes.battle.FLOOD_STARTS_MS", 3000)
    visit = playing(FOUR).wait(1100)
    assert ("Flood 0:02" in visit.text("goal"), ["flood"] in visit.sent("sound")) == (True, False)
    assert visit.wait(7000).sent("sound").count(["flood"]) == 1
    assert any("Garbage rises for everyone" in text for (text,) in visit.sent("announce"))


def test_hurried_keys_leave_a_player_who_is_out_watching():
    visit = drop_until_out(playing(FOUR))
    assert visit.text("well-note").startswith("Place 4 of 4")
    for _ in range(30):
        visit.tap("Space", "KeyX", "KeyV").wait(100)
    shown = visit.kept["screen"]
    assert (visit.screen, shown["layout"], shown["focus"]) == ("playing", "tool", "seat")
    assert (visit.text(("caption", 1)), visit.text(("well-note", 1)), visit.text("control")) == (
        "You 1",
        "#4",
        "",
    )


def test_the_large_view_moves_on_when_its_seat_is_out():
    visit = watching().use("seat", value=2)
    assert visit.app.stage.shown[0].rows == visit.app.screen.contest.wells[2].playfield.board.rows
    knock_out(visit, 2, by=3).wait(LAST_LOOK_MS)
    assert [each["aria-valuetext"] for each in visit.attributes() if each.get("id") == "seat"] == ["Blip 4"]


def test_a_well_that_is_out_asks_for_no_frames_of_its_own():
    """Its clock has stopped, here just short of a second, so that moment never comes."""
    visit = playing(FOUR)
    visit.wait(1999 - visit.state["time_ms"])
    matches.top_out(visit.app.screen.recording, 0)
    assert visit.app.screen.contest.wells[0].time == 1999
    assert visit.wait(101).kept["rest"] - visit.now > 16


def test_someone_who_watches_to_the_end_sees_the_winner():
    visit = watching().use("seat", value=2)
    for seat in (1, 2):
        knock_out(visit, seat)
    assert visit.text("well-note") == "Blip 4 wins"


def test_bots_that_must_think_in_the_page_share_its_time():
    visit = playing("rules=modern&mode=battle&players=8&strength=5&seed=5").wait(5000)
    pieces = [each["pieces"] for each in visit.state["opponents"]]
    assert 0 < max(pieces) <= min(pieces) + 2


def test_skipping_gives_everyone_a_place_and_so_do_the_records_and_the_replay(monkeypatch):
    monkeypatch.setattr("blockdrop.modes.battle.FLOOD_STARTS_MS", 3000)
    visit = watching().use("skip").wait_for("results")
    table = visit.text().partition("Place Name")[2].partition("All the figures")[0]
    assert (places_shown(visit), "#4 You" in table) == (["#1", "#2", "#3", "#4"], True)

    visit.use("replay").wait_for("replay")
    assert not any(each.get("id") == "race" for each in visit.attributes())
    visit.use("seat", value=2).use("position", value=500)
    assert [visit.text(("caption", view)) for view in (1, 2, 3)] == ["You 1", "Blip 2 2", "Blip 4 4"]
    assert visit.use("review").wait_for("review").app.screen._seat == 2
    assert table in visit.use("back", "results").wait_for("results").wait(3000).text()

    later = Visit(store=visit.store).use("records").use("list", value="recent")
    game = next(each["id"] for each in later.attributes() if each.get("id", "").startswith("game-"))
    assert table in later.use(game).wait_for("results").wait(3000).text()


def test_a_skip_can_be_cancelled():
    visit = watching()
    before = visit.state
    assert visit.use("skip").wait(200).use("cancel").state == before
    assert visit.wait(3000).state["opponents"][0]["pieces"] > before["opponents"][0]["pieces"]


def test_quitting_once_out_keeps_the_place():
    visit = watching().use("menu").wait_for("menu")
    assert not visit.app.saves.autosaves.unfinished()
    assert "Place 4 of 4" in visit.use("records").use("list", value="recent").text()


def test_a_game_that_was_left_while_watching_is_carried_on_watching():
    visit = watching().tap("Escape")
    later = Visit(store=visit.store).use("carry-on").wait_for("playing")
    assert (later.kept["screen"]["layout"], "You: #4" in later.text()) == ("tool", True)


def test_each_count_of_players_has_its_own_top_ten():
    visit = Visit().use("mode", value="battle").use("battle-players", value=3).use("rules", value="modern")
    visit.use("play").wait_for("playing")
    knock_out(knock_out(visit, 1), 2).wait_for("results").use("menu", "records")
    assert "No record here yet." not in visit.text()
    assert "No record here yet." in visit.use("players", value=4).text()


def test_it_cannot_be_raced():
    visit = playing(FOUR)
    with pytest.raises(PlayerError, match="can't be raced"):
        challenges.race_replay(visit.app, visit.app.screen.recording.replay())
