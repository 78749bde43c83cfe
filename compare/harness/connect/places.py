"""Where in a reply an answer may be: `printed`, or a path into a value, such as `returned.0`."""

import re
from collections.abc import Iterator
from typing import Any

from compare.harness.results.attempt import Reply

MISSING = object()
_ANSWER_NAMES = re.compile("sol|answer|result|path|moves|action|route|plan", re.IGNORECASE)
LONGEST_RECORD = 4
_MOST_FIELDS = 40


def value_at(reply: Reply, place: str) -> Any:
    return reply.printed if place == "printed" else _follow(reply.values, place.split("."))


def _follow(value: Any, steps: list[str]) -> Any:
    if not steps:
        return value
    step, *rest = steps
    if isinstance(value, dict) and step in value:
        return _follow(value[step], rest)
    if isinstance(value, list) and step == "*":
        items = (_follow(item, rest) for item in value)
        return [item for item in items if item is not None and item is not MISSING]
    if isinstance(value, list) and step.isdecimal() and int(step) < len(value):
        return _follow(value[int(step)], rest)
    return MISSING


def returned_places(reply: Reply) -> Iterator[str]:
    if "returned" in reply.values:
        yield from _within("returned", reply.values["returned"], 2)


def other_places(reply: Reply, in_place: bool) -> Iterator[str]:
    """Unless an answer looks like its instance, only a variable's name can mark it as one."""
    if not in_place:
        yield "printed"
    if in_place and isinstance(reply.values.get("argument"), list | dict):
        yield "argument"
    for root in ("object", "global"):
        variables = reply.values.get(root)
        names = list(variables) if isinstance(variables, dict) else []
        named = [name for name in names if _ANSWER_NAMES.search(name)]
        for name in dict.fromkeys(named + names if in_place else named):
            yield from _within(f"{root}.{name}", value_at(reply, f"{root}.{name}"), 1)
    yield "printed"


def _within(place: str, value: Any, depth: int) -> Iterator[str]:
    """The value whole, then the fields of a record, and then one field of each of many records."""
    yield place
    if not depth:
        return
    for key, field in _fields(value):
        yield from _within(f"{place}.{key}", field, depth - 1)
    if isinstance(value, list) and value:
        for key, field in _fields(value[-1]):
            yield from _within(f"{place}.*.{key}", field, depth - 1)


def _fields(value: Any) -> list[tuple[Any, Any]]:
    """A short list is a record, unless it is a row or a list of rows."""
    if isinstance(value, dict) and len(value) <= _MOST_FIELDS:
        return sorted(value.items(), key=lambda field: not _ANSWER_NAMES.search(field[0]))
    if isinstance(value, list) and 1 < len(value) <= LONGEST_RECORD:
        return list(enumerate(value))
    return []
