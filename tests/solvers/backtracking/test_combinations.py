"""Every combination of techniques, against a brute force that shares nothing with them."""

import random
from itertools import permutations, product

import pytest

from puzzles.crossword.instance import Crossword
from puzzles.crossword.wordlist import WordList
from puzzles.solving import Request
from puzzles.sudoku.instance import Sudoku, as_line, units
from solvers.backtracking import INFERENCE, JUMP, ORDER, VALUES
from solvers.crossword import backtrack as crossword_backtrack
from solvers.crossword import minconflicts as crossword_minconflicts
from solvers.sudoku import backtrack as sudoku_backtrack
from solvers.sudoku import minconflicts as sudoku_minconflicts
from solvers.sudoku import naive

COMBINATIONS = list(product(ORDER.choices, VALUES.choices, INFERENCE.choices, JUMP.choices))
PLENTY = 10**6


def all_fills(crossword):
    partial = [({}, [])]
    for slot in crossword.slots:
        words = [slot.pattern] if slot.given else crossword.words.of_length(len(slot.cells))
        partial = [
            (grid | dict(zip(slot.cells, word, strict=True)), [*used, word])
            for grid, used in partial
            for word in words
            if word not in used
            and all(
                given in (".", letter) and grid.get(cell, letter) == letter
                for cell, given, letter in zip(slot.cells, slot.pattern, word, strict=True)
            )
        ]
    return sorted(crossword.answer(used) for _, used in partial)


def random_crossword(chance):
    rows = tuple("".join(chance.choices(".#AB", (22, 11, 1, 1), k=4)) for _ in range(4))
    words = {"".join(chance.choices("ABC", k=n)) for n in (2, 3, 4) for _ in range(2 * n + 1)}
    return Crossword(rows, WordList.of(words))


def all_small_grids():
    grids = [()]
    for _ in range(4):
        grids = [
            grid
            for start in grids
            for row in permutations((1, 2, 3, 4))
            if all(
                len(values := [grid[cell] for cell in unit if cell < len(grid)]) == len(set(values))
                for grid in [start + row]
                for unit in units(4)
            )
            for grid in [start + row]
        ]
    return grids


@pytest.fixture(scope="module")
def crosswords():
    chance = random.Random(1)
    cases = [(case, all_fills(case)) for case in (random_crossword(chance) for _ in range(250))]
    return [(case, fills) for case, fills in cases if len(fills) <= 40]


@pytest.fixture(scope="module")
def sudokus():
    chance, grids, cases = random.Random(2), all_small_grids(), []
    assert len(grids) == 288
    for _ in range(120):
        cells = [0] * 16
        for cell in chance.sample(range(16), chance.randint(2, 5)):
            cells[cell] = chance.randint(1, 4)
        fitting = [g for g in grids if all(c in (0, v) for c, v in zip(cells, g, strict=True))]
        cases.append((Sudoku(4, tuple(cells)), sorted(as_line(4, grid) for grid in fitting)))
    return cases


def assert_finds_exactly(solve, instance, expected, *settings, seed=0):
    found = []
    outcome = solve(instance, Request(seed, PLENTY, emit=found.append), *settings)
    assert sorted(found) == expected, (instance, settings)
    assert outcome.count == len(expected)
    assert outcome.status == ("solved" if expected else "unsolvable")


def test_the_cases_have_none_one_and_many_solutions(crosswords, sudokus):
    for cases in (crosswords, sudokus):
        assert {min(len(solutions), 2) for _, solutions in cases} == {0, 1, 2}


@pytest.mark.parametrize("share", [1, pytest.param(4, marks=pytest.mark.thorough)])
@pytest.mark.parametrize("order", ORDER.choices)
def test_every_combination_finds_every_solution_once(crosswords, sudokus, order, share):
    chance = random.Random(order)
    for settings in (settings for settings in COMBINATIONS if settings[0] == order):
        for module, cases, count in (
            (crossword_backtrack, crosswords, 10 * share),
            (sudoku_backtrack, sudokus, 2 * share),
        ):
            for instance, expected in chance.sample(cases, count):
                seed = chance.randrange(2)
                assert_finds_exactly(module.solve, instance, expected, *settings, seed=seed)


def test_naive_finds_every_solution_once_in_rising_order(sudokus):
    for sudoku, expected in sudokus:
        assert_finds_exactly(naive.solve, sudoku, expected)
        assert naive.solve(sudoku, Request()).answer == min(expected, default=None)


def test_the_rule_as_written_loses_fills_but_invents_none(crosswords):
    lost = 0
    for crossword, fills in crosswords:
        outcome = crossword_backtrack.solve(crossword, Request(), jump="crossing")
        assert outcome.answer is None or outcome.answer in fills
        lost += bool(fills) and outcome.status == "unsolvable"
    assert lost


def test_minconflicts_solves_or_gives_up(crosswords, sudokus):
    for module, cases in ((crossword_minconflicts, crosswords), (sudoku_minconflicts, sudokus)):
        solved = 0
        for instance, solutions in cases[:80]:
            outcome = module.solve(instance, Request(), steps=150)
            assert outcome.status == "gave-up" or outcome.answer in solutions
            solved += outcome.status == "solved"
        assert solved >= 0.8 * sum(bool(solutions) for _, solutions in cases[:80])


@pytest.mark.parametrize("solve", [sudoku_backtrack.solve, naive.solve])
def test_a_spent_budget_or_a_limit_claims_no_more_than_was_seen(solve):
    blank = Sudoku(4, (0,) * 16)
    assert solve(blank, Request(budget=5)).status == "gave-up"
    cut_short = solve(blank, Request(limit=PLENTY, budget=100))
    assert (cut_short.status, cut_short.count, cut_short.work) == ("solved", None, 100)
    assert solve(blank, Request(limit=7)).count == 7
    assert solve(blank, Request(limit=PLENTY)).count == 288
    assert solve(blank, Request()).count is None
