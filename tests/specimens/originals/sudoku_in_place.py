"""Textbook backtracking on a list of lists, filled in place."""


def is_valid(board, row, col, num):
    for i in range(9):
        if i != col and board[row][i] == num:
            return False
        if i != row and board[i][col] == num:
            return False
    top = row - row % 3
    left = col - col % 3
    for r in range(top, top + 3):
        for c in range(left, left + 3):
            if (r, c) != (row, col) and board[r][c] == num:
                return False
    return True


def find_empty(board):
    for row in range(9):
        for col in range(9):
            if board[row][col] == 0:
                return row, col
    return None


def backtrack(board):
    cell = find_empty(board)
    if cell is None:
        return True
    row, col = cell
    for num in range(1, 10):
        if is_valid(board, row, col, num):
            board[row][col] = num
            if backtrack(board):
                return True
            board[row][col] = 0
    return False


def solve(board):
    for row in range(9):
        for col in range(9):
            num = board[row][col]
            if num != 0 and not is_valid(board, row, col, num):
                return False
    return backtrack(board)
