"""A sliding-puzzle solver as a function: compare validate 8-puzzle examples/sliding.py:solve

It takes boards of two or more rows and columns, without a pocket.
"""

from collections.abc import Iterator
from heapq import heappop, heappush
from itertools import combinations

Board = tuple[int, ...]
STEPS = {"U": (-1, 0), "D": (1, 0), "L": (0, -1), "R": (0, 1)}


def solve(text: str) -> str:
    """The board, a blank line and the goal in; the blank's moves out, or `unsolvable`."""
    board, goal = (tuple(map(int, part.split())) for part in text.split("\n\n"))
    width = len(text.splitlines()[0].split())
    path = shortest_path(board, goal, width)
    return "unsolvable" if path is None else path or "-"


def shortest_path(start: Board, goal: Board, width: int) -> str | None:
    """A* with the Manhattan distance."""
    if parity(start, width) != parity(goal, width):
        return None
    home = {tile: divmod(cell, width) for cell, tile in enumerate(goal)}
    queue, expanded = [(0, "", start)], set()
    while True:
        _, path, board = heappop(queue)
        if board == goal:
            return path
        if board in expanded:
            continue
        expanded.add(board)
        for letter, after in moves(board, width):
            distance = sum(
                abs(cell // width - home[tile][0]) + abs(cell % width - home[tile][1])
                for cell, tile in enumerate(after)
                if tile  # counting the blank would overestimate
            )
            heappush(queue, (len(path) + 1 + distance, path + letter, after))


def moves(board: Board, width: int) -> Iterator[tuple[str, Board]]:
    blank = board.index(0)
    row, column = divmod(blank, width)
    for letter, (down, across) in STEPS.items():
        if 0 <= row + down < len(board) // width and 0 <= column + across < width:
            after, target = list(board), blank + down * width + across
            after[blank], after[target] = after[target], 0
            yield letter, tuple(after)


def parity(board: Board, width: int) -> int:
    """What no move changes: the inversions, plus the blank's row if the width is even."""
    inversions = sum(first > second > 0 for first, second in combinations(board, 2))
    return (inversions + (board.index(0) // width if width % 2 == 0 else 0)) % 2
