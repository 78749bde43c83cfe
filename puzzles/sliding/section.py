"""The lines of one section of a file of boards: its headers and titles, and its lines of tiles."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import pairwise
from typing import NamedTuple

from puzzles.errors import InputError
from puzzles.reading.lines import uncommented
from puzzles.reading.skipped import SkippedLines
from puzzles.record import Options
from puzzles.sliding.boards import (
    Row,
    Size,
    board_size,
    size_option,
)
from puzzles.sliding.notation import fields_in, has_tiles, items, rows_in
from puzzles.source import SEPARATOR, Line, Source

_NUMBERING = re.compile(r"^(\s*+[0-9]{1,9}):")
_TITLE = re.compile(r"(?!goal|target|none|null)[^\W\d_]{2}", re.IGNORECASE)
_LABEL = re.compile(
    r"""[\s,;"]*(?:(?P<start>start|initial)|goal|target)(?:[ _](?:state|board))?"""
    r"""(?:\s*[:=]|(?=[\s,;"]*$))""",
    re.IGNORECASE,
)


class TileLine(NamedTuple):
    """A line that holds tiles."""

    place: str
    rows: list[Row]
    after_gap: bool
    listed: bool
    """It has the commas or brackets of a list."""
    in_goal: bool
    """A label above it says so."""

    @property
    def tiles(self) -> list[int]:
        return [tile for row in self.rows for tile in row.tiles]


@dataclass
class Section:
    """Its size and pocket are settled once its first line of tiles has been read."""

    source: Source
    options: Options
    skipped: SkippedLines
    size: Size | None = field(init=False)
    pocket: bool = field(init=False)
    header: str | None = None
    """The place of the last header."""

    def __post_init__(self) -> None:
        self.size = size_option(self.options)
        self.pocket = bool(self.options.get("pocket"))

    def entries(self, lines: Iterable[Line]) -> Iterator[TileLine]:
        begun = gap = in_goal = False
        for line in lines:
            place = self.source.place(line.number)
            text = _NUMBERING.sub(r"\1 ", uncommented(line.text, anywhere=True))
            if label := _LABEL.match(text):
                if bool(label["start"]) == begun:
                    cause = (
                        f"give a board, then its goal, and a line of {SEPARATOR} before the next"
                    )
                    raise InputError(cause, place)
                text, gap, in_goal = text[label.end() :], True, begun
            elif not begun and self._take_heading(Line(line.number, text)):
                continue
            try:
                filled = list(map(bool, fields_in(text)))
                rows = [Row(place, tiles, filled) for tiles in rows_in(text)]
            except InputError as error:
                hint = f", and a line of {SEPARATOR} between puzzles" if begun and gap else ""
                raise InputError(error.cause + hint, place, error.advice) from None
            if rows:
                yield TileLine(place, rows, gap and begun, "," in text or "[" in text, in_goal)
                begun, gap = True, False
            elif not re.search(r'[^\s,;"]', line.text):
                gap = True

    def _take_heading(self, line: Line) -> bool:
        """Take in a line above the board, if it is a header or a title."""
        place = self.source.place(line.number)
        words = items(line.text.lower().replace(":", " ").replace("=", " "))
        if "pocket" in words and words[0] in ("pocket", "size"):
            self.pocket, self.header = True, place
            words.remove("pocket")
            if not words:
                return True
        if words[:1] == ["size"]:
            self._set_size(board_size(" ".join(words[1:]), place), place)
        elif len(words) == 1 and re.fullmatch(r"[1-9][0-9]?[x×][1-9][0-9]?", words[0]):
            self._set_size(board_size(words[0], place), place)
        elif words and _TITLE.match(words[0]) and not has_tiles(words):
            self.skipped.add(line)
        else:
            return False
        return True

    def _set_size(self, size: Size, place: str) -> None:
        if self.size and size != self.size:
            cause = f"this says {size[0]}x{size[1]}, but the size is {self.size[0]}x{self.size[1]}"
            raise InputError(cause, place)
        self.size, self.header = size, place

    def without_size_line(self, head: list[TileLine]) -> list[TileLine]:
        """Princeton's files begin with the side; others with the rows and columns."""
        first = head[0].tiles
        if len(head) == 1 or len(first) > 2 or len(head[1].tiles) <= len(first) or 0 in first:
            return head
        if _lacks_only_the_blank(head):
            return head
        if len(first) == 2:  # Unless the rest fits, it is a row that has lost a cell.
            rows, columns = first
            width = len(head[1].tiles)
            if width != rows * columns and (width != columns or len(head) <= rows):
                return head
        self._set_size(board_size(f"{first[0]}x{first[-1]}", head[0].place), head[0].place)
        return head[1:]


def _lacks_only_the_blank(entries: list[TileLine]) -> bool:
    """Whether a short first row is a spreadsheet's, with an empty cell: a size repeats a tile."""
    tiles = [tile for entry in next(paragraphs(entries)) for tile in entry.tiles]
    in_sheet = bool(entries[0].rows[0].filled) and not entries[1].after_gap
    return in_sheet and sorted(tiles) == list(range(1, len(tiles) + 1))


def paragraphs(entries: list[TileLine]) -> Iterator[list[TileLine]]:
    starts = [index for index, entry in enumerate(entries) if entry.after_gap or not index]
    return (entries[start:end] for start, end in pairwise([*starts, len(entries)]))
