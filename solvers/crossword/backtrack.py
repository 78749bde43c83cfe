"""The thesis's search, and its variants, on the shared engine."""

from puzzles.crossword.instance import Crossword
from puzzles.solving import Outcome, Request
from solvers.backtracking import search
from solvers.crossword.problem import prepare, problem_of

__all__ = ["prepare", "solve"]


def solve(
    crossword: Crossword,
    request: Request,
    order: str = "thesis",
    values: str = "letters",
    inference: str = "forward",
    jump: str = "conflict",
) -> Outcome:
    return search.solve(problem_of(crossword), request, order, values, inference, jump)
