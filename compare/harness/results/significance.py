"""Whether one solver is faster than another on the same instances, in a sentence for a paper.

A timeout only says that a run would take longer than the limit. So each instance gives a range for
the ratio of the two times, and we use statistics that need no more than that: the sign test, and
the median with its distribution-free confidence interval.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from math import ceil, inf, log2
from statistics import geometric_mean

from compare.harness.results.model import Run
from compare.harness.results.summary import Totals
from puzzles.wording import plural

LEVEL = 0.05
_MOST_RIVALS = 6
_SHORTEST = 1e-7
"""Times are recorded to this many seconds."""

Range = tuple[float, float]


@dataclass(frozen=True)
class Difference:
    """Of ratios that are above 1 where the second solver is the better."""

    wins: int
    losses: int
    median: Range
    interval: Range
    p: float


def difference(ratios: Sequence[Range], level: float) -> Difference | None:
    """None if there are too few for any outcome to be significant."""
    if len(ratios) < fewest(level):
        return None
    from scipy import stats

    lows, highs = sorted(low for low, _ in ratios), sorted(high for _, high in ratios)
    wins, losses = sum(low > 1 for low in lows), sum(high < 1 for high in highs)
    p = stats.binomtest(wins, wins + losses).pvalue if wins + losses else 1.0
    # The interval's ends are order statistics. Ranks pick them, as the ratios may be infinite.
    first, last = stats.quantile_test(range(len(ratios))).confidence_interval(1 - level)
    interval = lows[int(first)], highs[int(last)]
    return Difference(wins, losses, (_median(lows), _median(highs)), interval, float(p))


def fewest(level: float) -> int:
    return ceil(log2(2 / level) + 1e-9)


def _median(ordered: Sequence[float]) -> float:
    """Geometric between two, so that it is the same whichever solver is named first."""
    low, high = ordered[(len(ordered) - 1) // 2], ordered[len(ordered) // 2]
    return low if low in (0, high) else high if high == inf else geometric_mean([low, high])


def sentences(
    by_solver: Mapping[str, Totals], named: Sequence[str], limits: Mapping[str, float]
) -> Iterator[str]:
    """Each named solver against the first. One that was ever wrong is not compared."""
    sound = [it for it in named if it in by_solver]
    sound = [it for it in sound if not any(run.failed for run in by_solver[it].runs.values())]
    rivals = {name: _pairs(by_solver[sound[0]], by_solver[name]) for name in sound[1:]}
    rivals = {name: pairs for name, pairs in rivals.items() if pairs}
    if not 0 < len(rivals) <= _MOST_RIVALS:
        return
    level = LEVEL / len(rivals)
    for name, pairs in rivals.items():
        yield _on_time(sound[0], name, pairs, (limits[sound[0]], limits[name]), level)
        if _family(name) == _family(sound[0]) and (words := _on_work(sound[0], name, pairs, level)):
            yield words
    if len(rivals) > 1:
        yield f"The level of {LEVEL} is shared among {len(rivals)} comparisons (Bonferroni)."


def _family(name: str) -> str:
    """Variants of one solver count their work alike."""
    return re.sub(r"(:\w+=.*)?( #\d+)?( \(file [\d, ]+\))?$", "", name)


def _pairs(first: Totals, second: Totals) -> list[tuple[Run, Run]]:
    shared = ((run, second.runs[at]) for at, run in first.runs.items() if at in second.runs)
    return [pair for pair in shared if not any(run.spared for run in pair)]


def time_ratio(pair: tuple[Run, Run], limits: Range) -> Range | None:
    """The first's time over the second's. None if nothing shows which is the faster."""
    first, second = (max(run.seconds, _SHORTEST) for run in pair)
    if pair[0].stands and pair[1].stands:
        return first / second, first / second
    if pair[1].stands and second < limits[0]:
        return limits[0] / second, inf
    if pair[0].stands and first < limits[1]:
        return 0, first / limits[1]
    return None


def _on_time(
    first: str, second: str, pairs: list[tuple[Run, Run]], limits: Range, level: float
) -> str:
    ratios = [ratio for pair in pairs if (ratio := time_ratio(pair, limits))]
    if found := difference(ratios, level):
        words = _sentence((first, second), found, len(ratios), level, "time", "was faster")
    else:
        words = (
            f"Too few instances to tell whether {second} or {first} is faster: "
            f"{len(ratios)}, where it takes {fewest(level)} or more."
        )
    if (bounded := sum(low < high for low, high in ratios)) and found:
        words += f" On {bounded:,}, only one finished; the other counts as over the time limit."
    if unknown := len(pairs) - len(ratios):
        words += f" Left out: {plural(unknown, 'more instance')} that neither finished."
    return words


def _on_work(first: str, second: str, pairs: list[tuple[Run, Run]], level: float) -> str | None:
    """Only if all of it is known: an unfinished run has no count."""
    counts = [(a.work, b.work) for a, b in pairs if a.stands and b.stands and a.work and b.work]
    found = difference([(a / b, a / b) for a, b in counts], level)
    if found is None or len(counts) < len(pairs) or not found.wins + found.losses:
        return None
    return _sentence((first, second), found, len(counts), level, "work", "did less work")


def _sentence(
    names: tuple[str, str], found: Difference, count: int, level: float, measure: str, beat: str
) -> str:
    worse, better = names
    median, interval, wins = found.median, found.interval, found.wins
    if found.losses > found.wins:
        worse, better = better, worse
        median, interval, wins = _inverse(median), _inverse(interval), found.losses
    significant = "significant" if found.p < level else "not significant"
    tied = count - found.wins - found.losses
    ties = f" ({tied:,} tied)" if tied else ""
    p = "p < 0.001" if found.p < 0.001 else f"p = {found.p:.2g}"
    return (
        f"{better} {beat} than {worse} on {wins:,} of {count:,} instances{ties}, which is "
        f"{significant} at the {level:.2g} level (two-sided sign test, {p}). "
        f"The median ratio of the latter's {measure} to the former's was {_span(median)} "
        f"({100 * (1 - level):.3g}% confidence interval: {_span(interval)})."
    )


def _inverse(ratio: Range) -> Range:
    return 1 / ratio[1], 1 / ratio[0] if ratio[0] else inf


def _span(ratio: Range) -> str:
    low, high = (f"{it:,.0f}" if it >= 99.5 else f"{it:#.3g}" for it in ratio)
    if ratio[1] == inf:
        return f"at least {low}" if ratio[0] else "unbounded"
    if ratio[0] == 0:
        return f"at most {high}"
    return low if low == high else f"{low} to {high}"
