def solve(board):
    for row in board
        print(row)
