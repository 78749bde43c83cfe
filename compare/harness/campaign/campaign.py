"""Every solver on every instance, judged as the runs come in."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from itertools import chain
from typing import Any

from compare.harness.campaign.executors import Executor
from compare.harness.campaign.generating import oracle
from compare.harness.campaign.runner import Runner
from compare.harness.campaign.verdicts import judge_case
from compare.harness.process.job import Job
from compare.harness.results import environment
from compare.harness.results.attempt import Attempt
from compare.harness.results.journal import Journal, Place
from compare.harness.results.model import InstanceResult, Results, Run
from compare.harness.specs import Outside
from puzzles.record import Case


class Campaign:
    def __init__(self, runner: Runner, cases: Sequence[Case[Any]]) -> None:
        runner.connect_all()
        self.runner = runner
        self.cases = cases
        self.runs_each = len(runner.specs) * runner.settings.repeat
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
        self.runner.puzzle.audit(oracle(self.runner))
        earlier = journal.finished if journal else {}
        with closing(execute(self._jobs(earlier))) as attempts:
            for place, attempt in chain(earlier.items(), attempts):
                if place not in earlier:
                    self.runner.interpret(self.cases[place[0]].instance, attempt)
                    if journal:
                        journal.record(place, attempt)
                self._take(place, attempt)
                if on_run:
                    on_run(attempt.run)
        return self.results()

    def _jobs(self, earlier: dict[Place, Attempt]) -> Iterator[tuple[Place, Job]]:
        """The solvers take turns, in an order that flips at each repeat to cancel any drift."""
        solvers = list(enumerate(self.runner.specs))
        for index, case in enumerate(self.cases):
            for repeat in range(self.runner.settings.repeat):
                for number, spec in reversed(solvers) if repeat % 2 else solvers:
                    if (index, repeat, number) not in earlier:
                        yield (
                            (index, repeat, number),
                            self.runner.jobs.make(case.instance, spec, repeat, case.name),
                        )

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
        results = collect(self.runner, [(self.cases[index], judged[index]) for index in order])
        results.preparation = {name: round(time, 3) for name, time in self._preparation.items()}
        results.planned = len(self.cases)
        results.interrupted = len(self._judged) < len(self.cases)
        return results


def collect(runner: Runner, judged: Sequence[tuple[Case[Any], InstanceResult]]) -> Results:
    """Judged instances as results, with all that is needed to run them again."""
    name = runner.puzzle.name
    results = Results(name, runner.settings, environment.describe(name), planned=len(judged))
    results.connection = runner.connections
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
