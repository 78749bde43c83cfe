"""Testing the tester: `validate` catches every faulty specimen, and accuses no correct solver.

Most specimens are hunted with one seed. CROSSCHECK_THOROUGH=1 hunts all with five, and at greater
length.
"""

import os
import re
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
EVERYDAY_SLIDING = ("counts_the_blank", "parity_adds_row", "crash_when_solved", "printed_boards")
"""A sliding hunt takes seconds, since it checks the heuristic on every board."""

DENIES = "it says unsolvable, but"
UNCHECKED = "unchecked givens"
FINDINGS = {
    "crossword": {
        "repeats_words": ("wrong", "just enough words", "appears twice"),
        "repeats_given_word": ("wrong", "a given word that fits again", "appears twice"),
        "repeats_across_and_down": (
            "wrong",
            "just enough words",
            "appears twice: across .* and down",
        ),
        "ignores_givens": ("wrong", "given letters", "is given as"),
        "givens_must_be_listed": ("wrong", "slots given whole", DENIES),
        "assumes_square": ("wrong", "not square", "not in the word list"),
        "ignores_two_letters": ("wrong", "just enough words", "^AA .* not in the word list"),
        "one_letter_slots": ("wrong", "not square", DENIES),
        "drops_slot_at_edge": ("wrong", "just enough words", "down from .* not in the word list"),
        "leaves_lone_cell": ("wrong", "a cell in no slot", "must hold a capital letter"),
        "never_backtracks": ("wrong", "just enough words", DENIES),
        "word_stays_used": ("wrong", "just enough words", DENIES),
        "erases_crossings": ("wrong", "deep backtracking", "not in the word list"),
        "first_region_only": ("wrong", "a cell in no slot", "not in the word list"),
    },
    "sudoku": {
        "givens_unchecked": (UNCHECKED, "clash in a row", "don't clash"),
        "given_boxes_unchecked": (UNCHECKED, "clash in a box", "don't clash"),
        "given_columns_unchecked": (UNCHECKED, "clash in a column", "don't clash"),
        "checks_sums": (UNCHECKED, "full but invalid", "don't clash"),
        "zero_to_eight": ("wrong", "one cell short", "is left empty"),
        "forgets_boxes": ("wrong", "a few cells short", "^box . has . twice"),
        "box_lacks_a_column": ("wrong", "a few cells short", "^box . has . twice"),
        "box_lacks_a_row": ("wrong", "three candidates or more|a few cells short", "^box . has"),
        "box_transposed": ("wrong", "a few cells short", DENIES),
        "overwrites_givens": ("wrong", "no visible clash", "the given . at .* became"),
        "singles_only": ("wrong", "several solutions", DENIES),
        "two_candidates": ("wrong", "three candidates or more", DENIES),
        "no_undo": ("wrong", "needs a guess", DENIES),
        "skips_last_cell": ("wrong", "one cell short", "row 9, column 9 is left empty"),
        "crash_when_full": ("crashed", "already full", "ValueError: min"),
        "ignores_failure": ("wrong", "no visible clash", "is left empty"),
        "wants_one_solution": ("wrong", "several solutions", DENIES),
        "needs_17_givens": ("wrong", "nearly empty", DENIES),
        "node_cap": ("wrong", "17 givens", DENIES),
    },
    "sliding": {
        "counts_the_blank": ("wrong", "trap for an overestimate", "but a checked one has"),
        "conflicts_per_pair": ("wrong", "trap for an overestimate", "but a checked one has"),
        "forgets_moves_made": ("wrong", "trap for an overestimate", "but a checked one has"),
        "closed_when_queued": ("wrong", "trap for an overestimate", "but a checked one has"),
        "parity_counts_blank": ("wrong", "near the goal", DENIES),
        "parity_adds_row": ("wrong", "near the goal", DENIES),
        "wraps_rows": ("wrong", "trap for an overestimate", r"\([LR]\) takes the blank off"),
        "depth_cap": ("wrong", "deepest", DENIES),
        "node_cap": ("wrong", "deepest", DENIES),
        "crash_when_solved": ("crashed", "already solved", "IndexError"),
        "goal_test_on_children": ("wrong", "already solved", "2 moves, but a checked one has 0"),
        "path_backwards": ("wrong", "trap for an overestimate", "takes the blank off the board"),
        "drops_last_move": ("wrong", "near the goal", "do not end at the goal"),
        "empty_path_if_unsolvable": ("wrong", "unsolvable", "do not end at the goal"),
    },
}
"""Each bug's finding, the kind of case that shows it first with seed 0, and what is said of it."""


def specimens(group):
    for puzzle in PUZZLES:
        members = vars(runpy.run_path(str(ROOT / f"tests/specimens/{puzzle}.py"))[group])
        for name in members.get("_member_names_", members):
            if not name.startswith("_"):
                solver = f"tests/specimens/{puzzle}.py:{group}.{name}"
                is_dear = puzzle == "sliding" and name not in EVERYDAY_SLIDING
                marks = [pytest.mark.thorough] if is_dear else []
                yield pytest.param(puzzle, solver, id=f"{puzzle}-{name}", marks=marks)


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
    label, kind, words = FINDINGS[puzzle][solver.rpartition(".")[2]]
    # On a grid that is taller than it is wide, this bug runs off the end of a row.
    labels = (label, "crashed") if seed and solver.endswith("assumes_square") else (label,)
    assert finding.label in labels, finding.detail
    if seed == 0:
        assert re.fullmatch(kind, finding.kind), finding.kind
        assert re.search(words, finding.detail), finding.detail


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize(
    ("puzzle", "solver"),
    [*specimens("Right"), *((puzzle, f"examples/{puzzle}.py:solve") for puzzle in PUZZLES)],
)
def test_a_correct_solver_passes(hunt, puzzle, solver, seed):
    finding = hunt(puzzle, solver, seed, CASES_TO_PASS)
    assert finding.label == "pass", finding.detail


@pytest.mark.thorough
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
