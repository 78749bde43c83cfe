"""It fills all the singles that it has found at once, though two may want the same value."""


def candidates(grid, r, c):
    box = [grid[r // 3 * 3 + k // 3][c // 3 * 3 + k % 3] for k in range(9)]
    return set(range(1, 10)) - {*grid[r], *(row[c] for row in grid), *box}


def solve(grid):
    options = {(r, c): candidates(grid, r, c) for r in range(9) for c in range(9) if not grid[r][c]}
    if not options:
        return grid
    singles = {cell: min(values) for cell, values in options.items() if len(values) == 1}
    cell = min(options, key=lambda it: len(options[it]))
    steps = [singles] if len(options[cell]) == 1 else [{cell: it} for it in options[cell]]
    for step in steps:
        found = solve([[step.get((r, c), grid[r][c]) for c in range(9)] for r in range(9)])
        if found:
            return found
    return None
