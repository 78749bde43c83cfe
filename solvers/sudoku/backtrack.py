"""The crossword's engine on sudoku."""

from puzzles.solving import Outcome, Request
from puzzles.sudoku.instance import Sudoku
from solvers.backtracking import search
from solvers.sudoku.problem import problem_of


def solve(
    sudoku: Sudoku,
    request: Request,
    order: str = "mrv",
    values: str = "plain",
    inference: str = "forward",
    jump: str = "conflict",
) -> Outcome:
    return search.solve(problem_of(sudoku), request, order, values, inference, jump)
