"""The puzzles, their built-in solvers, and the part that each solver plays in checking others."""

import os
from collections.abc import Hashable, Iterator
from dataclasses import dataclass
from functools import cache, cached_property
from importlib import import_module
from pathlib import Path
from typing import Any

from puzzles.errors import InputError, excerpt
from puzzles.record import Puzzle
from puzzles.solving import Role, Solver

PUZZLES = ("crossword", "sudoku", "sliding", "command")
"""Each has `puzzles.NAME.record.PUZZLE`, and `SOLVERS` in `solvers.NAME` and `encoders.NAME`."""

ALIASES = {"8-puzzle": ("sliding", "3x3"), "15-puzzle": ("sliding", "4x4")}
"""Other names, each for a puzzle at one size."""


@dataclass(frozen=True)
class Registration:
    puzzle: Puzzle[Any]
    declared: dict[str, Solver]
    """The solvers that it may have. To know which of them a file has is to run that file."""

    @cached_property
    def solvers(self) -> dict[str, Solver]:
        return {name: each for name, each in self.declared.items() if self.puzzle.offers(each)}

    def playing(self, *roles: Role) -> list[str]:
        """The names of the solvers with these roles. A puzzle need not have one for each."""
        return list(dict.fromkeys(self._cast(roles)))

    @cached_property
    def reference(self) -> str:
        """The solver that answers when nothing is being compared."""
        return next(self._cast(("reference",)))

    @cached_property
    def model(self) -> str:
        """The second opinion on the reference, and the yardstick for speed. A puzzle's file that
        has no model has only its reference."""
        return next(self._cast(("model", "reference")))

    @cached_property
    def refuter(self) -> str | None:
        return next(self._cast(("refuter",)), None)

    def _cast(self, roles: tuple[Role, ...]) -> Iterator[str]:
        for role in roles:
            for name, solver in self.declared.items():
                if role in solver.roles and self.puzzle.offers(solver):
                    yield name


_files: dict[Hashable, Registration] = {}


def is_file(name: str) -> bool:
    return name.endswith(".py")


def lookup(name: str) -> Registration:
    """By a puzzle's name, or the path of its file. This runs none of the file's code."""
    if is_file(name):
        return _files.get(_file_key(name)) or begin(name)
    return _shipped(ALIASES[name][0] if name in ALIASES else name)


def begin(name: str, timeout: float | None = None, memory: int | None = None) -> Registration:
    """For the start of a command: a file is read afresh, and held to these limits."""
    if not is_file(name):
        return lookup(name)
    # By name, because the processes stand on the registry.
    puzzle = import_module("compare.harness.process.rules").guarded(name, timeout, memory)
    entry = _files[_file_key(name)] = Registration(puzzle, _declared("encoders.own", "solvers.own"))
    return entry


def _file_key(name: str) -> Hashable:
    """A fork must not share its parent's process, nor an edited file its old self's."""
    edited = Path(name).stat().st_mtime_ns if Path(name).is_file() else None
    return os.getpid(), Path.cwd(), name, edited


@cache
def _shipped(name: str) -> Registration:
    if name not in PUZZLES:
        known = ", ".join([*PUZZLES, *ALIASES])
        raise InputError(f"unknown puzzle {excerpt(name)}; choose from {known}, or give a FILE.py")
    puzzle = import_module(f"puzzles.{name}.record").PUZZLE
    return Registration(puzzle, _declared(f"solvers.{name}", f"encoders.{name}"))


def _declared(*packages: str) -> dict[str, Solver]:
    return {solver.name: solver for each in packages for solver in import_module(each).SOLVERS}


def puzzle_named(name: str) -> Puzzle[Any]:
    return lookup(name).puzzle


def solvers_of(name: str) -> dict[str, Solver]:
    return lookup(name).solvers
