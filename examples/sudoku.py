"""A sudoku solver as a function: compare validate sudoku examples/sudoku.py:solve"""

from math import isqrt


def solve(text: str) -> str:
    """One line in, such as `4..3.1..`; the filled line out, or `unsolvable`."""
    items = text.split() if " " in text.strip() else list(text.strip())
    grid = [0 if item == "." else int(item) for item in items]
    size = isqrt(len(grid))
    peers = [peers_of(cell, size) for cell in range(len(grid))]
    clash = any(grid[cell] == grid[peer] != 0 for cell in range(len(grid)) for peer in peers[cell])
    if clash or not search(grid, peers, set(range(1, size + 1))):
        return "unsolvable"
    return ("" if size <= 9 else " ").join(map(str, grid))


def peers_of(cell: int, size: int) -> set[int]:
    """The other cells of its row, column and box."""
    height = max(height for height in range(1, isqrt(size) + 1) if size % height == 0)
    width = size // height
    row, column = divmod(cell, size)
    corner = (row - row % height) * size + column - column % width
    box = {corner + down * size + across for down in range(height) for across in range(width)}
    return {*range(row * size, (row + 1) * size), *range(column, size * size, size), *box} - {cell}


def search(grid: list[int], peers: list[set[int]], values: set[int]) -> bool:
    """Fill the grid in place, taking the cell with the fewest candidates first."""
    candidates = {
        cell: values - {grid[peer] for peer in peers[cell]}
        for cell, value in enumerate(grid)
        if not value
    }
    if not candidates:
        return True
    cell = min(candidates, key=lambda cell: len(candidates[cell]))
    for value in sorted(candidates[cell]):
        grid[cell] = value
        if search(grid, peers, values):
            return True
    grid[cell] = 0
    return False
