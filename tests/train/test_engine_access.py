"""Training changes a game only through the engine's methods."""

import ast
from pathlib import Path

from blockdrop import train


def assignments_into_an_engine(source):
    return [
        ast.unparse(node)
        for node in ast.walk(ast.parse(source))
        if isinstance(node, ast.Attribute)
        and not isinstance(node.ctx, ast.Load)
        and "engine" in ast.unparse(node.value).split(".")
    ]


def test_no_attribute_of_an_engine_is_assigned():
    planted = "self.engine = 1; a, engine.hold = 2, 3; self.engine.playfield.score += 4"
    assert set(assignments_into_an_engine(planted)) == {"engine.hold", "self.engine.playfield.score"}
    for file in Path(train.__file__).parent.rglob("*.py"):
        assert assignments_into_an_engine(file.read_text("utf-8")) == [], file.name
