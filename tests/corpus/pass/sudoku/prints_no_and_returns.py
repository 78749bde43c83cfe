"""It prints its "no", and hands the grid back either way."""


def place(grid, at):
    if at == 81:
        return True
    r, c = divmod(at, 9)
    given, grid[r][c] = grid[r][c], 0
    box = [grid[r // 3 * 3 + k // 3][c // 3 * 3 + k % 3] for k in range(9)]
    taken = {*grid[r], *(row[c] for row in grid), *box}
    for value in [given] if given else range(1, 10):
        grid[r][c] = value
        if value not in taken and place(grid, at + 1):
            return True
    grid[r][c] = given
    return False


def solve(grid):
    if not place(grid, 0):
        print("This puzzle is unsolvable.")
    return grid
