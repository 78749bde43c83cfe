"""A hunt for each of several submissions, on the same seeded cases."""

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
from puzzles.errors import InputError, excerpt, option
from puzzles.record import Puzzle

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
    alone = len(settings.solvers) == 1
    shrinking = max(plan.budget, _SHRINKING_SECONDS) if alone else _SHRINKING_SECONDS_IN_A_CLASS
    plan = replace(plan, skipped=_kinds_named(plan.skipped, puzzle, settings, pool))
    # Saved cases are read before any hunt adds more, so that the solvers' order changes nothing.
    encoding = settings.options.get("encoding")
    earlier = saved.load_all(puzzle, plan.out, encoding) if plan.out else []

    def unhunted(name: str, error: CannotStart) -> Validation:
        label: Label = "cannot connect" if isinstance(error, CannotConnect) else "cannot start"
        if label == "cannot start" and alone and not (marking or error.details):
            raise error
        finding = Finding(label, error.cause, output=error.details)
        return Validation(puzzle.name, name, [finding], submission=name)

    def prepare(name: str) -> Runner | Validation:
        try:
            return Runner(puzzle, replace(settings, solvers=(name,), required=(name,)), pool)
        except CannotStart as error:
            return unhunted(name, error)

    def hunt(index: int, runner: Runner) -> Validation:
        try:
            hunter = Hunter(runner, plan, list(saved.fit_for(runner, earlier)))
            validation = hunter.hunt(shrinking, lambda share: on_case(index, share))
            return replace(validation, submission=settings.solvers[index])
        finally:
            runner.dismiss_outsiders()

    def hunt_all(index: int) -> list[Validation]:
        """A file may hold several solvers."""
        if isinstance(task := tasks[index], Validation):
            return [task]
        try:
            return [hunt(index, runner) for runner in task.connected()]
        except CannotStart as error:
            return [unhunted(settings.solvers[index], error)]

    tasks = [prepare(name) for name in settings.solvers]
    return chain.from_iterable(in_order(hunt_all, range(len(tasks)), jobs))


def _kinds_named(
    typed: tuple[str, ...], puzzle: Puzzle[Any], settings: Settings, pool: Pool
) -> tuple[str, ...]:
    """A kind may be typed in any case, and with `-` for its spaces."""

    def plain(name: str) -> str:
        return "".join(filter(str.isalnum, name.casefold()))

    if not typed:
        return ()
    runner = Runner(puzzle, replace(settings, solvers=(), required=()), pool)
    names = [kind.name for kind in puzzle.hunt(settings.options, settings.seed, oracle(runner))]
    known = {plain(name): name for name in [*names, SAVED]}
    for name in typed:
        if plain(name) not in known:
            cause = f"there is no kind of case called {excerpt(name)}"
            raise InputError(cause, option("skip-kind"), f"choose from: {'; '.join(names)}")
    return tuple(dict.fromkeys(known[plain(name)] for name in typed))
