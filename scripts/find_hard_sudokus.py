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
from puzzles.sudoku.grids import full_grid
from puzzles.sudoku.instance import units
from solvers.sudoku.fast.nine import allocate, begin, find_next

OUTPUT = Path(__file__).parent.parent / "data" / "sudoku" / "hard.json"
FEWEST_GIVENS = 17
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
    """Every empty cell has three candidates or more."""
    return (_narrow_cells(puzzle),)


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


def family(rank: Callable[[str], Rank], members: int, most_steps: int) -> list[str]:
    searches = (search(rank, Random(f"{rank.__name__} {seed}"), most_steps) for seed in count())
    return [puzzle.replace("0", ".") for puzzle in islice(filter(None, searches), members)]


def main() -> None:
    families = {
        "wide": family(wide, 12, 100),
        "deep": family(deep, 12, 1000),
        "sparse": family(sparse, 6, 3000),
    }
    OUTPUT.parent.mkdir(exist_ok=True)
    write_atomically(OUTPUT, json.dumps(families, indent=1) + "\n")


if __name__ == "__main__":
    main()
