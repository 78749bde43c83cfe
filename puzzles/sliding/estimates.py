"""A heuristic's value on every board, set beside the true distances."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from puzzles.sliding.distances import distances
from puzzles.sliding.instance import Sliding

_ROUNDING = 1e-9
"""A sum of square roots may be this far over a whole number that it equals."""


class EveryBoard:
    """The boards that can reach a goal, the nearest first. Each is known by its index here."""

    def __init__(self, solved: Sliding) -> None:
        table = distances(solved)
        assert table
        layers = table.packed()
        self.solved = solved
        self._packed = np.concatenate(layers)
        self.distance = np.repeat(np.arange(len(layers)), list(map(len, layers)))
        self.tiles = self._packed[:, None] >> 4 * np.arange(len(solved.goal)) & 15

    def __len__(self) -> int:
        return len(self._packed)

    def board(self, index: int) -> Sliding:
        return replace(self.solved, board=tuple(self.tiles[index].tolist()))

    def digits(self) -> str:
        """Every tile of every board, in a row."""
        return (self.tiles + ord("0")).astype(np.uint8).tobytes().decode()

    @cached_property
    def neighbours(self) -> NDArray[np.int64]:
        """A row for each board. One with fewer than four moves has its first again."""
        order = np.argsort(self._packed)
        found = np.empty((len(self), 4), np.int64)
        for blank, moves in enumerate(self.solved.moves):
            rows = np.flatnonzero(self.tiles[:, blank] == 0)
            for column, (_, cell) in enumerate((moves + moves[:1] * 3)[:4]):
                tile = self.tiles[rows, cell]
                after = self._packed[rows] - (tile << 4 * cell) + (tile << 4 * blank)
                found[rows, column] = order[np.searchsorted(self._packed, after, sorter=order)]
        return found

    def manhattan(self) -> NDArray[np.int64]:
        places = np.array(self.solved.places)
        homes = places[np.argsort(self.solved.goal)]
        return np.asarray((abs(homes[self.tiles] - places).sum(2) * (self.tiles > 0)).sum(1))


class Estimates:
    def __init__(self, boards: EveryBoard, values: Sequence[float]) -> None:
        """There may be values for only the first boards. The rest are taken to be 0."""
        self.boards = boards
        self.known = len(values)
        self.values = np.zeros(len(boards))
        self.values[: self.known] = values

    @cached_property
    def overestimated(self) -> list[int]:
        """The nearest to the goal first, and of those the worst."""
        excess = self.values - self.boards.distance
        found = np.flatnonzero(excess > _ROUNDING)
        return list(found[np.lexsort((-excess[found], self.boards.distance[found]))].tolist())

    def inconsistency(self) -> tuple[int, int] | None:
        """The nearest board on which one move lowers it by more than 1, and the board reached."""
        neighbours = self.boards.neighbours
        steep = np.argwhere(self.values[:, None] - self.values[neighbours] > 1 + _ROUNDING)
        return (int(steep[0][0]), int(neighbours[tuple(steep[0])])) if len(steep) else None

    def traps(self) -> Iterator[int]:
        """The boards on which A* goes wrong, the nearest first; then those where a tie decides.

        A* follows the path whose highest g + h is least. So it errs where some path has a lower
        peak than every shortest one. The start's own estimate plays no part.
        """
        distance, neighbours = self.boards.distance, self.boards.neighbours
        is_nearer = distance[neighbours] < distance[:, None]
        shortest, longer = self.values.copy(), np.full(len(distance), np.inf)
        ahead_shortest, ahead_longer = np.zeros(len(distance)), longer.copy()
        layers = np.split(np.arange(len(distance)), np.flatnonzero(np.diff(distance)) + 1)[1:]
        for rows in layers:
            peaks = np.where(is_nearer[rows], shortest[neighbours[rows]], np.inf)
            ahead_shortest[rows] = 1 + peaks.min(1)
            shortest[rows] = np.maximum(self.values[rows], ahead_shortest[rows])
        for rows in layers:  # Paths with one step away from the goal.
            peaks = np.where(is_nearer[rows], longer[neighbours[rows]], shortest[neighbours[rows]])
            ahead_longer[rows] = 1 + peaks.min(1)
            longer[rows] = np.maximum(self.values[rows], ahead_longer[rows])
        finite = np.isfinite(ahead_longer)
        margin = np.subtract(
            ahead_shortest, ahead_longer, np.full(len(distance), -1.0), where=finite
        )
        yield from np.flatnonzero(margin > _ROUNDING).tolist()
        yield from np.flatnonzero(abs(margin) <= _ROUNDING).tolist()
