"""Turning the solutions of an exhaustive search into what was asked for."""

from collections.abc import Callable, Iterable
from typing import TypeVar

from puzzles.solving import Outcome, Request, Step
from solvers.backtracking.problem import Contradiction

Solution = TypeVar("Solution")


class BudgetSpent(Exception):
    pass


class Effort:
    """Nodes, counted against the budget."""

    def __init__(self, budget: int | None) -> None:
        self.budget = budget
        self.nodes = 0

    def spend(self) -> None:
        if self.budget is not None and self.nodes >= self.budget:
            raise BudgetSpent
        self.nodes += 1


def tally(
    solutions: Iterable[Solution],
    write: Callable[[Solution], str],
    request: Request,
    effort: Effort,
) -> Outcome:
    """Only a search that ran to its end says "unsolvable" or gives a count below the limit."""
    first, count = None, 0
    try:
        for solution in solutions:
            count += 1
            if first is None:
                first = write(solution)
            if request.limit is None:
                break
            if request.emit:
                request.emit(write(solution))
            if count >= request.limit:
                break
    except BudgetSpent:
        if first is None:
            return Outcome("gave-up", work=effort.nodes, message="the budget is spent")
        return Outcome("solved", first, work=effort.nodes, message="the budget cut the count short")
    counted = None if request.limit is None else count
    return Outcome("unsolvable" if first is None else "solved", first, counted, work=effort.nodes)


def refuted(contradiction: Contradiction, request: Request) -> Outcome:
    if request.trace:
        request.trace(Step("fail", 0, f"No solution: {contradiction.reason}.", contradiction.cells))
    count = None if request.limit is None else 0
    return Outcome("unsolvable", count=count, work=0, message=contradiction.reason)
