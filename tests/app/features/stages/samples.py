from blockdrop.modes.stage import Stage
from blockdrop.stages.packs import Pack, file_of
from tests.support.stages import ONE_DROP

LONG_WORDS = "Drop the piece. " * 6 + "Go."
_FIELDS = {"name": "W" * 30, "words": LONG_WORDS, "seconds": 600, "stars": "pieces"}
LONG_PACK = file_of(Pack("W" * 30, (Stage(**ONE_DROP.changes | _FIELDS, two_stars=2, three_stars=1),)))
FILES = [LONG_PACK]
