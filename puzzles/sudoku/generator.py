"""Puzzles with one solution, of a chosen grade."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import accumulate, chain
from random import Random

from puzzles.errors import InputError, excerpt, option
from puzzles.record import Case, Options, Oracle, stream
from puzzles.solving import Request
from puzzles.sudoku.grading import GRADES, grade
from puzzles.sudoku.grids import emptied, full_grid
from puzzles.sudoku.instance import Sudoku, as_line, checked_size

Group = tuple[int, ...]

LARGEST_SMALL = 9
"""Up to here the reference search shows uniqueness in microseconds."""
LARGEST_GENERATED = 25
QUICK_BRANCHES = 50
"""So many cost the reference search about as much as a question to the oracle does."""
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
        order = _removals(solution, random, oracle, symmetric)
        if sudoku := _emptiest(solution, order, GRADES.index(wanted)):
            return sudoku, solution
    cause = f"no {wanted} {size}x{size} sudoku in {ATTEMPTS} tries"
    raise InputError(cause, advice="lower " + option("difficulty"))


def dig(
    solution: Sudoku, random: Random, oracle: Oracle[Sudoku], symmetric: bool = False
) -> list[Sudoku]:
    """Empty the cells in random order, as long as one solution is left. Gives every stage."""
    order = _removals(solution, random, oracle, symmetric)
    return list(accumulate(order, emptied, initial=solution))


def _removals(
    solution: Sudoku, random: Random, oracle: Oracle[Sudoku], symmetric: bool
) -> list[Group]:
    """The cells that can be emptied, alone or in symmetric pairs, in the order that they go."""
    groups = list(_groups(len(solution.cells), symmetric))
    random.shuffle(groups)
    sudoku = _dug(solution, groups, oracle)
    return [group for group in groups if not sudoku.cells[group[0]]]


@cache
def _groups(area: int, symmetric: bool) -> tuple[Group, ...]:
    if symmetric:
        return tuple((cell, area - 1 - cell) for cell in range((area + 1) // 2))
    return tuple((cell,) for cell in range(area))


def _dug(sudoku: Sudoku, groups: Sequence[Group], oracle: Oracle[Sudoku]) -> Sudoku:
    if sudoku.size <= LARGEST_SMALL:
        from puzzles.sudoku.reference import dug

        return dug(sudoku, groups)
    for group in groups:
        if solutions(emptier := emptied(sudoku, group), oracle) == 1:
            sudoku = emptier
    return sudoku


def _emptiest(solution: Sudoku, order: list[Group], rank: int) -> Sudoku | None:
    """Put the last cells back while the puzzle is too hard. None if it is then too easy."""

    def stage(removed: int) -> Sudoku:
        return emptied(solution, chain.from_iterable(order[:removed]))

    @cache
    def rank_at(removed: int) -> int:
        return GRADES.index(grade(stage(removed)))

    removed = len(order)
    if rank_at(removed) > rank:
        removed = bisect_right(range(removed + 1), rank, key=rank_at) - 1
    return stage(removed) if rank_at(removed) == rank else None


def solutions(sudoku: Sudoku, oracle: Oracle[Sudoku]) -> int | None:
    """0, 1, or 2 for several. None if the oracle gave up."""
    if sudoku.size <= LARGEST_SMALL:
        from puzzles.sudoku.reference import explored

        tree = explored(sudoku, QUICK_BRANCHES)
        if tree.solutions > 1 or tree.branches < QUICK_BRANCHES:
            return min(tree.solutions, 2)
    budget = LARGE_BUDGET if sudoku.size > LARGEST_SMALL else None
    outcome = oracle(sudoku, Request(limit=2, budget=budget))
    return None if outcome.status == "gave-up" else outcome.count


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
