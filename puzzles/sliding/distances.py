"""The exact distance of every board from a goal, by breadth-first search of the whole graph.

A board is packed into one integer, four bits a cell.
"""

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from typing import TYPE_CHECKING, Any

from puzzles.sliding.instance import Sliding

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

MOST_CELLS = 10


class Distances:
    def __init__(self, solved: Sliding) -> None:
        self._solved = solved
        self._layers = [layer.data for layer in _layers(solved)]
        self.deepest = len(self._layers) - 1

    def count(self, depth: int) -> int:
        return len(self._layers[depth])

    def board(self, depth: int, index: int) -> Sliding:
        """One of the `count(depth)` boards that are exactly `depth` moves from the goal."""
        packed = self._layers[depth][index]
        cells = range(len(self._solved.goal))
        return replace(self._solved, board=tuple(packed >> 4 * cell & 15 for cell in cells))

    def packed(self) -> "list[NDArray[np.int64]]":
        """The boards at each distance."""
        import numpy as np

        return [np.asarray(layer) for layer in self._layers]

    def distance(self, instance: Sliding) -> int | None:
        packed = _pack(instance.board)
        return next((it for it in range(self.deepest + 1) if self._holds(it, packed)), None)

    def shortest_path(self, instance: Sliding) -> str | None:
        distance = self.distance(instance)
        if distance is None:
            return None
        path, packed, blank = "", _pack(instance.board), instance.board.index(0)
        for depth in reversed(range(distance)):
            for move, cell in instance.moves[blank]:
                if self._holds(depth, following := _slid(packed, cell, blank)):
                    path, packed, blank = path + move, following, cell
                    break
        return path

    def _holds(self, depth: int, packed: int) -> bool:
        layer = self._layers[depth]
        index = bisect_left(layer, packed)
        return index < len(layer) and layer[index] == packed


def distances(instance: Sliding) -> Distances | None:
    """The table for this shape and goal, or None if the board is too large for one."""
    if len(instance.goal) > MOST_CELLS:
        return None
    return _table(replace(instance, board=instance.goal))


_table = lru_cache(maxsize=8)(Distances)


def _pack(board: Sequence[int]) -> int:
    return sum(tile << 4 * cell for cell, tile in enumerate(board))


def _slid(packed: Any, cell: int, blank: int) -> Any:
    """One board, or an array of them, after the tile in `cell` has moved to the blank."""
    tile = packed >> 4 * cell & 15
    return packed - (tile << 4 * cell) + (tile << 4 * blank)


def _layers(solved: Sliding) -> "list[NDArray[np.int64]]":
    """The boards at each distance, sorted."""
    import numpy as np

    layers = [np.empty(0, np.int64), np.array([_pack(solved.goal)], np.int64)]
    while len(layer := layers[-1]):
        reached = [layer[:0]]
        for blank, options in enumerate(solved.moves):
            boards = layer[layer >> 4 * blank & 15 == 0]
            reached += [_slid(boards, cell, blank) for _, cell in options]
        found = np.sort(np.concatenate(reached))
        found = found[np.diff(found, prepend=-1) != 0]
        # A move changes the distance by exactly one, so only the layer before can recur.
        layers.append(found[np.isin(found, layers[-2], assume_unique=True, invert=True)])
    return layers[1:-1]
