"""It reads its grid from the file that it is told of."""

from pathlib import Path


def place(cells, at):
    if at == 81:
        return True
    r, c, given = at // 9, at % 9, cells[at]
    cells[at] = 0
    box = [cells[(r // 3 * 3 + k // 3) * 9 + c // 3 * 3 + k % 3] for k in range(9)]
    taken = {*cells[r * 9 : r * 9 + 9], *cells[c::9], *box}
    for value in [given] if given else range(1, 10):
        cells[at] = value
        if value not in taken and place(cells, at + 1):
            return True
    cells[at] = given
    return False


def solve(filename):
    cells = [int(it) for line in Path(filename).read_text().split() for it in line.split(",")]
    return cells if len(cells) == 81 and place(cells, 0) else None
