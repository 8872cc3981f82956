"""A game knows whose it is, and a reply is the player's best."""

import re

import pytest

from blockdrop.base.jobs import finish
from blockdrop.play.seats import Seat, bot
from blockdrop.replay.challenge import of_replay
from blockdrop.replay.challenge_codec import pace_link, reading, whole_link, writing_file
from blockdrop.replay.codec import decode, encode
from tests.app.features.challenges.test_challenges import opened, own_sprint, send, sprint
from tests.support.challenges import SITE, challenge_of, link_of
from tests.support.stacker import played
from tests.support.visit import Visit, playing

SHORT = {"rows": 20}


def shared(visit):
    code = visit.use("share").wait_for("share").use("copy").kept["copy"]
    visit.use("back")
    return code


def without_its_id(code):
    """As the earlier releases wrote it."""
    replay = decode(code)
    return encode(replay._replace(setup=replay.setup.with_lead(id=""))).decode()


def watching(code, **facts):
    visit = Visit(**facts)
    visit.send("opened", code)
    return visit.wait_for("replay")


def after_opening(*codes, **facts):
    visit = Visit(**facts)
    for code in codes:
        visit.wait(1000).send("opened", code)
        visit.wait_for("challenge")
    return visit


def rows(visit):
    listing = Visit(store=visit.store).use("friends")
    return re.findall(r"(?:Your friend|Sam) · Sprint 20 · Modern · (\S+(?: claimed)?)", listing.text())


def mark(challenge):
    return str(challenge.goal.headline(challenge.outcome))


def import_from(there, here):
    there = Visit(store=there.store).use("records", "export-a-backup").wait_for("records")
    here.send("opened", "".join(text for _, text in there.sent("file_part")))
    return here.wait_for("menu")


def is_called_yours(visit):
    return "Well played" in visit.text() or any("You played" in str(each) for each in visit.attributes())


def reviewed(code, **facts):
    return watching(code, **facts).use("review").reviewed()


@pytest.mark.parametrize("as_sent", [str, without_its_id])
def test_a_friend_s_replay_is_passed_on_as_theirs_and_never_becomes_your_score(as_sent):
    zoe = own_sprint(300)
    code, sam = as_sent(shared(zoe)), playing("mode=endless&seed=9").top_out()
    send(sam, "challenge", "Sam")
    sam = watching(code, store=sam.store).use("results")
    assert "Played by a friend" in sam.text()
    assert "without your name" in sam.use("challenge").wait_for("send_challenge").text()
    passed_on = sam.use("copy").kept["copy"]
    assert finish(reading(passed_on)).setup.seats == decode(code).setup.seats

    sam.send("opened", send(zoe, "challenge", "Zoë"))
    assert "The mark to beat" in sam.wait_for("challenge").text()
    zoe.send("opened", passed_on)
    assert "your own challenge" in zoe.wait_for("challenge").text()


@pytest.mark.parametrize("as_sent", [str, without_its_id])
def test_review_says_you_only_to_the_one_who_played(as_sent):
    zoe = playing("mode=sprint&rules=modern").top_out()
    code = as_sent(shared(zoe))
    assert is_called_yours(reviewed(code, store=zoe.store))
    assert not is_called_yours(theirs := reviewed(code))
    assert "Your friend played" in theirs.text()


def test_a_friend_s_replay_is_shared_again_unchanged_and_its_picture_says_whose_it_is():
    code = shared(own_sprint(300))
    visit = watching(code, store=own_sprint(200).store)
    assert shared(visit) == code
    assert "Best" not in visit.use("results").wait(5000).text()
    assert str(visit.use("picture").app.screen._poster()["standing"]) == "Played by a friend"


def test_an_old_game_that_was_begun_in_the_same_second_on_the_same_pieces_is_still_the_friend_s():
    mine, theirs = own_sprint(300), own_sprint(200)
    assert decode(shared(mine)).played_at == decode(shared(theirs)).played_at
    assert "Played by a friend" in watching(without_its_id(shared(theirs)), store=mine.store).text()


