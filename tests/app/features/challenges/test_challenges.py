"""Sending a challenge, racing it, and sending it back."""

import json
from pathlib import Path

import pytest

from blockdrop.app.features.challenges import stored
from blockdrop.app.features.challenges.pacer import Pacer
from blockdrop.app.features.challenges.rivals import RACES
from blockdrop.base.jobs import finish
from blockdrop.modes import MODES
from blockdrop.replay.challenge_codec import pace_link, reading
from blockdrop.replay.codec import encode
from tests.support.browser_storage import BrowserStorage
from tests.support.challenges import SITE, challenge_of, link_of
from tests.support.manglings import MANGLINGS
from tests.support.pairs import FIGHT, lose_the_match
from tests.support.players import KEYS, tidy_steps
from tests.support.saved_games import table
from tests.support.stacker import played
from tests.support.visit import Visit, playing

FIXTURES = Path(__file__).parents[3] / "fixtures"
DOCUMENTS = json.loads((FIXTURES / "friends-1.json").read_text("utf-8"))
PLAYED = json.loads((FIXTURES / "friends-1-played.json").read_text("utf-8"))
EDITS = json.loads((FIXTURES / "friends-2.json").read_text("utf-8"))


def opened(code, **facts):
    return Visit(f"#challenge={code}", **facts).wait_for("challenge")


def racing(code, **facts):
    return opened(code, **facts).use("accept").wait_for("playing")


def sprint(visit, piece_ms):
    visit.wait_for("playing")
    while visit.state["status"] == "playing":
        visit.wait(piece_ms, frame_ms=piece_ms).tap(*[KEYS[step] for step in tidy_steps(visit.state)])
    return visit.wait_for("results")


def own_sprint(piece_ms, **facts):
    return sprint(Visit("#mode=sprint&rules=modern&rows=20", **facts), piece_ms)


def send(visit, way, name):
    return visit.use(way).wait_for("send_challenge").type("your-name", name).use("copy").kept["copy"]


def test_a_challenge_is_sent_raced_and_sent_back():
    zoe = own_sprint(300, site_url=SITE)
    zoes_game, link = zoe.state, send(zoe, "challenge", "Zoë")
    assert link.startswith(f"{SITE}#challenge=")

    sam = Visit(link.removeprefix(SITE), site_url=SITE).wait_for("challenge")
    assert "Zoë challenges you Sprint 20 · Modern The mark to beat 0:" in sam.text()
    assert "Verified" in sam.text()
    sprint(sam.use("accept"), 200)
    assert (sam.state["board"], sam.state["pieces"]) == (zoes_game["board"], zoes_game["pieces"])
    assert "You win" in sam.text() and "sets no record" in sam.text()
    assert sam.app.saves.records.best(table("modern", "sprint", rows=20)) is None

    zoe.send("opened", send(sam, "send-it-back", "Sam"))
    assert "Sam challenges you" in zoe.wait_for("challenge").text()
    assert "Sam is ahead" in zoe.text()
    lists = [Visit(store=each.store).use("friends").text() for each in (zoe, sam)]
    assert ["Sam is ahead" in lists[0], "You are ahead" in lists[1]] == [True, True]


def test_a_dead_heat_is_sent_back_as_the_friend_s_own():
    zoe = own_sprint(300)
    sam = sprint(opened(send(zoe, "challenge", "Zoë")).use("accept"), 300)
    assert "A dead heat" in sam.text()
    zoe.send("opened", send(sam, "send-it-back", "Sam"))
    assert "Sam challenges you Sprint 20 · Modern A dead heat" in zoe.wait_for("challenge").text()


def test_their_game_runs_beside_mine_to_the_millisecond_and_stops_with_it():
    visit, theirs = racing(link_of()), challenge_of().playback
    visit.rests = True
    for _ in range(40):
        visit.wait(333)
        visit.send("frame", visit.now)
        theirs.seek(visit.state["time_ms"])
        shown, expected = (
            visit.app.stage.shown[1],
            visit.app.stage.view_of(theirs.contest.lead_well, 1, "medium"),
        )
        assert (shown.rows, shown.piece, shown.mood) == (expected.rows, expected.piece, expected.mood)
    assert (visit.text(("caption", 1)), "Behind" in visit.text("goal")) == ("Sam", True)


def test_no_frame_is_left_out_in_which_their_piece_moves():
    every, resting = racing(link_of()), racing(link_of())
    resting.rests = True
    for _ in range(500):
        assert every.wait(16).app.stage.shown == resting.wait(16).app.stage.shown


