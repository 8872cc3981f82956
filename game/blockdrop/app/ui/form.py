"""The controls on show, and how a field among them commits.

What is typed is a draft until the field is left, however that happens. Then it is taken, or else refused with
the reason beside it. Words that are refused stay, to be put right; a number goes back to the value in force.
"""

from collections.abc import Iterable
from typing import Any, NamedTuple

from blockdrop.app.ui.nodes import Handler, Node, el, flatten
from blockdrop.base.errors import PlayerError
from blockdrop.text import Text


class _Refusal(NamedTuple):
    reason: Text
    typed: str


class Form:
    def __init__(self) -> None:
        self.handlers: dict[str, Handler] = {}
        self._draft: tuple[str, str] | None = None  # the field's name, and its text
        self._refusals: dict[str, _Refusal] = {}
        self._refused_at: dict[str, str] = {}  # the value in force; a refusal goes when that changes

    def type(self, name: str, text: str) -> None:
        if self._draft and self._draft[0] != name:
            self.commit()
        self._draft = (name, text) if name in self.handlers else None

    def is_typing_in(self, name: str) -> bool:
        return self._draft is not None and self._draft[0] == name

    def commit(self) -> bool:
        """Returns whether there was a draft."""
        if self._draft is None:
            return False
        (name, text), self._draft = self._draft, None
        self._forget_refusal(name)
        try:
            if handler := self.handlers.get(name):
                handler(text)
        except PlayerError as error:
            self._refusals[name] = _Refusal(error.text, text)
        return True

    def close(self) -> list[Text]:
        """The screen is going. Returns the refusals that it takes with it."""
        self.commit()
        reasons = [each.reason for each in self._refusals.values()]
        self._refusals, self._refused_at = {}, {}
        return reasons

    def describe(self, nodes: Iterable[Node]) -> list[Any]:
        return flatten(map(self._with_reasons, nodes) if self._refusals else nodes, self.handlers)

    def _forget_refusal(self, name: str) -> None:
        self._refusals.pop(name, None)
        self._refused_at.pop(name, None)

    def _with_reasons(self, node: Node) -> Node:
        """The node, with the reason for each refusal straight after its field."""
        children: list[Node | str] = []
        for child in node.children:
            if isinstance(child, Node) and (reason := self._reason_for(child)):
                described = child.attributes | {"aria-describedby": reason.attributes["id"]}
                if "inputmode" not in described:
                    described["value"] = self._refusals[described["id"]].typed
                children += [child._replace(attributes=described), reason]
            else:
                children.append(self._with_reasons(child) if isinstance(child, Node) else child)
        return node._replace(children=tuple(children))

    def _reason_for(self, field: Node) -> Node | None:
        name, value = field.attributes.get("id", ""), field.attributes.get("value", "")
        if name in self._refusals and self._refused_at.setdefault(name, value) != value:
            self._forget_refusal(name)
        if name not in self._refusals:
            return None
        return el("p.note.bad.refusal", self._refusals[name].reason, id=f"{name}-refusal", role="alert")
