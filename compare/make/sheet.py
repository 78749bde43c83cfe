"""The clue sheet, and the saved grid from which the same puzzle is rebuilt.

The two are a pair, such as puzzle.clues.csv and puzzle.grid.txt. A sheet that anyone has typed in
is never written again, nor is its grid: the next pair is puzzle-2, and so on.
"""

import csv
import io
import re
from collections.abc import Collection, Sequence
from pathlib import Path
from typing import NamedTuple

from compare.make.clues import WORD
from compare.make.puzzle import MadeCrossword
from compare.text import spreadsheet_cell
from puzzles.crossword.instance import EMPTY, find_slots
from puzzles.errors import InputError
from puzzles.source import DEFAULT_ENCODING, Source

HEADER = ("word", "clue", "place")
_UNTOUCHED_ROW = re.compile(r"(\w+),,[0-9]+ (?:across|down)")


class Pair(NamedTuple):
    sheet: Path
    grid: Path
    contents: dict[Path, bytes]
    """What is to be written: nothing, if the pair is there already."""


def clue_sheet(puzzle: MadeCrossword) -> str:
    """The entries that lack a clue, as CSV."""
    stream = io.StringIO()
    rows = ((entry.word, "", entry.label) for entry in puzzle.unclued)
    csv.writer(stream).writerows(map(spreadsheet_cell, row) for row in [HEADER, *rows])
    return stream.getvalue()


def plan_pair(
    puzzle: MadeCrossword, output: Path, in_use: Collection[Path], encoding: str | None
) -> Pair:
    """Beside `output`. `in_use` has the resolved paths that the command reads or writes."""
    name, number = output.stem, 1
    while True:
        sheet, grid = output.with_name(f"{name}.clues.csv"), output.with_name(f"{name}.grid.txt")
        lines, rows = _lines(sheet, encoding), _lines(grid, encoding)
        listed = set(WORD.findall(" ".join(lines)))
        same_grid = rows == puzzle.rows
        if same_grid and all(entry.word in listed for entry in puzzle.unclued):
            return Pair(sheet, grid, {})
        words = _untouched_words(lines)
        sheet_free = not sheet.exists() or bool(words)
        grid_free = same_grid or not grid.exists() or _is_saved_grid(rows, words)
        changed = [sheet] if same_grid else [sheet, grid]
        if sheet_free and grid_free and not any(path.resolve() in in_use for path in changed):
            # Excel takes a sheet for UTF-8 only if it starts with a byte order mark.
            contents = {
                sheet: _encoded(clue_sheet(puzzle), encoding or DEFAULT_ENCODING),
                grid: _encoded("\n".join(puzzle.rows) + "\n", encoding or "utf-8"),
            }
            return Pair(sheet, grid, {path: contents[path] for path in changed})
        number += 1
        name = f"{output.stem}-{number}"


def _encoded(text: str, encoding: str) -> bytes:
    """In that of the user's other files, since the rebuilding command reads them all alike."""
    try:
        return text.encode(encoding)
    except (UnicodeError, LookupError):
        raise InputError(f"--encoding {encoding} cannot hold the clue sheet's letters") from None


def _lines(path: Path, encoding: str | None) -> tuple[str, ...]:
    try:
        return tuple(line.text for line in Source.from_path(path, encoding).lines())
    except InputError:
        return ()


def _untouched_words(lines: Sequence[str]) -> set[str]:
    """A sheet's words if it is just as it was written, and otherwise none."""
    rows = [_UNTOUCHED_ROW.fullmatch(line) for line in lines[1:]]
    untouched = all(rows) and tuple(lines[:1]) == (",".join(HEADER),)
    return {row[1] for row in rows if row and untouched}


def _is_saved_grid(rows: tuple[str, ...], words: set[str]) -> bool:
    """It is filled and has all the words of its sheet, so it is no grid of the user's own."""
    if not words or len(set(map(len, rows))) != 1 or EMPTY in "".join(rows):
        return False
    return words <= {slot.pattern for slot in find_slots(rows)}
