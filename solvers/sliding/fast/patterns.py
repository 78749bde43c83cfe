"""Additive pattern databases (Korf and Felner, 2002).

A group's table has the fewest moves of its own tiles that bring them all home, whatever the other
tiles are. No move is counted in two groups, so the sum never overestimates.

An index is the tiles' cells, `bits` bits each with the first tile lowest. That leaves gaps, but a
move changes one field and needs no ranking. Large tables have no room for gaps: their index is
made of a placement's numbers.
"""

import hashlib
import sys
from functools import partial
from math import perm

import numpy as np

from puzzles import cache
from solvers.sliding.fast.distances import UNREACHED, distances
from solvers.sliding.fast.layout import MASKED_CELLS, Orientation
from solvers.sliding.fast.placements import Array, Placements

_FORMAT = 1
_LONG_BUILD = 10**8
"""With more entries than this, a log shows the progress too, and not only a terminal."""


def table_starts(layout: Orientation) -> Array:
    """Where each group's table begins, and last where they all end."""
    if layout.large:
        return np.cumsum([0, *(perm(layout.cells, len(group)) for group in layout.groups)])
    return np.cumsum([0, *(1 << layout.bits * len(group) for group in layout.groups)])


def tables(layout: Orientation) -> Array:
    """Every group's table, end to end."""
    if layout.cells > MASKED_CELLS:
        return _manhattan_tables(layout)
    groups = hashlib.sha256(repr((_FORMAT, layout.bits, layout.groups)).encode()).hexdigest()[:12]
    name = f"sliding/{layout.rows}x{layout.columns}-{layout.home}-{groups}"
    # NumPy asks for huge pages for its own arrays, which makes scattered reads cheaper.
    read = partial(np.fromfile, dtype=np.uint8)
    return np.asarray(
        cache.cached(name + "-large" * layout.large, lambda: _build(layout).data, read)
    )


def _manhattan_tables(layout: Orientation) -> Array:
    """For groups of one tile."""
    rows, columns = np.divmod(np.arange(1 << layout.bits, dtype=np.int16), layout.columns)
    homes = np.array(layout.groups)
    steps: Array = abs(rows - rows[homes]) + abs(columns - columns[homes])
    return steps.astype(np.uint8).ravel()


def _build(layout: Orientation) -> Array:
    from tqdm import tqdm

    starts = table_starts(layout)
    built = np.full(starts[-1], UNREACHED, np.uint8)
    entries = sum(perm(layout.cells, len(group)) for group in layout.groups)
    by_tiles = {tiles: Placements(layout.cells, tiles) for tiles in set(map(len, layout.groups))}
    on_terminal = sys.stderr.isatty()
    with tqdm(
        total=entries,
        desc=f"Building {'large ' * layout.large}tables for {layout.rows}x{layout.columns}, once",
        unit_scale=True,
        leave=not on_terminal,
        mininterval=0.1 if on_terminal else 5,
        disable=not on_terminal and entries < _LONG_BUILD,
    ) as bar:
        for group, table in zip(layout.groups, np.split(built, starts[1:-1]), strict=True):
            placements = by_tiles[len(group)]
            found = distances(layout, group, placements, bar.update)
            if layout.large:
                table[:] = found.ravel()
            else:
                table[_indexes(placements, layout.bits)] = found
    return built


def _indexes(placements: Placements, bits: int) -> Array:
    """At [set, order]: the index with gaps."""
    shifts = bits * placements.orders.argsort(axis=1)
    indexes: Array = placements.members @ (1 << shifts).T
    return indexes
