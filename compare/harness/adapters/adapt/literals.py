"""The grids and lists that a source writes out, in any language, and putting others in their place.

A literal is a string, or brackets that hold nothing but numbers, strings and more such brackets.
"""

from __future__ import annotations

import json
import re
from collections.abc import Iterator
from typing import Any, NamedTuple

_TOKEN = re.compile(
    r"(?P<skip>//.*|/\*[\s\S]*?\*/|^[ \t]*#.*|[\s,]+|vec!|new \w+(?:\[\])+)"
    r"""|(?P<cell>-?[0-9]+\b(?!\.)|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|\b(?:None|null)\b)"""
    r"|(?P<open>[{\[(])|(?P<close>[}\])])|\w+|.",
    re.MULTILINE,
)
_NAMED = re.compile(r"(\w+)\s*(?:\[\w*\]\s*)*(?::[^=\n]*|:)?=[^=;]*$|(\w+)\s*$")
_SHORTEST_TEXT = 6


class Literal(NamedTuple):
    name: str
    """That of the variable that is given it, or `example_N`."""
    value: Any
    start: int
    end: int
    cells: list[re.Match[str]]


def literals(source: str) -> list[Literal]:
    found: dict[str, Literal] = {}
    for value, start, end, cells in _outermost(source):
        if len(cells) > 1 or (isinstance(value, str) and len(value) >= _SHORTEST_TEXT):
            named = _NAMED.search(source[max(start - 80, 0) : start].rpartition("\n\n")[2])
            name = named and (named[1] or named[2])
            name = name if name and name not in found else f"example_{len(found) + 1}"
            found[name] = Literal(name, value, start, end, cells)
    return list(found.values())


def _outermost(source: str) -> Iterator[tuple[Any, int, int, list[re.Match[str]]]]:
    """Each open bracket holds the literals in it so far, until something else comes."""
    held: list[tuple[int, list[tuple[Any, int, int, list[re.Match[str]]]]]] = []
    for token in _TOKEN.finditer(source + ";"):
        kind, item = token.lastgroup, None
        if kind == "open":
            held.append((token.start(), []))
        elif kind == "cell":
            item = _value(token[0]), token.start(), token.end(), [token]
        elif kind == "close" and held and held[-1][1]:
            start, items = held.pop()
            cells = [cell for it in items for cell in it[3]]
            item = [it[0] for it in items], start, token.end(), cells
            if token[0] == ")" and (len(items) == 1 or source[start - 1].isalnum()):
                held.append((start, items))  # they are a call's arguments
                item, kind = None, None
        if item and held:
            held[-1][1].append(item)
        elif item:
            yield item
        elif kind not in ("skip", "open"):
            yield from (item for _, items in held for item in items)
            held.clear()


def _value(token: str) -> Any:
    if token[0] in "\"'":
        return token[1:-1].replace("\\n", "\n")
    return int(token) if token[-1].isdigit() else None


def cells_of(value: Any) -> list[Any]:
    if isinstance(value, (list, tuple)):
        return [cell for item in value for cell in cells_of(item)]
    return [value]


def kind_of(cell: re.Match[str]) -> str:
    """`number`, `char` or `text`."""
    if cell[0][0] not in "\"'":
        return "number"
    return "char" if cell[0][0] == "'" and len(cell[0]) == 3 else "text"


def written(value: Any, literal: Literal, source: str) -> list[tuple[int, int, str]]:
    """The replacements that put a value in a literal's place. They keep the lines' numbers."""
    quote = literal.cells[0][0][0]

    def spelt(it: Any) -> str:
        if isinstance(it, (list, tuple)):
            return source[literal.start] + ", ".join(map(spelt, it)) + source[literal.end - 1]
        return repr(it) if quote == "'" and isinstance(it, str) else json.dumps(it)

    cells = cells_of(value)
    if len(cells) == len(literal.cells):
        return [(*old.span(), spelt(cells[at])) for at, old in enumerate(literal.cells)]
    breaks = "\n" * source.count("\n", literal.start, literal.end)
    return [(literal.start, literal.end, spelt(value) + breaks)]


def replaced(source: str, changes: list[tuple[int, int, str]]) -> str:
    for start, end, new in sorted(changes, reverse=True):
        source = source[:start] + new + source[end:]
    return source
