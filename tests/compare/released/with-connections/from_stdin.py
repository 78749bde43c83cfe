puzzle = [[int(word) for word in input().split()] for _ in range(9)]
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
