"""One round of IDA* on a board too large to pack into a word.

For each view, `fields[view, tile]` has the tile's group and its shift in that group's index, and
`indexes[view, group]` is where the group's present entry lies in the tables.
"""

import numpy as np

from puzzles.compiled import inlined, kernel
from solvers.sliding.fast.placements import Array

NO_CELL = -1


@inlined
def _slide(
    board: Array,
    blank: int,
    cell: int,
    tables: Array,
    views: Array,
    fields: Array,
    indexes: Array,
    estimates: Array,
) -> int:
    """Move the tile in `cell` to the blank, and give the largest estimate afterwards."""
    tile = board[cell]
    board[blank] = tile
    largest = 0
    for view in range(len(views)):
        group, shift = fields[view, tile, 0], fields[view, tile, 1]
        before = indexes[view, group]
        after = before + (views[view, blank] - views[view, cell] << shift)
        indexes[view, group] = after
        estimates[view] += np.int64(tables[after]) - np.int64(tables[before])
        largest = max(largest, estimates[view])
    return largest


@kernel
def search_wide(
    board: Array,
    bound: int,
    budget: int,
    tables: Array,
    neighbours: Array,
    views: Array,
    fields: Array,
    indexes: Array,
    estimates: Array,
    route: Array,
    opening: int,
) -> tuple[bool, int]:
    """Whether the goal is `bound` moves away, given that it is no nearer; and the nodes made.

    `route` begins with the blank's cell and its `opening` moves, and gets the rest.
    """
    tried = np.zeros(bound + 1, np.int64)
    for depth in range(opening):
        blank, cell = route[depth], route[depth + 1]
        if depth + _slide(board, blank, cell, tables, views, fields, indexes, estimates) >= bound:
            return False, depth + 1
    depth = made = opening
    while made < budget:
        blank = route[depth]
        cell = neighbours[blank, tried[depth]]
        if cell == NO_CELL:
            if depth == opening:
                break
            depth -= 1
            _slide(board, blank, route[depth], tables, views, fields, indexes, estimates)
            continue
        tried[depth] += 1
        if depth and cell == route[depth - 1]:
            continue
        made += 1
        if depth + _slide(board, blank, cell, tables, views, fields, indexes, estimates) >= bound:
            _slide(board, cell, blank, tables, views, fields, indexes, estimates)
            continue
        depth += 1
        route[depth], tried[depth] = cell, 0
        if depth == bound:  # Only the goal has an estimate of nothing.
            return True, made
    return False, made
