"""The table of built-in solvers. Each listed package declares its own as `SOLVERS`."""

from functools import cache
from importlib import import_module

from puzzles.solving import Solver

PACKAGES = {
    "crossword": ("solvers.crossword", "encoders.crossword"),
    "sudoku": ("solvers.sudoku", "encoders.sudoku"),
    "sliding": ("solvers.sliding", "encoders.sliding"),
    "command": ("solvers.command", "encoders.command"),
}


@cache
def solvers_of(puzzle: str) -> dict[str, Solver]:
    return {
        solver.name: solver
        for package in PACKAGES[puzzle]
        for solver in import_module(package).SOLVERS
    }


def quickest(puzzle: str) -> Solver:
    """The solver that answers when nothing is being compared."""
    solvers = solvers_of(puzzle)
    return solvers.get("fast") or solvers["backtrack"]
