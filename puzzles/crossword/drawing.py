"""A grid as a picture in plain text."""

import textwrap
from collections.abc import Sequence

from puzzles.crossword.instance import BLOCK, EMPTY
from puzzles.crossword.wordlist import WordList
from puzzles.solving import Cell

WIDEST_ROOMY = 24
"""Up to this many columns, a cell takes three characters and the picture still fits in 80."""
MOST_WORDS_SHOWN = 60


def draw(
    grid: tuple[str, ...], answer: str | None, marks: Sequence[Cell], words: WordList | None = None
) -> str:
    """The answer, if it has the grid's shape, or else the grid. Marked cells are in brackets."""
    rows = answer.splitlines() if answer else []
    unfilled = [len(row) for row in rows] != [len(row) for row in grid]
    if unfilled:
        rows = list(grid)
    marked = set(marks)
    size = 3 if marked or len(grid[0]) <= WIDEST_ROOMY else 2
    margin = " " * len(str(len(rows)))
    rule = "─" * size * len(grid[0])
    numbers = "".join(f"{(column + 1) % 100:>2}".ljust(size) for column in range(len(grid[0])))
    lines = [f"{margin}  {numbers}".rstrip()] if size == 3 else []
    lines.append(f"{margin} ┌{rule}┐")
    for row, text in enumerate(rows):
        cells = (_cell(cell, (row, column) in marked, size) for column, cell in enumerate(text))
        lines.append(f"{row + 1:>{len(margin)}} │{''.join(cells)}│")
    lines.append(f"{margin} └{rule}┘")
    # A list this short is half of the puzzle.
    if unfilled and words is not None and len(words) <= MOST_WORDS_SHOWN:
        listed = " ".join(word for length in words.lengths for word in words.of_length(length))
        lines += textwrap.wrap(f"words: {listed or 'none'}", 76, subsequent_indent="  ")
    return "\n".join(lines)


def _cell(cell: str, marked: bool, size: int) -> str:
    shown = {BLOCK: "█", EMPTY: "·"}.get(cell, cell if cell.isprintable() else "?")
    if marked:
        return f"[{shown}]"
    return shown * size if cell == BLOCK else shown.center(size)
