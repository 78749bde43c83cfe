"""Judging one solver on one case, with as little time as possible spent on the references."""

import time
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from compare.harness.campaign.runner import Runner
from compare.harness.campaign.verdicts import judge_case
from compare.harness.results.attempt import Attempt
from compare.harness.results.model import InstanceResult, Run
from compare.harness.specs import Spec
from compare.hunt.findings import Label
from puzzles.record import Case

_REFERENCE_SECONDS = 10.0
_REFERENCE_MEMORY = 4096
"""The references get at least this much, however tight the solver's own limits are."""
_CROSS_CHECK_SHARE = 0.1
"""Of the time, for CP-SAT to confirm cases that have already passed."""

_UNFINISHED: dict[str, Label] = {
    "error": "crashed",
    "timeout": "too slow",
    "memory": "out of memory",
    "gave-up": "gave up",
}


@dataclass
class Ruling:
    case: Case[Any]
    attempts: list[Attempt]
    """The solver's comes first."""
    result: InstanceResult

    @property
    def run(self) -> Run:
        return self.attempts[0].run

    @property
    def label(self) -> Label:
        if self.run.wrong:
            return "wrong"
        if self.run.status != "error" and any(run.failed for run in self.result.runs):
            return "reference fault"
        if not self.run.finished:
            return _UNFINISHED[self.run.status]
        return "pass" if self.result.verdict == "agree" else "unsettled"


class Referee:
    def __init__(self, runner: Runner) -> None:
        self.runner = runner
        self.subject = runner.specs[0]
        self.began = time.monotonic()
        self._cross_checking = 0.0

    @property
    def elapsed(self) -> float:
        """Without the built-in solvers' compiling and tables, which are no part of the budget."""
        return time.monotonic() - self.began - self.runner.preparation

    def rule(
        self, case: Case[Any], solvable_only: bool, timeout: float | None = None
    ) -> Ruling | None:
        """None if the case is left out for having no known solution."""
        runner = self.runner
        references = self._ask(case, [runner.entry.reference], [])
        if solvable_only:
            known = references or self._ask(case, [runner.entry.model], [])
            if judge_case(runner, case, known).truth != "solved":
                return None
        job = runner.jobs.make(case.instance, self.subject)
        attempt = self.runner.perform(case.instance, replace(job, timeout=timeout or job.timeout))
        attempts = [attempt, *references]
        ruling = Ruling(case, attempts, judge_case(runner, case, attempts))
        # A solver of the reference's own family needs a model to second it.
        return self.cross_check(ruling) if ruling.label == "unsettled" else ruling

    def cross_check(self, ruling: Ruling) -> Ruling:
        """Add CP-SAT's opinion and, if asked for, a proof."""
        entry = self.runner.entry
        names = entry.playing("model", "prover") if self.runner.settings.certify else [entry.model]
        attempts = ruling.attempts + self._ask(ruling.case, names, ruling.attempts)
        return Ruling(ruling.case, attempts, judge_case(self.runner, ruling.case, attempts))

    def spot_check(self, ruling: Ruling) -> Ruling:
        """Cross-check a pass, if that is within its share of the time."""
        if self._cross_checking > _CROSS_CHECK_SHARE * self.elapsed:
            return ruling
        before = self.elapsed
        ruling = self.cross_check(ruling)
        self._cross_checking += self.elapsed - before
        return ruling

    def _ask(self, case: Case[Any], names: list[str], known: Sequence[Attempt]) -> list[Attempt]:
        asked = {self.subject.label, *(attempt.run.solver for attempt in known)}
        return [self._refer(case, self.runner.builtin(name)) for name in names if name not in asked]

    def _refer(self, case: Case[Any], spec: Spec) -> Attempt:
        job = self.runner.jobs.make(case.instance, spec)
        timeout, memory = max(job.timeout, _REFERENCE_SECONDS), max(job.memory, _REFERENCE_MEMORY)
        return self.runner.perform(case.instance, replace(job, timeout=timeout, memory=memory))
