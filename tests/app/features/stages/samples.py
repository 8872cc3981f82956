from blockdrop.stages.packs import Pack, file_of
from tests.support.stages import A_GEM, ONE_DROP

LONG_WORDS = ONE_DROP.setting("name", "W" * 30).setting("words", "Drop the piece. " * 6 + "Go.")
FILES = [file_of(Pack("W" * 30, (LONG_WORDS, A_GEM)))]
