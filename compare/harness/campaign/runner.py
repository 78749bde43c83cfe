"""Runs solvers on one puzzle under one set of settings."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import cached_property
from typing import TYPE_CHECKING, Any

from compare.harness.campaign.jobs import JobMaker
from compare.harness.process.job import Job, Listeners
from compare.harness.process.orders import Order
from compare.harness.process.pool import Pool, never
from compare.harness.registry import lookup
from compare.harness.results.attempt import Attempt
from compare.harness.results.model import Settings, Stored
from compare.harness.specs import Builtin, Outside, Spec, parse_spec, parse_specs
from puzzles.errors import InputError, option
from puzzles.record import Puzzle

if TYPE_CHECKING:
    from compare.harness.adapters.adapter import Adapter
    from compare.harness.campaign.outsiders import Outsiders


class Runner:
    def __init__(
        self,
        puzzle: Puzzle[Any],
        settings: Settings,
        pool: Pool,
        cancelled: Callable[[], bool] = never,
        adapters: "Mapping[str, Adapter | Stored] | None" = None,
    ) -> None:
        """Outside solvers that have `adapters` are not probed."""
        if settings.count_solutions and puzzle.question != "any":
            raise InputError(option("count-solutions") + f" does not apply to {puzzle.name}")
        self.puzzle = puzzle
        self.entry = lookup(puzzle.name)
        self.settings = settings
        self.pool = pool
        self.cancelled = cancelled
        self._given = adapters or {}
        self.jobs = JobMaker(puzzle, settings, lambda *task: self.outsiders.job(*task))
        self.specs = parse_specs(puzzle.name, settings.solvers, settings.directory)
        self.by_label = {spec.label: spec for spec in self.specs}
        """These solvers, and the built-in ones that were called in beside them."""
        self.preparation = 0.0
        """Seconds that built-in solvers have spent on one-off work in `perform`."""

    @cached_property
    def outsiders(self) -> "Outsiders":
        """Imported on need, so that built-in solvers start without it."""
        from compare.harness.campaign.outsiders import Outsiders

        def perform(job: Job) -> Attempt:
            return self.pool.run(job, self.cancelled)

        return Outsiders(self.puzzle, self.settings, perform, self._given)

    @property
    def adapters(self) -> "dict[str, Adapter]":
        """Those of its outside solvers, by label."""
        specs = (spec for spec in self.specs if isinstance(spec, Outside))
        return {spec.label: self.outsiders.adapter_of(spec) for spec in specs}

    @property
    def adapter(self) -> "Adapter | None":
        """That of the first solver. A built-in has none."""
        spec = self.specs[0]
        return self.outsiders.adapter_of(spec) if isinstance(spec, Outside) else None

    def connected(self) -> list["Runner"]:
        """A runner for each solver that the first SOLVER stands for, with its own options."""
        if not isinstance(spec := self.specs[0], Outside):
            return [self]
        runners = []
        for label, adapter in self.outsiders.solvers_in(spec, or_guess=False).items():
            options = self.settings.options | adapter.options
            if adapter.options.get("goal") == "last" and "goal" not in self.settings.options:
                del options["goal"]
            settings = replace(self.settings, solvers=(label,), required=(label,), options=options)
            runners.append(
                Runner(self.puzzle, settings, self.pool, self.cancelled, {label: adapter})
            )
        return runners

    def but(self, **settings: Any) -> "Runner":
        """The same solvers under other settings, with no more probing."""
        changed = replace(self.settings, **settings)
        return Runner(self.puzzle, changed, self.pool, self.cancelled, self.adapters)

    def connect_all(self) -> None:
        """Connect each outside solver. A file that holds several makes way for them."""
        texts, required = [], list(self.settings.required)
        for text, spec in zip(self.settings.solvers, self.specs, strict=True):
            found = self.outsiders.solvers_in(spec, True) if isinstance(spec, Outside) else {}
            texts += list(found) if len(found) > 1 else [text]
            if len(found) > 1 and spec.label in required:
                required[(at := required.index(spec.label)) : at + 1] = found
        if len(texts) > len(self.specs):
            self.settings = replace(self.settings, solvers=tuple(texts), required=tuple(required))
            self.specs = parse_specs(self.puzzle.name, texts, self.settings.directory)
            self.by_label |= {spec.label: spec for spec in self.specs}

    def cannot_express(self, instance: object) -> str | None:
        """What the instance has that the first solver cannot be given."""
        return self.adapter.cannot_express(self.puzzle, instance) if self.adapter else None

    def call(self, text: str, *arguments: Any, seconds: float, **fields: Any) -> Attempt:
        """Run an adapter of our own beside the first solver. `fields` are those of an order."""
        spec, adapter = self.specs[0], self.adapter
        assert isinstance(spec, Outside)
        assert adapter
        stage = replace(adapter, text=text, python=adapter.stage.python).stage
        order = Order(stage, text, arguments=arguments, mute=True, **fields)
        return self.pool.run(self.outsiders.job_of(spec, order, seconds), self.cancelled)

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
            adapter, run = self.outsiders.known[attempt.run.solver], attempt.run
            self.outsiders.reader.interpret(instance, attempt, adapter)
            limit = self.settings.count_solutions
            run.count = min(run.count, limit) if limit and run.count is not None else None
        return attempt
