"""What is easy, what clashes, and what a plain search refutes."""

from itertools import islice

import pytest

from compare.harness.registry import puzzle_named
from puzzles.solving import Request
from puzzles.source import Source
from puzzles.sudoku.plain import PLAIN_STEPS
from solvers.sudoku import naive
from solvers.sudoku.fast.solver import solve

SUDOKU = puzzle_named("sudoku")


def cases(size, start, stop):
    for kind in SUDOKU.hunt({"size": size}, 0, solve):
        if not kind.beyond:
            yield from ((kind.name, sudoku) for sudoku in islice(kind.cases, start, stop))


@pytest.mark.parametrize(("size", "start"), [("6x6", 0), ("6x6", 200), ("9x9", 20)])
def test_the_plain_search_agrees_with_the_solvers(size, start):
    for kind, sudoku in cases(size, start, start + 10):
        assert SUDOKU.givens_clash(sudoku) == kind.startswith(("clash", "full but")), kind
        if SUDOKU.givens_clash(sudoku) or kind == "hard":
            continue
        outcome = naive.solve(sudoku, Request())
        assert outcome.work <= PLAIN_STEPS, kind
        assert SUDOKU.is_easy(sudoku, outcome.work)
        assert not SUDOKU.is_easy(sudoku, outcome.work - 1)
        unsolvable = kind in ("no visible clash", "rivals for a value", "unsolvable by search")
        assert bool(SUDOKU.refutation(sudoku)) == (outcome.status == "unsolvable") == unsolvable


def test_a_search_that_is_cut_off_refutes_nothing():
    sudoku = SUDOKU.restore("." * 72 + "1" + "." * 7 + "1", None)
    assert not SUDOKU.is_easy(sudoku, PLAIN_STEPS)
    assert SUDOKU.refutation(sudoku) is None


@pytest.mark.parametrize(
    ("name", "text", "easy", "clash"),
    [
        ("sliding", "1 2 3\n4 5 6\n0 7 8", True, False),
        ("sliding", "8 6 7\n2 5 4\n3 0 1", False, False),
        ("sliding", "2 1\n3 0", True, False),
        ("sliding", "2 1 3\n4 5 6\n7 8 0", False, False),
        ("crossword", "..\n..\n\nAB\nCD\nAC\nBD", True, False),
        ("crossword", "..\n##\n" * 7 + "\nAB\nAC\nAD\nAE\nAF\nAG\nAH", False, False),
        ("crossword", "AB\n##\nAB\n\nCD", True, True),
        ("crossword", "..\n##\n" * 7 + "\nAB\nAC\nAD\nAE\nAF\nAG", False, False),
    ],
)
def test_what_is_easy_and_what_clashes(name, text, easy, clash):
    puzzle = puzzle_named(name)
    [case] = puzzle.read(Source.from_text(text), {})
    assert (puzzle.is_easy(case.instance, 1000), puzzle.givens_clash(case.instance)) == (
        easy,
        clash,
    )


def test_a_sparse_grid_is_never_so_easy_that_a_timeout_is_a_hang():
    assert not SUDOKU.is_easy(SUDOKU.restore("123" + "." * 78, None), PLAIN_STEPS)
    assert SUDOKU.is_easy(SUDOKU.restore("." * 81, None), PLAIN_STEPS)
