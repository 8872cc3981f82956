"""A room's code, and the invitation that carries it: `room=CODE&v=1&relay=URL&relay=URL&stun=1`.

Both are read as people type or paste them. A link names relays, but never a STUN or TURN server: `stun=1`
only lets each guest use their own STUN hosts. So a link that is cut short contacts fewer servers, never more.
"""

import re
import unicodedata
from collections.abc import Callable, Iterable
from typing import NamedTuple

from blockdrop.base import percent
from blockdrop.base.checks import shortened
from blockdrop.base.errors import PlayerError
from blockdrop.online import VERSION
from blockdrop.text import _

ALPHABET = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"  # Crockford's base 32
CODE_LENGTH = 15  # the last character checks the others
MOST_RELAYS = 8

_GROUP = 5
_LONGEST_RELAY = 100
_LONGEST_MESSAGE = 2000  # the rest is not read, as some patterns are slow on a long text
_SECURE = "wss://"  # left out of links, so that their QR code is coarser
_LOOKALIKES = str.maketrans("OIL", "011")

# These are patterns, and are compiled on first use.
_DASHES = "[\u2010-\u2015\u2212\u30fc]"
_INVISIBLE = "[\u00ad\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufeff]"
_LINK = r"(?:^|(?<=[#\s]))(?:\w+=[^&#\s]*&)*room=[!#-;=?-{}~]*"  # up to a space, a quote, <, > or |
_SENTENCE_END = r"(?:[!'()*,.:;^_`{}~\\-]|(?<![0-9a-f:])\])+$"
HOST_NAME = r"([a-z0-9](?:[a-z0-9.-]*[a-z0-9])?|\[[0-9a-f:]+\])"
_RELAY = rf"(wss?://){HOST_NAME}(:[0-9]{{1,5}})?(/[\w./~-]*)?"
_DASHED_CODE = r"(?<![\w-])\w{5}-\w{5}-\w{5}(?![\w-])"
_LOOSE_CODES = r"(?<!\w)(?=(\w{5}[ .-]*\w{5}[ .-]*\w{5})(?!\w))"  # these may overlap

_MISTYPED = _("That code has a mistake in it. Check each character.")
_NO_CODE = _("A room's code has 15 letters and digits, in three groups of five.")
_DAMAGED = _("This invitation is cut short or damaged. Ask your friend to send it again.")
NEWER = _("This room needs a newer version of Block Drop. Update the game to join it.")
OLDER = _("This room was made by an older version of Block Drop. Ask its host to update the game.")


class Invitation(NamedTuple):
    code: str = ""  # none, if it offers a new room
    relays: tuple[str, ...] = ()  # none, if it leaves them to the player
    uses_stun: bool = False

    @property
    def fragment(self) -> str:
        relays = [f"relay={short_relay(each)}" for each in self.relays]
        return "&".join([f"room={self.code}", f"v={VERSION}", *relays, *["stun=1"] * self.uses_stun])


# Codes


def new_code(draw_id: Callable[[], str]) -> str:
    """`draw_id` gives ten random hex digits."""
    bits = int(draw_id() + draw_id(), 16)
    drawn = "".join([ALPHABET[bits >> 5 * place & 31] for place in range(CODE_LENGTH - 1)])
    return drawn + _check_character(drawn)


def groups_of(code: str) -> list[str]:
    return [code[start : start + _GROUP] for start in range(0, len(code), _GROUP)]


def _check_character(drawn: str) -> str:
    """A five-bit CRC, which changes with any one wrong character, and with any two that are swapped."""
    check = 31
    for each in drawn:
        check = (check ^ ALPHABET.index(each)) << 1
        check ^= 0b100101 if check & 32 else 0
    return ALPHABET[check]


def _as_code(text: str) -> str:
    return re.sub("[^0-9A-Z]", "", text.upper()).translate(_LOOKALIKES)


def _is_sound(code: str) -> bool:
    is_formed = len(code) == CODE_LENGTH and all(each in ALPHABET for each in code)
    return is_formed and code[-1] == _check_character(code[:-1])


