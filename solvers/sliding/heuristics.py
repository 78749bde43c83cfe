"""Estimates of the moves that a board still needs. None is too high unless it counts the blank."""

from bisect import bisect
from collections.abc import Callable, Sequence
from functools import lru_cache

from puzzles.sliding.instance import Sliding

Heuristic = Callable[[Sequence[int]], int]


def misplaced(instance: Sliding, count_blank: bool = False) -> Heuristic:
    """A move brings at most one tile home."""

    def estimate(board: Sequence[int]) -> int:
        pairs = zip(board, instance.goal, strict=True)
        return sum(1 for tile, wanted in pairs if tile != wanted and (tile or count_blank))

    return estimate


def manhattan(instance: Sliding, count_blank: bool = False) -> Heuristic:
    """A move brings one tile at most one step nearer to its home."""
    places = instance.places
    home = dict(zip(instance.goal, places, strict=True))

    def estimate(board: Sequence[int]) -> int:
        return sum(
            abs(row - home[tile][0]) + abs(column - home[tile][1])
            for tile, (row, column) in zip(board, places, strict=True)
            if tile or count_blank
        )

    return estimate


def conflict(instance: Sliding, count_blank: bool = False) -> Heuristic:
    """Manhattan distance, and two moves for each tile that must leave its line to let others by.

    Two moves for each reversed pair would be too many: one tile that steps aside can settle
    several pairs.
    """
    distance = manhattan(instance, count_blank)
    width, size = instance.columns, instance.rows * instance.columns
    lines = [slice(start, start + width) for start in range(0, size, width)]
    lines += [slice(column, size, width) for column in range(width)]
    ranks = [{tile: rank for rank, tile in enumerate(instance.goal[it]) if tile} for it in lines]

    def estimate(board: Sequence[int]) -> int:
        return distance(board) + 2 * sum(
            _must_leave(tuple(rank[tile] for tile in board[line] if tile in rank))
            for line, rank in zip(lines, ranks, strict=True)
        )

    return estimate


HEURISTICS = {"manhattan": manhattan, "misplaced": misplaced, "conflict": conflict}


@lru_cache(maxsize=4096)
def _must_leave(ranks: tuple[int, ...]) -> int:
    """All but a longest rising subsequence."""
    endings: list[int] = []
    for rank in ranks:
        index = bisect(endings, rank)
        endings[index : index + 1] = [rank]
    return len(ranks) - len(endings)
