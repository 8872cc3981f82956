"""What the page holds of a language is what its catalog says."""

import bz2
import json

import pytest

from blockdrop.app.page.language import BETWEEN_MESSAGES, read_language
from tests.support.languages import TAGS, language
from tools.languages.messages import keys_in
from tools.page import texts
from tools.page.payloads import Payload


@pytest.mark.parametrize("tag", TAGS)
def test_python_reads_every_message_back_though_the_first_menu_holds_some(monkeypatch, tag):
    contents = {}

    def keep(name, content):
        contents[name] = content
        return Payload(name, [])

    monkeypatch.setattr(texts, "pack", keep)
    given = language(tag)
    play = given.translations["Play"]
    texts.texts_of([language("en"), given], [["Play: 3", "Play"], [f"{play}: 3", play]], "")

    menu = json.loads(contents["language-early"])[tag]["menu"]
    rest = bz2.decompress(contents[f"language-{tag}"]).decode()
    read = read_language(contents["language-keys"].decode(), BETWEEN_MESSAGES.join([*menu, rest]))
    assert read._replace(translations={}) == given._replace(translations={})
    for key in keys_in("game"):
        assert read.translations.get(key) == given.translations.get(key)
    assert read.translations.get("No such message") is None
