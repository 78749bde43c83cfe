"""The fixed reference search, compiled. It grades puzzles, and keeps small ones unique.

It fills forced cells, and when there are none it branches on the first cell with the fewest
candidates. It shares nothing with the solvers, so no tuning of theirs can move a grade.

A set of values is a bitmask, with bit 0 for the value 1. Each depth of the search has a node: the
values used in each unit, and the cells that are still open, in order.
"""

from collections.abc import Sequence
from functools import cache
from itertools import chain
from typing import Any, NamedTuple

import numpy as np

from puzzles.compiled import inlined, kernel
from puzzles.sudoku.instance import LARGEST_SIZE, Sudoku, units

Search = Any

_UNITS, _CELLS = 3 * LARGEST_SIZE, LARGEST_SIZE**2
_DEPTH = 82
"""Enough for any search up to 9×9, and for any of fewer branch points than this."""
_BROKEN = -1
_ROOT, _ONE, _UNLIMITED = np.array([0, 1, 2**62])
"""Numba would compile a function afresh for each plain number that it is called with."""

_SEARCH = np.dtype(
    [
        ("size", "i8"),
        ("units_of", "u1", (_CELLS, 3)),
        ("allowed", "i8", _CELLS),  # what a cell may hold, whatever its peers do
        ("used", "i8", (_DEPTH, _UNITS)),
        ("open", "u2", (_DEPTH, _CELLS)),
        ("open_count", "i8", _DEPTH),
        ("branch_cell", "u2", _DEPTH),
        ("untried", "i8", _DEPTH),
        ("once", "i8", _UNITS),  # scratch: the values with a place in each unit
        ("twice", "i8", _UNITS),  # and those with several
    ],
    align=True,
)


@inlined
def _in_units(search: Search, sets: Any, cell: int) -> tuple[int, int, int]:
    own = search.units_of[cell]
    return sets[own[0]], sets[own[1]], sets[own[2]]


@inlined
def _candidates(search: Search, depth: int, cell: int) -> Any:
    row, column, box = _in_units(search, search.used[depth], cell)
    return search.allowed[cell] & ~(row | column | box)


@inlined
def _place(search: Search, depth: int, cell: int, value: int) -> None:
    for family in range(3):
        search.used[depth, search.units_of[cell, family]] |= value


@inlined
def _bit_count(values: int) -> int:
    count = 0
    while values:
        values, count = values & values - 1, count + 1
    return count


@inlined
def _fill_singles(search: Search, depth: int, hidden: bool) -> Any:
    """One pass over the open cells. Count those that it fills, or give _BROKEN."""
    cells, before, left = search.open[depth], search.open_count[depth], 0
    for cell in cells[:before]:
        values = _candidates(search, depth, cell)
        if hidden:
            row, column, box = _in_units(search, search.twice, cell)
            only_here = values & ~(row & column & box)
            values = 0 if only_here & only_here - 1 else only_here or values
        if values & values - 1:
            cells[left] = cell
            left += 1
        elif values:
            _place(search, depth, cell, values)
        else:
            return _BROKEN
    search.open_count[depth] = left
    return before - left


@inlined
def _tally_places(search: Search, depth: int) -> bool:
    """Fill `once` and `twice`. False if some value has no place in some unit."""
    for unit in range(3 * search.size):
        search.once[unit], search.twice[unit] = search.used[depth, unit], 0
    for cell in search.open[depth, : search.open_count[depth]]:
        values = _candidates(search, depth, cell)
        for family in range(3):
            unit = search.units_of[cell, family]
            search.twice[unit] |= search.once[unit] & values
            search.once[unit] |= values
    everywhere = all_values = (1 << search.size) - 1
    for unit in range(3 * search.size):
        everywhere &= search.once[unit]
    return bool(everywhere == all_values)


@inlined
def _fill_naked(search: Search, depth: int) -> bool:
    """Fill naked singles until there are no more. False on a contradiction."""
    filled = 1
    while filled > 0:
        filled = _fill_singles(search, depth, False)
    return filled != _BROKEN


@inlined
def _fill_forced(search: Search, depth: int) -> bool:
    """The same, with hidden singles too."""
    while _fill_naked(search, depth) and _tally_places(search, depth):
        filled = _fill_singles(search, depth, True)
        if filled <= 0:
            return bool(filled != _BROKEN)
    return False


