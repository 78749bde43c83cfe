"""How each solver's time and work grow with the size of the instances."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from math import inf, prod
from statistics import median

from compare.harness.results.model import InstanceResult, Run
from compare.harness.results.summary import NOTHING, Table, amount, counter_names, duration, totals
from puzzles.errors import InputError
from puzzles.record import parse_size

MEDIANS = (
    "In a median, a run with no right answer ranks above all others, "
    "so there is none unless most were solved."
)


@dataclass(frozen=True)
class AtSize:
    """One solver's runs at one size."""

    size: str
    runs: list[Run]

    @property
    def is_skipped(self) -> bool:
        return all(run.status == "skipped" for run in self.runs)

    @property
    def seconds(self) -> float | None:
        return self._median(run.seconds for run in self.runs)

    @property
    def work(self) -> float | None:
        return self._median(run.work for run in self.runs)

    def counter(self, name: str) -> float | None:
        return self._median((run.counters or {}).get(name) for run in self.runs)

    def _median(self, values: Iterable[float | None]) -> float | None:
        """Leaving the timeouts out would make a solver look faster as it begins to fail."""
        ranked = [
            value if run.stands else inf for run, value in zip(self.runs, values, strict=True)
        ]
        known = [value for value in ranked if value is not None]
        return middle if len(known) == len(ranked) and (middle := median(known)) < inf else None


def area(size: str) -> int:
    try:
        return prod(parse_size(size))
    except InputError:
        return 0


def growth(instances: Sequence[InstanceResult]) -> dict[str, list[AtSize]]:
    """By solver, the smallest size first. It is empty unless there are several sizes."""
    by_size: dict[str, list[InstanceResult]] = {}
    for each in instances:
        if each.size:
            by_size.setdefault(each.size, []).append(each)
    by_solver: dict[str, list[AtSize]] = {}
    for size in sorted(by_size, key=area) if len(by_size) > 1 else ():
        for solver, total in totals(by_size[size]).items():
            by_solver.setdefault(solver, []).append(AtSize(size, list(total.runs.values())))
    return by_solver


def growth_table(by_solver: dict[str, list[AtSize]]) -> Table:
    runs = [run for row in by_solver.values() for at in row for run in at.runs]
    counters = counter_names(runs)
    work = ["Median work"] if any(run.work is not None for run in runs) else []
    rows = [
        (
            "" if place else solver,
            at.size,
            _solved(at),
            NOTHING if at.seconds is None else duration(at.seconds),
            *(amount(at.work) for _ in work),
            *(amount(at.counter(name)) for name in counters),
        )
        for solver, row in by_solver.items()
        for place, at in enumerate(row)
    ]
    return Table(("Solver", "Size", "Solved", "Median time", *work, *counters), rows)


def _solved(at: AtSize) -> str:
    solved = sum(run.stands for run in at.runs)
    return "not run" if at.is_skipped else f"{solved:,} of {len(at.runs):,}"


def growth_notes(by_solver: dict[str, list[AtSize]]) -> Iterator[str]:
    for solver, row in by_solver.items():
        tried = [at.size for at in row if not at.is_skipped]
        if tried and row[-1].is_skipped:
            yield f"{solver} timed out on all of size {tried[-1]}, and was not run on larger ones."
        if stopped := [at.size for at in row if any(run.status == "stopped" for run in at.runs)]:
            yield f"{solver} was stopped early at {', '.join(stopped)}."
    if any(
        0 < sum(run.stands for run in at.runs) < len(at.runs)
        for row in by_solver.values()
        for at in row
    ):
        yield MEDIANS
