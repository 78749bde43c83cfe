"""What `check` runs again: baselines, and cases that `validate` saved."""

import logging
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from compare.harness.registry import lookup, puzzle_named
from compare.harness.results import resultfile
from compare.harness.results.model import Results, Settings, Stored
from compare.harness.specs import labels
from compare.hunt import saved
from puzzles.errors import InputError
from puzzles.record import Case, Puzzle


@dataclass(frozen=True)
class Suite:
    path: Path
    puzzle: Puzzle[Any]
    settings: Settings
    cases: list[Case[Any]]
    adapters: dict[str, Stored]
    """Used without probing, so that a solver which no longer fits its own is a regression."""
    baseline: Results | None = None

    def witnessed(self) -> list[Case[Any]]:
        """The cases with the baseline's solutions, which refute a solver that now denies them."""
        if self.baseline is None:
            return self.cases
        solutions = (each.solution for each in self.baseline.instances)
        return [
            replace(case, witness=solution) if solution and self._solves(case, solution) else case
            for case, solution in zip(self.cases, solutions, strict=True)
        ]

    def _solves(self, case: Case[Any], solution: str) -> bool:
        """A file can be edited, so it is trusted no more than a solver."""
        parts = solution.splitlines() if self.puzzle.question == "all" else [solution]
        return all(self.puzzle.check(case.instance, part).fault is None for part in parts)


def suites_at(path: Path, solvers: list[str], encoding: str | None) -> list[Suite]:
    """`solvers` take the place of those that saved cases name."""
    if path.is_dir():
        files = sorted(path.glob("*.txt"))
        if not files:
            cause = "there are no saved cases (*.txt) in this folder; a baseline is named as a file"
            raise InputError(cause, str(path))
        for other in sorted(path.glob("*.json")):
            if other.with_suffix(".txt") not in files:
                logging.getLogger(__name__).warning(f"{other} is no saved case, and is not checked")
        return [_saved_case(file, solvers, encoding) for file in files]
    if path.suffix == ".txt":
        return [_saved_case(path, solvers, encoding)]
    if solvers:
        raise InputError("-s is for saved cases; a baseline names its own solvers", str(path))
    return [_baseline(path, encoding)]


def _baseline(path: Path, encoding: str | None) -> Suite:
    results = resultfile.load(path, encoding)
    settings = results.settings
    if not results.instances or not settings.solvers:
        raise InputError("the baseline is empty: it has no instances or no solvers", str(path))
    if not results.complete:
        held = f"{len(results.instances):,} of {results.planned or 0:,} instances"
        raise InputError(f"the baseline is incomplete ({held}); record it again", str(path))
    expected = set(labels(settings.solvers))
    for each in results.instances:
        if missing := expected - {run.solver for run in each.runs}:
            raise InputError(f"{each.name} has no run of {min(missing)}", str(path))
    try:
        cases = resultfile.cases_of(results)
    except InputError as error:
        raise error.within(str(path)) from None
    puzzle = puzzle_named(results.puzzle)
    return Suite(path, puzzle, _anchored(settings, path), cases, results.stored, results)


def _saved_case(path: Path, solvers: list[str], encoding: str | None) -> Suite:
    puzzle = saved.puzzle_of(path)
    if puzzle is None:
        raise InputError("a saved case is named PUZZLE-ANYTHING.txt, as sudoku-1.txt is", str(path))
    case = saved.load(puzzle, path, encoding)
    settings = _anchored(case.record.settings if case.record else Settings(), path)
    if solvers:
        settings = replace(settings, directory=Path.cwd())
    elif case.record is None:
        raise InputError("no .json beside it names its solver; give one with -s", str(path))
    subjects = tuple(dict.fromkeys(solvers or case.solvers))
    everyone = tuple(dict.fromkeys([*subjects, *_references(puzzle, settings)]))
    settings = replace(settings, solvers=everyone, required=subjects)
    adapters = case.record.stored if case.record and not solvers else {}
    return Suite(path, puzzle, settings, case.cases, adapters)


def _references(puzzle: Puzzle[Any], recorded: Settings) -> list[str]:
    """A user's file is not asked which it has, since nothing may run before it is listed."""
    entry = lookup(puzzle.name)
    if puzzle.under_test:
        return [name for name in recorded.solvers if name in entry.declared]
    return entry.playing("reference", "model")


def _anchored(settings: Settings, path: Path) -> Settings:
    """A file that was moved away from where it was recorded finds its solvers beside itself."""
    moved = not settings.directory.is_dir()
    return replace(settings, directory=path.resolve().parent) if moved else settings
