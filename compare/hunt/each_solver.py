"""A hunt for each of several submissions, on the same seeded cases."""

import os
from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import chain
from typing import Any

from compare.harness.campaign.executors import in_order
from compare.harness.campaign.generating import oracle
from compare.harness.campaign.runner import Runner
from compare.harness.process.pool import Pool
from compare.harness.results.model import Settings
from compare.harness.specs import CannotConnect, CannotStart
from compare.hunt import saved
from compare.hunt.findings import SAVED, Finding, Label, Plan, Validation
from compare.hunt.hunter import Hunter
from puzzles.errors import InputError, excerpt, joined, option
from puzzles.record import Kind, Puzzle

CASE_SECONDS = 5.0
_SHRINKING_SECONDS = 20.0
_SHRINKING_SECONDS_IN_A_CLASS = 6.0


def hunt_each(
    puzzle: Puzzle[Any],
    settings: Settings,
    plan: Plan,
    pool: Pool,
    jobs: int = 1,
    on_case: Callable[[int, float], None] = lambda submission, share: None,
    marking: bool = False,
) -> Iterator[Validation]:
    """Each has the whole budget. `on_case` gets its index and the share that is done.

    A lone solver that cannot start is an error, unless it is being marked.
    """
    group = _Class(puzzle, settings, plan, pool, marking or len(settings.solvers) > 1)
    entries = [group.enter(name) for name in settings.solvers]

    def hunt(index: int) -> list[Validation]:
        entry = entries[index]
        if isinstance(entry, Validation):
            return [entry]
        return group.hunt(entry, lambda share: on_case(index, share))

    return chain.from_iterable(in_order(hunt, range(len(entries)), jobs))


class _Class:
    """What the submissions have in common."""

    def __init__(
        self, puzzle: Puzzle[Any], settings: Settings, plan: Plan, pool: Pool, marking: bool
    ) -> None:
        self.puzzle = puzzle
        self.settings = settings
        self.pool = pool
        self.marking = marking
        self.plan = plan = replace(plan, common=marking)
        if plan.skipped or marking:  # A bad option must not be taken for a submission's fault.
            runner = Runner(puzzle, replace(settings, solvers=(), required=()), pool)
            kinds = puzzle.hunt(settings.options, settings.seed, oracle(runner))
            self.plan = replace(plan, skipped=_kinds_named(plan.skipped, kinds))
        # They are read before any hunt adds more, so that the solvers' order changes nothing.
        encoding = settings.options.get("encoding")
        self.earlier = saved.load_all(puzzle, plan.out, encoding) if plan.out else []
        alone = max(plan.budget, _SHRINKING_SECONDS)
        self.shrinking = _SHRINKING_SECONDS_IN_A_CLASS if settings.solvers[1:] else alone

    def enter(self, name: str) -> Runner | Validation:
        settings = replace(self.settings, solvers=(name,), required=(name,))
        try:
            return Runner(self.puzzle, settings, self.pool)
        except InputError as error:
            if not (isinstance(error, CannotStart) or os.path.lexists(settings.directory / name)):
                raise  # A built-in's name is mistyped.
            return self._unhunted(name, error)

    def hunt(self, entry: Runner, on_case: Callable[[float], None]) -> list[Validation]:
        """A file may hold several solvers."""
        [name] = entry.settings.solvers
        try:
            runners = entry.connected()
        except InputError as error:
            return [self._unhunted(name, error)]
        try:
            hunts = [self._hunt_one(runner, on_case) for runner in runners]
        except CannotStart as error:
            return [self._unhunted(name, error)]
        return [replace(validation, submission=name) for validation in hunts]

    def _hunt_one(self, runner: Runner, on_case: Callable[[float], None]) -> Validation:
        try:
            hunter = Hunter(runner, self.plan, list(saved.fit_for(runner, self.earlier)))
            return hunter.hunt(self.shrinking, on_case)
        finally:
            runner.dismiss_outsiders()

    def _unhunted(self, name: str, error: InputError) -> Validation:
        label: Label = "cannot connect" if isinstance(error, CannotConnect) else "cannot start"
        details = error.details if isinstance(error, CannotStart) else ""
        if not (self.marking or details or label == "cannot connect"):
            raise error
        cause = joined("; ", filter(None, [error.cause, error.advice]))
        finding = Finding(label, cause, output=details)
        return Validation(self.puzzle.name, name, [finding], submission=name)


def _kinds_named(typed: tuple[str, ...], kinds: list[Kind[Any]]) -> tuple[str, ...]:
    """A kind may be typed in any case, and with `-` for its spaces."""

    def plain(name: str) -> str:
        return "".join(filter(str.isalnum, name.casefold()))

    names = [kind.name for kind in kinds]
    known = {plain(name): name for name in [*names, SAVED]}
    for name in typed:
        if plain(name) not in known:
            cause = f"there is no kind of case called {excerpt(name)}"
            raise InputError(cause, option("skip-kind"), f"choose from: {'; '.join(names)}")
    return tuple(dict.fromkeys(known[plain(name)] for name in typed))
