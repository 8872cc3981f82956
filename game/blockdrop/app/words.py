"""How rules, actions, clears, games, results and seats are worded, wherever they are shown."""

from blockdrop.base.errors import PlayerError
from blockdrop.modes import MODES
from blockdrop.play.handicaps import WINS
from blockdrop.play.rankings import Status
from blockdrop.play.seats import BOT_NAMES, NAME
from blockdrop.play.setup import Setup
from blockdrop.replay.summary import Summary
from blockdrop.stages import twists
from blockdrop.text import Text, _, figures, joined, pgettext

RULES_TITLES = {
    "simple": _("Simple"),
    "guideline": _("Guideline"),
    "modern": _("Modern"),
    # Translators: the rule set of ranked play.
    "league": _("League"),
}

RULES_LINES = {
    "simple": _("Short and friendly: plain turns, plain scoring."),
    "guideline": _("The standard: T-spins, combos, back-to-back."),
    "modern": _("Fast: no delays, and a half turn."),
    "league": _("As in ranked play: any piece spins, and chains surge."),
}

OPENING = pgettext("a file or a game", "Opening")

MODE_TITLES = {key: mode.title for key, mode in MODES.items()}

ONLINE = _("Online")
WATCHING = _("Watching")
OUT_OF_THE_ROUND = _("Out of this round")


ACTION_NAMES = {
    "left": _("Move left"),
    "right": _("Move right"),
    "soft_drop": _("Soft drop"),
    "hard_drop": _("Hard drop"),
    "rotate_cw": _("Turn clockwise"),
    "rotate_ccw": _("Turn counterclockwise"),
    "rotate_180": _("Half turn"),
    "hold": _("Hold"),
    "pause": _("Pause"),
    "restart": _("Restart"),
    "mute": _("Mute"),
    "undo": _("Undo in training"),
    "redo": _("Redo, or a drill's next case"),
    "hint": _("Hint in training"),
    "aim": _("Change target in a free-for-all"),
}

# By the keys that a summary counts clears under. The keys are stored, so they never change.
_CLEAR_LABELS = {
    "Single": _("Single"),
    "Double": _("Double"),
    "Triple": _("Triple"),
    "Quad": _("Quad"),
    "T-spin": _("T-spin"),
    "T-spin Single": _("T-spin Single"),
    "T-spin Double": _("T-spin Double"),
    "T-spin Triple": _("T-spin Triple"),
    "T-spin Mini": _("T-spin Mini"),
    "T-spin Mini Single": _("T-spin Mini Single"),
    "T-spin Mini Double": _("T-spin Mini Double"),
    # Translators: the piece is a letter, such as S. Follow your words for the T-spins.
    **{f"{piece}-spin": _("{piece}-spin", piece=piece) for piece in "IJLSZ"},
    **{f"{piece}-spin Single": _("{piece}-spin Single", piece=piece) for piece in "IJLSZ"},
    **{f"{piece}-spin Double": _("{piece}-spin Double", piece=piece) for piece in "IJLSZ"},
    **{f"{piece}-spin Triple": _("{piece}-spin Triple", piece=piece) for piece in "IJLSZ"},
    "I-spin Quad": _("I-spin Quad"),
    "Perfect clear": _("Perfect clear"),
    "Back-to-back": _("Back-to-back"),
}

# Unicode's right-to-left scripts, and its marks of direction.
_DIRECTIONAL = (
    ("\u0590", "\u08ff"),
    ("\u200f", "\u200f"),
    ("\u202a", "\u202e"),
    ("\u2066", "\u2069"),
    ("\ufb1d", "\ufdff"),
    ("\ufe70", "\ufefc"),
    ("\U00010800", "\U00010fff"),
    ("\U0001e800", "\U0001efff"),
)


def clear_label(key: str) -> Text:
    """A key from a newer release is shown as it is stored."""
    return _CLEAR_LABELS.get(key) or joined("", [key])


def heading(setup: Setup) -> Text | str:
    """Versus is headed by our bot's strength, unless another has that seat."""
    if setup.script:
        return isolated(setup.script)
    if setup.is_online and setup.mode.in_a_room:
        return setup.mode.heading_for_two if setup.mode.title_for_two else setup.mode.in_a_room.title
    has_other_rival = setup.is_between_people or any(seat.is_guest for seat in setup.seats[1:])
    is_for_two = has_other_rival and setup.mode.title_for_two
    return setup.mode.heading_for_two if is_for_two else twists.title_of(setup.mode) or setup.mode.heading


def game_title(setup: Setup) -> Text:
    """It gives no number of rounds between people, as each may need their own."""
    mode, rules, has_people = setup.mode, setup.rules, setup.is_between_people or setup.is_online
    extras = [each for each in mode.extras(rules) if not (each is WINS and has_people)]
    title = None if mode.has_fixed_rules else RULES_TITLES[rules]
    return joined(
        " · ", [heading(setup), ONLINE if setup.is_online else None, title, *map(mode.term, extras)]
    )


def result(summary: Summary) -> Text | str:
    """The one figure that a game is judged by."""
    if summary.setup.is_watched:
        # Translators: of an online match that the player watched, and had no seat in.
        return _("Watched")
    if summary.setup.is_online and summary.place:
        return place_in(summary.setup, summary.place)
    if summary.wins and (
        summary.status != "won" or summary.setup.is_between_people or summary.setup.is_online
    ):
        return figures.rounds(summary.wins)
    if summary.place and summary.status != "won":
        return place_in(summary.setup, summary.place)
    return summary.goal.headline(summary.outcome)


