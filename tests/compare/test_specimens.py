"""Testing the tester: `validate` catches every faulty specimen, and accuses no correct solver.

Each specimen is hunted with one seed. CROSSCHECK_THOROUGH=1 hunts with five, and at greater length.
"""

import os
import runpy
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from compare.harness.process.pool import Pool
from compare.harness.registry import puzzle_named
from compare.harness.results.model import Settings
from compare.hunt.each_solver import hunt_each
from compare.hunt.findings import Plan
from compare.hunt.shrink import Shrinking

ROOT = Path(__file__).parents[2]
PUZZLES = ("crossword", "sudoku", "sliding")
THOROUGH = os.environ.get("CROSSCHECK_THOROUGH") == "1"
SEEDS = range(5 if THOROUGH else 1)
CASES_TO_CATCH = 400
CASES_TO_PASS = 60 if THOROUGH else 20


def specimens(group):
    for puzzle in PUZZLES:
        members = vars(runpy.run_path(str(ROOT / f"tests/specimens/{puzzle}.py"))[group])
        for name in members.get("_member_names_", members):
            if not name.startswith("_"):
                solver = f"tests/specimens/{puzzle}.py:{group}.{name}"
                yield pytest.param(puzzle, solver, id=f"{puzzle}-{name}")


@pytest.fixture(scope="module")
def hunt():
    with Pool() as pool:

        def run(puzzle, solver, seed, cases, **options):
            settings = Settings((solver,), seed, options=options, directory=ROOT)
            [validation] = hunt_each(
                puzzle_named(puzzle), settings, Plan(cases=cases, first=True), pool
            )
            return validation.gravest

        yield run


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize(("puzzle", "solver"), list(specimens("Bug")))
def test_a_faulty_solver_is_caught(hunt, monkeypatch, puzzle, solver, seed):
    # Shrinking has tests of its own, and would take most of the time here.
    monkeypatch.setattr(Shrinking, "smallest", lambda self, seconds: (self.failure, 0))
    finding = hunt(puzzle, solver, seed, CASES_TO_CATCH)
    assert finding.label in ("wrong", "crashed", "no answer", "unchecked givens"), finding.detail


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize(
    ("puzzle", "solver"),
    [*specimens("Right"), *((puzzle, f"examples/{puzzle}.py:solve") for puzzle in PUZZLES)],
)
def test_a_correct_solver_passes(hunt, puzzle, solver, seed):
    finding = hunt(puzzle, solver, seed, CASES_TO_PASS)
    assert finding.label == "pass", finding.detail


def test_the_python_program_passes(hunt):
    solver = f"cmd:{shlex.quote(sys.executable)} examples/course_program.py {{file}}"
    finding = hunt("sliding", solver, 0, CASES_TO_PASS, princeton=True)
    assert finding.label == "pass", finding.detail


@pytest.mark.skipif(shutil.which("cc") is None, reason="there is no C compiler")
def test_the_c_program_passes(hunt, tmp_path):
    program = tmp_path / "sudoku"
    subprocess.run(["cc", "-O2", "-o", program, ROOT / "examples/sudoku.c"], check=True)
    finding = hunt("sudoku", f"cmd:{shlex.quote(str(program))}", 0, CASES_TO_PASS)
    assert finding.label == "pass", finding.detail
