"""A hunt for each of several solvers, on the same seeded cases."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Any

from compare.harness.campaign.executors import in_order
from compare.harness.campaign.runner import Runner
from compare.harness.process.pool import Pool
from compare.harness.results.model import Settings
from compare.harness.specs import CannotStart
from compare.hunt import saved
from compare.hunt.findings import Finding, Plan, Validation
from compare.hunt.hunter import Hunter
from puzzles.record import Puzzle

CASE_SECONDS = 5.0


def hunt_each(
    puzzle: Puzzle[Any],
    settings: Settings,
    plan: Plan,
    pool: Pool,
    jobs: int = 1,
    on_case: Callable[[int, float], None] = lambda solver, share: None,
) -> Iterator[Validation]:
    """Each solver has the whole budget. `on_case` gets its index and the share that is done."""

    def cannot_start(index: int, error: CannotStart) -> Validation:
        if len(settings.solvers) == 1:
            raise error
        finding = Finding("cannot start", error.cause)
        return Validation(puzzle.name, settings.solvers[index], [finding])

    def prepare(index: int, solver: str) -> tuple[int, Hunter] | Validation:
        try:
            runner = Runner(puzzle, replace(settings, solvers=(solver,), required=(solver,)), pool)
        except CannotStart as error:
            return cannot_start(index, error)
        return index, Hunter(
            runner, plan, list(saved.fit_for(runner, plan.out)) if plan.out else []
        )

    def hunt(task: tuple[int, Hunter] | Validation) -> Validation:
        if isinstance(task, Validation):
            return task
        index, hunter = task
        try:
            return hunter.hunt(lambda share: on_case(index, share))
        except CannotStart as error:
            return cannot_start(index, error)
        finally:
            hunter.runner.dismiss_outsiders()

    # Saved cases are read before any hunt adds more, so that the solvers' order changes nothing.
    return in_order(hunt, [prepare(*each) for each in enumerate(settings.solvers)], jobs)
