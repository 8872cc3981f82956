"""Languages that are made from the English by a rule: one with no English letter, and one that runs long."""

import functools
import re
from string import ascii_letters

from babel import Locale
from babel.messages.catalog import Catalog

from blockdrop.text.catalog import Language
from tools.languages.files import write
from tools.languages.messages import forms, messages_of, template

_CIRCLED = str.maketrans(ascii_letters, "".join(map(chr, [*range(0x24D0, 0x24EA), *range(0x24B6, 0x24D0)])))
_ACCENTED = str.maketrans("aeioucn", "äéïöüçñ")


def _but_for_places(pattern, change, message):
    return re.sub(
        rf"\{{\w+\}}|{pattern}", lambda found: found[0] if found[0][0] == "{" else change(found[0]), message
    )


def disguised(message):
    return _but_for_places("[A-Za-z]", lambda letter: letter.translate(_CIRCLED), message)


def lengthened(message):
    """Every word is half as long again, as a long translation of a short text is."""
    return _but_for_places(
        "[A-Za-z]+", lambda word: word + word[: len(word) // 2].lower().translate(_ACCENTED), message
    )


@functools.cache
def pseudo_language():
    translations = {key: disguised(forms(each.id)[-1]) for key, each in messages_of(template()).items()}
    return Language("xx", translations)


def write_pseudo_catalog(file, change):
    """As a translator would fill it in. It is named after a real language, for its figures and plurals."""
    catalog = Catalog(Locale.parse(file.stem, sep="-"))
    for each in messages_of(template()).values():
        text = change(forms(each.id)[-1])
        catalog.add(
            each.id, (text,) * catalog.num_plurals if each.pluralizable else text, context=each.context
        )
    write(file, catalog)


def english_in(text):
    """A lone letter is a piece, a key or a grade, and LB and the like are printed on a pad.

    A server's name is the same in every language.
    """
    text = re.sub(r"\b[a-z]+(\.[a-z]+)+\b", "", text)
    return re.findall(r"[A-Za-z]*[a-z][A-Za-z]+|[A-Z][a-z]", text)
