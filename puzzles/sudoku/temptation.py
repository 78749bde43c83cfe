"""Sudokus that catch a solver whose look at a box leaves out one row or column of it.

Random grids seldom do, since the other rules make up for the gap. These lack the four corners of a
rectangle, in four boxes, that hold two values crosswise. Exchanging the values keeps every row and
column right, and each given that forbids it lies in the one line of its box.
"""

from collections.abc import Iterator
from itertools import combinations

from puzzles.sudoku.grids import emptied
from puzzles.sudoku.instance import Sudoku, box_shape, units


def tempting(solution: Sudoku, variety: int) -> Sudoku | None:
    """Varieties take turns at the line that is left out, and at the order of the values."""
    size, cells = solution.size, solution.cells
    height, width = box_shape(size)
    by_rows, first_line, downwards = (variety >> bit & 1 for bit in range(3))

    def is_overlooked(cell: int) -> bool:
        offset, lines = (cell // size % height, height) if by_rows else (cell % width, width)
        return offset == (0 if first_line else lines - 1)

    for corners in _rectangles(solution):
        one, other = cells[corners[0]], cells[corners[1]]
        boxes = [box for box in units(size)[2 * size :] if not set(corners).isdisjoint(box)]
        givens = {cell for box in boxes for cell in box if cells[cell] in (one, other)}
        if len(boxes) == 4 and all(map(is_overlooked, givens.difference(corners))):
            # The wrong value must be the one that is tried first.
            swap = {one: other, other: one} if (one < other) != downwards else {}
            return emptied(Sudoku(size, tuple(swap.get(held, held) for held in cells)), corners)
    return None


def _rectangles(solution: Sudoku) -> Iterator[tuple[int, ...]]:
    """Those with two values crosswise, by their corners in reading order."""
    size, cells = solution.size, solution.cells
    for top, bottom in combinations(range(0, size * size, size), 2):
        for left in range(size):
            right = cells.index(cells[bottom + left], top) - top
            if left < right and cells[bottom + right] == cells[top + left]:
                yield top + left, top + right, bottom + left, bottom + right
