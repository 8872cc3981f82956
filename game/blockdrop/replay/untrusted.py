"""Reading JSON that comes from outside.

CPython answers very deep nesting with a RecursionError. In the page, the browser's own stack runs out
first, and that ends Python for good.
"""

import json
import re
from itertools import accumulate
from typing import Any

from blockdrop.base.jobs import Job, finish

_DEEPEST = 500
_SLICE = 50_000  # characters


def read_json(data: str | bytes | bytearray) -> Any:
    """Raises ValueError for what is not JSON, or is nested deeper than anything of ours."""
    text = data if isinstance(data, str) else data.decode()
    if text.count("[") + text.count("{") > _DEEPEST:
        finish(checking_depth(text))
    return json.loads(text)


def checking_depth(text: str) -> Job[None]:
    """Raises ValueError if it is nested too deep."""
    text = text.replace("\\\\", "").replace(
        '\\"', ""
    )  # each quotation mark that is left opens or closes a string
    depth = in_string = 0
    for start in range(0, len(text), _SLICE):
        parts = text[start : start + _SLICE].split('"')
        brackets = re.sub(r"[^][{}]+", "", "".join(parts[in_string::2]))
        depths = [*accumulate([1 if each in "[{" else -1 for each in brackets], initial=depth)]
        if max(depths) > _DEEPEST:
            raise ValueError("JSON that is nested too deep")
        depth, in_string = depths[-1], (in_string + len(parts) - 1) % 2
        yield start / len(text)
