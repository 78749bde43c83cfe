"""Random full grids, made without a solver so that a seed always gives the same one."""

from collections.abc import Iterable
from random import Random

from puzzles.sudoku.instance import Sudoku, box_shape


def full_grid(size: int, random: Random) -> Sudoku:
    """A patterned grid, stirred by swaps that keep it valid. Varied, but not uniform."""
    height, width = box_shape(size)
    labels = random.sample(range(1, size + 1), size)
    rows = [
        [labels[(row % height * width + row // height + column) % size] for column in range(size)]
        for row in range(size)
    ]
    for _ in range(3):
        for band_height in (height, width):
            rows = _stirred(rows, band_height, random)
            rows = [list(column) for column in zip(*rows, strict=True)]
    return Sudoku(size, tuple(value for row in rows for value in row))


def emptied(sudoku: Sudoku, cells: Iterable[int]) -> Sudoku:
    return changed(sudoku, dict.fromkeys(cells, 0))


def changed(sudoku: Sudoku, values: dict[int, int]) -> Sudoku:
    cells = list(sudoku.cells)
    for cell, value in values.items():
        cells[cell] = value
    return Sudoku(sudoku.size, tuple(cells))


def _stirred(rows: list[list[int]], height: int, random: Random) -> list[list[int]]:
    bands = [rows[top : top + height] for top in range(0, len(rows), height)]
    random.shuffle(bands)
    for band in bands:
        for _ in range(height if height > 1 else 0):
            upper, lower = random.sample(band, 2)
            _swap_cycle(upper, lower, random.randrange(len(rows)))
        random.shuffle(band)
    return [row for band in bands for row in band]


def _swap_cycle(upper: list[int], lower: list[int], column: int) -> None:
    """Swap two rows of a band in one column, and in those others that keep both rows whole."""
    column_of = {value: place for place, value in enumerate(upper)}
    lost = upper[column]
    while True:
        upper[column], lower[column] = lower[column], upper[column]
        if upper[column] == lost:
            return
        column = column_of[upper[column]]
