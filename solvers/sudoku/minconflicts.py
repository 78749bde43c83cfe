"""Local search for a solution."""

from puzzles.solving import Outcome, Request
from puzzles.sudoku.instance import Sudoku
from solvers.backtracking import DEFAULT_STEPS, minconflicts
from solvers.sudoku.problem import problem_of


def solve(sudoku: Sudoku, request: Request, steps: int = DEFAULT_STEPS) -> Outcome:
    return minconflicts.solve(problem_of(sudoku), request, steps)
