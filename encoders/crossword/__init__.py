"""Crossword models."""

from encoders import declare

SOLVERS = declare(
    __name__,
    cpsat="CP-SAT: a letter for each cell, a word for each slot",
    sat="SAT: a letter for each cell, a word graph for each slot",
    counts=True,
)
