"""The game's own languages, compiled, and a visit whose page holds them."""

import functools

from blockdrop.text import catalog
from tests.support.workers import VisitWithWorkers
from tools.languages.catalogs import compile_one, own_name
from tools.languages.files import catalog_files
from tools.page.texts import checksums_of, content_of
from tools.paths import LOCALES

TAGS = [file.stem for file in catalog_files(LOCALES)]


@functools.cache
def language(tag):
    return catalog.ENGLISH if tag == "en" else compile_one(LOCALES / f"{tag}.po")


def as_in_the_page(language):
    keys = list(language.translations)
    return checksums_of(keys), content_of(language, keys)


class VisitInLanguages(VisitWithWorkers):
    """The language is global, so a test that makes one uses the fixture `back_to_english`."""

    def __init__(self, *arguments, browsers="en", **facts):
        self._browsers = browsers
        catalog.use(language(browsers))
        names = {tag: own_name(tag) for tag in ["en", *TAGS]}
        super().__init__(*arguments, languages=names, **facts)

    def send(self, kind, *arguments):
        used = super().send(kind, *arguments)
        wanted = language(self.kept["language"] if self.kept["language"] in ["en", *TAGS] else self._browsers)
        if wanted.tag != catalog.in_use.tag:
            super().send("language", *as_in_the_page(wanted))
        return used
