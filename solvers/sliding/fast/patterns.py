"""Additive pattern databases (Korf and Felner, 2002).

A group's table has the fewest moves of its own tiles that bring them all home, whatever the other
tiles are. No move is counted in two groups, so the sum never overestimates. The index is the
tiles' cells, `bits` bits each with the first tile lowest. That leaves gaps, but a move changes one
field and needs no ranking.
"""

import hashlib
from math import perm
from typing import Any

import numpy as np
from numba.cpython.unsafe.numbers import trailing_zeros
from numpy.typing import NDArray

from puzzles import cache
from puzzles.compiled import inlined, kernel
from solvers.sliding.fast.layout import MASKED_CELLS, PACKED_CELLS, Layout

Array = NDArray[Any]

_FORMAT = 1
_UNREACHED = 255


def table_starts(layout: Layout) -> Array:
    """Where each group's table begins, and last where they all end."""
    return np.cumsum([0, *(1 << layout.bits * len(group) for group in layout.groups)])


def tables(layout: Layout) -> Array:
    """Every group's table, end to end."""
    if layout.cells > MASKED_CELLS:
        return _manhattan_tables(layout)
    groups = hashlib.sha256(repr((_FORMAT, layout.bits, layout.groups)).encode()).hexdigest()[:12]
    name = f"sliding/{layout.rows}x{layout.columns}-{layout.home}-{groups}"
    # NumPy asks for huge pages for its own arrays, which makes scattered reads cheaper.
    return np.frombuffer(cache.cached(name, lambda: _build(layout)), np.uint8).copy()


def _manhattan_tables(layout: Layout) -> Array:
    """For groups of one tile."""
    rows, columns = np.divmod(np.arange(1 << layout.bits, dtype=np.int16), layout.columns)
    homes = np.array(layout.groups)
    distances: Array = abs(rows - rows[homes]) + abs(columns - columns[homes])
    return distances.astype(np.uint8).ravel()


def _build(layout: Layout) -> bytes:
    from tqdm import tqdm

    starts = table_starts(layout)
    built = np.full(starts[-1], _UNREACHED, np.uint8)
    title = f"Building tables for {layout.rows}x{layout.columns}, once"
    with tqdm(total=len(built), desc=title, unit_scale=True, leave=False, disable=None) as bar:
        for group, table in zip(layout.groups, np.split(built, starts[1:-1]), strict=True):
            _fill(table, layout, group)
            bar.update(len(table))
    return built.tobytes()


def _fill(table: Array, layout: Layout, group: tuple[int, ...]) -> None:
    """Breadth-first from the goal, over placements of the group with the blank's region.

    `seen` has the blank's cells so far for each placement. A queue entry is a placement's index,
    then one cell of the region.
    """
    seen = np.zeros(len(table), np.uint16 if layout.cells <= PACKED_CELLS else np.int64)
    # Room for every placement with every cell of the blank. Little of it is ever touched.
    queue = np.empty(perm(layout.cells, len(group) + 1), np.uint32)
    shape = (layout.columns, *_masks(layout))
    goal = sum(cell << layout.bits * tile for tile, cell in enumerate(group))
    table[goal], queue[0] = 0, goal << layout.bits | layout.home
    size, distance = 1, 1
    while size:
        layer, queue = queue[:size], queue[size:]
        # In order of index, a layer reads the tables in a few streams instead of at random.
        layer.sort()
        size = _next_layer(table, seen, layer, queue, distance, len(group), layout.bits, shape)
        distance += 1


def _masks(layout: Layout) -> list[int]:
    """As signed words: all cells, those with a left neighbour, and those with a right one."""
    cells = range(layout.cells)
    masks = [
        sum(1 << cell for cell in cells if cell % layout.columns != barred)
        for barred in (None, 0, layout.columns - 1)
    ]
    return [int(mask) for mask in np.array(masks, np.uint64).view(np.int64)]


@inlined
def _around(cells: int, shape: tuple[int, int, int, int]) -> int:
    """The neighbours of a set of cells."""
    columns, board, has_left, has_right = shape
    left = np.int64(np.uint64(cells & has_left) >> np.uint64(1))
    above = np.int64(np.uint64(cells) >> np.uint64(columns))
    return (left | above | (cells & has_right) << 1 | cells << columns) & board  # type: ignore[return-value]


@inlined
def _region(blank: int, occupied: int, shape: tuple[int, int, int, int]) -> int:
    """The cells that the blank reaches without moving a tile of the group."""
    region, grown = 0, 1 << blank
    while grown != region:
        region = grown
        grown |= _around(region, shape) & ~occupied
    return region


@inlined
def _occupied(index: int, tiles: int, bits: int) -> int:
    occupied = 0
    for tile in range(tiles):
        occupied |= 1 << (index >> bits * tile & (1 << bits) - 1)
    return occupied


@kernel
def _next_layer(
    table: Array,
    seen: Array,
    layer: Array,
    following: Array,
    distance: int,
    tiles: int,
    bits: int,
    shape: tuple[int, int, int, int],
) -> int:
    """Write the new states that are one move from the layer, and return how many there are."""
    field = (1 << bits) - 1
    size = 0
    for entry in layer:
        index, blank = entry >> bits, entry & field
        occupied = _occupied(index, tiles, bits)
        region = _region(blank, occupied, shape)
        if distance == 1:
            seen[index] = region
        for tile in range(tiles):
            cell = index >> bits * tile & field
            targets = _around(1 << cell, shape) & region
            while targets:
                target = trailing_zeros(targets)
                targets &= targets - 1
                moved = index ^ (cell ^ target) << bits * tile
                if not seen[moved] >> cell & 1:
                    if not seen[moved]:
                        table[moved] = distance
                    seen[moved] |= _region(cell, occupied ^ 1 << cell ^ 1 << target, shape)
                    following[size] = moved << bits | cell
                    size += 1
    return size
