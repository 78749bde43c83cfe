"""Judging one solver on one case, with as little time as possible spent on the references."""

import time
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from compare.harness.campaign.runner import Runner
from compare.harness.campaign.verdicts import judge_case
from compare.harness.results.attempt import Attempt
from compare.harness.results.model import InstanceResult, Run
from compare.hunt.findings import FEWEST_CASES, Label, Plan
from puzzles.record import Case, Puzzle

_REFERENCE_SECONDS = 10.0
_REFERENCE_MEMORY = 4096
"""The references get at least this much, however tight the solver's own limits are."""
_CROSS_CHECK_SHARE = 0.1
"""Of the time, for the references to confirm cases that have already passed."""
_START_UP_SECONDS = 1.0
_EASY_STEPS_A_SECOND = 1000
"""Clumsy Python takes twenty times as many, so a case within this pace is no reason to be late."""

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
    label: Label

    @property
    def run(self) -> Run:
        return self.attempts[0].run


def key_of(puzzle: Puzzle[Any], instance: object) -> str:
    """Equal for equal instances."""
    resource = puzzle.resource(instance)
    return f"{puzzle.text(instance)} {resource and resource.key}"


class Referee:
    def __init__(self, runner: Runner, plan: Plan) -> None:
        self.runner = runner
        self.plan = plan
        self.subject = runner.specs[0]
        self._began = time.monotonic() - runner.preparation
        self._cross_checking = 0.0

    @property
    def elapsed(self) -> float:
        """Without the built-in solvers' compiling and tables, which are no part of the budget."""
        return time.monotonic() - self._began - self.runner.preparation

    @property
    def is_confirmed(self) -> bool:
        """Whether it is known to read a case as we mean it. If not, its silence says nothing."""
        adapter = self.runner.adapter
        return adapter is None or adapter.confirmed

    def admits(self, case: Case[Any]) -> bool:
        """Whether the plan allows this case."""
        runner, plan = self.runner, self.plan
        if (plan.valid_only or plan.solvable_only) and runner.puzzle.givens_clash(case.instance):
            return False
        if not plan.solvable_only:
            return True
        known = [self._refer(case, self._examiners[0])]
        return judge_case(runner, case, known, quick=True).truth == "solved"

    def rule(self, case: Case[Any], timeout: float | None = None) -> Ruling:
        """Run the solver on this case alone, and judge it."""
        job = self.runner.jobs.make(case.instance, self.subject)
        job = replace(job, timeout=timeout) if timeout else job
        return self.judge(case, self.runner.perform(case.instance, job))

    def judge(self, case: Case[Any], attempt: Attempt) -> Ruling:
        """The references are asked one by one, and only while the evidence leaves a doubt."""
        puzzle, (first, *others) = self.runner.puzzle, self._examiners
        ruling = self._judge(case, [attempt])
        if puzzle.under_test:
            return self._consult(ruling, [first, *others])
        if ruling.result.truth == "unknown" and (proof := puzzle.refutation(case.instance)):
            ruling = self._judge(replace(case, refutation=proof), [attempt])
        if ruling.label != "pass" and ruling.result.truth != "unsolvable":
            ruling = self._consult(ruling, [first])
        return self._consult(ruling, others) if ruling.label == "unsettled" else ruling

    def cross_check(self, ruling: Ruling, timeout: float | None = None) -> Ruling:
        """Add every reference's opinion and, if asked for, a proof."""
        provers = self.runner.entry.playing("prover") if self.runner.settings.certify else []
        return self._consult(ruling, [*self._examiners, *provers], timeout)

    def spot_check(self, ruling: Ruling, passes: int, is_last: bool) -> Ruling:
        """Cross-check a pass, if that is within its share of the time. The references start up
        beside the first cases, and are not waited for until the last."""
        before = self.elapsed
        if passes == 1:
            for name in self._examiners:
                self.runner.pool.warm(self.runner.builtin(name))
        is_early = passes < FEWEST_CASES - 1 or (before < _START_UP_SECONDS and not is_last)
        if is_early or self._cross_checking > _CROSS_CHECK_SHARE * before:
            return ruling
        # It has passed already, so a second opinion is not worth overrunning the budget for.
        left = None if self.plan.cases else max(self.plan.budget - before, 0.1)
        ruling = self.cross_check(ruling, left)
        self._cross_checking += self.elapsed - before
        return ruling

    @cached_property
    def _examiners(self) -> list[str]:
        """The reference and the model, unless that is the solver itself and there is another."""
        names = self.runner.entry.playing("reference", "model")
        return [name for name in names if name != self.subject.label] or names

    def _consult(
        self, ruling: Ruling, names: Sequence[str], timeout: float | None = None
    ) -> Ruling:
        asked = {attempt.run.solver for attempt in ruling.attempts}
        wanted = [name for name in dict.fromkeys(names) if name not in asked]
        more = [self._refer(ruling.case, name, timeout) for name in wanted]
        return self._judge(ruling.case, ruling.attempts + more) if more else ruling

    def _refer(self, case: Case[Any], name: str, most: float | None = None) -> Attempt:
        job = self.runner.jobs.make(case.instance, self.runner.builtin(name))
        timeout, memory = max(job.timeout, _REFERENCE_SECONDS), max(job.memory, _REFERENCE_MEMORY)
        job = replace(job, timeout=min(timeout, most or timeout), memory=memory)
        return self.runner.perform(case.instance, job)

    def _judge(self, case: Case[Any], attempts: list[Attempt]) -> Ruling:
        result = judge_case(self.runner, case, attempts)
        return Ruling(case, attempts, result, self._label(case, result, attempts[0].was_called))

    def _label(self, case: Case[Any], result: InstanceResult, was_called: bool) -> Label:
        run = result.runs[0]
        if run.unread is not None:
            return "no answer" if run.wrong else "unsettled"
        if run.wrong:
            return "wrong"
        if not run.failed and (other := next((it for it in result.runs if it.failed), None)):
            return self._label_of_reference(other)
        if run.finished:
            return "pass" if result.verdict == "agree" else "unsettled"
        is_due = run.status == "timeout" and self.is_confirmed and not self._may_wander
        if is_due and was_called and self.is_easy(case.instance):
            return "hangs"
        return _UNFINISHED[run.status]

    @property
    def _may_wander(self) -> bool:
        """A depth-first search may rightly visit most boards, from one move off the goal."""
        adapter = self.runner.adapter
        return self.runner.puzzle.question == "shortest" and bool(adapter and not adapter.shortest)

    def _label_of_reference(self, failed: Run) -> Label:
        if not (failed.wrong and self.runner.puzzle.under_test):
            return "reference fault"
        is_model = self.runner.by_label[failed.solver].family == "model"
        return "wrong model" if is_model else "wrong reference"

    def is_easy(self, instance: object) -> bool:
        steps = int(_EASY_STEPS_A_SECOND * min(self.runner.settings.timeout, _REFERENCE_SECONDS))
        return self.runner.puzzle.is_easy(instance, steps)
