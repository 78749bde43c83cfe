"""Runs solvers on one puzzle under one set of settings."""

from collections.abc import Callable, Mapping
from typing import Any

from compare.harness.campaign.jobs import JobMaker
from compare.harness.connect.reading import Reader
from compare.harness.process.job import Job, Listeners
from compare.harness.process.pool import Pool, never
from compare.harness.registry import lookup
from compare.harness.results.attempt import Attempt
from compare.harness.results.connection import Connection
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
        connections: Mapping[str, Connection] | None = None,
    ) -> None:
        """Outside solvers that have stored `connections` are not probed again."""
        if settings.count_solutions and puzzle.question != "any":
            raise InputError(option("count-solutions") + f" does not apply to {puzzle.name}")
        self.puzzle = puzzle
        self.entry = lookup(puzzle.name)
        self.settings = settings
        self.pool = pool
        self.cancelled = cancelled
        self.connections = dict(connections or {})
        self.jobs = JobMaker(puzzle, settings)
        self.reader = Reader(puzzle, settings.options)
        self.specs = parse_specs(puzzle.name, settings.solvers, settings.directory)
        self.by_label = {spec.label: spec for spec in self.specs}
        """These solvers, and the built-in ones that were called in beside them."""
        self.preparation = 0.0
        """Seconds that built-in solvers have spent on one-off work in `perform`."""

    @property
    def connection(self) -> Connection | None:
        """That of the first solver, once it is connected. A built-in has none."""
        return self.connections.get(self.specs[0].label)

    def connected(self) -> list["Runner"]:
        """A runner for each solver that the first SOLVER stands for, with its own options."""
        return [self]

    def cannot_express(self, instance: object) -> str | None:
        """What the instance has that the first solver's connection cannot pass on."""
        return None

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