def test_the_lead_in_a_race_for_rows_is_in_seconds_and_grows_while_a_clear_is_overdue():
    pacer = Pacer(challenge_of()._replace(pace=[(1000, 1), (3000, 4)], playback=None))

    def lead(time, *pace):
        pacer.advance_to(time)
        sign, figure = pacer.lead_of(list(pace))
        return sign, str(figure)

    assert [lead(900), lead(1500), lead(2000, (2000, 2))] == [(0, "0.0 s"), (-1, "0.5 s"), (1, "1.0 s")]
    assert [lead(3700, (2000, 2)), lead(9000, (8000, 7))] == [(-1, "0.7 s"), (1, "3")]


def test_a_game_too_long_for_a_link_is_claimed_and_its_file_is_verified():
    sender = Visit(f"#replay={encode(played(rows=100).replay()).decode()}").wait_for("replay").use("results")
    code = send(sender, "challenge", "Sam")
    assert (len(code) < 2000, "too long for a message" in sender.text()) == (True, True)
    friend = opened(code)
    assert "Claimed, not verified" in friend.text()
    assert "Behind" in friend.use("accept").wait(20_000).text("goal")
    assert friend.sizes == ["large"]
    assert "Claimed, not verified" in friend.top_out().text()

    friend.send("opened", sender.use("save-as-a-file").wait_for("send_challenge").kept["save_file"])
    assert "Verified" in friend.wait_for("challenge").text()
    assert friend.use("accept").sizes == ["large", "medium"]
    later = Visit(store=friend.store).use("friends")
    assert "claimed" not in later.text()
    assert later.use("challenge-0").wait_for("challenge").use("accept").sizes == ["large", "medium"]


@pytest.mark.parametrize("key", [key for key, kind in MODES.items() if kind.can_be_raced])
def test_any_mode_s_result_can_be_sent_and_raced_to_a_verdict(key):
    sender = playing(f"mode={key}")
    if MODES[key].forgives_top_out:
        sender.tap("Space").wait(500).tap("Escape").use("quit-to-menu", "play-again")
        sender.wait_for("playing").tap("Space").wait(900).tap("Escape").use("quit-to-menu")
    else:
        sender.top_out()
    friend = opened(send(sender, "challenge", "Zoë"))
    assert "Verified" in friend.text()
    friend.use("accept").wait_for("playing")
    raced, sent = friend.app.screen.contest.setup, sender.app.screen._challenge.setup
    assert (raced.seed, raced.board, raced.queue, raced.mode) == (
        sent.seed,
        sent.board,
        sent.queue,
        sent.mode.undated(),
    )
    while friend.screen != "results":
        friend.tap("Space").wait(150)
    assert any(verdict in friend.text() for verdict in ("You win", "Zoë wins", "A dead heat"))
    assert not any(key.startswith("position-") for key in friend.store.everything)


def test_race_your_best_is_on_its_pieces_and_leaves_the_record_as_it_was():
    visit = own_sprint(300)
    best = visit.app.saves.records.best(table("modern", "sprint", rows=20))
    visit.use("play-again").top_out()
    assert "Race your best" in visit.text()
    assert visit.use("race").wait_for("playing").app.screen.contest.setup.seed == best.summary.setup.seed
    assert visit.text(("caption", 1)) == "Your best"
    assert "You win" in sprint(visit, 100).text()
    assert visit.app.saves.records.best(table("modern", "sprint", rows=20)) == best
    assert "Those that you open" in visit.use("menu", "friends").text()


def test_a_replay_is_raced_from_the_viewer_and_restarted_as_a_race():
    visit = Visit(f"#replay={encode(played().replay()).decode()}").wait_for("replay").use("race")
    visit.wait_for("playing").wait(5000).tap("KeyR").wait_for("playing")
    assert (visit.text(("caption", 1)), visit.app.stage.shown[1].rows) == ("Your friend", ())
    assert "Your friend wins" in visit.top_out().text()


def test_a_race_is_still_a_race_after_a_reload():
    visit = racing(link_of()).wait(8000).tap("Space")
    later = Visit(store=visit.store).use("carry-on").wait_for("countdown")
    assert later.app.stage.shown[1] == visit.app.stage.shown[1]
    assert "Sam wins" in later.wait_for("playing").top_out().text()


