from types import SimpleNamespace

import numba
import pytest

from puzzles.solving import Request
from puzzles.sudoku.instance import Sudoku
from puzzles.sudoku.line_checker import is_solution
from solvers.sudoku.fast import bulk
from solvers.sudoku.fast.bulk import solve_lines
from solvers.sudoku.fast.solver import solve

PUZZLE = b"8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4.."
SOLUTION = b"812753649943682175675491283154237896369845721287169534521974368438526917796318452"
EMPTY = b"." * 81
CLASH = b"11" + b"0" * 79


@pytest.mark.parametrize("ending", [b"\n", b"\r\n"])
@pytest.mark.parametrize("is_closed", [True, False])
def test_answers_each_line(ending, is_closed):
    lines = ending.join([PUZZLE, CLASH, PUZZLE.replace(b".", b"0")]) + ending * is_closed
    assert solve_lines(lines, None) == SOLUTION + b"\nunsolvable\n" + SOLUTION + b"\n"
    assert solve_lines(lines, 10**30) == b"1\n0\n1\n"


def test_no_lines_get_no_answers():
    assert solve_lines(b"", None) == b""


@pytest.mark.parametrize("limit", [1, 9, 10, 100, 101, 1234])
def test_counts_stop_at_the_limit(limit):
    assert solve_lines(EMPTY, limit) == b"%d\n" % limit


def test_picks_the_solution_that_the_solver_does():
    assert solve_lines(EMPTY, None).decode() == solve(Sudoku(9, (0,) * 81), Request()).answer + "\n"


def test_answers_stay_in_order_across_calls_of_the_kernel(monkeypatch):
    calls, answer_some = [], bulk._answer_some
    monkeypatch.setattr(bulk, "_answer_some", lambda *given: calls.append(1) or answer_some(*given))
    lines = (EMPTY + b"\n" + CLASH + b"\n" + PUZZLE + b"\n") * 5
    assert solve_lines(lines, 300_000) == b"300000\n0\n1\n" * 5
    assert len(calls) > 1


def test_an_endless_count_is_left_to_the_ordinary_path():
    assert solve_lines(EMPTY, 10**30) is None


@pytest.mark.parametrize(
    "line",
    [
        b"",
        PUZZLE[:80],
        PUZZLE + b".",
        PUZZLE + b" # hard",
        PUZZLE + b"\r" + PUZZLE,
        b"\xef\xbb\xbf" + PUZZLE,
        b"1234341221434321",
        *(PUZZLE[:80] + bytes([byte]) for byte in b"/:-* \0\r\n\xb1"),
    ],
)
def test_any_other_line_is_refused(line):
    assert solve_lines(PUZZLE + b"\n" + line + b"\n", None) is None
    assert solve_lines(line + b"\n" + PUZZLE, 2) is None


@numba.njit
def accepts(puzzle, answer):
    return is_solution(puzzle, answer)


def changed(line, changes):
    return bytes(changes.get(cell, byte) for cell, byte in enumerate(line))


def test_checker_accepts_the_solution():
    assert accepts(PUZZLE, SOLUTION)
    assert accepts(PUZZLE.replace(b".", b"0"), SOLUTION)


def test_checker_rejects_every_change_of_one_byte():
    for cell in range(81):
        for byte in set(range(256)) - {SOLUTION[cell]}:
            assert not accepts(EMPTY, changed(SOLUTION, {cell: byte}))


def test_checker_rejects_a_changed_given():
    for cell in range(81):
        other = ord("2" if SOLUTION[cell] == ord("1") else "1")
        assert not accepts(changed(EMPTY, {cell: other}), SOLUTION)


def test_checker_holds_each_rule_alone():
    bad_columns = changed(SOLUTION, {0: SOLUTION[1], 1: SOLUTION[0]})
    bad_rows = changed(SOLUTION, {0: SOLUTION[9], 9: SOLUTION[0]})
    bad_boxes = bytes(b"123456789"[(row + column) % 9] for row in range(9) for column in range(9))
    for answer in (bad_columns, bad_rows, bad_boxes):
        assert not accepts(EMPTY, answer)


def test_a_wrong_solution_is_never_counted(monkeypatch):
    def find_next(search, work):
        search.count += 1
        return True

    monkeypatch.setattr(bulk, "begin", lambda *_: None)
    monkeypatch.setattr(bulk, "count_on", lambda *_: None)
    monkeypatch.setattr(bulk, "find_next", find_next)
    monkeypatch.setattr(bulk, "is_solution", accepts)
    for answer, count in ((SOLUTION, 1), (SOLUTION[::-1], bulk._REFUSED)):
        search = SimpleNamespace(count=0, work=0, solution=answer)
        assert bulk._count_checked.py_func(search, PUZZLE, 1) == count
