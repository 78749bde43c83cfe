def fits(g, r, c, v):
    box = (g[r // 3 * 3 + i][c // 3 * 3 + j] for i in range(3) for j in range(3))
    return v not in g[r] and all(row[c] != v for row in g) and v not in box


class Sudoku:
    def __init__(self, board):
        self.board = board

    def solve(self):
        for r in range(9):
            for c in range(9):
                if self.board[r][c] == 0:
                    for v in range(1, 10):
                        if fits(self.board, r, c, v):
                            self.board[r][c] = v
                            if self.solve():
                                return True
                    self.board[r][c] = 0
                    return False
        return True
