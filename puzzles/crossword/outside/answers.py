"""Every filled grid in an outside solver's output, however it is laid out."""

import re
import unicodedata
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from puzzles.captions import after_label, denies, lines_of, wording
from puzzles.crossword.instance import BLOCK, EMPTY, Crossword
from puzzles.crossword.letters import fold
from puzzles.dialect import Found, Reading

PADDED_SIDE = 10
PADDED_MARKS = "-+"
"""The form that HackerRank made known, whose grids are always 10x10."""

STRAY_LINE = "?\n"
"""Stands for whatever was printed in the middle of a grid."""

_FRAME = r"""\s|+=,;\[\]()"'\-\u2500-\u257f"""
_CELLS = re.compile(r"(?:[^\W\d]|[#.])+")
_STATUS = ("OK", "DONE", "END")


class Row(NamedTuple):
    cells: str
    suspect: bool
    """It may be a caption that happens to be as wide as the grid, such as `Solved`."""


def shown_size(crossword: Crossword, marks: str) -> tuple[int, int]:
    height, width = len(crossword.rows), len(crossword.rows[0])
    least = PADDED_SIDE if marks == PADDED_MARKS else 0
    return max(height, least), max(width, least)


def find(crossword: Crossword, output: str, reading: Reading) -> Found:
    """Unfinished grids before a fill are the puzzle, or steps. One after it is an answer."""
    height, width = shown_size(crossword, reading.marks)
    lines = lines_of(unicodedata.normalize("NFC", output))
    rows = list(_rows(lines, width, reading))
    grids = [_fitted(crossword, grid, reading) for grid in _grids(rows, height)]
    given = "\n".join(crossword.rows)
    shown = [grid for grid in grids if grid != given or EMPTY not in given]
    if full := [grid for grid in shown if EMPTY not in grid]:
        return Found(list(dict.fromkeys([*full, shown[-1]])))
    return Found(unfinished=next(reversed(shown or grids), None))


def _rows(lines: list[str], width: int, reading: Reading) -> Iterator[Row | None]:
    """None for a caption. Nothing for a rule or a blank line, which may stand inside a grid."""
    marks = reading.marks
    symbols = dict.fromkeys("_?·", EMPTY) | dict.fromkeys("█■", BLOCK)
    symbols |= {mark: meant for mark, meant in zip(marks[::-1], "#.", strict=False) if mark != " "}
    table = str.maketrans(symbols)
    for line in lines:
        rest = after_label(line)
        cells = _cells(rest.translate(table), width, reading.is_text_form)
        if cells:
            is_title = cells[0].isupper() and cells[1:].islower()
            is_known = cells in _STATUS or wording(line) in reading.usual or denies(line)
            yield Row(_capitals(cells), rest != line or is_title or is_known)
        elif any(map(str.isalnum, line)):
            yield None


def _cells(text: str, width: int, is_text_form: bool) -> str:
    """The row on this line, without its frame. Empty if it is no row of this width."""
    groups = re.sub(f"[{_FRAME}]+", " ", text).split()
    cells = "".join(groups)
    if len(cells) == width and len(groups) in (1, width) and _CELLS.fullmatch(cells):
        return cells
    # A cell that is left empty may be shown as a space, so only its place tells of it.
    for spaced in (text, text[::2] if not text[1::2].strip() else "") if not is_text_form else ():
        if len(spaced) == width and _CELLS.fullmatch(cells := spaced.replace(" ", EMPTY)):
            return cells
    return ""


def _grids(rows: list[Row | None], height: int) -> Iterator[list[str]]:
    """A grid with a row too many, or another line inside it, goes to the checker as broken."""
    blocks: list[list[Row]] = [[]]
    for row in rows:
        if row:
            blocks[-1].append(row)
        else:
            blocks.append([])
    for block in blocks:
        is_uneven = len(block) % height or height == 1
        cells = [row.cells for row in (_trimmed(block, height) if is_uneven else block)]
        if len(cells) >= height:
            yield from (cells[at : at + height] for at in range(0, len(cells), height))
    for upper, lower in pairwise(blocks):
        is_split = upper and lower and len(upper) + len(lower) == height
        if is_split and not any(row.suspect for row in upper + lower):
            yield [*(row.cells for row in upper), STRAY_LINE.strip(), *(row.cells for row in lower)]


def _trimmed(block: list[Row], height: int) -> list[Row]:
    """Without as many of the suspect rows as leaves whole grids. Those at the end go first."""
    suspects = [at for at, row in enumerate(block) if row.suspect]
    spare = len(block) % height if height > 1 else min(len(suspects), len(block) - 1)
    dropped = set(suspects[::-1][:spare])
    return [row for at, row in enumerate(block) if at not in dropped]


def _fitted(crossword: Crossword, rows: list[str], reading: Reading) -> str:
    """Without any padding. Only the text form asks for a letter in a cell that is in no slot."""
    height, width = len(crossword.rows), len(crossword.rows[0])
    padding = "".join([*rows[height:], *(row[width:] for row in rows)])
    if reading.is_text_form or len(rows) != shown_size(crossword, reading.marks)[0]:
        return "\n".join(rows)
    if padding.strip(BLOCK):
        return "\n".join(rows)
    in_slots = {cell for slot in crossword.slots for cell in slot.cells}
    grid = [list(row[:width]) for row in rows[:height]]
    is_begun = any(grid[row][column] != EMPTY for row, column in in_slots) or not in_slots
    for row, given in enumerate(crossword.rows):
        for column in range(width):
            if grid[row][column] == EMPTY and given[column] == BLOCK:
                grid[row][column] = BLOCK
            elif is_begun and given[column] == EMPTY and (row, column) not in in_slots:
                grid[row][column] = grid[row][column].strip(BLOCK + EMPTY) or "A"
    return "\n".join(map("".join, grid))


def _capitals(cells: str) -> str:
    """A cell whose capital is two letters stays as it is, so that it cannot pass for two cells."""
    return "".join(capital if len(capital := fold(cell)) == 1 else cell for cell in cells)
