"""The plainest backtracking, compiled. It shows how long a first solver would take."""

from functools import cache
from typing import Any

import numpy as np

from puzzles.compiled import kernel
from puzzles.sudoku.instance import Sudoku, units

Array = Any


def has_solution(sudoku: Sudoku, steps: int) -> bool | None:
    """None if it takes more steps. Like a first solver, it looks for no clash among the givens."""
    size = sudoku.size
    taken, empty, placed = np.zeros((3, size**2), np.int64)
    ended, filled = _search(size, _units_of(size), bytes(sudoku.cells), steps, taken, empty, placed)
    return bool(filled) if ended else None


@cache
def _units_of(size: int) -> Array:
    """For each cell, the numbers of its row, its column and its box among the units."""
    numbers = np.empty((size**2, 3), np.int64)
    for number, unit in enumerate(units(size)):
        numbers[list(unit), number // size] = number
    return numbers


@kernel
def _search(
    size: int, units_of: Array, cells: bytes, steps: int, taken: Array, empty: Array, placed: Array
) -> tuple[bool, bool]:
    """Values are bits. `taken` has those of each unit, and `placed` the one at each depth."""
    open_count = depth = 0
    for cell in range(len(cells)):
        empty[open_count] = cell
        open_count += cells[cell] == 0
        for family in range(3):
            taken[units_of[cell, family]] |= 1 << cells[cell] >> 1
    while 0 <= depth < open_count and steps >= 0:
        old, untried = placed[depth], (1 << size) - 1
        for family in range(3):
            untried &= ~taken[units_of[empty[depth], family]]
        untried &= -max(old, 1)
        placed[depth] = new = untried & -untried
        for family in range(3):
            taken[units_of[empty[depth], family]] ^= old ^ new
        depth += 1 if new else -1
        steps -= new != 0
    return steps >= 0, depth == open_count
