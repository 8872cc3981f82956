"""Reading JSON that comes from outside.

CPython answers very deep nesting with a RecursionError. In the page, the browser's own stack runs out
first, and that ends Python for good.
"""

import json
import re
from itertools import accumulate
from typing import Any

_DEEPEST = 500
_ALL_BUT_BRACKETS = r'"(?:[^"\\]++|\\.)*+"?|[^][{}"]++'


def read_json(data: str | bytes | bytearray) -> Any:
    """Raises ValueError for what is not JSON, or is nested deeper than anything of ours."""
    text = data if isinstance(data, str) else data.decode()
    if text.count("[") + text.count("{") > _DEEPEST:
        steps = [1 if each in "[{" else -1 for each in re.sub(_ALL_BUT_BRACKETS, "", text)]
        if max(accumulate(steps), default=0) > _DEEPEST:
            raise ValueError("JSON that is nested too deep")
    return json.loads(text)
