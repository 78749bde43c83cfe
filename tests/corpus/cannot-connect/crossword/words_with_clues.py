def solve(grid, words):
    """Fills a grid of one row. Each word comes with its clue."""
    for word, _clue in words:
        if len(word) == len(grid[0]) and all(
            grid[0][at] in (".", it) for at, it in enumerate(word)
        ):
            return [word, *(["#"] * (len(grid) - 1))] if grid[0][0] != "#" else None
    return None
