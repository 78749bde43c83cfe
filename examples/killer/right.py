"""Backtracking on the cell with fewest candidates."""

from functools import cache
from itertools import combinations

from killer import units


@cache
def candidates(n, total, length, placed):
    """The digits that can join those placed in a cage."""
    fits = (set(each) for each in combinations(range(1, n + 1), length) if sum(each) == total)
    return set().union(*(digits - set(placed) for digits in fits if digits.issuperset(placed)))


def solve(n, cages):
    return search(n, cages, candidates)


def search(n, cages, candidates):
    peers = [{peer for unit in units(n) if cell in unit for peer in unit} for cell in range(n * n)]
    cage_of = {cell: (total, cells) for total, cells in cages for cell in cells}

    def options(grid, cell):
        digits = set(range(1, n + 1))
        if cell in cage_of:
            total, cells = cage_of[cell]
            digits = candidates(n, total, len(cells), tuple(grid[c] for c in cells if c in grid))
        return digits - {grid.get(peer) for peer in peers[cell]}

    def extend(grid):
        empty = {cell: options(grid, cell) for cell in range(n * n) if cell not in grid}
        if not empty:
            return [[grid[row * n + column] for column in range(n)] for row in range(n)]
        cell = min(empty, key=lambda cell: len(empty[cell]))
        return next(filter(None, (extend({**grid, cell: digit}) for digit in empty[cell])), None)

    return extend({})
