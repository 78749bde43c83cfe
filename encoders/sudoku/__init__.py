"""Sudoku models."""

from encoders import declare

SOLVERS = declare(
    __name__,
    cpsat="CP-SAT: an integer a cell, all different in each unit",
    sat="SAT: a variable for each value that a cell can take",
    counts=True,
)
