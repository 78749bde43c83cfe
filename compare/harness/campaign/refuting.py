"""Calling in the puzzle's refuter, unasked, to prove a "no" or to show it false."""

import logging
from collections.abc import Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from compare.harness.campaign.runner import Runner
from compare.harness.judging.examiner import Examiner
from compare.harness.process.builtin import UNCHECKED
from compare.harness.results.attempt import Attempt
from compare.harness.results.model import InstanceResult, Run
from compare.harness.specs import Builtin
from puzzles.record import Case, Certificate

LEAST_SECONDS = 30.0
LEAST_MEMORY = 4096
"""Its search and the check each get this much, however tight the solvers' own limits are."""
_REASONS = {
    "search": "a search tree that leaves room for no solution has passed the checker",
    "model": "a DRAT proof that its clauses allow no solution has passed the checker",
}

_log = logging.getLogger(__name__)


class Evidence(NamedTuple):
    """What is known apart from the runs. The refuter's bare word is no part of it."""

    certificate: Certificate | None = None
    solutions: Sequence[str] = ()
    """Not yet checked."""


class Refuter:
    def __init__(self, runner: Runner, case: Case[Any], result: InstanceResult) -> None:
        self._runner, self._case, self._result = runner, case, result
        assert runner.entry.refuter
        self._name = runner.entry.refuter
        self._seconds = max(runner.settings.timeout, LEAST_SECONDS)
        self._own_runs = [run for run in result.runs if self._is_own(run.solver)]
        self._family = runner.entry.declared[self._name].family

    def examine(self) -> Evidence | None:
        """None if there is nothing to prove, or no hope of proving it."""
        denials = self._denials()
        if not denials or any(map(self._is_hopeless, self._own_runs)):
            return None
        attempt = self._search(self._runner.settings.count_solutions, certify=True)
        run, reason = attempt.run, _REASONS[self._family]
        self._share(run)
        if run.proved and not run.count:
            return Evidence(Certificate(False, reason))
        if run.proved and self._has_shown_its_solutions(attempt):
            return Evidence(Certificate(True, reason, count=run.count), [run.answer or ""])
        if run.status == "solved" and not run.message:
            # It has more solutions than were claimed. One too many of them is enough to show it.
            most = max(denial.count or 0 for denial in denials)
            more = self._search(most + 1, certify=False).solutions if most else None
            return Evidence(solutions=more or [run.answer or ""])
        _log.warning(f"{self._case.name}: {self._name} was asked for a proof: {run.message}")
        return Evidence()

    def _denials(self) -> list[Run]:
        """The runs that say "no solution" or "no other", where a proof is wanted.

        If the refuter is one of the solvers, it is wanted even beside a consensus.
        """
        limit = self._runner.settings.count_solutions
        takes_part = any(self._is_own(spec.label) for spec in self._runner.specs)
        evidence = self._result.evidence["count" if limit else "truth"]
        if evidence and not (evidence == "consensus" and takes_part):
            return []
        standing = (run for run in self._result.runs if run.stands)
        return [run for run in standing if run.status == "unsolvable" or _no_other(run, limit)]

    def _is_own(self, label: str) -> bool:
        spec = self._runner.by_label[label]
        return isinstance(spec, Builtin) and spec.solver.name == self._name

    def _is_hopeless(self, run: Run) -> bool:
        """It has just failed at the same task, with as much time."""
        out_of_time = run.status == "timeout" and run.seconds >= self._seconds
        return out_of_time or run.failed or (run.message or "").startswith(UNCHECKED)

    def _has_shown_its_solutions(self, attempt: Attempt) -> bool:
        """A tree's checker meets each solution. A DRAT proof only shows that there is no other."""
        if self._family == "search":
            return True
        examiner = Examiner(self._runner.puzzle, self._case, self._runner.settings)
        fault = examiner.first_fault(attempt.solutions or ())
        return fault is None and len(examiner.witnesses) == attempt.run.count

    def _search(self, limit: int | None, certify: bool) -> Attempt:
        runner, instance = self._runner, self._case.instance
        spec = runner.builtin(self._own_runs[0].solver if self._own_runs else self._name)
        job = runner.jobs.make(instance, spec, name=self._case.name)
        request = replace(job.request, limit=limit, certify=certify)
        keep = not certify or self._family == "model"
        memory = max(job.memory, LEAST_MEMORY)
        job = replace(job, request=request, timeout=self._seconds, memory=memory, keep=keep)
        return runner.perform(instance, job)

    def _share(self, proving: Run) -> None:
        """What came of the proof belongs to the refuter's own runs, if they claim the same."""
        for run in (run for run in self._own_runs if run.finished):
            if proving.status == "error":
                run.status, run.message = proving.status, proving.message
            elif not proving.finished:
                run.message = f"{UNCHECKED}: it was not written: {proving.message}"
            elif (run.status, run.count) == (proving.status, proving.count):
                run.proved, run.message = proving.proved, proving.message


def _no_other(run: Run, limit: int | None) -> bool:
    return limit is not None and run.count is not None and run.count < limit
