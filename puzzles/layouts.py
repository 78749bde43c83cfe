"""The marks that a source names for an empty cell, and the values that solvers give, as text."""

import re
from collections.abc import Iterable
from typing import Any

_AS_TEXT, _AMONG_NUMBERS = " as text", " among numbers"
_FOR_PRINTING = re.compile(
    r"'.?'(?=\.join| *[*+<])|(?:\b(?:end|sep) *=|(?:split|join|print\w*|log)\(|\+=?|<<) *'.?'"
)
_COMPARING = r"(?:[=!]= *|(?:index|find|indexOf|equals)\()"


def quoted_in(source: str, marks: Iterable[str]) -> list[str]:
    """Those of the marks that source code has as strings."""
    return [mark for mark in marks if f"'{mark}'" in source or f'"{mark}"' in source]


def marks_in(source: str, candidates: Iterable[str]) -> list[str]:
    """The marks for an empty cell, other than 0, that source code gives reason to try."""
    source = _FOR_PRINTING.sub("", re.sub(r"\bnull\b", "None", source).replace('"', "'"))
    quoted = quoted_in(source, candidates)
    quoted.sort(key=lambda it: not re.search(rf"{_COMPARING}'{re.escape(it)}'", source))
    tested = [it for it in ("-1", "None") if re.search(rf"(?:=|is|not|,|index\() *{it}\b", source)]
    zero = ["0" + _AS_TEXT] * bool(quoted_in(source, "0"))
    return [*quoted, *zero, *tested, *(mark + _AMONG_NUMBERS for mark in quoted)]


def typed_marks_in(source: str, candidates: Iterable[str]) -> list[str]:
    """Those of its marks that a user could type."""
    return [it for it in marks_in(source, candidates) if it not in ("", "None") and " " not in it]


def as_text(value: Any) -> str:
    """A JSON value that a function gave, laid out as a program would print it."""
    if isinstance(value, dict):
        return _dict_as_text(value)
    if not isinstance(value, list):
        return str(value)
    if not any(isinstance(item, list | dict | str) for item in value):
        return _as_row(value)
    rows = [_as_row(item) if isinstance(item, list) else as_text(item) for item in value]
    if len(rows) > 1 and all(isinstance(item, str) and len(item) < 2 for item in value):
        return _as_row(value)
    return ("\n\n" if any("\n" in row for row in rows) else "\n").join(rows)


def _as_row(items: list[Any]) -> str:
    cells = [item[0] if isinstance(item, list) and len(item) == 1 else item for item in items]
    if any(isinstance(cell, list | dict) for cell in cells):
        return "\n".join(_as_row(it) if isinstance(it, list) else as_text(it) for it in items)
    return " ".join("." if cell in (None, "", " ") else str(cell) for cell in cells)


def _dict_as_text(entries: dict[str, Any]) -> str:
    """Keys such as A1 or (0, 1) name the cells of a grid. Others are labels."""
    if entries and all(re.fullmatch(r"[A-Za-z]?[\d(), ]+", key) for key in entries):
        order = sorted(entries, key=lambda key: re.sub(r"\d+", lambda it: it[0].zfill(4), key))
        return _as_row([entries[key] for key in order])
    return "\n".join(f"{key}: {as_text(item)}" for key, item in entries.items())
