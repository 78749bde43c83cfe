"""Counting 9×9 solutions without visiting each.

Different fillings of one part of the grid often leave the same *remainder*: the same open cells
with the same candidates. Its count is remembered, in a table where a newcomer replaces whatever
has its slot. A remainder is stored whole, so no clash of hashes can change a count.

Settling the grid band by band makes remainders repeat more. A guess first stacks the remainder,
with the count so far. When that is popped again, all of its solutions have been counted.
"""

from random import Random
from typing import Any

import numpy as np

from puzzles.compiled import inlined, kernel
from solvers.lanes import lane_sum
from solvers.sudoku.fast.nine import SLOTS, Search, pop, push
from solvers.sudoku.fast.triads import (
    SHAPE,
    WIDTH,
    Grid,
    differ,
    is_full,
    last_triad,
    load,
    open_cells,
    save,
    split,
    sweep,
    transpose,
)

_first_factors, _second_factors, _third_factors = (
    SHAPE.constant(Random(vector).sample(range(1, 2**16, 2), WIDTH)) for vector in range(3)
)


@inlined
def _slot(remainder: Grid) -> np.uint64:
    first, second, third = remainder
    mixed = first * _first_factors() + second * _second_factors() + third * _third_factors()
    return np.uint64(lane_sum(mixed ^ mixed >> 7) % SLOTS)


@inlined
def _remember(search: Search, remainder: Grid, count: int) -> None:
    slot = _slot(remainder)
    save(search.remainders[slot], remainder)
    search.remainder_counts[slot], search.remainder_serials[slot] = count, search.serial


@inlined
def _recall(search: Search, remainder: Grid) -> bool:
    """Add its count, if this search knows it. Using an earlier search's would make `work` vary."""
    slot = _slot(remainder)
    is_ours = search.remainder_serials[slot] == search.serial
    if not is_ours or differ(remainder, load(search.remainders[slot])):
        return False
    search.count += search.remainder_counts[slot]
    return True


@inlined
def _settle(grid: Grid) -> tuple[Grid, bool]:
    """Sweep until neither rows nor columns give more. Only then does the remainder tell all."""
    columns_idle = False
    while True:
        rows, broken = sweep(grid)
        rows_idle = not differ(grid, rows)
        if broken or (rows_idle and columns_idle):
            return rows, broken
        columns, broken = sweep(transpose(rows))
        grid = transpose(columns)
        columns_idle = not differ(grid, rows)
        if broken or (rows_idle and columns_idle):
            return grid, broken


@inlined
def _halves(grid: Grid) -> tuple[Grid, Grid]:
    """Split on a triad of the rows, or of the columns once those are all known."""
    rank, digits = last_triad(grid)
    if rank:
        halves: tuple[Grid, Grid] = split(grid, rank, digits & -digits)
        return halves
    rank, digits = last_triad(transpose(grid))
    with_digit, without_digit = split(transpose(grid), rank, digits & -digits)
    return transpose(with_digit), transpose(without_digit)


@inlined
def _descend(search: Search, grid: Grid, work: int) -> None:
    """Guess until the grid's count is known, or `work` is passed."""
    while search.work <= work:
        grid, broken = _settle(grid)
        if broken or is_full(grid):
            search.count += not broken
            return
        remainder = open_cells(grid)
        if _recall(search, remainder):
            return
        push(search, remainder, False, search.count)
        grid, other_half = _halves(grid)
        push(search, other_half, False, 0)
        search.work += 1
    push(search, grid, False, 0)


@inlined
def count_on(search: Search, limit: int, work: int) -> None:
    """Take over from `find_next` for good, until `limit` is reached or `work` passed."""
    while search.depth and search.count < limit and search.work <= work:
        grid, transposed, count_before = pop(search)
        if count_before:
            _remember(search, grid, search.count - count_before)
        else:
            _descend(search, transpose(grid) if transposed else grid, work)
    search.count = min(search.count, limit)


@kernel
def advance(memory: Any, count: int, work: int) -> tuple[int, int, bool]:
    """As the search's own `advance`, once it has found a solution. It writes no more of them."""
    search = memory[0]
    count_on(search, count, work)
    return search.count, search.work, search.depth == 0
