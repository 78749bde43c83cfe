"""The kinds of case that only a quick or a general solver meets are what they say."""

import json
from itertools import islice
from statistics import median

import pytest

from compare.harness.registry import puzzle_named
from puzzles.files import shipped
from puzzles.sliding.parity import is_solvable
from puzzles.solving import Request
from puzzles.sudoku.grading import peers
from puzzles.sudoku.instance import from_line
from puzzles.sudoku.reference import explored
from solvers.sliding import astar
from solvers.sudoku.fast.solver import solve

SUDOKU, SLIDING = map(puzzle_named, ("sudoku", "sliding"))


def cases(puzzle, name, number, **options):
    [kind] = [each for each in puzzle.hunt(options, 0, solve) if each.name == name]
    return list(islice(kind.cases, number))


def candidates(sudoku):
    cells = sudoku.cells
    seen = {at: {cells[peer] for peer in peers(9)[at]} for at in range(81) if not cells[at]}
    return {at: sorted(set(range(1, 10)) - values) for at, values in seen.items()}


def test_each_stored_sudoku_has_its_one_solution():
    for family in json.loads(shipped("sudoku", "hard.json").read_bytes()).values():
        for puzzle, solution in family.items():
            assert SUDOKU.check(from_line(puzzle), solution).fault is None
            assert solve(from_line(puzzle), Request(limit=2)).count == 1


@pytest.mark.parametrize("name", ["three candidates or more", "deep search"])
def test_the_first_cell_to_guess_needs_its_last_candidate_and_then_its_first(name):
    for number, sudoku in enumerate(cases(SUDOKU, name, 24)):
        cell, values = min(candidates(sudoku).items(), key=lambda pair: len(pair[1]))
        assert len(values) >= 3
        assert int(solve(sudoku, Request()).answer[cell]) == values[0 if number % 2 else -1]


def test_sparse_and_deep_sudokus_stay_so_in_disguise():
    assert {sudoku.cells.count(0) for sudoku in cases(SUDOKU, "17 givens", 30)} == {81 - 17}
    deep, hard = (
        median(explored(sudoku, 81).branches for sudoku in cases(SUDOKU, name, number))
        for name, number in (("deep search", 60), ("hard", 10))
    )
    assert deep > 2 * hard


@pytest.mark.parametrize("goal", [{}, {"goal": "first"}])
def test_boards_of_other_sizes_are_solvable_and_shallow(goal):
    for kind in SLIDING.hunt(goal, 0, None):
        for board in islice(kind.cases, 12) if kind.name.startswith("size") else ():
            assert f"{board.rows}x{board.columns}" == kind.needs
            assert (board.goal[0] == 0) == bool(goal)
            assert len(astar.solve(board, Request(), "manhattan", "ignored").answer) <= 13


def test_other_goals_put_the_blank_in_each_sort_of_place():
    boards = cases(SLIDING, "other goals", 30)
    assert [board.goal.index(0) for board in boards[:3]] == [4, 0, 1]
    assert all(map(is_solvable, boards))


def test_a_goal_or_size_that_the_user_gives_is_the_only_one():
    assert not any(kind.needs for kind in SLIDING.hunt({"goal": "last", "size": "3x3"}, 0, None))
    assert not any(kind.needs for kind in SUDOKU.hunt({"size": "9x9"}, 0, solve))
