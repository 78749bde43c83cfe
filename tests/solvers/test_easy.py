from random import Random

import pytest

from compare.harness.process.pool import Pool
from puzzles.sliding import scrambles
from puzzles.sliding.boards import solved_board
from puzzles.solving import Request
from puzzles.sudoku.instance import from_line
from solvers.sliding.fast import easy as easy_sliding
from solvers.sliding.fast import solver as fast_sliding
from solvers.sudoku.fast import easy as easy_sudoku
from solvers.sudoku.fast import solver as fast_sudoku
from tests.support import ONE_SOLUTION, SOLVED


def claims(outcome):
    return outcome.status, outcome.answer, outcome.count, outcome.optimal, outcome.message


@pytest.mark.parametrize(
    "options",
    [
        {"size": "3x3"},
        {"size": "3x3", "goal": "spiral"},
        {"size": "3x3", "goal": "first"},
        {"size": "4x2", "pocket": True},
        {"size": "1x4"},
    ],
    ids=str,
)
def test_an_easy_board_gets_the_compiled_search_s_own_path(options):
    random, solved = Random(0), solved_board(options)
    for length in range(23):
        board = scrambles.walk(solved, length, random)
        for each in (board, scrambles.spoiled(board, random)):
            expected = fast_sliding.solve(each, Request())
            assert claims(easy_sliding.solve(each, Request())) == claims(expected)


@pytest.mark.parametrize("limit", [None, 1, 5])
def test_an_easy_sudoku_gets_the_compiled_search_s_own_answer(limit):
    sudoku, request = from_line(ONE_SOLUTION), Request(limit=limit)
    assert claims(easy_sudoku.solve(sudoku, request)) == claims(fast_sudoku.solve(sudoku, request))


def test_what_is_hard_or_has_several_answers_is_left_to_the_compiled_search():
    deep = scrambles.shuffled(solved_board({"size": "4x4"}), Random(0))
    assert easy_sliding.solve(deep, Request()) is None
    assert easy_sudoku.solve(from_line("." * 81), Request()) is None


def test_solve_starts_no_process_for_them(cli, monkeypatch):
    monkeypatch.delattr(Pool, "run")
    monkeypatch.delattr(Pool, "warm")
    assert cli("solve sudoku", ONE_SOLUTION).out == f"{SOLVED}\n"
    assert cli("solve 8-puzzle", "1 2 3 4 5 6 0 7 8").out == "RR\n"