def test_your_own_link_is_known_and_not_listed():
    visit = own_sprint(300)
    first = send(visit, "challenge", "Zoë")
    send(sprint(visit.use("back", "race"), 100), "challenge", "Zoe")
    visit.send("opened", first)
    assert "your own challenge" in visit.wait_for("challenge").text()
    assert "Those that you open" in Visit(store=visit.store).use("friends").text()


def test_a_challenge_that_is_watched_first_is_still_the_friend_s():
    visit = opened(link_of("")).use("watch").wait_for("replay")
    assert "without your name" in visit.use("results", "challenge").wait_for("send_challenge").text()
    assert "Not raced yet" in Visit(store=visit.store).use("friends").text()
    assert "Send it back" in visit.use("back", "race").wait_for("playing").top_out().text()


@pytest.mark.parametrize("way_out", ["restart", "quit-to-menu"])
def test_a_long_race_that_is_given_up_in_the_lead_still_counts(way_out):
    visit = racing(link_of("Sam", "modern", "endless", pieces=3))
    for _ in range(12):
        visit.tap(*[KEYS[step] for step in tidy_steps(visit.state)])
    visit.tap("Escape").use(way_out, way_out)
    assert "You are ahead" in Visit(store=visit.store).use("friends").text()


def test_the_share_sheet_is_offered_where_there_is_one():
    assert "Send…" not in playing().top_out().use("challenge").text()
    visit = playing(shares=True, site_url=SITE).top_out().use("challenge", "send")
    friend = Visit()
    friend.send("opened", visit.kept["share"])
    assert "A friend challenges you" in friend.wait_for("challenge").text()


@pytest.mark.parametrize(
    "mangling", [name for name, mangle in MANGLINGS.items() if isinstance(mangle(""), str)]
)
def test_a_mangled_link_opens_by_the_address_and_by_a_paste(mangling):
    text, pasted = MANGLINGS[mangling](f"challenge={link_of()}"), Visit()
    pasted.send("opened", text)
    assert pasted.wait_for("challenge").text() == Visit(f"#{text}").wait_for("challenge").text()


@pytest.mark.parametrize("way", ["link", "opened"])
@pytest.mark.parametrize(
    ("end", "cause"), [(11, "cut short"), (25, "cut short"), (400, "cut short"), (None, "altered")]
)
def test_a_bad_link_says_so_and_costs_nothing_that_was_open(way, end, cause):
    link, visit = f"#challenge={link_of()}", playing().tap("Space")
    visit.send("interrupt")
    state, stored = visit.state, dict(visit.store.items)
    visit.send(way, link[:end] if end else link[:-1] + "!x")
    assert cause in visit.text()
    assert (visit.state, visit.store.items) == (state, stored)


def test_a_link_that_is_cut_within_its_first_word_is_still_known():
    assert "challenge is cut short" in Visit("#chall").text()


def test_declining_a_challenge_leads_back_to_the_game_that_was_under_way():
    visit = playing().tap("Space")
    visit.send("link", f"#challenge={link_of()}")
    assert visit.wait_for("challenge").use("back", "resume").state["pieces"] == 1


def test_a_name_cannot_turn_the_sentence_round():
    assert "\u2068\u202eSam\u2069 challenges you" in opened(link_of("\u202eSam")).text()


def test_the_better_of_a_friend_s_two_tries_is_kept_until_it_is_forgotten():
    visit, (fast, slow) = Visit(), (challenge_of(pace=pace) for pace in (0.5, 1))
    for each in (slow, fast, slow, slow.signed("Kim", "kim")):
        visit.send("opened", pace_link(each))
    kept = stored.Challenges(visit.app.saves).listed()
    assert {each.challenge.name: each.challenge.outcome for each in kept} == {
        "Sam": fast.outcome,
        "Kim": slow.outcome,
    }
    visit.use("back", "friends", "challenge-0", "forget", "forget-it")
    assert (visit.screen, visit.text().count("Not raced yet")) == ("friends", 1)


def store_of_version_1():
    store = BrowserStorage()
    store.items = dict(DOCUMENTS)
    return store


def test_one_that_an_earlier_release_kept_is_not_kept_twice_when_it_is_opened_again():
    visit = Visit(store=store_of_version_1())
    (before,) = visit.app.saves.documents.read(stored.TAKEN).values()
    (after,) = opened(before.code, store=visit.store).app.saves.documents.read(stored.TAKEN).values()
    assert (after.challenge.outcome, after.code != before.code) == (before.challenge.outcome, True)


