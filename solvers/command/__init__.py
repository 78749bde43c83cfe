"""Handwritten parsers of adventure commands."""

from puzzles.solving import Solver

SOLVERS = (
    Solver(
        "backtrack",
        "solvers.command.backtrack",
        "tries every role for every phrase, and so finds every reading",
        roles=("reference", "textbook"),
        default=True,
        limits="5,000 parses of one sentence",
    ),
    Solver(
        "scan",
        "solvers.command.scan",
        "the article's single pass from left to right",
        unsound="it puts each noun in the first role that fits, so a form with several cases "
        "defeats it; it passes over whatever it cannot place",
        work="words",
    ),
)
