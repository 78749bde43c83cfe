grid = [[0] * 9 for _ in range(9)]


def fits(g, r, c, v):
    box = (g[r // 3 * 3 + i][c // 3 * 3 + j] for i in range(3) for j in range(3))
    return v not in g[r] and all(row[c] != v for row in g) and v not in box


def solve():
    for r in range(9):
        for c in range(9):
            if grid[r][c] == 0:
                for v in range(1, 10):
                    if fits(grid, r, c, v):
                        grid[r][c] = v
                        if solve():
                            return True
                grid[r][c] = 0
                return False
    return True
