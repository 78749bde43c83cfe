def fits(g, r, c, v):
    box = (g[r // 3 * 3 + i][c // 3 * 3 + j] for i in range(3) for j in range(3))
    return v not in g[r] and all(row[c] != v for row in g) and v not in box
