"""The lecture's search: the first empty cell, each admissible value in rising order.

Unlike the lecture, it first checks the givens against each other.
"""

from collections.abc import Iterator
from functools import partial

from puzzles.solving import Outcome, Request
from puzzles.sudoku.instance import Sudoku, as_line, units
from solvers.backtracking.problem import lowest
from solvers.backtracking.tally import Effort, refuted, tally
from solvers.sudoku.problem import clashing_givens


def solve(sudoku: Sudoku, request: Request) -> Outcome:
    if clash := clashing_givens(sudoku):
        return refuted(clash, request)
    effort = Effort(request.budget)
    return tally(_solutions(sudoku, effort), partial(as_line, sudoku.size), request, effort)


def _solutions(sudoku: Sudoku, effort: Effort) -> Iterator[list[int]]:
    grid = list(sudoku.cells)
    empty = [cell for cell, value in enumerate(grid) if not value]
    units_of: list[list[int]] = [[] for _ in grid]
    missing = []  # Bit v is set while a unit lacks the value v + 1.
    for number, unit in enumerate(units(sudoku.size)):
        present = {grid[cell] - 1 for cell in unit}
        missing.append(sum(1 << value for value in range(sudoku.size) if value not in present))
        for cell in unit:
            units_of[cell].append(number)

    depth = 0
    while depth >= 0:
        if depth == len(empty):
            yield grid
            depth -= 1
            continue
        cell = empty[depth]
        row, column, box = units_of[cell]
        old = grid[cell]
        higher = (missing[row] & missing[column] & missing[box]) >> old
        grid[cell] = new = old + lowest(higher) + 1 if higher else 0
        change = (1 << old >> 1) | (1 << new >> 1)  # An empty cell, 0, has no bit.
        for number in units_of[cell]:
            missing[number] ^= change
        if new:
            effort.spend()
        depth += 1 if new else -1
