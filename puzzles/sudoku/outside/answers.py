"""Every grid in an outside solver's output, however it is laid out."""

import re
from collections.abc import Iterator
from itertools import chain, groupby
from typing import NamedTuple

from puzzles.captions import WORD, lines_of
from puzzles.dialect import Found
from puzzles.sudoku.instance import Sudoku

_EMPTY = re.compile(r"(?<![\d-])-1\b|\bNone\b|\bnull\b|_|\b[xX]\b")
_NUMPY = re.compile(r"\b(?:np|numpy)\.\w+")
_ITEM = re.compile(r"[\w.]+")
_LABEL_END = re.compile(rf"{WORD.pattern}(?:[^:=?>\n]{{0,20}}[:=?>])?")
_DIGITS = re.compile("[1-9]{16,}")
_DECIMAL = re.compile(r"\s*[0-9]+\.[0-9]+\s*")


class Line(NamedTuple):
    cells: list[str]
    """With `.` for empty. There are none on a line that is a caption."""
    suspect: bool = False
    """It may be a figure that only looks like a row, as in `Nodes: 123456789`."""


def find(sudoku: Sudoku, output: str) -> Found:
    """Unfinished grids before an answer are the puzzle, or steps. One after it is an answer."""
    size = sudoku.size
    lines = [line for text in lines_of(output) for line in _read(size, text)]
    given = [str(cell or ".") for cell in sudoku.cells]
    lines, echoed = _without_echoes(sudoku, lines)
    grids = [
        grid for grid in _grids(size, _after_log(size, lines)) if grid != given or "." not in given
    ]
    texts = [
        ("" if size <= 9 and len(max(grid, key=len)) == 1 else " ").join(grid) for grid in grids
    ]
    full = [text for text in texts if "." not in text]
    if full:
        return Found(list(dict.fromkeys([*full, texts[-1]])))
    if not texts and not echoed and _DIGITS.fullmatch(output.strip()):
        return Found([output.strip()])  # nothing but an answer, of the wrong size
    echo = ("" if size <= 9 else " ").join(given)
    return Found(unfinished=texts[-1] if texts else echo if echoed else None)


def _read(size: int, text: str) -> Iterator[Line]:
    """Nothing for a rule or a blank line, since those may stand inside a grid."""
    *before, last = _LABEL_END.split(_EMPTY.sub(".", _NUMPY.sub("", text)))
    for piece in before:
        if len(piece) >= size * size and len(cells := _cells(size, piece)) == size * size:
            yield Line(cells)
    cells = _cells(size, last)
    if before and len(cells) != size and abs(len(cells) - size * size) > 1:
        if len(before[0]) > size and len(cells := _cells(size, before[0])) == size:
            yield Line(cells, suspect=True)  # a row, and then a remark
        yield Line([])
    elif any(cell != "." for cell in cells) or (len(cells) == size and "--" not in text):
        yield Line(cells, bool(before or _DECIMAL.fullmatch(last)))


def _cells(size: int, text: str) -> list[str]:
    items = _ITEM.findall(text)
    if len(items) == size + 1 and (items[0].isalpha() or re.match(r"\s*\d+ ?[|:)]", text)):
        del items[0]  # the row's name
    if len(items) == 1 and len(items[0]) == size * size + 1:
        items = [items[0].removesuffix(".")]  # the end of a sentence
    if size <= 9 and len(items) not in (size, size * size):
        items = list("".join(items))
    return [item.partition(".")[0].lstrip("0") or "." for item in items]  # 07, 7.0


def _without_echoes(sudoku: Sudoku, lines: list[Line]) -> tuple[list[Line], bool]:
    """The givens are looked for by themselves, since an empty cell may be shown as anything."""
    if all(sudoku.cells):
        return lines, False
    size = sudoku.size
    rows = (sudoku.cells[at : at + size] for at in range(0, size * size, size))
    givens = [[str(cell) for cell in row if cell] for row in rows if any(row)]
    shown = [[cell for cell in line.cells if cell != "."] for line in lines]
    places = [at for at, cells in enumerate(shown) if cells]
    echoes = [
        range(places[first], places[first + len(givens) - 1] + 1)
        for first in range(len(places) - len(givens) + 1 if givens else 0)
        if all(shown[places[first + down]] == row for down, row in enumerate(givens))
    ]
    if all(len(row) == size for row in givens):
        # An answer has these rows too. They are an echo only if they are too many for that.
        is_whole = all(len(grid) == size * size for grid in _grids(size, lines))
        echoes = [] if is_whole else echoes[:1]
    whole = list(chain(*givens))
    dropped = {at for at in places if shown[at] == whole and len(lines[at].cells) != size}
    dropped.update(*echoes)
    return [Line([]) if at in dropped else line for at, line in enumerate(lines)], bool(dropped)


def _after_log(size: int, lines: list[Line]) -> list[Line]:
    """Where steps are shown with spaces for empty cells, their full rows run together. Then only
    the last rows can be told for a grid."""
    rows = [line for line in lines if line.cells]
    if sum(size // 2 < len(line.cells) < size for line in rows) <= 2 * size:
        return lines
    # A figure or two, such as the time taken, may follow.
    ends = (rows[-size - after :][:size] for after in range(3))
    return next((it for it in ends if all(len(line.cells) == size for line in it)), [])


def _grids(size: int, lines: list[Line]) -> Iterator[list[str]]:
    for has_cells, group in groupby(lines, lambda line: bool(line.cells)):
        if has_cells:
            block = list(group)
            wrapped = [cell for line in block for cell in line.cells]
            if len(wrapped) == size * size:
                yield wrapped
            else:
                yield from _grids_by_rows(size, block)


def _grids_by_rows(size: int, block: list[Line]) -> Iterator[list[str]]:
    """What is a row or two away from a grid is a broken one, and goes to the checker."""
    area = size * size
    for width, group in groupby(block, lambda line: len(line.cells)):
        if abs(width - area) <= 1:
            yield from (line.cells for line in group)
        elif width == size:
            cells = [cell for line in _trimmed(size, list(group)) for cell in line.cells]
            if len(cells) >= area - size:
                yield from (cells[at : at + area] for at in range(0, len(cells), area))


def _trimmed(size: int, rows: list[Line]) -> list[Line]:
    """Rows without the figures, column numbers and empty rows of an echo that stand beside them."""
    numbers = [[str(at or ".") for at in range(first, first + size)] for first in (0, 1)]
    empty = ["."] * size
    start, end = 0, len(rows)
    while (end - start) % size:
        if rows[start].cells == empty:
            start += 1
        elif rows[end - 1].suspect or rows[end - 1].cells == empty:
            end -= 1
        elif rows[start].suspect or (end - start == size + 1 and rows[start].cells in numbers):
            start += 1
        else:
            break
    return rows[start:end]
