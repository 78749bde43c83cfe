"""What both crossword models share: a variable for each letter that a cell can hold."""

from collections import defaultdict
from collections.abc import Iterator

from encoders.booleans import Assignment, Booleans
from encoders.crossword.words import Tables
from puzzles.crossword.instance import Crossword
from puzzles.solving import Cell


class Letters:
    """One letter in each cell. A cell in no slot has no variables, so it multiplies no count."""

    def __init__(self, model: Booleans, crossword: Crossword, tables: Tables) -> None:
        self.crossword = crossword
        possible: dict[Cell, set[int]] = defaultdict(set)
        for slot, table in tables.items():
            for cell, column in zip(slot.cells, table.T, strict=True):
                possible[cell].update(column.tolist())
        self.at = {
            cell: dict(zip(sorted(letters), model.variables(len(letters)), strict=True))
            for cell, letters in possible.items()
        }
        """For each cell, the variable of each letter, by code point."""
        for letters in self.at.values():
            model.exactly_one(list(letters.values()))

    def entries(self, true: Assignment) -> list[str]:
        """The word in each slot."""
        grid = {
            cell: chr(next(letter for letter, holds in letters.items() if holds in true))
            for cell, letters in self.at.items()
        }
        return ["".join([grid[cell] for cell in slot.cells]) for slot in self.crossword.slots]

    def legend(self) -> Iterator[tuple[int, str]]:
        for (row, column), letters in self.at.items():
            for letter, holds in letters.items():
                yield holds, f"r{row + 1}c{column + 1}={chr(letter)}"
