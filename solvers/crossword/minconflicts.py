"""Local search for a fill."""

from puzzles.crossword.instance import Crossword
from puzzles.solving import Outcome, Request
from solvers.backtracking import DEFAULT_STEPS, minconflicts
from solvers.crossword.problem import prepare, problem_of

__all__ = ["prepare", "solve"]


def solve(crossword: Crossword, request: Request, steps: int = DEFAULT_STEPS) -> Outcome:
    return minconflicts.solve(problem_of(crossword), request, steps)
