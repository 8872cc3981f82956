"""The deck of the player's own mistakes, and the kinds that Progress counts."""

import pytest

from blockdrop.app.features.mistakes.card import Attempt, card_of
from blockdrop.app.features.mistakes.deck import CARDS, Deck
from blockdrop.app.features.mistakes.kinds import COUNTS, Count, trend
from blockdrop.base.jobs import finish
from blockdrop.bot.position import Move
from blockdrop.bot.review import judge, review
from blockdrop.play.placements import placement_on, placements
from blockdrop.replay.codec import encode
from tests.support.backups import backup_from, imported
from tests.support.blunders import game_with_blunders
from tests.support.imports import dropped, ids, settled
from tests.support.players import KEYS
from tests.support.setups import setup_of
from tests.support.tetrio_files import match_text
from tests.support.visit import Visit, playing

DAY_MS = 86_400_000
ONE_ROUND = match_text(1)


def reviewed(answer="i-am-0"):
    return dropped(ONE_ROUND, answer=answer).use("review").reviewed()


@pytest.fixture
def deck():
    """Of one card."""
    visit = Visit(store=reviewed().store)
    visit.app.saves.documents.write(CARDS, dict.fromkeys(Deck(visit.app).standing().due[1:]))
    return visit.use("train", "your-mistakes")


def play(visit, *, is_right):
    board = visit.app.screen.board
    right = placement_on(board.engine, board.card.better.cells, board.card.better.spin)
    wrong = max(placements(board.engine), key=lambda each: max(y for _x, y in each.cells))
    visit.tap(*[KEYS[action] for action in (right if is_right else wrong).actions])
    while visit.kept["working"]:
        visit.wait(16)
    assert board.outcome == ("solved" if is_right else "failed")
    return visit.wait(600)


def days_later(visit, days):
    visit.now += days * DAY_MS
    return visit.use("back", "your-mistakes")


def test_an_empty_deck_says_how_to_fill_it():
    visit = Visit().use("train")
    assert "Review a game of yours" in visit.text()
    assert ids(visit.use("your-mistakes"), "start") == []


def test_a_review_puts_its_moves_in_the_deck_once():
    visit = reviewed()
    listed = len(ids(visit, "retry-"))
    assert listed and "come back as drills" in visit.text()
    visit.use("back", "watch-round-1").wait_for("replay").use("review").reviewed()
    again = Visit(store=visit.store)
    assert f"{listed} to try today" in again.use("train").text()
    assert "From 30 pieces" in again.use("your-mistakes").text()


def test_a_game_of_ours_fills_it_too():
    visit = playing().top_out().use("review").reviewed()
    assert len(Deck(visit.app).standing().due) == len(ids(visit, "retry-")) > 0


def test_nobody_else_s_mistakes_go_in():
    visit = reviewed("not-mine")
    assert ids(visit, "retry-") and "come back as drills" not in visit.text()
    bots = Visit()
    bots.send(
        "opened",
        encode(
            game_with_blunders(setup_of("modern"), 12, {6})[0]._replace(
                setup=setup_of("modern").with_lead(id="friend")
            )
        ).decode(),
    )
    assert ids(bots.wait_for("replay").use("review").reviewed(), "retry-")
    assert [Deck(each.app).cards for each in (visit, bots)] == [{}, {}]
    assert [each.app.saves.documents.read(COUNTS) for each in (visit, bots)] == [{}, {}]


def test_correcting_whose_name_it_is_takes_the_other_s_mistakes_away():
    visit = reviewed("i-am-1")
    assert Deck(visit.app).cards
    visit.use("back").use("own", value=0)
    assert "Your commonest" not in Visit(store=visit.store).use("train", "your-mistakes").text()
    visit.use("review").reviewed()
    right, corrected = (Visit(store=each.store).use("train", "your-mistakes") for each in (reviewed(), visit))
    assert (corrected.text(), Deck(corrected.app).cards) == (right.text(), Deck(right.app).cards)


