"""The rules of sudoku. Nothing here shares a table of cells with any solver."""

from collections.abc import Callable, Sequence
from functools import cache
from itertools import product, repeat
from operator import itemgetter

from puzzles.errors import excerpt
from puzzles.record import Certificate, Checked
from puzzles.solving import Cell
from puzzles.sudoku.instance import Sudoku, as_line, box_shape

Picker = Callable[[Sequence[int]], tuple[int, ...]]

VALID = Checked()


def check(sudoku: Sudoku, answer: str) -> Checked:
    """Every cell holds a value, the givens stay, and no row, column or box repeats a value."""
    size = sudoku.size
    items = answer if size <= 9 else answer.split(" ")
    if len(items) != size * size:
        shown = excerpt(answer) if answer else "empty"
        return Checked(f"the answer is not a grid of {size * size} cells: it is {shown}")
    values = list(map(_values(size).get, items, repeat(0)))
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
    rows, columns, boxes = [0] * size, [0] * size, [0] * size  # a bit for each value given
    empty = []
    for value, (row, column, box) in zip(sudoku.cells, _places(size), strict=True):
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
    for name, cells, pick in _groups(size):
        held = pick(values)
        distinct = len(set(held))
        if distinct == size or distinct + held.count(0) == size + 1:
            continue
        position = next(at for at, value in enumerate(held) if value and value in held[:at])
        value = held[position]
        first, second = divmod(cells[held.index(value)], size), divmod(cells[position], size)
        fault = f"{name} has {value} twice, at {_name(first)} and {_name(second)}"
        return Checked(fault, (first, second))
    return None


@cache
def _places(size: int) -> list[tuple[int, int, int]]:
    """The row, column and box of each cell. Boxes are numbered in reading order."""
    height, width = box_shape(size)
    cells = product(range(size), repeat=2)
    return [(row, column, row - row % height + column // width) for row, column in cells]


@cache
def _groups(size: int) -> list[tuple[str, list[int], Picker]]:
    """Each row, column and box: its name, its cells, and what picks their values from a grid."""
    groups: list[tuple[str, list[int], Picker]] = []
    for (family, kind), number in product(enumerate(("row", "column", "box")), range(size)):
        cells = [cell for cell, place in enumerate(_places(size)) if place[family] == number]
        groups.append((f"{kind} {number + 1}", cells, itemgetter(*cells)))
    return groups


@cache
def _values(size: int) -> dict[str, int]:
    return {str(value): value for value in range(1, size + 1)}


def _name(cell: Cell) -> str:
    return f"row {cell[0] + 1}, column {cell[1] + 1}"
