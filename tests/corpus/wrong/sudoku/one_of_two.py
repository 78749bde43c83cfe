def solve_by_cells(board):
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
        if solve_by_cells(board):
            return True
    board[r][c] = 0
    return False


def dfs(board):
    for row in board:
        while 0 in row:
            row[row.index(0)] = min(set(range(1, 10)) - set(row))
    return board
