"""The rules. Solvers rely on `Crossword.slots`, so this module finds the words by itself."""

from collections.abc import Iterator
from itertools import groupby

from puzzles.crossword.instance import BLOCK, EMPTY, Crossword
from puzzles.crossword.letters import fold
from puzzles.errors import excerpt
from puzzles.record import Checked
from puzzles.solving import Cell
from puzzles.wording import plural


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

    seen: dict[str, tuple[Cell, ...]] = {}
    for cells in _runs(grid):
        word = "".join(rows[row][column] for row, column in cells)
        given_whole = all(grid[row][column] != EMPTY for row, column in cells)
        if not given_whole and word not in crossword.words:
            return Checked(f"{word} ({_place(cells)}) is not in the word list", cells)
        if word in seen:
            fault = f"{word} appears twice: {_place(seen[word])} and {_place(cells)}"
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


def _runs(grid: tuple[str, ...]) -> Iterator[tuple[Cell, ...]]:
    """Every run of two or more white cells, across and then down."""
    across = [[(row, column) for column in range(len(grid[0]))] for row in range(len(grid))]
    for line in [*across, *zip(*across, strict=True)]:
        for white, group in groupby(line, lambda cell: grid[cell[0]][cell[1]] != BLOCK):
            if white and len(cells := tuple(group)) > 1:
                yield cells


def _place(cells: tuple[Cell, ...]) -> str:
    (row, column), (next_row, _) = cells[:2]
    return f"{'across' if row == next_row else 'down'} from row {row + 1}, column {column + 1}"
