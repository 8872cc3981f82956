"""What Review shows, and the practice board that "Try it again" opens."""

import pytest

from blockdrop.app.features import replays
from blockdrop.base.jobs import finish
from blockdrop.bot.player import play
from blockdrop.bot.review import review
from blockdrop.play.inputs import Input
from blockdrop.play.placements import placements
from blockdrop.play.seats import PERSON, Seat, bot
from blockdrop.play.setup import Setup
from blockdrop.replay.playback import load
from blockdrop.replay.recording import Recording
from tests.bot.toys import TOYS, bots_game
from tests.support.setups import setup_of
from tests.support.visit import Visit

WELL = ("XXXXXXXXX.",) * 4


def reviewing(replay):
    visit = Visit()
    replays.show_review(visit.app, replay)
    visit.send("pointing")
    return visit.reviewed()


def game_of(setup, *actions):
    recording = Recording(setup)
    for action in actions:
        recording.apply(setup.lead, Input(100, "press", action))
        recording.apply(setup.lead, Input(100, "release", action))
    return recording.replay()


def covered_well(mode="ultra", **more):
    """An O goes over the well, with an I to be had by a hold."""
    setup = setup_of("modern", mode, board=WELL, queue="OIJLTSZ")._replace(**more)
    return game_of(setup, *["right"] * 4, "hard_drop")


def board_labels(visit):
    return [each["aria-label"] for each in visit.attributes() if " in column" in each.get("aria-label", "")]


def test_better_says_when_it_holds_and_what_it_clears():
    setup = setup_of("modern", "sprint", board=WELL, queue="OSZSZSZ", hold="I")
    held = reviewing(game_of(setup, *["right"] * 4, "hard_drop"))
    assert "Better Hold first · Quad" in held.text()
    in_play = reviewing(
        game_of(setup._replace(queue="ISZSZSZ", hold="S"), "right", "right", "right", "hard_drop")
    )
    assert "Better Quad" in in_play.text()
    assert "Better: I in column 10" in board_labels(in_play)


def test_the_follow_up_shows_the_clear_that_a_quiet_move_prepares():
    setup = Setup("modern", TOYS["no hold"], board=WELL, queue="OIJLTSZ")
    visit = reviewing(game_of(setup, *["right"] * 4, "hard_drop"))
    assert [label.split(" in ")[0] for label in board_labels(visit)] == [
        "You played: O",
        "Better: O",
        *[f"Then: {letter}" for letter in "IJLT"],
    ]
    assert "Better After the better move Quad" in visit.text()


def test_with_no_piece_in_sight_there_is_no_follow_up():
    setup = Setup("modern", TOYS["no previews"], board=WELL, queue="OI")
    visit = reviewing(game_of(setup, *["right"] * 4, "hard_drop"))
    assert len(board_labels(visit)) == 2 and "After the better move" not in visit.text()


GAMES = {
    "another goal": setup_of("modern", "dig", seed=1, played_by=1),
    "another rule set": setup_of("guideline", "sprint", seed=2, played_by=1),
    "instant gravity": bots_game(TOYS["instant gravity"], strength=1),
    "pure chance": bots_game(TOYS["no hold, no previews, pure chance"], strength=1),
}


@pytest.mark.parametrize("name", GAMES)
def test_hint_gives_the_better_move_and_each_of_its_follow_up(name):
    replay = play(GAMES[name], max_pieces=25).replay()
    visit, mistakes = reviewing(replay), finish(review(replay)).mistakes
    assert mistakes
    for mistake in mistakes:
        screen = visit.use(f"retry-{mistake.piece_number}").app.screen
        for step in mistake.better:
            visit.use("hint").wait(200)
            assert screen.board.engine.playfield.board == step.board
            assert screen.marks() == (("target", step.move.cells),)
            assert (screen.scene()[0].note is not None) == step.holds
            if step.holds:
                screen.press(0, "hold")
                screen.release(0, "hold")
            places = placements(screen.board.engine)
            for action in next(
                p for p in places if (p.cells, p.spin) == (step.move.cells, step.move.spin)
            ).actions:
                screen.press(0, action)
                screen.release(0, action)
            visit.wait(500)
        visit.use("menu", "leave")


@pytest.mark.parametrize(
    "setup", [*GAMES.values(), setup_of("modern", "versus", strength=3, played_by=1)], ids=[*GAMES, "a match"]
)
def test_trying_it_again_deals_the_games_own_pieces(setup):
    replay = play(setup, max_pieces=70).replay()
    mistake, playback = finish(review(replay)).mistakes[-1], finish(load(replay))
    playback.seek(mistake.time)
    assert playback.contest.standings.round == len(setup.seats) - 1  # a later round has a seed of its own
    game = playback.contest.lead_well
    again = reviewing(replay).use(f"retry-{mistake.piece_number}").app.screen.board.engine
    for key in ("board", "piece", "hold"):
        assert again.state()[key] == game.state()[key]
    assert again.queue.dealt_to(200).letters[:200] == game.queue.dealt_to(200).letters[:200]


@pytest.mark.parametrize(
    ("seats", "heading"),
    [
        ((PERSON,), "You played"),
        ((PERSON, bot(1)), "You played"),
        ((bot(1), PERSON), "You played"),
        ((bot(1),), "Blip played"),
        ((bot(1), bot(2)), "Blip played"),
        ((Seat(id="ab"),), "Your friend played"),
        ((PERSON, PERSON), "Player 1 played"),
        ((Seat(name="Ada"),), "Ada played"),
    ],
)
def test_the_seats_say_who_played_and_only_you_are_praised(seats, heading):
    mode = "versus" if len(seats) > 1 else "ultra"
    assert board_labels(reviewing(covered_well(mode, seats=seats)))[0].startswith(f"{heading}: O")
    faultless = game_of(setup_of("modern", mode, queue="I")._replace(seats=seats), *["left"] * 3, "hard_drop")
    text = reviewing(faultless).text()
    assert "No move cost much." in text
    assert ("Well played" in text) == (heading == "You played")
