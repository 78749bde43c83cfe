"""Numbers for the ways to place a group of tiles, with no gaps.

A placement is a *set* of cells, as a bitmask, and the *order* of the tiles within it. Sets are
numbered as their masks rise. An order gives each tile its place among the set's cells, and its
number has a digit for each tile: how many of the tiles before it stand in earlier cells.
"""

from itertools import combinations, permutations
from math import factorial
from typing import Any

import numpy as np
from numpy.typing import NDArray

from puzzles.compiled import inlined
from solvers.scalars import bit_count

Array = NDArray[Any]

MOST_TILES = 8
_DIGIT_WEIGHTS = tuple(map(factorial, range(MOST_TILES)))


class Placements:
    def __init__(self, cells: int, tiles: int) -> None:
        members = np.array(list(combinations(range(cells), tiles)))
        masks = (1 << members).sum(axis=1)
        orders = np.array(list(permutations(range(tiles))))
        self.sets = np.sort(masks)
        self.members = members[masks.argsort()]
        """For each set, its cells."""
        self.orders = orders[order_numbers(orders).argsort()]

    def reorderings(self) -> Array:
        """At [old place, new place, order]: the order once a tile has moved between the two."""
        places = range(self.orders.shape[1])
        result = np.empty((len(places), len(places), len(self.orders)), np.uint16)
        for old, new in np.ndindex(result.shape[:2]):
            shifted = np.insert(np.delete(places, new), old, new)
            result[old, new] = order_numbers(shifted[self.orders])
        return result


def order_numbers(cells: Array) -> Array:
    """From a row for each placement, which has each tile's cell."""
    numbers = np.zeros(len(cells), np.int64)
    for earlier, tile in combinations(range(cells.shape[1]), 2):
        numbers += (cells[:, earlier] < cells[:, tile]) * _DIGIT_WEIGHTS[tile]
    return numbers


@inlined
def set_and_order(cells: int, tiles: int) -> tuple[int, int]:
    """The mask and the order's number, from four bits for each tile's cell."""
    mask = order = 0
    weight = 1
    # With a fixed length, the loop is unrolled and its caller's can become vector code.
    for tile in range(MOST_TILES):
        is_present = tile < tiles
        bit = is_present << (cells >> 4 * tile & 15)
        order += bit_count(mask & bit - is_present) * weight
        mask |= bit
        weight *= tile + 1
    return mask, order
