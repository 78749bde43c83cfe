"""What the search knows about a puzzle.

A value is an index into a variable's `labels`, and a set of values is an int with those bits set.
There are two kinds of constraint: *rivals* take different values (cells of one sudoku unit, slots
of one length), and *crossing* slots agree on a letter.
"""

import random
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from puzzles.solving import Cell


class Crossing(NamedTuple):
    other: int
    position: int
    other_position: int


@dataclass(frozen=True, slots=True)
class Variable:
    name: str
    cells: tuple[Cell, ...]
    labels: Sequence[str]
    domain: int
    """The values that the givens allow."""
    favourites: Sequence[int]
    """All values, in sets of falling letter value."""
    rivals: Sequence[int]
    """They share its labels. It may be listed itself, so that they can share one list."""
    links: Sequence[int]
    """The neighbours that the heuristics count: a cell's rivals, or the slots that cross a slot."""
    crossings: Sequence[Crossing] = ()
    letters: Sequence[Mapping[str, int]] = ()
    """For each position and letter, the values that have it there."""
    pattern: str = ""
    """A slot's given letters, with `.` for the rest."""


@dataclass(frozen=True)
class Contradiction:
    """The givens break a rule among themselves."""

    reason: str
    cells: tuple[Cell, ...]


@dataclass(frozen=True)
class Problem:
    variables: Sequence[Variable]
    answer: Callable[[Sequence[int]], str]
    """The text form, from a value for each variable."""
    clash: Contradiction | None = None

    def contradiction(self) -> Contradiction | None:
        """Why there is nothing to search, if that is so."""
        for variable in self.variables:
            if not variable.domain and not self.clash:
                return Contradiction(f"nothing fits {variable.name}", variable.cells)
        return self.clash


def lowest(values: int) -> int:
    return (values & -values).bit_length() - 1


def any_of(values: int, chance: random.Random) -> int:
    """The first member from a random place on. Not uniform, but it takes no listing."""
    start = chance.randrange(values.bit_length())
    return start + lowest(values >> start)


def members(values: int) -> Iterator[int]:
    digits = f"{values:b}"[::-1]
    value = -1
    while (value := digits.find("1", value + 1)) >= 0:
        yield value
