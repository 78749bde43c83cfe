"""One bug: hunt it, look for its line, apply the fix; and later, hunt the fixed program again."""

import ast
import hashlib
import subprocess
import tempfile
import time
from dataclasses import dataclass, replace
from pathlib import Path

from compare.harness.process.pool import Pool
from compare.harness.request import configure
from compare.harness.results.model import Exit
from compare.harness.specs import CannotStart
from compare.hunt.each_solver import CASE_SECONDS, Hunts
from compare.hunt.findings import Finding, Plan, Validation
from compare.hunt.locate import hints, locating
from compare.hunt.recording import solver_record
from scripts.locating.bugs import Bug

_OTHER_SEED = 1000
_OF_A_MUTANT = Plan(cases=300, first=True, locating=True)
_OF_A_REAL_SOLVER = Plan(budget=12, valid_only=True, locating=True)
_SECOND_HUNT = Plan(first=True, valid_only=True, locating=True)
"""With the default budget, for a real solver that the short hunt did not catch."""
_SHRINKING_SECONDS = 2.0


@dataclass
class Row:
    verdict: str
    is_caught: bool = False
    solver: str = ""
    """As it was hunted, within the bug's folder."""
    rank: int | None = None
    """Of the first faulty line among the suspects."""
    fix: str = "none"
    program: str = ""
    """Equal for whole fixes that give one program."""
    is_original: bool = False
    diff: str = ""
    words: str = ""
    hunting: float = 0.0
    locating: float = 0.0


def located(bug: Bug, pool: Pool, seconds: float, threads: int, timeout: float) -> Row:
    """`timeout` is the hunt's, for each case."""
    with tempfile.TemporaryDirectory() as scratch:
        folder, began = Path(scratch), time.monotonic()
        bug.copy_to(folder)
        plan = _OF_A_MUTANT if bug.original else _OF_A_REAL_SOLVER
        for solver in bug.solvers:
            hunts = _hunted(bug, folder, solver, plan, pool, timeout=timeout)
            if hunts[0].gravest.label == "unchecked givens":  # It stopped there; is there more?
                longer = replace(plan, first=False, cases=60)
                hunts = _hunted(bug, folder, solver, longer, pool, timeout=timeout)
            if hunts[0].exit_code == Exit.USAGE:
                continue
            if not (bug.original or any(map(locating.faults_of, hunts))):
                hunts = _hunted(bug, folder, solver, _SECOND_HUNT, pool, timeout=timeout)
            break
        if (hunt := next(filter(locating.faults_of, hunts), None)) is None:
            return Row(hunts[0].gravest.label, hunting=time.monotonic() - began)
        assert hunt.hunter
        runner, found = hunt.hunter.runner, time.monotonic()
        record = solver_record(hunt, runner.puzzle, runner.settings, bug.puzzle)
        locating.locate(hunt, record, "fix", seconds, threads)
        row = Row(hunt.gravest.label, True, hunt.solver)
        row.hunting, row.locating = found - began, time.monotonic() - found
        finding = max(record.findings, key=lambda it: (it.fix is not None, len(it.suspects)))
        places = [(Path(it.file).name, it.line) for it in finding.suspects]
        row.rank = next((at for at, it in enumerate(places, 1) if it in bug.lines), None)
        row.words = f"{finding.detail}\n{places}\n{hints.as_text(finding)}"
        if finding.fix:
            row.fix, row.diff = "whole" if finding.fix.whole else "partial", finding.fix.diff
            _apply(row.diff, folder)
        if row.fix == "whole":
            text = (folder / bug.name).read_text("utf-8") if bug.original else ""
            row.program = _fingerprint(text) if bug.original else bug.name
            row.is_original = row.program == _fingerprint(bug.original or "")
        return row


def hunted_again(bug: Bug, row: Row, pool: Pool, budget: float) -> str:
    with tempfile.TemporaryDirectory() as scratch:
        bug.copy_to(folder := Path(scratch))
        _apply(row.diff, folder)
        plan = Plan(budget, first=True, valid_only=not bug.original)
        hunt = _hunted(bug, folder, row.solver, plan, pool, seed=_OTHER_SEED)[0]
    is_refuted = hunt.exit_code == Exit.WRONG or any(it.label == "hangs" for it in hunt.findings)
    result = "REFUTED" if is_refuted else "held"
    return f"{result} for {budget:g} s: {hunt.gravest.label}, {len(hunt.trials)} cases"


def _hunted(
    bug: Bug,
    folder: Path,
    solver: str,
    plan: Plan,
    pool: Pool,
    timeout: float = CASE_SECONDS,
    seed: int = 0,
) -> list[Validation]:
    puzzle, settings = configure(bug.puzzle, {}, ("hunt",), [solver], timeout=timeout)
    settings = replace(settings, directory=folder, seed=seed)
    hunts = Hunts(puzzle, settings, plan, pool, False)
    hunts.shrinking = _SHRINKING_SECONDS
    try:
        return hunts.hunt(settings, None)
    except CannotStart as error:
        return [Validation(bug.puzzle, solver, [Finding("cannot start", error.cause)])]


def _apply(diff: str, folder: Path) -> None:
    """Both tools must take it."""
    for tool in ("patch -p1 --binary --dry-run --silent", "git apply --whitespace=nowarn"):
        subprocess.run(tool.split(), input=diff.encode(), cwd=folder, check=True)


def _fingerprint(python: str) -> str:
    """Whatever its layout, and wherever a `pass` stands."""
    tree = ast.parse(python)
    for node in ast.walk(tree):
        for name in ("body", "orelse"):
            if isinstance(block := getattr(node, name, None), list):
                block[:] = [it for it in block if not isinstance(it, ast.Pass)]
    return hashlib.sha256(ast.dump(tree).encode()).hexdigest()[:12]
