import shutil
import subprocess
import sys
from functools import partial
from xml.etree import ElementTree

import pytest

import compare
from compare.harness.registry import puzzle_named
from compare.hunt import saved
from compare.hunt.shrink import Shrinking
from puzzles.source import Source
from tests.support import ROOT

ADAPTER = """
import sys, time
sys.path.insert(0, {root!r})
from puzzles.solving import Request
from puzzles.source import Source
from compare.harness.registry import puzzle_named
from solvers.sliding import astar
PUZZLE = puzzle_named("sliding")
def solve(text, goal="last"):
    [case] = PUZZLE.read(Source.from_text(text.split("\\n\\n")[0]), {{"goal": goal}})
    return astar.solve(case.instance, Request(), heuristic="manhattan", blank="ignored").answer
def first(text):
    return solve(text, "first")
def mirrored(text):
    return (moves := solve(text)) and moves.translate(str.maketrans("UDLR", "DURL"))
def detour(text):
    return (moves := solve(text)) and moves.strip("-") + "UD"
def loops_if_unsolvable(text):
    return solve(text) or time.sleep(600)
"""


@pytest.fixture(autouse=True)
def mine(write):
    return write("mine.py", ADAPTER.format(root=str(ROOT)))


def test_the_thesis_s_jump_rule_is_caught_shrunk_saved_and_replayed(cli, tmp_path):
    done = cli("validate crossword backtrack:jump=crossing --first --out cases")
    assert done.code == 1
    assert "A right answer" in done.out
    assert "cpsat: solved" in done.out
    [path] = (tmp_path / "cases").glob("*.txt")
    [case] = puzzle_named("crossword").read(Source.from_path(path), {})
    assert len("".join(case.instance.rows)) <= 25
    assert len(case.instance.words) <= 12
    [replay] = [line for line in done.out.splitlines() if line.startswith("  compare run")]
    assert cli(replay.removeprefix("  compare ")).code == 1
    assert cli("check cases").code == 1
    again = cli("validate crossword backtrack:jump=crossing --first --out cases --json -")
    [solver] = again.json["solvers"]
    assert (solver["cases"], solver["findings"][0]["kind"]) == (1, "saved cases")


@pytest.mark.parametrize(
    ("puzzle", "solver"), [("sliding", "astar:blank=counted"), ("command", "scan")]
)
def test_the_other_published_faults_are_caught(puzzle, solver):
    assert compare.validate(puzzle, solver, n=300, first=True).gravest.label == "wrong"


@pytest.mark.parametrize("puzzle", ["crossword", "sudoku", "sliding", "command"])
def test_backtrack_passes_and_the_pass_says_what_was_covered(cli, tmp_path, puzzle):
    done = cli(f"validate {puzzle} backtrack -n 14 --timeout 60 --junit out.xml")
    assert done.code == 0
    assert "kind of case" in done.out
    assert "CP-SAT cross-checked" in done.out
    assert len(ElementTree.parse(tmp_path / "out.xml").findall(".//testcase")) == 14
    assert not (tmp_path / "crosscheck-cases").exists()


def result(done):
    [solver] = done.json["solvers"]
    return done.code, solver["result"], solver["detail"]


@pytest.mark.parametrize(
    ("function", "option"), [("first", "--goal first"), ("mirrored", "--moves tile")]
)
def test_another_convention_is_advice_not_an_accusation(cli, function, option):
    line = f"validate sliding mine.py:{function} --size 2x3 -n 12 --solvable-only --timeout 60"
    code, label, detail = result(cli(f"{line} --json -"))
    assert (code, label) == (3, "other convention")
    assert option in detail
    assert cli(f"{line} {option}").code == 0


def test_any_length_accepts_detours(monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    hunt = partial(compare.validate, "sliding", "mine.py:detour", size="2x3", n=12, timeout=60)
    assert hunt().gravest.label == "wrong"
    assert hunt(any_length=True).passed


@pytest.mark.thorough
def test_an_endless_loop_on_every_unsolvable_board_hangs_and_its_kind_is_dropped(cli):
    line = "validate sliding mine.py:loops_if_unsolvable --size 2x3 -n 40 --json -"
    done = cli(f"{line} --timeout 0.7 --junit out.xml")
    [solver] = done.json["solvers"]
    assert result(done)[:2] == (3, "hangs")
    assert "unsolvable" in solver["dropped"]
    assert solver["passed"] > 20
    assert ElementTree.parse("out.xml").getroot().get("errors") == str(
        solver["cases"] - solver["passed"]
    )
    assert cli(f"{line} --solvable-only").code == 0


def test_too_few_cases_are_no_pass():
    for extent in ({"n": 3}, {"budget": 0.001}):
        validation = compare.validate("sudoku", "naive", **extent)
        assert (validation.exit_code, validation.gravest.label) == (3, "too few cases")


@pytest.mark.thorough
def test_the_assertion_works_in_a_project_with_its_own_solvers_module(write, tmp_path):
    shutil.copy(ROOT / "examples/sudoku.py", tmp_path / "solvers.py")
    write(
        "test_mine.py",
        """
        from compare import assert_correct
        import solvers
        def lazy(text):
            return None
        def test_right():
            assert_correct("sudoku", solvers.solve, n=12)
        def test_wrong():
            assert_correct("sudoku", lazy, n=12, hints="none")
        """,
    )
    command = [sys.executable, "-m", "pytest", "-q", "-p", "no:cacheprovider", "test_mine.py"]
    out = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=False).stdout
    assert "1 failed, 1 passed" in out
    assert "lazy is wrong" in " ".join(out.replace("\nE", "").split())
    [record] = (tmp_path / "crosscheck-cases").glob("*.json")
    assert '"solvers": ["test_mine.py:lazy"' in record.read_text()


def test_a_finding_outlasts_a_folder_that_cannot_be_written(cli, monkeypatch):
    def refuse(*arguments):
        raise PermissionError(13, "Permission denied")

    monkeypatch.setattr(saved, "save", refuse)
    done = cli("validate sliding mine.py:detour --size 2x2")
    assert done.code == 1
    assert "could not be saved" in done.out


def test_ctrl_c_while_shrinking_keeps_the_failure(cli, tmp_path, monkeypatch):
    def interrupt(self, seconds):
        raise KeyboardInterrupt

    monkeypatch.setattr(Shrinking, "smallest", interrupt)
    assert cli("validate sliding mine.py:detour --size 2x2 --first --out cases").code == 130
    assert len(list(tmp_path.glob("cases/sliding-*.txt"))) == 1
