"""Tries every path up to a length, except those that verified tables show to be too long.

A tile is named by its home, the cell that it has in the goal. A *split* puts each tile in one
group, and the sum of its groups' tables is a lower bound on the moves that are left.
"""

from collections.abc import Sequence
from functools import lru_cache
from itertools import chain, pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from puzzles.compiled import inlined, kernel
from puzzles.sliding.instance import NO_MOVES, Sliding
from puzzles.sliding.shortest import bounds, tables
from puzzles.solving import Cell

Numbers = NDArray[np.int64]

_LETTERS = {(-1, 0): "U", (1, 0): "D", (0, -1): "L", (0, 1): "R"}
_FIRST_GROUP, _LARGEST_GROUP = 2, 5
_VISITS_AN_ENTRY = 8
"""The search visits about so many boards in the time that the tables take for each entry of one."""


class Estimates(NamedTuple):
    entries: NDArray[np.uint8]
    """Every table, end to end, with the blank's cell as the last index."""
    start: Numbers
    """[split, group]: where its table starts."""
    group: Numbers
    """[split, tile]"""
    stride: Numbers
    """[split, tile]: how far apart the entries are for the tile in one cell and in the next."""


def shortest_path(instance: Sliding, below: int) -> str | None:
    """A shortest path, or None if none has fewer than `below` moves."""
    if instance.board == instance.goal:
        return NO_MOVES if below > 0 else None
    blank_home = instance.goal.index(0)
    checker = _checker(instance.rows, instance.columns, instance.pocket, blank_home)
    return checker.shortest_path([instance.goal.index(tile) for tile in instance.board], below)


class _Checker:
    def __init__(self, rows: int, columns: int, pocket: bool, blank_home: int) -> None:
        self._places, self._blank_home = bounds.places_of(rows, columns, pocket), blank_home
        self._neighbours = np.full((len(self._places), 5), -1)
        for here, there in bounds.steps(self._places):
            self._neighbours[here, np.argmin(self._neighbours[here])] = there
        self._size, self._visited = _FIRST_GROUP, 0
        self._estimates = _estimates(self._places, blank_home, self._size)

    def shortest_path(self, board: list[int], below: int) -> str | None:
        blank = board.index(self._blank_home)
        # Each move takes the blank to the other colour of a chessboard.
        parity = (sum(self._places[blank]) + sum(self._places[self._blank_home])) % 2
        for length in range(parity, below, 2):
            self._grow_tables()
            route = np.full(length + 1, blank)
            found, visited = _search(self._estimates, self._neighbours, np.array(board), route)
            self._visited += visited
            if found:
                return _letters([self._places[cell] for cell in route])
        return None

    def _grow_tables(self) -> None:
        """Larger ones, once the searches have taken about as long as building those will."""
        entries = len(self._places) ** (self._size + 2)
        if self._size < _LARGEST_GROUP and self._visited > _VISITS_AN_ENTRY * entries:
            self._estimates = _estimates(self._places, self._blank_home, self._size + 1)
            self._size += 1


_checker = lru_cache(maxsize=2)(_Checker)


def _letters(route: Sequence[Cell]) -> str:
    return "".join(_LETTERS[to[0] - at[0], to[1] - at[1]] for at, to in pairwise(route))


def _estimates(places: Sequence[Cell], blank_home: int, size: int) -> Estimates:
    cells, splits = len(places), tables.splits(places, blank_home, size)
    start = np.zeros((len(splits), len(splits[0])), np.int64)
    group, stride = np.zeros((2, len(splits), cells), np.int64)
    entries: list[bounds.Table] = []
    for split, groups in enumerate(splits):
        if sorted(chain([blank_home], *groups)) != list(range(cells)):
            raise bounds.BadTable("a tile is in two groups, or in none")
        for number, homes in enumerate(groups):
            table = tables.build(places, blank_home, homes)
            bounds.verify(table, places, blank_home, homes)
            start[split, number] = sum(map(len, entries))
            group[split, homes] = number
            stride[split, homes] = cells ** np.arange(len(homes), 0, -1)
            entries.append(np.moveaxis(table, 0, -1).ravel())
    return Estimates(np.concatenate(entries), start, group, stride)


@inlined
def _slide(estimates: Estimates, at: Numbers, board: Numbers, cell: int, blank: int) -> None:
    """Move the tile in `cell` to the blank."""
    tile = board[cell]
    board[cell], board[blank] = board[blank], tile
    for split in range(len(at)):
        at[split, estimates.group[split, tile]] += (blank - cell) * estimates.stride[split, tile]


@inlined
def _is_too_far(estimates: Estimates, at: Numbers, blank: int, moves_left: int) -> bool:
    for split in range(len(at)):
        least = 0
        for group in range(at.shape[1]):
            least += estimates.entries[at[split, group] + blank]
        if least > moves_left:
            return True
    return False


@inlined
def _is_goal(board: Numbers) -> bool:
    misplaced = 0
    for cell in range(len(board)):
        misplaced += board[cell] != cell
    return misplaced == 0


@kernel
def _search(
    estimates: Estimates, neighbours: Numbers, board: Numbers, route: Numbers
) -> tuple[bool, int]:
    """Whether some route of this very length ends at the goal, and the boards visited.

    `route` holds the blank's cell at each depth, and `tried` how many neighbours it has gone to
    from there. Each row of `neighbours` ends in -1. `at` is each group's entry, less the blank.
    """
    at, tried = estimates.start.copy(), np.zeros(len(route), np.int64)
    for split in range(len(at)):
        for cell, tile in enumerate(board):
            at[split, estimates.group[split, tile]] += cell * estimates.stride[split, tile]
    length, depth, visited = len(route) - 1, 0, 0
    while True:
        if depth == length and _is_goal(board):
            return True, visited
        blank, cell = route[depth], neighbours[route[depth], tried[depth]]
        tried[depth] += 1
        if depth == length or cell < 0:
            if depth == 0:
                return False, visited
            depth -= 1
            _slide(estimates, at, board, route[depth], blank)
        elif depth == 0 or cell != route[depth - 1]:  # a shortest path never undoes a move
            _slide(estimates, at, board, cell, blank)
            visited += 1
            if _is_too_far(estimates, at, cell, length - depth - 1):
                _slide(estimates, at, board, blank, cell)
            else:
                depth += 1
                route[depth], tried[depth] = cell, 0
