"""Crossword models."""

from encoders import cpsat_solver, sat_solver

SOLVERS = (
    cpsat_solver(
        f"{__name__}.cpsat", "CP-SAT: a letter for each cell, a word for each slot", counts=True
    ),
    sat_solver(
        f"{__name__}.sat", "SAT: a letter for each cell, a word graph for each slot", counts=True
    ),
)
