"""A solver's own objects as JSON values."""

from __future__ import annotations

import re
from array import array
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from enum import Enum
from itertools import islice
from numbers import Integral, Real
from typing import Any

_SCALARS = frozenset((str, int, float, bool, type(None)))
_DEEPEST_OBJECT = 2
MOST_KEPT = 100_000
"""Items in an attribute or a global."""
_ANSWERS = re.compile("solution|answer|result|path|moves|board|grid|cells|state")
_PARENTS = (
    *("parent", "parent_node", "parentNode", "prev", "previous", "last_node", "lastNode"),
    *("predecessor", "came_from", "father", "padre", "pai"),
)


class TooLarge(Exception):
    """It is a search's memory, and no answer."""


def plain(value: Any, most: float = float("inf"), lazy: int | None = None) -> Any:
    """It may have `most` items in all. Of a generator, only `lazy` items are taken."""
    return _Converter(most, lazy).convert(value, 0)


def with_ancestors(value: Any) -> Any:
    """The last node of a search stands for all the nodes that lead to it."""
    if type(value) is tuple:
        return tuple(map(with_ancestors, value))
    link = next((it for name in _PARENTS for it in (name, f"_{name}") if hasattr(value, it)), None)
    nodes: dict[int, Any] = {}
    while link and hasattr(value, link) and id(value) not in nodes:
        nodes[id(value)] = value
        value = getattr(value, link)
    return list(nodes.values())[::-1] if link else value


def fields_of(value: Any) -> dict[str, Any]:
    """An object's attributes. A property is code, so it is run only if it may be the answer."""
    names = [*getattr(value, "__dict__", ()), *getattr(value, "__slots__", ())]
    properties = (name for name, it in vars(type(value)).items() if isinstance(it, property))
    names += filter(_ANSWERS.fullmatch, properties)
    fields = {}
    for name in names:
        with suppress(Exception):
            if not name.startswith("__") and not callable(field := getattr(value, name)):
                fields[name] = field
    return fields


def _cells_in(value: Any) -> int:
    """Of text or an array, without copying it."""
    if hasattr(value, "shape") and hasattr(value, "tolist"):
        return int(value.size)
    return len(value) if isinstance(value, (str, bytes, bytearray, array)) else 0


def _has_text(value: Any) -> bool:
    return any("__str__" in vars(owner) for owner in type(value).__mro__[:-1])


class _Converter:
    def __init__(self, most: float, lazy: int | None) -> None:
        self._left = most
        self._lazy = lazy

    def convert(self, value: Any, depth: int) -> Any:
        """`depth` counts the objects that it is inside."""
        if self._left < _cells_in(value):
            raise TooLarge
        if type(value) in _SCALARS:
            return value
        if isinstance(value, Enum):
            return value.name
        if isinstance(value, (bytes, bytearray)):
            return value.decode(errors="replace")
        if hasattr(value, "tolist"):
            return self.convert(value.tolist(), depth)
        if isinstance(value, str):
            return str.__str__(value)
        if isinstance(value, Real):
            return int(value) if isinstance(value, Integral) else float(value)
        if isinstance(value, Mapping):
            self._spend(len(value))
            return {str(key): self.convert(item, depth) for key, item in value.items()}
        if isinstance(value, Iterable):
            items = islice(value, self._lazy) if isinstance(value, Iterator) else value
            return self._items(items, depth)
        return self._object(value, depth)

    def _items(self, items: Iterable[Any], depth: int) -> list[Any]:
        converted = []
        for item in items:  # one by one, since a generator may give one list again and again
            self._spend(1)
            converted.append(item if type(item) in _SCALARS else self.convert(item, depth))
        return converted

    def _object(self, value: Any, depth: int) -> Any:
        fields = fields_of(value)
        if not fields or depth >= _DEEPEST_OBJECT:
            return (
                str(value) if _has_text(value) else None if depth else f"<{type(value).__name__}>"
            )
        kept = {key: it for key, it in fields.items() if key.lstrip("_") not in _PARENTS}
        converted = {key: self._field(it, depth + 1) for key, it in kept.items()}
        if _has_text(value):
            converted["str"] = str(value)
        return converted

    def _field(self, value: Any, depth: int) -> Any:
        with suppress(TooLarge, RecursionError):
            return _Converter(MOST_KEPT, 0).convert(value, depth)
        return None

    def _spend(self, items: int) -> None:
        self._left -= items
        if self._left < 0:
            raise TooLarge
