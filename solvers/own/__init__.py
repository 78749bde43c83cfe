"""The handwritten search in a user's puzzle file."""

from puzzles.solving import Solver

SOLVERS = (
    Solver(
        "backtrack",
        "solvers.own.backtrack",
        "the file's `solve`",
        roles=("reference",),
        default=True,
        needs="solve",
    ),
)
