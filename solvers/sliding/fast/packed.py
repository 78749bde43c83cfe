"""One round of IDA* on up to 16 cells, a batch of nodes at a time.

A plain depth-first search waits for memory at every node, and then guesses wrong whether to prune.
This one expands a batch at each depth and filters the children without a branch, so that many
table reads are under way at once. It is still depth-first over batches, and needs little memory.

`nodes[depth]` has a row for each field and a column for each node:

    BOARD    four bits a cell: the tile there. Tiles are numbered in the order of their groups.
    FIRST    four bits a tile: its cell in the first view. A group's index is a run of these bits.
    SECOND   the same in the second view, with the tiles in that view's order.
    LINK     the parent's column, the blank's cell before the last move, and its cell now.
    ESTIMATE scratch space for the view that is being read.
"""

import numpy as np

from puzzles.compiled import inlined, kernel
from solvers.sliding.fast.patterns import Array

BOARD, FIRST, SECOND, LINK, ESTIMATE = range(5)
BATCH = 128
ROOM = 3 * BATCH + 8
"""Three children a node and some spare, so that the rows do not share cache sets."""

_Tables = tuple[Array, Array, Array]


@inlined
def _at(index: int) -> np.uint64:
    """An unsigned index, which spares Numba's test for a negative one."""
    return np.uint64(index)


@inlined
def _estimate(cells: int, tables: _Tables, group_bits: int) -> int:
    first, second, third = tables
    total: int = (
        first[_at(cells & len(first) - 1)]
        + second[_at(cells >> group_bits & len(second) - 1)]
        + third[_at(cells >> 2 * group_bits & len(third) - 1)]
    )
    return total


@inlined
def _expand(
    nodes: Array, depth: int, start: int, end: int, onward: Array, changes: Array, second: Array
) -> int:
    """Write every child of these nodes at the next depth, and count them."""
    here, below = _at(depth), _at(depth + 1)
    count = 0
    for parent in range(start, end):
        board, link = nodes[here, BOARD, _at(parent)], nodes[here, LINK, _at(parent)]
        first_cells, second_cells = (
            nodes[here, FIRST, _at(parent)],
            nodes[here, SECOND, _at(parent)],
        )
        blank = link & 15
        targets = onward[_at(link & 255)]
        # Always three, so that there is no branch to guess. Those that are not moves are
        # overwritten. Only the root can have a fourth.
        for option in range(3 if depth else 4):
            target = targets >> 4 * option & 15
            tile = board >> 4 * target & 15
            change = changes[_at(blank << 4 | target)]
            child = _at(count + option)
            nodes[below, BOARD, child] = board ^ tile << 4 * target ^ tile << 4 * blank
            nodes[below, FIRST, child] = first_cells ^ (change & 15) << 4 * tile
            nodes[below, SECOND, child] = second_cells ^ (change >> 4) << second[_at(tile)]
            nodes[below, LINK, child] = parent << 8 | blank << 4 | target
        count += int(targets >> 16)
    return count


@inlined
def _keep_within(
    nodes: Array, depth: int, count: int, view: int, left: int, tables: _Tables, group_bits: int
) -> int:
    """Keep the nodes that this view puts at most `left` moves from the goal, and count them."""
    here = _at(depth)
    # The reads have a loop of their own: a store whose address hangs on one would stall the next.
    for node in range(count):
        cells = nodes[here, view, _at(node)]
        nodes[here, ESTIMATE, _at(node)] = _estimate(cells, tables, group_bits)
    kept = 0
    for node in range(count):
        for field in range(4):
            nodes[here, field, _at(kept)] = nodes[here, field, _at(node)]
        kept += nodes[here, ESTIMATE, _at(node)] <= left
    return kept


@kernel
def search_packed(
    root: Array,
    bound: int,
    budget: int,
    tables: _Tables,
    group_bits: int,
    onward: Array,
    changes: Array,
    second: Array,
    route: Array,
) -> tuple[bool, int]:
    """Whether the goal is `bound` moves away, given that it is no nearer; and the nodes made.

    `route` gets the blank's cells. By the blank's last two cells, `onward` has its next ones with
    their count above them, and `changes` what the move flips in a tile's cell in each view.
    `second` has each tile's shift in the second view.
    """
    nodes = np.empty((bound + 1, 5, ROOM), np.int64)
    done, counts = np.zeros(bound + 1, np.int64), np.zeros(bound + 1, np.int64)
    for field in range(4):
        nodes[0, field, 0] = root[field]
    counts[0] = 1
    depth = made = 0
    while depth >= 0 and made < budget:
        start = done[depth]
        if start == counts[depth]:
            depth -= 1
        elif depth == bound:  # Only the goal has an estimate of nothing.
            for step in range(bound, -1, -1):
                route[step], start = nodes[step, LINK, start] & 15, nodes[step, LINK, start] >> 8
            return True, made
        else:
            done[depth] = min(start + BATCH, counts[depth])
            count = _expand(nodes, depth, start, done[depth], onward, changes, second)
            made += count
            depth += 1
            count = _keep_within(nodes, depth, count, FIRST, bound - depth, tables, group_bits)
            count = _keep_within(nodes, depth, count, SECOND, bound - depth, tables, group_bits)
            done[depth], counts[depth] = 0, count
    return False, made
