from solver import solve

board = [[int(x) for x in input().split()] for _ in range(9)]
if solve(board):
    for row in reversed(board):
        print(*row)
else:
    print("No solution")
