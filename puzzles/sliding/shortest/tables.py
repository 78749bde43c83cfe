"""Choosing groups of tiles, and building their tables. A fault here cannot spoil a verdict."""

from collections.abc import Sequence

import numpy as np

from puzzles.sliding.shortest.bounds import Table, steps, with_tile
from puzzles.solving import Cell

_FAR = 254
"""For what cannot be reached. One more still fits a byte."""


def splits(places: Sequence[Cell], blank_home: int, size: int) -> list[list[list[int]]]:
    """Two ways to split the tiles' homes into groups of neighbours: by rows, and by columns."""

    def snake(place: Sequence[int]) -> tuple[int, ...]:
        """There and back, along strips that are two cells wide."""
        strip = place[0] // 2
        return strip, -place[1] if strip % 2 else place[1], place[0]

    homes = [cell for cell in range(len(places)) if cell != blank_home]
    orders = (sorted(homes, key=lambda cell: snake(places[cell][::way])) for way in (1, -1))
    return [[order[at : at + size] for at in range(0, len(order), size)] for order in orders]


def build(places: Sequence[Cell], blank_home: int, homes: Sequence[int]) -> Table:
    """The fewest moves of these tiles that bring them home, if all other tiles move for free."""
    table = np.full((len(places),) * (1 + len(homes)), _FAR, np.uint8)
    taken = np.zeros_like(table)
    for cell in range(len(places)):
        for tile in range(len(homes)):
            with_tile(taken, cell, tile, cell)[...] = _FAR
    table[(blank_home, *homes)] = 0
    moves, before = list(steps(places)), None
    while before is None or not np.array_equal(table, before):
        before = table.copy()
        moves.reverse()  # so that each sweep carries values the other way
        for here, there in moves:
            for tile in range(len(homes)):
                entries = with_tile(table, here, tile, there)
                np.minimum(entries, with_tile(table, there, tile, here) + 1, out=entries)
            np.minimum(table[here], table[there] | taken[here], out=table[here])
    return table
