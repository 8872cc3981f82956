"""The base of the engine's named tuples in the page, where this is `_pyodide/named_tuples.py`.

For each class, `typing.NamedTuple` evaluates the annotations and compiles a constructor, which is slow at
start-up. Here bytecode.py has written the constructor already, and the fields are read from it.
"""

from _collections import _tuplegetter  # type: ignore[import-not-found]
from collections.abc import Iterable
from typing import Any, Self


class NamedTuple(tuple[Any, ...]):
    __slots__ = ()
    _fields: tuple[str, ...]
    _field_defaults: dict[str, Any]

    def __init_subclass__(cls) -> None:
        if cls.__base__ is NamedTuple:
            new: Any = cls.__new__
            fields, defaults = new.__code__.co_varnames[1:], new.__defaults__ or ()
            cls._fields = cls.__match_args__ = fields  # type: ignore[attr-defined, misc]
            cls._field_defaults = dict(zip(fields[len(fields) - len(defaults) :], defaults, strict=True))
            for index, name in enumerate(fields):
                setattr(cls, name, _tuplegetter(index, None))

    @classmethod
    def _make(cls, values: Iterable[Any]) -> Self:
        made = tuple.__new__(cls, values)
        if len(made) != len(cls._fields):
            raise TypeError(f"Expected {len(cls._fields)} arguments, got {len(made)}")
        return made

    def _replace(self, /, **changes: Any) -> Self:
        made = self._make(map(changes.pop, self._fields, self))
        if changes:
            raise TypeError(f"Got unexpected field names: {list(changes)!r}")
        return made

    __replace__ = _replace

    def _asdict(self) -> dict[str, Any]:
        return dict(zip(self._fields, self, strict=True))

    def __getnewargs__(self) -> tuple[Any, ...]:
        return tuple(self)

    def __repr__(self) -> str:
        fields = ", ".join(f"{name}={value!r}" for name, value in self._asdict().items())
        return f"{type(self).__name__}({fields})"
