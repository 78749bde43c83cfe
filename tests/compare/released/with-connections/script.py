puzzle = [
    [5, 3, 0, 0, 7, 0, 0, 0, 0],
    [6, 0, 0, 1, 9, 5, 0, 0, 0],
    [0, 9, 8, 0, 0, 0, 0, 6, 0],
    [8, 0, 0, 0, 6, 0, 0, 0, 3],
    [4, 0, 0, 8, 0, 3, 0, 0, 1],
    [7, 0, 0, 0, 2, 0, 0, 0, 6],
    [0, 6, 0, 0, 0, 0, 2, 8, 0],
    [0, 0, 0, 4, 1, 9, 0, 0, 5],
    [0, 0, 0, 0, 8, 0, 0, 7, 9],
]
cells = [(r, c) for r in range(9) for c in range(9) if not puzzle[r][c]]
at = 0
while 0 <= at < len(cells):
    r, c = cells[at]
    last, puzzle[r][c] = puzzle[r][c], 0
    box = [puzzle[r // 3 * 3 + i][c // 3 * 3 + j] for i in range(3) for j in range(3)]
    used = {*puzzle[r], *(row[c] for row in puzzle), *box}
    puzzle[r][c] = min(set(range(last + 1, 10)) - used, default=0)
    at += 1 if puzzle[r][c] else -1
if at < 0:
    print("No solution exists")
else:
    for row in puzzle:
        print(*row)
