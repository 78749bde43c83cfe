"""Making moves on a board."""

from collections.abc import Iterator
from dataclasses import replace

from puzzles.sliding.instance import Sliding


def boards_along(instance: Sliding, moves: str) -> Iterator[list[int]]:
    """The board and then the board after each move, up to the first that cannot be made.

    One list is changed in place, so that a long path on a large board takes linear time.
    """
    board = list(instance.board)
    blank = board.index(0)
    targets = [dict(options) for options in instance.moves]
    yield board
    for letter in moves:
        target = targets[blank].get(letter)
        if target is None:
            return
        board[blank], board[target] = board[target], 0
        blank = target
        yield board


def play(instance: Sliding, moves: str) -> tuple[Sliding, int]:
    """Where the moves lead, and how many of them could be made."""
    boards = list(boards_along(instance, moves))
    return replace(instance, board=tuple(boards[-1])), len(boards) - 1


def swapped(instance: Sliding, first: int, second: int) -> Sliding:
    """The board with the contents of two cells exchanged, legally or not."""
    board = list(instance.board)
    board[first], board[second] = board[second], board[first]
    return replace(instance, board=tuple(board))
