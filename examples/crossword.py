"""A crossword filler as a function: compare validate crossword examples/crossword.py:solve"""

import re
from itertools import count, takewhile

Cell = tuple[int, int]


def solve(text: str) -> str:
    """The grid, a blank line and the words in; the filled rows out, or `unsolvable`."""
    picture, _, words = text.partition("\n\n")
    rows = picture.split()
    grid = {(row, at): mark for row, line in enumerate(rows) for at, mark in enumerate(line)}
    slots = find_slots(grid)
    # A slot that is given whole need not be in the list, but may not repeat either.
    given = [entry for slot in slots if "." not in (entry := pattern(grid, slot))]
    choices = {slot: words.split() for slot in slots if "." in pattern(grid, slot)}
    filled = search(grid, choices, set(given)) if len(set(given)) == len(given) else None
    if filled is None:
        return "unsolvable"
    lines = ["".join(filled[row, at] for at in range(len(line))) for row, line in enumerate(rows)]
    return "\n".join(lines).replace(".", words.strip()[0])  # a cell in no slot takes any letter


def find_slots(grid: dict[Cell, str]) -> list[tuple[Cell, ...]]:
    """Runs of two or more white cells, across and then down."""
    white = {cell for cell, mark in grid.items() if mark != "#"}
    slots = []
    for down, across in ((0, 1), (1, 0)):
        for row, column in sorted(white):
            if (row - down, column - across) in white:
                continue
            ray = ((row + down * step, column + across * step) for step in count())
            if len(slot := tuple(takewhile(white.__contains__, ray))) >= 2:
                slots.append(slot)
    return slots


def pattern(grid: dict[Cell, str], slot: tuple[Cell, ...]) -> str:
    return "".join(grid[cell] for cell in slot)


def search(
    grid: dict[Cell, str], choices: dict[tuple[Cell, ...], list[str]], used: set[str]
) -> dict[Cell, str] | None:
    """Take the slot with the fewest fitting words first."""
    if not choices:
        return grid
    fitting = {}
    for slot, words in choices.items():
        fits = re.compile(pattern(grid, slot)).fullmatch
        fitting[slot] = [word for word in words if fits(word) and word not in used]
    slot = min(fitting, key=lambda slot: len(fitting[slot]))
    for word in fitting.pop(slot):
        if filled := search(grid | dict(zip(slot, word, strict=True)), fitting, used | {word}):
            return filled
    return None
