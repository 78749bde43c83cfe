"""The puzzles, their built-in solvers, and the part that each solver plays in checking others."""

from dataclasses import dataclass
from functools import cache
from importlib import import_module
from typing import Any

from puzzles.errors import InputError, excerpt
from puzzles.record import Puzzle
from puzzles.solving import Role, Solver

PUZZLES = ("crossword", "sudoku", "sliding", "command")
"""Each has `puzzles.NAME.record.PUZZLE`, and `SOLVERS` in `solvers.NAME` and `encoders.NAME`."""

ALIASES = {"8-puzzle": ("sliding", "3x3"), "15-puzzle": ("sliding", "4x4")}
"""Other names, each for a puzzle at one size."""


@dataclass(frozen=True)
class Entry:
    puzzle: Puzzle[Any]
    solvers: dict[str, Solver]

    def playing(self, *roles: Role) -> list[str]:
        """The names of the solvers with these roles. A puzzle need not have one for each."""
        names = (name for role in roles for name, its in self.solvers.items() if role in its.roles)
        return list(dict.fromkeys(names))

    @property
    def reference(self) -> str:
        """The solver that answers when nothing is being compared."""
        return self.playing("reference", "model")[0]

    @property
    def model(self) -> str:
        """The second opinion on the reference, and the yardstick for speed."""
        return self.playing("model", "reference")[0]


@cache
def lookup(name: str) -> Entry:
    name = ALIASES[name][0] if name in ALIASES else name
    if name not in PUZZLES:
        known = ", ".join([*PUZZLES, *ALIASES])
        raise InputError(f"unknown puzzle {excerpt(name)}; choose from {known}")
    packages = import_module(f"solvers.{name}"), import_module(f"encoders.{name}")
    solvers = {solver.name: solver for package in packages for solver in package.SOLVERS}
    return Entry(import_module(f"puzzles.{name}.record").PUZZLE, solvers)


def puzzle_named(name: str) -> Puzzle[Any]:
    return lookup(name).puzzle


def solvers_of(name: str) -> dict[str, Solver]:
    return lookup(name).solvers
