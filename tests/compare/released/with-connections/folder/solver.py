from rules import fits


def solve(g):
    for r in range(9):
        for c in range(9):
            if g[r][c] == 0:
                for v in range(1, 10):
                    if fits(g, r, c, v):
                        g[r][c] = v
                        if solve(g):
                            return True
                g[r][c] = 0
                return False
    return True
