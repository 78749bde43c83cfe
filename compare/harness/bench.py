"""One puzzle under one set of settings: makes jobs, reads answers, and has them judged."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from typing import Any

from compare.harness.jobs import Attempt, Job, Listeners, Shared
from compare.harness.judge import Judge, JudgeError
from compare.harness.pool import Pool, never
from compare.harness.results import InstanceResult, Settings
from compare.harness.specs import Builtin, Outside, Spec, parse_spec, parse_specs
from compare.harness.table import quickest
from puzzles.errors import InputError
from puzzles.record import Case, Puzzle
from puzzles.solving import Outcome, Request

_GAVE_UP = re.compile(r"\s*(gave[ -]up|timeout|unknown)\s*", re.IGNORECASE)


class Bench:
    def __init__(
        self,
        puzzle: Puzzle[Any],
        settings: Settings,
        pool: Pool,
        cancelled: Callable[[], bool] = never,
    ) -> None:
        if settings.count_solutions and puzzle.question != "any":
            raise InputError(f"--count-solutions does not apply to {puzzle.name}")
        self.puzzle = puzzle
        self.settings = settings
        self.pool = pool
        self.cancelled = cancelled
        self.specs = parse_specs(puzzle.name, settings.solvers, settings.directory)
        self._by_label = {spec.label: spec for spec in self.specs}
        self._shared: Shared | None = None
        self.preparation = 0.0
        """Seconds that built-in solvers have spent on one-off work in `perform`."""

    def builtin(self, name: str) -> Spec:
        """A built-in solver, whether or not the settings name it."""
        if name not in self._by_label:
            self._by_label[name] = parse_spec(self.puzzle.name, name, self.settings.directory)
        return self._by_label[name]

    def dismiss_outsiders(self) -> None:
        """Their files may be edited before they are next run."""
        for spec in self.specs:
            if isinstance(spec, Outside):
                self.pool.dismiss(spec)

    def shared(self, instance: object) -> Shared | None:
        resource = self.puzzle.resource(instance)
        if resource is None:
            return None
        shared = self._shared
        if shared is None or shared[0] != resource.key:
            shared = self._shared = resource.key, resource.stored()
        return shared

    def job(self, instance: object, spec: Spec, repeat: int = 0) -> Job:
        settings = self.settings
        limits = settings.timeout, settings.memory
        if isinstance(spec, Outside):
            text = self.puzzle.write(instance, settings.options) + "\n"
            return Job(spec, text, None, Request(), *limits, repeat)
        limit = settings.count_solutions if spec.solver.counts else None
        certify = settings.certify and spec.solver.certifies
        request = Request(settings.seed, limit, settings.any_length, certify)
        # "No other solution" gives a count only if the solutions themselves are checked.
        keep = certify and limit is not None
        text = self.puzzle.text(instance)
        return Job(spec, text, self.shared(instance), request, *limits, repeat, keep)

    def interpret(self, instance: object, attempt: Attempt) -> Attempt:
        """Turn what an outside solver printed into its claims."""
        run = attempt.run
        if attempt.output is not None:
            if _GAVE_UP.fullmatch(attempt.output):
                run.status = "gave-up"
            else:
                run.answer = self.puzzle.read_answer(
                    instance, attempt.output, self.settings.options
                )
                run.status = "unsolvable" if run.answer is None else "solved"
            run.optimal = run.status == "solved" and self.puzzle.question == "shortest"
        if attempt.printed and self._holds_solution(instance, attempt.printed):
            run.message = "it prints a solution; a function must return it, or be run with cmd:"
        return attempt

    def _holds_solution(self, instance: object, output: str) -> bool:
        answer = self.puzzle.read_answer(instance, output, self.settings.options)
        return answer is not None and self.puzzle.check(instance, answer).fault is None

    def perform(self, instance: object, job: Job, listeners: Listeners | None = None) -> Attempt:
        attempt = self.pool.run(job, self.cancelled, listeners or Listeners())
        if isinstance(job.spec, Builtin):
            self.preparation += attempt.preparation
        return self.interpret(instance, attempt)

    def judge(
        self, case: Case[Any], attempts: Sequence[Attempt], quick: bool = False
    ) -> InstanceResult:
        """A `quick` judgement builds no table and runs no solver again."""
        exhaustive = not (quick or self.settings.any_length)
        certificate = self.puzzle.certificate(case.instance, exhaustive)
        if not quick:
            self._ask_for_solutions(case.instance, attempts)
        judge = Judge(self.puzzle, case, certificate, self.settings, self._by_label)
        result = judge.judge(attempts)
        if resource := self.puzzle.resource(case.instance):
            result.resource = resource.key
        for attempt in attempts:
            if attempt.run.wrong and (advice := self.conventions(case.instance, attempt)):
                attempt.run.message = "; ".join(sorted(advice))
        return result

    def conventions(self, instance: object, attempt: Attempt) -> set[str]:
        if attempt.output is None:
            return set()
        return self.puzzle.other_conventions(instance, attempt.output, self.settings.options)

    def _ask_for_solutions(self, instance: object, attempts: Iterable[Attempt]) -> None:
        """When counts conflict, only the solutions themselves can say who is right."""
        counters = [attempt for attempt in attempts if attempt.run.count]
        if not self.settings.count_solutions or len({each.run.count for each in counters}) < 2:
            return
        for attempt in counters:
            spec = self._by_label[attempt.run.solver]
            if attempt.solutions is None and isinstance(spec, Builtin):
                again = self.perform(instance, replace(self.job(instance, spec), keep=True))
                if again.run.finished:
                    attempt.solutions = again.solutions

    def oracle(self, instance: object, request: Request) -> Outcome:
        """The quickest solver, for generators. The user's limits must not change what they make."""
        spec = self.builtin(quickest(self.puzzle.name).name)
        text, shared = self.puzzle.text(instance), self.shared(instance)
        job = Job(
            spec, text, shared, replace(request, emit=None), Settings.timeout, Settings.memory
        )
        run = self.perform(instance, job, Listeners(request.emit)).run
        if run.status == "error":
            raise JudgeError(f"{spec.label} failed while generating: {run.message}")
        if run.status == "solved" or run.status == "unsolvable":
            return Outcome(run.status, run.answer, run.count, run.optimal, run.work)
        return Outcome("gave-up", work=run.work)

    def generate(self, count: int | None = None) -> Iterable[Case[Any]]:
        count = self.puzzle.default_count if count is None else count
        return self.puzzle.generate(self.settings.options, self.settings.seed, count, self.oracle)
