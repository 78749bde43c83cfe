import os
import signal
import subprocess
import sys
from importlib import import_module
from itertools import product

import pytest
from ortools.sat.python import cp_model

from encoders import DEFAULT_ENGINE, cpsat, sat
from encoders.cnf import Formula
from puzzles.crossword.instance import Crossword
from puzzles.crossword.wordlist import WordList
from puzzles.errors import InputError
from puzzles.sliding.instance import Sliding
from puzzles.solving import Request
from puzzles.sudoku.instance import Sudoku

INSTANCES = {
    "crossword": Crossword(("..", ".."), WordList.of(["AB", "CD", "AC", "BD"])),
    "sudoku": Sudoku(4, (0,) * 16),
    "sliding": Sliding(2, 2, (0, 1, 3, 2), (1, 2, 3, 0)),
}


def solutions_by_sat(state, size):
    formula = Formula()
    own = list(formula.variables(size))
    state(formula, own)
    found = set()
    with sat.Search(formula, DEFAULT_ENGINE) as search:
        while (true := search.solve()) is not None:
            found.add(tuple(int(it in true) for it in own))
            formula.clause([-it if it in true else it for it in own])
    return found


def solutions_by_cpsat(state, size):
    booleans = cpsat.BooleanModel()
    state(booleans, [booleans.variable() for _ in range(size)])
    found = set()
    cpsat.Search(0).enumerate(booleans.model, lambda it: found.add(tuple(it)[:size]) or True)
    return found


@pytest.mark.parametrize("solutions", [solutions_by_sat, solutions_by_cpsat])
class TestConstraints:
    @pytest.mark.parametrize("size", [0, 1, 2, 12, 13, 17, 49])
    def test_exactly_one(self, solutions, size):
        found = solutions(lambda model, own: model.exactly_one(own), size)
        assert found == {tuple(int(at == one) for at in range(size)) for one in range(size)}

    @pytest.mark.parametrize("bound", range(-1, 7))
    def test_at_most(self, solutions, bound):
        found = solutions(lambda model, own: model.at_most(bound, [-own[0], *own[1:]]), 5)
        assert found == {it for it in product((0, 1), repeat=5) if 1 - it[0] + sum(it[1:]) <= bound}

    @pytest.mark.parametrize("size", range(5))
    def test_even(self, solutions, size):
        found = solutions(lambda model, own: model.even(own), size)
        assert found == {it for it in product((0, 1), repeat=size) if sum(it) % 2 == 0}


def test_an_invalid_model_is_not_unsolvable():
    model = cp_model.CpModel()
    model.new_int_var(1, 0, "empty")
    with pytest.raises(RuntimeError, match="MODEL_INVALID"):
        cpsat.answer(model, str, Request())


def test_a_spent_limit_is_not_unsolvable():
    search = cpsat.Search(0)
    search.parameters.max_time_in_seconds = 0
    booleans = cpsat.BooleanModel()
    booleans.exactly_one([booleans.variable() for _ in range(9)])
    with pytest.raises(RuntimeError, match="stopped early"):
        search.solve(booleans.model)


@pytest.mark.parametrize(("puzzle", "name"), list(product(INSTANCES, ["sat", "cpsat"])))
class TestEveryModel:
    def test_work_repeats_whatever_came_between(self, puzzle, name):
        solve = import_module(f"encoders.{puzzle}.{name}").solve
        first = solve(INSTANCES[puzzle], Request(seed=2**70))
        solve(INSTANCES[puzzle], Request(seed=-1, limit=5))
        assert solve(INSTANCES[puzzle], Request(seed=2**70)) == first
        assert first.work > 0

    def test_another_suffix_is_refused(self, puzzle, name):
        export = import_module(f"encoders.{puzzle}.{name}").export
        with pytest.raises(InputError, match=f"{name} writes .* not '.mps'"):
            export(INSTANCES[puzzle], Request(), ".mps")


@pytest.mark.parametrize(
    ("suffix", "absent"),
    [("", ["pysat", "ortools", "numpy"]), (".sat", ["ortools"]), (".cpsat", ["pysat"])],
)
def test_imports_stay_apart(suffix, absent):
    imports = ", ".join(f"encoders.{puzzle}{suffix}" for puzzle in INSTANCES)
    code = f"import sys, {imports}; print(*sys.modules)"
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True)
    assert not {*absent, "solvers"} & set(done.stdout.split())


def test_cpsat_leaves_sigint_to_the_program():
    caught = []
    previous = signal.signal(signal.SIGINT, lambda *_: caught.append(True))
    try:
        request = Request(limit=3, emit=lambda _: os.kill(os.getpid(), signal.SIGINT))
        outcome = import_module("encoders.sudoku.cpsat").solve(INSTANCES["sudoku"], request)
    finally:
        signal.signal(signal.SIGINT, previous)
    assert (outcome.count, len(caught)) == (3, 3)
