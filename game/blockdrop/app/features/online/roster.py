"""The list of who is in the room: its people, and the host's bots."""

import re
from collections.abc import Callable
from functools import partial

from blockdrop.app import words
from blockdrop.app.features.online import reactions
from blockdrop.app.features.online.party import READY, Person
from blockdrop.app.ui.faces import bot_stepper, face
from blockdrop.app.ui.icons import icon
from blockdrop.app.ui.nodes import Child, Node, el
from blockdrop.app.ui.widgets import button
from blockdrop.online.room import Room
from blockdrop.play.seats import BOT_NAMES, MOST_SEATS, OPPONENT, STRENGTHS
from blockdrop.text import Text, _, joined, pgettext

_STATUSES = {
    "ready": READY,
    "not_ready": _("Not ready"),
    "watching": words.WATCHING,
    "playing": _("Playing"),
    "away": pgettext("of a person", "Away"),
}
_COLOURS = "ILSTOZ"  # of the pieces. Dark letters can be read on each


def roster_card(room: Room, people: list[Person], show: Callable[[str], object]) -> Node:
    """`show` is given the id of the person who is pressed. A guest can press only their own row."""
    bots = _bots_of(room)
    free = MOST_SEATS - sum(each.row.status != "watching" for each in people)
    rows = [person_row(each, show if room.is_host or each.row.is_you else None) for each in people]
    bot_rows = [_bot_row(room, number, each, has_seat=number < free) for number, each in enumerate(bots)]
    add = partial(_set_bot, room, len(bots), bots[-1] if bots else OPPONENT.default)
    can_add = room.is_host and len(bots) < min(free, MOST_SEATS - 1)
    return el(
        ".card.roster",
        el("ul", *rows),
        el(".slot", el("ul", *bot_rows) if bots else None),
        button("add-bot", _("Add a bot"), add, "quiet", "bot") if can_add else None,
    )


# People


def person_row(
    person: Person, show: Callable[[str], object] | None = None, *, is_brief: bool = False
) -> Node:
    row = person.row
    facts = [_("You") if row.is_you else None, _("Host") if row.is_host else None]
    facts += [] if is_brief else [_delay(person), *person.handicaps]
    wins = el("span.matches-won", icon("star"), el("span.unseen", _("Matches won")), str(row.wins))
    tick = icon("tick") if row.status == "ready" else None
    status = el(f"span.presence.is-{row.status}", tick, _STATUSES[row.status])
    line: list[Child] = [
        _avatar(person),
        el(
            "span.words",
            el("strong", person.name),
            el("span.note", joined(" · ", facts)),
        ),
        wins if row.wins else None,
        status if row.reaction is None else reactions.bubble(row.reaction),
    ]
    if show is None:
        return el("li", el(".member", *line))
    id = f"member-{person.place}"
    return el(
        "li", el("button.member", *line, icon("right"), on=lambda value: show(row.id), type="button", id=id)
    )


def _avatar(person: Person) -> Node:
    """It has the number of a name such as "Player 47" or "Ann (2)", and otherwise the first letter."""
    name, colour = str(person.name), _COLOURS[person.place % len(_COLOURS)]
    found = re.search(r"(?<![0-9])[0-9]{1,2}(?=\)?$)", name) or re.search(r"[^\W_]", name)
    mark = found[0].upper() if found else "·"
    return el("span.avatar", mark, aria_hidden=True, translate="no", var_colour=f"var(--{colour})")


def _delay(person: Person) -> Text | None:
    row = person.row
    if row.is_you or row.delay_ms is None or row.status == "away":
        return None
    return _("{time} ms", time=row.delay_ms) if row.is_direct else _("{time} ms, relayed", time=row.delay_ms)


# Bots


def _bots_of(room: Room) -> list[int]:
    return list(room.state.options.bots) if room.state else []


def _set_bot(room: Room, number: int, strength: int | None) -> None:
    """The number after the last adds one, and no strength removes it."""
    bots = _bots_of(room)
    bots[number : number + 1] = [strength] if strength else []
    if room.state:
        room.set_options(room.state.options._replace(bots=tuple(bots)))


def _bot_row(room: Room, number: int, strength: int, *, has_seat: bool) -> Node:
    no_seat = None if has_seat else el("span.presence", _("No seat"))
    if not room.is_host:
        who = el("span.words", el("strong", BOT_NAMES[strength]), el("span.note", STRENGTHS[strength]))
        return el("li", el(".member", face(strength), who, no_seat))
    label, change = _("Bot {number}", number=number + 1), partial(_set_bot, room, number)
    remove = button(
        f"remove-bot-{number}", _("Delete {name}", name=label), partial(change, None), "quiet.square", "close"
    )
    return el("li", el(".member.bot", bot_stepper(f"bot-{number}", label, strength, change), no_seat, remove))
