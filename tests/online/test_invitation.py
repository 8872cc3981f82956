"""Codes and links, as people pass them on."""

import random
from itertools import combinations
from urllib.parse import quote

import pytest

from blockdrop.base.errors import PlayerError
from blockdrop.online.invitation import (
    ALPHABET,
    Invitation,
    groups_of,
    holds_invitation,
    new_code,
    read_invitation,
    read_relays,
)


def code_of(seed):
    chance = random.Random(seed)
    return new_code(lambda: f"{chance.getrandbits(40):010x}")


CODE = next(code for code in map(code_of, range(999)) if "0" in code and "1" in code)
DASHED = "-".join(groups_of(CODE))
WHOLE = Invitation(CODE, ("wss://one.example", "wss://two.example:8443/nostr"), uses_stun=True)
LOCAL = Invitation(CODE, ("ws://127.0.0.1:7000",))


def full_width(text):
    return "".join(chr(ord(each) + 0xFEE0) for each in text)


def test_each_of_seventy_bits_changes_the_code():
    def drawn(bits):
        return new_code(iter([f"{bits >> 40:010x}", f"{bits % 2**40:010x}"]).__next__)

    assert len({drawn(0), *[drawn(1 << bit) for bit in range(70)]}) == 71


def test_the_check_character_stays_as_it_was_released():
    assert new_code(lambda: "0123456789") == "9WSAMH409WSAMHG"


@pytest.mark.parametrize("seed", range(5))
def test_any_one_slip_or_swap_is_noticed(seed):
    code = code_of(seed)
    slips = {code[:at] + each + code[at + 1 :] for at in range(15) for each in ALPHABET + "U"}
    swaps = {
        code[:a] + code[b] + code[a + 1 : b] + code[a] + code[b + 1 :] for a, b in combinations(range(15), 2)
    }
    for wrong in (slips | swaps) - {code}:
        with pytest.raises(PlayerError, match="mistake"):
            read_invitation(wrong)


@pytest.mark.parametrize(
    "typed",
    [
        CODE,
        DASHED.lower(),
        " ".join(CODE),
        DASHED.replace("-", " – "),
        DASHED.replace("0", "O").replace("1", "l"),
        DASHED.replace("0", "o").replace("1", "I"),
        full_width(DASHED).replace("－", "ー"),
        f"\u200e{DASHED}\u200b\n",
        f"Come and play! The code is {DASHED}.",
        f"コードは{DASHED}です",
        f"quick, enter these three {DASHED.replace('-', ' ')} right there",
        f"“{CODE}”, then press Join",
    ],
)
def test_a_code_is_read_however_it_is_written(typed):
    assert read_invitation(typed) == Invitation(CODE)


@pytest.mark.parametrize("invitation", [WHOLE, LOCAL, Invitation(CODE, ("ws://[::1]",))])
@pytest.mark.parametrize(
    "dressed",
    [
        "{}".format,
        "#{}".format,
        "https://games.example/drop/?room=7#{}".format,
        "file:///C:/Block%20Drop.html#{}".format,
        "Join me (https://games.example/#{}). Now!".format,
        "<https://games.example/#{}>".format,
        "ここ→https://games.example/#{}。来て".format,
        "*#{}*,".format,
        "#{}?utm_source=chat&fbclid=IwAR0".format,
        "#utm_medium=x&{}&si=abc123".format,
        "#{0} #{0}".format,
        lambda fragment: "#" + fragment.replace("&", "&amp;"),
        lambda fragment: "#" + quote(fragment, safe="=&"),
        lambda fragment: f"https://l.example/?u={quote(f'https://games.example/#{fragment}', safe='')}&h=AT0",
    ],
)
def test_a_link_is_read_however_it_arrives(invitation, dressed):
    message = dressed(invitation.fragment)
    assert holds_invitation(message)
    assert read_invitation(message) == invitation


def test_the_fragment_is_as_the_manual_has_it():
    assert WHOLE.fragment == f"room={CODE}&v=1&relay=one.example&relay=two.example:8443/nostr&stun=1"
    assert LOCAL.fragment == f"room={CODE}&v=1&relay=ws://127.0.0.1:7000"


def test_a_link_names_no_server_but_its_relays():
    extra = "&stun=stun:other.example&turn=turn:other.example"
    assert read_invitation(LOCAL.fragment + extra) == LOCAL
    assert read_invitation("room=new&relay=ws://127.0.0.1:7000/&stun=1") == LOCAL._replace(code="")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "three groups of five"),
        (DASHED[:-1], "three groups of five"),
        (f"#room={CODE[:9]}", "cut short"),
        (f"#room={CODE}&v=", "cut short"),
        ("#room=A-LATER-KIND-OF-CODE&v=2", "newer version"),
        (f"#room={CODE}&v=0", "older version"),
        ("#room=new&relay=https://one.example", "“https://one.example” isn't a relay"),
        ("#room=new&relay=wss://me:secret@one.example", "isn't a relay"),
        ("#room=new&relay=ws://127.0.0.1:70000", "isn't a relay"),
        ("#room=new&relay=", "isn't a relay"),
        ("#room=new" + "".join(f"&relay=r{n}.example" for n in range(9)), "at most 8 relays, not 9"),
    ],
)
def test_a_refusal_names_its_cause(text, cause):
    with pytest.raises(PlayerError, match=cause):
        read_invitation(text)


def test_a_relay_is_named_once_and_in_full():
    assert read_relays(["One.Example", "wss://one.example/", "WS://lan"]) == ("wss://one.example", "ws://lan")


@pytest.mark.parametrize(
    "text", ["hello there world", "#mode=sprint", "which bedroom=mine", "three-piece-suite"]
)
def test_other_words_are_no_invitation(text):
    assert not holds_invitation(text)


def test_no_mangling_raises_anything_but_a_refusal():
    chance, outcomes = random.Random(1), set()
    for _ in range(3000):
        text = list(WHOLE.fragment)
        for _change in range(chance.randint(1, 4)):
            text[chance.randrange(len(text))] = chance.choice(
                ["", "&", "=", "%", "#", "]", ":", "²", "\ud800", " "]
            )
        try:
            outcomes.add(read_invitation("".join(text)).code)
        except PlayerError:
            outcomes.add("refused")
    assert outcomes == {CODE, "refused"}
