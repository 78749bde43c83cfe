"""The search for 9×9: depth first, with the grid in vector registers.

The stack holds the grids that are still to be explored, so a search can stop and resume. A grid is
transposed after every sweep, and carries a flag that says which way round it is.
"""

from typing import Any

import numpy as np

from puzzles.compiled import inlined, kernel
from puzzles.sudoku.instance import Sudoku
from solvers.scalars import bit_count, next_random
from solvers.sudoku.fast.triads import (
    WIDTH,
    Grid,
    best_triad,
    differ,
    is_full,
    load,
    read,
    save,
    split,
    sweep,
    transpose,
    write,
)

Search = Any

# A guess settles one of a digit's 18 places among the triads of rows and columns. In a long count
# it stacks two grids.
_DEPTH = 2 * 9 * 18 + 1

SLOTS = 4096
"""For the counts that are remembered. They should fit the processor's second cache."""

_SEARCH = np.dtype(
    [
        ("stack", "u2", (_DEPTH, 3 * WIDTH)),
        ("transposed", "u1", _DEPTH),
        ("depth", "i8"),
        ("count", "i8"),
        ("work", "i8"),
        ("random", "u8"),
        ("solution", "u1", 81),
        # The rest is for long counts.
        ("count_before", "i8", _DEPTH),
        ("serial", "i8"),
        ("remainders", "u2", (SLOTS, 3 * WIDTH)),
        ("remainder_counts", "i8", SLOTS),
        ("remainder_serials", "i8", SLOTS),
    ],
    align=True,
)


@inlined
def push(search: Search, grid: Grid, transposed: bool, count_before: int) -> None:
    save(search.stack[search.depth], grid)
    search.transposed[search.depth], search.count_before[search.depth] = transposed, count_before
    search.depth += 1


@inlined
def pop(search: Search) -> tuple[Grid, bool, int]:
    search.depth -= 1
    top = search.depth
    return load(search.stack[top]), search.transposed[top] != 0, search.count_before[top]


@inlined
def _settle(grid: Grid, transposed: bool) -> tuple[Grid, bool, bool]:
    """Sweep rows and columns in turn until a sweep finds nothing, or a broken rule."""
    idle_sweeps = 0
    is_first = True
    while True:
        swept, broken = sweep(grid)
        if broken:
            return grid, transposed, True
        if differ(grid, swept):
            idle_sweeps = 0
        else:
            idle_sweeps += 1
            # One idle sweep is reason enough to guess. A solution must pass in both directions.
            if idle_sweeps == 2 or not (is_first or is_full(grid)):
                return grid, transposed, False
        grid, transposed, is_first = transpose(swept), not transposed, False


@inlined
def _pick_digit(search: Search, digits: int) -> int:
    if search.random:
        for _ in range(next_random(search) % bit_count(digits)):
            digits &= digits - 1
    return digits & -digits


@inlined
def _guess(search: Search, grid: Grid, transposed: bool) -> tuple[Grid, bool]:
    """Split the grid in two. Stack one half, and return the other."""
    columns = transpose(grid)
    rank, digits = best_triad(grid)
    column_rank, column_digits = best_triad(columns)
    if column_rank > rank:
        grid, transposed, rank, digits = columns, not transposed, column_rank, column_digits
    with_digit, without_digit = split(grid, rank, _pick_digit(search, digits))
    push(search, without_digit, transposed, 0)
    search.work += 1
    return with_digit, transposed


@inlined
def begin(search: Search, givens: Any, seed: int) -> None:
    search.depth = search.count = search.work = 0
    search.random = seed
    search.serial += 1
    push(search, read(givens), False, 0)


@inlined
def find_next(search: Search, work: int) -> bool:
    """Write the next solution. False if there is none, or once `work` is passed."""
    while search.depth:
        grid, transposed, _ = pop(search)
        while True:
            grid, transposed, broken = _settle(grid, transposed)
            if broken:
                break
            if is_full(grid):
                write(search.solution, transpose(grid) if transposed else grid)
                search.count += 1
                return True
            grid, transposed = _guess(search, grid, transposed)
            if search.work > work:
                push(search, grid, transposed, 0)
                return False
    return False


@kernel
def _start(memory: Any, givens: bytes, seed: int) -> None:
    begin(memory[0], givens, seed)


@kernel
def advance(memory: Any, count: int, work: int) -> tuple[int, int, bool]:
    """Search until `count` is reached or `work` passed. Return both, and whether it is over."""
    search = memory[0]
    while search.count < count and find_next(search, work):
        pass
    return search.count, search.work, search.depth == 0


def allocate() -> Any:
    return np.zeros(1, _SEARCH)


def start(memory: Any, instance: Sudoku, seed: int) -> None:
    """Begin a search in `memory`, whatever it held."""
    _start(memory, bytes(instance.cells), seed)


def last_solution(memory: Any, size: int) -> str:
    return str(memory["solution"].data, "ascii")