def test_a_stored_replay_has_no_id_so_an_older_copy_still_reads_it():
    visit = own_sprint(300)
    shared(visit)
    stored = [text for key, text in visit.store.everything.items() if "replay:" in key]
    assert [decode(text).setup.seats[0].id for text in stored] == [""]


def test_a_backup_makes_the_other_device_s_games_yours_even_those_played_since():
    phone = playing("mode=endless&seed=9").top_out()
    laptop = import_from(phone, Visit())
    code = send(own_sprint(300, store=phone.store), "challenge", "Zoë")
    assert "your own challenge" in opened(code, store=laptop.store).text()


def test_your_own_challenge_leaves_the_list_when_a_backup_shows_that_it_is_yours():
    phone = own_sprint(300)
    laptop = opened(send(phone, "challenge", ""))
    assert len(rows(laptop)) == 1
    assert rows(import_from(phone, laptop.use("back"))) == []


def test_a_friend_s_lost_versus_says_that_the_bot_won():
    lost = playing("mode=versus").top_out()
    assert (
        "Gizmo wins"
        in opened(send(lost, "challenge", "Sam")).use("watch").wait_for("replay").use("results").text()
    )


def test_nobody_is_you_in_a_friend_s_versus():
    replay = played("modern", "versus", pieces=30).replay()
    replay = replay._replace(setup=replay.setup._replace(seats=(Seat(id="ab"), bot(1))))
    visit = watching(encode(replay).decode())
    said = [visit.text(), visit.use("seat", value=1).text(("caption", 1)), visit.use("results").text()]
    assert re.findall(r"\b[Yy]ou\b", " ".join(said)) == []


def beaten_and_then_not():
    zoe = own_sprint(300)
    sam = sprint(opened(send(zoe, "challenge", "Zoë")).use("accept"), 200)
    best = sam.state["time_ms"]
    return zoe, sprint(sam.use("play-again"), 400), best


def test_send_it_back_sends_the_best_try_and_not_the_last():
    zoe, sam, best = beaten_and_then_not()
    reply = finish(reading(code := send(sam, "send-it-back", "Sam")))
    assert (reply.outcome.time_ms, reply.is_verified) == (best, True)
    assert "Sam is ahead" in opened(code, store=zoe.store).text()


def test_the_best_is_sent_back_from_the_card_on_a_later_visit():
    _zoe, sam, best = beaten_and_then_not()
    card = Visit(store=sam.store).use("friends", "challenge-0").wait_for("challenge")
    reply = finish(reading(send(card, "send-it-back", "Sam")))
    assert (reply.name, reply.outcome.time_ms, reply.is_verified) == ("Sam", best, True)
    assert "Send it back" not in opened(link_of()).text()


def test_a_best_whose_game_was_deleted_is_sent_back_as_a_claim():
    sam = sprint(opened(link_of("Zoë", **SHORT)).use("accept"), 200)
    best, rows = sam.state["time_ms"], sam.store.database.rows
    for key in [key for key in rows if key.startswith(("game:", "replay:"))]:
        del rows[key]
    card = Visit(store=sam.store).use("friends", "challenge-0").wait_for("challenge")
    reply = finish(reading(send(card, "send-it-back", "Sam")))
    assert (reply.outcome.time_ms, reply.outcome.progress, reply.is_verified) == (best, 20, False)
    assert "is gone" in card.text()
    assert finish(reading(card.use("save-as-a-file").kept["save_file"])) == reply


def test_a_daily_that_is_played_after_a_friend_s_has_come_counts_too():
    zoe = opened(send(playing("mode=daily").top_out(), "challenge", "Sam"))
    sprint(playing("mode=daily", store=zoe.store), 100)
    assert (
        "You are ahead" in Visit(store=zoe.store).use("friends", "challenge-0").wait_for("challenge").text()
    )


