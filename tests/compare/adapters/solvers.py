"""Searches for the tests to put different faces on."""

ANSWER = "134582679269374518578961234357816942692437851841295367715628493423759186986143725"
EASY = "".join(digit if at % 4 else "." for at, digit in enumerate(ANSWER))
NO_SOLUTION = "12345678" + "." + "." * 8 + "9" + "." * 63

BACKTRACK = """
def _fits(b, r, c, v):
    box = [b[r - r % 3 + i][c - c % 3 + j] for i in range(3) for j in range(3)]
    return v not in [*b[r], *(row[c] for row in b), *box]
def _go(b, empty=0, kind=int):
    for r in range(9):
        for c in range(9):
            if b[r][c] == empty:
                for v in map(kind, range(1, 10)):
                    if _fits(b, r, c, v):
                        b[r][c] = v
                        if _go(b, empty, kind):
                            return True
                        b[r][c] = empty
                return False
    return True
def _rows(cells):
    return [list(cells[at : at + 9]) for at in range(0, 81, 9)]
"""
BFS = """
def _boards(start, goal=(1, 2, 3, 4, 5, 6, 7, 8, 0), width=3):
    paths, seen = [[start]], {start}
    for path in paths:
        if path[-1] == goal:
            return path
        if len(path) > 9:
            return None
        at = path[-1].index(0)
        for to in (at - width, at + width, at - 1, at + 1):
            if 0 <= to < len(start) and (to // width == at // width or to % width == at % width):
                board = list(path[-1])
                board[at], board[to] = board[to], 0
                if tuple(board) not in seen:
                    seen.add(tuple(board))
                    paths.append([*path, tuple(board)])
def _words(path):
    names = {-3: "up", 3: "down", -1: "left", 1: "right"}
    return [names[b.index(0) - a.index(0)] for a, b in zip(path, path[1:])]
"""
