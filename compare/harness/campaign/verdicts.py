"""Gathering the evidence on an instance, and putting it before the judge."""

import logging
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any

from compare.harness.campaign.refuting import Evidence, Refuter
from compare.harness.campaign.runner import Runner
from compare.harness.judging.judge import Judge
from compare.harness.process.builtin import UNCHECKED
from compare.harness.results.attempt import Attempt
from compare.harness.results.model import InstanceResult
from compare.harness.specs import Builtin
from puzzles.record import Case

_log = logging.getLogger(__name__)


def judge_case(
    runner: Runner, case: Case[Any], attempts: Sequence[Attempt], quick: bool = False
) -> InstanceResult:
    """A `quick` judgement builds no table and runs no solver again."""
    puzzle, settings = runner.puzzle, runner.settings

    def judged(evidence: Evidence) -> InstanceResult:
        judge = Judge(puzzle, case, evidence.certificate, settings, runner.by_label)
        return judge.judge(attempts, evidence.solutions)

    certificate = puzzle.certificate(case.instance, not (quick or settings.any_length))
    certificate = certificate or case.refutation
    if not quick:
        _ask_for_solutions(runner, case.instance, attempts)
    result = judged(Evidence(certificate))
    if not quick:
        _tell_of_unchecked_proofs(result)
        if runner.entry.refuter and (found := Refuter(runner, case, result).examine()):
            result = judged(found)
    if resource := puzzle.resource(case.instance):
        result.resource = resource.key
    for attempt in attempts:
        if attempt.run.wrong and (advice := runner.reader.conventions(case.instance, attempt)):
            attempt.run.message = "; ".join(sorted(advice))
    return result


def _tell_of_unchecked_proofs(result: InstanceResult) -> None:
    for run in result.runs:
        if (run.message or "").startswith(UNCHECKED):
            _log.warning(f"{result.name}: {run.solver}: {run.message}")


def _ask_for_solutions(runner: Runner, instance: object, attempts: Iterable[Attempt]) -> None:
    """When counts conflict, only the solutions themselves can say who is right."""
    counters = [attempt for attempt in attempts if attempt.run.count]
    if not runner.settings.count_solutions or len({each.run.count for each in counters}) < 2:
        return
    for attempt in counters:
        spec = runner.by_label[attempt.run.solver]
        if attempt.solutions is None and isinstance(spec, Builtin):
            again = runner.perform(instance, replace(runner.jobs.make(instance, spec), keep=True))
            if again.run.finished:
                attempt.solutions = again.solutions
