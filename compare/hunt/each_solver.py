"""A hunt for each of several submissions, on the same seeded cases."""

import os
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

from compare.harness.adapters.adapter import Adapter
from compare.harness.adapters.files import how_to_finish, save_draft
from compare.harness.campaign.generating import oracle
from compare.harness.campaign.runner import Runner
from compare.harness.process.pool import Pool
from compare.harness.results.model import Settings
from compare.harness.specs import CannotConnect, CannotStart
from compare.hunt import saved
from compare.hunt.findings import MADE_BY_THE_HUNT, Finding, Label, Plan, Validation
from compare.hunt.hunter import Hunter
from compare.hunt.kinds import prepare_generators
from puzzles.errors import InputError, excerpt, joined, option
from puzzles.record import Puzzle

CASE_SECONDS = 5.0
_LINES_SHOWN = 40
_SHRINKING_SECONDS = 20.0
_SHRINKING_SECONDS_IN_A_CLASS = 6.0

Choose = Callable[[list[Runner]], list[Runner]]
"""Which of the solvers in a submission are to be hunted."""


def hunt_each(
    puzzle: Puzzle[Any], settings: Settings, plan: Plan, pool: Pool
) -> Iterator[Validation]:
    """Each has the whole budget. A lone solver that cannot start is an error."""
    hunts = Hunts(puzzle, settings, plan, pool, len(settings.solvers) > 1)
    for name in settings.solvers:
        yield from hunts.hunt(replace(settings, solvers=(name,), required=(name,)), plan.out)


class Hunts:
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
            self.plan = replace(plan, skipped=self.kinds_named(plan.skipped, option("skip-kind")))
        # They are read before any hunt adds more, so that the solvers' order changes nothing.
        encoding = settings.options.get("encoding")
        self.earlier = saved.load_all(puzzle, plan.out, encoding) if plan.out else []
        alone = max(plan.budget, _SHRINKING_SECONDS)
        self.shrinking = _SHRINKING_SECONDS_IN_A_CLASS if marking else alone

    def kinds_named(self, typed: Iterable[str], place: str) -> tuple[str, ...]:
        """A kind may be typed in any case, and with `-` for its spaces."""

        def plain(name: str) -> str:
            return "".join(filter(str.isalnum, name.casefold()))

        settings = self.settings
        runner = Runner(self.puzzle, replace(settings, solvers=(), required=()), self.pool)
        names = [
            it.name for it in self.puzzle.hunt(settings.options, settings.seed, oracle(runner))
        ]
        known = {plain(name): name for name in [*names, *MADE_BY_THE_HUNT]}
        for name in (typed := list(typed)):
            if plain(name) not in known:
                cause = f"there is no kind of case called {excerpt(name)}"
                raise InputError(cause, place, f"choose from: {'; '.join(names)}")
        return tuple(dict.fromkeys(known[plain(name)] for name in typed))

    def enter(self, settings: Settings) -> Runner | Validation:
        """`settings` name one SOLVER."""
        [name] = settings.solvers
        try:
            return Runner(self.puzzle, settings, self.pool)
        except InputError as error:
            if not (isinstance(error, CannotStart) or os.path.lexists(settings.directory / name)):
                raise  # A built-in's name is mistyped.
            return self._unhunted(name, error)

    def hunt(
        self,
        settings: Settings,
        out: Path | None,
        on_case: Callable[[float], None] = lambda share: None,
        choose: Choose = list,
    ) -> list[Validation]:
        """A file may hold several solvers. `on_case` gets the share that is done."""
        [name] = settings.solvers
        if isinstance(entry := self.enter(settings), Validation):
            return [entry]
        if not self.marking:  # The references start up while the solver is probed.
            prepare_generators(entry)
            for reference in entry.entry.playing("reference", "model"):
                self.pool.warm(entry.builtin(reference))
        try:
            runners = entry.connected()
        except InputError as error:
            entry.dismiss_outsiders()
            return [self._unconnected(settings, error, out)]
        plan, hunts = replace(self.plan, out=out), []
        for runner in choose(runners):
            try:
                hunts.append(self._hunt_one(runner, plan, on_case))
            except CannotStart as error:
                hunts.append(self._unhunted(runner.specs[0].label, error))
        for runner in runners:
            runner.dismiss_outsiders()
        return [replace(validation, submission=name) for validation in hunts]

    def _hunt_one(self, runner: Runner, plan: Plan, on_case: Callable[[float], None]) -> Validation:
        try:
            hunter = Hunter(runner, plan, list(saved.fit_for(runner, self.earlier)))
            return hunter.hunt(self.shrinking, on_case)
        finally:
            runner.dismiss_outsiders()

    def _unconnected(self, settings: Settings, error: InputError, out: Path | None) -> Validation:
        """Its adapter is the best draft. That is saved, unless its files are only a copy."""
        [name] = settings.solvers
        validation = self._unhunted(name, error)
        if isinstance(error, CannotConnect) and error.draft:
            validation.adapter = Adapter(error.draft, error.folder)
            if out and settings.directory == self.settings.directory:
                try:
                    advice = how_to_finish(save_draft(error, name, out), self.puzzle.name)
                except OSError as failure:
                    advice = f"A draft adapter could not be saved in {out}: {failure.strerror}."
                [finding] = validation.findings
                finding.output = f"{finding.output}\n\n{advice}".lstrip()
        return validation

    def _unhunted(self, name: str, error: InputError) -> Validation:
        label: Label = "cannot connect" if isinstance(error, CannotConnect) else "cannot start"
        details = error.details if isinstance(error, CannotStart) else ""
        if not (self.marking or details or label == "cannot connect"):
            raise error
        cause = joined("; ", filter(None, [error.cause, error.advice]))
        details = "\n".join(details.splitlines()[:_LINES_SHOWN])
        finding = Finding(label, cause, output=details)
        return Validation(self.puzzle.name, name, [finding], submission=name)