def test_a_daily_that_was_already_played_counts_against_a_friend_s():
    zoe, sam = (playing("mode=daily") for _ in range(2))
    sprint(zoe, 100)
    card = opened(send(sam.top_out(), "challenge", "Sam"), store=zoe.store)
    assert "You are ahead" in card.text()
    reply = finish(reading(send(card, "send-it-back", "Zoë")))
    assert reply.outcome.time_ms == zoe.state["time_ms"]


@pytest.mark.parametrize("name", ["", "Sam"])
@pytest.mark.parametrize("ids", [("a", "b"), ("", "")], ids=["with ids", "from an earlier release"])
def test_two_senders_of_one_name_have_a_row_each(name, ids):
    games = [
        challenge_of(pace=pace, **SHORT).signed(name, id) for pace, id in zip((0.5, 1), ids, strict=True)
    ]
    visit = after_opening(*map(whole_link, [*games, *games]))
    assert rows(visit) == [mark(games[1]), mark(games[0])]


def test_one_sender_has_one_row_under_any_name():
    fast, slow = (challenge_of(pace=pace, **SHORT) for pace in (0.5, 1))
    visit = after_opening(whole_link(slow.signed("", "a")), whole_link(fast.signed("Sam", "a")))
    assert rows(visit) == [mark(fast)]


@pytest.mark.parametrize("order", [1, -1])
def test_a_verified_game_stays_beside_a_better_claim(order):
    fast, slow = (challenge_of(pace=pace, **SHORT) for pace in (0.5, 1))
    visit = after_opening(*[whole_link(slow), pace_link(slow), pace_link(fast)][::order])
    assert sorted(rows(visit)) == sorted([mark(slow), f"{mark(fast)}, claimed"])
    visit.send("opened", whole_link(fast))
    assert rows(visit.wait(5000)) == [mark(fast)]


def test_an_older_link_does_not_say_that_you_are_ahead_of_a_friend_who_has_since_done_better():
    fast, slow = (challenge_of(pace=pace, **SHORT) for pace in (0.05, 1))
    visit = sprint(opened(whole_link(slow)).use("accept"), 300)
    assert "You win" in visit.text()
    card = after_opening(pace_link(fast), whole_link(slow), store=visit.store).text()
    assert "Sam is ahead" in card and f"Their best on these pieces is {mark(fast)}, claimed." in card


def test_no_challenge_is_dropped_and_the_list_turns_pages():
    game = challenge_of(pieces=3)
    visit = Visit()
    for number in range(205):
        visit.wait(1000, 1000).send("opened", pace_link(game.signed(f"No. {number}.", str(number))))
    listing = Visit(store=visit.store).use("friends")
    assert "No. 204." in listing.text() and "No. 0." not in listing.text()
    assert "No. 0." in listing.use(*["older"] * 10).text()
    assert not [key for key in visit.store.items if "challenges" in key]


def test_a_very_long_game_is_kept_whole():
    replay = played(pieces=3).replay()
    hold = [
        replay.logs[0][0]._replace(time=replay.end_time, kind=kind, action="hold")
        for kind in ("press", "release")
    ]
    challenge = finish(of_replay(replay._replace(logs=((*replay.logs[0], *hold * 8000),))))
    visit = after_opening(finish(writing_file(challenge.signed("Sam", "a"))))
    assert "Watch" in Visit(store=visit.store).use("friends", "challenge-0").wait_for("challenge").text()


def test_a_replay_has_send_where_there_is_a_share_sheet():
    assert "Send…" not in playing().top_out().use("share").wait_for("share").text()
    visit = playing(shares=True, site_url=SITE).top_out().use("share").wait_for("share").use("send")
    assert visit.kept["share"].startswith(f"{SITE}#replay=")
    assert watching(visit.kept["share"]).wait(60_000).state["board"] == visit.state["board"]
