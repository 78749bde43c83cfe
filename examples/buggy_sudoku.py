"""The solver of docs/tutorial.md. It has one bug."""


def fits(board, row, column, value):
    top, left = row - row % 3, column - column % 3
    for i in range(9):
        if board[row][i] == value or board[i][column] == value:
            return False
    for i in range(top, top + 3):
        for j in range(left, left + 2):
            if board[i][j] == value:
                return False
    return True


def solve(board):
    for row in range(9):
        for column in range(9):
            if board[row][column] == 0:
                for value in range(1, 10):
                    if fits(board, row, column, value):
                        board[row][column] = value
                        if solve(board):
                            return True
                        board[row][column] = 0
                return False
    return True
