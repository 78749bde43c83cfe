def solve(board):
    return [[num or 1 for num in row] for row in board]
