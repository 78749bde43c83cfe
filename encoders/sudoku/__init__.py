"""Sudoku models."""

from dataclasses import replace

from encoders import cpsat_solver, sat_solver

SOLVERS = (
    cpsat_solver(
        f"{__name__}.cpsat", "CP-SAT: an integer a cell, all different in each unit", counts=True
    ),
    replace(
        sat_solver(
            f"{__name__}.sat", "SAT: a variable for each value that a cell can take", counts=True
        ),
        roles=("prover", "refuter"),
    ),
)
