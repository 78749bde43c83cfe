"""An instance's plain values, in the shapes that solvers take."""

from __future__ import annotations

import inspect
import re
from collections.abc import Callable
from importlib import import_module
from itertools import chain
from string import ascii_uppercase
from typing import Any

from .current import current


def _joined(between_cells: str, between_rows: str) -> Callable[[Any], Any]:
    return lambda rows: between_rows.join(between_cells.join(map(str, row)) for row in rows)


def _by_square(rows: Any) -> dict[str, Any]:
    cells = ((down, at, it) for down, row in enumerate(rows) for at, it in enumerate(row, 1))
    return {f"{ascii_uppercase[down]}{at}": it for down, at, it in cells}


LAYOUTS: dict[str, tuple[str, Callable[[Any], Any]]] = {
    "lists": ("a list of lists", lambda rows: rows),
    "tuples": ("a tuple of tuples", lambda rows: tuple(map(tuple, rows))),
    "list": ("a flat list", lambda rows: list(chain(*rows))),
    "tuple": ("a flat tuple", lambda rows: tuple(chain(*rows))),
    "array": ("a NumPy array", lambda rows: import_module("numpy").array(rows)),
    "flat-array": ("a flat NumPy array", lambda rows: import_module("numpy").array(rows).ravel()),
    "strings": ("a string for each row", lambda rows: _joined("", "\n")(rows).split("\n")),
    "dict": ("a dict of A1, A2 and so on", _by_square),
    "line": ("one line", _joined("", "")),
    "rows": ("rows of text", _joined("", "\n")),
    "spaced-line": ("one line with spaces", _joined(" ", " ")),
    "spaced-rows": ("rows with spaces", _joined(" ", "\n")),
    "comma-line": ("one line with commas", _joined(",", ",")),
    "comma-rows": ("rows with commas", _joined(",", "\n")),
    "column": ("a cell on each line", _joined("\n", "\n")),
}


def shaped(rows: Any, layout: str = "lists", marks: Any = None) -> Any:
    """A copy of a grid. `marks` is the empty cell; for a crossword, the open cell and the block."""
    if layout not in LAYOUTS:
        raise ValueError(f"a layout is one of {', '.join(LAYOUTS)}, not {layout!r}")
    if isinstance(rows[0], str):
        meant = {".": marks[:-1], "#": marks[-1]} if marks else {}
        return LAYOUTS[layout][1]([[meant.get(cell, cell) for cell in row] for row in rows])
    mark, how = re.split(" (?=as text$|among numbers$)|$", "0" if marks is None else str(marks))[:2]
    empty: Any = mark
    if not how and re.fullmatch("-?[0-9]+|None", mark):
        empty = None if mark == "None" else int(mark)
    kind = str if isinstance(empty, str) and how != "among numbers" else int
    return LAYOUTS[layout][1]([[kind(cell) if cell else empty for cell in row] for row in rows])


def padded(rows: list[str], side: int) -> list[str]:
    """A crossword's grid, with blocks to its right and below it."""
    return [row.ljust(side, "#") for row in rows + [""] * (side - len(rows))]


def slots(rows: list[str]) -> list[tuple[int, int, str, int]]:
    """The row, column, direction (`across` or `down`) and length of each slot of a crossword."""
    found = []
    for direction, each in (("across", rows), ("down", map("".join, zip(*rows)))):  # noqa: B905
        for line, cells in enumerate(each):
            for run in re.finditer("[^#]{2,}", cells):
                place = (line, run.start()) if direction == "across" else (run.start(), line)
                found.append((*place, direction, len(run[0])))
    return found


def filled(rows: list[str], words: Any) -> list[str]:
    """A crossword's grid with a word in each of its `slots`, in their order."""
    cells = [list(row) for row in rows]
    for (row, column, direction, _), word in zip(slots(rows), words):  # noqa: B905
        for at, letter in enumerate(word or ""):
            down, right = (0, at) if direction == "across" else (at, 0)
            held = cells[row + down][column + right]
            cells[row + down][column + right] = letter if held in (".", letter) else "."
    return ["".join(row) for row in cells]


def blank(rows: list[list[int]]) -> tuple[int, int]:
    """The row and column of a board's blank, from 0."""
    return next((down, row.index(0)) for down, row in enumerate(rows) if 0 in row)


def text() -> str:
    """The instance in Crosscheck's text form."""
    return str(current.order["text"])


def lines(*items: Any) -> str:
    """What a user would type: each item on a line, and each item of a list too."""
    flat = chain(*(it if isinstance(it, list) else [it] for it in items))
    return "".join(it if str(it).endswith("\n") else f"{it}\n" for it in flat)


def no_estimate(*anything: Any) -> int:
    """A heuristic for a search that needs one, from a file that has none."""
    return 0


def numbers(output: str) -> list[int]:
    return [int(number) for number in re.findall("-?[0-9]+", output)]


def spread(function: Any, instance: Any, **keywords: Any) -> Any:
    """Call it with a dict's entries if its parameters have their names, or else with the dict."""
    if isinstance(instance, dict):
        parameters = inspect.signature(function).parameters
        needed = {name for name, it in parameters.items() if it.default is it.empty}
        given = {key: it for key, it in instance.items() if key in parameters}
        if given and needed <= {*given, *keywords}:
            return function(**{**given, **keywords})
    return function(instance, **keywords)
