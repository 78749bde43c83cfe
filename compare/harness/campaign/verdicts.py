"""Gathering the evidence on an instance, and putting it before the judge."""

import logging
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any

from compare.harness.campaign.refuting import Evidence, Refuter
from compare.harness.campaign.runner import Runner
from compare.harness.campaign.shortest import certify_shortest
from compare.harness.judging.judge import Judge
from compare.harness.process.builtin import UNCHECKED
from compare.harness.results.attempt import Attempt
from compare.harness.results.model import InstanceResult
from compare.harness.specs import Builtin
from puzzles.record import Case

_log = logging.getLogger(__name__)


def judge_case(
    runner: Runner,
    case: Case[Any],
    attempts: Sequence[Attempt],
    quick: bool = False,
    prove: bool = True,
) -> InstanceResult:
    """A `quick` judgement builds no table and runs no solver again.

    Without `prove`, no proof is sought: that is for a caller who has a cheaper witness to call.
    """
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
        if prove and (found := _further_evidence(runner, case, result)):
            result = judged(found)
    if resource := puzzle.resource(case.instance):
        result.resource = resource.key
    return result


def _further_evidence(runner: Runner, case: Case[Any], result: InstanceResult) -> Evidence | None:
    if runner.puzzle.checks_paths(case.instance):
        return certify_shortest(runner, case, result)
    is_denied = result.truth == "unknown" and any(run.stands for run in result.runs)
    any_proof_will_do = is_denied and not runner.settings.certify
    if any_proof_will_do and (plain := runner.puzzle.refutation(case.instance)):
        return Evidence(plain)
    return Refuter(runner, case, result).examine() if runner.entry.refuter else None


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
