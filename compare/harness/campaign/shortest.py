"""Calling in the checker of shortest paths, unasked, to prove "shortest" or to show it false."""

import logging
from typing import Any
from weakref import WeakKeyDictionary

from compare.harness.campaign.refuting import LEAST_MEMORY, LEAST_SECONDS, Evidence
from compare.harness.campaign.runner import Runner
from compare.harness.judging.judge import JudgeError
from compare.harness.judging.saving import save_path
from compare.harness.process.job import Job
from compare.harness.results.model import InstanceResult, Run
from compare.harness.specs import Builtin
from puzzles.record import Case, Certificate, Puzzle
from puzzles.solving import Request, Solver
from puzzles.wording import plural

_CHECKER = Solver("the checker of shortest paths", "compare.harness.judging.paths", "")
_ANY_LENGTH = 2**31

_REMEMBERED = 256

_searches: WeakKeyDictionary[Runner, dict[tuple[str, int], Run]] = WeakKeyDictionary()
"""An instance is judged again with each further opinion, and one search must do for them all."""
_log = logging.getLogger(__name__)


def needs_search(puzzle: Puzzle[Any], instance: object) -> bool:
    """Whether the checker takes this instance, and no table has the length of its path."""
    known = puzzle.certificate(instance, True) if puzzle.checks_paths(instance) else None
    return known is not None and known.cost is None


def certify_shortest(runner: Runner, case: Case[Any], result: InstanceResult) -> Evidence | None:
    """None if there is nothing to prove, or the search did not end. A consensus is no proof."""
    claims = [run for run in result.runs if run.stands and (run.optimal or run.length_only)]
    if result.truth != "solved" or not claims:
        return None
    path = result.solution
    _save(runner, case, path)  # first, so that a check that runs out of time can be made later
    if result.evidence["cost"] in ("certificate", "witness"):
        return None
    found = _search(runner, case, _moves(runner, case, path) if path else _ANY_LENGTH)
    if not found.finished:
        return None
    if found.answer:
        _save(runner, case, path := found.answer)
    moves = _moves(runner, case, path or "")
    reason = f"an exhaustive search finds no path of fewer than {plural(moves, 'move')}"
    return Evidence(Certificate(True, reason, cost=moves, witness=path))


def _moves(runner: Runner, case: Case[Any], path: str) -> int:
    return int(runner.puzzle.check(case.instance, path).cost or 0)


def _search(runner: Runner, case: Case[Any], below: int) -> Run:
    puzzle, settings = runner.puzzle, runner.settings
    question = ("puzzle", puzzle.address), ("below", below)
    spec = Builtin(_CHECKER.name, puzzle.address, _CHECKER, question)
    limits = max(settings.timeout, LEAST_SECONDS), max(settings.memory, LEAST_MEMORY)
    job = Job(spec, puzzle.text(case.instance), None, Request(), *limits)
    made = _searches.setdefault(runner, {})
    if earlier := made.get((job.text, below)):
        return earlier
    if len(made) >= _REMEMBERED:
        made.clear()
    run = made[job.text, below] = runner.perform(case.instance, job).run
    if run.status == "error":
        raise JudgeError(f"{case.name}: {_CHECKER.name} failed: {run.message}")
    if not run.finished:
        _log.warning(f"{case.name}: {_CHECKER.name} was stopped: {run.message}")
    return run


def _save(runner: Runner, case: Case[Any], path: str | None) -> None:
    if path and (folder := runner.jobs.proofs):
        stem = folder.stem(case.name, "shortest", runner.puzzle.text(case.instance))
        save_path(stem, runner.puzzle, case.instance, path)
