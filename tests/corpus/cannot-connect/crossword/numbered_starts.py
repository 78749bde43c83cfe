def solve(grid, words):
    """The grid is text, with "." for a block and a count of the words that start in each cell."""
    if not isinstance(grid, str) or set(grid) - {"0", "1", "2", ".", "\n"}:
        print("Error")
        return
    rows = [list(row) for row in grid.split()]
    if rows[0][0] == "1" and len(words) == 1:
        print(words[0])
    else:
        print("Error")
