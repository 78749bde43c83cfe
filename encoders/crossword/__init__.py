"""Crossword models."""

from encoders import cpsat_solver, sat_solver
from puzzles.solving import Setting

SHORTLIST = Setting("shortlist", "on", "try the words that cross best before all", ("on", "off"))

SOLVERS = (
    cpsat_solver(
        f"{__name__}.cpsat",
        "CP-SAT: a letter for each cell, a word for each slot",
        SHORTLIST,
        counts=True,
    ),
    sat_solver(
        f"{__name__}.sat",
        "SAT: a letter for each cell, a word graph for each slot",
        SHORTLIST,
        counts=True,
    ),
)
