"""An easy sudoku in plain Python, which is done before Numba would have loaded."""

from dataclasses import replace

from puzzles.solving import Outcome, Request
from puzzles.sudoku.instance import Sudoku
from solvers.sudoku import backtrack

_MOST_NODES = 1000
_LARGEST_SIZE = 9


def solve(instance: Sudoku, request: Request) -> Outcome | None:
    """Only a unique solution is sure to be the one that the compiled search finds."""
    if instance.size > _LARGEST_SIZE:
        return None
    outcome = backtrack.solve(instance, Request(limit=2, budget=_MOST_NODES))
    if outcome.count != 1:
        return None
    return replace(outcome, count=None if request.limit is None else 1, work=None)