def place_in(setup: Setup, place: int) -> Text:
    # Translators: a rank in a free-for-all, as in "3rd of 6".
    return _("Place {place} of {players}", place=place, players=len(setup.seats))


def title_and_result(summary: Summary) -> Text:
    return joined(" · ", [game_title(summary.setup), result(summary)])


def ending(
    setup: Setup, status: Status, wins: tuple[int, int] | None = None, won_by: int | None = None
) -> Text:
    """`status` is the lead seat's, and so is the first of `wins`. A crowd's winner is named only if given."""
    if status == "playing":
        return _("Stopped")
    if not setup.is_match:
        goal = setup.mode.to_win()
        if setup.script:
            return _("You win") if status == "won" else _("Game over")
        return goal.won_title if status == "won" else goal.lost_title
    if status == "lost" and won_by is None and len(setup.seats) > 2:
        return _("Knocked out")
    rival = setup.rivals_of(setup.lead)[0] if won_by is None else won_by
    seat = setup.lead if status == "won" else rival
    if wins and wins[status != "won"] <= wins[status == "won"] and not is_you(setup, seat):
        # Translators: the winner took no more rounds than the loser, but needed fewer.
        return _("{player} wins by handicap", player=seat_name(setup, seat))
    return winner(setup, seat)


def ending_of(summary: Summary) -> Text:
    setup = summary.setup
    if summary.winner is None and setup.is_watched:
        return _("Stopped")
    if summary.winner is None and setup.lead in summary.left:
        return departure(setup, setup.lead)
    return ending(setup, summary.status, summary.wins, summary.winner)


def winner(setup: Setup, seat: int) -> Text:
    if is_you(setup, seat):
        return _("You win")
    return _("{player} wins", player=seat_name(setup, seat))


def departure(setup: Setup, seat: int) -> Text:
    return _("You forfeited") if is_you(setup, seat) else _("{name} forfeited", name=seat_name(setup, seat))


def round_ending(setup: Setup, losers: tuple[int, ...], seat: int) -> Text:
    """As it is seen from that seat."""
    if len(losers) == len(setup.seats):
        return _("A draw")
    won_by = next(each for each in range(len(setup.seats)) if each not in losers)
    is_plain = len(setup.people) == 1
    if setup.is_online:
        is_plain = is_you(setup, won_by) or (len(setup.seats) == 2 and is_you(setup, seat))
    if is_plain:
        return _("Round lost") if seat in losers else _("Round won")
    return _("Round to {player}", player=seat_name(setup, won_by))


def who_played(setup: Setup, seat: int) -> Text:
    """The heading of a move."""
    if is_you(setup, seat):
        return _("You played")
    return _("{player} played", player=seat_name(setup, seat))


def played_by(setup: Setup) -> Text | None:
    """Only of a friend's game."""
    seat = setup.seats[setup.lead]
    if not seat.id or setup.is_watched:
        return None
    return _("Played by {name}", name=isolated(seat.name)) if seat.name else _("Played by a friend")


def is_you(setup: Setup, seat: int) -> bool:
    """Only a lone person is "you". An id marks a friend, and so does a name, except in a room."""
    name, id = setup.seats[seat].name, setup.seats[seat].id
    return setup.people == [seat] and not id and (setup.is_online or not name)


def seat_name(setup: Setup, number: int) -> Text | str:
    """Our bots of one strength, and namesakes in a room, have their seats' numbers after the name."""
    seat = setup.seats[number]
    if is_you(setup, number):
        return _("You")
    if setup.is_online and seat.is_person:
        return _name_in_a_room(setup, number)
    if setup.people == [number]:
        return isolated(seat.name) or _("Your friend")
    if seat.is_person or seat.name:
        return person_name(seat.name, number)
    if seat.strength is None:
        return _("Bot {number}", number=number + 1)
    has_twins = any(setup.seats[rival].strength == seat.strength for rival in setup.rivals_of(number))
    return joined(" ", [BOT_NAMES[seat.strength], str(number + 1)]) if has_twins else BOT_NAMES[seat.strength]


def _name_in_a_room(setup: Setup, number: int) -> Text | str:
    name, others = setup.seats[number].name, [setup.seats[each] for each in setup.rivals_of(number)]
    taken = [_("You"), *[BOT_NAMES[each.strength] if each.strength else each.name for each in others]]
    if name and name.casefold() in [str(each).casefold() for each in taken]:
        return joined(" ", [isolated(name), str(number + 1)])
    return person_name(name, number)


def person_name(name: str, number: int) -> Text | str:
    return isolated(name) or _("Player {number}", number=number + 1)


def isolated(name: str) -> str:
    """A name that runs right to left, or has a mark of direction, must not reorder the sentence around it."""
    has_direction = any(first <= each <= last for each in name for first, last in _DIRECTIONAL)
    return "\u2068" + name.replace("\u2069", "") + "\u2069" if has_direction else name


def typed_name(typed: str) -> str:
    """Raises a PlayerError for one that a seat can't have."""
    name = " ".join(typed.split())
    if len(name) > NAME.LONGEST:
        raise PlayerError(
            _(
                "A name has at most {most} characters. That one has {count}.",
                most=NAME.LONGEST,
                count=len(name),
            )
        )
    NAME.check(name)
    return name if any(each.isprintable() and each != " " for each in name) else ""
