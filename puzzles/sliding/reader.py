"""Files of boards.

Between `---` lines stands a section: headers, then a board and perhaps its goal, or else a
collection with a board on each line. The numbers tell the two apart, since a board holds no tile
twice: four lines of four numbers are a 4x4 board if they run to 15, and four 2x2 boards if to 3.
"""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import chain, islice, pairwise
from math import isqrt, prod
from typing import NamedTuple

from puzzles.errors import InputError, excerpt, option
from puzzles.reading.formats import TEXT, WORKBOOK, recognised
from puzzles.reading.lines import at_least_one, sections, uncommented
from puzzles.reading.sheets import as_lines, workbook_rows
from puzzles.reading.skipped import SkippedLines, skipping
from puzzles.record import Case, Options
from puzzles.sliding.boards import (
    TOO_LARGE,
    Row,
    Size,
    board_from,
    board_size,
    goal_option,
    size_option,
)
from puzzles.sliding.instance import LARGEST_SIDE, Sliding
from puzzles.sliding.notation import fields_in, has_tiles, items, rows_in
from puzzles.source import SEPARATOR, Line, Source

_NUMBERING = re.compile(r"^(\s*+[0-9]{1,9}):")
_TITLE = re.compile(r"(?!goal|target|none|null)[^\W\d_]{2}", re.IGNORECASE)
_LABEL = re.compile(
    r"""[\s,;"]*(?:(?P<start>start|initial)|goal|target)(?:[ _](?:state|board))?"""
    r"""(?:\s*[:=]|(?=[\s,;"]*$))""",
    re.IGNORECASE,
)
_MOST_LINES = 2 * LARGEST_SIDE + 1
"""A size line, a board and a goal."""


class _Entry(NamedTuple):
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


def read(source: Source, options: Options) -> Iterator[Case[Sliding]]:
    return at_least_one(_cases(source, options), "board", source)


def _cases(source: Source, options: Options) -> Iterator[Case[Sliding]]:
    found, source = recognised(source, "a sliding board", (TEXT, WORKBOOK))
    lines = source.lines() if found == TEXT else as_lines(workbook_rows(source))
    with skipping(source) as skipped:
        for section in sections(lines):
            yield from _Section(source, options, skipped).cases(section)


