"""What the lines of any file of puzzles have in common: sections, comments, words and cells."""

import re
from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import TypeVar

from puzzles.errors import InputError
from puzzles.source import SEPARATOR, Line, Source

Item = TypeVar("Item")

_WORD = re.compile(r"[^\W\d_]{2}")
_DATE = re.compile(
    r"\b(?:(?:19|20)\d\d([-/.])[01]?\d\1[0-3]?\d|[0-3]?\d([-/.])[0-3]?\d\2(?:19|20)\d\d)\b"
    r"(?:[ T][0-2]?\d:\d\d(?::\d\d)?)?"
)
_BOXED = re.compile("[|│](.*)[|│]")


def sections(lines: Iterable[Line]) -> Iterator[Iterator[Line]]:
    """What stands between lines of `---`. Each must be read before the next is asked for."""
    groups = groupby(lines, lambda line: line.text.strip() == SEPARATOR)
    return (group for separates, group in groups if not separates)


def at_least_one(items: Iterator[Item], noun: str, source: Source) -> Iterator[Item]:
    if (first := next(items, None)) is None:
        raise InputError(f"there is no {noun} in it", source.name)
    yield first
    yield from items


def uncommented(text: str, anywhere: bool = False) -> str:
    """Without a `#` or `//` comment. In a label or a link they start none, unless `anywhere`.

    A line that starts with `%` or is a Markdown fence is all comment.
    """
    start = "#|//|```" if anywhere else r"(?:^|\s)(?:#|//)"
    return re.split(rf"{start}|^\s*+(?:%|```)", text, maxsplit=1)[0]


def without_dates(text: str) -> str:
    return _DATE.sub("", text)


def has_word(text: str) -> bool:
    return bool(_WORD.search(text))


def fields(text: str) -> list[str]:
    """The cells of a spreadsheet's row, or of a row between bars. Empty for any other line."""
    if boxed := _BOXED.fullmatch(text.strip()):
        cells = re.split("[|│]", boxed[1])
    else:
        cells = re.split("[,;]" if re.search("[,;]", text) else "\t", text)
    return [cell.strip().strip('"') for cell in cells] if len(cells) > 1 else []
