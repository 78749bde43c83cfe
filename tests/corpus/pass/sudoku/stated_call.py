def aha(times, board):
    used, empty = [set() for _ in range(27)], {}
    for r in range(9):
        for c in range(9):
            units = used[r], used[9 + c], used[18 + r // 3 * 3 + c // 3]
            if board[r][c] == chr(64):
                empty[r, c] = units
                continue
            for unit in units:
                if board[r][c] in unit:
                    return False
                unit.add(board[r][c])
    if not empty:
        return True
    r, c = max(empty, key=lambda cell: len(set.union(*empty[cell])))
    for num in sorted(set("123456789").difference(*empty[r, c])):
        board[r][c] = num
        if aha(times + 1, board):
            return True
    board[r][c] = chr(64)
    return False