@dataclass
class _Section:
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

    def cases(self, lines: Iterable[Line]) -> Iterator[Case[Sliding]]:
        entries = self._entries(lines)
        head = list(islice(entries, _MOST_LINES + 1))
        if not head:
            if self.header:
                raise InputError("no board follows this line", self.header)
            return
        start = head[0].place
        too_long = len(head) > _MOST_LINES
        head = self._without_size_line(head)
        if self._is_numbered(head):
            for entry in chain(head, entries):
                yield self._member(entry._replace(rows=[Row(entry.place, entry.tiles[1:])]))
        elif self._is_collection(head):
            yield from self._collection(chain(head, entries))
        elif too_long:
            cause = f"{TOO_LARGE}; put a line of {SEPARATOR} between boards of several lines"
            raise InputError(cause, start)
        else:
            yield Case(start, self._instance(*_board_and_goal(head, self.size)))

    def _entries(self, lines: Iterable[Line]) -> Iterator[_Entry]:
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
                yield _Entry(place, rows, gap and begun, "," in text or "[" in text, in_goal)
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

    def _without_size_line(self, head: list[_Entry]) -> list[_Entry]:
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

    def _is_numbered(self, head: list[_Entry]) -> bool:
        """Whether each line is a number and a whole board, as in Korf's list."""
        lines = [entry.tiles for entry in head[:2]]
        cells = prod(self.size) if self.size else max(isqrt(len(lines[0])), 3) ** 2
        if not self._is_each_once(lines[0][1:], cells):
            return False
        if not self.size and all(self._is_each_once(tiles, cells + 1) for tiles in lines):
            return False  # boards of one row
        return lines[0][0] in lines[0][1:] or self._is_each_once(lines[-1][1:], cells)

    def _is_each_once(self, tiles: list[int], cells: int) -> bool:
        return len(tiles) == len(set(tiles)) == cells and max(tiles) < cells + self.pocket

    def _is_collection(self, head: list[_Entry]) -> bool:
        if len(head) == 1 or (len(head) == 2 and head[1].after_gap):
            return False
        if not self._is_whole_board(head[0], head[1]):
            return False
        # A board on one line may still have its goal in rows.
        return not head[1].after_gap or self._is_whole_board(head[1], head[2])

    def _is_whole_board(self, entry: _Entry, following: _Entry) -> bool:
        count = len(entry.tiles)
        if self.size:
            return count == self.size[0] * self.size[1]
        if len(entry.rows) > 1:
            return True
        if count < 4 or (count < 6 and isqrt(count) ** 2 != count):
            return False
        # Two rows of one board have only half their tiles this low. The margin allows for a typo.
        both = entry.tiles + following.tiles
        return sum(tile < count + self.pocket for tile in both) > 0.75 * len(both)

    def _collection(self, entries: Iterator[_Entry]) -> Iterator[Case[Sliding]]:
        entry, gaps = next(entries), 0
        for following in entries:
            if following.in_goal:
                advice = "give the goal of several boards as " + option("goal")
                raise InputError("this goal follows several boards", following.place, advice)
            yield self._member(entry)
            entry = following
            gaps += entry.after_gap
        if entry.after_gap and gaps == 1:
            cause = "this could be one more board or the goal of those above"
            advice = "remove the blank line before it, or give it as " + option("goal")
            raise InputError(cause, entry.place, advice)
        yield self._member(entry)

    def _member(self, entry: _Entry) -> Case[Sliding]:
        try:
            instance = self._instance([entry], [])
        except InputError as error:
            if error.place != entry.place:
                raise
            cause = error.cause + " (each line here is read as a whole board)"
            raise InputError(cause, error.place, error.advice) from None
        return Case(entry.place, instance)

    def _instance(self, board_lines: list[_Entry], goal_lines: list[_Entry]) -> Sliding:
        size, board = board_from(_rows(board_lines), self.size, self.pocket)
        if size[0] > 1 == size[1] and not self.size and any(it.listed for it in board_lines):
            cause = (
                f"a list with a tile on each line has no shape; write rows, or 'size {size[0]}x1'"
            )
            raise InputError(cause, board_lines[0].place)
        goal = goal_option(self.options, size, self.pocket)
        if goal_lines:
            written = board_from(_rows(goal_lines), size, self.pocket).tiles
            if "goal" in self.options and written != goal:
                cause = (
                    "this goal is not the one of "
                    + option("goal")
                    + f" {excerpt(self.options['goal'])}"
                )
                raise InputError(cause, goal_lines[0].place)
            goal = written
        return Sliding(*size, board, goal, self.pocket)


def _lacks_only_the_blank(entries: list[_Entry]) -> bool:
    """Whether a short first row is a spreadsheet's, with an empty cell: a size repeats a tile."""
    tiles = [tile for entry in next(_paragraphs(entries)) for tile in entry.tiles]
    in_sheet = bool(entries[0].rows[0].filled) and not entries[1].after_gap
    return in_sheet and sorted(tiles) == list(range(1, len(tiles) + 1))


def _rows(entries: list[_Entry]) -> list[Row]:
    return [row for entry in entries for row in entry.rows]


def _board_and_goal(entries: list[_Entry], size: Size | None) -> tuple[list[_Entry], list[_Entry]]:
    """Split at the blank line. One that is followed by new tiles lies inside a board."""
    parts: list[list[_Entry]] = [[]]
    seen: set[int] = set()
    for lines in _paragraphs(entries):
        tiles = [tile for entry in lines for tile in entry.tiles]
        full = size is not None and len(seen) == size[0] * size[1]
        if full or 2 * len(seen.intersection(tiles)) >= len(tiles):
            parts.append([])
            seen.clear()
        parts[-1] += lines
        seen.update(tiles)
    if len(parts) > 2:
        cause = (
            "a third board: after a blank line comes the goal, "
            f"so put a line of {SEPARATOR} between puzzles"
        )
        raise InputError(cause, parts[2][0].place)
    return parts[0], parts[1] if len(parts) == 2 else []


def _paragraphs(entries: list[_Entry]) -> Iterator[list[_Entry]]:
    starts = [index for index, entry in enumerate(entries) if entry.after_gap or not index]
    return (entries[start:end] for start, end in pairwise([*starts, len(entries)]))
