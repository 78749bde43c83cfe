import doctest
import runpy
import threading

import pytest

import compare
from tests.support import CLASH, ONE_SOLUTION, RIGHT, SOLVED, TWO_SOLUTIONS


def test_every_public_name_loads_and_the_example_holds():
    assert all(callable(getattr(compare, name)) for name in compare.__all__)
    assert doctest.testmod(compare) == (0, 2)


def test_solve():
    assert compare.solve("sudoku", ONE_SOLUTION, "naive").answer == SOLVED
    assert compare.solve("sudoku", TWO_SOLUTIONS, "naive", count_solutions=9).count == 2
    assert "row 1" in compare.solve("sudoku", CLASH, "naive").message.lower()
    assert compare.solve("sliding", "2 8 3 1 6 4 7 0 5", "astar", goal="spiral").cost == 5


def test_run_on_generated_instances_and_on_files(write):
    texts = compare.generate("sudoku", "4x4", n=2, seed=7)
    seen = []
    results = compare.run("sudoku", solvers="naive", size="4x4", n=2, seed=7, on_run=seen.append)
    assert [each.text for each in results.instances] == texts
    assert (results.verdict, len(seen)) == ("agree", 2)
    results = compare.run("sudoku", [write("a.txt", CLASH), ONE_SOLUTION], ["naive"])
    assert [each.truth for each in results.instances] == ["unsolvable", "solved"]


def test_an_edited_solver_is_loaded_afresh(write):
    solver = f"{write('mine.py', RIGHT)}:solve"
    assert compare.solve("sudoku", ONE_SOLUTION, solver).wrong is None
    write("mine.py", "def solve(text): return '1' * 16")
    assert compare.solve("sudoku", ONE_SOLUTION, solver).wrong
    found = compare.validate("sudoku", solver, n=5)
    assert found.gravest.label == "wrong"
    assert found.passed is False


def test_a_solver_may_be_a_function(write):
    solve = runpy.run_path(write("mine.py", RIGHT))["solve"]
    assert compare.solve("sudoku", ONE_SOLUTION, solve).answer == SOLVED
    assert compare.run("sudoku", CLASH, solve).verdict == "disagree"
    with pytest.raises(TypeError, match="top-level function"):
        compare.validate("sudoku", lambda text: None)
    with pytest.raises(TypeError, match="not list"):
        compare.solve("sudoku", [[0] * 4] * 4)


def test_a_script_that_tests_itself_without_a_guard_does_not_start_itself_again(write):
    path = write("mine.py", f"import compare\n{RIGHT}compare.solve('sudoku', {CLASH!r}, solve)")
    assert compare.solve("sudoku", ONE_SOLUTION, f"{path}:solve").answer == SOLVED
    path = write("mine.py", f"import compare\n{RIGHT}r = compare.run('sudoku', {CLASH!r}, solve)")
    assert "__main__" in compare.solve("sudoku", CLASH, f"{path}:solve").message


@pytest.mark.parametrize(
    "call",
    [
        lambda: compare.solve("sudoku", f"{CLASH}\n{CLASH}"),
        lambda: compare.solve("sudoku", CLASH, goal="first"),
        lambda: compare.generate("sudoku", n=0),
        lambda: compare.run("sudoku", timeout=-1),
        lambda: compare.run("sudoku", []),
    ],
)
def test_bad_input(call):
    with pytest.raises(compare.InputError):
        call()


def test_cancel(survivors):
    cancel = threading.Event()
    threading.Timer(0.2, cancel.set).start()
    with pytest.raises(compare.Cancelled):
        compare.solve("sudoku", CLASH, "cmd:sleep 600", cancel=cancel)
    assert survivors() == []
