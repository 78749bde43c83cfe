"""Runs solvers on one puzzle under one set of settings."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import cached_property
from typing import TYPE_CHECKING, Any

from compare.harness.campaign.jobs import JobMaker
from compare.harness.process.job import Job, Listeners
from compare.harness.process.pool import Pool, never
from compare.harness.registry import lookup
from compare.harness.results.attempt import Attempt
from compare.harness.results.connection import Connection
from compare.harness.results.model import Settings
from compare.harness.specs import Builtin, Outside, Spec, parse_spec, parse_specs
from puzzles.errors import InputError, option
from puzzles.record import Puzzle

if TYPE_CHECKING:
    from compare.harness.connect.connector import Connector
    from compare.harness.connect.reading import Reader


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
        self._known = dict(connections or {})
        self.jobs = JobMaker(puzzle, settings, lambda *task: self._connector.job(*task))
        self.specs = parse_specs(puzzle.name, settings.solvers, settings.directory)
        self.by_label = {spec.label: spec for spec in self.specs}
        """These solvers, and the built-in ones that were called in beside them."""
        self.preparation = 0.0
        """Seconds that built-in solvers have spent on one-off work in `perform`."""

    @cached_property
    def _connector(self) -> "Connector":
        """Imported on need, so that built-in solvers start without it."""
        from compare.harness.connect.connector import Connector

        def perform(job: Job) -> Attempt:
            return self.pool.run(job, self.cancelled)

        return Connector(self.puzzle, self.settings, perform, self._known)

    @property
    def reader(self) -> "Reader":
        return self._connector.reader

    @property
    def connections(self) -> dict[str, Connection]:
        """Those of its outside solvers that have been connected, by label."""
        return {it.label: self._known[it.label] for it in self.specs if it.label in self._known}

    @property
    def connection(self) -> Connection | None:
        """That of the first solver, once it is connected. A built-in has none."""
        return self._known.get(self.specs[0].label)

    def connected(self) -> list["Runner"]:
        """A runner for each solver that the first SOLVER stands for, with its own options."""
        if not isinstance(spec := self.specs[0], Outside):
            return [self]
        runners = []
        for label, connection in self._connector.solvers_in(spec, or_guess=False).items():
            options = self.settings.options | connection.options
            settings = replace(self.settings, solvers=(label,), required=(label,), options=options)
            runners.append(
                Runner(self.puzzle, settings, self.pool, self.cancelled, {label: connection})
            )
        if len(runners) > 1:
            self.dismiss_outsiders()
        return runners

    def connect_all(self) -> None:
        """Connect each outside solver. A file that holds several makes way for them."""
        texts, required = [], list(self.settings.required)
        for text, spec in zip(self.settings.solvers, self.specs, strict=True):
            found = self._connector.solvers_in(spec, True) if isinstance(spec, Outside) else {}
            texts += list(found) if len(found) > 1 else [text]
            if len(found) > 1 and spec.label in required:
                required[(at := required.index(spec.label)) : at + 1] = found
        if len(texts) > len(self.specs):
            self.dismiss_outsiders()
            self.settings = replace(self.settings, solvers=tuple(texts), required=tuple(required))
            self.specs = parse_specs(self.puzzle.name, texts, self.settings.directory)
            self.by_label |= {spec.label: spec for spec in self.specs}

    def cannot_express(self, instance: object) -> str | None:
        """What the instance has that the first solver's connection cannot pass on."""
        if self.connection is None:
            return None
        return self._connector.cannot_express(instance, self.connection)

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
        return self.interpret(instance, attempt)

    def interpret(self, instance: object, attempt: Attempt) -> Attempt:
        """Read an outside solver's reply."""
        if attempt.reply:
            self.reader.interpret(instance, attempt, self._known[attempt.run.solver])
        return attempt
