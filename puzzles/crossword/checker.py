"""The rules. Solvers rely on `Crossword.slots`, so checkers find the words by themselves."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from puzzles.crossword.instance import BLOCK, EMPTY, Crossword
from puzzles.crossword.letters import fold
from puzzles.errors import excerpt
from puzzles.record import Checked
from puzzles.solving import Cell
from puzzles.wording import plural

Run = tuple[Cell, ...]
"""The cells of a slot."""


def check(crossword: Crossword, answer: str) -> Checked:
    grid, rows = crossword.rows, answer.splitlines()
    if len(rows) != len(grid):
        return Checked(
            f"the answer {excerpt(answer)} has {plural(len(rows), 'row')}, not {len(grid)}"
        )
    for row, (wanted, found) in enumerate(zip(grid, rows, strict=True)):
        if len(found) != len(wanted):
            return Checked(f"row {row + 1} has {plural(len(found), 'cell')}, not {len(wanted)}")
        for column, (given, letter) in enumerate(zip(wanted, found, strict=True)):
            if fault := _cell_fault(given, letter):
                return Checked(f"row {row + 1}, column {column + 1} {fault}", ((row, column),))

    seen: dict[str, Run] = {}
    for cells in runs(grid):
        word = pattern(rows, cells)
        if EMPTY in pattern(grid, cells) and word not in crossword.words:
            return Checked(f"{word} ({place(cells)}) is not in the word list", cells)
        if word in seen:
            fault = f"{word} appears twice: {place(seen[word])} and {place(cells)}"
            return Checked(fault, seen[word] + cells)
        seen[word] = cells
    # The words alone tell fills apart, so a cell in no slot makes no difference.
    return Checked(identity=" ".join(seen))


def _cell_fault(given: str, letter: str) -> str | None:
    if given == EMPTY:
        is_capital = letter.isalpha() and fold(letter) == letter
        return None if is_capital else f"must hold a capital letter, not {letter!r}"
    if letter == given:
        return None
    kept = "is a block" if given == BLOCK else f"is given as {given}"
    return f"{kept}, but the answer has {letter!r}"


def runs(grid: tuple[str, ...]) -> Iterator[Run]:
    """Every run of two or more white cells, across and then down."""
    across = [[(row, column) for column in range(len(grid[0]))] for row in range(len(grid))]
    for line in [*across, *zip(*across, strict=True)]:
        for white, group in groupby(line, lambda cell: grid[cell[0]][cell[1]] != BLOCK):
            if white and len(cells := tuple(group)) > 1:
                yield cells


def pattern(rows: Sequence[str], cells: Run) -> str:
    return "".join(rows[row][column] for row, column in cells)


def place(cells: Run) -> str:
    (row, column), (next_row, _) = cells[:2]
    return f"{'across' if row == next_row else 'down'} from row {row + 1}, column {column + 1}"
