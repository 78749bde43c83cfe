"""What no move can change, so that a search need not exhaust half of all boards to say no.

Read the tiles along a snake: the first row rightwards, the next leftwards, and so on. A sideways
move keeps their order, and an upright one carries a tile past an even number of others. So the
number of pairs that are out of order keeps its parity. In a single row or column it stays as it is.
"""

from bisect import bisect
from dataclasses import replace
from typing import NamedTuple

from puzzles.sliding.instance import Sliding
from puzzles.solving import Outcome


class Grid(NamedTuple):
    """A puzzle without its pocket. A shortest path uses the pocket only to begin or to end."""

    instance: Sliding
    before: str = ""
    after: str = ""


def without_pocket(instance: Sliding) -> Grid:
    if not instance.pocket:
        return Grid(instance)
    board, goal = (
        cells[:-1] if cells[-1] else (0, *cells[1:-1]) for cells in (instance.board, instance.goal)
    )
    grid = replace(instance, board=board, goal=goal, pocket=False)
    if instance.board == instance.goal:
        return Grid(grid)
    return Grid(grid, "" if instance.board[-1] else "R", "" if instance.goal[-1] else "L")


def refutation(instance: Sliding) -> Outcome | None:
    """The outcome for a board that cannot reach its goal, and None for one that can."""
    grid = without_pocket(instance).instance
    if set(grid.board) != set(grid.goal):
        return _unsolvable("the wrong tile is trapped at the pocket")
    inversions = _inversions(_snake(grid, grid.board), _snake(grid, grid.goal))
    if inversions and 1 in (grid.rows, grid.columns):
        return _unsolvable("tiles in a single line cannot change their order")
    if inversions % 2:
        return _unsolvable("an odd number of pairs of tiles is out of order")
    return None


def _unsolvable(reason: str) -> Outcome:
    return Outcome("unsolvable", work=0, message=reason)


def _snake(grid: Sliding, board: tuple[int, ...]) -> list[int]:
    rows = [board[start : start + grid.columns] for start in range(0, len(board), grid.columns)]
    turned = [row[::-1] if number % 2 else row for number, row in enumerate(rows)]
    return [tile for row in turned for tile in row if tile]


def _inversions(tiles: list[int], wanted: list[int]) -> int:
    rank = {tile: index for index, tile in enumerate(wanted)}
    earlier: list[int] = []
    inversions = 0
    for tile in tiles:
        index = bisect(earlier, rank[tile])
        inversions += len(earlier) - index
        earlier.insert(index, rank[tile])
    return inversions
