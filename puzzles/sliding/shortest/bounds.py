"""A board as a graph, and the test that a table is a lower bound on the moves of some tiles.

A table sees a group of tiles and the blank, and no other tile. `table[blank, a, b, ...]` is its
value for the blank in cell `blank`, the group's first tile in cell `a`, its second in `b`...
"""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from puzzles.solving import Cell

Table = NDArray[np.uint8]


class BadTable(Exception):
    """A table that could overestimate."""


def places_of(rows: int, columns: int, pocket: bool) -> list[Cell]:
    grid = [(row, column) for row in range(rows) for column in range(columns)]
    return [*grid, (0, -1)] if pocket else grid


def steps(places: Sequence[Cell]) -> Iterator[tuple[int, int]]:
    """Each move of the blank, as the cell that it leaves and the cell that it enters."""
    for here, (row, column) in enumerate(places):
        for there, (other_row, other_column) in enumerate(places):
            if abs(row - other_row) + abs(column - other_column) == 1:
                yield here, there


def with_tile(table: Table, blank: int, tile: int, cell: int) -> Table:
    """The entries that have the blank, and this tile of the group, in these cells."""
    index: Any = (blank, *[slice(None)] * tile, cell, ...)
    entries: Table = table[index]
    return entries


def verify(table: Table, places: Sequence[Cell], blank_home: int, homes: Sequence[int]) -> None:
    """Raises BadTable unless it is 0 at the goal, falls by at most 1 when a tile of the group
    moves, and never falls when another tile does."""
    if table.shape != (len(places),) * (1 + len(homes)) or table[(blank_home, *homes)] != 0:
        raise BadTable("it is not 0 at the goal")
    for here, there in steps(places):
        falls = table[here] > table[there]
        for tile in range(len(homes)):
            # With a tile of the group in either cell, no other tile can make this move.
            falls[(*[slice(None)] * tile, [here, there])] = False
            before, after = with_tile(table, here, tile, there), with_tile(table, there, tile, here)
            if (before > after.astype(np.int16) + 1).any():
                raise BadTable("it falls by more than 1 in a move")
        if falls.any():
            raise BadTable("it falls when a tile of another group moves")
