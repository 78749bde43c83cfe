"""What a first solver finds easy, and what it takes for granted."""

from functools import cache

from puzzles.sudoku.instance import Sudoku, units


def givens_clash(sudoku: Sudoku) -> bool:
    return _values_taken(sudoku) is None


def is_easy(sudoku: Sudoku, steps: int) -> bool:
    """Whether filling the cells in reading order, least value first, ends within so many values."""
    taken = _values_taken(sudoku)
    if taken is None:
        return False
    places, every_value = _units_of(sudoku.size), (2 << sudoku.size) - 2
    empty = [places[cell] for cell, value in enumerate(sudoku.cells) if not value]
    placed = [0] * len(empty)  # as bits
    depth = 0
    while 0 <= depth < len(empty) and steps >= 0:
        row, column, box = empty[depth]
        old = placed[depth]
        higher = every_value & ~(taken[row] | taken[column] | taken[box]) & -(old or 1)
        placed[depth] = new = higher & -higher
        taken[row] ^= old ^ new
        taken[column] ^= old ^ new
        taken[box] ^= old ^ new
        depth += 1 if new else -1
        steps -= bool(new)
    return steps >= 0


def _values_taken(sudoku: Sudoku) -> list[int] | None:
    """For each unit, a bit for each value that is given in it. None if one is given twice."""
    taken = [0] * (3 * sudoku.size)
    for value, (row, column, box) in zip(sudoku.cells, _units_of(sudoku.size), strict=True):
        if value:
            bit = 1 << value
            if (taken[row] | taken[column] | taken[box]) & bit:
                return None
            taken[row] |= bit
            taken[column] |= bit
            taken[box] |= bit
    return taken


@cache
def _units_of(size: int) -> list[tuple[int, ...]]:
    """For each cell, the numbers of its row, its column and its box among the units."""
    numbers: list[tuple[int, ...]] = [()] * size**2
    for number, unit in enumerate(units(size)):
        for cell in unit:
            numbers[cell] += (number,)
    return numbers
