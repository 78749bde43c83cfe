"""The commonest sudoku solver: it fills a list of lists in place, and says whether it could.

compare validate sudoku examples/backtracking.py
"""

Board = list[list[int]]
CELLS = [(row, column) for row in range(9) for column in range(9)]


def seen_from(board: Board, row: int, column: int) -> set[int]:
    """The values in the other cells of its row, column and box."""
    top, left = row - row % 3, column - column % 3
    peers = {(row, at) for at in range(9)} | {(at, column) for at in range(9)}
    peers |= {(top + at // 3, left + at % 3) for at in range(9)}
    return {board[down][across] for down, across in peers - {(row, column)}} - {0}


def solve(board: Board) -> bool:
    if any(board[row][column] in seen_from(board, row, column) for row, column in CELLS):
        return False
    return search(board)


def search(board: Board) -> bool:
    empty = [(row, column) for row, column in CELLS if not board[row][column]]
    if not empty:
        return True
    row, column = max(empty, key=lambda cell: len(seen_from(board, *cell)))
    for value in set(range(1, 10)) - seen_from(board, row, column):
        board[row][column] = value
        if search(board):
            return True
    board[row][column] = 0
    return False
