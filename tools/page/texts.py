"""How the page holds its languages. web/js/ui/text.js and web/js/boot/languages.js read them.

A language is in two parts. Its *early* texts are plain JSON, since the first menu and a failed start can't
wait for anything to be unpacked. The rest is a payload for Python. Neither repeats the English, as gettext's
.mo files would for each language: translations are lists, in the order of one list of keys' checksums.
"""

import json
from collections.abc import Sequence
from typing import Any, NamedTuple

from blockdrop.app.page.language import BETWEEN_FORMS, BETWEEN_MESSAGES, checksum
from blockdrop.text.catalog import Language
from tools.languages.messages import PAGE_SCRIPTS, forms, keys_in
from tools.page.payloads import Payload, pack
from tools.steps import BuildError


class Texts(NamedTuple):
    first_paint: str  # with a number in place of each string that depends on the language
    early: list[str]  # an element for each language
    payloads: list[Payload]


def texts_of(languages: Sequence[Language], first_paints: Sequence[Any]) -> Texts:
    """English is the first of each."""
    numbers: dict[tuple[str, ...], int] = {}
    first_paint = _numbered(first_paints, numbers)
    scripts_keys, pythons_keys = keys_in(PAGE_SCRIPTS), keys_in("game")
    early = []
    for index, language in enumerate(languages):
        scripts = _listed(language, scripts_keys) if index else scripts_keys
        menu = [strings[index] for strings in numbers]
        early.append(_element(f"early-{language.tag}", {"scripts": scripts, "menu": menu}))
    contents = {"keys": checksums_of(pythons_keys)} if languages[1:] else {}
    contents |= {language.tag: content_of(language, pythons_keys) for language in languages[1:]}
    payloads = [pack(f"language-{name}", content.encode()) for name, content in contents.items()]
    return Texts(_element("first-paint", first_paint), early, payloads)


def checksums_of(keys: list[str]) -> str:
    seen: dict[str, str] = {}
    for key in keys:
        if (other := seen.setdefault(checksum(key), key)) != key:
            raise BuildError(f"the messages {other!r} and {key!r} have one checksum: reword either")
    return "".join(seen)


def content_of(language: Language, keys: list[str]) -> str:
    fields = {name: value for name, value in language._asdict().items() if name != "translations"}
    messages = (BETWEEN_FORMS.join(forms(each)) for each in _listed(language, keys))
    return BETWEEN_MESSAGES.join([_json(fields), *messages])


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