@inlined
def _choose_cell(search: Search, depth: int) -> None:
    fewest = search.size + 1
    for cell in search.open[depth, : search.open_count[depth]]:
        values = _candidates(search, depth, cell)
        if _bit_count(values) < fewest:
            fewest = _bit_count(values)
            search.branch_cell[depth], search.untried[depth] = cell, values


@inlined
def _try_next_value(search: Search, depth: int) -> None:
    """Make the node below this one."""
    branch_cell, untried = search.branch_cell[depth], search.untried[depth]
    search.untried[depth] &= untried - 1
    for unit in range(3 * search.size):
        search.used[depth + 1, unit] = search.used[depth, unit]
    _place(search, depth + 1, branch_cell, untried & -untried)
    left = 0
    for cell in search.open[depth, : search.open_count[depth]]:
        search.open[depth + 1, left] = cell
        left += cell != branch_cell
    search.open_count[depth + 1] = left


@inlined
def _explore(search: Search, most_solutions: int, most_branches: int) -> tuple[int, int]:
    """Count solutions and branch points, until the tree ends or either reaches its limit."""
    depth, solutions, branches = _ROOT, 0, 0
    while True:
        search.untried[depth] = 0
        if _fill_forced(search, depth):
            if search.open_count[depth]:
                branches += 1
                _choose_cell(search, depth)
            else:
                solutions += 1
        while depth >= 0 and not search.untried[depth]:
            depth -= 1
        if depth < 0 or solutions == most_solutions or branches == most_branches:
            return solutions, branches
        _try_next_value(search, depth)
        depth += 1


@inlined
def _begin(search: Search, cells: Any) -> None:
    """Make the root. The givens are open cells with one value allowed, so a clash shows."""
    for unit in range(3 * search.size):
        search.used[_ROOT, unit] = 0
    for cell in range(len(cells)):
        search.allowed[cell] = 1 << cells[cell] >> 1 or (1 << search.size) - 1
        search.open[_ROOT, cell] = cell
    search.open_count[_ROOT] = len(cells)


@kernel
def _measure(memory: Any, cells: bytes, most_branches: int) -> tuple[bool, int, int]:
    search = memory[0]
    _begin(search, cells)
    if not _fill_naked(search, _ROOT):
        return False, 0, 0
    beyond_naked_singles = search.open_count[_ROOT] > 0
    solutions, branches = _explore(search, _UNLIMITED, most_branches)
    return beyond_naked_singles, solutions, branches


@kernel
def _dig(memory: Any, solution: bytes, groups: Any, cells: Any) -> None:
    search = memory[0]
    for group in groups:
        for cell in group:
            cells[cell] = 0
        # Any other solution must differ from ours in one of these cells.
        for cell in group:
            _begin(search, cells)
            search.allowed[cell] ^= 1 << solution[cell] >> 1
            if _explore(search, _ONE, _UNLIMITED)[0]:
                for needed in group:
                    cells[needed] = solution[needed]
                break


class Tree(NamedTuple):
    beyond_naked_singles: bool
    """They neither fill the grid nor show that it cannot be filled."""
    solutions: int
    branches: int


def explored(sudoku: Sudoku, most_branches: int) -> Tree:
    """The whole tree, unless it has `most_branches` branch points or more."""
    assert most_branches < _DEPTH
    return Tree(*_measure(_memory(sudoku), bytes(sudoku.cells), most_branches))


def dug(solution: Sudoku, groups: Sequence[Sequence[int]]) -> Sudoku:
    """Up to 9×9: empty each group of cells in turn, unless that allows a second solution."""
    assert len(solution.cells) < _DEPTH
    cells = bytearray(solution.cells)
    table = np.frombuffer(bytes(chain(*groups)), np.uint8).reshape(len(groups), -1)
    _dig(_memory(solution), bytes(cells), table, memoryview(cells))
    return Sudoku(solution.size, tuple(cells))


def _memory(sudoku: Sudoku) -> Any:
    memory = np.empty(1, _SEARCH)
    memory["size"] = sudoku.size
    memory["units_of"][0, : sudoku.size**2] = _units_of(sudoku.size)
    return memory


@cache
def _units_of(size: int) -> Any:
    cells = np.array(units(size)).ravel()
    return (np.argsort(cells, kind="stable") // size).reshape(-1, 3).astype(np.uint8)
