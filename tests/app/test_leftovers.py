"""What one screen, size of window or language leaves behind must not show in the next."""

import pytest

from blockdrop.text import joined
from tests.support.languages import as_in_the_page, language
from tests.support.visit import Visit, playing


def test_the_second_player_s_buttons_go_with_the_match():
    visit = playing("mode=versus&players=2", touch=True)
    assert visit.kept["own-thumbs"]
    visit.tap("Escape").use("quit-to-menu")
    assert visit.kept["own-thumbs"] == visit.kept["stage-buttons"] == []


def test_a_call_out_and_words_still_to_be_said_stay_out_of_the_next_game():
    visit = playing()
    visit.app.stage.cues.cheer_the_best(0)
    visit.send("link", "seed=1")
    assert visit.wait(5000).sent("announce") == []
    assert [bool(nodes) for _well, nodes, _size in visit.sent("callout")] == [True, False]


@pytest.mark.parametrize("facts", [{"touch": True}, {}], ids=["turned", "made-smaller"])
def test_the_set_up_for_two_keeps_its_form_when_the_room_goes(facts):
    visit = Visit(**facts).use("friends", "two-players")
    visit.send("typed", "name-0", "An")
    visit.send("resized", 375, 667, True)
    assert "for two wells" in visit.text()
    assert "name-0" in [each.get("id") for each in visit.attributes()]
    visit.send("resized", 667, 375, True)
    assert "An" in visit.use("play").text("plate")


def test_a_screen_is_scrolled_to_its_focus_only_on_the_undoable():
    visit = Visit().use("settings")
    assert visit.kept["screen"]["returns"] is False
    assert visit.use("language", "back").kept["screen"]["returns"] is True


@pytest.mark.usefixtures("back_to_english")
@pytest.mark.parametrize("is_showing", [True, False])
def test_a_toast_follows_the_language_while_it_shows(is_showing):
    visit, german = Visit(), language("de")
    visit.send("copied", True)
    visit.send("language", *as_in_the_page(german), "Copied." * is_showing)
    assert visit.sent("toast") == [["Copied."], *[[german.translations["Copied."]]] * is_showing]


@pytest.mark.parametrize(
    ("parts", "said"),
    [
        (["Complete!", "0:43", "New best!", None, "Gold"], "Complete! 0:43. New best! Gold"),
        (["クリア！", "0:43"], "クリア！ 0:43"),
        (["Game over"], "Game over"),
    ],
)
def test_a_spoken_sentence_ends_with_one_mark(parts, said):
    assert str(joined(". ", parts)) == said
