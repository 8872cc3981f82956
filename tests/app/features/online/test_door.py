"""The way in to a room, and the servers that it names."""

import pytest

from blockdrop.app.features.online.servers import DEFAULT_RELAYS, STUN_HOSTS
from blockdrop.base.jobs import finish
from blockdrop.online.invitation import groups_of, read_invitation
from blockdrop.saves.backup import unpacking
from tests.app.features.online.samples import CODE, INVITATION, NEW_ROOM
from tests.support.backups import backup_from, imported
from tests.support.network import RELAY
from tests.support.visit import Visit

TURN = {"urls": "turn:turn.example:3478", "username": "ann", "credential": "sesame"}


def door(**facts):
    return Visit(**facts).use("friends", "play-online")


def opened(visit):
    """The code, the relays and the ICE servers."""
    (arguments,) = visit.sent("room_open")
    return arguments[:3]


def with_turn(visit):
    visit.use("servers").type("turn-address", "Turn.example:3478").type("turn-user", "ann")
    return visit.type("turn-password", "sesame").use("back")


def value_of(visit, id):
    return next(each["value"] for each in visit.attributes() if each.get("id") == id)


@pytest.mark.parametrize(("link", "focus"), [(NEW_ROOM, "create-room"), (INVITATION, "join")])
def test_a_link_connects_to_nothing_until_one_press_and_then_to_its_relay_alone(link, focus):
    visit = Visit(link).wait(1000)
    assert (visit.screen, visit.kept["screen"]["focus"]) == ("online", focus)
    assert "by the others in the room, and by this server: 127.0.0.1." in visit.text()
    assert [name for name, *_ in visit.messages if name.startswith(("room_", "forget_link"))] == []
    visit.use(focus)
    assert (visit.screen, opened(visit)[1:]) == ("room", [[RELAY], []])
    assert (
        visit.kept["show_link"]
        == visit.state["room"]["invitation"]
        == f"room={opened(visit)[0]}&v=1&relay={RELAY}"
    )
    assert visit.sent("forget_link") == []


def test_every_server_of_a_usual_room_is_named_first_and_its_guests_use_the_same():
    host = door()
    told = host.text()
    _code, relays, ice_servers = opened(host.use("create-room"))
    assert (relays, ice_servers) == (list(DEFAULT_RELAYS), [{"urls": each} for each in STUN_HOSTS])
    assert all(each.removeprefix("wss://") in told for each in relays)
    assert all(each.split(":")[1] in told for each in STUN_HOSTS)
    assert opened(Visit(host.state["room"]["invitation"]).use("join")) == opened(host)


def test_relay_only_is_remembered_and_uses_no_other_server():
    visit = door(store=with_turn(door()).use("relay-only").store)
    assert "only by these servers" in visit.text()
    assert "stun" not in visit.text()
    assert "turn.example" not in visit.text()
    assert opened(visit.use("create-room"))[2] == []


def test_a_served_page_uses_its_relay_alone():
    assert opened(door(relay=RELAY).use("create-room"))[1:] == [[RELAY], []]
    assert opened(door(relay=RELAY).use("room-code", value=CODE).use("join")) == [CODE, [RELAY], []]


def test_enter_joins_but_a_pasted_line_break_does_not():
    typed = " ".join(groups_of(CODE)).lower()
    visit = Visit(NEW_ROOM).use("room-code", value=f"{typed}\n")
    assert visit.screen == "online"
    assert opened(visit.use("room-code", value=f"{typed} \n")) == [CODE, [RELAY], []]


def test_a_pasted_link_with_other_relays_is_told_of_before_it_connects():
    visit = door().use("room-code", value=f"https://games.example/#{INVITATION}").use("join")
    assert visit.sent("room_open") == []
    assert "this server: 127.0.0.1." in visit.text()
    assert opened(visit.use("join")) == [CODE, [RELAY], []]


@pytest.mark.parametrize("text", [f"Come! #{INVITATION}", "-".join(groups_of(CODE))])
def test_an_invitation_can_be_pasted_on_any_screen(text):
    visit = Visit().use("settings")
    visit.send("opened", text)
    assert (visit.screen, visit.sent("room_open")) == ("online", [])
    assert opened(visit.use("join"))[0] == CODE


def test_what_is_wrong_with_a_code_or_a_link_is_said_at_the_door():
    mistyped = door().use("room-code", value=CODE[1] + CODE[0] + CODE[2:]).use("join")
    newer = Visit(INVITATION.replace("v=1", "v=2"))
    assert "has a mistake" in mistyped.text()
    assert "newer version" in newer.text()
    assert mistyped.sent("room_open") == newer.sent("room_open") == []


def test_the_players_own_servers_are_used_until_they_are_reset():
    visit = with_turn(door()).use("servers").type("relays", "one.example, ws://lan:81\n").use("stun", "back")
    assert "these servers: one.example, lan, turn.example." in visit.text()
    visit = door(store=visit.store).use("create-room")
    assert opened(visit)[1:] == [["wss://one.example", "ws://lan:81"], [TURN]]
    assert "turn" not in visit.state["room"]["invitation"]
    assert not read_invitation(visit.state["room"]["invitation"]).uses_stun
    assert door(store=visit.store).use("servers", "reset-to-the-defaults", "back").text() == door().text()


def test_a_bad_address_is_refused_beside_its_field():
    visit = door().use("servers").type("relays", "https://one.example").type("turn-address", "turn:a b")
    assert "isn't a relay's address" in visit.text()
    assert "isn't a TURN server's address" in visit.text()
    assert visit.use("back").text() == door().text()


def test_half_a_turn_server_is_not_used():
    visit = Visit(NEW_ROOM).use("servers").type("turn-address", "turn.example")
    assert "all three" in visit.text()
    assert opened(visit.use("back", "create-room"))[2] == []


def test_a_backup_has_the_relays_and_the_name_but_not_the_turn_server():
    visit = with_turn(door()).type("your-name", "Ann").use("servers").type("relays", "one.example")
    backup = backup_from(visit.use("back", "back", "back"))
    assert "sesame" not in str(finish(unpacking(backup)))
    there = imported(backup).use("friends", "play-online")
    assert "one.example" in there.text()
    assert value_of(there, "your-name") == "Ann"
