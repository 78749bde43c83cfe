"""One 9x9 sudoku solver with bugs to switch on: `sudoku.py:Bug.NAME`, or `sudoku.py:Right.NAME`."""

from enum import Enum
from itertools import product


class Bug(Enum):
    givens_unchecked = "never checks the givens against each other"
    given_boxes_unchecked = "checks the givens in rows and columns, but not in boxes"
    given_columns_unchecked = "checks the givens in rows and boxes, but not in columns"
    checks_sums = "takes a full grid for valid if every unit adds up to 45"
    zero_to_eight = "tries the values 0 to 8"
    forgets_boxes = "searches by rows and columns alone"
    box_lacks_a_column = "looks at only the first two columns of a box"
    box_lacks_a_row = "looks at only the first two rows of a box"
    box_transposed = "looks in the box with row and column swapped"
    overwrites_givens = "solves a dead end by writing over a given"
    singles_only = "says unsolvable when no cell is forced"
    two_candidates = "tries only the first two values of a cell"
    no_undo = "leaves a failed value in its cell"
    skips_last_cell = "looks for empty cells among the first 80"
    crash_when_full = "takes the least of no empty cells"
    ignores_failure = "returns the grid even if the search failed"
    wants_one_solution = "says unsolvable if there are several solutions"
    needs_17_givens = "says unsolvable if there are fewer than 17 givens"
    node_cap = "says unsolvable after 200 nodes"

    def __call__(self, text):
        return as_line(solve(text, self))


class Right:
    def line(text):
        return as_line(solve(text))

    def largest_first(text):
        return as_line(solve(text, values=range(9, 0, -1)))

    def nested_lists(text):
        grid = solve(text)
        return grid and [grid[start : start + 9] for start in range(0, 81, 9)]

    def nine_rows_crlf(text):
        rows = Right.nested_lists(text)
        return "".join(" ".join(map(str, row)) + "\r\n" for row in rows) if rows else "No solution"

    def with_bars(text):
        if not (rows := Right.nested_lists(text)):
            return False
        lines = ["{} {} {} | {} {} {} | {} {} {}".format(*row) for row in rows]
        rule = "------+-------+------"
        return "\n".join(["Solution:", *lines[:3], rule, *lines[3:6], rule, *lines[6:]])

    def stray_prints(text):
        print("solving", text, "unsolvable?")
        return solve(text)


ROWS = [range(start, start + 9) for start in range(0, 81, 9)]
COLUMNS = [range(start, 81, 9) for start in range(9)]
BOXES = [
    [27 * band + 3 * stack + 9 * down + across for down, across in product(range(3), repeat=2)]
    for band, stack in product(range(3), repeat=2)
]


def as_line(grid):
    return "".join(map(str, grid)) if grid else "unsolvable"


def peers(cell, bug):
    row, column = divmod(cell, 9)
    band, stack = (column // 3, row // 3) if bug is Bug.box_transposed else (row // 3, column // 3)
    box = [] if bug is Bug.forgets_boxes else BOXES[3 * band + stack]
    if bug is Bug.box_lacks_a_column:
        box = [other for other in box if other % 3 < 2]
    if bug is Bug.box_lacks_a_row:
        box = box[:6]
    return {*ROWS[row], *COLUMNS[column], *box}


def givens_agree(grid, bug):
    units = {
        Bug.givens_unchecked: [],
        Bug.given_boxes_unchecked: ROWS + COLUMNS,
        Bug.given_columns_unchecked: ROWS + BOXES,
    }.get(bug, ROWS + COLUMNS + BOXES)
    held = [[grid[cell] for cell in unit if grid[cell]] for unit in units]
    if bug is Bug.checks_sums and all(grid):
        return all(sum(values) == 45 for values in held)
    return all(len(set(values)) == len(values) for values in held)


def solve(text, bug=None, values=range(1, 10)):
    grid = [int(digit) for digit in text.strip().replace(".", "0")]
    if not givens_agree(grid, bug) or (bug is Bug.needs_17_givens and grid.count(0) > 64):
        return None
    if bug is Bug.crash_when_full:
        min(cell for cell in range(81) if not grid[cell])
    found = solutions(grid, bug, range(9) if bug is Bug.zero_to_eight else values)
    first = next(found, None)
    if bug is Bug.wants_one_solution and next(found, None):
        return None
    if bug is Bug.overwrites_givens and not first:
        return next(solutions(grid[:9] + [0] * 72, None, values))
    return first or (grid if bug is Bug.ignores_failure else None)


def solutions(grid, bug, values):
    seen = [peers(cell, bug) for cell in range(81)]
    nodes = 0

    def search(empty):
        nonlocal nodes
        nodes += 1
        if bug is Bug.node_cap and nodes > 200:
            return
        if not empty:
            yield list(grid)
            return
        taken = {cell: {grid[peer] for peer in seen[cell]} - {0} for cell in empty}
        cell = max(empty, key=lambda cell: len(taken[cell]))
        candidates = [value for value in values if value not in taken[cell]]
        if bug is Bug.singles_only and len(candidates) > 1:
            return
        for grid[cell] in candidates[: 2 if bug is Bug.two_candidates else None]:
            yield from search([other for other in empty if other != cell])
        if bug is not Bug.no_undo:
            grid[cell] = 0

    area = 80 if bug is Bug.skips_last_cell else 81
    return search([cell for cell in range(area) if not grid[cell]])
