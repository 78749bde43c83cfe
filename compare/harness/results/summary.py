"""Totals for each solver, and results in words. A wrong run never counts as solved or fast."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from statistics import median
from typing import NamedTuple

from compare.harness.results.gaps import Gap, gap, gap_range
from compare.harness.results.model import InstanceResult, Results, Run
from puzzles.wording import plural

OUTCOME_WORDS = {"memory": "out of memory", "gave-up": "gave up", "error": "crashed"}
_PAST = {"timeout": "timed out", "stopped": "was stopped", "skipped": "was not run"}
NOTHING = "–"
MOST_COUNTERS = 6


class Table(NamedTuple):
    headers: Sequence[str]
    rows: Sequence[Sequence[str]]
    left: int = 1
    """The first columns are text, and the others numbers."""


def outcome(run: Run) -> str:
    return "wrong" if run.wrong else OUTCOME_WORDS.get(run.status, run.status)


def price(instance: InstanceResult, cost: float | None) -> str:
    if instance.question == "cheapest":
        return f"cost {cost:,}" if isinstance(cost, int) else f"cost {cost:,.10g}"
    return plural(int(cost or 0), "move")


def duration(seconds: float) -> str:
    """To three figures."""
    if seconds < 1e-7:
        return "<0.1 µs"
    for unit, scale in (("µs", 1e6), ("ms", 1e3)):
        if seconds * scale < 999.5:
            return f"{seconds * scale:.3g} {unit}"
    return f"{seconds:.3g} s" if seconds < 999.5 else f"{seconds:,.0f} s"


def amount(number: float | None) -> str:
    if number is None:
        return NOTHING
    return f"{number:,.0f}" if abs(number) >= 99.5 else f"{number:.3g}"


def counter_names(runs: Iterable[Run]) -> list[str]:
    """Those that get a column in a table."""
    return list(dict.fromkeys(name for run in runs for name in run.counters or ()))[:MOST_COUNTERS]


def typical(runs: list[Run]) -> Run:
    """Of one solver's repeats on an instance: a failure if there is one, else the median run."""
    ordered = sorted(runs, key=lambda run: run.seconds)
    for bad in (lambda run: run.failed, lambda run: not run.stands):
        if found := next(filter(bad, ordered), None):
            return found
    middle = median(run.seconds for run in ordered)
    return min(ordered, key=lambda run: abs(run.seconds - middle))


@dataclass
class Totals:
    """One solver over many instances."""

    runs: dict[int, Run] = field(default_factory=dict)
    """Its typical run on each instance, by the instance's index."""
    gaps: list[Gap] = field(default_factory=list)
    """Of those runs that have a cost, where the question is the cheapest answer."""

    @property
    def gap_range(self) -> str:
        return gap_range(self.gaps)

    @property
    def outcomes(self) -> Counter[str]:
        return Counter(outcome(run) for run in self.runs.values())

    @property
    def seconds(self) -> float:
        return sum(run.seconds for run in self.runs.values())

    @property
    def work(self) -> int | None:
        works = [run.work for run in self.runs.values() if run.work is not None]
        return sum(works) if works else None

    def counter(self, name: str) -> float | None:
        counts = [it[name] for run in self.runs.values() if name in (it := run.counters or {})]
        return sum(counts) if counts else None

    def speed_over(self, other: "Totals") -> float | None:
        """How many times as fast, on the instances that both answered rightly."""
        pairs = [
            (run.seconds, theirs.seconds)
            for index, run in self.runs.items()
            if run.stands and (theirs := other.runs.get(index)) and theirs.stands
        ]
        own = sum(seconds for seconds, _ in pairs)
        return sum(seconds for _, seconds in pairs) / own if own else None


def totals(instances: Iterable[InstanceResult]) -> dict[str, Totals]:
    by_solver: dict[str, Totals] = {}
    for index, instance in enumerate(instances):
        repeats: dict[str, list[Run]] = {}
        for run in instance.runs:
            repeats.setdefault(run.solver, []).append(run)
        for solver, runs in repeats.items():
            chosen = runs[0] if len(runs) == 1 else typical(runs)
            total = by_solver.setdefault(solver, Totals())
            total.runs[index] = chosen
            if (share := gap(instance, chosen)) is not None:
                total.gaps.append(share)
    return by_solver


def finding(instance: InstanceResult) -> str:
    """What is established, and on what evidence."""
    evidence = instance.evidence
    if instance.truth == "unknown":
        return "not settled"
    parts = [f"{instance.truth} ({evidence.get('truth')})"]
    if instance.cost is not None:
        best = "least" if instance.question == "cheapest" else "shortest in"
        parts.append(f"{best} {price(instance, instance.cost)} ({evidence.get('cost')})")
    elif instance.best is not None:
        parts.append(f"best {price(instance, instance.best)}")
        if instance.bound is not None and instance.bound < instance.best:
            parts.append(f"bound {instance.bound:,.10g}")
    if instance.count:
        parts.append(f"{plural(instance.count, 'solution')} counted ({evidence.get('count')})")
    return ", ".join(parts)


def closing_line(results: Results) -> str:
    """The verdict, with every solver that was wrong, crashed or did not finish."""
    instances = results.instances
    verdicts = Counter(instance.verdict for instance in instances)
    count = plural(len(instances), "instance")
    if verdicts["disagree"]:
        parts = [f"{verdicts['disagree']:,} of {count} in dispute"]
    elif verdicts["undecided"]:
        parts = [f"{verdicts['undecided']:,} of {count} not settled"]
    else:
        parts = [f"{count} settled, no wrong answer"]
    for solver, total in totals(instances).items():
        troubles = [
            f"{_PAST.get(word, word)} on {times:,}"
            for word, times in total.outcomes.items()
            if word not in ("solved", "unsolvable")
        ]
        if troubles:
            parts.append(f"{solver} {' and '.join(troubles)}")
    parts += [
        f"{each.known.source} is wrong" for each in instances if each.known and each.known.wrong
    ]
    if verdicts.keys() == {"agree"}:
        parts += [f"nothing is known of {solver}" for solver in results.idle]
    if not results.complete:
        parts.append(f"stopped before the end of {plural(results.planned or 0, 'instance')}")
    return f"{results.verdict.upper()}: {'; '.join(parts)}."
