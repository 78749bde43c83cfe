"""The table of puzzles."""

from importlib import import_module
from typing import Any

from puzzles.errors import InputError, excerpt
from puzzles.record import Puzzle

PUZZLES = {
    "crossword": "puzzles.crossword.record",
    "sudoku": "puzzles.sudoku.record",
    "sliding": "puzzles.sliding.record",
    "command": "puzzles.command.record",
}

ALIASES = {"8-puzzle": ("sliding", "3x3"), "15-puzzle": ("sliding", "4x4")}
"""Other names, each for a puzzle at one size."""


def puzzle_named(name: str) -> Puzzle[Any]:
    module = PUZZLES.get(ALIASES[name][0] if name in ALIASES else name)
    if module is None:
        known = ", ".join([*PUZZLES, *ALIASES])
        raise InputError(f"unknown puzzle {excerpt(name)}; choose from {known}")
    puzzle: Puzzle[Any] = import_module(module).PUZZLE
    return puzzle
