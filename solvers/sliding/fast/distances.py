"""One group's table, by breadth-first search from the goal.

The blank moves freely within a *region*, so a *state* is a set of cells and one region outside it.
All the orders of a state have the same moves, and lead to the same states. So the search keeps a
bit for each order, and works through a state at a time within a few kilobytes of memory.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numba.cpython.unsafe.numbers import trailing_zeros

from puzzles.compiled import inlined, kernel
from solvers.scalars import bit_count
from solvers.sliding.fast.layout import Orientation
from solvers.sliding.fast.placements import Array, Placements, order_numbers

UNREACHED = 255

_Shape = tuple[int, int, int, int]
"""The columns; then, as sets: all cells, those with a left neighbour, those with a right one."""


class _States(NamedTuple):
    sets: Array
    number: Array
    """By a set's number and the blank's cell."""
    set_number: Array
    region: Array


def distances(
    layout: Orientation,
    group: tuple[int, ...],
    placements: Placements,
    report: Callable[[int], object],
) -> Array:
    """At [set, order]: the fewest moves. `report` is told how many entries each layer fills."""
    sets, orders = placements.sets, len(placements.orders)
    shape = _shape(layout)
    room = len(sets) * layout.cells
    states = _States(sets, np.empty((len(sets), layout.cells), np.int64), *np.empty((2, room), int))
    seen, layer, following = np.zeros((3, _number_states(states, shape), orders // 64 + 1), int)
    goal_set = sets.searchsorted((1 << np.array(group)).sum())
    word, bit = divmod(order_numbers(np.array([group]))[0], 64)
    layer[states.number[goal_set, layout.home], word] = 1 << bit
    table = np.full((len(sets), orders), UNREACHED, np.uint8)
    reorderings = placements.reorderings()
    distance = 0
    while layer.any():
        report(_expand(table, distance, seen, layer, following, states, reorderings, shape))
        layer, following, distance = following, layer, distance + 1
    return table


def _shape(layout: Orientation) -> _Shape:
    cells = np.arange(layout.cells)
    board, has_left, has_right = (
        int((1 << cells[cells % layout.columns != barred]).sum())
        for barred in (-1, 0, layout.columns - 1)
    )
    return layout.columns, board, has_left, has_right


@inlined
def _around(cells: int, shape: _Shape) -> int:
    """The neighbours of a set of cells."""
    columns, board, has_left, has_right = shape
    left = np.int64(np.uint64(cells & has_left) >> np.uint64(1))
    above = np.int64(np.uint64(cells) >> np.uint64(columns))
    return (left | above | (cells & has_right) << 1 | cells << columns) & board  # type: ignore[return-value]


@inlined
def _region(blank: int, occupied: int, shape: _Shape) -> int:
    """The cells that the blank reaches without moving a tile of the group."""
    region, grown = 0, 1 << blank
    while grown != region:
        region = grown
        grown |= _around(region, shape) & ~occupied
    return region


@kernel
def _number_states(states: _States, shape: _Shape) -> int:
    """Fill in the states, and count them."""
    count = 0
    for set_number, occupied in enumerate(states.sets):
        free = shape[1] & ~occupied
        while free:
            region = _region(trailing_zeros(free), occupied, shape)
            states.set_number[count], states.region[count] = set_number, region
            free &= ~region
            while region:
                states.number[set_number, trailing_zeros(region)] = count
                region &= region - 1
            count += 1
    return count


@inlined
def _take_new(layer: Array, seen: Array, state: int, orders: Array) -> int:
    """Empty one state's part of the layer. List the orders that are new, and count them."""
    count = 0
    for word in range(layer.shape[1]):
        new = layer[state, word] & ~seen[state, word]
        seen[state, word] |= new
        layer[state, word] = 0
        while new:
            orders[count] = 64 * word + trailing_zeros(new)
            count += 1
            new &= new - 1
    return count


@inlined
def _record(entries: Array, orders: Array, distance: int) -> int:
    """Count the entries that no other region of the set has reached before."""
    filled = 0
    for order in orders:
        filled += entries[order] == UNREACHED
        entries[order] = min(entries[order], distance)
    return filled


@inlined
def _add_moved(following: Array, orders: Array, reordering: Array) -> None:
    for order in orders:
        moved = reordering[order]
        following[np.uint64(moved >> 6)] |= 1 << (moved & 63)


@kernel
def _expand(
    table: Array,
    distance: int,
    seen: Array,
    layer: Array,
    following: Array,
    states: _States,
    reorderings: Array,
    shape: _Shape,
) -> int:
    """Move the layer into the table, and make the next. Count the entries filled."""
    room = np.empty(table.shape[1], np.uint16)
    filled = 0
    for state in range(len(layer)):
        count = _take_new(layer, seen, state, room)
        if not count:
            continue
        orders = room[:count]
        filled += _record(table[states.set_number[state]], orders, distance)
        occupied = movable = states.sets[states.set_number[state]]
        while movable:
            tile = movable & -movable
            movable ^= tile
            targets = _around(tile, shape) & states.region[state]
            while targets:
                target = targets & -targets
                targets ^= target
                moved = occupied ^ tile ^ target
                reached = states.number[np.searchsorted(states.sets, moved), trailing_zeros(tile)]
                places = bit_count(occupied & tile - 1), bit_count(moved & target - 1)
                _add_moved(following[reached], orders, reorderings[places])
    return filled
