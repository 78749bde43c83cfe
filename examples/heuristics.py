"""Two heuristics for the 8-puzzle, to try `compare validate sliding --heuristic` on."""


def misplaced(board, goal):
    return sum(tile != home for tile, home in zip(board, goal, strict=True) if tile != 0)


def with_the_blank(board, goal):
    """A common slip. One move shifts a tile and the blank, so this counts it twice."""
    return sum(tile != home for tile, home in zip(board, goal, strict=True))
