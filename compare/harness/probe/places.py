"""Where in a reply an answer may be: `printed`, or a path into a value, such as `returned.0`."""

import re
from collections.abc import Iterator, Mapping
from typing import Any

from compare.harness.adapters.adapt import pick
from compare.harness.probe.outline import shape_of
from compare.harness.results.attempt import Reply

_ANSWER_NAMES = re.compile("sol|answer|result|path|moves|action|route|plan|node$", re.IGNORECASE)
_LONGEST_RECORD = 8
_MOST_FIELDS = 40


def value_at(reply: Reply, place: str) -> Any:
    """A program's answer is in what it printed, unless it wrote the file that is asked for."""
    values = reply.values
    if place.startswith("file:") and place[5:] in values.get("file", {}):
        return values["file"][place[5:]]
    if place == "printed" or place.startswith("file:"):
        return values["returned"] if "is_output" in values else reply.printed
    root, *steps = place.split(".")
    return pick(values.get(root), *(int(it) if it.isdecimal() else it for it in steps))


def returned_places(reply: Reply) -> Iterator[str]:
    if "returned" in reply.values:
        value = reply.values["returned"]
        yield from _within("returned", value, 2, reply.values.get("is_tuple", False))


def other_places(reply: Reply, in_place: bool, unchanged: Mapping[str, Any]) -> Iterator[str]:
    """Unless an answer looks like its instance, only a variable's name can mark it as one."""
    yield from (f"file:{name}" for name in reply.values.get("file", ()))
    if not in_place:
        yield "printed"
    if in_place and isinstance(reply.values.get("argument"), list | dict):
        yield "argument"
    for root in ("object", "global"):
        variables = reply.values.get(root) or {}
        names = [it for it in variables if root == "object" or variables[it] != unchanged.get(it)]
        named = [name for name in names if _ANSWER_NAMES.search(name)]
        for name in dict.fromkeys(named + names if in_place else named):
            yield from _within(f"{root}.{name}", variables[name], 1)
    yield "printed"


def numbers_in(replies: list[Reply]) -> list[str]:
    """The places in what it returns that hold a number every time, other than in lists of them."""
    found = [
        it
        for it in returned_places(replies[0])
        if "*" not in it and not re.search(r"\..*\.[0-9]+$", it)
    ]
    return [it for it in found if all(type(value_at(each, it)) in (int, float) for each in replies)]


def _within(place: str, value: Any, depth: int, is_tuple: bool = False) -> Iterator[str]:
    """The fields of a record, one field of each of many records, and then the value whole."""
    for key, field in _fields(value, is_tuple) if depth else ():
        yield from _within(f"{place}.{key}", field, depth - 1)
    if depth and isinstance(value, list) and value and _is_mixed(value[-1]):
        for key, field in _fields(value[-1]):
            yield from _within(f"{place}.*.{key}", field, depth - 1)
    yield place


def _is_mixed(value: Any) -> bool:
    """A list whose items are all alike is a row, a board or a path."""
    if not isinstance(value, list):
        return True
    return len({(shape_of(it), len(it) if isinstance(it, list) else 0) for it in value}) > 1


def _fields(value: Any, is_tuple: bool = False) -> list[tuple[Any, Any]]:
    if isinstance(value, dict) and len(value) <= _MOST_FIELDS:
        return sorted(value.items(), key=lambda field: not _ANSWER_NAMES.search(field[0]))
    is_short = isinstance(value, list) and 1 < len(value) <= _LONGEST_RECORD
    is_figures = is_short and is_tuple and shape_of(value) == (1, "number")
    return list(enumerate(value)) if is_figures or (is_short and _is_mixed(value)) else []
