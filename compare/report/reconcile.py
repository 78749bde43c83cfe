"""One judgement of an instance that several results files hold, by the judge's own rules."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from compare.harness.judging.judge import Judge, JudgeError
from compare.harness.registry import lookup
from compare.harness.results.attempt import Attempt
from compare.harness.results.model import InstanceResult, Run, Settings
from compare.harness.specs import Builtin, Outside, Spec, parse_spec
from compare.report.names import as_typed
from puzzles.errors import InputError
from puzzles.record import Case, Certificate, Puzzle
from puzzles.solving import Solver

GRAVITY = {"agree": 0, "undecided": 1, "disagree": 2}


class Sighting(NamedTuple):
    """An instance as one file judged it."""

    result: InstanceResult
    settings: Settings

    @property
    def limit(self) -> int | None:
        return self.settings.count_solutions


@cache
def spec_of(puzzle: str, label: str) -> Spec:
    """Enough of a solver to tell its family and soundness. Its files need not exist."""
    text = as_typed(label)
    name = text.partition(":")[0]
    if name in lookup(puzzle).declared:
        with suppress(InputError):
            return parse_spec(puzzle, text, Path())
    elif name == "cmd" or not name.isidentifier():
        return Outside(label, Path(), ())
    # A bare name may be a folder, but as well a later version's solver, of any family.
    return Builtin(label, puzzle, Solver(text, "", "", unsound="unknown to this version"), ())


def concur(results: Sequence[InstanceResult]) -> bool:
    """Each file settled the same things, so judging again could change nothing."""
    # Two different solutions can refute a count between them.
    findings = {
        (each.verdict, each.truth, each.cost, each.count, each.solution if each.count else None)
        for each in results
    }
    return len(findings) == 1 and results[0].verdict == "agree"


class _SecondJudge(Judge):
    def check_answers(self, attempt: Attempt) -> None:
        """A wrong run stays wrong: the solutions that refuted it may not be in the file."""
        earlier = attempt.run.wrong
        super().check_answers(attempt)
        attempt.run.wrong = earlier or attempt.run.wrong


def reconcile(puzzle: Puzzle[Any], case: Case[Any], seen: Sequence[Sighting]) -> InstanceResult:
    """It marks as wrong each run that another file's evidence refutes."""
    _refute_short_counts(seen)
    limits = sorted({each.limit for each in seen if each.limit}, reverse=True)

    def gravest(certificate: Certificate | None) -> InstanceResult:
        judged = [_judge(puzzle, case, seen, certificate, limit) for limit in limits or [0]]
        return max(judged, key=lambda result: GRAVITY[result.verdict])

    try:
        return gravest(_certificate(seen))
    except JudgeError:
        reason = "a checked solution contradicts another file's certificate"
        return replace(gravest(None), verdict="disagree", reason=reason)


def _refute_short_counts(seen: Sequence[Sighting]) -> None:
    witnessed = (each.count for each, _ in seen if each.evidence.get("count") == "witness")
    least = max(filter(None, witnessed), default=0)
    for result, settings in seen:
        limit = settings.count_solutions
        for run in result.runs:
            if run.stands and run.count and run.count < min(least, limit or least):
                run.wrong = f"it counts {run.count}, but the checker accepted {least} distinct ones"


def _judge(
    puzzle: Puzzle[Any],
    case: Case[Any],
    seen: Sequence[Sighting],
    certificate: Certificate | None,
    limit: int,
) -> InstanceResult:
    """As if every file had counted up to `limit`, or for 0 not at all."""
    pairs = [(run, _recounted(run, each.limit, limit)) for each in seen for run in each.result.runs]
    specs = {run.solver: spec_of(puzzle.name, run.solver) for run, _ in pairs}
    most_lenient = max((each.settings.options for each in seen), key=puzzle.gap)
    settings = Settings(count_solutions=limit or None, options=most_lenient)
    judge = _SecondJudge(puzzle, case, certificate, settings, specs)
    for result, _ in seen:
        if result.solution is not None:
            judge.first_fault(judge.solutions_in(result.solution))
    judged = judge.judge([Attempt(copy) for _, copy in pairs])
    for run, copy in pairs:
        run.wrong = copy.wrong
    return judged


def _recounted(run: Run, own_limit: int | None, limit: int) -> Run:
    """A count that stopped at a lower limit says nothing of a higher one."""
    if run.count is None or own_limit is None:
        return replace(run)
    return replace(run, count=None if run.count == own_limit < limit else min(run.count, limit))


def _certificate(seen: Sequence[Sighting]) -> Certificate | None:
    """What a file has proved without any solver's word."""
    for result, _ in seen:
        if result.evidence.get("cost") == "certificate":
            return Certificate(True, f"it takes {result.cost} moves", cost=result.cost)
    for result, _ in seen:
        if result.evidence.get("truth") == "certificate":
            return Certificate(result.truth == "solved", result.reason or "a checked proof says so")
    return None
