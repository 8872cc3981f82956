"""Links that start a game, such as `#rules=simple&mode=endless&seed=7&level=3`.

Beside the rules, the mode, the seed and the players, their parameters are the mode's own options. A mode
may have its own `players`, as a free-for-all does. Otherwise that counts the people at this screen.
"""

import re
from collections.abc import Callable

from blockdrop.app.player.choice import GameChoice, choice_of
from blockdrop.base import options, percent
from blockdrop.base.checks import check_choice, check_whole, quoted, shortened
from blockdrop.base.errors import PlayerError
from blockdrop.core.randomness import MAX_SEED
from blockdrop.core.rules import RULE_SETS
from blockdrop.modes import DEFAULT_MODE, MODES, TAKEN_BY_ALL, mode_named, modes_for_two
from blockdrop.play.setup import Setup
from blockdrop.text import _

_OWN = ("rules", "mode", "seed", "players")
_OPTIONS = [option for mode in MODES.values() for option in mode.options.values()]
_SHIELDED = "\ue000"  # stands for a "%" that must not be decoded yet

_OPTION_NAMES = {*_OWN, *[each.name for each in _OPTIONS]}
_FREE_TEXTS = {each.name for each in _OPTIONS if isinstance(each, options.Name)}

# These are patterns, and are compiled on first use.
# The parameters by which chat, mail and search sites count clicks. Any other unknown name may be a slip.
_TRACKING = (
    r"(?:utm|mc|mkt|mtm|pk|hsa|ref|share|tt|vero|oly)_\w*|_\w*|\w{3,}id|[a-z]id|[gw]braid|igsh|si|s|t|ref|referrer"
    r"|src|source|from|feature|trk\w*|spm|usp|usg|sa|ust|ved|xmt|sfnsn|isappinstalled|openExternalBrowser|lang|hl"
)
_TOKEN = r"(?=.*\d)(?=.*[A-Za-z])[\w.=-]{8,}"  # such as a click's id, under a name that isn't listed above
_VALUE = r"[^\s<>\"|\]\x7f-\U0010ffff]*"  # up to the first character that ends a link in a message
_PUNCTUATION = "!#$%&'()*+,-./:;?@[\\^_`{}~"


def read_link(fragment: str) -> tuple[GameChoice, int | None]:
    """The game, and its seed if the link gives one. What is left out is as in `Game()`."""
    given = _parameters(fragment)
    key = given.pop("mode", DEFAULT_MODE)
    check_choice("mode", key, MODES)
    if given and MODES[key]().is_dated:
        raise PlayerError(_("mode={mode} is the same for everyone, so it takes no other parameter", mode=key))
    rules = given.pop("rules", MODES[key].suggested_rules if MODES[key].has_fixed_rules else Setup().rules)
    seed = options.number_or_text(given.pop("seed")) if "seed" in given else None
    players = 1 if "players" in MODES[key].options else _players(given.pop("players", "1"), key)
    known = TAKEN_BY_ALL | MODES[key].options
    for name in given:
        if name not in _OPTION_NAMES:
            names = ", ".join(dict.fromkeys([*_OWN, *known]))
            raise PlayerError(
                _("a link parameter must be one of {known}, not {name}", known=names, name=quoted(name))
            )
    mode = mode_named(
        key, {name: known[name].parse(text) if name in known else text for name, text in given.items()}
    )
    Setup(rules, mode).seated().checked()
    if seed is not None:
        check_whole("seed", seed, 0, MAX_SEED)
    return GameChoice(mode, rules, players), seed if isinstance(seed, int) else None


def _players(text: str, mode: str) -> int:
    check_choice("players", options.number_or_text(text), (1, 2))
    if int(text) == 2 and mode not in modes_for_two():
        raise PlayerError(_("players=2 needs a mode out of {modes}", modes=", ".join(modes_for_two())))
    return int(text)


