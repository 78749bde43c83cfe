"""Puzzles with one solution, of a chosen grade."""

from bisect import bisect_right
from collections.abc import Iterator
from random import Random

from puzzles.errors import InputError, excerpt, option
from puzzles.record import Case, Options, Oracle, stream
from puzzles.solving import Request
from puzzles.sudoku.grading import GRADES, grade
from puzzles.sudoku.grids import emptied, full_grid
from puzzles.sudoku.instance import Sudoku, as_line, checked_size

LARGEST_GENERATED = 25
ATTEMPTS = 2000
LARGE_BUDGET = 200
"""The oracle's work on one question above 9x9. A given stays if it cannot answer within that."""


def generate(
    options: Options, seed: int, count: int, oracle: Oracle[Sudoku]
) -> Iterator[Case[Sudoku]]:
    size = chosen_size(options)
    grades = _grades(size, options.get("difficulty", "mixed"))
    symmetric = bool(options.get("symmetric"))
    for index in range(count):
        wanted = grades[index % len(grades)]
        random = stream(seed, "sudoku", size, index)
        sudoku, solution = graded_puzzle(size, wanted, random, oracle, symmetric)
        note = f"{sum(map(bool, sudoku.cells))} givens, {wanted}" + ", symmetric" * symmetric
        yield Case(f"sudoku {index + 1}", sudoku, note, as_line(size, solution.cells))


def chosen_size(options: Options) -> int:
    return checked_size(options.get("size", "9"), LARGEST_GENERATED)


def reachable_grades(size: int) -> tuple[str, ...]:
    """Small grids have no room for the higher grades."""
    return GRADES[: 1 if size < 6 else 3 if size < 8 else 4]


def graded_puzzle(
    size: int, wanted: str, random: Random, oracle: Oracle[Sudoku], symmetric: bool = False
) -> tuple[Sudoku, Sudoku]:
    """A puzzle of that grade, and its solution."""
    for _ in range(ATTEMPTS):
        solution = full_grid(size, random)
        stages = dig(solution, random, oracle, symmetric)
        if _rank(sudoku := stages[-1]) > GRADES.index(wanted):
            sudoku = stages[bisect_right(stages, GRADES.index(wanted), key=_rank) - 1]
        if grade(sudoku) == wanted:
            return sudoku, solution
    cause = f"no {wanted} {size}x{size} sudoku in {ATTEMPTS} tries"
    raise InputError(cause, advice="lower " + option("difficulty"))


def dig(
    solution: Sudoku, random: Random, oracle: Oracle[Sudoku], symmetric: bool = False
) -> list[Sudoku]:
    """Empty the cells in random order, as long as one solution is left. Gives every stage."""
    area = len(solution.cells)
    cells = list(range((area + 1) // 2 if symmetric else area))
    random.shuffle(cells)
    stages = [solution]
    for cell in cells:
        sudoku = emptied(stages[-1], (cell, area - 1 - cell) if symmetric else (cell,))
        if solutions(sudoku, oracle) == 1:
            stages.append(sudoku)
    return stages


def solutions(sudoku: Sudoku, oracle: Oracle[Sudoku]) -> int | None:
    """0, 1, or 2 for several. None if the oracle gave up."""
    outcome = oracle(sudoku, Request(limit=2, budget=LARGE_BUDGET if sudoku.size > 9 else None))
    return None if outcome.status == "gave-up" else outcome.count


def _rank(sudoku: Sudoku) -> int:
    return GRADES.index(grade(sudoku))


def _grades(size: int, difficulty: str) -> tuple[str, ...]:
    reachable = reachable_grades(size)
    if (wanted := difficulty.lower()) == "mixed":
        return reachable
    if wanted not in GRADES:
        choices = ", ".join(GRADES)
        raise InputError(
            option("difficulty") + f" is {choices} or mixed, not {excerpt(difficulty)}"
        )
    if wanted not in reachable:
        raise InputError(f"{size}x{size} sudokus go up to {reachable[-1]}", option("difficulty"))
    return (wanted,)
