def solve(board):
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
        if solve(board):
            return True
    board[r][c] = 0
    return False


def solve_exact_cover(matrix, header, chosen):
    if header.right is header:
        return chosen
    for row in matrix.rows_of(header.right):
        matrix.cover(row)
        if found := solve_exact_cover(matrix, header, [*chosen, row]):
            return found
        matrix.uncover(row)
    return None
