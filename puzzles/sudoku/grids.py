"""Random full grids, made without a solver so that a seed always gives the same one."""

from collections.abc import Iterable
from functools import cache
from random import Random

from puzzles.sudoku.instance import Sudoku, box_shape


def full_grid(size: int, random: Random) -> Sudoku:
    """A patterned grid, stirred by swaps that keep it valid. Varied, but not uniform."""
    # Imported here, since most commands never need Numba.
    from puzzles.sudoku.stirring import stirred

    labels = random.sample(range(1, size + 1), size)
    cells = bytes([labels[label] for label in _pattern(size)])
    return Sudoku(size, tuple(stirred(size, cells, random)))


@cache
def _pattern(size: int) -> list[int]:
    height, width = box_shape(size)
    shifts = [row % height * width + row // height for row in range(size)]
    return [(shift + column) % size for shift in shifts for column in range(size)]


def emptied(sudoku: Sudoku, cells: Iterable[int]) -> Sudoku:
    values = list(sudoku.cells)
    for cell in cells:
        values[cell] = 0
    return Sudoku(sudoku.size, tuple(values))


def changed(sudoku: Sudoku, values: dict[int, int]) -> Sudoku:
    cells = list(sudoku.cells)
    for cell, value in values.items():
        cells[cell] = value
    return Sudoku(sudoku.size, tuple(cells))
