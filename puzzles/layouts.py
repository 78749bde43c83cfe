"""Grids as the values and text that solvers take, and the values that they give back as text."""

import re
from collections.abc import Callable, Iterable, Sequence
from itertools import chain
from string import ascii_uppercase
from typing import Any, NamedTuple

from puzzles.customs import Form

Rows = list[list[Any]]


class Layout(NamedTuple):
    words: str
    of: Callable[[Rows], Any]


def _joined(between_cells: str, between_rows: str) -> Callable[[Rows], str]:
    return lambda rows: between_rows.join(between_cells.join(map(str, row)) for row in rows)


def _by_square(rows: Rows) -> dict[str, Any]:
    named = zip(ascii_uppercase, rows, strict=False)
    return {f"{name}{at}": cell for name, row in named for at, cell in enumerate(row, 1)}


LAYOUTS = {
    "lists": Layout("a list of lists", lambda rows: rows),
    "tuples": Layout("a tuple of tuples", lambda rows: tuple(map(tuple, rows))),
    "list": Layout("a flat list", lambda rows: list(chain(*rows))),
    "tuple": Layout("a flat tuple", lambda rows: tuple(chain(*rows))),
    "array": Layout("a NumPy array", lambda rows: rows),  # the solver's own process makes it
    "flat-array": Layout("a flat NumPy array", lambda rows: list(chain(*rows))),
    "strings": Layout("a string for each row", lambda rows: _joined("", "\n")(rows).split("\n")),
    "dict": Layout("a dict of A1, A2 and so on", _by_square),
    "line": Layout("one line", _joined("", "")),
    "rows": Layout("rows of text", _joined("", "\n")),
    "spaced-line": Layout("one line with spaces", _joined(" ", " ")),
    "spaced-rows": Layout("rows with spaces", _joined(" ", "\n")),
    "comma-line": Layout("one line with commas", _joined(",", ",")),
    "comma-rows": Layout("rows with commas", _joined(",", "\n")),
    "column": Layout("a cell on each line", _joined("\n", "\n")),
}

_NOT_TEXT = {"0": 0, "-1": -1, "None": None}
_AS_TEXT, _AMONG_NUMBERS = " as text", " among numbers"


def numbered(cells: Sequence[int], width: int, form: Form) -> Any:
    """Numbers, with 0 for empty, in a form. Beside a mark that is text, they are text too."""
    mark = form.marks.removesuffix(_AS_TEXT).removesuffix(_AMONG_NUMBERS)
    empty = _NOT_TEXT.get(form.marks, mark)
    kind = str if isinstance(empty, str) and not form.marks.endswith(_AMONG_NUMBERS) else int
    marked = [kind(cell) if cell else empty for cell in cells]
    return LAYOUTS[form.layout].of([marked[at : at + width] for at in range(0, len(cells), width)])


def dimensions(height: int, width: int) -> dict[str, Any]:
    return {"size": height, "height": height, "width": width, "widths": [width] * height}


def quoted_in(source: str, marks: Iterable[str]) -> list[str]:
    """Those of the marks that source code has as strings."""
    return [mark for mark in marks if f"'{mark}'" in source or f'"{mark}"' in source]


def marks_in(source: str, candidates: Iterable[str]) -> list[str]:
    """The marks for an empty cell, other than 0, that source code gives reason to try."""
    quoted = quoted_in(source, candidates)
    tested = [mark for mark in ("-1", "None") if re.search(rf"(?:=|is|not|,) *{mark}\b", source)]
    zero = ["0" + _AS_TEXT] * bool(quoted_in(source, "0"))
    return [*quoted, *zero, *tested, *(mark + _AMONG_NUMBERS for mark in quoted)]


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
