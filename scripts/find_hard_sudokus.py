"""Write data/sudoku/hard.json: 9x9 puzzles with one solution that random digging never gives.

Run it from the repository's root: `python -m scripts.find_hard_sudokus`.

Each family is a best-first search from a random puzzle. A step exchanges one given for another so
that one solution is left. The hunt shuffles these few puzzles into as many cases as it needs.
"""

import json
from collections.abc import Callable, Iterator
from functools import cache
from heapq import heappop, heappush
from itertools import count, islice
from pathlib import Path
from random import Random
from typing import Any

import numpy as np

from puzzles.compiled import inlined, kernel
from puzzles.files import write_atomically
from puzzles.solving import Request
from puzzles.sudoku.grids import full_grid
from puzzles.sudoku.instance import from_line, units
from solvers.scalars import bit_count
from solvers.sudoku.fast.nine import allocate, begin, find_next
from solvers.sudoku.fast.solver import solve

OUTPUT = Path(__file__).parent.parent / "data" / "sudoku" / "hard.json"
FEWEST_GIVENS = 17
WIDE_NODES = 120
"""So few that a clumsy solver in Python shows its bug at once."""
DEEP_GUESSES = 40
"""Of `fast`, which needs one or two for the hardest grade of the generator."""
_EMPTY, _ONE = b"01"
_UNLIMITED = 2**62
_UNITS = np.array(units(9))
_UNITS_OF = np.argsort(_UNITS.ravel(), kind="stable").reshape(81, 3) // 9

Rank = tuple[int, ...]
"""The less, the better. A puzzle is kept when no part is above 0."""


@inlined
def _solutions(search: Any, cells: Any) -> Any:
    begin(search, cells, 0)
    while search.count < 2 and find_next(search, _UNLIMITED):
        pass
    return search.count


@kernel
def _count(memory: Any, cells: Any) -> tuple[int, int]:
    """Its solutions, up to two, and the guesses that this took."""
    return _solutions(memory[0], cells), memory[0].work


@kernel
def _keep_unique(memory: Any, cells: Any, candidates: Any) -> None:
    """Strike out each candidate that, as a new given, would not leave exactly one solution."""
    for cell in range(81):
        for value in range(9):
            if candidates[cell, value]:
                cells[cell] = _ONE + value
                candidates[cell, value] = _solutions(memory[0], cells) == 1
                cells[cell] = _EMPTY


@kernel
def _nodes(cells: Any, units_of: Any) -> int:
    """The size of the whole tree, for a search that takes the cell with the fewest candidates."""
    nodes, waiting = 0, [cells.copy()]
    while waiting:
        nodes, cells = nodes + 1, waiting.pop()
        seen = np.zeros(27, np.int64)
        for cell in range(81):
            for unit in units_of[cell]:
                seen[unit] |= 1 << cells[cell] - _EMPTY
        tightest, values = -1, 2**11 - 1
        for cell in range(81):
            row, column, box = units_of[cell]
            free = 0b1111111110 & ~(seen[row] | seen[column] | seen[box])
            if cells[cell] == _EMPTY and bit_count(free) < bit_count(values):
                tightest, values = cell, free
        for value in range(1, 10 if tightest >= 0 else 0):
            if values >> value & 1:
                waiting.append(cells.copy())
                waiting[-1][tightest] = _EMPTY + value
    return nodes


@cache
def _memory() -> Any:
    return allocate()


def _cells(puzzle: str) -> Any:
    return np.frombuffer(bytearray(puzzle, "ascii"), np.uint8)


def _candidates(puzzle: str) -> Any:
    """For each cell and value, whether the cell is empty and sees no such given."""
    held = _cells(puzzle)[:, None] == _ONE + np.arange(9)
    seen = held[_UNITS].any(axis=1)[_UNITS_OF].any(axis=1)
    return ~seen & ~held.any(axis=1, keepdims=True)


def _with(puzzle: str, cell: int, value: object) -> str:
    return f"{puzzle[:cell]}{value}{puzzle[cell + 1 :]}"


def _givens(puzzle: str) -> list[int]:
    return [cell for cell, mark in enumerate(puzzle) if mark != "0"]


def _is_unique(puzzle: str) -> bool:
    return bool(_count(_memory(), _cells(puzzle))[0] == 1)


def _neighbours(puzzle: str) -> Iterator[str]:
    for given in _givens(puzzle):
        emptier = _with(puzzle, given, 0)
        if _is_unique(emptier):
            yield emptier
            continue
        candidates = _candidates(emptier)
        _keep_unique(_memory(), _cells(emptier), candidates)
        yield from (_with(emptier, cell, value + 1) for cell, value in np.argwhere(candidates))


def _minimal(puzzle: str, random: Random) -> str:
    for cell in random.sample(_givens(puzzle), len(_givens(puzzle))):
        if _is_unique(emptier := _with(puzzle, cell, 0)):
            puzzle = emptier
    return puzzle


def _narrow_cells(puzzle: str) -> int:
    """The empty cells with one or two candidates."""
    return int(np.isin(_candidates(puzzle).sum(axis=1), (1, 2)).sum())


def sparse(puzzle: str) -> Rank:
    return (len(_givens(puzzle)) - FEWEST_GIVENS,)


def wide(puzzle: str) -> Rank:
    """Every empty cell has three candidates or more, and yet a simple search soon ends."""
    narrow = _narrow_cells(puzzle)
    return narrow, 0 if narrow else _nodes(_cells(puzzle), _UNITS_OF) - WIDE_NODES


def deep(puzzle: str) -> Rank:
    """It is wide, no value has a single place in a unit, and the search is long."""
    lone_places = int((_candidates(puzzle)[_UNITS].sum(axis=1) == 1).sum())
    easy_steps = _narrow_cells(puzzle) + lone_places
    return easy_steps, DEEP_GUESSES - _count(_memory(), _cells(puzzle))[1]


def search(rank: Callable[[str], Rank], random: Random, most_steps: int) -> str | None:
    start = _minimal("".join(map(str, full_grid(9, random).cells)), random)
    waiting, seen = [(rank(start), 0.0, start)], {start}
    for _ in range(most_steps):
        if not waiting:
            break
        standing, _, puzzle = heappop(waiting)
        if max(standing) <= 0:
            return puzzle
        for other in _neighbours(puzzle):
            if other not in seen:
                seen.add(other)
                other = _minimal(other, random)
                heappush(waiting, (rank(other), random.random(), other))
    return None


def solution_of(puzzle: str) -> str:
    return solve(from_line(puzzle), Request()).answer or ""


def family(rank: Callable[[str], Rank], members: int, most_steps: int) -> dict[str, str]:
    """Each puzzle, and its solution."""
    searches = (search(rank, Random(f"{rank.__name__} {seed}"), most_steps) for seed in count())
    found = islice(filter(None, searches), members)
    return {puzzle.replace("0", "."): solution_of(puzzle) for puzzle in found}


def main() -> None:
    families = {
        "wide": family(wide, 12, 1000),
        "deep": family(deep, 12, 1000),
        "sparse": family(sparse, 6, 3000),
    }
    OUTPUT.parent.mkdir(exist_ok=True)
    write_atomically(OUTPUT, json.dumps(families, indent=1) + "\n")


if __name__ == "__main__":
    main()