def test_it_comes_back_over_days_until_it_is_solved_unaided_twice(deck):
    assert "This move" in play(deck.use("start"), is_right=False).text()
    assert "back in 1 day" in play(deck.use("retry"), is_right=True).text()
    assert "More in 1 day" in deck.use("onward").text()
    assert "back in 3 days" in play(days_later(deck, 1).use("start"), is_right=True).text()
    assert ids(days_later(deck.use("onward"), 2), "start") == []
    assert "learned this one" in play(days_later(deck, 1).use("start"), is_right=True).text()
    assert "Today 0 Later 0 Learned 1" in days_later(deck.use("onward"), 100).text()


def test_a_hint_shows_the_move_and_is_no_pass(deck):
    screen = deck.use("start", "hint").app.screen
    assert screen.marks() == (("target", screen.board.card.better.cells),)
    assert "back in 1 day" in play(deck, is_right=True).text()


def test_leaving_unplayed_changes_nothing(deck):
    assert "Today 1" in deck.use("start").tap("ArrowLeft", "KeyC").use("back").text()


def test_the_day_turns_at_the_player_s_own_midnight(deck):
    late = Visit(store=deck.store, utc_offset_minutes=11 * 60 + 30).use("train", "your-mistakes", "start")
    play(late, is_right=False).use("onward").now += DAY_MS / 24
    assert "Today 1" in days_later(late, 0).text()


def test_the_deck_is_in_a_backup_and_a_card_survives_being_deleted_under_it(deck):
    play(deck.use("start"), is_right=True)
    assert "More in 3 days" in imported(backup_from(deck)).use("train").text()
    settled(
        settled(Visit(store=deck.store).use("records", "storage")).use("delete-everything", "delete-it-all")
    )
    deck.app.saves.refresh()
    assert play(deck.use("retry"), is_right=True).use("onward").screen == "deck"


@pytest.mark.parametrize(
    ("rules", "mode"), [("modern", "endless"), ("league", "endless"), ("guideline", "dig")]
)
def test_on_its_card_the_mistake_fails_and_the_coach_s_move_passes(rules, mode):
    replay, _planted = game_with_blunders(setup_of(rules, mode=mode, seed=3), 20, {8, 15})
    mistakes = finish(review(replay)).mistakes
    assert mistakes
    for mistake in mistakes:
        card = card_of(mistake)
        played, better = (
            finish(judge(Attempt(card).position, move, card.style))
            for move in (mistake.played.move, card.better)
        )
        assert (played.is_good, played.fault.words, better.is_good) == (False, mistake.reason, True)


def test_a_move_as_good_as_the_coach_s_passes():
    replay, _planted = game_with_blunders(setup_of("modern", seed=3), 12, {8})
    attempt = Attempt(card_of(finish(review(replay)).mistakes[0])._replace(board=(), queue="OIJ", hold=None))
    corners = [Move(attempt.engine.falling.ghost._replace(x=x)) for x in (0, 8)]
    assert [finish(judge(attempt.position, move, "points")).is_good for move in corners] == [True, True]


@pytest.mark.parametrize(
    ("earlier", "later", "pieces", "expected"),
    [(30, 10, 300, -1), (10, 30, 300, 1), (12, 9, 300, 0), (0, 0, 300, 0), (30, 10, 199, None)],
)
def test_a_trend_needs_enough_pieces_and_more_than_chance(earlier, later, pieces, expected):
    assert (
        trend([Count(1, pieces, {"holes": earlier}), Count(2, pieces, {"holes": later})], "holes") == expected
    )


def test_progress_lists_the_commonest_first_with_its_trend():
    visit = Visit()
    later, earlier = (
        Count(2, 500, {"holes": 10, "chain": 30}),
        Count(1, 500, {"holes": 50, "chain": 10, "of a later release": 1}),
    )
    visit.app.saves.documents.write(COUNTS, {"a": later._asdict(), "b": earlier._asdict()})
    text = visit.use("my-progress").wait_for("progress").text()
    assert "Making or burying holes 6.0 Falling Breaking the chain 4.0 Rising From 1,000 pieces" in text
