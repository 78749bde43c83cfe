"""A crossword to fill, and its slots."""

import re
from dataclasses import dataclass
from functools import cached_property

from puzzles.crossword.wordlist import WordList
from puzzles.errors import InputError
from puzzles.solving import Cell

BLOCK = "#"
EMPTY = "."
LARGEST_SIDE = 100


def check_size(height: int, width: int, place: str | None = None) -> None:
    if not (0 < height <= LARGEST_SIDE and 0 < width <= LARGEST_SIDE):
        raise InputError(f"a grid may have from 1 to {LARGEST_SIDE} rows and columns", place)


@dataclass(frozen=True)
class Slot:
    """A run of two or more white cells."""

    cells: tuple[Cell, ...]
    across: bool
    pattern: str
    """Its given letters, with `.` for the rest."""

    @property
    def given(self) -> bool:
        """Given whole: it need not be in the list, but its word may not appear again."""
        return EMPTY not in self.pattern

    def __str__(self) -> str:
        row, column = self.cells[0]
        return f"{'across' if self.across else 'down'} from row {row + 1}, column {column + 1}"


def find_slots(rows: tuple[str, ...]) -> tuple[Slot, ...]:
    """The across slots by row, then the down slots by column."""
    columns = ["".join(column) for column in zip(*rows, strict=True)]
    return tuple(
        Slot(
            tuple((line, at) if across else (at, line) for at in range(*run.span())), across, run[0]
        )
        for across, lines in ((True, rows), (False, columns))
        for line, text in enumerate(lines)
        for run in re.finditer(f"[^{BLOCK}]{{2,}}", text)
    )


@dataclass(frozen=True)
class Crossword:
    rows: tuple[str, ...]
    """Of `#`, `.` and given capitals. A given letter need not occur in any word."""
    words: WordList

    @cached_property
    def slots(self) -> tuple[Slot, ...]:
        return find_slots(self.rows)

    def answer(self, entries: list[str]) -> str:
        """The filled rows, from a word for each slot. A cell in no slot takes any letter."""
        spare = self.words.alphabet[:1] or "A"
        grid = [list(row.replace(EMPTY, spare)) for row in self.rows]
        for slot, word in zip(self.slots, entries, strict=True):
            for (row, column), letter in zip(slot.cells, word, strict=True):
                grid[row][column] = letter
        return "\n".join("".join(row) for row in grid)
