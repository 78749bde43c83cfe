board = [
    [1, 0, 7, 0, 3, 8, 0, 4, 0],
    [0, 2, 8, 1, 0, 0, 6, 0, 3],
    [6, 0, 0, 4, 2, 0, 8, 7, 0],
    [0, 8, 2, 0, 5, 6, 0, 0, 4],
    [3, 0, 5, 8, 0, 1, 7, 0, 2],
    [9, 0, 0, 7, 4, 0, 3, 8, 0],
    [0, 7, 4, 0, 1, 3, 0, 0, 6],
    [2, 0, 3, 0, 0, 7, 4, 9, 0],
    [0, 9, 0, 2, 8, 0, 1, 0, 7],
]


def solve():
    used, empty = [set() for _ in range(27)], {}
    for r in range(9):
        for c in range(9):
            units = used[r], used[9 + c], used[18 + r // 3 * 3 + c // 3]
            if board[r][c] == 0:
                empty[r, c] = units
                continue
            for unit in units:
                if board[r][c] in unit:
                    return False
                unit.add(board[r][c])
    if not empty:
        return True
    r, c = max(empty, key=lambda cell: len(set.union(*empty[cell])))
    for num in sorted(set(range(1, 10)).difference(*empty[r, c])):
        board[r][c] = num
        if solve():
            return True
    board[r][c] = 0
    return False


input("Press Enter to start")
if solve():
    for row in board:
        print(*row)
else:
    print("No solution")
