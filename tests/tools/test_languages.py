"""The catalogs' tools, on files of their own; and what the real catalogs must hold."""

import ast
import re
from collections import Counter

import pytest

from blockdrop.text import _, catalog, ngettext
from blockdrop.workshop.tutorial import STEPS, solution
from tests.support.languages import TAGS, language
from tests.support.pseudo_language import disguised, write_pseudo_catalog
from tools.languages.catalogs import compile_one, own_name
from tools.languages.faults import faults
from tools.languages.files import read, update
from tools.paths import ROOT
from tools.steps import BuildError

LEVEL = f'msgid "Level {{level}}"\nmsgstr "{disguised("Level {level}")}"'
ROWS = f'msgstr[2] "{disguised("{count} rows")}"'

pytestmark = pytest.mark.usefixtures("back_to_english")


@pytest.fixture
def polish(tmp_path):
    """Whole, until it is edited."""
    file = tmp_path / "pl.po"
    write_pseudo_catalog(file, disguised)

    def edited(old="", new=""):
        text = file.read_text("utf-8")
        assert old in text
        file.write_text(text.replace(old, new, 1), "utf-8")
        return file

    return edited


def without_comments(source):
    functions = ast.parse(source).body
    return [ast.dump(line) for function in functions for line in function.body[1:]]


def level(translation):
    return f'msgid "Level {{level}}"\nmsgstr "{translation}"'


@pytest.mark.parametrize(
    ("old", "new", "fault"),
    [
        (LEVEL, "", "missing"),
        (LEVEL, level(""), "missing"),
        (LEVEL, f"#, fuzzy\n{LEVEL}", "stale"),
        ('msgid_plural "{count} rows"', 'msgid_plural "{count} lines"', "stale"),
        (LEVEL, f'{LEVEL}\n\nmsgid "Gone"\nmsgstr "Nie ma"', "stale"),
        (LEVEL, f'{LEVEL}\n\n#~ msgid "Gone"\n#~ msgstr "Nie ma"', "stale"),
        (LEVEL, level("Poziom"), "places"),
        (LEVEL, level("Poziom {poziom}"), "places"),
        (LEVEL, level("Poziom {level:d}"), "places"),
        (LEVEL, level("Poziom {level"), "places"),
        (LEVEL, level("*Poziom {level}"), "asterisks"),
        (ROWS, 'msgstr[2] "wiersze"', "places"),
    ],
)
def test_each_kind_of_fault_is_found(polish, old, new, fault):
    (found,) = faults(read(polish(old, new)))
    assert fault in found


def test_the_build_lets_a_missing_text_show_in_english_but_refuses_a_wrong_place(polish):
    catalog.use(compile_one(polish(LEVEL, level(""))))
    assert (str(_("Level {level}", level=2)), str(_("Play"))) == ("Level 2", disguised("Play"))
    with pytest.raises(BuildError, match=r"pl\.po: .*poziom"):
        compile_one(polish(level(""), level("{poziom}")))


def test_a_new_language_takes_its_plurals_from_its_name(polish):
    same = disguised("{count} rows")
    forms = "".join(f'msgstr[{form}] "{same}"\n' for form in range(3))
    own = "".join(
        f'msgstr[{form}] "{{count}} {word}"\n' for form, word in enumerate(["wiersz", "wiersze", "wierszy"])
    )
    catalog.use(compile_one(polish(forms, own)))
    words = [
        str(ngettext("{count} row", "{count} rows", count)).split()[-1] for count in (1, 3, 12, 101, 1022)
    ]
    assert words == ["wiersz", "wiersze", "wierszy", "wierszy", "wiersze"]


def test_an_update_keeps_what_is_translated_and_then_changes_nothing(polish, tmp_path):
    file = polish(LEVEL, "")
    update(file)
    (fault,) = faults(read(file))
    assert "'Level {level}'" in fault
    once = file.read_bytes()
    update(file)
    assert file.read_bytes() == once
    update(tmp_path / "it.po")
    assert compile_one(tmp_path / "it.po").translations == {}


@pytest.mark.parametrize(("tag", "first_weekday"), [("zh-Hans", 0), ("zh-Hant", 6), ("pt-PT", 6), ("it", 0)])
def test_the_week_is_that_of_the_language_s_likeliest_country(tmp_path, tag, first_weekday):
    (tmp_path / f"{tag}.po").touch()
    assert compile_one(tmp_path / f"{tag}.po").first_weekday == first_weekday


def test_a_file_that_notepad_saved_reads_the_same(polish):
    file = polish()
    clean = compile_one(file)
    file.write_bytes(b"\xef\xbb\xbf" + file.read_bytes().replace(b"\n", b"\r\n"))
    assert compile_one(file) == clean


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [("polish.po", b"", "language's tag"), ("pl.po", b"\xff\xfe", "UTF-8"), ("pl.po", b"hello", ".po file")],
)
def test_a_bad_file_is_refused_by_name(tmp_path, name, content, cause):
    (tmp_path / name).write_bytes(content)
    with pytest.raises(BuildError, match=f"{name}.*{cause}"):
        compile_one(tmp_path / name)


@pytest.mark.parametrize("tag", TAGS)
def test_the_workshop_s_code_differs_only_in_its_comments(tag):
    english = solution(len(STEPS))
    catalog.use(language(tag))
    translated = solution(len(STEPS))
    assert translated != english
    assert without_comments(translated) == without_comments(english)
    assert STEPS[0].made_in(english) == english


def test_no_catalog_has_the_sentences_of_others():
    texts = Counter(str(each) for tag in TAGS for each in set(map(str, language(tag).translations.values())))
    assert [
        text for text, count in texts.items() if count > 2 and text.count(" ") > 3 and "{" not in text
    ] == []


@pytest.mark.parametrize("tag", TAGS)
def test_the_glossary_s_terms_are_those_of_the_catalog(tag):
    manual = (ROOT / "docs/languages.md").read_text("utf-8")
    (row,) = re.findall(rf"^\| {re.escape(own_name(tag))} \|(.*)\|$", manual, re.MULTILINE)
    keys = ["T-spin", "Hold", "Back-to-back", "Finesse", "Garbage taken", "Perfect clear"]
    for term, key in zip(row.split("|"), keys, strict=True):
        assert term.strip().lower() in language(tag).translations[key].lower()
