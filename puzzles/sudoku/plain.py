"""What a first solver finds easy, and what it takes for granted."""

from puzzles.record import Certificate
from puzzles.sudoku.checker import first_repeat
from puzzles.sudoku.instance import Sudoku

PLAIN_STEPS = 5000
"""A first solver in Python takes about a tenth of a second over this many."""


def givens_clash(sudoku: Sudoku) -> bool:
    return first_repeat(sudoku.size, sudoku.cells) is not None


def is_easy(sudoku: Sudoku, steps: int) -> bool:
    """Whether filling the cells in reading order, least value first, ends within so many values.

    With a fifth of the cells given or fewer, that is luck: another order may be lost for hours.
    """
    givens = sum(map(bool, sudoku.cells))
    is_sparse = sudoku.size > 4 and 0 < givens <= len(sudoku.cells) / 5
    return not is_sparse and _has_solution(sudoku, steps) is not None


def refutation(sudoku: Sudoku) -> Certificate | None:
    if _has_solution(sudoku, PLAIN_STEPS) is False:
        return Certificate(False, "every way to fill the empty cells in turn comes to a dead end")
    return None


def _has_solution(sudoku: Sudoku, steps: int) -> bool | None:
    # Imported here, since most commands never need Numba.
    from puzzles.sudoku.plain_search import has_solution

    return has_solution(sudoku, steps)
