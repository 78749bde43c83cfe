"""The rules of sudoku. Nothing here shares a table of cells with any solver."""

from collections.abc import Iterator, Sequence

from puzzles.errors import excerpt
from puzzles.record import Certificate, Checked
from puzzles.solving import Cell
from puzzles.sudoku.instance import Sudoku, as_line, box_shape

VALID = Checked()


def check(sudoku: Sudoku, answer: str) -> Checked:
    """Every cell holds a value, the givens stay, and no row, column or box repeats a value."""
    size = sudoku.size
    items = answer if size <= 9 else answer.split(" ")
    if len(items) != size * size:
        shown = excerpt(answer) if answer else "empty"
        return Checked(f"the answer is not a grid of {size * size} cells: it is {shown}")
    allowed = {str(value): value for value in range(1, size + 1)}
    values = [allowed.get(item, 0) for item in items]
    if 0 in values:
        index = values.index(0)
        cell, item = divmod(index, size), items[index]
        if item in (".", "0"):
            return Checked(f"{_name(cell)} is left empty", (cell,))
        return Checked(f"{_name(cell)} holds {excerpt(item)}, not one of 1 to {size}", (cell,))
    for index, given in enumerate(sudoku.cells):
        if given and values[index] != given:
            cell = divmod(index, size)
            return Checked(f"the given {given} at {_name(cell)} became {values[index]}", (cell,))
    return first_repeat(size, values) or VALID


def certificate(sudoku: Sudoku) -> Certificate | None:
    """What a look at the givens proves: a clash, a cell with no value left, or a finished grid."""
    size = sudoku.size
    height, width = box_shape(size)
    rows, columns, boxes = [0] * size, [0] * size, [0] * size  # a bit for each value given
    empty = []
    for index, value in enumerate(sudoku.cells):
        row, column = divmod(index, size)
        box = row - row % height + column // width
        if not value:
            empty.append((row, column, box))
            continue
        bit = 1 << value
        if (rows[row] | columns[column] | boxes[box]) & bit:
            clash = first_repeat(size, sudoku.cells)
            assert clash is not None
            return Certificate(False, f"the givens clash: {clash.fault}", clash.marks)
        rows[row] |= bit
        columns[column] |= bit
        boxes[box] |= bit
    every_value = (2 << size) - 2
    for row, column, box in empty:
        if rows[row] | columns[column] | boxes[box] == every_value:
            reason = f"{_name((row, column))} sees every value in its row, column and box"
            return Certificate(False, f"no value is left: {reason}", ((row, column),))
    if not empty:
        return Certificate(True, "the grid is already full", witness=as_line(size, sudoku.cells))
    return None


def first_repeat(size: int, values: Sequence[int]) -> Checked | None:
    """The first value that a row, column or box holds twice. Empty cells do not count."""
    for group, (kind, number, held) in enumerate(_groups(size, values)):
        if len(set(held)) == size:
            continue
        for position, value in enumerate(held):
            if value and (earlier := held.index(value)) < position:
                *_, indices = list(_groups(size, range(size * size)))[group]
                first, second = divmod(indices[earlier], size), divmod(indices[position], size)
                fault = f"{kind} {number} has {value} twice, at {_name(first)} and {_name(second)}"
                return Checked(fault, (first, second))
    return None


def _groups(size: int, grid: Sequence[int]) -> Iterator[tuple[str, int, Sequence[int]]]:
    """Each row, column and box, with its number. Boxes are numbered in reading order."""
    height, width = box_shape(size)
    rows = [grid[start : start + size] for start in range(0, size * size, size)]
    for number, row in enumerate(rows, 1):
        yield "row", number, row
    for column in range(size):
        yield "column", column + 1, grid[column::size]
    for box in range(size):
        top, left = box // height * height, box % height * width
        held = [value for row in rows[top : top + height] for value in row[left : left + width]]
        yield "box", box + 1, held


def _name(cell: Cell) -> str:
    return f"row {cell[0] + 1}, column {cell[1] + 1}"
