"""A hunt for each of several solvers, on the same seeded cases."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Any

from compare.harness.bench import Bench
from compare.harness.executors import in_order
from compare.harness.outside import CannotStart
from compare.harness.pool import Pool
from compare.harness.results import Settings
from compare.hunt import saved
from compare.hunt.findings import Finding, Plan, Validation
from compare.hunt.hunter import Hunter
from puzzles.record import Case, Puzzle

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
    benches = [
        Bench(puzzle, replace(settings, solvers=(solver,), required=(solver,)), pool)
        for solver in settings.solvers
    ]
    # Read before any hunt saves more, so that the solvers' order does not change their cases.
    hunters = [
        (index, bench, list(saved.fit_for(bench, plan.out)) if plan.out else [])
        for index, bench in enumerate(benches)
    ]

    def hunt(task: tuple[int, Bench, list[Case[Any]]]) -> Validation:
        index, bench, earlier = task
        try:
            return Hunter(bench, plan, earlier).hunt(lambda share: on_case(index, share))
        except CannotStart as error:
            if len(benches) == 1:
                raise
            finding = Finding("cannot start", error.cause)
            return Validation(puzzle.name, bench.specs[0].label, [finding])
        finally:
            bench.dismiss_outsiders()

    return in_order(hunt, hunters, jobs)
