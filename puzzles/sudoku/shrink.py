"""Simpler variants of a sudoku that a solver got wrong: fuller ones, and emptier ones."""

from collections.abc import Iterator

from puzzles.sudoku.checker import check
from puzzles.sudoku.grading import peers
from puzzles.sudoku.grids import changed, emptied
from puzzles.sudoku.instance import Sudoku, from_line


def measure(sudoku: Sudoku) -> int:
    """The empty cells or the givens, whichever are fewer."""
    empty = sudoku.cells.count(0)
    return min(empty, len(sudoku.cells) - empty)


def fewer_empty_cells(sudoku: Sudoku, solution: str | None) -> Iterator[Sudoku]:
    """Fill cells from the solution. Without one, fill them with values that add no clash."""
    empty = [cell for cell, value in enumerate(sudoku.cells) if not value]
    if solution is not None and check(sudoku, solution).fault is None:
        values = from_line(solution).cells
    else:
        values = _fill_without_clashes(sudoku, empty)
    for cells in _chunks([cell for cell in empty if values[cell]]):
        yield changed(sudoku, {cell: values[cell] for cell in cells})


def fewer_givens(sudoku: Sudoku, solution: str | None) -> Iterator[Sudoku]:
    """Nothing if it is nearly full: that is small already, and sparse grids make solvers hang."""
    if sudoku.cells.count(0) < sudoku.size:
        return
    for cells in _chunks([cell for cell, value in enumerate(sudoku.cells) if value]):
        yield emptied(sudoku, cells)


def _chunks(cells: list[int]) -> Iterator[list[int]]:
    """All of the cells, then each half, each quarter and so on, down to single cells."""
    length = len(cells)
    while length:
        for start in range(0, len(cells), length):
            yield cells[start : start + length]
        length = (length + 1) // 2 if length > 1 else 0


def _fill_without_clashes(sudoku: Sudoku, empty: list[int]) -> tuple[int, ...]:
    """Greedily, the tightest cell first. Cells with no value left stay empty."""
    values, neighbours = list(sudoku.cells), peers(sudoku.size)
    every_value = set(range(1, sudoku.size + 1))
    free = {cell: every_value - {values[peer] for peer in neighbours[cell]} for cell in empty}
    while free:
        cell = min(free, key=lambda cell: len(free[cell]))
        values[cell] = min(free.pop(cell), default=0)
        for peer in neighbours[cell] & free.keys():
            free[peer].discard(values[cell])
    return tuple(values)
