"""Handwritten sudoku solvers."""

from puzzles.solving import Solver
from solvers.backtracking import INFERENCE, JUMP, ORDER, STEPS, VALUES

SOLVERS = (
    Solver(
        "backtrack",
        "solvers.sudoku.backtrack",
        "fewest candidates first, forward checking and conflict-directed backjumping",
        (ORDER, VALUES, INFERENCE, JUMP),
        roles=("textbook",),
        default=True,
        counts=True,
        traces=True,
    ),
    Solver(
        "fast",
        "solvers.sudoku.fast.solver",
        "compiled: vector propagation at 9×9, clause learning at other sizes",
        roles=("reference",),
        default=True,
        counts=True,
        work="guesses",
        easy="solvers.sudoku.fast.easy",
        bulk="solvers.sudoku.fast.bulk",
    ),
    Solver(
        "naive",
        "solvers.sudoku.naive",
        "the lecture's search: the first empty cell, values in rising order",
        counts=True,
    ),
    Solver(
        "minconflicts",
        "solvers.sudoku.minconflicts",
        "local search: repairs a cell in conflict at each step",
        (STEPS,),
        complete=False,
        work="repairs",
    ),
)
