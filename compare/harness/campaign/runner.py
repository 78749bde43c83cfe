"""Runs solvers on one puzzle under one set of settings."""

from collections.abc import Callable
from typing import Any

from compare.harness.campaign.jobs import JobMaker
from compare.harness.connect.reading import Reader
from compare.harness.process.job import Job, Listeners
from compare.harness.process.pool import Pool, never
from compare.harness.registry import lookup
from compare.harness.results.attempt import Attempt
from compare.harness.results.model import Settings
from compare.harness.specs import Builtin, Outside, Spec, parse_spec, parse_specs
from puzzles.errors import InputError, option
from puzzles.record import Puzzle


class Runner:
    def __init__(
        self,
        puzzle: Puzzle[Any],
        settings: Settings,
        pool: Pool,
        cancelled: Callable[[], bool] = never,
    ) -> None:
        if settings.count_solutions and puzzle.question != "any":
            raise InputError(option("count-solutions") + f" does not apply to {puzzle.name}")
        self.puzzle = puzzle
        self.entry = lookup(puzzle.name)
        self.settings = settings
        self.pool = pool
        self.cancelled = cancelled
        self.jobs = JobMaker(puzzle, settings)
        self.reader = Reader(puzzle, settings.options)
        self.specs = parse_specs(puzzle.name, settings.solvers, settings.directory)
        self.by_label = {spec.label: spec for spec in self.specs}
        """These solvers, and the built-in ones that were called in beside them."""
        self.preparation = 0.0
        """Seconds that built-in solvers have spent on one-off work in `perform`."""

    def builtin(self, name: str) -> Spec:
        """A built-in solver, whether or not the settings name it."""
        if name not in self.by_label:
            self.by_label[name] = parse_spec(self.puzzle.name, name, self.settings.directory)
        return self.by_label[name]

    def dismiss_outsiders(self) -> None:
        """Their files may be edited before they are next run."""
        for spec in self.specs:
            if isinstance(spec, Outside):
                self.pool.dismiss(spec)

    def perform(self, instance: object, job: Job, listeners: Listeners | None = None) -> Attempt:
        attempt = self.pool.run(job, self.cancelled, listeners or Listeners())
        if isinstance(job.spec, Builtin):
            self.preparation += attempt.preparation
        return self.reader.interpret(instance, attempt)