def test_the_documents_of_version_1_open_whole():
    visit = Visit(store=store_of_version_1())
    assert "Sam · Sprint 40 · Modern" in visit.use("friends").text()
    assert "Sam is ahead · Yours: 0 of 40 rows" in visit.text()
    assert visit.use("back", "carry-on").wait_for("countdown").text(("caption", 1)) == "Sam"
    match = Visit(FIGHT, store=store_of_version_1(), touch=True).wait_for("playing")
    seats = match.app.screen.contest.setup.seats
    assert [(seat.name, seat.handicap, seat.handling.das) for seat in seats] == [
        ("Zoë", (1, 100, 100), None),
        ("小明", (None, 50, 25), 90),
    ]
    assert (match.sizes[1], match.tap("KeyJ").state["opponent"]["hold"] is None) == (
        "large upside down",
        False,
    )
    assert "Zoë leads 2–0" in lose_the_match(match.wait(1000), 1).text()
    assert visit.sent("toast") == match.sent("toast") == []


def store_that_was_played_in():
    """By the release before ids: a game was shared and sent, and a challenge was beaten and then lost."""
    store = BrowserStorage()
    store.items, store.database.rows = dict(PLAYED["small"]), dict(PLAYED["database"])
    return store


def test_a_best_from_before_ids_is_sent_back_whole():
    card = Visit(store=store_that_was_played_in()).use("friends", "challenge-0").wait_for("challenge")
    reply = finish(reading(send(card, "send-it-back", "Zoë")))
    assert (reply.outcome.time_ms, reply.is_verified) == (PLAYED["best_ms"], True)


def test_what_was_sent_before_ids_is_still_one_s_own_and_nobody_else_s():
    claim = pace_link(finish(reading(PLAYED["sent"])))
    for store, is_own in ((store_that_was_played_in(), True), (BrowserStorage(), False)):
        for code in (PLAYED["sent"], claim):
            assert ("your own challenge" in opened(code, store=store).text()) == is_own
        viewer = Visit(f"#replay={PLAYED['shared']}", store=store).wait_for("replay")
        assert ("Played by a friend" in viewer.text()) != is_own


def test_the_edits_of_challenges_and_races_open_whole():
    store = BrowserStorage()
    store.items = dict(EDITS["small"])
    store.database.rows = {key: (text, []) for key, text in EDITS["database"].items()}
    visit = Visit(store=store).use("friends")
    assert "Sam · Sprint 20 · Modern" in visit.text()
    assert "Sam is ahead · Yours: 0 of 20 rows" in visit.text()
    assert visit.use("back", "carry-on").wait_for("countdown").text(("caption", 1)) == "Sam"
    assert "your own challenge" in opened(EDITS["sent"], store=store).text()
    assert stored.Challenges(visit.app.saves).name == "Zoë"


def test_a_race_takes_the_stored_place_of_an_old_one_that_is_over_and_of_no_other():
    visit = racing(link_of()).tap("Space")
    for name in "AB":
        visit.now += 2 * 3_600_000
        visit.send("opened", link_of(name))
        visit.wait_for("challenge").use("accept").top_out()
    assert len(visit.app.saves.documents.read(RACES)) == 2
    assert Visit(store=visit.store).use("carry-on").wait_for("countdown").text(("caption", 1)) == "Sam"


def test_a_backup_adds_its_challenges_to_those_here():
    there, here = Visit(store=store_of_version_1()), opened(link_of("Kim", seed=2))
    there.use("records", "export-a-backup").wait_for("records")
    here.send("opened", "".join(text for _, text in there.sent("file_part")))
    text = Visit(store=here.wait_for("challenge").store).use("friends").text()
    assert ["Kim ·" in text, "Sam is ahead" in text] == [True, True]
    assert Visit(FIGHT, store=here.store).app.screen.contest.setup.seats[1].name == "小明"


def test_a_daily_played_after_a_challenge_on_its_pieces_counts_in_the_list():
    friend = playing("mode=daily").top_out().use("challenge").wait_for("send_challenge")
    link = next(
        each["value"] for each in friend.attributes() if "blockdrop-challenge" in each.get("value", "")
    )
    me = Visit()
    me.send("opened", link)
    assert "Yours" not in me.wait_for("challenge").use("back", "friends").text()
    playing("mode=daily", store=me.store).top_out()
    assert "Yours: 0 of 40 rows" in Visit(store=me.store).use("friends").text()
