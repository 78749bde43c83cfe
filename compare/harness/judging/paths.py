"""A puzzle's checker of shortest paths, in the form of a solver, so that it runs under limits."""

from compare.harness.registry import puzzle_named
from puzzles.solving import Outcome, Request


def prepare(instance: object, request: Request, puzzle: str, below: int) -> None:
    """The least of searches, so that compiling does not count against a real one."""
    puzzle_named(puzzle).shortest_path(instance, 2)


def solve(instance: object, request: Request, puzzle: str, below: int) -> Outcome:
    """Here "unsolvable" means that no path has fewer than `below` moves."""
    path = puzzle_named(puzzle).shortest_path(instance, below)
    return Outcome("unsolvable" if path is None else "solved", path)
