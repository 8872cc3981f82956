"""The list of challenges agrees with each one's card."""

from tests.support.visit import Visit, playing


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