def _code_in(message: str) -> str:
    """Three words can pass for a code by chance, so only the runs that look most like one are checked."""
    whole = [message] if len(_as_code(message)) == CODE_LENGTH else []
    runs = whole or re.findall(_DASHED_CODE, message, re.ASCII) or re.findall(_LOOSE_CODES, message, re.ASCII)
    if not runs:
        raise PlayerError(_NO_CODE)
    most = max(map(_likeness, runs))
    for run in runs:
        if _likeness(run) == most and _is_sound(code := _as_code(run)):
            return code
    raise PlayerError(_MISTYPED)


def _likeness(run: str) -> int:
    return len(re.findall("[0-9A-Z]", run))


# Relays


def read_relays(addresses: Iterable[str]) -> tuple[str, ...]:
    """Each in full, and once. A bare name is taken to be a secure relay's."""
    relays = tuple(dict.fromkeys(map(_read_relay, addresses)))
    if len(relays) > MOST_RELAYS:
        raise PlayerError(
            _("A room has at most {most} relays, not {count}.", most=MOST_RELAYS, count=len(relays))
        )
    return relays


def _read_relay(address: str) -> str:
    whole = _SECURE + address if "://" not in address and "." in address else address
    found = len(whole) <= _LONGEST_RELAY and re.fullmatch(_RELAY, whole, re.ASCII | re.IGNORECASE)
    if not found or int((found[3] or ":0")[1:]) > 65535:
        raise PlayerError(
            _(
                "“{address}” isn't a relay's address, which is like {example}.",
                address=shortened(address),
                example="wss://relay.example",
            )
        )
    return (found[1] + found[2]).lower() + (found[3] or "") + (found[4] or "").rstrip("/")


def short_relay(relay: str) -> str:
    """As `read_relays` takes it back."""
    return relay.removeprefix(_SECURE) if "." in relay else relay


# Reading


def holds_invitation(message: str) -> bool:
    """For a text that could be anything. Words alone count only if they are a sound code and no more."""
    text = _plain(message)
    dashed = re.findall(_DASHED_CODE, text, re.ASCII)
    return bool(re.search(_LINK, text)) or any(map(_likeness, dashed)) or _is_sound(_as_code(text))


def read_invitation(message: str) -> Invitation:
    """From a link, its fragment or a code, with or without words around it."""
    text = _plain(message)
    link = re.search(_LINK, text)
    return _read_link(link[0]) if link else Invitation(_code_in(text))


def _plain(message: str) -> str:
    text = unicodedata.normalize("NFKC", message[:_LONGEST_MESSAGE])[:_LONGEST_MESSAGE]
    text = re.sub(_INVISIBLE, "", re.sub(_DASHES, "-", text))
    # A link inside a redirect's link is encoded as a whole.
    return re.sub("&(amp|#0*38);", "&", text if "room=" in text else percent.decoded(text))


def _read_link(fragment: str) -> Invitation:
    """Any other parameter is passed over, since sites add their own to count clicks."""
    given: dict[str, list[str]] = {"room": [], "v": [], "relay": [], "stun": []}
    for part in re.split("[&?#]", re.sub(_SENTENCE_END, "", fragment)):
        name, _equals, value = part.partition("=")
        given.get(name, []).append(percent.decoded(value))
    _check_version(given["v"][0] if given["v"] else str(VERSION))
    relays, room = read_relays(given["relay"]), given["room"][0]
    if room.lower() == "new":
        return Invitation("", relays)
    if not _is_sound(code := _as_code(room)):
        raise PlayerError(_MISTYPED if len(code) == CODE_LENGTH else _DAMAGED)
    return Invitation(code, relays, any(each.startswith("1") for each in given["stun"]))


def _check_version(given: str) -> None:
    if not re.fullmatch("[0-9]{1,9}", given):
        raise PlayerError(_DAMAGED)
    if int(given) != VERSION:
        raise PlayerError(NEWER if int(given) > VERSION else OLDER)
