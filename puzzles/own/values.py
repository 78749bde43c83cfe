"""Instances and answers, which are JSON values. They are kept as one line of JSON each."""

import json
import re
from collections.abc import Callable, Iterator
from math import isfinite
from typing import Any

from puzzles.errors import InputError
from puzzles.source import Source

_WIDTH = 76
_BETWEEN_VALUES = re.compile(r"(?:\s+|#.*|---)*")


class NotJson(Exception):
    """Says which part of a value JSON cannot hold."""


def refuse(value: object) -> Any:
    raise NotJson(f"{value!r:.40} is of type {type(value).__name__}")


def plain(value: Any, other: Callable[[Any], Any] = refuse) -> Any:
    """The value as JSON gives it back, with `other` of each part that is no JSON.

    Tuples and NumPy's arrays and numbers lose nothing on the way. A key that is no string would.
    """
    if isinstance(value, float) and not isfinite(value):
        raise NotJson(f"{value} is no finite number")
    if value is None or isinstance(value, str | int | float):
        return value
    if isinstance(value, list | tuple):
        return [plain(item, other) for item in value]
    if isinstance(value, dict):
        for key in value:
            if not isinstance(key, str):
                raise NotJson(f"the key {key!r:.40} is not a string")
        return {key: plain(item, other) for key, item in value.items()}
    return plain(value.tolist(), other) if hasattr(value, "tolist") else other(value)


def dump(value: Any) -> str:
    return json.dumps(value, ensure_ascii=False)


def identity(value: Any) -> str:
    """The same for values that Python calls equal, such as 1, 1.0 and True."""

    def normal(part: Any) -> Any:
        if isinstance(part, dict):
            return {key: normal(part[key]) for key in sorted(part)}
        if isinstance(part, list):
            return list(map(normal, part))
        return int(part) if isinstance(part, bool | float) and part % 1 == 0 else part

    return dump(normal(value))


def _no_constant(name: str) -> None:
    raise ValueError(f"{name} is no finite number")


_DECODER = json.JSONDecoder(parse_constant=_no_constant)


def load(text: str) -> Any:
    """Raises NotJson."""
    try:
        return _DECODER.decode(text)
    except (ValueError, RecursionError) as error:
        raise NotJson(str(error)) from None


def values_in(source: Source) -> Iterator[tuple[str, Any]]:
    """Each value with its place. A value may take one line or several."""
    text = source.text()
    line, counted, at = 1, 0, _skip(text, 0)
    if at == len(text):
        raise InputError("there is no instance in it", source.name)
    while at < len(text):
        line, counted = line + text.count("\n", counted, at), at
        try:
            value, at = _DECODER.raw_decode(text, at)
        except json.JSONDecodeError as error:
            cause = f"this is not JSON: {error.msg}, in column {error.colno}"
            raise InputError(cause, source.place(error.lineno)) from None
        except (ValueError, RecursionError) as error:
            raise InputError(f"this is not JSON: {error}", source.place(line)) from None
        if not _ends_line(text, at):
            cause = "this is not one JSON value: more follows it on the line"
            raise InputError(cause, source.place(line + text.count("\n", counted, at)))
        yield source.place(line), value
        at = _skip(text, at)


def _skip(text: str, at: int) -> int:
    gap = _BETWEEN_VALUES.match(text, at)
    return gap.end() if gap else at


def _ends_line(text: str, at: int) -> bool:
    """Or `1 2 3`, typed for a list, would be three instances."""
    following = _skip(text, at)
    return following == len(text) or "\n" in text[at:following]


def leaves(value: Any) -> Iterator[Any]:
    if isinstance(value, list | dict):
        for item in value.values() if isinstance(value, dict) else value:
            yield from leaves(item)
    else:
        yield value


def _is_short(item: Any) -> bool:
    return isinstance(item, list) and len(item) <= 3 and list(leaves(item)) == item


def picture(value: Any, margin: str = "") -> str:
    """On one line if it fits, and otherwise a line for each part."""
    text, inner = dump(value), margin + "  "
    if len(margin + text) <= _WIDTH:
        return text
    if isinstance(value, dict):
        parts = [f"{inner}{dump(key)}: {picture(item, inner)}" for key, item in value.items()]
    elif isinstance(value, list) and any(isinstance(item, list | dict) for item in value):
        parts = [inner + picture(item, inner) for item in value]
        widest = max(map(len, parts)) - len(inner) + len(", ")
        if all(_is_short(item) for item in value):  # points or edges, and not the rows of a grid
            each = (_WIDTH - len(inner)) // widest or 1
            groups = (value[at : at + each] for at in range(0, len(value), each))
            parts = [inner + dump(group)[1:-1] for group in groups]
    else:
        return text
    return f"{text[0]}\n" + ",\n".join(parts) + f"\n{margin}{text[-1]}"
