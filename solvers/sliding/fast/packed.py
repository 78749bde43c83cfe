"""One round of IDA* on up to 16 cells, a batch of nodes at a time.

A plain depth-first search waits for memory at every node, and then guesses wrong whether to prune.
This one expands a batch at each depth and filters the children without a branch, so that many
table reads are under way at once. It is still depth-first over batches, and needs little memory.

`nodes[depth]` has a row for each field and a column for each node:

    BOARD    four bits a cell: the tile there. Tiles are numbered in the order of their groups.
    FIRST    four bits a tile: its cell in the first view. A group's index is a run of these bits.
    SECOND   the same in the second view, with the tiles in that view's order.
    LINK     the parent's column, the blank's cell before the last move, and its cell now.
    The rest is scratch space for the view that is being read.
"""

import numpy as np

from puzzles.compiled import inlined, kernel
from solvers.sliding.fast.placements import Array, set_and_order

BOARD, FIRST, SECOND, LINK, ESTIMATE, SETS, ORDERS = range(7)
_LOW = 2**32 - 1
BATCH = 128
ROOM = 3 * BATCH + 8
"""Three children a node and some spare, so that the rows do not share cache sets."""

# Numba takes several times as long to recognise a named tuple at each call.
Tables = tuple[Array, Array, Array, int]
"""Up to three tables whose indexes have gaps, and the bits in a group's index."""
LargeTables = tuple[Array, Array, int, int]
"""Two tables with no gaps, end to end; by group and set of cells, where the entries for its orders
begin; and the tiles in each group."""


@inlined
def _at(index: int) -> np.uint64:
    """An unsigned index, which spares Numba's test for a negative one."""
    return np.uint64(index)


@inlined
def _estimate(nodes: Array, depth: int, count: int, view: int, tables: Tables) -> None:
    first, second, third, group_bits = tables
    for node in range(count):
        cells = nodes[_at(depth), view, _at(node)]
        nodes[_at(depth), ESTIMATE, _at(node)] = (
            first[_at(cells & len(first) - 1)]
            + second[_at(cells >> group_bits & len(second) - 1)]
            + third[_at(cells >> 2 * group_bits & len(third) - 1)]
        )


@inlined
def _estimate_large(nodes: Array, depth: int, count: int, view: int, tables: LargeTables) -> None:
    entries, set_starts, first_tiles, second_tiles = tables
    here = _at(depth)
    for node in range(count):
        cells = nodes[here, view, _at(node)]
        first_set, first_order = set_and_order(cells, first_tiles)
        second_set, second_order = set_and_order(cells >> 4 * first_tiles, second_tiles)
        nodes[here, SETS, _at(node)] = second_set << 32 | first_set
        nodes[here, ORDERS, _at(node)] = second_order << 32 | first_order
    for node in range(count):
        sets, orders = nodes[here, SETS, _at(node)], nodes[here, ORDERS, _at(node)]
        nodes[here, ESTIMATE, _at(node)] = (
            entries[_at(set_starts[0, _at(sets & _LOW)] + (orders & _LOW))]
            + entries[_at(set_starts[1, _at(sets >> 32)] + (orders >> 32))]
        )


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
def _keep_within(nodes: Array, depth: int, count: int, left: int) -> int:
    """Keep the nodes whose estimate is at most `left`, and count them."""
    here = _at(depth)
    kept = 0
    for node in range(count):
        for field in range(4):
            nodes[here, field, _at(kept)] = nodes[here, field, _at(node)]
        kept += nodes[here, ESTIMATE, _at(node)] <= left
    return kept


@inlined
def _keep_at(nodes: Array, depth: int, count: int, blank: int) -> int:
    """Keep the node that has the blank in this cell."""
    for node in range(count):
        nodes[depth, ESTIMATE, node] = nodes[depth, LINK, node] & 15 != blank
    kept: int = _keep_within(nodes, depth, count, 0)
    return kept


@kernel
def search_packed(
    root: Array,
    bound: int,
    budget: int,
    tables: Tables | None,
    large_tables: LargeTables | None,
    onward: Array,
    changes: Array,
    second: Array,
    route: Array,
    opening: int,
) -> tuple[bool, int]:
    """Whether the goal is `bound` moves away, given that it is no nearer; and the nodes made.

    `route` has the blank's cells for the `opening` moves, and gets the rest. By the blank's last
    two cells, `onward` has its next ones with their count above them, and `changes` what the move
    flips in a tile's cell in each view. `second` has each tile's shift in the second view. Numba
    compiles only the code for the kind of tables that is given.
    """
    nodes = np.empty((bound + 1, 7, ROOM), np.int64)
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
            if depth <= opening:
                count = _keep_at(nodes, depth, count, route[depth])
            for view in (FIRST, SECOND):
                # Reads have their own loop: a store whose address hangs on one stalls the next.
                if tables is not None:
                    _estimate(nodes, depth, count, view, tables)
                if large_tables is not None:
                    _estimate_large(nodes, depth, count, view, large_tables)
                count = _keep_within(nodes, depth, count, bound - depth)
            done[depth], counts[depth] = 0, count
    return False, made
