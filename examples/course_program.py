"""A program in the style of a course assignment: it reads a board's file and prints every board.

compare validate 8-puzzle 'cmd:python3 examples/course_program.py {file}' --princeton
"""

import sys
from pathlib import Path

from sliding import Board, moves, shortest_path


def show(board: Board, width: int) -> None:
    print(width)
    for start in range(0, len(board), width):
        print(*board[start : start + width])
    print()


def main() -> None:
    width, *tiles = map(int, Path(sys.argv[1]).read_text().split())
    board = tuple(tiles)
    path = shortest_path(board, (*range(1, len(board)), 0), width)
    if path is None:
        print("No solution possible")
        return
    print(f"Minimum number of moves = {len(path)}")
    show(board, width)
    for letter in path:
        board = dict(moves(board, width))[letter]
        show(board, width)


if __name__ == "__main__":
    main()
