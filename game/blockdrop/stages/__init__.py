"""Packs of stages: the journey, the lessons, the day's twists, and those that players make."""

from blockdrop.replay.envelope import PACK

FILE_ENDING = ".toml"


def is_a_packs_file(text: str, file_name: str) -> bool:
    """This is asked of every file that is opened, so it loads nothing that reads one."""
    is_named_so = file_name.lower().endswith((FILE_ENDING, f"{FILE_ENDING}.txt"))
    return is_named_so or "[[stage]]" in text[: PACK.most_bytes]
