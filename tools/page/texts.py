"""How the page holds its languages. web/js/ui/text.js and web/js/boot/languages.js read them.

A language is in three parts. What a failed start says is plain JSON, since an old browser can unpack nothing.
The first menu and the page's other texts are in one small payload for all languages. The rest is a payload
for Python, in bzip2, which suits prose better than gzip does. None repeats the English, as gettext's .mo
files would for each language: translations are lists, in the order of one list of keys. Python's list
begins with the first menu's texts, which its payload therefore leaves out.
"""

import bz2
import json
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from blockdrop.app.page.language import BETWEEN_FORMS, BETWEEN_MESSAGES, checksum, place_marks
from blockdrop.text.catalog import Language
from tools.languages.messages import PAGE_SCRIPTS, forms, keys_in
from tools.page.payloads import Payload, pack
from tools.steps import BuildError

SCRIPTS_OF_A_FAILED_START = ("boot/failures.js", "ui/fixed-texts.js")


class Texts(NamedTuple):
    first_paint: str  # with a number in place of each string that depends on the language
    english: str
    failures: str  # in the other languages
    early: Payload
    payloads: list[Payload]


def texts_of(languages: Sequence[Language], first_paints: Sequence[Any], decoder: str) -> Texts:
    """English is the first of each. `decoder` is the script that unpacks bzip2."""
    numbers: dict[tuple[str, ...], int] = {}
    first_paint = _numbered(first_paints, numbers)
    plain_keys = [key for file in SCRIPTS_OF_A_FAILED_START for key in keys_in(f"{PAGE_SCRIPTS}/{file}")]
    packed_keys = [key for key in keys_in(PAGE_SCRIPTS) if key not in plain_keys]
    menus_keys = _keys_of(numbers, languages)
    # In alphabetical order, they pack a little smaller.
    other_keys = sorted((key for key in keys_in("game") if key not in menus_keys), key=str.lower)
    english_menu, *menus = ([strings[index] for strings in numbers] for index in range(len(languages)))
    english = _element("early-en", {"scripts": plain_keys + packed_keys, "menu": english_menu})

    plain, packed = "", {}
    shared = {"decoder": decoder, "keys": checksums_of(menus_keys + other_keys)} if menus else {}
    payloads = [pack(f"language-{name}", content.encode()) for name, content in shared.items()]
    for language, menu in zip(languages[1:], menus, strict=True):
        plain += _element(f"early-{language.tag}", {"scripts": _listed(language, plain_keys)})
        packed[language.tag] = {"scripts": _listed(language, packed_keys), "menu": menu}
        # The gzip around it costs a few bytes, and finds any damage before the decoder meets it.
        content = bz2.compress(content_of(language, other_keys).encode())
        payloads.append(pack(f"language-{language.tag}", content))
    early = pack("language-early", _json(packed).encode())
    return Texts(_element("first-paint", first_paint), english, plain, early, payloads)


def checksums_of(keys: list[str]) -> str:
    seen: dict[str, str] = {}
    for key in keys:
        if (other := seen.setdefault(checksum(key), key)) != key:
            raise BuildError(f"the messages {other!r} and {key!r} have one checksum: reword either")
    return "".join(seen)


def content_of(language: Language, keys: list[str]) -> str:
    fields = {name: value for name, value in language._asdict().items() if name != "translations"}
    messages = []
    for key, translation in zip(keys, _listed(language, keys), strict=True):
        text = BETWEEN_FORMS.join(forms(translation))
        for mark, place in place_marks(key).items():
            text = text.replace(place, mark)
        messages.append(text)
    return BETWEEN_MESSAGES.join([*messages, _json(fields)])


def _keys_of(texts: Iterable[tuple[str, ...]], languages: Sequence[Language]) -> list[str]:
    """A key for each text, which is given in every language. One that is no whole message gets a dummy."""
    keys = {
        tuple(str(language.translations.get(key, "")) for language in languages[1:]): key
        for key in keys_in("game")
    }
    return [keys.pop(strings[1:], f"\0{index}") for index, strings in enumerate(texts)]


def _listed(language: Language, keys: list[str]) -> list[str | list[str]]:
    return [language.translations.get(key, "") for key in keys]


def _numbered(trees: Sequence[Any], numbers: dict[tuple[str, ...], int]) -> Any:
    """The trees have one shape. Each set of strings that differ between them is added to `numbers`."""
    match trees[0]:
        case dict() as first:
            return {name: _numbered([tree[name] for tree in trees], numbers) for name in first}
        case list():
            return [_numbered(parts, numbers) for parts in zip(*trees, strict=True)]
        case str() if len(set(trees)) > 1:
            return numbers.setdefault(tuple(trees), len(numbers))
    return trees[0]


def _json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))


def _element(id: str, value: object) -> str:
    """Its end is marked, since a script can see an element that the parser has only begun."""
    content = _json(value).replace("<", "\\u003c")
    return f'<script type="application/json" id="{id}">{content}</script><data hidden id="{id}-end"></data>\n'