def link_in(message: str) -> str | None:
    """The fragment of a link, which may have been wrapped or spaced out, and have words after it."""
    names = "|".join(_OPTION_NAMES)
    choices = [str(value) for each in _OPTIONS if isinstance(each, options.Choice) for value in each.choices]
    words = "|".join(filter(str.isalpha, (*RULE_SETS, *MODES, *choices, "true", "false")))
    value = rf"[\w{_SHIELDED}.-]*"
    tenths = {each.name for each in _OPTIONS if isinstance(each, options.Tenths)}
    decimal = "|".join(rf"(?<={name}=)[0-9]\.[0-9]+" for name in tenths)
    last = rf"[\w-]*{_SHIELDED}{value}|{words}|{decimal}|[0-9]+|[\w-]*"
    pattern = rf"(?:{names})=(?:{value}&+\w+=)*(?:{last})"
    text = _unescaped(message, _squeezed)
    found = re.search(f"(?<=#){pattern}", text) or re.search(pattern, text)
    return found[0].replace(_SHIELDED, "%") if found else None


def link_to(choice: GameChoice, site_url: str, seed: int | None = None) -> str:
    """With no site to link to, it is a code to paste."""
    mode = choice.mode
    parameters = {} if seed is None else {"seed": str(seed)}
    parameters |= {name: mode.options[name].written(value) for name, value in mode.changes.items()}
    parameters |= {"players": "2"} if choice.players == 2 else {}
    # A word comes last, so that no digit after the link can join it.
    parameters |= {"rules": choice.rules, "mode": mode.key}
    return site_url + "#" + "&".join(f"{name}={percent.encoded(text)}" for name, text in parameters.items())


def same_pieces(setup: Setup, site_url: str) -> str:
    return link_to(choice_of(setup)._replace(mode=setup.mode.undated()), site_url, setup.seed)


def _parameters(fragment: str) -> dict[str, str]:
    given: dict[str, str] = {}
    for name, text in _pairs(fragment):
        value = percent.decoded_once(text.replace(_SHIELDED, "%"))
        if given.setdefault(name, value) != value:  # a message may have the whole link twice
            raise PlayerError(_("{name} is given twice", name=shortened(name)))
    return given


def has_parameters(fragment: str) -> bool:
    """Some sites add a fragment of their own to a link that had none."""
    return bool(_pairs(fragment))


def has_only_game_parameters(fragment: str) -> bool:
    """Only the names are looked at. An empty fragment counts."""
    return all(part.partition("=")[0] in _OPTION_NAMES for part in fragment.split("&") if part)


def without_tracking(text: str) -> str:
    """Each such parameter leaves an "&" in its place."""
    return re.sub(
        rf"(?:^|[&?#])(?:{_TRACKING})=[^&#]*", "&", re.sub("&(amp|#0*38);", "&", text), flags=re.IGNORECASE
    )


def _pairs(fragment: str) -> list[tuple[str, str]]:
    pairs = []
    for part in re.split(rf"&|[?#](?=\w+=)|\s(?=(?:{'|'.join(_OPTION_NAMES)})=)", _unescaped(fragment)):
        name, equals, text = part.partition("=")
        if not equals:
            name = _without_sentence(name)
        elif name not in _FREE_TEXTS:
            text = _without_sentence(text) or text  # a refusal should show what was given
        is_added = re.fullmatch(_TOKEN, text) or part.startswith(".")  # share buttons add "#.Xk3n"
        if name in _OPTION_NAMES or (name and not is_added):
            pairs.append((name, text))
    return pairs


def _without_sentence(text: str) -> str:
    """A chat app may take the punctuation or the words after a link for a part of it."""
    value = re.findall(f"^{_VALUE}", text)[0]
    may_go_on = re.match(r"\s*\d+\b", text[len(value) :])  # "1 000" must not be read as 1
    return text if may_go_on else re.split(r"[!(),.:;?][A-Za-z]", value)[0].rstrip(_PUNCTUATION)


def _unescaped(text: str, tidied: Callable[[str], str] = str) -> str:
    """A link may be encoded again and again on its way. A player's own words in it stay encoded once."""
    names = "|".join(_FREE_TEXTS)
    for _round in range(percent.MOST_ENCODINGS + 1):
        text = without_tracking(tidied(text))
        if "%" not in text:
            break
        shielded = re.sub(rf"\b(?:{names})=[^&]*", lambda found: found[0].replace("%", _SHIELDED), text)
        text = percent.decoded_once(shielded if names else text)
    return text


def _squeezed(text: str) -> str:
    """Spaces, invisible marks and the ">" of quoted mail are no part of a link."""
    return re.sub(f"[^!-=?-~{_SHIELDED}]", "", text)
