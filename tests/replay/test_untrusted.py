import json

import pytest

from blockdrop.replay.untrusted import read_json


@pytest.mark.parametrize(
    "text", ["[" * 501 + "]" * 501, '{"a":' * 501 + "1" + "}" * 501, '["]]]",' * 501 + "1" + "]" * 501]
)
def test_deep_nesting_is_refused_before_it_is_parsed(text):
    assert json.loads(text)
    with pytest.raises(ValueError, match="too deep"):
        read_json(text)


@pytest.mark.parametrize(
    "value", [[[1, 2]] * 2000, ["[" * 2000], ['\\"' + "{" * 2000, "é"], {"[[[": [[]] * 600}]
)
def test_many_brackets_that_are_shallow_or_in_a_text_are_read(value):
    assert read_json(json.dumps(value)) == read_json(json.dumps(value, ensure_ascii=False).encode()) == value
