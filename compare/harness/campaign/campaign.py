"""Every solver on every instance, judged as the runs come in."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from dataclasses import replace
from typing import Any

from compare.harness.campaign.executors import Executor
from compare.harness.campaign.generating import oracle
from compare.harness.campaign.runner import Runner
from compare.harness.campaign.schedule import Schedule
from compare.harness.campaign.verdicts import judge_case
from compare.harness.process.job import Job
from compare.harness.results import environment
from compare.harness.results.attempt import Attempt
from compare.harness.results.journal import Journal, Place
from compare.harness.results.model import InstanceResult, Results, Run
from compare.harness.specs import Outside, default_solvers
from puzzles.record import Case

_SETTLED = "others had settled the instance; name it with -s to give it the whole time"
_OUTGROWN = "it timed out on all of a smaller size"


class Campaign:
    def __init__(
        self,
        runner: Runner,
        cases: Sequence[Case[Any]],
        sizes: Sequence[str | None] | None = None,
        baseline: Results | None = None,
    ) -> None:
        """`sizes` has that of each case. With a `baseline`, the clock decides on no run: those
        that it stopped or skipped are not made, and all others get their whole time."""
        runner.connect_all()
        self.runner = runner
        self.cases = cases
        self.runs_each = len(runner.specs) * runner.settings.repeat
        self._baseline = baseline
        if baseline:
            sizes = [each.size for each in baseline.instances]
        self._sizes = sizes or [None] * len(cases)
        self._judged: dict[int, InstanceResult] = {}
        self._begun: dict[int, dict[Place, Attempt]] = {}
        self._preparation = dict.fromkeys((spec.label for spec in runner.specs), 0.0)

    def run(
        self,
        execute: Executor,
        journal: Journal | None = None,
        on_run: Callable[[Run], None] | None = None,
    ) -> Results:
        """If this is interrupted, `results` still gives all that has finished."""
        runner = self.runner
        runner.puzzle.audit(oracle(runner))
        earlier = dict(self._spared())
        earlier |= journal.finished if journal else {}
        growing = [None] * len(self.cases) if self._baseline else self._sizes
        schedule = Schedule(runner, self.cases, growing, self._stops_early(), earlier)
        in_grace: set[Place] = set()

        def finish(place: Place, attempt: Attempt) -> None:
            schedule.record(place, attempt)
            self._take(place, attempt)
            if on_run:
                on_run(attempt.run)

        def next_job() -> tuple[Place, Job] | None:
            while place := schedule.take():
                case, repeat, spec = self.cases[place[0]], place[1], runner.specs[place[2]]
                if schedule.is_outgrown(place):
                    finish(
                        place, Attempt(Run(spec.label, "skipped", message=_OUTGROWN, repeat=repeat))
                    )
                    continue
                job = runner.jobs.make(case.instance, spec, repeat, case.name)
                if grace := schedule.grace(place):
                    in_grace.add(place)
                return place, replace(job, timeout=grace) if grace else job
            return None

        for place, attempt in earlier.items():
            finish(place, attempt)
        with closing(execute(next_job)) as attempts:
            for place, attempt in attempts:
                runner.interpret(self.cases[place[0]].instance, attempt)
                if place in in_grace and attempt.run.status == "timeout":
                    attempt.run.status, attempt.run.message = "stopped", _SETTLED
                if journal:
                    journal.record(place, attempt)
                finish(place, attempt)
        return self.results()

    def _stops_early(self) -> bool:
        """Only solvers that the user neither chose, nor wrote, nor asked to have timed."""
        settings, puzzle = self.runner.settings, self.runner.puzzle
        if self._baseline or settings.required or settings.repeat > 1 or puzzle.under_test:
            return False
        return settings.solvers == default_solvers(puzzle.name)

    def _spared(self) -> Iterator[tuple[Place, Attempt]]:
        numbers = {spec.label: number for number, spec in enumerate(self.runner.specs)}
        for index, result in enumerate(self._baseline.instances if self._baseline else ()):
            for run in result.runs:
                if (
                    run.spared
                    and run.solver in numbers
                    and run.repeat < self.runner.settings.repeat
                ):
                    yield (index, run.repeat, numbers[run.solver]), Attempt(replace(run))

    def _take(self, place: Place, attempt: Attempt) -> None:
        index = place[0]
        self._preparation[attempt.run.solver] += attempt.preparation
        attempts = self._begun.setdefault(index, {})
        attempts[place] = attempt
        if len(attempts) == self.runs_each:
            self._judged[index] = judge_case(self.runner, self.cases[index], self._ordered(index))
            del self._begun[index]

    def _ordered(self, index: int) -> list[Attempt]:
        return [attempt for _, attempt in sorted(self._begun[index].items())]

    def results(self) -> Results:
        judged = dict(self._judged)
        for index in self._begun.keys() - judged.keys():
            judged[index] = judge_case(
                self.runner, self.cases[index], self._ordered(index), quick=True
            )
        order = sorted(judged)
        for index in order:
            judged[index].size = self._sizes[index]
        results = collect(self.runner, [(self.cases[index], judged[index]) for index in order])
        results.preparation = {name: round(time, 3) for name, time in self._preparation.items()}
        results.planned = len(self.cases)
        results.interrupted = len(self._judged) < len(self.cases)
        return results


def collect(runner: Runner, judged: Sequence[tuple[Case[Any], InstanceResult]]) -> Results:
    """Judged instances as results, with all that is needed to run them again."""
    name = runner.puzzle.name
    results = Results(name, runner.settings, environment.describe(name), planned=len(judged))
    results.adapter = {label: adapter.text for label, adapter in runner.adapters.items()}
    digests = {spec.label: spec.digest() for spec in runner.specs if isinstance(spec, Outside)}
    results.digests = {label: digest for label, digest in digests.items() if digest}
    for case, result in judged:
        answers = filter(None, [result.solution, *(run.answer for run in result.runs)])
        result.drawings = runner.puzzle.drawings(case.instance, answers)
        results.instances.append(result)
        if result.resource not in results.resources and (
            shared := runner.jobs.shared(case.instance)
        ):
            results.resources[shared[0]] = shared[1]
    return results
