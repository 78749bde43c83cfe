"""What a first solver finds easy, and what it takes for granted."""

from operator import itemgetter

from puzzles.sudoku.instance import Sudoku, units


def givens_clash(sudoku: Sudoku) -> bool:
    held = (itemgetter(*unit)(sudoku.cells) for unit in units(sudoku.size))
    return any(len({0, *values}) + values.count(0) <= sudoku.size for values in held)


def is_easy(sudoku: Sudoku, steps: int) -> bool:
    """Whether filling the cells in reading order, least value first, ends within so many values."""
    # Imported here, since most commands never need Numba.
    from puzzles.sudoku.plain_search import ends_within

    return ends_within(sudoku, steps)
