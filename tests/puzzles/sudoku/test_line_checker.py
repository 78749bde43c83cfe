"""The compiled checker's Python, against the ordinary checker."""

from itertools import combinations
from random import Random

import pytest

from puzzles.sudoku import line_checker
from puzzles.sudoku.instance import from_line
from puzzles.sudoku.record import PUZZLE

SOLUTION = b"134582679269374518578961234357816942692437851841295367715628493423759186986143725"
EMPTY = b"." * 81


@pytest.fixture(autouse=True)
def _interpreted(monkeypatch):
    for name, value in list(vars(line_checker).items()):
        monkeypatch.setattr(line_checker, name, getattr(value, "py_func", value))


def changed(line, changes):
    return bytes(changes.get(cell, byte) for cell, byte in enumerate(line))


def test_every_cell_of_a_puzzle_is_a_digit_or_a_dot():
    for cell in (0, 80):
        allowed = bytes(
            it for it in range(256) if line_checker.is_puzzle(changed(EMPTY, {cell: it}))
        )
        assert allowed == b".0123456789"


def test_it_agrees_with_the_ordinary_checker():
    rng, cases = Random(0), [(SOLUTION, SOLUTION), (b"0" * 81, SOLUTION)]
    for cell in range(81):
        cases.append((changed(EMPTY, {cell: rng.choice(b"123456789")}), SOLUTION))
        cases.append((EMPTY, changed(SOLUTION, {cell: SOLUTION[cell] + rng.choice([16, -16])})))
        for other in (cell - cell % 3 + (cell + 1) % 3, cell - cell % 27 + (cell + 9) % 27):
            cases.append((EMPTY, changed(SOLUTION, {cell: SOLUTION[other], other: SOLUTION[cell]})))
    for one, other in combinations(range(9), 2):
        swap = {
            9 * a + at: SOLUTION[9 * b + at]
            for a, b in ((one, other), (other, one))
            for at in range(9)
        }
        cases.append((EMPTY, changed(SOLUTION, swap)))
    cases.append((changed(EMPTY, {1: ord("1")}), SOLUTION))
    for puzzle, answer in cases:
        fault = PUZZLE.check(from_line(puzzle.decode()), answer.decode()).fault
        assert line_checker.is_solution(puzzle, answer) == (fault is None)
