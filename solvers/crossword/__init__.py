"""Handwritten crossword fillers."""

from dataclasses import replace

from puzzles.solving import Setting, Solver
from solvers.backtracking import INFERENCE, JUMP_OR_CROSSING, ORDER, STEPS, VALUES

SOLVERS = (
    Solver(
        "backtrack",
        "solvers.crossword.backtrack",
        "the thesis's search: forward checking and conflict-directed backjumping",
        (
            replace(ORDER, default="thesis"),
            replace(VALUES, default="letters"),
            INFERENCE,
            JUMP_OR_CROSSING,
        ),
        roles=("textbook",),
        default=True,
        counts=True,
        traces=True,
    ),
    Solver(
        "fast",
        "solvers.crossword.fast.solver",
        "compiled arc consistency over letter sets, with restarts",
        (Setting("threads", 1, "share one search between this many; work is then not reported"),),
        roles=("reference", "refuter"),
        default=True,
        counts=True,
        certifies=True,
    ),
    Solver(
        "minconflicts",
        "solvers.crossword.minconflicts",
        "local search: repairs a slot in conflict at each step",
        (STEPS,),
        complete=False,
        work="repairs",
    ),
)
