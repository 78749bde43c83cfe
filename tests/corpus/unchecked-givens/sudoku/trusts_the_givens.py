def possible(board, r, c, num):
    box = [board[r // 3 * 3 + i // 3][c // 3 * 3 + i % 3] for i in range(9)]
    return num not in board[r] + [row[c] for row in board] + box


def solve(board):
    for r in range(9):
        for c in range(9):
            if board[r][c] == 0:
                for num in range(1, 10):
                    if possible(board, r, c, num):
                        board[r][c] = num
                        if solve(board):
                            return True
                        board[r][c] = 0
                return False
    return True
